"""People's finished games, in one SQLite file. A score and its replay are one row."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import chain
from typing import Any

import msgspec

from coverdisk import catalogue
from coverdisk.core.errors import InputError, naming
from coverdisk.core.game import Game
from coverdisk.core.match import MAX_TICKS, Match
from coverdisk.core.replay import Replay
from coverdisk.core.rulebook import Played
from coverdisk.store import files
from coverdisk.store.paths import home

VERSION = 2
TOP = 20
MAX_NAME = 24

_UPGRADES = (
    (
        """CREATE TABLE IF NOT EXISTS games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            game TEXT NOT NULL,
            board TEXT,
            name TEXT NOT NULL,
            score REAL NOT NULL,
            outcome TEXT NOT NULL,
            played TEXT NOT NULL,
            details TEXT NOT NULL,
            replay BLOB
        )""",
        "CREATE INDEX IF NOT EXISTS ranking ON games (game, board, score DESC, id)",
    ),
    (
        "ALTER TABLE games ADD COLUMN boards_version INTEGER NOT NULL DEFAULT 1",
        "CREATE INDEX filing ON games (game, boards_version) WHERE board NOT NULL",
    ),
)
"""The statements that lead from each version of the file to the next."""
_COLUMNS = "id, game, board, name, score, outcome, played, details"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_UNWRITABLE = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_CANTOPEN)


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
    size: int = 0
    """The bytes that its replay takes."""

    @property
    def date(self) -> str:
        """The day on which it was played, in local time."""
        return self.played.astimezone().date().isoformat()


def add(match: Match[Any, Any], name: str, *, ranked: bool = True) -> Entry:
    """Store a match with its replay. It goes on a table if it is `ranked` and the game agrees."""
    game, outcome = match.game, match.outcome
    board = game.board(Played(match.options, match.players, outcome)) if ranked and outcome else None
    played = datetime.now(UTC).replace(microsecond=0)
    replay = Replay.of(match).encode() if match.ticks <= MAX_TICKS else None
    row = (game.name, board, name, match.score, outcome or "cut")
    insert = f"INSERT INTO games ({_COLUMNS}, replay, boards_version) VALUES (NULL{', ?' * 9})"
    added, _ = _execute(
        insert, (*row, played.isoformat(), json.dumps(match.details), replay, game.boards_version)
    )
    return Entry(added, *row, played, match.details, len(replay or b""))


def rename(entry: Entry, name: str) -> Entry:
    _execute("UPDATE games SET name = ? WHERE id = ?", (name, entry.id))
    return msgspec.structs.replace(entry, name=name)


def boards(game: Game[Any, Any]) -> list[str]:
    """The game's standing tables, then any others that hold a score."""
    _refile(game.name)
    _, used = _execute("SELECT DISTINCT board FROM games WHERE game = ? AND board NOT NULL", (game.name,))
    return list(dict.fromkeys([*game.boards, *sorted(board for (board,) in used)]))


def top(game: str, board: str) -> list[Entry]:
    """The best scores. Of two that tie, the earlier stands higher."""
    _refile(game)
    return _entries("game = ? AND board = ? ORDER BY score DESC, id LIMIT ?", game, board, TOP)


def best(game: str, board: str, name: str) -> Entry | None:
    """A player's own best on a table, however far down it."""
    _refile(game)
    found = _entries("game = ? AND board = ? AND name = ? ORDER BY score DESC, id LIMIT 1", game, board, name)
    return found[0] if found else None


def names() -> list[str]:
    """Everyone who has a score on a table, latest first."""
    _, rows = _execute("SELECT name FROM games WHERE board NOT NULL GROUP BY name ORDER BY max(id) DESC", ())
    return [name for (name,) in rows]


def place(entry: Entry) -> int | None:
    """Where `entry` stands on its table, from 1, or None if it is not among the best."""
    ids = [each.id for each in top(entry.game, entry.board)] if entry.board else []
    return ids.index(entry.id) + 1 if entry.id in ids else None


