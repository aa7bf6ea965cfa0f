"""Charts of how a world stands now."""

from collections.abc import Callable
from typing import Any, Final

import numpy as np
import pygame
from pygame import FRect

from coverdisk.games.ecology.content.plots import CAUSE_COLOURS, Plot, words_for
from coverdisk.games.ecology.rules.history import Figures
from coverdisk.games.ecology.rules.individuals import phenotypes_beside, trait_values
from coverdisk.games.ecology.rules.state import CAUSES
from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.window.drawing.charts.plotted import ROOMY, PlottedWorld, Samples, legend
from coverdisk.games.ecology.window.drawing.readouts import short
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.charts import Axes, Range, Reading, figure, label

_BINS: Final = 20


def histogram(canvas: Canvas, area: FRect, plot: Plot, plotted: PlottedWorld) -> Samples | None:
    name, trait = plot.names
    values = {peer: _living_values(peer, name, trait).round(9) for peer in plotted.peers}
    if not len(values[plotted.world]):
        return None
    pooled = np.concatenate(list(values.values()))
    across = Range(pooled.min(), pooled.max(), whole=bool((pooled % 1 == 0).all()))
    edges = np.array(list(across.marks(_BINS, lambda words: 1))).round(9)
    if pooled.max() >= edges[-1]:  # each bar holds its left edge, and not its right
        edges = np.append(edges, round(2 * edges[-1] - edges[-2], 9))
    counts = {peer: np.histogram(each, edges)[0] for peer, each in values.items()}
    up, heights = Range(0, np.max(list(counts.values())), whole=True), counts[plotted.world]
    caption = f"how many have each {words_for(trait)}" if area.height > ROOMY else ""
    axes = Axes.within(area, Range(edges[0], edges[-1], across.whole, exact=True), up, caption)
    axes.draw(canvas)
    axes.bars(canvas, edges.tolist(), heights.tolist(), colour := plotted.colour(name))

    def readings(bar: int) -> list[Reading]:
        return [
            Reading(f"{figure(edges[bar])} to under {figure(edges[bar + 1])}"),
            Reading(f"{heights[bar]:,} of {heights.sum():,}", colour, heights[bar]),
        ]

    return Samples(axes, (edges[:-1] + edges[1:]) / 2, readings)


def _living_values(world: World, name: str, trait: str) -> Any:
    if name not in world.scenario.species:
        return np.empty(0)
    if trait in ("size", "age"):
        return world.living(name)["mass" if trait == "size" else "age"]
    return trait_values(world, name, trait)


def phenotype_counts(canvas: Canvas, area: FRect, plot: Plot, plotted: PlottedWorld) -> Samples | None:
    """A bar and a count for each, commonest first."""
    (name,) = plot.names
    if not plotted.world.populations.get(name):
        return None
    found = list(phenotypes_beside(plotted.world, plotted.peers, name).items())
    most = max(count for _, count in found)
    total, shown = sum(count for _, count in found), found[: max(1, int((area.height - 6) // 24))]
    height = min(36, (area.height - 6) / len(shown))
    box = FRect(area.x + 12, area.y + 2, area.width - 24, height * len(shown))
    for row, (words, count) in enumerate(shown):
        bar = FRect(box.x, box.y + row * height, box.width * count / most, height - 3)
        pygame.draw.rect(
            canvas.surface,
            theme.blend(theme.PANEL, plotted.colour(name), 0.35),
            canvas.pixel_rect(bar),
            0,
            canvas.whole(4),
        )
        right = canvas.text(f"{count:,}", (box.right - 6, bar.centery), theme.SMALL, anchor="midright").x
        canvas.text(words_for(words), (box.x + 6, bar.centery), theme.SMALL, fit=right - box.x - 16)

    def readings(row: int) -> list[Reading]:
        words, count = shown[row]
        return [
            Reading(f"{words_for(words)}: {count:,} of {total:,} ({count / total:.1%})", height=-row - 0.5)
        ]

    return _rows_of(box, len(shown), readings)


def deaths(canvas: Canvas, area: FRect, plot: Plot, plotted: PlottedWorld) -> Samples | None:
    """Each cause's share, in a bar for each species, with the total at its end."""
    scenario = plotted.world.scenario
    names = [name for name in plot.species(scenario) if name in scenario.species]
    if not names or not len(plotted.ticks):
        return None
    totals = np.nan_to_num([[plotted.series((name, cause))[[0, -1]] for cause in CAUSES] for name in names])
    counts = totals[..., 1] - totals[..., 0] * (plotted.span.low > 0)
    shown = [cause for column, cause in enumerate(CAUSES) if column < 3 or counts[:, column].any()]
    legend(canvas, area, {words_for(cause): CAUSE_COLOURS[cause] for cause in shown})
    height = min(44, (area.height - 30) / len(names))
    box = FRect(area.x + 40, area.y + 4, area.width - 102, height * len(names))
    for row, name in enumerate(names):
        bar = FRect(box.x, box.y + row * height + 1, box.width, height - 3)
        plotted.draw_icon(canvas, name, (area.x + 22, bar.centery))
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

    return _rows_of(box, len(names), readings)


def _rows_of(box: FRect, count: int, readings: Callable[[int], list[Reading]]) -> Samples:
    """For bars that lie one under another. The height of a row is minus its number, less a half."""
    axes = Axes(box, {0: "", 1: ""}, {-count: "", 0: ""})
    return Samples(axes, np.ones(count), readings, -np.arange(0.5, count, dtype=float))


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
