"""Quantities over the field, as arrays: give each function a column of x and a row of y."""

from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from coverdisk.games.nibbler.rules import river, shapes
from coverdisk.games.nibbler.rules.state import Reach
from coverdisk.shell.canvas import Canvas

Field: TypeAlias = NDArray[Any]

LATTICE: Final = 64
_KNOTS: Final = np.random.default_rng(89).uniform(-1, 1, (LATTICE, LATTICE)).astype(np.float32)


def floats(values: ArrayLike) -> Field:
    return np.array(values, np.float32)


def pixel_centres(canvas: Canvas) -> tuple[Field, Field]:
    left, top = canvas.bounds.topleft
    x, y = ((np.arange(size, dtype=np.float32) + 0.5) / canvas.scale for size in canvas.surface.size)
    return (left + x)[:, None], (top + y)[None, :]


def ease(share: Field) -> Field:
    share = np.clip(share, 0, 1)
    eased: Field = share * share * (3 - 2 * share)
    return eased


def sample(table: Field, x: Field, y: Field) -> Field:
    """Read smoothly between the entries of a table that wraps round."""
    for axis, places in ((1, y), (0, x)):
        whole = np.floor(places)
        index = whole.astype(np.intp).ravel()
        low, high = (table.take(index + step, axis, mode="wrap") for step in (0, 1))
        table = low + (high - low) * ease(places - whole)
    return table


def noise(x: Field, y: Field, period: tuple[int, int] = (LATTICE, LATTICE)) -> Field:
    """From -1 to 1, with bumps about 1 apart. It repeats after `period`."""
    return sample(_KNOTS[: period[0], : period[1]], x, y)


def strokes_of(outline: int) -> list[list[float]]:
    strokes: list[list[float]] = shapes.STROKES[
        shapes.FIRST_STROKE[outline] : shapes.FIRST_STROKE[outline + 1]
    ].tolist()
    return strokes


def outside_stroke(stroke: list[float], x: Field, y: Field) -> Field:
    x0, y0, x1, y1, pen = stroke
    dx, dy = x1 - x0, y1 - y0
    along = np.clip(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy), 0, 1)
    distance: Field = np.sqrt((x - x0 - along * dx) ** 2 + (y - y0 - along * dy) ** 2) - pen
    return distance


def outside(outline: int, x: Field, y: Field) -> Field:
    """The distance from the edge of a thing of radius 1 at the origin, negative inside it."""
    nearest: Field = np.minimum.reduce([outside_stroke(stroke, x, y) for stroke in strokes_of(outline)])
    return nearest


def depth(reach: Reach, x: Field, y: Field) -> Field:
    """About how far each point is from the shore, negative on land. Where it is 0 is exact."""
    rows = np.arange(y.min() // river.SHORE_STEP, y.max() // river.SHORE_STEP + 2).astype(int)
    left, right = (
        np.interp(y, rows * river.SHORE_STEP, [river.shore(reach, side, row) for row in rows.tolist()])
        for side in (river.LEFT, river.RIGHT)
    )
    water: Field = np.minimum(x - left.astype(np.float32), right.astype(np.float32) - x)
    for index in range(reach.island_count):
        island = reach.islands[index]
        distance = outside(island.outline, (x - island.x) / island.radius, (y - island.y) / island.radius)
        water = np.minimum(water, distance * island.radius)
    return water
