"""Estimating a player's traits from their games, each with a 90% interval."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray

from coverdisk.core.errors import CheckError, InputError
from coverdisk.core.options import change, describe
from coverdisk.core.records import Records, blank, dtype_of
from coverdisk.games.sneesnoo import state as the
from coverdisk.games.sneesnoo.likelihood import EVIDENCE, Onset, Suspect
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.study.games import Played, counted, simulate
from coverdisk.games.sneesnoo.study.report import Report
from coverdisk.games.sneesnoo.study.response import Response, manuals_response, response_of
from coverdisk.games.sneesnoo.trace import Moment
from coverdisk.games.sneesnoo.traits import LONGEST_DELAY, Traits, bot_name
from coverdisk.store import exports

Values: TypeAlias = NDArray[np.float64]
Watch: TypeAlias = Callable[[range], Iterable[int]]

HEADINGS: Final = ("Trait", "Estimate", "90% interval")
FEWEST_MOVES: Final = 100
LEAST_EVIDENCE: Final = 15.0  # nats: free traits find about 4 in moves made at random
CHORD: Final = 4  # ticks within which two arrows count as one diagonal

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
_AT_REST, _LATEST_ONSET = 30, 150  # ticks
_TRUST = 0.7  # evidence is discounted, and so intervals widened, as if some moves only echoed others
_VAGUE = 0.4  # an interval that covers this share of its trait's range says little
_WALKERS, _SETTLING, _KEPT = 36, 50, 120  # the last two are generations
_CAUTIONS = np.arange(-1, 2.01, 0.2).round(1).tolist()
_TRIAL_GAMES = 12
_UNITS = {"delay": "{:.0f} ms", "lag": "{:.0f} ms", "taps": "{:.1f} a second"}


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    vague: bool = False
    """Whether the games leave this trait largely open."""


class Fit(msgspec.Struct, frozen=True):
    games: int
    moves: int
    estimates: dict[str, Estimate]
    """By trait. A player who does not follow the snake has only `taps`."""
    bot: Traits
    """A simulated player who plays the same way."""
    responses: dict[str, Response]
    """Of the player, of that bot, and of the 1987 model."""

    @property
    def tracks(self) -> bool:
        return "delay" in self.estimates

    def table(self) -> list[tuple[str, str, str]]:
        """Each trait's name, its estimate and its interval, in words."""
        rows = []
        for key, option in describe(Traits).items():
            if found := self.estimates.get(key):
                value, low, high = (_UNITS.get(key, "{:.2f}").format(each) for each in found[:3])
                interval = f"{low.split()[0]} to {high.split()[0]}{' (vague)' * found.vague}"
                rows.append((option.label, value, interval))
        return rows

    def summary(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        named = {
            "estimates": {key: each._asdict() for key, each in self.estimates.items()},
            "responses": {key: each._asdict() for key, each in self.responses.items()},
        }
        return {"tracks": self.tracks, **msgspec.to_builtins(self), **named}

    def basis(self) -> str:
        return f"From {self.moves} moves in {counted(self.games, 'game')}"

    def save_plot(self, path: Path) -> None:
        from coverdisk.games.sneesnoo.study.plotting import figure_of  # Matplotlib is slow to import

        exports.save_plot(path, lambda: figure_of(self.responses))

    def remark(self) -> str:
        if not self.tracks:
            return "These moves do not follow the snake, so only the tapping rate can be measured."
        if any(estimate.vague for estimate in self.estimates.values()):
            return "The data is too thin to settle what is marked vague. More games will narrow it."
        return ""


def check(games: Sequence[Played]) -> int:
    """Refuse games that cannot be fitted. Returns how many moves they hold."""
    if any(game.match.options.mouse for game in games):
        raise InputError("a fit needs taps on keys or a pad, and a mouse game has none")
    moves = sum(int(np.sum(_moved(game.moments) & game.moments["shown"]["quarry"])) for game in games)
    if moves < FEWEST_MOVES:
        raise CheckError(
            f"the data is too thin: {moves} moves with a snake in sight, and a fit needs {FEWEST_MOVES}. "
            "One full game is usually enough to start, and five give a good fit"
        )
    return moves


def fit(games: Sequence[Played], watch: Watch = iter) -> Fit:
    """Measure the player of `games`. `watch` may put a progress bar round the long loop."""
    moves = check(games)
    moments = np.concatenate([_with_chords_joined(game.moments) for game in games], dtype=dtype_of(Moment))
    habit, evidence = _habit(moments, watch)
    estimates = {"taps": _tapping_rate(moments)} | (habit if evidence >= LEAST_EVIDENCE else {})
    steering = {
        key: round(each.value, None if key in ("delay", "lag") else 3) for key, each in estimates.items()
    }
    bot = change(Traits(slips=1), steering)
    bot = change(bot, {"caution": _caution(bot, games)})
    mimicry = _trials(bot, games)
    responses = {
        "Player": response_of(games),
        "Fitted bot": response_of(mimicry),
        "1987 model": manuals_response(),
    }
    return Fit(len(games), moves, estimates, bot, responses)


def _moved(moments: Records) -> NDArray[np.bool_]:
    moved: NDArray[np.bool_] = (moments["across"] != 0) | (moments["down"] != 0)
    return moved


def _with_chords_joined(moments: Records) -> Records:
    """Two arrows that are pressed together seldom land in the same tick."""
    joined, ticks = moments.copy(), np.flatnonzero(_moved(moments))
    across, down = joined["across"], joined["down"]
    for first, second in pairwise(ticks):
        pair = [first, second]
        if second - first <= CHORD and np.count_nonzero(across[pair]) == np.count_nonzero(down[pair]) == 1:
            across[pair], down[pair] = (across[pair].sum(), 0), (down[pair].sum(), 0)
    return joined


def _tapping_rate(moments: Records) -> Estimate:
    """From the gaps between taps in a hurry, which are the densest cluster among all the gaps."""
    gaps = np.diff(moments["tick"][_moved(moments) | (moments["close"] != 0)])
    gaps = np.sort(gaps[gaps > 0])  # the others span two games
    near = np.searchsorted(gaps, 1.35 * gaps, "right") - np.searchsorted(gaps, gaps / 1.35)
    commonest = gaps[np.argmax(near)]
    hurried = gaps[(gaps >= commonest / 1.35) & (gaps <= 1.35 * commonest)]
    # The ranks that hold the median nine times in ten, widened because the clock counts whole ticks.
    doubt = min(0.5, 1.645 * 0.5 / math.sqrt(len(hurried)))
    shortest, median, longest = np.quantile(hurried, [0.5 - doubt, 0.5, 0.5 + doubt])
    value, low, high = (1000 / the.TICK / float(gap) for gap in (median, longest + 0.5, shortest - 0.5))
    return Estimate(value, low, high, vague=len(hurried) < 20)


def _onsets(moments: Records) -> Records:
    """One for each snake that found the bag at rest, and drew a move within `_LATEST_ONSET`."""
    shown = 1 + np.flatnonzero(moments["events"][:-1] & the.ENTERED)
    moves = np.concatenate(([-len(moments)], np.flatnonzero(_moved(moments)), [2 * len(moments)]))
    first = np.searchsorted(moves, shown)
    kept = (shown - moves[first - 1] > _AT_REST) & (moves[first] - shown < _LATEST_ONSET)
    onsets = blank(Onset, int(kept.sum()))
    onsets["shown"], onsets["moved"] = shown[kept], moves[first][kept]
    return onsets


def _habit(moments: Records, watch: Watch) -> tuple[dict[str, Estimate], float]:
    """The steering traits, with no value in a trait's range favoured beforehand, and the best evidence."""
    from scipy.optimize import differential_evolution

    suspects, onsets, dice = blank(Suspect), _onsets(moments), np.random.default_rng(0)
    ranges = _RANGES | _NUISANCES
    habits = suspects["habit"]
    elsewhere = {
        "delay": suspects["reaction"],
        "spread": suspects["spread"],
        "steering_delay": habits["delay"],
    }
    fields = [elsewhere[key] if key in elsewhere else habits[key] for key in ranges]
    low, high = np.array(list(ranges.values())).T

    def evidence(values: Values) -> tuple[float, float]:
        for field, value in zip(fields, values, strict=True):
            field[0] = value
        found: tuple[float, float] = EVIDENCE.run(moments, onsets, suspects)
        return found

    def cost(values: Values) -> float:
        return -_TRUST * sum(evidence(values)) if ((low <= values) & (values <= high)).all() else math.inf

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
    for _ in watch(range(_SETTLING + _KEPT)):
        _wander(walkers, costs, cost, dice)
        visited.append(walkers.copy())
    middles, lows, highs = np.quantile(np.concatenate(visited[_SETTLING:]), [0.5, 0.05, 0.95], axis=0)
    vague = highs - lows > _VAGUE * (high - low)
    columns = (column.tolist() for column in (middles, lows, highs, vague))
    return dict(zip(_RANGES, map(Estimate, *columns), strict=False)), evidence(middles)[0]


def _wander(
    walkers: Values, costs: Values, cost: Callable[[Values], float], dice: np.random.Generator
) -> None:
    """A Metropolis step for each walker, along the line between two others, so no step size is tuned."""
    for index, walker in enumerate(walkers):
        first, second = walkers[(index + 1 + dice.choice(len(walkers) - 1, 2, replace=False)) % len(walkers)]
        proposal = walker + dice.uniform(0.2, 1) * (first - second)
        if (proposed := cost(proposal)) < costs[index] + dice.exponential():
            walkers[index], costs[index] = proposal, proposed


def _trials(bot: Traits, games: Sequence[Played]) -> list[Played]:
    """Games by `bot` under the player's options, and of the usual length."""
    options = change(games[0].match.options, {"seconds": Options().seconds})
    return [simulate(bot_name(bot), seed, options) for seed in range(_TRIAL_GAMES)]


def _caution(bot: Traits, games: Sequence[Played]) -> float:
    """The caution with which `bot` catches as often as the player does, and fails as often."""

    def pace(played: Sequence[Played]) -> Values:
        caught = [each.result == "catch" for game in played for each in Report.of(game).closings]
        counts = np.array([caught.count(True), caught.count(False)])
        rates: Values = np.sqrt(counts / sum(game.seconds for game in played))  # roots of counts vary alike
        return rates

    def mismatch(caution: float) -> float:
        trials = _trials(change(bot, {"caution": caution}), games)
        return float(np.linalg.norm(pace(trials) - wanted))

    wanted = pace(games)
    return float(min(_CAUTIONS, key=mismatch))
