"""Having a bot try a stage."""

from collections.abc import Iterable
from statistics import fmean
from typing import Final, NamedTuple

from coverdisk.games.nibbler.content.stages import Stage
from coverdisk.games.nibbler.game import GAME
from coverdisk.games.nibbler.options import Level, Options
from coverdisk.games.nibbler.rules.constants import TICK_RATE

PATIENCE: Final = 60 * TICK_RATE  # ticks for each plus of the goal, and for each jam and fall


class StageTrial(NamedTuple):
    cleared: float
    three_stars: float
    """Both are shares of the games."""
    crashes: float
    seconds: float
    """Both are means for a game."""


def trial(stage: Stage, level: Level, seeds: Iterable[int], bot: str = "human") -> StageTrial:
    """One game for each seed, each begun with three lives."""
    options, games = Options(mode="journey", level=level, route=(stage,)), []
    for seed in seeds:
        match = GAME.new(options, seed, [bot])
        match.autoplay(PATIENCE * (stage.goal + stage.jams + stage.falls))
        stars = match.details["stars"]
        games.append((bool(stars), stars == [3], match.state.tally.crashes, match.ticks / TICK_RATE))
    return StageTrial(*map(fmean, zip(*games, strict=True)))
