"""Compiled drawing for image observations: grey shapes, whose soft edges show the smallest moves."""

import math
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from coverdisk.core.compiling import rule
from coverdisk.core.maths import clamp

GAUGE_ROWS: Final = 42
"""A gauge takes one row of the image in this many, and at least one."""
_FINEST: Final = 0.5  # pixels: the least radius, so that nothing is too small to see


class Sheet(NamedTuple):
    """An image, with a game's field stretched over all of it that is below the gauges."""

    pixels: NDArray[np.uint8]
    across: float
    down: float
    """Pixels to one of the game's units."""


@rule
def gauge_height(image: NDArray[np.uint8]) -> int:
    return max(1, len(image) // GAUGE_ROWS)


@rule
def sheet_for(image: NDArray[np.uint8], width: float, height: float) -> Sheet:
    field = image[gauge_height(image) :]
    return Sheet(field, field.shape[1] / width, field.shape[0] / height)


@rule
def gauge(image: NDArray[np.uint8], place: int, places: int, share: float) -> None:
    """One of the bars that stand side by side along the top, filled to `share`."""
    strip = Sheet(image[: gauge_height(image)], image.shape[1] / places, float(gauge_height(image)))
    box(strip, place, 0.0, place + clamp(share, 0.0, 1.0), 1.0, 255)


@rule
def span(low: float, high: float, size: int) -> range:
    """The pixels of a row or column of `size` that lie, at least in part, between two places."""
    return range(int(clamp(low, 0.0, size)), math.ceil(clamp(high, 0.0, size)))


@rule
def blend(pixels: NDArray[np.uint8], row: int, column: int, shade: int, cover: float) -> None:
    before = float(pixels[row, column])
    pixels[row, column] = int(before + (shade - before) * cover + 0.5)


@rule
def box(sheet: Sheet, left: float, top: float, right: float, bottom: float, shade: int) -> None:
    pixels = sheet.pixels
    left, right, top, bottom = (
        left * sheet.across,
        right * sheet.across,
        top * sheet.down,
        bottom * sheet.down,
    )
    for row in span(top, bottom, pixels.shape[0]):
        height = min(bottom, row + 1.0) - max(top, row)
        for column in span(left, right, pixels.shape[1]):
            blend(pixels, row, column, shade, height * (min(right, column + 1.0) - max(left, column)))


@rule
def stroke(sheet: Sheet, x0: float, y0: float, x1: float, y1: float, radius: float, shade: int) -> None:
    """A line drawn with a round pen."""
    pixels = sheet.pixels
    wide, tall = max(radius * sheet.across, _FINEST), max(radius * sheet.down, _FINEST)
    x0, x1, y0, y1 = x0 * sheet.across, x1 * sheet.across, y0 * sheet.down, y1 * sheet.down
    # Distances are measured with the pen's radius as 1, which makes it round again.
    per_x, per_y, edge = 1 / wide, 1 / tall, min(wide, tall)
    dx, dy = (x1 - x0) * per_x, (y1 - y0) * per_y
    per_length = 1 / max(dx * dx + dy * dy, 1e-12)
    for row in span(min(y0, y1) - tall, max(y0, y1) + tall, pixels.shape[0]):
        y = (row + 0.5 - y0) * per_y
        for column in span(min(x0, x1) - wide, max(x0, x1) + wide, pixels.shape[1]):
            x = (column + 0.5 - x0) * per_x
            along = clamp((x * dx + y * dy) * per_length, 0.0, 1.0)
            off_x, off_y = x - along * dx, y - along * dy
            cover = (1 - math.sqrt(off_x * off_x + off_y * off_y)) * edge + 0.5
            blend(pixels, row, column, shade, clamp(cover, 0.0, 1.0))


@rule
def disc(sheet: Sheet, x: float, y: float, radius: float, shade: int) -> None:
    stroke(sheet, x, y, x, y, radius, shade)


@rule
def margins(sheet: Sheet, row: int, left: float, right: float, shade: int) -> None:
    """Shade all of one row of pixels that is not between `left` and `right`."""
    line, left, right = sheet.pixels[row], left * sheet.across, right * sheet.across
    between = span(left, right, len(line))
    first, last = between.start, between.stop - 1
    for column in range(first):
        line[column] = shade
    for column in range(last + 1, len(line)):
        line[column] = shade
    if left > first:
        line[first] = int(shade * (left - first))
    if right < last + 1:
        line[last] = int(shade * (last + 1 - right))
