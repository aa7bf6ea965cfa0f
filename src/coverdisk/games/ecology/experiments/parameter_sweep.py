"""Many runs: every combination of some parameters, on each of some seeds."""

import itertools
import json
import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from coverdisk.core.chance import choose_seed
from coverdisk.core.errors import InputError, whole
from coverdisk.core.jobs import each_result
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.experiments import sources, sweep_plots
from coverdisk.games.ecology.experiments.journal import Journal
from coverdisk.games.ecology.experiments.single_run import Watcher, unwatched
from coverdisk.games.ecology.experiments.sources import Changes, Origin, Source
from coverdisk.games.ecology.experiments.tables import Table, from_rows, stacked
from coverdisk.games.ecology.experiments.trials import (
    Start,
    Trial,
    at_least_one,
    digest,
    play,
    pool_for,
    value_at,
)
from coverdisk.games.ecology.game import Run
from coverdisk.store import exports
from coverdisk.store.files import notices

MAX_RUNS: Final = 100_000
MAX_SERIES_ROWS: Final = 2_000_000


class Sweep(dict[str, NDArray[Any]]):
    """A table with a row for each run: its parameters, its seed, and how it ended."""

    scenario: Scenario
    parameters: list[str]
    series: Table
    """With `every`, a row for each species at each sample of each run. Otherwise it is empty."""
    journal: Journal | None

    def figure(self) -> Any:
        """Its plots, as a Matplotlib figure."""
        return sweep_plots.figure(self.scenario, self.parameters, self, self.series)

    def forget(self) -> None:
        """Take its runs out of the journal, once they are safe elsewhere."""
        if self.journal:
            self.journal.close()

    def _repr_png_(self) -> bytes:
        return exports.plot_bytes(self.figure, "png")


def sweep(
    source: Source,
    vary: Mapping[str, Any] | None = None,
    seeds: int | Iterable[int] = 10,
    ticks: int = 1000,
    *,
    changes: Changes | None = None,
    every: int | None = None,
    until_extinction: bool = False,
    journal: str | os.PathLike[str] | None = None,
    cluster: str | None = None,
    workers: int | None = None,
    watch: Watcher = unwatched,
) -> Sweep:
    """Let `ticks` pass for each combination of the values in `vary`, on each seed.

    A number of `seeds` counts from 0, or from a saved world's own seed. Each result is added to the
    `journal` as it comes, and what is already there is not run again.
    """
    origin, fixed = sources.origin_of(source), sources.keyed(changes, "changes")
    choices = {key: _values(values) for key, values in sources.keyed(vary, "vary").items()}
    seeds, ticks = _seeds(seeds, origin), whole(ticks, "ticks")
    every = None if every is None else at_least_one(every, "every")
    scenario = sources.scenario_of(origin, fixed)
    _check_size(len(seeds) * math.prod(map(len, choices.values())), len(scenario.species), ticks, every)

    start = Start.of(origin) if isinstance(origin, Run) else None
    plan, trials = [], {}
    for settings, changed in _combinations(origin, fixed, choices):
        for seed in seeds:
            trial = Trial(changed, seed, ticks, bool(until_extinction), every, start)
            trials[fingerprint := trial.fingerprint] = trial
            plan.append(({**settings, "seed": seed}, fingerprint))
    kept = Journal(Path(journal), digest(list(trials))) if journal else None
    results = _play_all(trials, kept, cluster, workers, watch)

    series = {fingerprint: results[fingerprint].pop("series", {}) for fingerprint in trials}
    table = Sweep(from_rows([labels | results[fingerprint] for labels, fingerprint in plan]))
    table.scenario, table.parameters, table.journal = scenario, list(choices), kept
    table.series = stacked((labels, series[fingerprint]) for labels, fingerprint in plan) if every else {}
    if full := np.count_nonzero(table["refused"] > (start.world.clock.refused if start else 0)):
        notices.warning("%d of the runs reached their limit of creatures, and refused births", full)
    return table


def _values(given: Any) -> list[Any]:
    """Text, a number and a table are each one value."""
    lone = isinstance(given, str | bytes | Mapping) or not np.iterable(given)
    return [given] if lone else list(itertools.islice(given, MAX_RUNS + 1))


def _seeds(given: Any, origin: Origin) -> Sequence[int]:
    if isinstance(given, Real | str) or not np.iterable(given):
        first = origin.luck if isinstance(origin, Run) else 0
        given = range(first, first + whole(given, "seeds"))
    seeds = _values(given)
    if None in seeds or len(set(map(choose_seed, seeds))) < len(seeds):
        raise InputError("seeds must be whole numbers, each given once")
    return [int(seed) for seed in seeds]


def _check_size(runs: int, species: int, ticks: int, every: int | None) -> None:
    if not 1 <= runs <= MAX_RUNS:
        raise InputError(f"a sweep has from 1 to {MAX_RUNS:,} runs, not {'more' if runs else 'none'}")
    if every and (rows := runs * species * (ticks // every + 1)) > MAX_SERIES_ROWS:
        raise InputError(f"a series has at most {MAX_SERIES_ROWS:,} rows, not {rows:,}; sample less often")


def _combinations(
    origin: Origin, fixed: Changes, choices: Mapping[str, list[Any]]
) -> Iterator[tuple[dict[str, Any], Scenario]]:
    """Each combination's values, as the scenario understood them, and the scenario."""
    laws = sources.scenario_of(origin)
    fixed_edits, fixed_scale = sources.split_scale(laws, fixed)
    base = laws.changed(fixed_edits)
    if isinstance(origin, Run):
        sources.edits_for(origin, fixed)
    for values in itertools.product(*choices.values()):
        varied = dict(zip(choices, values, strict=True))
        edits, scale = sources.split_scale(base, varied)
        if isinstance(origin, Run):
            sources.edits_for(origin, varied)
        changed = base.changed(edits)
        cells = {key: scale if sources.is_scale(key) else _cell(value_at(changed, key)) for key in choices}
        yield cells, changed.scaled(scale if len(edits) < len(varied) else fixed_scale)


def _cell(value: Any) -> Any:
    """A table's cell holds one number or text."""
    return value if isinstance(value, int | float | str) else json.dumps(value)


def _play_all(
    trials: dict[str, Trial],
    journal: Journal | None,
    cluster: str | None,
    workers: int | None,
    watch: Watcher,
) -> dict[str, dict[str, Any]]:
    results = journal.results() if journal else {}
    waiting = [trial for fingerprint, trial in trials.items() if fingerprint not in results]
    if done := len(trials) - len(waiting):
        notices.warning("resuming: %d of %d runs are already done", done, len(trials))
    with pool_for(cluster, workers) as pool:
        for trial, result in watch(each_result(pool, play, waiting), len(waiting), "Sweeping"):
            results[fingerprint := trial.fingerprint] = result
            if journal:
                journal.add(fingerprint, result)
    return results
