"""A world's plots on white, for a file, a page or a notebook."""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, NamedTuple

import numpy as np

from coverdisk.games.ecology.content import plots
from coverdisk.games.ecology.content.plots import CAUSE_COLOURS, Plot, words_for
from coverdisk.games.ecology.rules.history import History
from coverdisk.games.ecology.rules.individuals import phenotypes_beside, trait_values
from coverdisk.games.ecology.rules.state import CAUSES
from coverdisk.games.ecology.rules.world import World
from coverdisk.store import exports

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_DASHES: Final = ("-", "--", "-.", ":")
_HATCHES: Final = dict(zip(CAUSES, ("", "//", "..", "xx", "--", "++"), strict=True))
_MOST_RULES: Final = 6  # with more events than this, each is only a notch
_BRIGHTEST: Final = 0.6  # a line any paler is lost on paper


class Plotted(NamedTuple):
    world: World
    history: History
    """The world's own, or samples that a run took."""


def save(path: Path, worlds: Mapping[str, World]) -> None:
    exports.save_plot(path, lambda: figure(of_worlds(worlds)))


def of_worlds(worlds: Mapping[str, World]) -> dict[str, Plotted]:
    return {name: Plotted(world, world.history) for name, world in worlds.items()}


def blank(height: float) -> Figure:
    from matplotlib.figure import Figure  # slow to import, and most runs draw nothing

    return Figure(figsize=(10, height), layout="constrained")


def figure(subjects: Mapping[str, Plotted], wanted: Sequence[Plot] | None = None) -> Figure:
    """The `wanted` plots, or else the scenario's under its title. Named copies stand side by side."""
    scenario = list(subjects.values())[-1].world.scenario
    chosen, forked = wanted or plots.shown(scenario), len(subjects) > 1
    cells = [(plot, name, subject) for plot in chosen for name, subject in subjects.items()]
    wide = len(cells) % 2  # the first has a row to itself
    rows = (len(cells) + wide) // 2
    drawing = blank(3.3 * rows)
    if not wanted:
        drawing.suptitle(scenario.title)
    grid, axes = drawing.add_gridspec(rows, 2), None
    for number, (plot, name, subject) in enumerate(cells):
        beside = axes if forked and number % 2 else None
        axes = drawing.add_subplot(grid[0, :] if wide and not number else grid[number + wide])
        axes.set_title("\n".join(filter(None, (name, plot.title))), fontsize=11)
        _draw(axes, plot, subject, [each.world for each in subjects.values()])
        if beside:
            _same_scales(beside, axes, plot)
    return drawing


def _same_scales(one: Any, other: Any, plot: Plot) -> None:
    for axis in "x" if plot.kind in ("deaths", "phenotypes") else "xy":
        ends = [end for axes in (one, other) for end in getattr(axes, f"get_{axis}lim")()]
        for axes in (one, other):
            getattr(axes, f"set_{axis}lim")(min(ends), max(ends))


def _draw(axes: Any, plot: Plot, subject: Plotted, peers: Sequence[World]) -> None:
    if not plot.suits(subject.world.scenario):  # the other copy may have a species more
        axes.set_axis_off()
    elif plot.kind == "chase":
        _chase(axes, subject)
    elif plot.kind == "deaths":
        _deaths(axes, plot, subject)
    elif plot.kind == "histogram":
        _histogram(axes, plot, subject.world)
    elif plot.kind == "phenotypes":
        counts = phenotypes_beside(subject.world, peers, plot.names[0])
        axes.bar_label(axes.barh(list(counts)[::-1], list(counts.values())[::-1], color="#7a4bc4"), padding=3)
        axes.margins(x=0.12)
    else:
        _over_time(axes, plot, subject)


def on_paper(colour: Sequence[int]) -> Any:
    shares = np.array(colour) / 255
    return shares * min(1, _BRIGHTEST / max(shares @ (0.3, 0.59, 0.11), 0.01))


