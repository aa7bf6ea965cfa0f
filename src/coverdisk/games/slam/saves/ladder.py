"""The ladder: beat each opponent to meet the next."""

from typing import Annotated, Final

from coverdisk.core.options import Schema, about
from coverdisk.games.slam.content.personality import LADDER
from coverdisk.games.slam.options import Options
from coverdisk.store.documents import Stored
from coverdisk.store.paths import home

POINTS: Final = 7


class Climb(Schema, frozen=True):
    beaten: Annotated[int, about("How many rungs have been won", 0, len(LADDER))] = 0


def stored_climb() -> Stored[Climb]:
    return Stored(home() / "slam" / "ladder.toml", Climb)


def options_on(rung: int) -> Options:
    """A rung, counted from 0, is always played on the plain table under the standard rules."""
    return Options(points_to_win=POINTS, opponent=LADDER[rung])


def record_win(rung: int) -> None:
    stored_climb().modify(lambda climb: {"beaten": max(climb.beaten, rung + 1)})
