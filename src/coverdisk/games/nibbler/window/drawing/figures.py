"""Pictures of the things that can touch, each filling exactly its outline in `shapes`.

Canvases here are in units of the field.
"""

import math
from functools import lru_cache
from typing import Final

import numpy as np
from pygame import Surface

from coverdisk.games.nibbler.rules import shapes
from coverdisk.games.nibbler.rules.shapes import Pose
from coverdisk.games.nibbler.window.drawing.fields import Field, ease, floats, noise, outside
from coverdisk.shell import pixels, theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.theme import Paint, Rgb

GOLD: Final = (255, 208, 64)
ROSE: Final = (255, 92, 120)
FOAM: Final = (232, 248, 255)
_BARK: Final = (138, 92, 56)
_SAWN: Final = (226, 186, 128)
_SKIN: Final = ((18, 62, 30), (96, 190, 52), (164, 228, 84))  # his edge, flank and back
_SPOTS: Final = (255, 236, 130)
_FACETS: Final = 9
_SUBPIXELS: Final = 4


def _grid(radius: float, margin: float = 0) -> tuple[Field, Field]:
    """Pixel centres, as multiples of a `radius` in pixels."""
    side = 2 * math.ceil(radius * (1 + margin)) + 2
    x, y = pixels.grid(side, side)
    return x / radius, y / radius


def _lit(height: Field, radius: float) -> Field:
    """How much of the light from the top left a relief catches, where level ground gets about 1."""
    across, down = np.gradient(height * radius)
    light: Field = 0.42 + (0.36 * across + 0.48 * down + 0.62) / np.sqrt(1 + across**2 + down**2)
    return light


def _mixed(first: Rgb, second: Rgb, share: Field) -> Field:
    colours: Field = floats(first) + (floats(second) - floats(first)) * share[..., None]
    return colours


@pixels.cached
def body(outline: int, radius: float, stone: Rgb, moss: Rgb) -> Surface:
    """A plus, heart, rock or log, with `radius` in pixels."""
    x, y = _grid(radius)
    inside = -outside(outline, x, y)
    if outline < shapes.FIRST_ROCK:
        light = _lit(0.2 * np.sqrt(ease(inside / 0.3)), radius)
        colour = floats(GOLD if outline == shapes.PLUS else ROSE) * light[..., None]
        colour += 420 * np.maximum(light - 1.08, 0)[..., None]
    elif outline < shapes.FIRST_LOG:
        colour = _rock(outline, x, y, inside, radius, (stone, moss))
    else:
        colour = _log(outline, x, y, inside, radius)
    rim = 0.45 + 0.55 * ease(inside * radius / max(1.2, 0.4 * math.sqrt(radius)))
    return pixels.from_arrays(colour * rim[..., None], inside * radius + 0.5)


def _rock(outline: int, x: Field, y: Field, inside: Field, radius: float, colours: tuple[Rgb, Rgb]) -> Field:
    chance = np.random.default_rng(outline)
    height = 0.55 - 0.08 * x + 0.05 * y
    for facet in range(_FACETS):
        angle, slope = math.tau * (facet + chance.uniform(0, 0.8)) / _FACETS, chance.uniform(0.5, 1.2)
        edge = chance.uniform(0.25, 0.5)
        height = np.minimum(height, 0.55 + slope * (edge - x * math.cos(angle) - y * math.sin(angle)))
    grain = noise(9 * x + outline, 9 * y)
    light = _lit(height + 0.09 * ease(inside / 0.14) + 0.008 * grain, radius)
    mossy = ease(2.2 * (noise(2.2 * x + 5 * outline, 2.2 * y) + 0.3 * grain - 0.4 * y - 0.25))
    shaded: Field = _mixed(*colours, 0.85 * mossy) * (1.08 * light)[..., None]
    return shaded


def _log(outline: int, x: Field, y: Field, inside: Field, radius: float) -> Field:
    x0, y0, x1, y1, pen = shapes.STROKES[shapes.FIRST_STROKE[outline]].tolist()
    across = y - x * (y1 - y0) / (x1 - x0)
    furrows = np.sin(across * 75 + 2.6 * noise(4 * x + 7 * outline, 9 * y))
    height = np.sqrt(np.clip(inside * (2 * pen - inside), 0, None)) * 0.8 + 0.004 * furrows
    end = np.hypot((x - x1 - 0.07) / 0.6, y - y1) / pen
    sawn = ease((1 - end) * 9) * (0.8 + 0.2 * np.sin(end * 16))
    light = np.maximum(_lit(height, radius) * (1 + 0.09 * furrows), sawn)
    shaded: Field = _mixed(_BARK, _SAWN, sawn) * light[..., None]
    return shaded


@pixels.cached
def wash(outline: int, radius: float, scale: float) -> Surface:
    """The foam round a hazard, and its shadow on the bed. `scale` is pixels to a unit."""
    unit = scale / radius
    x, y = _grid(radius, 3 * unit)
    gap = outside(outline, x, y) / unit
    foam = 0.6 * ease(1.25 - gap / (0.8 + 0.4 * noise(x / unit * 0.6, y / unit * 0.6 + outline)))
    shadow = 0.3 * ease(0.6 - outside(outline, x - unit, y - 1.6 * unit) / unit / 1.4)
    opacity = foam + shadow * (1 - foam)
    return pixels.from_arrays(_mixed((0, 20, 40), FOAM, foam / (opacity + 1e-6)), opacity)


@lru_cache(maxsize=4096)
def _disc(radius: float, colour: Paint, across: int, down: int) -> Surface:
    x, y = _grid(radius)
    reach = np.hypot(x * radius - across / _SUBPIXELS, y * radius - down / _SUBPIXELS)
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
def beads_of(pose: Pose) -> list[tuple[float, float, float]]:
    centres = (shapes.bead(pose, index) for index in range(shapes.BEADS))
    return [
        (float(x), float(y), radius)
        for (x, y), radius in zip(centres, shapes.BEAD_RADII.tolist(), strict=True)
    ]


def draw_shadow(canvas: Canvas, pose: Pose) -> None:
    _discs(canvas, [(x + 1, y + 1.7, radius, (0, 20, 40, 50)) for x, y, radius in beads_of(pose)[::2]])


def draw_nibbles(canvas: Canvas, pose: Pose, gaze: Point | None) -> None:
    """His eyes follow `gaze`, and with none they are shut."""
    beads, (edge, flank, back) = beads_of(pose), _SKIN
    discs: list[tuple[float, float, float, Paint]] = [(x, y, radius, edge) for x, y, radius in beads]
    discs += [(x, y, radius - 0.26, flank) for x, y, radius in beads]
    discs += [(x - 0.15 * radius, y - 0.1, 0.56 * radius, back) for x, y, radius in beads]
    for x, y, radius in beads[3:-2:2]:
        discs += [(x, y, 0.46 * radius, edge), (x, y, 0.33 * radius, _SPOTS)]
    for side in (-1, 1):
        x, y = pose.x + 0.95 * side, pose.y - 0.15
        discs += [(x, y, 0.86, edge), (x, y, 0.72, theme.WHITE if gaze else flank)]
        discs.append((pose.x + 0.38 * side, pose.y - 1.32, 0.13, edge))
        if gaze:
            angle = math.atan2(gaze[1] - y, gaze[0] - x)
            discs.append((x + 0.28 * math.cos(angle), y + 0.28 * math.sin(angle), 0.4, theme.INK))
    _discs(canvas, discs)
