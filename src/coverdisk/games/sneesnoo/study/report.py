"""What happened in one game: DELAY over time, and each closing of the bag."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, Literal, NamedTuple, TypeAlias

import numpy as np

from coverdisk.games.sneesnoo import state as the
from coverdisk.games.sneesnoo.sight import middle
from coverdisk.games.sneesnoo.study.games import Played

Result: TypeAlias = Literal["catch", "bite", "miss"]
PLURALS: Final[dict[Result, str]] = {"catch": "catches", "bite": "bites", "miss": "misses"}


class Closing(NamedTuple):
    second: float
    result: Result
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
    def of(cls, game: Played) -> Report:
        moments, closings = game.moments, []
        for moment in moments[moments["events"] & (the.CAUGHT | the.BITTEN | the.MISSED) != 0]:
            second, events = int(moment.tick) * the.TICK / 1000, moment.events
            if events & the.MISSED:
                x, y = middle(moment.bag.x, the.BAG_WIDTH), middle(moment.bag.y, the.BAG_HEIGHT)
            else:
                x, y = moment.shown.across.place, moment.shown.down.place
            result: Result = "catch" if events & the.CAUGHT else "bite" if events & the.BITTEN else "miss"
            closings.append(
                Closing(second, result, bool(events & the.VENOM), int(moment.shown.delay), float(x), float(y))
            )
        delays = moments["shown"]["delay"]
        changes = np.flatnonzero(np.diff(delays, prepend=0)).tolist()
        changes += moments["tick"][-1:].tolist()
        return cls(closings, [(tick * the.TICK / 1000, int(delays[tick])) for tick in changes])

    def count(self, result: Result) -> int:
        return sum(closing.result == result for closing in self.closings)

    def summary(self) -> str:
        counts = ", ".join(f"{word} {self.count(result)}" for result, word in PLURALS.items())
        return f"Accuracy {self.accuracy:.0%}: {counts}"

    @property
    def accuracy(self) -> float:
        """The share of closings that caught the snake."""
        return self.count("catch") / max(1, len(self.closings))
