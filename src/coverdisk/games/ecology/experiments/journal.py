"""A sweep's finished runs, kept in a file as they come, so that an interrupted sweep can resume."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from coverdisk.core.errors import naming
from coverdisk.store import files


@dataclass(frozen=True)
class Journal:
    """Each line holds the name of a sweep, the fingerprint of a run, and its result.

    Several sweeps may share a file. Each may use the others' results, and removes only its own.
    """

    path: Path
    sweep: str

    def results(self) -> dict[str, dict[str, Any]]:
        return {fingerprint: result for _, fingerprint, result in self._entries()}

    def add(self, fingerprint: str, result: dict[str, Any]) -> None:
        with naming(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps([self.sweep, fingerprint, result]))

    def close(self) -> None:
        """Forget this sweep, whose results are safe elsewhere."""
        if others := [json.dumps(entry) for entry in self._entries() if entry[0] != self.sweep]:
            files.write(self.path, "\n".join(others))
        else:
            with naming(self.path):
                self.path.unlink(missing_ok=True)

    def _entries(self) -> Iterator[tuple[str, str, dict[str, Any]]]:
        if self.path.is_file():
            with naming(self.path), self.path.open("rb") as lines:
                for line in lines:
                    with suppress(ValueError, RecursionError):  # cut short, so that run is done again
                        yield msgspec.convert(json.loads(line), tuple[str, str, dict[str, Any]])
