"""The plots that only a lesson has: one's own run among its repeats, and a whole class's runs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final

import numpy as np

from coverdisk.games.ecology.experiments.plots import blank
from coverdisk.games.ecology.lessons.luck import Luck, figures, ticks_to

if TYPE_CHECKING:
    from matplotlib.figure import Figure

COPY_COLOURS: Final = ("#0072b2", "#d55e00")


def repeats(luck: Luck, copies: Sequence[str]) -> Figure:
    figure, axes = _blank(luck.measure)
    ticks = figures(luck.ticks)
    for band, name, colour in zip(luck.bands, [*copies, "B"], COPY_COLOURS, strict=False):
        axes.fill_between(ticks, figures(band.low), figures(band.high), color=colour, alpha=0.18, linewidth=0)
        axes.plot(ticks, figures(band.median), color=colour, linewidth=0.8)
        axes.plot(ticks, figures(band.own), color=colour, linewidth=2.2, label=name or "Your run")
    return _finished(figure, axes)


def whole_class(
    runs: Sequence[tuple[Sequence[float | None], Sequence[Sequence[float | None]]]],
    measure: str,
    copies: Sequence[str],
) -> Figure:
    """Each of `runs` is a pupil's ticks, and their line in each copy."""
    figure, axes = _blank(measure)
    shared = ticks_to(int(max(figures(ticks)[-1] for ticks, _ in runs)))
    for copy, (name, colour) in enumerate(zip(copies, COPY_COLOURS, strict=False)):
        drawn = [(figures(ticks), figures(lines[copy])) for ticks, lines in runs if copy < len(lines)]
        for ticks, line in drawn:
            axes.plot(ticks, line, color=colour, alpha=0.35, linewidth=0.8)
        # A median would take one side when runs split in two, as they do under drift.
        mean = np.ma.masked_invalid([np.interp(shared, *each, right=np.nan) for each in drawn]).mean(axis=0)
        axes.plot(shared, mean, color=colour, linewidth=3, label=name or "Average", zorder=3)
    return _finished(figure, axes)


def _blank(measure: str) -> tuple[Figure, Any]:
    figure = blank(3.8)
    return figure, figure.add_subplot(xlabel="step", title=measure)


def _finished(figure: Figure, axes: Any) -> Figure:
    axes.set_ylim(bottom=min(0, axes.dataLim.y0))
    axes.margins(x=0)
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    return figure
