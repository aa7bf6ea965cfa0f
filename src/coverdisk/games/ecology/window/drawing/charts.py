"""The live plots. Given its `peers`, a world is plotted on scales that suit them all."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final, TypeAlias

import numpy as np
import pygame
from pygame import FRect

from coverdisk.games.ecology.content.plots import CAUSE_COLOURS, Plot, words_for
from coverdisk.games.ecology.rules.history import EVERY, RECENT, Column, Figures
from coverdisk.games.ecology.rules.state import CAUSES
from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.window.drawing import sprites
from coverdisk.games.ecology.window.drawing.readouts import short
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.charts import Axes, Range, Reading, figure, label
from coverdisk.shell.theme import Rgb

Repeats: TypeAlias = tuple[Figures, Figures, Figures, Figures]
"""A series on other seeds: the ticks, and at each the 10th percentile, the median and the 90th."""

LATELY: Final = EVERY * RECENT
_STRETCHES: Final = 150  # a line keeps the highest and lowest point in each of this many
_ROOMY: Final = 190  # the height from which there is room to name the horizontal axis
_MOST_RULES: Final = 6  # with more events than this, each is only a notch
_BINS: Final = 20


@dataclass(frozen=True)
class Subject:
    world: World
    peers: Sequence[World]
    colours: list[Rgb]
    lately: bool
    """Whether to leave out all but the latest ticks."""
    events: Sequence[tuple[int, str]]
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


def draw(canvas: Canvas, area: FRect, plot: Plot, subject: Subject) -> Samples | None:
    canvas.text(plot.title, (area.x + 12, area.y + 17), 21, fit=area.width - 50)
    canvas.polygon(
        [(area.right - 20 + x, area.y + 17 + y) for x, y in ((-6, -3), (6, -3), (0, 5))], theme.MUTED
    )
    room = FRect(area.x, area.y + 28, area.width, area.height - 28)
    if (samples := _PAINTERS[plot.kind](canvas, room, plot, subject)) is None:
        label(canvas, "Nothing to show here", room.center, "center")
    return samples


@dataclass(frozen=True)
class _Line:
    words: str
    column: Column
    colour: Rgb


def _time_axes(area: FRect, subject: Subject, up: Range) -> Axes:
    caption = "step; behind are the repeats' median and middle 80%" if subject.repeats else "step"
    return Axes.within(area, subject.span, up, caption if area.height > _ROOMY else "")


def _over_time(
    canvas: Canvas, axes: Axes, subject: Subject, lines: Sequence[_Line], more: Sequence[_Line] = ()
) -> Samples:
    """Draw `lines`, over their repeats and the events. `more` are only read out."""
    ticks, values = subject.ticks, {line: subject.series(line.column) for line in (*lines, *more)}
    repeated = {line: subject.repeats[line.column] for line in lines if line.column in subject.repeats}
    for line, (times, low, _, high) in repeated.items():
        kept = _peaks(high)
        axes.band(canvas, times[kept], low[kept], high[kept], theme.blend(theme.PANEL, line.colour, 0.22))
    axes.draw(canvas)
    for line, (times, _, median, _) in repeated.items():
        kept = _peaks(median)
        axes.line(canvas, times[kept], median[kept], theme.blend(theme.PANEL, line.colour, 0.65), 1)
    _mark_events(canvas, axes, subject)
    for line in lines:
        kept = _peaks(values[line])
        axes.line(canvas, ticks[kept], values[line][kept], line.colour)

    def readings(sample: int) -> list[Reading]:
        tick, read = ticks[sample], []
        for line, series in values.items():
            words = f"{line.words} {figure(series[sample])}"
            if line in repeated:
                low, median, high = (
                    figure(np.interp(tick, repeated[line][0], each)) for each in repeated[line][1:]
                )
                words += f"   (repeats: {median}, from {low} to {high})"
            read.append(Reading(words, line.colour, series[sample] if line in lines else np.nan))
        reach = max(EVERY, 5 * (axes.across_at(axes.box.x + 1) - axes.across_at(axes.box.x)))
        events = [f"{at:,}: {words}" for at, words in subject.events if abs(at - tick) < reach]
        return [Reading(f"step {tick:,.0f}"), *read, *(Reading(words, theme.AMBER) for words in events[:4])]

    return Samples(axes, ticks, readings)


def _peaks(values: Figures) -> Any:
    """The samples worth drawing. Taking every nth would cut the peaks off."""
    size = len(values) // _STRETCHES
    if size < 3:
        return slice(None)
    starts = np.arange(0, len(values) - size + 1, size)
    stretches = values[: len(starts) * size].reshape(-1, size)
    ends = [0], np.arange(starts[-1], len(values))
    return np.unique(np.concatenate([starts + stretches.argmin(1), starts + stretches.argmax(1), *ends]))


def _mark_events(canvas: Canvas, axes: Axes, subject: Subject) -> None:
    span = subject.span
    ticks = np.array([tick for tick, _ in subject.events if span.low <= tick < span.high + EVERY], float)
    places = np.unique(axes.place(ticks, 0)[0] // 3 * 3 + 1).tolist()
    for x in places:
        if len(places) <= _MOST_RULES:
            axes.rule(canvas, axes.across_at(x), theme.blend(theme.PANEL, theme.AMBER, 0.7))
        canvas.box((x - 1, axes.box.top - 5, 2, 8), theme.AMBER)


def _populations(canvas: Canvas, area: FRect, plot: Plot, subject: Subject) -> Samples:
    scenario = subject.world.scenario
    names = [name for name in plot.species(scenario) if name in scenario.species]
    lines = [_Line(name, (name, "population"), subject.colour(name)) for name in names]
    axes = _time_axes(area, subject, subject.extent((line.column for line in lines), whole=True))
    samples = _over_time(canvas, axes, subject, lines)
    for line in lines:
        if (count := subject.series(line.column)[-1:]) > 0:
            subject.draw_icon(canvas, line.words, axes.place(samples.x[-1], count[0]))
    return samples


def _trait(canvas: Canvas, area: FRect, plot: Plot, subject: Subject) -> Samples | None:
    """The mean, within a band of one standard deviation, within the whole range."""
    name, trait = plot.names
    if name not in subject.world.scenario.species:
        return None
    colour = subject.colour(name)
    statistics = {"average": "mean", "deviation": "sd", "least": "min", "most": "max"}
    light = theme.blend(colour, theme.WHITE, 0.55)
    lines = [_Line(words, (name, f"{trait}_{each}"), light) for words, each in statistics.items()]
    axes = _time_axes(area, subject, subject.extent(line.column for line in lines))
    if lines[0].column not in subject.repeats:  # two kinds of band could not be told apart
        kept = _peaks(subject.series(lines[0].column))
        mean, sd, least, most = (subject.series(line.column)[kept] for line in lines)
        ticks, inner = subject.ticks[kept], (np.maximum(mean - sd, least), np.minimum(mean + sd, most))
        axes.band(canvas, ticks, least, most, theme.blend(theme.PANEL, colour, 0.2))
        axes.band(canvas, ticks, *inner, theme.blend(theme.PANEL, colour, 0.45))
    return _over_time(canvas, axes, subject, lines[:1], lines[1:])


def _histogram(canvas: Canvas, area: FRect, plot: Plot, subject: Subject) -> Samples | None:
    name, trait = plot.names
    values = {peer: _living_values(peer, name, trait) for peer in subject.peers}
    if not len(values[subject.world]):
        return None
    pooled = np.concatenate(list(values.values()))
    across = Range(pooled.min(), pooled.max(), whole=bool((pooled % 1 == 0).all()))
    edges = np.array(list(across.marks(_BINS, lambda words: 1)))
    if pooled.max() >= edges[-1]:  # each bar holds its left edge, and not its right
        edges = np.append(edges, 2 * edges[-1] - edges[-2])
    counts = {peer: np.histogram(each, edges.round(9))[0] for peer, each in values.items()}
    up, heights = Range(0, np.max(list(counts.values())), whole=True), counts[subject.world]
    caption = f"how many have each {words_for(trait)}" if area.height > _ROOMY else ""
    axes = Axes.within(area, Range(edges[0], edges[-1], across.whole, exact=True), up, caption)
    axes.draw(canvas)
    axes.bars(canvas, edges.tolist(), heights.tolist(), colour := subject.colour(name))

    def readings(bar: int) -> list[Reading]:
        return [
            Reading(f"{figure(edges[bar])} to under {figure(edges[bar + 1])}"),
            Reading(f"{heights[bar]:,} of {heights.sum():,}", colour, heights[bar]),
        ]

    return Samples(axes, (edges[:-1] + edges[1:]) / 2, readings)


def _living_values(world: World, name: str, trait: str) -> Any:
    if name not in world.scenario.species:
        return np.empty(0)
    creatures = world.creatures
    members = (creatures["kind"] == world.scenario.kind(name)) & ~creatures["seed"]
    if trait in ("size", "age"):
        return creatures["mass" if trait == "size" else "age"][members]
    return world.genomes[trait][creatures["genome"][members]]


def _chase(canvas: Canvas, area: FRect, plot: Plot, subject: Subject) -> Samples | None:
    if not subject.world.scenario.chase or not len(ticks := subject.ticks):
        return None
    predator, prey = subject.world.scenario.chase

    def total(names: Sequence[str], world: World) -> Any:
        return np.nansum([subject.series((name, "population"), world) for name in names], axis=0)

    def extent(names: Sequence[str]) -> Range:
        values = np.concatenate([total(names, peer) for peer in subject.peers])
        return Range(values.min(), values.max(), whole=True)

    eaten = " + ".join(prey) if len(prey) < 4 else "all prey"
    axes = Axes.within(area, extent(prey), extent([predator]), f"across: {eaten};  up: {predator}")
    x, y, colour = total(prey, subject.world), total([predator], subject.world), subject.colour(predator)
    kept = _peaks(x)
    axes.draw(canvas)
    axes.line(canvas, x[kept], y[kept], theme.blend(colour, theme.PANEL, 0.6), 1)
    axes.line(canvas, x[-40:], y[-40:], colour)
    subject.draw_icon(canvas, predator, axes.place(x[-1], y[-1]))

    def readings(sample: int) -> list[Reading]:
        return [
            Reading(f"step {ticks[sample]:,.0f}"),
            Reading(f"{predator} {figure(y[sample])}", colour, y[sample]),
            Reading(f"{eaten} {figure(x[sample])}"),
        ]

    return Samples(axes, x, readings, y)


def _deaths(canvas: Canvas, area: FRect, plot: Plot, subject: Subject) -> Samples | None:
    """Each cause's share, in a bar for each species, with the total at its end."""
    scenario = subject.world.scenario
    names = [name for name in plot.species(scenario) if name in scenario.species]
    if not names or not len(subject.ticks):
        return None
    totals = np.nan_to_num([[subject.series((name, cause))[[0, -1]] for cause in CAUSES] for name in names])
    counts = totals[..., 1] - totals[..., 0] * (subject.span.low > 0)
    shown = [cause for column, cause in enumerate(CAUSES) if column < 3 or counts[:, column].any()]
    _legend(canvas, area, {words_for(cause): CAUSE_COLOURS[cause] for cause in shown})
    height = min(44, (area.height - 30) / len(names))
    box = FRect(area.x + 40, area.y + 4, area.width - 102, height * len(names))
    for row, name in enumerate(names):
        bar = FRect(box.x, box.y + row * height + 1, box.width, height - 3)
        subject.draw_icon(canvas, name, (area.x + 22, bar.centery))
        if height > 16:
            label(canvas, short(counts[row].sum()), (area.right - 8, bar.centery), "midright")
        _draw_shares(canvas, bar, counts[row] / max(1, counts[row].sum()))

    def readings(row: int) -> list[Reading]:
        dead = counts[row].sum()
        parts = (
            Reading(f"{words_for(cause)} {count:,.0f} ({count / dead:.0%})", CAUSE_COLOURS[cause])
            for cause, count in zip(CAUSES, counts[row], strict=True)
            if count
        )
        return [Reading(f"{names[row]}: {dead:,.0f} dead", height=-row - 0.5), *parts]

    axes = Axes(box, {0: "", 1: ""}, {-len(names): "", 0: ""})
    return Samples(axes, np.ones(len(names)), readings, -np.arange(0.5, len(names), dtype=float))


