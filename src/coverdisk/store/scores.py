"""People's finished games, in one SQLite file. A score and its replay are one row."""

import json
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, datetime
from typing import Any

import msgspec

from coverdisk.core.errors import InputError, naming
from coverdisk.core.game import Game
from coverdisk.core.match import MAX_TICKS, Match
from coverdisk.core.replay import Replay
from coverdisk.store import files
from coverdisk.store.paths import home

VERSION = 1
TOP = 20
MAX_NAME = 24

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    board TEXT,
    name TEXT NOT NULL,
    score REAL NOT NULL,
    outcome TEXT NOT NULL,
    played TEXT NOT NULL,
    details TEXT NOT NULL,
    replay BLOB
);
CREATE INDEX IF NOT EXISTS ranking ON games (game, board, score DESC, id);
PRAGMA user_version = {VERSION};
COMMIT;
"""
_COLUMNS = "id, game, board, name, score, outcome, played, details"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Entry(msgspec.Struct, frozen=True):
    id: int
    game: str
    board: str | None
    """None for a game that is kept for its replay, and is on no table."""
    name: str
    score: float
    outcome: str
    played: datetime
    details: dict[str, Any]

    @property
    def date(self) -> str:
        """The day on which it was played, in local time."""
        return self.played.astimezone().date().isoformat()


def add(match: Match[Any, Any], name: str, *, ranked: bool = True) -> Entry:
    """Store a match with its replay. It goes on a table if it is `ranked` and the game agrees."""
    board = match.game.board(match) if ranked and match.outcome else None
    played = datetime.now(UTC).replace(microsecond=0)
    replay = Replay.of(match).encode() if match.ticks <= MAX_TICKS else None
    row = (match.game.name, board, name, match.score, match.outcome or "cut")
    insert = f"INSERT INTO games ({_COLUMNS}, replay) VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)"
    added, _ = _execute(insert, (*row, played.isoformat(), json.dumps(match.details), replay))
    return Entry(added, *row, played, match.details)


def rename(entry: Entry, name: str) -> Entry:
    _execute("UPDATE games SET name = ? WHERE id = ?", (name, entry.id))
    return msgspec.structs.replace(entry, name=name)


def boards(game: Game[Any, Any]) -> list[str]:
    """The game's standing tables, then any others that hold a score."""
    _, used = _execute("SELECT DISTINCT board FROM games WHERE game = ? AND board NOT NULL", (game.name,))
    return list(dict.fromkeys([*game.boards, *sorted(board for (board,) in used)]))


def top(game: str, board: str) -> list[Entry]:
    """The best scores. Of two that tie, the earlier stands higher."""
    return _entries("game = ? AND board = ? ORDER BY score DESC, id LIMIT ?", game, board, TOP)


def place(entry: Entry) -> int | None:
    """Where `entry` stands on its table, from 1, or None if it is not among the best."""
    ids = [each.id for each in top(entry.game, entry.board)] if entry.board else []
    return ids.index(entry.id) + 1 if entry.id in ids else None


def recent(game: str | None = None, limit: int = 500) -> list[Entry]:
    """The latest games, newest first, whether or not they are on a table."""
    return _entries("game = coalesce(?, game) ORDER BY id DESC LIMIT ?", game, limit)


def replay(entry: Entry) -> Replay:
    _, rows = _execute("SELECT name, replay FROM games WHERE id = ? AND replay NOT NULL", (entry.id,))
    if not rows:
        raise InputError("no replay is stored for this game")
    name, data = rows[0]
    return msgspec.structs.replace(Replay.decode(data), name=name)


def reset(game: str) -> None:
    """Delete a game's scores and their replays."""
    _execute("DELETE FROM games WHERE game = ?", (game,))


def _entries(condition: str, *values: object) -> list[Entry]:
    _, rows = _execute(f"SELECT {_COLUMNS} FROM games WHERE {condition}", values)
    try:
        return [
            msgspec.convert(
                dict(zip(Entry.__struct_fields__, (*row, json.loads(details)), strict=True)), Entry
            )
            for *row, details in rows
        ]
    except (ValueError, TypeError) as error:
        raise InputError(f"{home() / 'scores.sqlite'}: a stored score is damaged ({error})") from None


def _execute(statement: str, values: Sequence[object], retry: bool = True) -> tuple[int, list[Any]]:
    """Run one statement as a transaction. Returns the id of the row it added, and the rows it found."""
    path = home() / "scores.sqlite"
    try:
        with naming(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(path, timeout=10, isolation_level=None)) as database:
                (found,) = database.execute("PRAGMA user_version").fetchone()
                if found > VERSION:
                    raise InputError(
                        f"a newer Coverdisk wrote this file (format {found}); upgrade to open it"
                    )
                if found < VERSION:
                    database.executescript(_SCHEMA)
                cursor = database.execute(statement, values)
                return cursor.lastrowid or 0, cursor.fetchall()
    except sqlite3.Error as error:
        if not retry or getattr(error, "sqlite_errorcode", 0) & 0xFF not in _DAMAGE:
            raise InputError(f"{path}: {error}") from error
        files.set_aside(path, error)
        return _execute(statement, values, retry=False)
