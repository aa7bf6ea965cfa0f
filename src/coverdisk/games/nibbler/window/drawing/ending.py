"""The end of the Journey: the spring that the pluses rise from, and the family that lives there.

It is all a function of the seconds since the last leap. Canvases here are in units of the field,
but for that of `draw_words`.
"""

import math
from typing import Final

import numpy as np
import pygame
from pygame import FRect, Surface, Vector2

from coverdisk.games.nibbler.options import Skin
from coverdisk.games.nibbler.rules import river, shapes
from coverdisk.games.nibbler.rules.constants import LIP
from coverdisk.games.nibbler.rules.state import StageTally
from coverdisk.games.nibbler.window.drawing import figures, glints, hud, snake
from coverdisk.games.nibbler.window.drawing.fields import ease, floats
from coverdisk.games.nibbler.window.drawing.snake import Beads
from coverdisk.games.nibbler.window.drawing.stretches import COUNTRIES, SPRING
from coverdisk.shell import art, pixels, theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.theme import Face

LANDING: Final = (SPRING[0] + 5, 76.0)
LENGTH: Final = 12.0  # seconds until the words have gone. The picture goes on for ever
_SWIM_FROM: Final = 1.2  # seconds
_PACE: Final = 15.0  # units a second
_ORBIT: Final = 17.0
_APPROACH: Final = 38.0  # the length of his swim from the landing to the orbit
_YOUNG: Final[tuple[Skin, ...]] = ("coral", "moonlight", "tiger", "grass")
_PLUSES: Final = 8
_LINES: Final = (
    (2.6, "Above the last fall, the river is only a spring."),
    (4.2, "Every plus that ever drifted by rose here."),
    (5.8, "Nibbles is home."),
)
_RAINBOW: Final = (
    (150, 90, 230),
    (70, 130, 255),
    (70, 220, 120),
    (255, 240, 80),
    (255, 150, 50),
    (250, 60, 60),
)


def draw(canvas: Canvas, skin: Skin, seconds: float) -> None:
    for pad in range(7):
        at = SPRING + Vector2(23.5, 0).rotate(132 + 46 * pad + 9 * math.sin(3 * pad))
        canvas.stamp(
            canvas.sprite(_paint_lily, (7, 7), pad % 3), (at.x, at.y + 0.25 * math.sin(seconds + pad))
        )
    _draw_spring(canvas, seconds)
    _draw_pluses(canvas, seconds)
    swum = _PACE * max(0, seconds - _SWIM_FROM)
    for place, young in enumerate(_YOUNG):
        _draw_swimmer(canvas, _beads(swum - 19 - 13.5 * place, 0.68, from_below=False), young)
    if seconds >= _SWIM_FROM:
        _draw_swimmer(canvas, _beads(swum, 1, from_below=True), skin)
    canvas.stamp(_rainbow(canvas.scale), (48, 93), "midbottom", river.ease((seconds - 1.5) / 3))


def _place(distance: float, from_below: bool) -> Vector2:
    """A point of the way round the spring, which Nibbles joins from the outflow."""
    beyond = distance - _APPROACH
    if from_below and beyond < 0:
        aside = (SPRING[0] + _ORBIT - LANDING[0]) * river.ease((distance - 12) / (_APPROACH - 14))
        return Vector2(LANDING[0] + aside, SPRING[1] - beyond)
    return SPRING + Vector2(_ORBIT, 0).rotate_rad(-beyond / _ORBIT)


def _beads(distance: float, size: float, from_below: bool) -> Beads:
    beads = []
    for behind, radius in zip(shapes.BEAD_PLACES.tolist(), shapes.BEAD_RADII.tolist(), strict=True):
        along = distance - size * behind
        at = _place(along, from_below)
        aside = (_place(along + 1, from_below) - at).rotate(90)
        x, y = at + aside * size * min(0.26 * behind, 1.1) * math.sin(0.73 * along / size)
        beads.append((x, y, size * radius))
    return beads


def _draw_swimmer(canvas: Canvas, beads: Beads, skin: Skin) -> None:
    facing = (Vector2(beads[0][:2]) - beads[3][:2]).normalize()
    snake.draw_shadow(canvas, beads)
    snake.draw(canvas, beads, skin, SPRING, (facing.x, facing.y))


def _draw_spring(canvas: Canvas, seconds: float) -> None:
    """A ring of mossy stones, from which light and ripples well up."""
    art.glow(canvas, SPRING, (24, 24), (120, 240, 230, 150))
    for ripple in range(3):
        age = round((seconds / 3 + ripple / 3) % 1 * 48) / 48
        canvas.circle(SPRING, 8 + 8 * age, theme.faded(theme.WHITE, 0.6 * (1 - age)), 0.3)
    country = COUNTRIES["meadow"]
    for stone in range(9):
        at, radius = SPRING + Vector2(7.6, 0).rotate(40 * stone), (2.5 + 0.5 * (stone % 2)) * canvas.scale
        outline = shapes.FIRST_ROCK + stone % shapes.ROCK_SHAPES
        canvas.stamp(figures.body(outline, radius, country.stone, country.moss), (at.x, at.y))
    art.glow(canvas, SPRING, (10, 10), theme.faded((255, 250, 210), 0.9 + 0.1 * math.sin(4 * seconds)))
    _draw_fountain(canvas, seconds)


