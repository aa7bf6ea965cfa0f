"""Small pictures of light, which add to what is under them and are drawn by the hundred.

A set is made once for each scale, which is in pixels to a unit of the field.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Final

import numpy as np
import pygame
from pygame import Surface

from coverdisk.games.nibbler.window.drawing.fields import Field, ease, floats, noise
from coverdisk.shell import pixels
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.theme import Rgb

ANGLES: Final = 24
LENGTHS: Final = 4
CREST_SHAPES: Final = 5
_FOAM: Final = (235, 250, 255)
_SCALES_KEPT: Final = 3  # the window, a menu's picture and the launcher's


def light(strength: Field, tint: Rgb = _FOAM) -> Surface:
    picture = pixels.opaque(strength.shape)
    pygame.surfarray.pixels3d(picture)[...] = np.clip(strength, 0, 1)[..., None] * floats(tint)
    return picture


class Glints:
    """Some shapes, each in as many levels from faint to strong."""

    def __init__(self, shapes: Iterable[list[Surface]]) -> None:
        by_shape = list(shapes)
        self._levels = len(by_shape[0])
        self._pictures = [picture for levels in by_shape for picture in levels]
        self._corners = np.array([picture.size for picture in self._pictures]) / -2

    def draw(self, canvas: Canvas, x: Field, y: Field, strength: Field, shape: Field | int = 0) -> None:
        """`strength` runs from 0, which draws nothing, to 1."""
        level = np.minimum(strength * self._levels, self._levels).astype(np.intp) - 1
        seen = level >= 0
        chosen = (shape * self._levels + level)[seen]
        spots = (
            np.column_stack((x, y))[seen] * canvas.scale + canvas.to_pixels((0, 0)) + self._corners[chosen]
        )
        blits = zip(map(self._pictures.__getitem__, chosen.tolist()), spots.tolist(), strict=True)
        canvas.surface.fblits(blits, pygame.BLEND_RGB_ADD)


def _shares(levels: int) -> list[float]:
    return [level / levels for level in range(1, levels + 1)]


def _dimmed(full: Surface, levels: int) -> list[Surface]:
    pictures = [full.copy() for _ in range(levels)]
    for picture, share in zip(pictures, _shares(levels), strict=True):
        picture.fill((round(255 * share),) * 3, special_flags=pygame.BLEND_RGB_MULT)
    return pictures


def _grid(width: float, height: float, scale: float) -> tuple[Field, Field]:
    x, y = pixels.grid(math.ceil(width * scale), math.ceil(height * scale))
    return x / scale, y / scale


@lru_cache(_SCALES_KEPT)
def streaks(scale: float) -> Glints:
    """By angle, through half a turn, and then by length."""

    def streak(angle: float, size: int) -> list[Surface]:
        cos, sin = math.cos(angle), math.sin(angle)
        long, wide = 1.6 + 1.1 * size, max(0.9 / scale, 0.26 + 0.05 * size)
        x, y = _grid(2 * (long * abs(cos) + wide), 2 * (long * abs(sin) + wide), scale)
        return _dimmed(
            light(0.47 * (1 - ((x * cos + y * sin) / long) ** 2 - ((y * cos - x * sin) / wide) ** 2)), 6
        )

    return Glints(streak(math.pi * turn / ANGLES, size) for turn in range(ANGLES) for size in range(LENGTHS))


def streak_shapes(angle: Field, length: Field) -> Field:
    """`length` runs from 0 to 1."""
    turn = np.round(angle * (ANGLES / math.pi)).astype(np.intp) % ANGLES
    shapes: Field = turn * LENGTHS + np.clip(length * LENGTHS, 0, LENGTHS - 1).astype(np.intp)
    return shapes


@lru_cache(_SCALES_KEPT)
def crests(scale: float) -> Glints:
    """Wavelets across the current, which foam when they are strong."""
    x, y = _grid(9, 5, scale)

    def crest(shape: int) -> list[Surface]:
        behind = 1.3 - 0.09 * x * x + 0.5 * noise(x / 2 + 9 * shape, y / 30) - y
        ends = ease(1.3 - 1.3 * abs(x) / (4.4 - 0.35 * shape)) * ease(behind / 0.25 + 1) * ease(y + 2.4)
        froth = ends * (0.52 + 0.3 * noise(2.2 * x + 7 * shape, 1.4 * y))
        return [light(share * froth * ease(1 - behind / (0.6 + 3 * share))) for share in _shares(14)]

    return Glints(map(crest, range(CREST_SHAPES)))


@lru_cache(_SCALES_KEPT)
def rings(scale: float) -> Glints:
    """A faint one and a strong one, which spread as they weaken. A string of them makes a V."""

    def ring(youth: float, strength: float) -> Surface:
        radius = 7.8 - 5.5 * youth
        x, y = _grid(2 * radius + 2, 2 * radius + 2, scale)
        return light(
            strength * youth**1.5 * ease(1 - abs(np.hypot(x, y) - radius) / 0.55) * ease(0.75 - y / radius)
        )

    return Glints([ring(youth, strength) for youth in _shares(16)] for strength in (0.2, 0.42))


@lru_cache(4 * _SCALES_KEPT)
def glows(scale: float, width: float, height: float, tint: Rgb = _FOAM, levels: int = 1) -> Glints:
    """A soft patch."""
    x, y = _grid(width, height, scale)
    fade = np.maximum(0, 1 - (2 * x / width) ** 2 - (2 * y / height) ** 2)
    return Glints([_dimmed(light(fade**2, tint), levels)])
