"""Noticing that a stage's file has been saved, added or removed."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Final

_LOOK_EVERY: Final = 0.4  # seconds


class StageWatcher:
    def __init__(self, paths: Callable[[], Iterable[Path]]) -> None:
        self._paths = paths
        self._until_look = _LOOK_EVERY
        self._seen = self._look()

    def changed(self, seconds: float) -> set[Path]:
        self._until_look -= seconds
        if self._until_look > 0:
            return set()
        before, self._seen, self._until_look = self._seen, self._look(), _LOOK_EVERY
        return {path for path, _, _ in before ^ self._seen}

    def _look(self) -> set[tuple[Path, int, int]]:
        seen = set()
        for path in self._paths():
            with suppress(OSError):  # some editors remove a file for a moment as they save it
                status = path.stat()
                seen.add((path, status.st_mtime_ns, status.st_size))
        return seen
