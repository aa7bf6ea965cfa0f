"""The axes of every chart in the window: round ticks, lines, bands, bars and a read-out."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, Final, NamedTuple, TypeAlias

import numpy as np
import pygame
from numpy.typing import ArrayLike
from pygame import FRect

from coverdisk.shell import theme
from coverdisk.shell.canvas import Anchor, Canvas, Point
from coverdisk.shell.theme import Face, Rgb

_GRID: Final = (44, 51, 84)
_LINE: Final = 24  # the height of a line of labels
_LETTER: Final = 10  # about the width of a digit
_DASH: Final = 9
_MOST_STEPS: Final = 10  # up a tall chart

Marks: TypeAlias = Mapping[float, str]
"""Ticks with their labels. The axis runs from the least to the greatest."""


@dataclass(frozen=True)
class Range:
    """The values that an axis must hold. It gets as many round ticks as there is room for."""

    low: float
    high: float
    whole: bool = False
    """Whether the values are counts, so that no tick falls between two."""
    exact: bool = False
    """Whether the axis ends at these values, and not at the ticks beyond them."""

    def marks(self, length: float, room_for: Callable[[str], float]) -> Marks:
        """The closest ticks at 1, 2 or 5 times a power of ten whose labels fit in `length`."""
        low, high = self.low, self.high
        if high - low <= 1e-9 * abs(high):
            high = low + (1 if self.whole else abs(low) / 10 or 1)
        finest = math.floor(math.log10(high - low)) - 1
        powers = count(max(finest, 0) if self.whole else finest)
        for step in (digit * 10.0**power for power in powers for digit in (1, 2, 5)):
            first, last = round(low / step, 9), round(high / step, 9)
            inner, outer = (math.ceil(first), math.floor(last)), (math.floor(first), math.ceil(last))
            start, end = inner if self.exact else outer
            marks = {n * step: _tick_label(n * step, step) for n in range(start, end + 1)}
            apart = length / (last - first if self.exact else end - start)
            if step >= high - low or apart >= max(map(room_for, marks.values())):
                break
        return {low: "", high: "", **marks} if self.exact else marks


def _tick_label(value: float, step: float) -> str:
    for unit, size in (("M", 1e6), ("k", 1e3)):
        if value and step >= size / 2 and (size > 1e3 or step >= 10 * size):
            return f"{value / size:,.10g}{unit}"
    return f"{value:,.{max(0, -math.floor(math.log10(step)))}f}"


def figure(value: float) -> str:
    """A number as a read-out gives it: whole from 1,000, and otherwise to four digits."""
    if math.isnan(value):
        return "–"
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


class Reading(NamedTuple):
    """A line of a read-out. With a `height`, its place on the chart is ringed too."""

    words: str
    colour: Rgb = theme.PAPER
    height: float = math.nan


@dataclass(frozen=True)
class Axes:
    """Where values fall on the stage. It holds no canvas, so it can outlast a chart's picture."""

    box: FRect
    across: Marks
    up: Marks
    caption: str = ""

    @classmethod
    def within(cls, area: FRect, across: Range | Marks, up: Range | Marks, caption: str = "") -> Axes:
        """Axes that fill `area`, labels included. `caption` goes under the horizontal one."""
        height = max(1, area.height - _LINE * (2.5 if caption else 1.5))
        if isinstance(up, Range):
            up = up.marks(height, lambda label: max(_LINE, height / _MOST_STEPS))
        left = _LETTER * max(3, *map(len, up.values())) + 14
        width = max(1, area.width - left - 2.5 * _LETTER)
        if isinstance(across, Range):
            across = across.marks(width, lambda label: _LETTER * (len(label) + 1))
        return cls(FRect(area.x + left, area.y + _LINE / 2, width, height), across, up, caption)

    def place(self, x: Any, y: Any) -> tuple[Any, Any]:
        """The point for two values, or the points for two arrays. One beyond an axis falls at its end."""
        across = np.interp(x, (min(self.across), max(self.across)), (self.box.left, self.box.right))
        return across, np.interp(y, (min(self.up), max(self.up)), (self.box.bottom, self.box.top))

    def across_at(self, left: float) -> float:
        """The value of the horizontal axis at a place on the stage."""
        return float(np.interp(left, (self.box.left, self.box.right), (min(self.across), max(self.across))))

    def draw(self, canvas: Canvas) -> None:
        box, hair = self.box, 1 / canvas.scale
        for value, words in self.across.items():
            if words:
                x = self.place(value, 0)[0]
                canvas.box((x, box.y, hair, box.height + 4), _GRID)
                label(canvas, words, (x, box.bottom + 14), "center")
        for value, words in self.up.items():
            if words:
                y = self.place(0, value)[1]
                canvas.box((box.x, y, box.width, hair), _GRID)
                label(canvas, words, (box.x - 7, y - 1), "midright")
        canvas.box((box.x, box.bottom, box.width, hair), theme.LINE)
        label(canvas, self.caption, (box.centerx, box.bottom + 12 + _LINE), "center", box.width)

    def line(self, canvas: Canvas, x: ArrayLike, y: ArrayLike, colour: Rgb, width: float = 2) -> None:
        """It breaks where `y` is NaN."""
        points, thickness = self._pixels(canvas, x, y), canvas.whole(width)
        for part in _unbroken(y):
            for step in range(thickness):
                shifted = points[part] + (step - (thickness - 1) / 2) * np.array([0.5, 0.8])
                pygame.draw.aalines(canvas.surface, colour, False, shifted.tolist())

    def band(self, canvas: Canvas, x: ArrayLike, low: ArrayLike, high: ArrayLike, colour: Rgb) -> None:
        """It is opaque, so draw it first, in a colour blended with the background."""
        lower, upper = self._pixels(canvas, x, low), self._pixels(canvas, x, high)
        for part in _unbroken(np.add(low, high)):
            pygame.draw.polygon(canvas.surface, colour, np.vstack([lower[part], upper[part][::-1]]).tolist())

    def bars(self, canvas: Canvas, edges: Sequence[float], heights: Sequence[float], colour: Rgb) -> None:
        for start, end, height in zip(edges, edges[1:], heights, strict=False):
            (left, top), (right, bottom) = self.place(start, height), self.place(end, 0)
            if height:
                canvas.box((left + 1, min(top, bottom - 2), right - left - 1, max(2, bottom - top)), colour)

    def rule(self, canvas: Canvas, x: float, colour: Rgb) -> None:
        """A dashed upright line, if `x` is on the axis."""
        if min(self.across) <= x <= max(self.across):
            left = self.place(x, 0)[0]
            for y in np.arange(self.box.top, self.box.bottom - 4, _DASH).tolist():
                canvas.box((left - 1, y, 2, _DASH / 2), colour)

    def read_out(self, canvas: Canvas, x: float, readings: Sequence[Reading]) -> None:
        """A line at `x`, and beside it a card of what the chart holds there."""
        box, left = self.box, self.place(x, 0)[0]
        canvas.box((left - 0.5, box.y, 1.5, box.height), theme.PAPER)
        for reading in readings:
            if not math.isnan(reading.height):
                canvas.circle(self.place(x, reading.height), 5, reading.colour, outline=2)
        width = max(canvas.text_width(reading.words, theme.SMALL) for reading in readings) + 20
        room = FRect(box.x - 36, canvas.bounds.top, box.width + 48, canvas.bounds.height)  # no neighbour's
        card = FRect(0, box.y, min(width, room.width), _LINE * len(readings) + 10)
        card.x = left - 12 - card.width if left > box.centerx else left + 12
        if not any(self.across.values()):  # rows of bars, whose own words must stay in sight
            card.y = box.bottom + 4
        elif card.height > box.height / 2 or not room.contains(card):  # it would hide too much
            above = box.y - card.height - 6
            card.y = above if above >= canvas.bounds.top else box.bottom + _LINE
        card.clamp_ip(room.clip(canvas.bounds))
        canvas.box(card, (*theme.NIGHT, 235), 8)
        canvas.box(card, theme.LINE, 8, outline=1)
        for row, reading in enumerate(readings):
            at = (card.x + 10, card.y + 5 + (row + 0.5) * _LINE)
            canvas.text(reading.words, at, theme.SMALL, reading.colour, fit=card.width - 18)

    def _pixels(self, canvas: Canvas, x: ArrayLike, y: ArrayLike) -> Any:
        return np.column_stack(canvas.to_pixels(self.place(x, y)))


def label(canvas: Canvas, words: str, at: Point, anchor: Anchor, fit: float | None = None) -> None:
    """Small print, in the style of the ticks' labels."""
    canvas.text(words, at, theme.SMALL, theme.MUTED, anchor, Face.TEXT, fit)


def _unbroken(values: ArrayLike) -> list[slice]:
    """The stretches with something to draw."""
    edges = np.flatnonzero(np.diff(np.isfinite(values), prepend=False, append=False)).reshape(-1, 2)
    return [slice(start, end) for start, end in edges.tolist() if end - start > 1]
