"""All that is in the laboratory, as one saved world.

The file is the first copy's `.world`. A second copy, the fork and any notes are further entries of that zip.
So whatever opens a world opens it, and a crash cannot leave the two copies at different steps.
"""

from __future__ import annotations

import copy
import io
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Final

import msgspec
from msgspec import Meta

from coverdisk.core.errors import InputError, naming
from coverdisk.games.ecology.game import Run
from coverdisk.games.ecology.saves import world_file
from coverdisk.store import files

MAX_NOTES_BYTES: Final = 4 * 2**20
_ABOUT: Final = "laboratory.json"
_TWIN: Final = "B.world"


class Fork(msgspec.Struct, frozen=True):
    """Where two copies parted."""

    tick: Annotated[int, Meta(ge=0, le=2**53)]
    steps: Annotated[int, Meta(ge=0, le=2**53)]
    """How many steps of their logs they share."""
    edits: Annotated[int, Meta(ge=0, le=2**53)]
    """How many of their edits they share."""


class _About(msgspec.Struct):
    fork: Fork | None = None
    notes: dict[str, Any] = {}
    summary: str = ""


@dataclass
class Work:
    runs: list[Run]
    """One, or the two copies of a fork."""
    fork: Fork | None = None
    notes: dict[str, Any] = field(default_factory=dict)
    """Whatever JSON a side panel wants kept with the world, such as a lesson and its answers."""

    @property
    def summary(self) -> str:
        """What tells it from others in a list."""
        world, edited = self.runs[0].world, any(run.options.edits or run.options.deeds for run in self.runs)
        return (
            f"{world.scenario.title}, step {world.tick:,}{', changed' * edited}{', forked' * bool(self.fork)}"
        )

    def snapshot(self) -> Work:
        return Work([run.fork() for run in self.runs], self.fork, copy.deepcopy(self.notes))


def pack(work: Work) -> bytes:
    about = msgspec.json.encode(_About(work.fork, work.notes, work.summary))
    if len(about) > MAX_NOTES_BYTES:
        raise InputError(f"the notes kept with a world are limited to {MAX_NOTES_BYTES // 2**20} MiB")
    packed = io.BytesIO(world_file.pack(work.runs[0]))
    with zipfile.ZipFile(packed, "a") as archive:
        archive.writestr(_ABOUT, about)
        for twin in work.runs[1:]:
            archive.writestr(_TWIN, world_file.pack(twin))
    return packed.getvalue()


def save(path: Path, work: Work) -> None:
    files.write(path, pack(work))


def notes_in(path: Path) -> dict[str, Any]:
    """Far quicker than `load`."""
    with naming(path), world_file.opened(path) as archive:
        return _about(archive).notes


def summary_in(path: Path) -> str:
    with naming(path), world_file.opened(path) as archive:
        return _about(archive).summary


def _about(archive: zipfile.ZipFile) -> _About:
    if _ABOUT not in archive.namelist():
        return _About()
    return msgspec.json.decode(world_file.entry(archive, _ABOUT, MAX_NOTES_BYTES), type=_About)


def load(path: Path) -> Work:
    with naming(path), world_file.opened(path) as archive:
        runs, about = [world_file.unpack(archive)], _about(archive)
        if about.fork:
            packed = world_file.entry(archive, _TWIN, path.stat().st_size)  # it is stored whole
            with world_file.opened(io.BytesIO(packed)) as twin:
                runs.append(world_file.unpack(twin))
    return Work(runs, about.fork, about.notes)
