"""Having the bot with a 200 ms reaction try a stage."""

from collections.abc import Iterable
from statistics import fmean
from typing import Final, NamedTuple

from coverdisk.games.nibbler.content.stages import Stage
from coverdisk.games.nibbler.game import GAME
from coverdisk.games.nibbler.options import Level, Options
from coverdisk.games.nibbler.rules.constants import TICK_RATE

PATIENCE: Final = 60 * TICK_RATE  # ticks for each plus of the goal


class StageTrial(NamedTuple):
    cleared: float
    """The share of the games."""
    crashes: float
    seconds: float
    """Both are means for a game."""


def trial(stage: Stage, level: Level, seeds: Iterable[int]) -> StageTrial:
    """One game for each seed, each begun with three lives."""
    options, games = Options(mode="journey", level=level, route=(stage,)), []
    for seed in seeds:
        match = GAME.new(options, seed, ["human"])
        match.autoplay(PATIENCE * stage.goal)
        games.append((match.outcome == "finished", match.state.tally.crashes, match.ticks / TICK_RATE))
    return StageTrial(*map(fmean, zip(*games, strict=True)))