def recent(game: str | None = None, limit: int = -1, offset: int = 0) -> list[Entry]:
    """The games, newest first, whether or not they are on a table. With no `limit`, all of them."""
    for name in [game] if game else catalogue.NAMES:
        _refile(name)
    return _entries("game = coalesce(?, game) ORDER BY id DESC LIMIT ? OFFSET ?", game, limit, offset)


def count(game: str | None = None) -> int:
    _, [(games,)] = _execute("SELECT count(*) FROM games WHERE game = coalesce(?, game)", (game,))
    return int(games)


def disk_used(game: str | None = None) -> int:
    """The bytes that the replays take."""
    _, [(size,)] = _execute("SELECT total(length(replay)) FROM games WHERE game = coalesce(?, game)", (game,))
    return int(size)


def replay(entry: Entry) -> Replay:
    _, rows = _execute("SELECT name, replay FROM games WHERE id = ? AND replay NOT NULL", (entry.id,))
    if not rows:
        raise InputError("no replay is stored for this game")
    name, data = rows[0]
    return msgspec.structs.replace(Replay.decode(data), name=name)


def reset(game: str) -> None:
    """Delete a game's scores and their replays."""
    _execute("DELETE FROM games WHERE game = ?", (game,))
    _shrink()


def delete(entries: Iterable[Entry]) -> None:
    ids = json.dumps([entry.id for entry in entries])
    _execute("DELETE FROM games WHERE id IN (SELECT value FROM json_each(?))", (ids,))
    _shrink()


def _shrink() -> None:
    with suppress(InputError):  # it needs room for a copy; without it, later games reuse the space
        _execute("VACUUM", ())


def _refile(name: str) -> None:
    """Move games that were ranked under older rules to the tables that their replays now call for."""
    game = catalogue.game(name)
    stale = "game = ? AND boards_version < ? AND board NOT NULL"
    moves = {}
    for entry in _entries(stale, name, game.boards_version):
        moves[entry.id] = entry.board
        with suppress(InputError):  # with no sound replay, it stays where it is
            stored = replay(entry)
            moves[entry.id] = game.board(Played(stored.options_for(game), stored.bots, stored.outcome))
    if moves:
        move = "UPDATE games SET board = value, boards_version = ? FROM json_each(?) WHERE games.id = 0 + key"
        with files.noting_failure():
            _execute(move, (game.boards_version, json.dumps(moves)))


def _entries(condition: str, *values: object) -> list[Entry]:
    _, rows = _execute(f"SELECT {_COLUMNS}, ifnull(length(replay), 0) FROM games WHERE {condition}", values)
    try:
        return [
            msgspec.convert(
                dict(zip(Entry.__struct_fields__, (*row, json.loads(details), size), strict=True)), Entry
            )
            for *row, details, size in rows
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
                    _upgrade(database, or_view=found == 1 and statement.startswith("SELECT"))
                cursor = database.execute(statement, values)
                return cursor.lastrowid or 0, cursor.fetchall()
    except sqlite3.Error as error:
        if not retry or _code_of(error) not in _DAMAGE:
            raise InputError(f"{path}: {error}") from error
        files.set_aside(path, error)
        return _execute(statement, values, retry=False)


def _upgrade(database: sqlite3.Connection, or_view: bool) -> None:
    """With `or_view`, a file that cannot be written is read through a view that has the new column."""
    try:
        database.execute("BEGIN IMMEDIATE")
        (found,) = database.execute("PRAGMA user_version").fetchone()  # another copy may have got here first
        for statement in chain(*_UPGRADES[found:]):
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {VERSION}")
        database.execute("COMMIT")
    except sqlite3.Error as error:
        if not or_view or _code_of(error) not in _UNWRITABLE:
            raise
        database.rollback()
        database.execute("PRAGMA temp_store = MEMORY")
        database.execute("CREATE TEMP VIEW games AS SELECT *, 1 AS boards_version FROM main.games")


def _code_of(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
