"""TOML files that follow a schema and that people may edit. Each carries a `version`."""

import reprlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from coverdisk.core.errors import InputError, naming
from coverdisk.core.options import Schema, change, convert, describe, snake_case
from coverdisk.core.toml import parse
from coverdisk.store import files

S = TypeVar("S", bound=Schema)

VERSION = 1


def content(table: Mapping[str, Any]) -> dict[str, Any]:
    """A parsed file without its version, which a file written by hand may leave out."""
    version = next((value for key, value in table.items() if snake_case(key) == "version"), VERSION)
    if not (isinstance(version, int | str) and str(version).isdecimal()) or int(version) < 1:
        raise InputError(f"version must be a whole number from 1, not {reprlib.repr(version)}")
    if int(version) > VERSION:
        raise InputError(f"a newer Coverdisk wrote this file (format {version}); upgrade to open it")
    return {key: value for key, value in table.items() if snake_case(key) != "version"}


def load(path: Path, schema: type[S]) -> S:
    text = files.read_text(path)
    with naming(path):
        return loads(text, schema)


def loads(text: str, schema: type[S]) -> S:
    return convert(content(parse(text)), schema)


def check_output(path: Path, schema: type[Schema], noun: str) -> None:
    """Like `files.check_outputs`. Many kinds of file end in `.toml`, and only the same kind is replaced."""
    files.check_outputs((path, ".toml"))
    if path.is_file() and path.stat().st_size:
        try:
            load(path, schema)
        except InputError:
            raise InputError(f"{path}: it is there already, and is no {noun}; choose another name") from None


def dumps(value: Schema) -> str:
    import tomlkit  # slow to import, and most runs save nothing

    return tomlkit.dumps({"version": VERSION, **_without_none(msgspec.to_builtins(value))})


def save(path: Path, value: Schema) -> None:
    write(path, dumps(value))


def write(path: Path, text: str) -> None:
    if len(text.encode()) > files.MAX_TEXT_BYTES:
        raise InputError(
            f"{path}: this would be larger than the limit of {files.MAX_TEXT_BYTES // 2**20} MiB"
        )
    files.write(path, text)


def _without_none(value: Any) -> Any:
    """TOML has no null, so a key that is unset is left out."""
    if isinstance(value, dict):
        return {key: _without_none(item) for key, item in value.items() if item is not None}
    return [_without_none(item) for item in value] if isinstance(value, list | tuple) else value


class Stored(Generic[S]):
    """A file that the program keeps for itself, such as settings or progress.

    It holds only what has been set, so the rest follows the defaults. A save keeps the user's
    comments, and what another running copy has saved.
    """

    def __init__(self, path: Path, schema: type[S]) -> None:
        self.path = path
        self.schema = schema

    def load(self) -> S:
        table = parse(self._text())
        with naming(self.path):
            return convert(content(table), self.schema)

    def update(self, changes: Mapping[str, Any], check: Callable[[S], object] = lambda values: None) -> S:
        """Validate and store `changes`, and return all the values. A bad change stores nothing."""
        import tomlkit

        keys = {snake_case(key.partition(".")[0]) for key in changes}
        replaced = {snake_case(key) for key in changes}
        with files.locked(self.path):
            text = self._text()
            with naming(self.path):
                # A wrong value in the file must not block the change that corrects it.
                kept = {k: v for k, v in content(parse(text)).items() if snake_case(k) not in replaced}
                stored = convert(kept, self.schema)
            values = change(stored, changes)
            check(values)
            document = tomlkit.parse(text)
            spelt = {snake_case(key): key for key in document}
            document[spelt.get("version", "version")] = VERSION
            for key in sorted(keys, key=list(describe(self.schema)).index):
                value = _without_none(msgspec.to_builtins(getattr(values, key)))
                if value is None:
                    document.pop(spelt.get(key, key), None)
                else:
                    document[spelt.get(key, key)] = value
            write(self.path, tomlkit.dumps(document))
        return values

    def modify(self, changes: Callable[[S], Mapping[str, Any]]) -> S:
        """Like `update`, for changes that depend on what is stored now."""
        with files.locked(self.path):
            return self.update(changes(self.load()))

    def reset(self) -> None:
        """Go back to the defaults. A file from a newer version is refused."""
        with files.locked(self.path):
            table = parse(self._text())
            with naming(self.path):
                content(table)
                self.path.unlink(missing_ok=True)

    def _text(self) -> str:
        """The file as valid TOML: empty if there is none, or if it had to be set aside."""
        with naming(self.path):
            if not self.path.exists():
                return ""
        data = files.read_bytes(self.path, files.MAX_TEXT_BYTES)
        try:
            parse(text := files.decode(data))
        except InputError as error:
            files.set_aside(self.path, error)
            return ""
        return text