def _draw_shares(canvas: Canvas, bar: FRect, shares: Figures) -> None:
    pygame.draw.rect(canvas.surface, theme.NIGHT, canvas.pixel_rect(bar), 0, canvas.whole(4))
    left = bar.x
    for cause, share in zip(CAUSES, shares.tolist(), strict=True):
        part = FRect(left, bar.y, share * bar.width - 1, bar.height)
        if part.width > 0:
            pygame.draw.rect(
                canvas.surface, CAUSE_COLOURS[cause], canvas.pixel_rect(part), 0, canvas.whole(4)
            )
        for words in (f"{words_for(cause)} {share:.0%}", f"{share:.0%}"):
            if part.height > 15 and canvas.text_width(words, theme.SMALL) < part.width - 2:
                canvas.text(words, part.center, theme.SMALL, theme.INK, "center")
                break
        left += share * bar.width


def _legend(canvas: Canvas, area: FRect, entries: Mapping[str, Rgb]) -> None:
    """Along the bottom of `area`."""
    widths = [canvas.text_width(words, theme.SMALL) + 14 for words in entries]
    squeeze, left = min(1, (area.width - 16) / sum(widths)), area.x + 12
    for (words, colour), width in zip(entries.items(), widths, strict=True):
        canvas.text(words, (left, area.bottom - 13), theme.SMALL, colour, fit=width * squeeze - 5)
        left += width * squeeze


_PAINTERS: Final[Mapping[str, Callable[[Canvas, FRect, Plot, Subject], Samples | None]]] = {
    "populations": _populations,
    "trait": _trait,
    "histogram": _histogram,
    "chase": _chase,
    "deaths": _deaths,
}
