"""The calculator look: one pixel to a unit, in one colour."""

from functools import lru_cache
from typing import Final

import numpy as np
import pygame

from coverdisk.games.nibbler.rules import shapes
from coverdisk.games.nibbler.rules.constants import HEIGHT, LIP, SAFE_TIME, TOP, WIDTH
from coverdisk.games.nibbler.rules.state import Tuning
from coverdisk.games.nibbler.rules.step import worth_of_next
from coverdisk.games.nibbler.window.drawing import figures
from coverdisk.games.nibbler.window.drawing.fields import Field, depth, noise, outside
from coverdisk.games.nibbler.window.drawing.frame import Drifter, RiverFrame
from coverdisk.games.nibbler.window.drawing.stretches import Stretch
from coverdisk.games.nibbler.window.drawing.water import Water
from coverdisk.shell import pixels, theme
from coverdisk.shell.canvas import Canvas

GLASS: Final = (176, 192, 160)
INK: Final = (30, 42, 46)
_CASE: Final = (30, 32, 38)
_SIZE: Final = (int(WIDTH), int(HEIGHT))
_X: Final = np.arange(_SIZE[0])[:, None]
_Y: Final = np.arange(_SIZE[1])[None, :]
_TOP, _LIP = int(TOP), int(LIP)
_RIPPLES: Final = 60

# Each letter is five rows of three pixels, and each octal digit is a row.
_LETTERS: Final = dict(
    zip(
        "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ/'!*+-.,#",
        [
            "75557",
            "26227",
            "71747",
            "71317",
            "55711",
            "74717",
            "74757",
            "71122",
            "75757",
            "75717",
            "25755",
            "65656",
            "34443",
            "65556",
            "74647",
            "74644",
            "34553",
            "55755",
            "72227",
            "11152",
            "55655",
            "44447",
            "57755",
            "65555",
            "25552",
            "65644",
            "25563",
            "65655",
            "34216",
            "72222",
            "55557",
            "55552",
            "55775",
            "55255",
            "55222",
            "71247",
            "11244",
            "22000",
            "22202",
            "05250",
            "02720",
            "00700",
            "00002",
            "00024",
            "05720",
        ],
        strict=True,
    )
)


def screen_of(stretch: Stretch, water: Water, frame: RiverFrame, tuning: Tuning, banner: str) -> Field:
    """Which pixels are dark."""
    dark = _land(stretch).copy()
    x, y = water.x[:_RIPPLES].astype(np.intp), water.y[:_RIPPLES].astype(np.intp)
    seen = (x >= 0) & (x < _SIZE[0]) & (y >= 0) & (y < _LIP)
    dark[x[seen], y[seen]] = True
    falling = (_Y[:, _LIP:] - int(20 * water.time) + _X * _X // 3) % 7 < 3
    dark[:, _LIP:] |= falling & (_X % 2 == 0)
    dark[:, _LIP] = True
    for thing in (*frame.hazards, frame.plus):
        _draw_thing(dark, thing)
    _draw_nibbles(dark, frame)
    _draw_figures(dark, stretch, frame, tuning)
    if banner:
        width = 4 * len(banner[:38]) + 5
        left = (_SIZE[0] - width) // 2
        dark[left : left + width, 20:31] = True
        dark[left + 1 : left + width - 1, 21:30] = False
        _write(dark, banner[:38], left + 3, 23)
    return dark


def draw(canvas: Canvas, dark: Field) -> None:
    area = canvas.pixel_rect((0, 0, theme.WIDTH, theme.HEIGHT))
    if area.size != canvas.surface.size:
        canvas.fill(_CASE)
    small = pixels.opaque(_SIZE)
    pygame.surfarray.pixels2d(small)[...] = np.where(dark, small.map_rgb(INK), small.map_rgb(GLASS))
    canvas.surface.blit(pygame.transform.scale(small, area.size), area)


@lru_cache(maxsize=2)
def _land(stretch: Stretch) -> Field:
    water = depth(stretch.reach, _X + 0.5, _Y + 0.5)
    stippled = (_X + 2 * _Y) % 4 == 0
    bushes = (noise(_X / 4, _Y / 4) > 0.35) & ((_X + _Y) % 2 == 0)
    land: Field = (water <= 0) & ((water > -1.5) | stippled | bushes)
    return land


def _window(x: float, y: float, radius: float) -> tuple[slice, slice]:
    columns, rows = (slice(max(0, int(at - radius)), max(0, int(at + radius) + 1)) for at in (x, y))
    return columns, rows


def _draw_thing(dark: Field, thing: Drifter) -> None:
    """A plus is solid, and a hazard is an outline with a shaded side."""
    columns, rows = _window(thing.x, thing.y, thing.radius)
    x, y = _X[columns] + 0.5 - thing.x, _Y[:, rows] + 0.5 - thing.y
    inside = -outside(thing.outline, x / thing.radius, y / thing.radius) * thing.radius
    shaded = (x + 2 * y > 0) & ((np.floor(x) + np.floor(y)) % 2 == 0)
    ink = (inside < 1.1) | shaded | (thing.outline < shapes.FIRST_ROCK)
    np.copyto(dark[columns, rows], ink, where=inside >= 0)


def _draw_nibbles(dark: Field, frame: RiverFrame) -> None:
    pose, safe_left = frame.pose, frame.state.safe_left
    columns, rows = _window(pose.x, pose.y + 5, 11)
    x, y = _X[columns] + 0.5, _Y[:, rows] + 0.5
    part = dark[columns, rows]
    for bead_x, bead_y, radius in figures.beads_of(pose):
        part |= (x - bead_x) ** 2 + (y - bead_y) ** 2 <= radius**2
    turn = np.arctan2(pose.x - x, y - pose.y - 5) / (2 * np.pi) + 0.5
    part |= (abs(np.hypot(x - pose.x, y - pose.y - 5) - 10) < 0.5) & (turn < safe_left / SAFE_TIME)


def _draw_figures(dark: Field, stretch: Stretch, frame: RiverFrame, tuning: Tuning) -> None:
    state = frame.state
    dark[:, :_TOP] = False
    dark[:, _TOP - 1] = True
    for hazard, _ in frame.warnings:
        dark[_window(hazard.x, 0, hazard.radius)[0], _TOP + 1] = True
    _write(dark, f"SCORE {state.score}", 1, 0)
    _write(dark, "SLOW" if state.nibbles.slow else "" if tuning.precision else "NO SLOW", 132, 0)
    if not tuning.classic:
        _write(dark, f"*{worth_of_next(state, tuning)}", 50, 0)
        _write(dark, f"+{state.tally.pluses}/{stretch.reach.goal}", 68, 0)
        _write(dark, "#" * state.lives, 106, 0)


def _write(dark: Field, text: str, left: int, top: int) -> None:
    for place, letter in enumerate(text.upper()):
        rows = np.array([int(row) for row in _LETTERS.get(letter, "00000")])
        dark[left + 4 * place : left + 4 * place + 3, top : top + 5] = rows >> np.array([[2], [1], [0]]) & 1
