"""The ladder's rungs. They are read from the shipped files, so no file of the user's can stand in for one."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Final

from coverdisk.core.options import Schema, change
from coverdisk.games.slam.content.personality import OPPONENTS, Personality
from coverdisk.games.slam.content.table import TABLES, Table
from coverdisk.store import documents

POINTS: Final = 7
CHAMPION: Final = "killer-charlie"


class _Entry(Schema, frozen=True):
    key: str
    opponent: str = ""
    table: str = "classic"
    changes: dict[str, Any] = {}  # noqa: RUF012  (msgspec makes a new one each time)


class _Listing(Schema, frozen=True):
    rungs: tuple[_Entry, ...]


@dataclass(frozen=True)
class Rung:
    key: str
    """What progress is stored under, so it must never change."""
    rival: Personality
    table: Table


@cache
def rungs() -> tuple[Rung, ...]:
    """From the bottom."""

    def rung(entry: _Entry) -> Rung:
        rival = documents.load(OPPONENTS.shipped / f"{entry.opponent or entry.key}.toml", Personality)
        table = documents.load(TABLES.shipped / f"{entry.table}.toml", Table)
        return Rung(entry.key, change(rival, entry.changes), table)

    return tuple(map(rung, documents.load(Path(__file__).with_suffix(".toml"), _Listing).rungs))


def above(rung: Rung) -> Rung | None:
    return next(iter(rungs()[rungs().index(rung) + 1 :]), None)
