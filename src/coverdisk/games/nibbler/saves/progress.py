"""The best result on each stage at each level. From it follow the open stages, the stars and the skins."""

from collections.abc import Mapping
from typing import Annotated, Any, Final

import msgspec

from coverdisk.core.options import Schema, about
from coverdisk.games.nibbler.content import stages
from coverdisk.games.nibbler.content.stages import Stage
from coverdisk.games.nibbler.options import Skin
from coverdisk.games.nibbler.rules.constants import TICK_RATE
from coverdisk.games.nibbler.rules.state import State
from coverdisk.games.nibbler.rules.step import stars_for
from coverdisk.store.documents import Stored
from coverdisk.store.paths import home

STARS_A_STAGE: Final = 3
SKINS: Final[dict[Skin, int]] = {
    "grass": 0,
    "coral": 6,
    "tiger": 15,
    "moonlight": 27,
    "gold": 39,
    "rainbow": 48,
}
"""The stars that open each."""


class Best(Schema, frozen=True):
    """Each figure is the best of its kind, so they may come from different games."""

    stars: Annotated[int, about("One for clearing it, one for no crash, one for no miss", 1, STARS_A_STAGE)]
    score: Annotated[int, about("Points scored on this stage", 0)]
    seconds: Annotated[float, about("The time taken", 0)]


class JourneyProgress(Schema, frozen=True):
    best: dict[str, dict[str, Best]] = msgspec.field(default_factory=dict)
    """By stage, and then by level.

    A stage's name and fingerprint keep its results apart from those of its other versions. Its name alone
    holds those of every version that we have shipped, and all that 0.1.0 stored.
    """

    def on(self, name: str, stage: Stage, level: str) -> Best | None:
        """For the stage as it now stands."""
        return self.best.get(_key(name, stage), {}).get(level)

    def earlier(self, name: str, level: str) -> Best | None:
        return self.best.get(name, {}).get(level)

    def stars_on(self, name: str, stage: Stage, level: str) -> int:
        return max(
            best.stars if best else 0 for best in (self.on(name, stage, level), self.earlier(name, level))
        )

    @property
    def stars(self) -> int:
        """The total for the Journey, in which each stage counts at its best level."""
        by_stage = (self.best.get(name, {}).values() for name in stages.journey())
        return sum(max((best.stars for best in levels), default=0) for levels in by_stage)

    @property
    def skins(self) -> list[Skin]:
        """Those that are open."""
        stars = self.stars
        return [skin for skin, needed in SKINS.items() if stars >= needed]

    @property
    def cleared(self) -> int:
        """The number of the furthest stage that has been cleared, in any version and at any level."""
        names = {key.partition(" ")[0] for key, levels in self.best.items() if levels}
        return max((number for number, name in enumerate(stages.journey(), 1) if name in names), default=0)

    @property
    def reached(self) -> int:
        """How many of the Journey's stages may be chosen."""
        return min(self.cleared + 1, len(stages.journey()))


def all_stars() -> int:
    return STARS_A_STAGE * len(stages.journey())


def _key(name: str, stage: Stage) -> str:
    return f"{name} {stages.fingerprint(stage)}"


def stored() -> Stored[JourneyProgress]:
    return Stored(home() / "nibbler" / "progress.toml", JourneyProgress)


def record(name: str, stage: Stage, level: str, state: State) -> list[Skin]:
    """Keep what is best in the stage that `state` has just cleared. Returns the skins that this opens."""
    tally, open_before = state.tally, []
    new = Best(sum(stars_for(tally)), tally.score, round((state.tick - tally.began) / TICK_RATE, 1))
    keys = [_key(name, stage), name] if stage == stages.journey().get(name) else [_key(name, stage)]

    def improve(progress: JourneyProgress) -> Mapping[str, Any]:
        open_before.extend(progress.skins)
        table = dict(progress.best)
        for key in keys:
            old = table.get(key, {}).get(level, new)
            best = Best(max(old.stars, new.stars), max(old.score, new.score), min(old.seconds, new.seconds))
            table[key] = table.get(key, {}) | {level: best}
        return {"best": table}

    return [skin for skin in stored().modify(improve).skins if skin not in open_before]
