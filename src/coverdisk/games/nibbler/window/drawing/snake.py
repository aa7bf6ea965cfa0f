"""Nibbles, in each of his skins. Canvases here are in units of the field."""

import math
from functools import lru_cache
from typing import Final, NamedTuple, TypeAlias

import numpy as np
import pygame
from pygame import Surface, Vector2

from coverdisk.games.nibbler.options import Skin
from coverdisk.games.nibbler.rules import shapes
from coverdisk.games.nibbler.rules.shapes import Pose
from coverdisk.shell import pixels, theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.theme import Paint, Rgb

Beads: TypeAlias = list[tuple[float, float, float]]
"""The centre and radius of each, from the head."""


class Markings(NamedTuple):
    edge: Rgb
    bands: tuple[Rgb, ...]
    """The colours of his beads from the neck down, over and over."""
    spots: Rgb | None = None


def _pairs(*colours: Rgb) -> tuple[Rgb, ...]:
    return tuple(colour for colour in colours for _ in range(2))


MARKINGS: Final[dict[Skin, Markings]] = {
    "grass": Markings((18, 62, 30), ((96, 190, 52),), (255, 236, 130)),
    "coral": Markings((70, 16, 20), _pairs((236, 66, 56), (255, 232, 190))),
    "tiger": Markings((48, 24, 12), ((255, 146, 32), (255, 146, 32), (52, 36, 32))),
    "moonlight": Markings((44, 40, 104), ((196, 196, 246),), (132, 96, 240)),
    "gold": Markings((104, 58, 8), ((244, 184, 36),), (232, 40, 84)),
    "rainbow": Markings(
        (40, 24, 64),
        _pairs((240, 70, 70), (255, 150, 40), (250, 220, 60), (90, 204, 80), (70, 160, 250), (170, 100, 240)),
    ),
}
_SHEEN: Final = (255, 255, 170)
_SUBPIXELS: Final = 4
_ROOM: Final = 26  # the side of a square that holds him, round his head


@lru_cache(maxsize=4096)
def _disc(radius: float, colour: Paint, across: int, down: int) -> Surface:
    side = 2 * math.ceil(radius) + 2
    x, y = pixels.grid(side, side)
    reach = np.hypot(x - across / _SUBPIXELS, y - down / _SUBPIXELS)
    return pixels.from_arrays(colour[:3], np.clip(radius + 0.5 - reach, 0, 1) * pixels.opacity_of(colour))


def _discs(canvas: Canvas, discs: list[tuple[float, float, float, Paint]]) -> None:
    """Placed to a fraction of a pixel, so that a slow swimmer does not shiver."""
    left, top = canvas.to_pixels((0, 0))
    scale, blits = canvas.scale, []
    for x, y, radius, colour in discs:
        column, across = divmod(round((left + x * scale) * _SUBPIXELS), _SUBPIXELS)
        row, down = divmod(round((top + y * scale) * _SUBPIXELS), _SUBPIXELS)
        disc = _disc(radius * scale, colour, across, down)
        blits.append((disc, (column - disc.width // 2, row - disc.height // 2)))
    canvas.surface.fblits(blits)


@lru_cache(maxsize=2)
def beads_of(pose: Pose) -> Beads:
    centres = (shapes.bead(pose, index) for index in range(shapes.BEADS))
    return [
        (float(x), float(y), radius)
        for (x, y), radius in zip(centres, shapes.BEAD_RADII.tolist(), strict=True)
    ]


@lru_cache(len(MARKINGS))
def _colours(skin: Skin) -> list[tuple[Rgb, Rgb]]:
    """Each bead's flank and back."""
    bands = MARKINGS[skin].bands
    flanks = (bands[max(0, index - 2) % len(bands)] for index in range(shapes.BEADS))
    return [(flank, theme.blend(flank, _SHEEN, 0.36)) for flank in flanks]


def draw_shadow(canvas: Canvas, beads: Beads) -> None:
    _discs(canvas, [(x + 1, y + 1.7, radius, (0, 20, 40, 50)) for x, y, radius in beads[::2]])


def draw(canvas: Canvas, beads: Beads, skin: Skin, gaze: Point | None, facing: Point = (0, -1)) -> None:
    """His eyes follow `gaze`, and with none they are shut."""
    edge, _, spots = MARKINGS[skin]
    painted = list(zip(beads, _colours(skin), strict=True))[::-1]
    discs: list[tuple[float, float, float, Paint]] = [(x, y, radius, edge) for x, y, radius in beads]
    discs += [(x, y, radius - 0.26, flank) for (x, y, radius), (flank, _) in painted]
    discs += [(x - 0.15 * radius, y - 0.1, 0.56 * radius, back) for (x, y, radius), (_, back) in painted]
    if spots:
        for x, y, radius in beads[3:-2:2]:
            discs += [(x, y, 0.46 * radius, edge), (x, y, 0.33 * radius, spots)]
    head, size = Vector2(beads[0][:2]), beads[0][2] / shapes.NOSE
    forward = size * Vector2(facing)
    for side in (forward.rotate(-90), forward.rotate(90)):
        (x, y), nostril = head + 0.95 * side + 0.15 * forward, head + 0.38 * side + 1.32 * forward
        discs += [(x, y, 0.86 * size, edge), (x, y, 0.72 * size, theme.WHITE if gaze else painted[-1][1][0])]
        discs.append((nostril.x, nostril.y, 0.13 * size, edge))
        if gaze:
            angle = math.atan2(gaze[1] - y, gaze[0] - x)
            discs.append((x + 0.28 * math.cos(angle), y + 0.28 * math.sin(angle), 0.4 * size, theme.INK))
    _discs(canvas, discs)


def draw_close_up(canvas: Canvas, pose: Pose, skin: Skin, zoom: float) -> None:
    """Larger than life, as when he leaps toward the eye."""
    sheet = Canvas(pixels.clear((canvas.whole(_ROOM),) * 2), (_ROOM, _ROOM))
    draw(sheet, beads_of(pose._replace(x=_ROOM / 2, y=_ROOM / 2)), skin, (_ROOM / 2, 0))
    canvas.stamp(pygame.transform.smoothscale_by(sheet.surface, zoom), (pose.x, pose.y))
