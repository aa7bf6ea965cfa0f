"""Frequency responses, as a figure."""

from collections.abc import Sequence
from itertools import cycle

from matplotlib.figure import Figure

from coverdisk.games.sneesnoo.study.response import TRACKING_LIMIT, Response

_COLOURS = ("#009e73", "#0072b2", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_MARKERS = "os^Dv"
_MOST_NAMED = len(_COLOURS) * len(_MARKERS)  # past this the lines repeat, so a key would mislead


def figure_of(measured: Sequence[tuple[str, Response]], model: tuple[str, Response]) -> Figure:
    figure = Figure(figsize=(8.5, 6.5), layout="constrained")
    gain, phase = figure.subplots(2, sharex=True)
    lines, opacity = [], min(0.18, 1 / max(1, len(measured)))
    for (_, each), colour, marker in zip(measured, cycle(_COLOURS), cycle(_MARKERS)):
        gain.fill_between(
            each.frequencies, each.gains_low, each.gains_high, color=colour, alpha=opacity, lw=0
        )
        phase.fill_between(
            each.frequencies, each.phases_low, each.phases_high, color=colour, alpha=opacity, lw=0
        )
        lines += gain.plot(each.frequencies, each.gains, color=colour, marker=marker)
        phase.plot(each.frequencies, each.phases, color=colour, marker=marker)
    lines += gain.plot(model[1].frequencies, model[1].gains, "--", color="#d55e00")
    phase.plot(model[1].frequencies, model[1].phases, "--", color="#d55e00")

    names = [name[:30] for name, _ in (*(measured if len(measured) <= _MOST_NAMED else ()), model)]
    figure.legend(lines[-len(names) :], names, loc="outside right center", frameon=False, fontsize=9)
    for axes in (gain, phase):
        axes.axvline(TRACKING_LIMIT, color="0.8", zorder=0)
    gain.set(title="From the snake's head to the bag, with 90% intervals", ylabel="gain", ylim=(0, None))
    phase.set(
        xscale="log",
        ylabel="phase (degrees)",
        xlabel=f"cycles a second; the manual's limit is {TRACKING_LIMIT}",
    )
    phase.set_xticks(marks := [0.2, 0.3, 0.4, 0.6, 0.8, 1], map(str, marks))
    phase.minorticks_off()
    return figure
