"""What happened in one game: DELAY over time, and each closing of the bag."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, Literal, NamedTuple, TypeAlias

import numpy as np

from coverdisk.games.sneesnoo.bots.perception import middle
from coverdisk.games.sneesnoo.rules.constants import (
    BAG_HEIGHT,
    BAG_WIDTH,
    BITTEN,
    CAUGHT,
    MISSED,
    TICK,
    VENOM,
)
from coverdisk.games.sneesnoo.study.games import TracedGame

ClosingResult: TypeAlias = Literal["catch", "bite", "miss"]
PLURALS: Final[dict[ClosingResult, str]] = {"catch": "catches", "bite": "bites", "miss": "misses"}


class Closing(NamedTuple):
    second: float
    result: ClosingResult
    venomous: bool
    delay: int
    x: float
    y: float
    """The head's cell or, for a miss, the middle of the bag."""


@dataclass(frozen=True)
class Report:
    closings: list[Closing]
    delays: list[tuple[float, int]]
    """The second at which DELAY took each value, and that value; and then the same for the last tick."""

    @classmethod
    def of(cls, game: TracedGame) -> Report:
        trace, closings = game.trace, []
        for traced in trace[trace["events"] & (CAUGHT | BITTEN | MISSED) != 0]:
            second, events = int(traced.tick) * TICK / 1000, traced.events
            if events & MISSED:
                x, y = middle(traced.bag.x, BAG_WIDTH), middle(traced.bag.y, BAG_HEIGHT)
            else:
                x, y = traced.shown.across.place, traced.shown.down.place
            result: ClosingResult = "catch" if events & CAUGHT else "bite" if events & BITTEN else "miss"
            closings.append(
                Closing(second, result, bool(events & VENOM), int(traced.shown.delay), float(x), float(y))
            )
        delays = trace["shown"]["delay"]
        changes = np.flatnonzero(np.diff(delays, prepend=0)).tolist()
        changes += trace["tick"][-1:].tolist()
        return cls(closings, [(tick * TICK / 1000, int(delays[tick])) for tick in changes])

    def count(self, result: ClosingResult) -> int:
        return sum(closing.result == result for closing in self.closings)

    def summary(self) -> str:
        counts = ", ".join(f"{word} {self.count(result)}" for result, word in PLURALS.items())
        return f"Accuracy {self.accuracy:.0%}: {counts}"

    @property
    def accuracy(self) -> float:
        """The share of closings that caught the snake."""
        return self.count("catch") / max(1, len(self.closings))
