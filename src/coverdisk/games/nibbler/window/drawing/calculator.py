"""The calculator look: one pixel to a unit, in one colour."""

from functools import lru_cache
from typing import Final

import numpy as np
import pygame

from coverdisk.games.nibbler.rules import climb, shapes
from coverdisk.games.nibbler.rules.constants import HEIGHT, LIP, SAFE_TIME, TOP, WIDTH
from coverdisk.games.nibbler.rules.state import Tuning
from coverdisk.games.nibbler.rules.step import worth_of_next
from coverdisk.games.nibbler.window.drawing import bird, snake
from coverdisk.games.nibbler.window.drawing.fields import Field, noise, outside
from coverdisk.games.nibbler.window.drawing.frame import Drifter, Flood, HeronPose, RiverFrame
from coverdisk.games.nibbler.window.drawing.hud import goal_count
from coverdisk.games.nibbler.window.drawing.stretches import SPRING, Stretch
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
_GLYPHS: Final = """
    0=75557 1=26227 2=71747 3=71317 4=55711 5=74717 6=74757 7=71122 8=75757 9=75717
    A=25755 B=65656 C=34443 D=65556 E=74647 F=74644 G=34553 H=55755 I=72227 J=11152 K=55655 L=44447 M=57755
    N=65555 O=25552 P=65644 Q=25563 R=65655 S=34216 T=72222 U=55557 V=55552 W=55775 X=55255 Y=55222 Z=71247
    /=11244 '=22000 !=22202 *=05250 +=02720 -=00700 .=00002 ,=00024 #=05720
"""
_LETTERS: Final = dict(glyph.split("=") for glyph in _GLYPHS.split())


def screen_of(stretch: Stretch, water: Water, frame: RiverFrame, tuning: Tuning, banner: str) -> Field:
    """Which pixels are dark."""
    dark = _land(stretch).copy()
    x, y = water.x[:_RIPPLES].astype(np.intp), water.y[:_RIPPLES].astype(np.intp)
    seen = (x >= 0) & (x < _SIZE[0]) & (y >= 0) & (y < _LIP)
    dark[x[seen], y[seen]] = True
    falling = (_Y[:, _LIP:] - int(20 * water.time) + _X * _X // 3) % 7 < 3
    dark[:, _LIP:] |= falling & (_X % 2 == 0)
    dark[:, _LIP] = True
    if stretch.head == "spring":
        out = np.hypot(_X - SPRING[0], _Y - SPRING[1])
        dark |= (out < 18) & ((out - 4 * water.time) % 6 < 1)
        frame = frame._replace(
            pose=frame.pose._replace(x=SPRING[0], y=SPRING[1] + 20),
            hazards=[],
            plus=frame.plus._replace(x=SPRING[0], y=SPRING[1]),
        )
    elif frame.flood:
        _draw_flood(dark, frame.flood, frame.hazards)
    for thing in (*frame.hazards, frame.plus):
        _draw_thing(dark, thing)
    _draw_nibbles(dark, frame)
    if frame.heron:
        _draw_heron(dark, frame.heron)
    _draw_figures(dark, frame, tuning)
    if banner:
        width = 4 * len(banner[:38]) + 5
        left = (_SIZE[0] - width) // 2
        dark[left : left + width, _LIP:] = True
        dark[left + 1 : left + width - 1, _LIP + 1 : -1] = False
        _write(dark, banner[:38], left + 3, _LIP + 3)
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
    water = stretch.depth(_X + 0.5, _Y + 0.5)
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
    for bead_x, bead_y, radius in snake.beads_of(pose):
        part |= (x - bead_x) ** 2 + (y - bead_y) ** 2 <= radius**2
    turn = np.arctan2(pose.x - x, y - pose.y - 5) / (2 * np.pi) + 0.5
    part |= (abs(np.hypot(x - pose.x, y - pose.y - 5) - 10) < 0.5) & (turn < safe_left / SAFE_TIME)


def _draw_flood(dark: Field, flood: Flood, boulders: list[Drifter]) -> None:
    """It is hatched, all but the lees. So is the foot of the fall, as the next one rises."""
    behind = flood.front - _Y
    flooded = ((behind >= 0) & (behind < climb.FLOOD_LENGTH)) | (TOP + 6 * flood.rising > _Y)
    hatching = flooded & (_X % 3 == 0) & ((_Y + _X) % 4 > 0)
    for each in boulders:
        beside = abs(_X - each.x) >= each.radius + climb.LEE_MARGIN
        hatching &= beside | (each.y >= _Y) | (each.y + each.radius + climb.LEE_LENGTH <= _Y)
    dark |= hatching


def _draw_heron(dark: Field, pose: HeronPose) -> None:
    body, ahead, neck = bird.joints(pose)
    parts = [(body + along * ahead, 3.6 - abs(along - 1) / 3.4) for along in range(-9, 5, 2)]
    parts += [(joint, 1.1) for joint in neck] + [
        (neck[-1] + along * ahead, 1.8 - along / 6) for along in range(8)
    ]
    for (x, y), radius in parts:
        columns, rows = _window(x, y, radius)
        dark[columns, rows] |= np.hypot(_X[columns] + 0.5 - x, _Y[:, rows] + 0.5 - y) <= radius
    if mark := pose.mark:
        out = np.hypot(_X + 0.5 - mark.x, _Y + 0.5 - mark.y)
        dark |= (abs(out - mark.radius) < 0.6) | (abs(out - mark.radius * (2 - pose.tension)) < 0.3)


def _draw_figures(dark: Field, frame: RiverFrame, tuning: Tuning) -> None:
    state = frame.state
    dark[:, :_TOP] = False
    dark[:, _TOP - 1] = True
    for hazard, _ in frame.warnings:
        dark[_window(hazard.x, 0, hazard.radius)[0], _TOP + 1] = True
    _write(dark, f"SCORE {state.score}", 1, 0)
    _write(dark, "SLOW" if state.nibbles.slow else "" if tuning.precision else "NO SLOW", 132, 0)
    if not tuning.classic:
        _write(dark, f"*{worth_of_next(state, tuning)}", 50, 0)
        _write(dark, "+{}/{}".format(*goal_count(state, tuning)), 68, 0)
        _write(dark, "#" * state.lives, 106, 0)


def _write(dark: Field, text: str, left: int, top: int) -> None:
    for place, letter in enumerate(text.upper()):
        rows = np.array([int(row) for row in _LETTERS.get(letter, "00000")])
        dark[left + 4 * place : left + 4 * place + 3, top : top + 5] = rows >> np.array([[2], [1], [0]]) & 1
