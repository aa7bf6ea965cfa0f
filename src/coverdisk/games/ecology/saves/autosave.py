"""What the window remembers by itself: the latest worlds, and each scenario's best time in balance."""

import os
from pathlib import Path
from typing import Final

import msgspec

from coverdisk.core.errors import naming
from coverdisk.core.options import Schema
from coverdisk.games.ecology.game import Run
from coverdisk.games.ecology.saves import world_file
from coverdisk.store import files
from coverdisk.store.documents import Stored
from coverdisk.store.names import slug
from coverdisk.store.paths import home

KEPT: Final = 12


class _Records(Schema, frozen=True):
    best: dict[str, int] = msgspec.field(default_factory=dict)
    """Ticks, by the scenario's title."""


def _records() -> Stored[_Records]:
    return Stored(home() / "ecology" / "records.toml", _Records)


def _folder() -> Path:
    return home() / "ecology" / "recent"


def best_times() -> dict[str, int]:
    return _records().load().best


def recent() -> list[Path]:
    """The kept worlds, latest first."""
    with naming(_folder()):
        sound = (path for path in _folder().glob(f"*{world_file.SUFFIX}") if "-damaged" not in path.stem)
        return sorted(sound, key=os.path.getmtime, reverse=True)


def keep(run: Run, path: Path | None) -> Path | None:
    """Save a run over its `path`, or as a new recent world, and return where. One not begun is dropped."""
    title, best = run.world.scenario.title, run.world.clock.best
    if path or (run.ticks and len(run.world.creatures)) or run.killed:
        with files.locked(_folder()):
            path = path or files.unused(_folder() / f"{file_name(run)}{world_file.SUFFIX}")
            world_file.save(path, run)
            for old in recent()[KEPT:]:
                with naming(old):
                    old.unlink()
    if best > best_times().get(title, 0):
        _records().modify(lambda old: {"best": old.best | {title: max(best, old.best.get(title, 0))}})
    return path


def file_name(run: Run) -> str:
    return slug(run.world.scenario.title[:40]).replace("-damaged", "") or "world"


def reopen(path: Path) -> Run | None:
    """A kept world, or None if it was damaged and has been set aside."""
    try:
        return world_file.load(path)
    except world_file.DamageError as error:
        files.set_aside(path, error)
        return None
