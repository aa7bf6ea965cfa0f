"""Replays as files."""

from pathlib import Path

from coverdisk.core.errors import naming
from coverdisk.core.replay import MAX_BYTES, Replay
from coverdisk.store import files


def load(path: Path) -> Replay:
    data = files.read_bytes(path, MAX_BYTES)
    with naming(path):
        return Replay.decode(data)


def save(path: Path, replay: Replay) -> None:
    files.write(path, replay.encode())
