"""One of the many runs of a sweep or a search, as a job for another process."""

import hashlib
import re
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from functools import reduce
from typing import Any, Final, NamedTuple

import msgspec

from coverdisk.core.errors import InputError, whole
from coverdisk.core.jobs import executor
from coverdisk.core.options import snake_case
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.experiments.single_run import sample
from coverdisk.games.ecology.experiments.tables import tidy
from coverdisk.games.ecology.game import GAME, Run
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.rules.world import World

RESULT_VERSION: Final = 2
"""Goes up when `play` gives other figures, so that no journal answers with the old ones."""

_OF_A_GENE: Final = re.compile(r"_(frequency|share)(_on_|$)")
_OF_A_SPECIES: Final = re.compile(r"_mean(_on_|$)|^population_on_")


class Start(NamedTuple):
    """A world to go on from."""

    world: World
    seed: int
    checksum: str

    @classmethod
    def of(cls, run: Run) -> "Start":
        return cls(run.world, run.seed, run.checksum)


class Trial(NamedTuple):
    scenario: Scenario
    seed: int
    ticks: int
    until_extinction: bool
    every: int | None = None
    """Ticks between the samples of its series, if it is to have one."""
    start: Start | None = None

    @property
    def fingerprint(self) -> str:
        """Names all that decides the result, so a journal can never answer for another sweep."""
        return digest([RESULT_VERSION, GAME.rules_version, *self[:-1], self.start and self.start.checksum])


def digest(parts: Sequence[object]) -> str:
    return hashlib.blake2b(msgspec.json.encode(parts), digest_size=12).hexdigest()


def play(trial: Trial) -> dict[str, Any]:
    """How a trial ends. `lasted` is the longest that all its animals lived together."""
    run = _begin(trial)
    world = run.world
    world.threads = 1  # the other cores have trials of their own
    world.forget_extremes()
    history = sample(run, trial.ticks, trial.every, trial.until_extinction)
    figures = list(zip(world.history.columns, world.measure().tolist(), strict=True))
    result = {
        "ticks": world.tick,
        "lasted": world.clock.best,
        **{f"{name}_population": count for name, count in world.populations.items()},
        **{f"{name}_fewest": world.extremes[name][0] for name in trial.scenario.animals},
        **{f"{name}_{measure}": value for (name, measure), value in figures if _OF_A_SPECIES.search(measure)},
        **{
            measure: value
            for (_, measure), value in figures
            if _OF_A_GENE.search(measure) and not _OF_A_SPECIES.search(measure)
        },
        "refused": world.clock.refused,
        "checksum": world.checksum,
    }
    if trial.every:
        result["series"] = {heading: column.tolist() for heading, column in tidy(history).items()}
    return result


def _begin(trial: Trial) -> Run:
    if trial.start is None:
        return Run(Options(trial.scenario), trial.seed)
    world = trial.start.world
    run = Run(Options(world.scenario), trial.start.seed, world).fork()  # a cluster's trials may share `world`
    run.branch(trial.seed)
    if trial.scenario != world.scenario:
        run.world.edit(trial.scenario)
    return run


def pool_for(cluster: str | None, workers: int | None) -> AbstractContextManager[Executor]:
    if cluster is None:  # compile once, here, and not in every worker
        for kernel in GAME.kernels():
            kernel.load()
    return executor(cluster, None if workers is None else at_least_one(workers, "workers"))


def at_least_one(number: object, name: str) -> int:
    if (count := whole(number, name)) < 1:
        raise InputError(f"{name} must be at least 1")
    return count


def value_at(scenario: Scenario, key: str) -> Any:
    """The value that a dotted `key` names."""

    def inside(table: Any, part: str) -> Any:
        return table[int(part)] if isinstance(table, list | tuple) else table[snake_case(part)]

    return reduce(inside, scenario.path(key).split("."), msgspec.to_builtins(scenario))
