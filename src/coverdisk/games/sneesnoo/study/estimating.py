"""Estimating a player's traits from their games, each with a 90% interval."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Final, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from coverdisk.core.errors import CheckError
from coverdisk.core.records import Records, blank, dtype_of
from coverdisk.games.sneesnoo.content.traits import LONGEST_DELAY
from coverdisk.games.sneesnoo.rules.constants import ENTERED, TICK
from coverdisk.games.sneesnoo.study.games import TracedGame
from coverdisk.games.sneesnoo.study.likelihood import EVIDENCE, Candidate, Onset
from coverdisk.games.sneesnoo.trace import TracedTick, moved

Values: TypeAlias = NDArray[np.float64]
WithProgress: TypeAlias = Callable[[range], Iterable[int]]

_RANGES: Final = {
    "delay": (0, LONGEST_DELAY),
    "lag": (10, 1500),
    "gain": (0.2, 3),
    "anticipation": (0, 1),
    "diagonals": (0, 1),
    "noise": (0.02, 2),
    "slips": (0.001, 1),
}
_NUISANCES: Final = {"spread": (0.5, 30), "steering_delay": (0, LONGEST_DELAY)}
_CUT_OFF: Final = {"low": ("lag", "gain"), "high": ("delay", "lag", "gain", "noise")}
"""The ends that only the model imposes. At the others, such as no diagonals, a player can truly stand."""
_PRESSING = 0.02  # of a range: how near to an end an interval must come
_AT_REST, _LATEST_ONSET = 30, 150  # ticks
_TRUST = 0.7  # evidence is discounted, and so intervals widened, as if some moves only echoed others
_VAGUE = 0.4  # an interval that covers this share of its trait's range says little
_WALKERS, _SETTLING, _KEPT = 36, 50, 120  # the last two are generations


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    vague: bool = False
    """Whether the games leave this trait largely open."""
    pinned: Literal["low", "high"] | None = None
    """The end of the model's range that it presses against. The truth may lie beyond."""


def tapping_rate(games: Sequence[TracedGame]) -> Estimate:
    """From the gaps between taps in a hurry, which are the densest cluster among all the gaps."""
    taps = (np.flatnonzero(game.ways.any(axis=1) | (game.trace["close"] != 0)) for game in games)
    gaps = np.sort(np.concatenate([np.diff(ticks) for ticks in taps]))
    if not len(gaps):
        raise CheckError("the data is too thin: no game has two taps")
    near = np.searchsorted(gaps, 1.35 * gaps, "right") - np.searchsorted(gaps, gaps / 1.35)
    commonest = gaps[np.argmax(near)]
    hurried = gaps[(gaps >= commonest / 1.35) & (gaps <= 1.35 * commonest)]
    # The ranks that hold the median nine times in ten, widened because the clock counts whole ticks.
    doubt = min(0.5, 1.645 * 0.5 / math.sqrt(len(hurried)))
    shortest, median, longest = np.quantile(hurried, [0.5 - doubt, 0.5, 0.5 + doubt])
    value, low, high = (1000 / TICK / float(gap) for gap in (median, longest + 0.5, shortest - 0.5))
    return Estimate(value, low, high, vague=len(hurried) < 20)


def _onsets(trace: Records) -> Records:
    """One for each snake that found the bag at rest, and drew a move within `_LATEST_ONSET`."""
    shown = 1 + np.flatnonzero(trace["events"][:-1] & ENTERED)
    moves = np.concatenate(([-len(trace)], np.flatnonzero(moved(trace)), [2 * len(trace)]))
    first = np.searchsorted(moves, shown)
    kept = (shown - moves[first - 1] > _AT_REST) & (moves[first] - shown < _LATEST_ONSET)
    onsets = blank(Onset, int(kept.sum()))
    onsets["shown"], onsets["moved"] = shown[kept], moves[first][kept]
    return onsets


def steering(games: Sequence[TracedGame], with_progress: WithProgress) -> dict[str, Estimate]:
    """The traits that steer the bag, with no value in a trait's range favoured beforehand."""
    from scipy.optimize import differential_evolution

    trace = np.concatenate([game.trace for game in games], dtype=dtype_of(TracedTick))
    trace["across"], trace["down"] = np.concatenate([game.ways for game in games]).T
    candidates, onsets, dice = blank(Candidate), _onsets(trace), np.random.default_rng(0)
    ranges = _RANGES | _NUISANCES
    habits = candidates["habit"]
    elsewhere = {
        "delay": candidates["reaction"],
        "spread": candidates["spread"],
        "steering_delay": habits["delay"],
    }
    fields = [elsewhere[key] if key in elsewhere else habits[key] for key in ranges]
    low, high = np.array(list(ranges.values())).T

    def cost(values: Values) -> float:
        if not ((low <= values) & (values <= high)).all():
            return math.inf
        for field, value in zip(fields, values, strict=True):
            field[0] = value
        return -_TRUST * float(sum(EVIDENCE.run(trace, onsets, candidates)))

    # The search stops when its population is about as spread out as the answer is uncertain.
    search = differential_evolution(
        cost,
        list(ranges.values()),
        popsize=_WALKERS // len(ranges),
        maxiter=150,
        tol=0,
        atol=2,
        polish=False,
        seed=dice,
    )
    walkers, costs, visited = search.population, search.population_energies.copy(), []
    for _ in with_progress(range(_SETTLING + _KEPT)):
        _wander(walkers, costs, cost, dice)
        visited.append(walkers.copy())
    quantiles = np.quantile(np.concatenate(visited[_SETTLING:]), [0.5, 0.05, 0.95], axis=0).T.tolist()
    found = {key: _estimate(key, *values) for key, values in zip(_RANGES, quantiles, strict=False)}
    if found["gain"].pinned:  # the moves show the noise only as a share of the gain
        found["noise"] = found["noise"]._replace(vague=True)
    return found


def _estimate(key: str, value: float, low: float, high: float) -> Estimate:
    least, most = _RANGES[key]
    if high - low > _VAGUE * (most - least):
        return Estimate(value, low, high, vague=True)
    if key in _CUT_OFF["high"] and most - high < _PRESSING * (most - least):
        return Estimate(value, low, high, vague=True, pinned="high")
    if key in _CUT_OFF["low"] and low - least < _PRESSING * (most - least):
        return Estimate(value, low, high, vague=True, pinned="low")
    return Estimate(value, low, high)


def _wander(
    walkers: Values, costs: Values, cost: Callable[[Values], float], dice: np.random.Generator
) -> None:
    """A Metropolis step for each walker, along the line between two others, so no step size is tuned."""
    for index, walker in enumerate(walkers):
        first, second = walkers[(index + 1 + dice.choice(len(walkers) - 1, 2, replace=False)) % len(walkers)]
        proposal = walker + dice.uniform(0.2, 1) * (first - second)
        if (proposed := cost(proposal)) < costs[index] + dice.exponential():
            walkers[index], costs[index] = proposal, proposed
