"""What happened in one game: DELAY over time, and each closing of the bag."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Final, Literal, NamedTuple, TypeAlias

import numpy as np

from coverdisk.games.sneesnoo.rules.constants import BITTEN, CAUGHT, MISSED, SNOO_WORTH, TICK, VENOM
from coverdisk.games.sneesnoo.study.advice import Advice, PlayCounts, advise
from coverdisk.games.sneesnoo.study.games import TracedGame, counted
from coverdisk.games.sneesnoo.study.participants import Participant

ClosingResult: TypeAlias = Literal["catch", "bite", "miss"]
EVENTS: Final[dict[ClosingResult, int]] = {"catch": CAUGHT, "bite": BITTEN, "miss": MISSED}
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
    participant: Participant
    file: str
    figures: dict[str, Any]
    """The match's own summary."""
    closings: list[Closing]
    delays: list[tuple[float, int]]
    """The second at which DELAY took each value, and that value; and then the same for the last tick."""
    counts: PlayCounts

    @classmethod
    def of(cls, game: TracedGame) -> Report:
        events, delays = game.trace["events"], game.trace["shown"]["delay"]
        closings = [
            Closing(
                tick * TICK / 1000,
                result,
                bool(events[tick] & VENOM),
                int(delays[tick]),
                *map(float, (game.bags if result == "miss" else game.heads)[tick]),
            )
            for result, flag in EVENTS.items()
            for tick in np.flatnonzero(events & flag).tolist()
        ]
        changes = np.flatnonzero(np.diff(delays, prepend=0)).tolist() + game.trace["tick"][-1:].tolist()
        steps = [(tick * TICK / 1000, int(delays[tick])) for tick in changes]
        return cls(
            Participant.of(game),
            game.file,
            game.match.summary(),
            sorted(closings),
            steps,
            PlayCounts.of(game),
        )

    def count(self, result: ClosingResult) -> int:
        return sum(closing.result == result for closing in self.closings)

    @property
    def accuracy(self) -> float:
        """The share of closings that caught the snake."""
        return self.count("catch") / max(1, len(self.closings))

    @property
    def advice(self) -> list[Advice]:
        return advise([self.counts])

    def summary(self) -> str:
        counts = ", ".join(counted(self.count(result), result, plural) for result, plural in PLURALS.items())
        return f"Accuracy {self.accuracy:.0%}: {counts}"

    def haul(self, who: str) -> str:
        """How the catches add up to the snakes that count."""
        bagged, dropped = self.figures["bagged"], self.figures["dropped"]
        catches, snoos = self.counts.catches, self.counts.snoo_catches
        if not catches:
            return f"{who} caught nothing."
        words = f"{who} caught {catches - snoos} Snee and {snoos} Snoo"
        words += f" (worth {SNOO_WORTH} each): {bagged} bagged." if snoos else "."
        return words + f" Bites cost {dropped}, leaving {bagged - dropped}." * bool(dropped)

    def record(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        return self.figures | {
            "player": self.participant.name,
            "file": self.file,
            "mouse": self.participant.mouse,
            "accuracy": self.accuracy,
            "advice": [each._asdict() for each in self.advice],
            "closings": [each._asdict() for each in self.closings],
            "delays": self.delays,
        }
