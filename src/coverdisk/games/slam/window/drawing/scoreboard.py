"""A player's name and score, beside the table."""

import math
from typing import Final

from pygame import FRect

from coverdisk.games.slam.rules.constants import TICK_RATE
from coverdisk.games.slam.rules.state import State, Tuning
from coverdisk.games.slam.rules.step import half_of
from coverdisk.games.slam.window.drawing.rooms import Colours
from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.theme import Face, Rgb

PLATE: Final = (208, 150)
_WARNING = 3  # seconds before a stall


def note_for(seat: int, state: State, tuning: Tuning, viewer: bool) -> str:
    """What most needs saying under a score."""
    if state.outcome:
        return ""
    seconds = math.ceil(tuning.stall_seconds - state.dwell / TICK_RATE)
    if (
        seconds <= min(_WARNING, tuning.stall_seconds - 1)
        and not state.wait
        and half_of(state.puck.y) == seat
    ):
        return f"Shoot!  {seconds}"
    if state.paddles[seat].points == tuning.points_to_win - 1:
        return "Match point"
    return f"First to {tuning.points_to_win}" if viewer else ""


def draw_plate(
    canvas: Canvas,
    plate: FRect,
    name: str,
    points: int,
    note: str,
    swell: float,
    paddle: Rgb,
    colours: Colours,
) -> None:
    """The stripe has the colour of that player's `paddle`."""
    ink, middle, room = colours.score, plate.centerx, plate.width - 20
    art.panel(canvas, plate, theme.blend(colours.background, ink, 0.1))
    canvas.text(name, (middle, plate.y + 22), 25, ink, "center", fit=room)
    canvas.box((plate.x + 24, plate.y + 41, plate.width - 48, 6), paddle, 3)
    canvas.text(str(points), (middle, plate.y + 86), 70 + swell, ink, "center", Face.DISPLAY, fit=room)
    canvas.text(note, (middle, plate.bottom - 19), 22, ink, "center", Face.TEXT)
