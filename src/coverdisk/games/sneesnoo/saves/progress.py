"""How each player is getting on, as their stored games show it: their best, their rank and their rating."""

from collections.abc import Sequence
from statistics import median
from typing import Final

from coverdisk.games.sneesnoo.content.ranks import Rank, rank_of
from coverdisk.games.sneesnoo.game import GAME
from coverdisk.store import scores
from coverdisk.store.scores import Entry

RATED_GAMES: Final = 5


def histories() -> dict[tuple[str, str], list[Entry]]:
    """The ranked games of each name on each table, oldest first. The latest player comes first."""
    found: dict[tuple[str, str], list[Entry]] = {}
    for entry in scores.recent(GAME.name):
        if entry.board:
            found.setdefault((entry.name, entry.board), []).append(entry)
    return {player: entries[::-1] for player, entries in found.items()}


def history_to(entry: Entry) -> list[Entry]:
    """Its player's games on its table, up to and including it."""
    return [each for each in histories().get((entry.name, entry.board or ""), ()) if each.id <= entry.id]


def best(games: Sequence[Entry]) -> float:
    return max((each.score for each in games), default=0.0)


def promotion(games: Sequence[Entry]) -> Rank | None:
    """The rank that the last of `games` earned, if the others had not."""
    rank = rank_of(best(games))
    return rank if rank != rank_of(best(games[:-1])) else None


def settled(entry: Entry) -> int:
    return int(entry.details["settled_delay"])


def rating(games: Sequence[Entry]) -> int:
    """The median settled DELAY of the latest games. Lower is better."""
    return round(median(map(settled, games[-RATED_GAMES:])))
