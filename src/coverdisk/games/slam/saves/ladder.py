"""How far up the ladder the player has come, and the medals won on the way."""

from typing import Annotated, Any, Final

from msgspec import Meta, field

from coverdisk.core.options import Schema, about
from coverdisk.games.slam.content.ladder import POINTS, Rung, rungs
from coverdisk.store.documents import Stored
from coverdisk.store.paths import home

MEDALS: Final = {"bronze": 1, "silver": 3, "gold": 5}
"""The least margin of victory that earns each."""
LOSSES_FOR_A_HINT: Final = 2

_FIRST_LADDER: Final = (
    "nerdy-ernie", "dozy-dora", "banker-bill", "wall-wanda", "hasty-hana", "sly-sylvia", "killer-charlie",
)  # fmt: skip


class LadderProgress(Schema, frozen=True):
    beaten: Annotated[int, about("How many of the seven rungs of version 0.1.0 were won", 0, 7)] = 0
    margins: dict[str, Annotated[int, Meta(ge=1, le=POINTS)]] = field(default_factory=dict)
    """The best win on each rung."""
    losses: dict[str, Annotated[int, Meta(ge=0)]] = field(default_factory=dict)

    def margin(self, rung: Rung) -> int:
        """0 for a rung that has not been won. One that was won in version 0.1.0 counts as won narrowly."""
        return self.margins.get(rung.key, int(rung.key in _FIRST_LADDER[: self.beaten]))

    def medal(self, rung: Rung) -> str | None:
        return medal_for(self.margin(rung))

    @property
    def won(self) -> list[Rung]:
        return [rung for rung in rungs() if self.margin(rung)]

    @property
    def open(self) -> tuple[Rung, ...]:
        """The rungs that may be played: all up to the one above the highest that has been won."""
        return rungs()[: rungs().index(self.won[-1]) + 2 if self.won else 1]

    @property
    def next(self) -> Rung:
        """The highest that is open and not yet won, or else the lowest with the poorest medal."""
        unwon = [rung for rung in self.open if not self.margin(rung)]
        return unwon[-1] if unwon else min(rungs(), key=lambda rung: MEDALS[self.medal(rung) or ""])

    @property
    def all_gold(self) -> bool:
        return all(self.medal(rung) == "gold" for rung in rungs())

    def hint(self, rung: Rung) -> str:
        return rung.rival.hint if self.losses.get(rung.key, 0) >= LOSSES_FOR_A_HINT else ""


def medal_for(margin: int) -> str | None:
    return next((medal for medal in reversed(MEDALS) if margin >= MEDALS[medal]), None)


def stored_climb() -> Stored[LadderProgress]:
    return Stored(home() / "slam" / "ladder.toml", LadderProgress)


def record(rung: Rung, margin: int) -> LadderProgress:
    """Store a game, which was lost if `margin` is negative."""

    def changes(climb: LadderProgress) -> dict[str, Any]:
        if margin < 0:
            return {"losses": climb.losses | {rung.key: climb.losses.get(rung.key, 0) + 1}}
        return {"margins": climb.margins | {rung.key: max(margin, climb.margin(rung))}}

    return stored_climb().modify(changes)
