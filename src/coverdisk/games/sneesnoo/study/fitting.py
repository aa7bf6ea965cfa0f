"""A fit: a player's traits, a bot that plays as they do, and the frequency response of each."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final

import msgspec
import numpy as np

from coverdisk.core.errors import CheckError, InputError
from coverdisk.core.maths import clamp
from coverdisk.core.options import change, describe
from coverdisk.games.sneesnoo.content.traits import FASTEST_TAPS, SLOWEST_TAPS, Traits, bot_name
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.study.estimating import Estimate, Values, WithProgress, estimate, moved
from coverdisk.games.sneesnoo.study.games import TracedGame, counted, simulate
from coverdisk.games.sneesnoo.study.report import Report
from coverdisk.games.sneesnoo.study.response import Response, manuals_response, response_of
from coverdisk.store import exports

HEADINGS: Final = ("Trait", "Estimate", "90% interval")
FEWEST_MOVES: Final = 100
_CAUTIONS = np.arange(-1, 2.01, 0.2).round(1).tolist()
_TRIAL_GAMES = 12
_UNITS = {"delay": "{:.0f} ms", "lag": "{:.0f} ms", "taps": "{:.1f} a second"}


class Fit(msgspec.Struct, frozen=True):
    games: int
    moves: int
    estimates: dict[str, Estimate]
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
        if any(each.vague for each in self.estimates.values()):
            return "The data is too thin to settle what is marked vague. More games will narrow it."
        return ""


def check(games: Sequence[TracedGame]) -> int:
    """Refuse games that cannot be fitted. Returns how many moves they hold."""
    if any(game.match.options.mouse for game in games):
        raise InputError("a fit needs taps on keys or a pad, and a mouse game has none")
    moves = sum(int(np.sum(moved(game.trace) & game.trace["shown"]["quarry"])) for game in games)
    if moves < FEWEST_MOVES:
        raise CheckError(
            f"the data is too thin: {moves} moves with a snake in sight, and a fit needs {FEWEST_MOVES}. "
            "One full game is usually enough to start, and five give a good fit"
        )
    return moves


def fit(games: Sequence[TracedGame], with_progress: WithProgress = iter) -> Fit:
    """Measure the player of `games`. `with_progress` may put a progress bar round the long loop."""
    moves = check(games)
    estimates = estimate(games, with_progress)
    traits = {
        key: round(each.value, None if key in ("delay", "lag") else 3) for key, each in estimates.items()
    }
    bot = change(Traits(slips=1), traits | {"taps": clamp(traits["taps"], SLOWEST_TAPS, FASTEST_TAPS)})
    bot = change(bot, {"caution": _caution(bot, games)})
    mimicry = _trials(bot, games)
    responses = {
        "Player": response_of(games),
        "Fitted bot": response_of(mimicry),
        "1987 model": manuals_response(),
    }
    return Fit(len(games), moves, estimates, bot, responses)


def _trials(bot: Traits, games: Sequence[TracedGame]) -> list[TracedGame]:
    """Games by `bot` under the player's options, and of the usual length."""
    options = change(games[0].match.options, {"seconds": Options().seconds})
    return [simulate(bot_name(bot), seed, options) for seed in range(_TRIAL_GAMES)]


def _caution(bot: Traits, games: Sequence[TracedGame]) -> float:
    """The caution with which `bot` catches as often as the player does, and fails as often."""

    def pace(played: Sequence[TracedGame]) -> Values:
        caught = [each.result == "catch" for game in played for each in Report.of(game).closings]
        counts = np.array([caught.count(True), caught.count(False)])
        rates: Values = np.sqrt(counts / sum(game.seconds for game in played))  # roots of counts vary alike
        return rates

    def mismatch(caution: float) -> float:
        trials = _trials(change(bot, {"caution": caution}), games)
        return float(np.linalg.norm(pace(trials) - wanted))

    wanted = pace(games)
    return float(min(_CAUTIONS, key=mismatch))
