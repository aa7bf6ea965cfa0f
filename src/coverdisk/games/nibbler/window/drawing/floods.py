"""The floods of the climb, and the still water behind each boulder. Canvases are in units of the field."""

import math
from typing import Final

import numpy as np
import pygame
from pygame import Surface

from coverdisk.games.nibbler.rules import climb
from coverdisk.games.nibbler.rules.constants import HEIGHT, TOP, WIDTH
from coverdisk.games.nibbler.window.drawing import figures, glints
from coverdisk.games.nibbler.window.drawing.fields import ease, floats, noise
from coverdisk.games.nibbler.window.drawing.frame import Drifter, Flood
from coverdisk.shell import art, pixels, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.theme import Rgb

_SPAN: Final = 120.0  # a little more than a pool's width
_FRINGE: Final = 3.0  # of foam round a lee, and before a flood
_COARSENESS: Final = 3  # pixels on a side for each that is worked out: white water is a blur


def draw(canvas: Canvas, flood: Flood, boulders: list[Drifter], deeps: Rgb, time: float) -> None:
    with canvas.clipped((0, TOP - 3, WIDTH, HEIGHT)):
        canvas.stamp(white_water(canvas.scale), (WIDTH / 2, flood.front + _FRINGE), "midbottom")
    if flood.rising:
        swell = 2 * round(2 + 4 * flood.rising)
        area = ((WIDTH - _SPAN) / 2, TOP - 1, _SPAN, swell)
        art.gradient(canvas, area, (*figures.FOAM, 255), (*figures.FOAM, 0))
    x = np.arange((WIDTH - _SPAN) / 2 + 6, (WIDTH + _SPAN) / 2, 5.5)
    churn = np.sin(9 * time + 2.3 * x)
    puffs = glints.glows(canvas.scale, 13, 9, (170, 170, 160), 6)
    puffs.draw(canvas, x, flood.front - 1 + 1.3 * churn, np.ones(x.size))
    puffs.draw(canvas, x, TOP + 3 * flood.rising + 1.3 * churn, np.full(x.size, flood.rising))
    for boulder in boulders:
        canvas.stamp(lee(boulder.radius, canvas.scale, deeps), boulder[:2], "midtop")


@pixels.cached
def white_water(scale: float) -> Surface:
    """One flood, with its front at the bottom."""
    length = climb.FLOOD_LENGTH + 2 * _FRINGE
    size = round(_SPAN * scale), round(length * scale)
    x, y = (axis * _COARSENESS / scale for axis in pixels.grid(*(1 + each // _COARSENESS for each in size)))
    behind = length / 2 - _FRINGE - y + 1.5 * noise(x / 4, y / 60) + 0.6 * noise(x / 1.3, y / 2)
    streaks = 0.6 * noise(x / 1.5, y / 13) + 0.4 * noise(x / 0.7, y / 5)
    white = ease(1.15 - behind / 48 + 0.55 * streaks)
    opacity = (
        ease(behind / 0.8) * ease((climb.FLOOD_LENGTH - behind) / 9 + 0.4 * streaks) * (0.5 + 0.45 * white)
    )
    colour = floats((96, 178, 214)) + floats((150, 74, 41)) * white[..., None]
    return pygame.transform.smoothscale(pixels.from_arrays(colour, opacity), size)


@pixels.cached
def lee(radius: float, scale: float, deeps: Rgb) -> Surface:
    """A tongue of dark, smooth water between two lines of foam. Its top is at the boulder's centre."""
    half, length = radius + climb.LEE_MARGIN, radius + climb.LEE_LENGTH
    x, y = pixels.grid(math.ceil(2 * (half + _FRINGE) * scale), math.ceil((length + _FRINGE) * scale))
    x, y = x / scale, (y - y.min()) / scale
    inside = half * (0.72 + 0.28 * ease(y / 7)) - abs(x) + 0.35 * noise(x / 2, y / 2.5)
    fading = ease((length + _FRINGE - y) / 9) * ease(y / 2)
    foam = ease(1 - abs(inside) / 0.7) * (0.6 + 0.3 * noise(x * 2, y / 1.2)) * (1 - 0.6 * y / length)
    calm = floats(theme.blend(deeps, theme.BLACK, 0.22))
    colour = calm + (floats(figures.FOAM) - calm) * ease(foam + (inside < 0))[..., None]
    return pixels.from_arrays(colour, np.maximum(0.86 * ease(inside / 0.6), foam) * fading)
