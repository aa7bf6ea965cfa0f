"""Named TOML files of one kind (stages, tables, scenarios): those we ship, and the user's own."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic

from coverdisk.core.errors import InputError, naming, unknown
from coverdisk.core.game import may_read_files
from coverdisk.store import documents
from coverdisk.store.documents import S
from coverdisk.store.paths import home


def slug(name: str) -> str:
    """The file name for a title: `Killer Charlie` is `killer-charlie`."""
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-")


@dataclass(frozen=True)
class Shelf(Generic[S]):
    noun: str
    schema: type[S]
    shipped: Path
    """The folder of those that come with the game."""
    under_home: str
    """Where the user's own are kept. Users have files there, so it must never change."""
    check: Callable[[S], None] = lambda item: None
    """Raises `InputError` for an item that is well formed and still cannot be used."""

    @property
    def folder(self) -> Path:
        return home() / self.under_home

    def paths(self) -> dict[str, Path]:
        """Every file by name, shipped ones first. A user's file of the same name takes its place."""
        found = (path for folder in (self.shipped, self.folder) for path in sorted(folder.glob("*")))
        return {slug(path.stem): path for path in found if path.suffix.lower() == ".toml"}

    def find(self, name: str) -> Path:
        """The file for a name on the shelf, or for a path."""
        if not may_read_files.get():
            raise InputError(f"the {self.noun} {name[:60]!r} is only named, where it must be given in full")
        if Path(name).suffix.lower() == ".toml" or len(Path(name).parts) > 1:
            return Path(name)
        paths = self.paths()
        if slug(name) not in paths:
            raise unknown(self.noun, name, paths)
        return paths[slug(name)]

    def load(self, name: str) -> S:
        path = self.find(name)
        item = documents.load(path, self.schema)
        with naming(path):
            self.check(item)
        return item

    def save(self, name: str, item: S) -> Path:
        if not slug(name):
            raise InputError(f"the {self.noun}'s name needs a letter or a digit")
        self.check(item)
        path = self.folder / f"{slug(name)}.toml"
        documents.save(path, item)
        return path
