"""The best result on each stage at each level, from which follows how far the Journey has come."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec

from coverdisk.core.options import Schema, about
from coverdisk.games.nibbler.content import stages
from coverdisk.games.nibbler.rules.constants import TICK_RATE
from coverdisk.games.nibbler.rules.state import StageTally, State
from coverdisk.store.documents import Stored
from coverdisk.store.paths import home


class Best(Schema, frozen=True):
    """Each figure is the best of its kind, so they may come from different games."""

    stars: Annotated[int, about("One for clearing it, one for no crash, one for no miss", 1, 3)]
    score: Annotated[int, about("Points scored on this stage", 0)]
    seconds: Annotated[float, about("The time taken", 0)]


class JourneyProgress(Schema, frozen=True):
    best: dict[str, dict[str, Best]] = msgspec.field(default_factory=dict)
    """By stage, and then by level."""

    def on(self, stage: str, level: str) -> Best | None:
        return self.best.get(stage, {}).get(level)

    @property
    def reached(self) -> int:
        """How many of the Journey's stages may be chosen. A stage cleared at any level opens the next."""
        names = list(stages.journey())
        cleared = max((number for number, name in enumerate(names, 1) if self.best.get(name)), default=0)
        return min(cleared + 1, len(names))


def stars(tally: StageTally) -> dict[str, bool]:
    """What each of a cleared stage's stars is for, and whether it was earned."""
    return {"Cleared": True, "No crash": tally.crashes == 0, "No miss": tally.missed == 0}


def stored() -> Stored[JourneyProgress]:
    return Stored(home() / "nibbler" / "progress.toml", JourneyProgress)


def record(stage: str, level: str, state: State) -> None:
    """Keep what is best in the stage that `state` has just cleared."""
    tally = state.tally
    new = Best(sum(stars(tally).values()), tally.score, round((state.tick - tally.began) / TICK_RATE, 1))

    def improve(progress: JourneyProgress) -> Mapping[str, Any]:
        old = progress.on(stage, level) or new
        best = Best(max(old.stars, new.stars), max(old.score, new.score), min(old.seconds, new.seconds))
        return {"best": progress.best | {stage: progress.best.get(stage, {}) | {level: best}}}

    stored().modify(improve)
