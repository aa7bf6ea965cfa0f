"""Searching a scenario's parameters for lasting coexistence, with CMA-ES."""

import itertools
import warnings
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from coverdisk.core.chance import choose_seed
from coverdisk.core.errors import InputError
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.experiments.single_run import Watcher, unwatched
from coverdisk.games.ecology.experiments.sources import Changes, Source, check_distinct, keyed, scenario_of
from coverdisk.games.ecology.experiments.tables import Table, from_rows
from coverdisk.games.ecology.experiments.trials import Trial, at_least_one, play, pool_for, value_at

CANDIDATES: Final = 10
"""Settings tried in each round."""
_SPREAD: Final = 0.3  # of each range, at first
_FINALISTS: Final = 4
_SAFE_NUMBER: Final = 10  # a species that never falls below this is unlikely to die out by chance
_MARGIN_WORTH: Final = 0.2
_DIGITS: Final = 4


@dataclass(frozen=True)
class Balance:
    scenario: Scenario
    changes: dict[str, float]
    before: Table
    """A row for each seed that the search never saw, on the scenario as it was given."""
    after: Table
    """The same seeds, on the scenario that the search found."""


def balance(
    source: Source,
    vary: Mapping[str, tuple[float, float]],
    ticks: int = 5000,
    *,
    changes: Changes | None = None,
    rounds: int = 12,
    seeds: int = 4,
    test_seeds: int = 20,
    seed: int = 0,
    cluster: str | None = None,
    workers: int | None = None,
    watch: Watcher = unwatched,
) -> Balance:
    """Search between the two ends given for each key in `vary`. Each round has `seeds` new seeds.

    What it finds is a scenario, so every run starts at tick 0, even if `source` is a saved world.
    """
    space = _Space(scenario_of(source, changes), keyed(vary, "vary"))
    ticks, rounds = at_least_one(ticks, "ticks"), at_least_one(rounds, "rounds")
    seeds, test_seeds = at_least_one(seeds, "seeds"), at_least_one(test_seeds, "test_seeds")
    unused = map(choose_seed, itertools.count(choose_seed(seed or 0)))
    search = _search_from(space.start, next(unused))
    tried: list[tuple[float, NDArray[Any]]] = []
    with pool_for(cluster, workers) as pool:

        def merits(points: Sequence[NDArray[Any]], count: int) -> list[float]:
            scenarios = [space.scenario(point) for point in points]
            tables = _try(pool, scenarios, list(itertools.islice(unused, count)), ticks)
            return [_merit(table, ticks) for table in tables]

        for _ in watch(range(rounds), rounds, "Searching"):
            points = search.ask()
            found = merits(points, seeds)
            search.tell(points, [-merit for merit in found])
            tried += zip(found, points, strict=True)
        # The best of many scores owes something to luck, so the leaders meet again on more seeds.
        leaders = [point for _, point in sorted(tried, key=lambda pair: -pair[0])[:_FINALISTS]]
        finalists = [space.start, search.result.xfavorite, *leaders]
        winner = finalists[int(np.argmax(merits(finalists, 3 * seeds)))]
        best = space.scenario(winner)
        before, after = _try(pool, [space.base, best], list(itertools.islice(unused, test_seeds)), ticks)
    return Balance(best, space.changes(winner), before, after)


class _Space:
    """The chosen parameters, as a cube from 0 to 1."""

    def __init__(self, base: Scenario, vary: Mapping[str, tuple[float, float]]) -> None:
        if not vary:
            raise InputError("name at least one parameter to search, as KEY=LOW:HIGH")
        if not base.animals:
            raise InputError("no species eats, so there is nothing to balance")
        check_distinct(base, vary)
        self.base, self.ranges = base, {key: _range(base, key, ends) for key, ends in vary.items()}
        start = [_share(base, key, *ends) for key, ends in self.ranges.items()]
        highest = self.scenario(np.ones(len(vary)))
        for name in highest.animals:
            if not highest.species[name].start:
                raise InputError(f"no {name} starts, so the species can never all live together")
        self.start = np.clip([*start, 0.5], 0, 1)  # CMA-ES needs two dimensions, so it has a spare

    def changes(self, point: NDArray[Any]) -> dict[str, float]:
        changes = {}
        for (key, (low, high)), share in zip(self.ranges.items(), point.tolist(), strict=False):
            value = min(max(float(f"{low + share * (high - low):.{_DIGITS}g}"), low), high)
            changes[key] = round(value) if isinstance(low, int) else value
        return changes

    def scenario(self, point: NDArray[Any]) -> Scenario:
        return self.base.changed(self.changes(point))


def _range(base: Scenario, key: str, given: Any) -> tuple[float, float]:
    """Two ends, as the scenario understands them: whole numbers, if the key takes no others."""
    pair = list(given) if np.iterable(given) and not isinstance(given, str) else []
    ends = [value_at(base.changed({key: end}), key) for end in pair[:3]]
    if len(ends) != 2 or {type(end) for end in ends} - {int, float} or not ends[0] < ends[1]:
        raise InputError(f"{key} needs a range of two numbers, with the lower first")
    return ends[0], ends[1]


def _share(base: Scenario, key: str, low: float, high: float) -> float:
    """How far along its range a key's value is. One that is not set yet starts halfway."""
    try:
        return float((value_at(base, key) - low) / (high - low))
    except (KeyError, TypeError):
        return 0.5


def _search_from(start: NDArray[Any], seed: int) -> Any:
    with warnings.catch_warnings(action="ignore"):
        import cma

    normal = np.random.default_rng(seed).standard_normal
    settings = {"bounds": [0, 1], "popsize": CANDIDATES, "verbose": -9, "verb_log": 0}
    own_dice = {"seed": np.nan, "randn": lambda *shape: normal(shape)}
    return cma.CMAEvolutionStrategy(start, _SPREAD, settings | own_dice)


def _try(pool: Executor, scenarios: list[Scenario], seeds: list[int], ticks: int) -> list[Table]:
    """A table for each scenario, with a row for each seed."""
    pending = [[pool.submit(play, Trial(each, seed, ticks, True)) for seed in seeds] for each in scenarios]
    return [
        from_rows([{"seed": seed, **run.result()} for seed, run in zip(seeds, runs, strict=True)])
        for runs in pending
    ]


def _merit(table: Table, ticks: int) -> float:
    """The share of the time that all lasted, plus a little for keeping well clear of extinction."""
    fewest = np.min([values for name, values in table.items() if name.endswith("_fewest")], axis=0)
    margin = np.minimum(fewest / _SAFE_NUMBER, 1) * (table["lasted"] == ticks)
    # A world that is held at its limit is not in balance by its own rules.
    return float(np.mean((table["lasted"] / ticks + _MARGIN_WORTH * margin) * (table["refused"] == 0)))
