"""Opponents and tables as a menu lists them, without loading each."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from coverdisk.core.errors import InputError
from coverdisk.store.shelf import Shelf, heading


def titles(shelf: Shelf[Any]) -> dict[str, str]:
    """The name in each file, by its key. A name that several share is followed by the key."""
    names = {key: str(heading(path).get("name", key)) for key, path in shelf.paths().items()}
    uses = Counter(names.values())
    return {key: f"{name} ({key})" if uses[name] > 1 else name for key, name in names.items()}


def file_of(shelf: Shelf[Any], option: object) -> Path | None:
    """The file that an option names, if it names one."""
    with suppress(InputError):
        return shelf.find(option) if isinstance(option, str) else None
    return None
