"""A player's skill rating, which is the DELAY that they settle at, and how it has moved."""

from collections.abc import Sequence
from statistics import median
from typing import Final

from coverdisk.games.sneesnoo.game import GAME
from coverdisk.store import scores
from coverdisk.store.scores import Entry

RATED_GAMES: Final = 5
HARD: Final = 80
"""By the manual, play gets hard at this DELAY, and few can cope at `FEW_COPE`."""
FEW_COPE: Final = 60
_GRADES = {FEW_COPE: "one of the few", HARD: "champion", 100: "skilled", 150: "casual"}
_MOST_GAMES = 100_000


def histories(board: str) -> dict[str, list[Entry]]:
    """Each player's ranked games on one table, oldest first. The latest player comes first."""
    found: dict[str, list[Entry]] = {}
    for entry in scores.recent(GAME.name, _MOST_GAMES):
        if entry.board == board:
            found.setdefault(entry.name, []).append(entry)
    return {name: entries[::-1] for name, entries in found.items()}


def settled(entry: Entry) -> int:
    return int(entry.details["settled_delay"])


def rating(games: Sequence[Entry]) -> int:
    """The median settled DELAY of the latest games. Lower is better."""
    return round(median(map(settled, games[-RATED_GAMES:])))


def grade(delay: int) -> str:
    return next((word for limit, word in _GRADES.items() if delay <= limit), "novice")
