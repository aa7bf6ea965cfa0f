"""Many runs: every combination of some parameters, on each of some seeds."""

import hashlib
import itertools
import json
import math
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager, suppress
from functools import reduce
from pathlib import Path
from typing import Any, Final, NamedTuple

import msgspec

from coverdisk.core.chance import choose_seed
from coverdisk.core.errors import InputError, naming
from coverdisk.core.jobs import each_result, executor
from coverdisk.core.options import snake_case
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.experiments.single_run import Source, Watcher, scenario_of, unwatched
from coverdisk.games.ecology.experiments.tables import Table, from_rows
from coverdisk.games.ecology.game import GAME
from coverdisk.games.ecology.rules.world import World
from coverdisk.store.files import notices

MAX_RUNS: Final = 100_000
JOURNAL_VERSION: Final = 1


class Trial(NamedTuple):
    scenario: Scenario
    seed: int
    ticks: int
    until_extinction: bool

    @property
    def fingerprint(self) -> str:
        """Names all that decides the result, so a journal can never answer for another sweep."""
        everything = msgspec.json.encode([JOURNAL_VERSION, GAME.rules_version, *self])
        return hashlib.blake2b(everything, digest_size=12).hexdigest()


def play(trial: Trial) -> dict[str, Any]:
    """How a trial ends. `lasted` is the longest that all its animals lived together."""
    world = World(trial.scenario, trial.seed)
    world.threads = 1  # the other cores have trials of their own
    world.populate()
    world.advance(trial.ticks, until_extinction=trial.until_extinction)
    clock, tallies = world.clock, world.tallies
    figures = zip(world.history.columns, world.measure().tolist(), strict=True)
    return {
        "ticks": clock.tick,
        "lasted": clock.best,
        **{f"{name}_population": count for name, count in world.populations.items()},
        **{f"{name}_fewest": tallies[name].fewest for name in trial.scenario.animals},
        **{f"{name}_{measure}": value for (name, measure), value in figures if measure.endswith("_mean")},
        "refused": clock.refused,
        "checksum": world.checksum,
    }


def pool_for(cluster: str | None, workers: int | None) -> AbstractContextManager[Executor]:
    if cluster is None:  # compile once, here, and not in every worker
        for kernel in GAME.kernels():
            kernel.load()
    return executor(cluster, workers)


def value_at(scenario: Scenario, key: str) -> Any:
    """The value that a dotted `key` names."""

    def inside(table: Any, part: str) -> Any:
        return table[int(part)] if isinstance(table, list | tuple) else table[snake_case(part)]

    return reduce(inside, scenario.path(key).split("."), msgspec.to_builtins(scenario))


def sweep(
    source: Source,
    vary: Mapping[str, Iterable[Any]] | None = None,
    seeds: int | Sequence[int] = 10,
    ticks: int = 1000,
    *,
    until_extinction: bool = False,
    journal: Path | None = None,
    cluster: str | None = None,
    workers: int | None = None,
    watch: Watcher = unwatched,
) -> Table:
    """A row for each run: its parameters, its seed, and how it ended. A number of `seeds` counts from 0.

    Each result is added to the `journal` as it comes, and what is already there is not run again.
    """
    base, choices = scenario_of(source), {key: list(values) for key, values in (vary or {}).items()}
    seeds = range(seeds) if isinstance(seeds, int) else seeds
    if not 1 <= (runs := len(seeds) * math.prod(map(len, choices.values()))) <= MAX_RUNS:
        raise InputError(f"a sweep has from 1 to {MAX_RUNS:,} runs, not {runs:,}")
    plan, trials = [], {}
    for values in itertools.product(*choices.values()):
        scenario = base.changed(dict(zip(choices, values, strict=True)))
        settings = {key: _plain(value_at(scenario, key)) for key in choices}
        for seed in map(choose_seed, seeds):
            trial = Trial(scenario, seed, ticks, until_extinction)
            trials[fingerprint := trial.fingerprint] = trial
            plan.append(({**settings, "seed": seed}, fingerprint))
    results = _read_journal(journal)
    waiting = [trial for fingerprint, trial in trials.items() if fingerprint not in results]
    if done := len(trials) - len(waiting):
        notices.warning("resuming: %d of %d runs are already done", done, len(trials))
    with pool_for(cluster, workers) as pool:
        finished = each_result(pool, play, waiting)
        for trial, result in watch(finished, len(waiting), "Sweeping"):
            results[trial.fingerprint] = result
            _add_to_journal(journal, trial.fingerprint, result)
    return from_rows([settings | results[fingerprint] for settings, fingerprint in plan])


def _plain(value: Any) -> Any:
    """A table's cell holds one number or text."""
    return value if isinstance(value, int | float | str) else json.dumps(value)


def _read_journal(path: Path | None) -> dict[str, dict[str, Any]]:
    results = {}
    if path and path.is_file():
        with naming(path), path.open("rb") as lines:
            for line in lines:
                with suppress(ValueError, TypeError, RecursionError):  # cut short, so that run is done again
                    fingerprint, result = msgspec.convert(
                        json.loads(line), tuple[str, dict[str, float | int | str]]
                    )
                    results[fingerprint] = result
    return results


def _add_to_journal(path: Path | None, fingerprint: str, result: dict[str, Any]) -> None:
    if path:
        with naming(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps([fingerprint, result]))
