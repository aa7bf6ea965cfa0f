"""A sweep's plots: how each figure ended under each setting, and how it got there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.experiments.plots import blank
from coverdisk.games.ecology.experiments.tables import Table, spread

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_ROWS: Final = 10
_MOST_NAMED: Final = 12  # settings; more are too many for a legend, and for bands
_MOST_CURVES: Final = 200


class _Outcome(NamedTuple):
    heading: str
    """In the table of runs."""
    species: str
    measure: str
    """In the series."""


def figure(scenario: Scenario, parameters: Sequence[str], runs: Table, series: Table) -> Figure:
    outcomes = [each for each in _outcomes(scenario) if each.heading in runs][:_MOST_ROWS]
    drawing = blank(0.8 + 2.6 * len(outcomes))
    seeds = len(set(runs["seed"].tolist()))
    drawing.suptitle(f"{scenario.title}: the median of {seeds:,} seeds, and their middle 80%")
    settings = _groups(runs, parameters)
    over_time = _groups(series, parameters) if series and len(settings) <= _MOST_CURVES else {}
    panels = drawing.subplots(len(outcomes), 1 + bool(over_time), squeeze=False, sharey="row")
    for outcome, row in zip(outcomes, panels, strict=True):
        row[0].set_ylabel(outcome.heading.replace("_", " "))
        if over_time:
            _over_time(row[0], outcome, series, over_time, parameters)
        _at_the_end(row[-1], runs[outcome.heading], runs, parameters)
    if over_time and parameters and len(settings) <= _MOST_NAMED:
        handles = panels[0, 0].get_legend_handles_labels()
        drawing.legend(
            *handles, loc="outside lower center", ncols=4 // min(len(parameters), 4), frameon=False
        )
    panels[0, -1].set_title("At the end")
    return drawing


def _outcomes(scenario: Scenario) -> Iterator[_Outcome]:
    evolving = [name for name, each in scenario.species.items() if each.mutate or scenario.genes_of(name)]
    names = list(dict.fromkeys([*scenario.animals, *evolving])) or list(scenario.species)
    for key, gene in scenario.genes.items():
        for allele in list(gene.alleles)[1:]:
            yield _Outcome(heading := f"{key}_{allele}_frequency", gene.species, heading)
    yield from (_Outcome(f"{name}_population", name, "population") for name in names)
    for name in names:
        for trait in scenario.species[name].mutate:
            yield _Outcome(f"{name}_{trait}_mean", name, f"{trait}_mean")


def _groups(table: Table, keys: Sequence[str]) -> dict[tuple[Any, ...], NDArray[np.intp]]:
    """The rows for each combination of values under `keys`, in order of appearance."""
    groups: dict[tuple[Any, ...], list[int]] = {}
    for row, *values in zip(range(len(table["seed"])), *(table[key].tolist() for key in keys), strict=True):
        groups.setdefault(tuple(values), []).append(row)
    return {values: np.array(rows) for values, rows in groups.items()}


def _colours(count: int) -> Any:
    from matplotlib import colormaps

    return colormaps["viridis"](np.linspace(0, 0.85, count))


def _label(keys: Sequence[str], values: Sequence[Any]) -> str:
    return ", ".join(
        f"{key} = {f'{value:g}' if isinstance(value, float) else value}"
        for key, value in zip(keys, values, strict=True)
    )


def _over_time(
    axes: Any,
    outcome: _Outcome,
    series: Table,
    settings: dict[tuple[Any, ...], Any],
    parameters: Sequence[str],
) -> None:
    for (values, rows), colour in zip(settings.items(), _colours(len(settings)), strict=True):
        own = rows[series["species"][rows] == outcome.species]
        ticks, low, median, high = _by(series["tick"][own], series["seed"][own], series[outcome.measure][own])
        if len(settings) <= _MOST_NAMED:
            axes.fill_between(ticks, low, high, color=colour, alpha=0.15, linewidth=0)
        axes.plot(ticks, median, color=colour, label=_label(parameters, values))
    axes.set_xlabel("step")


def _at_the_end(axes: Any, values: NDArray[Any], runs: Table, parameters: Sequence[str]) -> None:
    """Against the first parameter, with a line for each combination of the rest."""
    if not parameters:
        axes.plot(runs["seed"].astype(str), values, "o", color="0.25")
        axes.set(xlabel="seed", xticks=[])
        return
    first, *rest = parameters
    groups = _groups(runs, rest)
    for (others, rows), colour in zip(groups.items(), _colours(len(groups)), strict=True):
        across, low, median, high = _by(runs[first][rows], runs["seed"][rows], values[rows])
        bars = np.maximum([median - low, high - median], 0)
        axes.errorbar(across, median, bars, fmt="o-", capsize=3, color=colour, label=_label(rest, others))
    axes.set_xlabel(first)
    if rest and len(groups) <= _MOST_NAMED:
        axes.legend(fontsize=8, frameon=False)


def _by(across: NDArray[Any], seeds: NDArray[Any], values: NDArray[Any]) -> tuple[Any, Any, Any, Any]:
    """Each distinct value of `across`, and the spread of `values` over the seeds there."""
    (places, columns), (distinct, rows) = (np.unique(each, return_inverse=True) for each in (across, seeds))
    lines = np.full((len(distinct), len(places)), np.nan)
    lines[rows, columns] = values
    return places, *spread(lines)
