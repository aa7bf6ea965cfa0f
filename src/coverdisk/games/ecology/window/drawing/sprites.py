"""Creatures' colours, and their pictures at each size and angle."""

from typing import Final

import numpy as np
import pygame
from pygame import Surface

from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.window.drawing.ground import lightness
from coverdisk.games.ecology.window.drawing.shapes import MIDDLE, SHAPES
from coverdisk.shell import art, pixels, theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.theme import Rgb

SPAN: Final = 2.5
"""A sprite's width, in radii of the body."""
POSES: Final = 16
"""Directions in which a creature is drawn."""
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


def in_shade(colour: Rgb, shade: float, camouflage: float) -> Rgb:
    """A colour made as light as `shade`. The better that the species hides, the greyer it is."""
    light = lightness(shade)
    vivid = tuple(min(255, round((part + 1) * 3 * light / (sum(colour) + 3))) for part in colour)
    return theme.blend(vivid, (round(light),) * 3, camouflage)


def draw_icon(canvas: Canvas, shape: str, colour: Rgb, centre: Point, radius: float) -> None:
    canvas.stamp(sprite(shape, colour, canvas.whole(SPAN * radius), 0), centre)


@pixels.cached
def sprite(shape: str, colour: Rgb, width: int, pose: int, matt: bool = False) -> Surface:
    """Scaled down from a few sizes, to be quick while zooming. A `matt` one can hide on its ground."""
    master = min(256, max(64, 1 << (width - 1).bit_length()))
    return pygame.transform.smoothscale(_posed(shape, colour, master, pose, matt), (width, width))


@pixels.cached
def _posed(shape: str, colour: Rgb, width: int, pose: int, matt: bool) -> Surface:
    upright = _painted(shape, colour, width, matt)
    if not pose:
        return upright
    turned = pygame.transform.rotozoom(upright, -360 * pose / POSES, 1)
    return turned.subsurface(upright.get_rect(center=turned.get_rect().center))


@pixels.cached
def _painted(shape: str, colour: Rgb, width: int, matt: bool) -> Surface:
    large = pixels.clear((2 * width, 2 * width))
    canvas = Canvas(large, (100, 100))
    if not (matt or SHAPES[shape].scenery):
        art.glow(canvas, MIDDLE, (50, 50), (0, 8, 12, 230))
    SHAPES[shape].paint(canvas, colour)
    if matt:
        painted, opacity = pygame.surfarray.array3d(large), pygame.surfarray.array_alpha(large) / 255
        large = pixels.from_arrays(colour + 0.4 * opacity[..., None] * (painted - np.array(colour)), opacity)
    return pygame.transform.smoothscale(large, (width, width))
