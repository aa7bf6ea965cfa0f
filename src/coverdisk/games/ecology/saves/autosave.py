"""The worlds that the window keeps by itself. Only the user deletes one."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

import msgspec

from coverdisk.core.errors import naming
from coverdisk.games.ecology.game import Run
from coverdisk.games.ecology.saves import best_times, work_file, world_file
from coverdisk.games.ecology.saves.work_file import Work
from coverdisk.store import files
from coverdisk.store.names import slug
from coverdisk.store.paths import home

_WRITER: Final = ThreadPoolExecutor(1, "autosave")


class Kept(NamedTuple):
    """A kept world's file, as it was at one moment. Any later save of it differs."""

    path: Path
    nanoseconds: int
    size: int
    inode: int

    @classmethod
    def at(cls, path: Path) -> Kept | None:
        with naming(path), suppress(FileNotFoundError):
            found = path.stat()
            return cls(path, found.st_mtime_ns, found.st_size, found.st_ino)
        return None


def folder() -> Path:
    return home() / "ecology" / "recent"


def recent() -> list[Kept]:
    """The kept worlds, latest first."""
    with naming(folder()):
        paths = [path for path in folder().glob(f"*{world_file.SUFFIX}") if "-damaged" not in path.stem]
    return sorted(filter(None, map(Kept.at, paths)), key=lambda kept: -kept.nanoseconds)


def delete(worlds: Iterable[Kept]) -> None:
    """One that another window has saved since it was listed stays."""
    with files.locked(folder()):
        for kept in worlds:
            if Kept.at(kept.path) == kept:
                with naming(kept.path):
                    kept.path.unlink()


def file_name(run: Run) -> str:
    return slug(run.world.scenario.title[:40]).replace("-damaged", "") or "world"


class Autosave:
    """Keeps `work` in a file of its own. Work that nobody has run or changed since needs none."""

    def __init__(self, work: Work, kept: Kept | None = None) -> None:
        self.work = work
        self._kept = kept
        self._saved = _progress(work)
        self._writing: Future[None] | None = None

    @classmethod
    def reopen(cls, path: Path) -> Autosave | None:
        """A kept world, or None if it was damaged and has been set aside."""
        kept = Kept.at(path)  # first, so that a save by another window meanwhile shows later
        try:
            return cls(work_file.load(path), kept)
        except world_file.DamageError as error:
            files.set_aside(path, error)
            return None

    def keep(self) -> None:
        if self._writing:
            self._writing.result()
        if _progress(self.work) != self._saved:
            self._write(self.work)

    def keep_in_background(self) -> None:
        """Only the snapshot is taken on the caller's thread."""

        def write(work: Work) -> None:
            with files.noting_failure():
                self._write(work)

        if (not self._writing or self._writing.done()) and _progress(self.work) != self._saved:
            self._writing = _WRITER.submit(write, self.work.snapshot())

    def keep_apart(self, run: Run) -> None:
        """Keep one of its runs as a world of its own."""
        Autosave(self.work)._write(Work([run], notes=self.work.notes))

    def _write(self, work: Work) -> None:
        packed = work_file.pack(work)
        with files.locked(folder()):
            if self._kept and self._kept == Kept.at(self._kept.path):
                files.write(path := self._kept.path, packed)
            else:  # it is new, or another window has gone on with the same world
                path = files.write_new(folder() / f"{file_name(work.runs[0])}{world_file.SUFFIX}", packed)
            self._kept, self._saved = Kept.at(path), _progress(work)
        for run in work.runs:
            best_times.record(run.world)


def _progress(work: Work) -> object:
    """Differs whenever there is something new to save."""
    return [run.ticks for run in work.runs], work.fork, msgspec.json.encode(work.notes)
