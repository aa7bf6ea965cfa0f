"""Notes beside the table."""

from pygame import FRect

from coverdisk.games.slam.rules.constants import TICK_RATE
from coverdisk.games.slam.window.hands import PaddleHands
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.theme import Face

_HINT_TICKS = 8 * TICK_RATE


def draw_banner(canvas: Canvas, title: str, text: str) -> None:
    plate = FRect(canvas.bounds.x + 24, canvas.bounds.bottom - 250, 244, 104)
    canvas.box(plate, (*theme.PANEL, 230), 14)
    canvas.text(title, (plate.centerx, plate.y + 34), theme.LARGE, theme.AMBER, "center", Face.DISPLAY)
    canvas.text(text, (plate.centerx, plate.y + 76), theme.SMALL, anchor="center", fit=plate.width - 20)


def draw_grab_hint(canvas: Canvas, hands: PaddleHands) -> None:
    """Early in a game, tell a player who may want the mouse how to start with it."""
    if (
        not (hands.grabbed or hands.free or hands.controls.devices.using_pad)
        and hands.view.now.tick < _HINT_TICKS
    ):
        draw_banner(canvas, hands.controls.hint("grab"), "to grab the paddle")
