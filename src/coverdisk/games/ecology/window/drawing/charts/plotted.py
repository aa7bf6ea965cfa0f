"""What a chart is drawn from, and what it leaves to be read out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Final, TypeAlias

import numpy as np
from pygame import FRect

from coverdisk.games.ecology.rules.history import EVERY, RECENT, Column, Figures, Mark
from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.window.drawing import sprites
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.charts import Axes, Range, Reading
from coverdisk.shell.theme import Rgb

Repeats: TypeAlias = tuple[Figures, Figures, Figures, Figures]
"""A series on other seeds: the ticks, and at each the 10th percentile, the median and the 90th."""

LATELY: Final = EVERY * RECENT
ROOMY: Final = 190  # the height from which there is room to name the horizontal axis


@dataclass(frozen=True)
class PlottedWorld:
    """A world. It is plotted on scales that suit all its `peers`."""

    world: World
    peers: Sequence[World]
    colours: list[Rgb]
    lately: bool
    """Whether to leave out all but the latest ticks."""
    events: Sequence[Mark]
    repeats: Mapping[Column, Repeats]

    @property
    def span(self) -> Range:
        end = max(10 * EVERY, *(peer.tick // EVERY * EVERY for peer in self.peers))
        return Range(max(0, end - LATELY) if self.lately else 0, end, whole=True, exact=True)

    @property
    def ticks(self) -> Figures:
        return self._within(self.world, self.world.history.ticks)

    def series(self, column: Column, world: World | None = None) -> Figures:
        world = world or self.world
        return self._within(world, world.history.series(*column))

    def _within(self, world: World, values: Figures) -> Figures:
        return values[np.searchsorted(world.history.ticks, self.span.low) :].copy()

    def extent(self, columns: Iterable[Column], whole: bool = False) -> Range:
        """From zero, it holds these columns of every peer, and their repeats."""
        parts: list[Figures] = []
        for column in columns:
            parts += [*(self.series(column, peer) for peer in self.peers), *self.repeats.get(column, ())[1:]]
        values = np.concatenate([[0], *parts])
        return Range(np.nanmin(values), np.nanmax(values), whole)

    def colour(self, name: str) -> Rgb:
        return self.colours[self.world.scenario.kind(name)]

    def draw_icon(self, canvas: Canvas, name: str, at: Point) -> None:
        sprites.draw_icon(canvas, self.world.scenario.species[name].shape, self.colour(name), at, 8)


@dataclass(frozen=True)
class Samples:
    """The places on a chart that can be read out."""

    axes: Axes
    x: Figures
    readings: Callable[[int], list[Reading]]
    y: Figures | None = None
    """Given if the pointer's height matters in choosing one."""


def legend(canvas: Canvas, area: FRect, entries: Mapping[str, Rgb]) -> None:
    """Along the bottom of `area`."""
    widths = [canvas.text_width(words, theme.SMALL) + 14 for words in entries]
    squeeze, left = min(1, (area.width - 16) / sum(widths)), area.x + 12
    for (words, colour), width in zip(entries.items(), widths, strict=True):
        canvas.text(words, (left, area.bottom - 13), theme.SMALL, colour, fit=width * squeeze - 5)
        left += width * squeeze
