"""Named TOML files of one kind (stages, tables, scenarios): those we ship, and the user's own."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Final, Generic

from coverdisk.core.errors import InputError, naming, unknown
from coverdisk.core.game import may_read_files
from coverdisk.core.options import snake_case
from coverdisk.core.toml import parse
from coverdisk.store import documents, files
from coverdisk.store.documents import S
from coverdisk.store.names import slug
from coverdisk.store.paths import home

_FIRST_TABLE: Final = re.compile(r"^[ \t]*\[[^,\n]*$", re.MULTILINE)


@dataclass(frozen=True)
class Shelf(Generic[S]):
    """A file answers to its own name, and to any spelling that has the same slug if no other file does."""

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
        return {**_index(self.shipped), **_index(self.folder)}

    def name_of(self, path: Path) -> str:
        """The name that a file on the shelf answers to."""
        return next((name for name, each in self.paths().items() if each == path), slug(path.stem))

    def is_shipped(self, name: str) -> bool:
        return slug(name) in _index(self.shipped)

    def find(self, name: str) -> Path:
        """The file for a name on the shelf, or for a path."""
        if not may_read_files.get():
            raise InputError(f"the {self.noun} {name[:60]!r} is only named, where it must be given in full")
        if Path(name).suffix.lower() == ".toml" or len(Path(name).parts) > 1:
            return Path(name)
        paths = self.paths()
        if name in paths:
            return paths[name]
        alike = [path for key, path in paths.items() if slug(key) == slug(name)]
        if not alike:
            raise unknown(self.noun, name, paths)
        if len(alike) > 1:
            raise InputError(f"the {self.noun} {name!r} could be {' or '.join(path.stem for path in alike)}")
        return alike[0]

    def load(self, name: str) -> S:
        path = self.find(name)
        text = files.read_text(path)
        with naming(path):
            item: S = _checked(self, text)
        return item

    def save(self, name: str, item: S) -> Path:
        path = self.place_for(name)
        self.check(item)
        documents.save(path, item)
        return path

    def place_for(self, name: str) -> Path:
        """The user's file for a name, which may be there already."""
        if not slug(name):
            raise InputError(f"the {self.noun}'s name needs a letter or a digit")
        own = _index(self.folder)
        return own.get(name) or own.get(slug(name)) or self.folder / f"{slug(name)}.toml"


def heading(path: Path) -> dict[str, Any]:
    """A file's keys above its first table, unchecked: enough for a list, and far quicker than `load`."""
    with suppress(InputError):
        top = _FIRST_TABLE.split(files.read_text(path), maxsplit=1)[0]
        return {snake_case(key): value for key, value in parse(top).items()}
    return {}


@lru_cache(maxsize=1024)
def _checked(shelf: Shelf[Any], text: str) -> Any:
    item = documents.loads(text, shelf.schema)
    shelf.check(item)
    return item


def _index(folder: Path) -> Mapping[str, Path]:
    try:
        return _named(folder, tuple(os.listdir(folder)))  # noqa: PTH208
    except OSError:
        return {}


@lru_cache(maxsize=32)
def _named(folder: Path, file_names: tuple[str, ...]) -> Mapping[str, Path]:
    """Each file by its slug. Those that share a slug go by their exact names."""
    alike: dict[str, list[Path]] = defaultdict(list)
    for file_name in sorted(file_names):
        if file_name.lower().endswith(".toml") and not file_name.startswith("."):
            alike[slug(file_name[:-5])].append(folder / file_name)
    return {
        name if name and len(paths) == 1 else path.stem: path
        for name, paths in alike.items()
        for path in paths
    }
