"""What the learning opponent keeps between games, and how it is told to a person."""

from collections import Counter
from typing import Annotated, Final, TypeAlias

from msgspec import Meta

from coverdisk.core.options import Schema, convert
from coverdisk.games.slam.bots import opponent
from coverdisk.games.slam.bots.learning import SHOTS, Learner, recalled
from coverdisk.games.slam.rules.constants import HALF_GOAL, HALF_LENGTH, HALF_WIDTH
from coverdisk.store.documents import Stored
from coverdisk.store.paths import home

LANE_NAMES: Final = ("left bank", "left corner", "right corner", "right bank")

_Tally: TypeAlias = Annotated[float, Meta(ge=0, le=1e6)]
_Measure: TypeAlias = Annotated[float, Meta(ge=-1e3, le=1e3)]


class Memory(Schema, frozen=True):
    """In the opponent's coordinates."""

    shots: Annotated[tuple[tuple[_Measure, _Measure, _Measure], ...], Meta(max_length=SHOTS)] = ()
    """Origin, arrival and slope, oldest first."""
    tries: tuple[_Tally, _Tally, _Tally, _Tally] = (0, 0, 0, 0)
    goals: tuple[_Tally, _Tally, _Tally, _Tally] = (0, 0, 0, 0)

    def habits(self) -> list[float]:
        """The share of the player's shots that took each lane, with left and right as they see them."""
        counts = Counter(lane_of(*shot) for shot in self.shots)
        return [counts[lane] / max(1, len(self.shots)) for lane in range(opponent.LANES)]

    def weaknesses(self) -> list[float]:
        """The share of the opponent's shots that scored in each lane, also as the player sees them."""
        rates = [
            min(1.0, goals / max(1.0, tries)) for goals, tries in zip(self.goals, self.tries, strict=True)
        ]
        return rates[::-1]


def lane_of(origin: float, arrival: float, slope: float) -> int:
    """The shooter faces the other way, so their left is positive x."""
    traced_back = arrival - slope * 1.5 * HALF_LENGTH
    if abs(traced_back) > HALF_WIDTH and abs(traced_back - origin) > HALF_GOAL:
        return opponent.LEFT_BANK if slope < 0 else opponent.RIGHT_BANK
    return opponent.LEFT_CORNER if arrival > 0 else opponent.RIGHT_CORNER


def stored_memory() -> Stored[Memory]:
    return Stored(home() / "slam" / "memory.toml", Memory)


def memory_of(mind: Learner) -> Memory:
    shots = [recalled(mind, age) for age in reversed(range(min(mind.count, SHOTS)))]
    return convert(
        {
            "shots": [[round(each, 4) for each in (shot.origin, shot.arrival, shot.slope)] for shot in shots],
            "tries": [round(each, 4) for each in mind.tries],
            "goals": [round(each, 4) for each in mind.goals],
        },
        Memory,
    )


def remind(mind: Learner, memory: Memory) -> None:
    mind.count = len(memory.shots)
    for shot, kept in zip(mind.shots, memory.shots, strict=False):
        shot.origin, shot.arrival, shot.slope = kept
    for lane in range(opponent.LANES):
        mind.tries[lane], mind.goals[lane] = memory.tries[lane], memory.goals[lane]
