"""Charts of a world's history."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Any, Final

import numpy as np
from pygame import FRect

from coverdisk.games.ecology.content.plots import Plot, words_for
from coverdisk.games.ecology.rules.history import EVERY, Column, Figures, Mark
from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.window.drawing.charts.plotted import ROOMY, PlottedWorld, Samples, legend
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.charts import Axes, Range, Reading, figure
from coverdisk.shell.theme import Rgb

_STRETCHES: Final = 150  # a line keeps the highest and lowest point in each of this many
_MOST_RULES: Final = 6  # with more events than this, each is only a notch
_LINE_COLOURS: Final = [theme.SAFE_COLOURS[n] for n in (3, 1, 2, 4, 5, 0, 6)]


@dataclass(frozen=True)
class _Series:
    words: str
    column: Column
    colour: Rgb


def populations(canvas: Canvas, area: FRect, plot: Plot, plotted: PlottedWorld) -> Samples:
    lines = [
        _Series(name, column, plotted.colour(name))
        for name, column in plot.lines(plotted.world.scenario).items()
    ]
    axes = _time_axes(area, plotted, plotted.extent((line.column for line in lines), whole=True))
    samples = _over_time(canvas, axes, plotted, lines)
    for line in lines:
        if (count := plotted.series(line.column)[-1:]) > 0:
            plotted.draw_icon(canvas, line.words, axes.place(samples.x[-1], count[0]))
    return samples


def average(canvas: Canvas, area: FRect, plot: Plot, plotted: PlottedWorld) -> Samples | None:
    """The mean, within a band of one standard deviation, within the whole range."""
    name, trait = plot.names
    if list(plot.lines(plotted.world.scenario)) != ["average"]:
        return compared(canvas, area, plot, plotted)
    colour = plotted.colour(name)
    statistics = {"average": "mean", "deviation": "sd", "least": "min", "most": "max"}
    light = theme.blend(colour, theme.WHITE, 0.55)
    lines = [_Series(words, (name, f"{trait}_{each}"), light) for words, each in statistics.items()]
    axes = _time_axes(area, plotted, plotted.extent(line.column for line in lines))
    if lines[0].column not in plotted.repeats:  # two kinds of band could not be told apart
        kept = _peaks(plotted.series(lines[0].column))
        mean, sd, least, most = (plotted.series(line.column)[kept] for line in lines)
        ticks, inner = plotted.ticks[kept], (np.maximum(mean - sd, least), np.minimum(mean + sd, most))
        axes.band(canvas, ticks, least, most, theme.blend(theme.PANEL, colour, 0.2))
        axes.band(canvas, ticks, *inner, theme.blend(theme.PANEL, colour, 0.45))
    return _over_time(canvas, axes, plotted, lines[:1], lines[1:])


def compared(canvas: Canvas, area: FRect, plot: Plot, plotted: PlottedWorld) -> Samples | None:
    """Lines that are not species, and so need colours of their own and a legend."""
    columns = plot.lines(plotted.world.scenario)
    if not columns:
        return None
    lines = [_Series(*line, colour) for line, colour in zip(columns.items(), cycle(_LINE_COLOURS))]
    legend(canvas, area, {words_for(line.words): line.colour for line in lines})
    up = plotted.extent(columns.values()) if plot.kind == "trait" else Range(0, 1)
    axes = _time_axes(FRect(area.topleft, (area.width, area.height - 22)), plotted, up)
    return _over_time(canvas, axes, plotted, lines)


def chase(canvas: Canvas, area: FRect, plot: Plot, plotted: PlottedWorld) -> Samples | None:
    if not plotted.world.scenario.chase or not len(ticks := plotted.ticks):
        return None
    predator, prey = plotted.world.scenario.chase

    def total(names: Sequence[str], world: World) -> Any:
        return np.nansum([plotted.series((name, "population"), world) for name in names], axis=0)

    def extent(names: Sequence[str]) -> Range:
        values = np.concatenate([total(names, peer) for peer in plotted.peers])
        return Range(values.min(), values.max(), whole=True)

    eaten = " + ".join(prey) if len(prey) < 4 else "all prey"
    axes = Axes.within(area, extent(prey), extent([predator]), f"across: {eaten};  up: {predator}")
    x, y, colour = total(prey, plotted.world), total([predator], plotted.world), plotted.colour(predator)
    kept = _peaks(x)
    axes.draw(canvas)
    axes.line(canvas, x[kept], y[kept], theme.blend(colour, theme.PANEL, 0.6), 1)
    axes.line(canvas, x[-40:], y[-40:], colour)
    plotted.draw_icon(canvas, predator, axes.place(x[-1], y[-1]))

    def readings(sample: int) -> list[Reading]:
        return [
            Reading(f"step {ticks[sample]:,.0f}"),
            Reading(f"{predator} {figure(y[sample])}", colour, y[sample]),
            Reading(f"{eaten} {figure(x[sample])}"),
        ]

    return Samples(axes, x, readings, y)


def _time_axes(area: FRect, plotted: PlottedWorld, up: Range) -> Axes:
    caption = "step (a band holds 8 in 10 of the repeats)" if plotted.repeats else "step"
    return Axes.within(area, plotted.span, up, caption if area.height > ROOMY else "")


def _over_time(
    canvas: Canvas, axes: Axes, plotted: PlottedWorld, lines: Sequence[_Series], more: Sequence[_Series] = ()
) -> Samples:
    """Draw `lines`, over their repeats and the events. `more` are only read out."""
    ticks, values = plotted.ticks, {line: plotted.series(line.column) for line in (*lines, *more)}
    repeated = {line: plotted.repeats[line.column] for line in lines if line.column in plotted.repeats}
    for line, (times, low, _, high) in repeated.items():
        kept = _peaks(high)
        axes.band(canvas, times[kept], low[kept], high[kept], theme.blend(theme.PANEL, line.colour, 0.22))
    axes.draw(canvas)
    for line, (times, _, median, _) in repeated.items():
        kept = _peaks(median)
        axes.line(canvas, times[kept], median[kept], theme.blend(theme.PANEL, line.colour, 0.65), 1)
    _mark_events(canvas, axes, plotted)
    for line in lines:
        kept = _peaks(values[line])
        axes.line(canvas, ticks[kept], values[line][kept], line.colour)
        if len(ticks) == 1 and np.isfinite(values[line][0]):  # there is no line yet
            canvas.circle(axes.place(ticks[0], values[line][0]), 5, line.colour)

    def readings(sample: int) -> list[Reading]:
        tick, read = ticks[sample], []
        for line, series in values.items():
            words = f"{line.words} {figure(series[sample])}"
            if line in repeated:
                times, low, _, high = repeated[line]
                ends = (figure(np.interp(tick, times, end)) for end in (low, high))
                words += f" (repeats {'–'.join(ends)})"
            read.append(Reading(words, line.colour, series[sample] if line in lines else np.nan))
        reach = max(EVERY, 5 * (axes.across_at(axes.box.x + 1) - axes.across_at(axes.box.x)))
        events = [_mark_in_words(mark) for mark in plotted.events if abs(mark.tick - tick) < reach]
        return [Reading(f"step {tick:,.0f}"), *read, *(Reading(words, theme.AMBER) for words in events[:4])]

    return Samples(axes, ticks, readings)


def _mark_in_words(mark: Mark) -> str:
    words = f"{words_for(mark.event).capitalize()}: {mark.text}" if mark.event else mark.text
    return f"{mark.tick:,}  {words}" + (f" × {mark.times}" if mark.times > 1 else "")


def _peaks(values: Figures) -> Any:
    """The samples worth drawing. Taking every nth would cut the peaks off."""
    size = len(values) // _STRETCHES
    if size < 3:
        return slice(None)
    starts = np.arange(0, len(values) - size + 1, size)
    stretches = values[: len(starts) * size].reshape(-1, size)
    ends = [0], np.arange(starts[-1], len(values))
    return np.unique(np.concatenate([starts + stretches.argmin(1), starts + stretches.argmax(1), *ends]))


def _mark_events(canvas: Canvas, axes: Axes, plotted: PlottedWorld) -> None:
    span = plotted.span
    ticks = np.array([mark.tick for mark in plotted.events if span.low <= mark.tick < span.high + EVERY])
    places = np.unique(axes.place(ticks, 0)[0] // 3 * 3 + 1).tolist()
    for x in places:
        if len(places) <= _MOST_RULES:
            axes.rule(canvas, axes.across_at(x), theme.blend(theme.PANEL, theme.AMBER, 0.7))
        canvas.box((x - 1, axes.box.top - 5, 2, 8), theme.AMBER)