def _over_time(axes: Any, plot: Plot, subject: Plotted) -> None:
    history, scenario = subject.history, subject.world.scenario
    lines = plot.lines(scenario)
    for (words, column), dashes in zip(lines.items(), itertools.cycle(_DASHES)):
        own = plot.kind == "populations" or len(lines) == 1
        colour = on_paper(scenario.species[column[0]].colour) if own else None
        axes.plot(history.ticks, history.series(*column), dashes, color=colour, label=words_for(words))
    if plot.kind == "trait" and len(lines) == 1:
        name, trait = plot.names
        mean, sd, least, most = (
            history.series(name, f"{trait}_{each}") for each in ("mean", "sd", "min", "max")
        )
        for low, high in ((least, most), (np.maximum(mean - sd, least), np.minimum(mean + sd, most))):
            axes.fill_between(history.ticks, low, high, color=colour, alpha=0.15, linewidth=0)
        axes.set_ylabel("mean, sd and range")
    elif plot.kind != "trait":
        axes.set_ylim(0, None if plot.kind == "populations" else 1.02)
    axes.set_xlabel("step")
    axes.margins(x=0)
    if len(lines) > 1 or plot.kind != "trait":
        _legend(axes, len(lines))
    _mark(axes, history)


def _legend(axes: Any, entries: int) -> None:
    across = math.ceil(entries / math.ceil(entries / 4))
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.22), ncols=across, fontsize=9, frameon=False)


def _mark(axes: Any, history: History) -> None:
    """A rule where something was done. It is named where there is room."""
    marks = {mark.tick: mark.event.replace("_", " ") or mark.text for mark in reversed(history.marks)}
    upright, few = axes.get_xaxis_transform(), len(marks) <= _MOST_RULES
    axes.vlines(
        list(marks),
        0,
        1 if few else 0.04,
        transform=upright,
        color="0.45",
        linewidth=0.8,
        linestyles="--" if few else "-",
    )
    clear_from = -math.inf
    for tick, text in sorted(marks.items()) if few else ():
        if tick >= clear_from:
            words = text if len(text) <= 30 else f"{text[:29]}…"
            place = {"xycoords": upright, "xytext": (2, 0), "textcoords": "offset points", "va": "top"}
            axes.annotate(words, (tick, 1), rotation=90, fontsize=7, color="0.3", **place).set_in_layout(
                False
            )
            clear_from = tick + (history.ticks[-1] - history.ticks[0]) / 30


def _chase(axes: Any, subject: Plotted) -> None:
    assert subject.world.scenario.chase
    (predator, prey), history = subject.world.scenario.chase, subject.history
    hunted = np.nansum([history.series(name, "population") for name in prey], axis=0)
    hunters = history.series(predator, "population")
    axes.plot(hunted, hunters, color="0.25", linewidth=0.7)
    axes.plot(hunted[-1:], hunters[-1:], "o", color="0.25")
    axes.set(xlabel=" + ".join(prey), ylabel=predator)


def _deaths(axes: Any, plot: Plot, subject: Plotted) -> None:
    names = list(plot.species(subject.world.scenario))[::-1]
    left, shown = np.zeros(len(names)), 0
    for cause in CAUSES:
        counts = np.nan_to_num([subject.history.series(name, cause)[-1] for name in names])
        if counts.any():
            style = {
                "color": np.array(CAUSE_COLOURS[cause]) / 255,
                "hatch": _HATCHES[cause],
                "edgecolor": "white",
            }
            axes.barh(names, counts, left=left, label=words_for(cause), **style)
            left, shown = left + counts, shown + 1
    axes.set_xlabel("deaths")
    if shown:
        _legend(axes, shown)


def _histogram(axes: Any, plot: Plot, world: World) -> None:
    name, trait = plot.names
    axes.hist(trait_values(world, name, trait), 20, color=on_paper(world.scenario.species[name].colour))
    axes.set(xlabel=words_for(trait), ylabel="how many")
