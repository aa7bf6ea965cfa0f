"""A run's plots, as a picture file."""

import itertools
from pathlib import Path
from typing import Any, Final

import numpy as np
from matplotlib.figure import Figure

from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.rules.history import History
from coverdisk.games.ecology.rules.state import CAUSES
from coverdisk.store import exports

_DASHES: Final = ("-", "--", "-.", ":")
_HATCHES: Final = ("", "//", "..", "xx", "--", "++")
_COLUMNS: Final = 3


def save(path: Path, scenario: Scenario, history: History) -> None:
    exports.save_plot(path, lambda: _figure(scenario, history))


def _figure(scenario: Scenario, history: History) -> Figure:
    traits = [(name, trait) for name in scenario.animals for trait in scenario.species[name].heritable]
    rows = 1 - (-(2 + len(traits)) // _COLUMNS)
    figure = Figure(figsize=(12, 2.9 * rows), layout="constrained")
    figure.suptitle(scenario.title)
    grid = figure.add_gridspec(rows, _COLUMNS)
    panels = (figure.add_subplot(grid[cell]) for cell in itertools.count(_COLUMNS))
    _populations(figure.add_subplot(grid[0, :]), scenario, history)
    if scenario.chase:
        _chase(next(panels), history, *scenario.chase)
    _deaths(next(panels), scenario, history)
    for name, trait in traits:
        _spread(next(panels), scenario, history, name, trait)
    return figure


def _colour(scenario: Scenario, name: str) -> Any:
    return np.array(scenario.species[name].colour) / 255 * 0.85  # darker, for white paper


def _populations(axes: Any, scenario: Scenario, history: History) -> None:
    for name, dashes in zip(scenario.animals or scenario.species, itertools.cycle(_DASHES)):
        counts = history.series(name, "population")
        axes.plot(history.ticks, counts, dashes, color=_colour(scenario, name), label=name)
    axes.set(title="Populations", xlabel="tick", ylim=(0, None))
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)


def _chase(axes: Any, history: History, predator: str, prey: list[str]) -> None:
    hunted = np.nansum([history.series(name, "population") for name in prey], axis=0)
    axes.plot(hunted, history.series(predator, "population"), color="0.25", linewidth=0.7)
    axes.set(title="Predator against prey", xlabel=" + ".join(prey), ylabel=predator)


def _deaths(axes: Any, scenario: Scenario, history: History) -> None:
    names, left = scenario.animals, np.zeros(len(scenario.animals))
    for cause, hatch in zip(CAUSES, _HATCHES, strict=True):
        counts = np.nan_to_num([history.series(name, cause)[-1] for name in names])
        if counts.any():
            axes.barh(names, counts, left=left, hatch=hatch, edgecolor="white", label=cause.replace("_", " "))
        left += counts
    axes.set(title="Causes of death")
    if left.any():
        axes.legend(fontsize="small", frameon=False)


def _spread(axes: Any, scenario: Scenario, history: History, name: str, trait: str) -> None:
    mean, sd, least, most = (history.series(name, f"{trait}_{each}") for each in ("mean", "sd", "min", "max"))
    colour = _colour(scenario, name)
    for low, high in ((least, most), (np.maximum(mean - sd, least), np.minimum(mean + sd, most))):
        axes.fill_between(history.ticks, low, high, color=colour, alpha=0.2, linewidth=0)
    axes.plot(history.ticks, mean, color=colour)
    axes.set(title=f"{name}: {trait.replace('_', ' ')}", xlabel="tick", ylabel="mean, sd and range")
