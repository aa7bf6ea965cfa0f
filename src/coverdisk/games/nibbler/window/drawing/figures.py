"""Pictures of the things that drift, each filling exactly its outline in `shapes`.

Canvases here are in units of the field.
"""

import math
from typing import Final

import numpy as np
from pygame import Surface

from coverdisk.games.nibbler.rules import shapes
from coverdisk.games.nibbler.window.drawing.fields import (
    Field,
    ease,
    floats,
    noise,
    outside,
    outside_stroke,
    strokes_of,
)
from coverdisk.shell import pixels
from coverdisk.shell.theme import Rgb

GOLD: Final = (255, 208, 64)
ROSE: Final = (255, 92, 120)
FOAM: Final = (232, 248, 255)
_BARK: Final = (138, 92, 56)
_SAWN: Final = (226, 186, 128)
_FACETS: Final = 9


def _grid(radius: float, margin: float = 0, flat: bool = False) -> tuple[Field, Field]:
    """Pixel centres, as multiples of a `radius` in pixels. Timber is `flat`: it needs fewer rows."""
    x, y = pixels.grid(*(2 * math.ceil(radius * (half + margin)) + 2 for half in (1, 0.4 if flat else 1)))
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
    """A plus, heart, rock, log or raft, with `radius` in pixels."""
    if outline >= shapes.FIRST_RAFT:
        first, *others = (timber(outline, log, radius) for log in range(len(strokes_of(outline))))
        raft = first.copy()
        raft.fblits([(log, (0, 0)) for log in others])
        return raft
    x, y = _grid(radius, flat=outline >= shapes.FIRST_LOG)
    inside = -outside(outline, x, y)
    if outline < shapes.FIRST_ROCK:
        light = _lit(0.2 * np.sqrt(ease(inside / 0.3)), radius)
        colour = floats(GOLD if outline == shapes.PLUS else ROSE) * light[..., None]
        colour += 420 * np.maximum(light - 1.08, 0)[..., None]
    elif outline < shapes.FIRST_LOG:
        colour = _rock(outline, x, y, inside, radius, (stone, moss))
    else:
        colour = _log(strokes_of(outline)[0], outline, x, y, inside, radius)
    return _rimmed(colour, inside, radius)


@pixels.cached
def timber(outline: int, log: int, radius: float) -> Surface:
    """One log of a raft, in its place."""
    (x, y), stroke = _grid(radius, flat=True), strokes_of(outline)[log]
    inside = -outside_stroke(stroke, x, y)
    colour = _log(stroke, outline + 3 * log, x, y, inside, radius)
    return _rimmed(colour * (0.8 + 0.11 * log), inside, radius)


def _rimmed(colour: Field, inside: Field, radius: float) -> Surface:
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


def _log(stroke: list[float], grain: int, x: Field, y: Field, inside: Field, radius: float) -> Field:
    x0, y0, x1, y1, pen = stroke
    across = y - y0 - (x - x0) * (y1 - y0) / (x1 - x0)
    furrows = np.sin(across * 75 + 2.6 * noise(4 * x + 7 * grain, 9 * y))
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
    x, y = _grid(radius, 3 * unit, flat=outline >= shapes.FIRST_LOG)
    gap = outside(outline, x, y) / unit
    foam = 0.6 * ease(1.25 - gap / (0.8 + 0.4 * noise(x / unit * 0.6, y / unit * 0.6 + outline)))
    shadow = 0.3 * ease(0.6 - outside(outline, x - unit, y - 1.6 * unit) / unit / 1.4)
    opacity = foam + shadow * (1 - foam)
    return pixels.from_arrays(_mixed((0, 20, 40), FOAM, foam / (opacity + 1e-6)), opacity)
