"""How each shape looks. A shape is painted facing right, with its body filling a circle of radius 40."""

import math
from typing import Final

import pygame
from pygame import Surface

from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.shell import art, pixels, theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.theme import Rgb

SPAN: Final = 2.5
"""A sprite's width, in radii of the body."""
POSES: Final = 16
"""Directions in which a creature is drawn."""
FACING: Final = frozenset({"fish", "jaws"})
SPINNING: Final = frozenset({"wheel", "star", "flower"})
MARKS: Final = {
    "dot": ((0, 0),),
    "seed": ((0, 0),),
    "fountain": ((-1, -1), (1, -1), (-1, 1), (1, 1)),
    "flower": ((0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)),
    "fish": ((-1, 0), (0, 0), (1, 0), (2, 0), (0, 1), (1, 1)),
    "circle": ((0, 0), (1, 0), (0, 1), (1, 1)),
    "wheel": ((0, 0), (1, 0), (0, 1), (1, 1)),
    "star": ((0, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)),
    "jaws": tuple((x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)),
}
"""The pixels that stand for each shape from far away."""

_MIDDLE: Final = (50, 50)
_SAFE: Final = {"dot": 4, "fountain": 6, "flower": 0, "fish": 1, "wheel": 2, "jaws": 3}


def colours(scenario: Scenario, colour_blind: bool) -> list[Rgb]:
    """Each species' colour, in order. The safe palette gives the classic shapes their nearest hue."""
    if not colour_blind:
        return [species.colour for species in scenario.species.values()]
    chosen: list[Rgb] = []
    for species in scenario.species.values():
        offers = [theme.SAFE_COLOURS[_SAFE.get(species.shape, 5)], theme.PAPER, *theme.SAFE_COLOURS]
        chosen.append(next((offer for offer in offers if offer not in chosen), offers[0]))
    return chosen


def draw_icon(canvas: Canvas, shape: str, colour: Rgb, centre: Point, radius: float) -> None:
    canvas.stamp(sprite(shape, colour, canvas.whole(SPAN * radius), 0), centre)


@pixels.cached
def sprite(shape: str, colour: Rgb, width: int, pose: int) -> Surface:
    """Scaled down from a few sizes, which is quick enough to do while zooming."""
    master = min(256, max(64, 1 << (width - 1).bit_length()))
    return pygame.transform.smoothscale(_posed(shape, colour, master, pose), (width, width))


@pixels.cached
def _posed(shape: str, colour: Rgb, width: int, pose: int) -> Surface:
    upright = _painted(shape, colour, width)
    if not pose:
        return upright
    turned = pygame.transform.rotozoom(upright, -360 * pose / POSES, 1)
    return turned.subsurface(upright.get_rect(center=turned.get_rect().center))


@pixels.cached
def _painted(shape: str, colour: Rgb, width: int) -> Surface:
    large = pixels.clear((2 * width, 2 * width))
    canvas = Canvas(large, (100, 100))
    if shape not in ("dot", "fountain"):
        art.glow(canvas, _MIDDLE, (50, 50), (0, 8, 12, 230))
    _PAINTERS[shape](canvas, colour)
    return pygame.transform.smoothscale(large, (width, width))


def _round(degrees: float, reach: float) -> Point:
    return 50 + reach * math.cos(math.radians(degrees)), 50 + reach * math.sin(math.radians(degrees))


def _dark(colour: Rgb, share: float = 0.35) -> Rgb:
    return theme.blend(colour, theme.BLACK, share)


def _light(colour: Rgb, share: float = 0.45) -> Rgb:
    return theme.blend(colour, theme.WHITE, share)


def _eyes(canvas: Canvas, x: float, apart: float, radius: float) -> None:
    for y in (50 - apart, 50 + apart):
        canvas.circle((x, y), radius, theme.WHITE)
        canvas.circle((x + radius / 3, y), radius * 0.55, theme.INK)


def _circle(canvas: Canvas, colour: Rgb) -> None:
    art.ball(canvas, _MIDDLE, 40, colour, 0.45)
    canvas.circle(_MIDDLE, 40, _light(colour), outline=4)


def _wheel(canvas: Canvas, colour: Rgb) -> None:
    canvas.circle(_MIDDLE, 38, (*_dark(colour, 0.7), 170))
    for spoke in range(6):
        canvas.line(_MIDDLE, _round(60 * spoke, 35), colour, 7)
    canvas.circle(_MIDDLE, 40, colour, outline=9)
    canvas.circle(_MIDDLE, 40, _light(colour), outline=3)
    art.ball(canvas, _MIDDLE, 12, _light(colour, 0.3))


def _flower(canvas: Canvas, colour: Rgb) -> None:
    for petal in range(7):
        art.ball(canvas, _round(360 * petal / 7, 26), 14.5, colour, 0.2)
    canvas.circle(_MIDDLE, 19, _dark(colour, 0.45))
    art.ball(canvas, _MIDDLE, 12, _light(colour, 0.55), 0.3)


def _fish(canvas: Canvas, colour: Rgb) -> None:
    canvas.polygon([(34, 50), (7, 27), (14, 50), (7, 73)], _light(colour, 0.2))
    canvas.polygon([(66, 50), (40, 12), (44, 50), (40, 88)], _dark(colour, 0.15))
    for step in range(5):
        canvas.ellipse((59 + step, 50), (35 - 4 * step, 26 - 4.5 * step), _light(colour, 0.09 * step))
    _eyes(canvas, 75, 13, 8)


def _jaws(canvas: Canvas, colour: Rgb) -> None:
    for spine in range(90, 271, 30):
        canvas.polygon(
            [_round(spine - 13, 36), _round(spine, 49), _round(spine + 13, 36)], _dark(colour, 0.2)
        )
    art.ball(canvas, _MIDDLE, 40, colour, 0.35)
    canvas.polygon([(52, 50), *(_round(angle, 40) for angle in range(-36, 37, 9))], (50, 8, 14))
    for side in (-1, 1):
        for x in (63, 73):
            lip = 50 + side * (x - 52) * 0.78
            canvas.polygon([(x, lip), (x + 9, lip + side * 7), (x + 8, lip - side * 6)], theme.WHITE)
    _eyes(canvas, 47, 19, 10)


def _star(canvas: Canvas, colour: Rgb) -> None:
    for tip in range(0, 360, 72):
        for side, shade in ((-36, _light(colour, 0.25)), (36, _dark(colour, 0.2))):
            canvas.polygon([_MIDDLE, _round(tip, 47), _round(tip + side, 21)], shade)
    art.ball(canvas, _MIDDLE, 10, _light(colour))


def _dot(canvas: Canvas, colour: Rgb) -> None:
    art.glow(canvas, _MIDDLE, (50, 50), (*colour, 255))
    art.ball(canvas, _MIDDLE, 32, _light(colour, 0.15))


def _fountain(canvas: Canvas, colour: Rgb) -> None:
    for radius, opacity in ((44, 60), (28, 100)):
        canvas.circle(_MIDDLE, radius, (*colour, opacity), outline=6)
    canvas.circle(_MIDDLE, 11, (*colour, 170))


def _seed(canvas: Canvas, colour: Rgb) -> None:
    canvas.ellipse((40, 50), (38, 12), (*colour, 120))
    art.ball(canvas, (66, 50), 24, _light(colour))


_PAINTERS: Final = {
    "circle": _circle,
    "wheel": _wheel,
    "flower": _flower,
    "fish": _fish,
    "jaws": _jaws,
    "star": _star,
    "dot": _dot,
    "fountain": _fountain,
    "seed": _seed,
}
