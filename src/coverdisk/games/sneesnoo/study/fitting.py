"""A fit: a player's traits, a bot that plays as they do, and the frequency response of each."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Final

import msgspec
import numpy as np

from coverdisk.core.errors import CheckError, InputError
from coverdisk.core.maths import clamp
from coverdisk.core.options import change, describe
from coverdisk.games.sneesnoo.content.traits import FASTEST_TAPS, SLOWEST_TAPS, Traits, bot_name
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.constants import BITTEN, CAUGHT, MISSED
from coverdisk.games.sneesnoo.study.advice import Advice, PlayCounts, advise
from coverdisk.games.sneesnoo.study.estimating import Estimate, Values, WithProgress, steering, tapping_rate
from coverdisk.games.sneesnoo.study.games import TracedGame, counted, simulate
from coverdisk.games.sneesnoo.study.participants import Participant
from coverdisk.games.sneesnoo.study.response import Response, manuals_response, response_of
from coverdisk.games.sneesnoo.study.tracking import CONVINCING, tracking_evidence
from coverdisk.store import exports

HEADINGS: Final = ("Trait", "Estimate", "90% interval")
PLAYER, FITTED_BOT, MODEL = "Player", "Fitted bot", "1987 model"
FEWEST_MOVES: Final = 100
_CAUTIONS = np.arange(-1, 2.01, 0.2).round(1).tolist()
_TRIAL_GAMES = 12
_UNITS = {"delay": "{:.0f} ms", "lag": "{:.0f} ms", "taps": "{:.1f} a second"}


class Fit(msgspec.Struct, frozen=True):
    player: str
    mouse: bool
    games: int
    moves: int
    tracks: bool
    """Whether the moves follow the snake."""
    estimates: dict[str, Estimate]
    bot: Traits | None
    """A simulated player who plays the same way. None of them uses a mouse."""
    responses: dict[str, Response]
    """Of the player and of that bot, if they have enough chases, and of the 1987 model."""
    advice: list[Advice]

    @property
    def participant(self) -> Participant:
        return Participant(self.player, self.mouse)

    def table(self) -> list[tuple[str, str, str]]:
        """Each trait's name, its estimate and its interval, in words."""
        rows = []
        for key, option in describe(Traits).items():
            if found := self.estimates.get(key):
                value, low, high = (_UNITS.get(key, "{:.2f}").format(each) for each in found[:3])
                low, high = low.split()[0], high.split()[0]
                open_ended = {"high": f"{low} or more", "low": f"{high} or less"}
                interval = f"{low} to {high}{' (vague)' * found.vague}"
                rows.append(
                    (
                        option.label,
                        *(("unknown", open_ended[found.pinned]) if found.pinned else (value, interval)),
                    )
                )
        return rows

    def summary(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        named = {
            "estimates": {key: each._asdict() for key, each in self.estimates.items()},
            "responses": {key: each._asdict() for key, each in self.responses.items()},
            "advice": [each._asdict() for each in self.advice],
        }
        return {**msgspec.to_builtins(self), **named}

    def basis(self) -> str:
        return f"{self.participant}: {self.moves} moves in {counted(self.games, 'game')}"

    def remark(self) -> str:
        if not self.tracks:
            measured = "nothing" if self.mouse else "only the tapping rate"
            return f"These moves do not follow the snake, so {measured} can be measured."
        if self.mouse:
            return "The traits describe tapping, so a mouse game gives only the frequency response."
        if any(each.pinned for each in self.estimates.values()):
            return "A trait lies beyond what the model can express, so take the others as rough."
        if any(each.vague for each in self.estimates.values()):
            return "The data is too thin to settle what is marked vague. More games will narrow it."
        return ""


def save_plot(path: Path, fits: Sequence[Fit]) -> None:
    """One player beside their fitted bot, or several beside each other, and the 1987 model."""
    from coverdisk.games.sneesnoo.study.plotting import figure_of  # Matplotlib is slow to import

    curves = [(str(each.participant), each.responses[PLAYER]) for each in fits if PLAYER in each.responses]
    if len(fits) == 1 and FITTED_BOT in fits[0].responses:
        curves.append((FITTED_BOT, fits[0].responses[FITTED_BOT]))
    exports.save_plot(path, lambda: figure_of(curves, (MODEL, manuals_response())))


def check(games: Sequence[TracedGame]) -> int:
    """Refuse games that cannot be fitted. Returns how many moves they hold."""
    if len({Participant.of(game).key for game in games}) > 1:
        names = ", ".join(dict.fromkeys(str(Participant.of(game)) for game in games))
        raise InputError(f"a fit is of one player with one device, and these games are by {names}")
    moves = sum(int(np.sum(game.ways.any(axis=1) & game.trace["shown"]["quarry"])) for game in games)
    if moves < FEWEST_MOVES:
        raise CheckError(
            f"the data is too thin: {moves} moves with a snake in sight, and a fit needs {FEWEST_MOVES}. "
            "One full game is usually enough to start, and five give a good fit"
        )
    return moves


def fit(played: TracedGame | Iterable[TracedGame], with_progress: WithProgress = iter) -> Fit:
    """Measure one player. `with_progress` may put a progress bar round the long loop."""
    games = [played] if isinstance(played, TracedGame) else list(played)
    moves, participant = check(games), Participant.of(games[0])
    tracks = tracking_evidence(games) >= CONVINCING
    estimates: dict[str, Estimate] = {}
    bot, responses = None, {PLAYER: response_of(games) if tracks else None}
    if not participant.mouse:
        estimates = {"taps": tapping_rate(games)} | (steering(games, with_progress) if tracks else {})
        bot = _mimic(estimates, games)
        responses[FITTED_BOT] = response_of(_trials(bot, games)) if tracks else None
    measured = {name: each for name, each in responses.items() if each} | {MODEL: manuals_response()}
    advice = advise(map(PlayCounts.of, games))
    return Fit(*participant, len(games), moves, tracks, estimates, bot, measured, advice)


def _mimic(estimates: dict[str, Estimate], games: Sequence[TracedGame]) -> Traits:
    """A bot with these traits, and the caution with which it catches and fails as often as the player."""

    def pace(played: Sequence[TracedGame]) -> Values:
        events = np.concatenate([game.trace["events"] for game in played])
        counts = np.array([np.count_nonzero(events & flags) for flags in (CAUGHT, BITTEN | MISSED)])
        rates: Values = np.sqrt(counts / sum(game.seconds for game in played))  # roots of counts vary alike
        return rates

    traits = {
        key: round(each.value, None if key in ("delay", "lag") else 3) for key, each in estimates.items()
    }
    traits["taps"] = clamp(traits["taps"], SLOWEST_TAPS, FASTEST_TAPS)
    bots = [change(Traits(slips=1), traits | {"caution": caution}) for caution in _CAUTIONS]
    wanted = pace(games)
    return min(bots, key=lambda bot: float(np.linalg.norm(pace(_trials(bot, games)) - wanted)))


def _trials(bot: Traits, games: Sequence[TracedGame]) -> list[TracedGame]:
    """Games by `bot` under the player's options, and of the usual length."""
    options = change(games[0].match.options, {"seconds": Options().seconds})
    return [simulate(bot_name(bot), seed, options) for seed in range(_TRIAL_GAMES)]