def _draw_fountain(canvas: Canvas, seconds: float) -> None:
    drop = np.arange(60)
    age = (seconds * 0.8 + drop * 0.618) % 1
    out = (4 + drop % 7) * age
    x, y = SPRING[0] + out * np.cos(2.4 * drop), SPRING[1] + out * np.sin(2.4 * drop) - 14 * age * (1 - age)
    glints.glows(canvas.scale, 1.1, 1.1, levels=4).draw(canvas, x, y, 1.3 - age)


def _draw_pluses(canvas: Canvas, seconds: float) -> None:
    """Each is tossed up by the spring, lands in the pool, and drifts away to the fall."""
    for plus in range(_PLUSES):
        age = (seconds / 9 + plus / _PLUSES) % 1
        flight, drift = min(1, age / 0.16), max(0, (age - 0.16) / 0.84)
        landed = SPRING + Vector2(12 + 2 * (plus % 3), 0).rotate(20 + 140 * (plus * 0.382 % 1))
        x, y = Vector2(SPRING).lerp(landed, flight) - (0, 62 * flight * (1 - flight))
        y += (LIP + 2 - y) * drift * (0.4 + 0.6 * drift)
        x += (SPRING[0] - x) * 0.55 * river.ease(3 * drift) + 10 * river.ease((y - 66) / 34)
        radius = round(4 * (2.3 * min(1, 0.3 + 3 * flight) + 5 * flight * (1 - flight))) / 4
        art.glow(canvas, (x, y), (5.5, 5.5), theme.faded(figures.GOLD, 0.4 * min(1, 20 * (1 - age))))
        hud.draw_token(
            canvas, shapes.HEART if plus == 0 else shapes.PLUS, (x, y), radius, min(1, 20 * (1 - age))
        )


def _paint_lily(canvas: Canvas, kind: int) -> None:
    middle = Vector2(3.5, 3.5)
    rim = [
        middle,
        *(middle + Vector2(3.1 - 0.3 * kind, 0).rotate(110 * kind + turn) for turn in range(0, 331, 15)),
    ]
    canvas.polygon([(x + 0.2, y + 0.3) for x, y in rim], (24, 84, 70))
    canvas.polygon([(x, y) for x, y in rim], (84, 168, 84))
    for size, colour in ((1.0, (240, 140, 180)), (0.6, (255, 214, 230))) if kind < 2 else ():
        for petal in range(7):
            x, y = middle + Vector2(1.15 * size, 0).rotate(360 * petal / 7 + 60 * size)
            canvas.circle((x, y), 0.62 * size, colour)
        canvas.circle((3.5, 3.5), 0.4, figures.GOLD)


@pixels.cached
def _rainbow(scale: float) -> Surface:
    """In the spray of the first fall."""
    x, y = pixels.grid(240, 78)
    x /= 3
    y = (y - y[0, 0]) / 3
    band = (np.hypot(x, y - 44) - 37) / 6
    stops = np.linspace(0, 1, len(_RAINBOW))
    colour = np.stack([np.interp(band, stops, channel) for channel in floats(_RAINBOW).T], -1)
    opacity = 0.5 * ease(2.5 - 5 * abs(band - 0.5)) * ease((26 - y) / 16)
    return pygame.transform.smoothscale(
        pixels.from_arrays(colour, opacity), (round(80 * scale), round(26 * scale))
    )


def draw_words(canvas: Canvas, tally: StageTally, seconds: float) -> None:
    leaving = river.ease(LENGTH - seconds)

    def shown(since: float) -> float:
        return min(river.ease((seconds - since) / 0.8), leaving)

    card = FRect(620, 110, 620, 480)
    if not shown(1.4):
        return
    canvas.box(card, theme.faded(theme.NIGHT, 0.78 * shown(1.4)), 26)
    middle: Point = (card.centerx, card.y + 76)
    canvas.text("The source", middle, 68, theme.faded(figures.GOLD, shown(1.4)), "center", Face.DISPLAY)
    for line, (since, words) in enumerate(_LINES):
        at = (card.centerx, card.y + 164 + 46 * line)
        canvas.text(words, at, 27, theme.faded(theme.PAPER, shown(since)), "center")
    hud.draw_stars(canvas, tally, (card.centerx, card.y + 358), (seconds - 7) / 2.5, shown(6.8))
