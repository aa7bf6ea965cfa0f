"""Reading users' files within limits, and writing ours so that a crash leaves the old or the new."""

import io
import json
import logging
import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from coverdisk.core.errors import InputError, naming, sentence
from coverdisk.store.names import is_device

MAX_TEXT_BYTES = 2**20
_LOCK_SECONDS = 10
_RETRY_SECONDS = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 0)
_KINDS = {".csv", ".html", ".ini", ".lesson", ".py", ".replay", ".sqlite", ".toml", ".world"}

notices = logging.getLogger("coverdisk")
"""What the user should hear of, though the work goes on. The command prints it; the window shows it."""


@contextmanager
def noting_failure() -> Iterator[None]:
    """Tell the user if the block fails, and carry on."""
    try:
        yield
    except InputError as error:
        notices.warning("%s", sentence(error))


def read_bytes(path: Path, limit: int) -> bytes:
    with naming(path), path.open("rb") as file:
        data = file.read(limit + 1)
        if len(data) > limit:
            raise InputError(f"the file is larger than the limit of {limit / 2**20:g} MiB")
    return data


def decode(data: bytes, errors: str = "strict") -> str:
    """Text in UTF-8 or UTF-16, with or without a byte-order mark, and with any line ends."""
    try:
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), errors).read()
    except UnicodeError as error:
        raise InputError(f"save the file as UTF-8 ({error})") from None


def read_text(path: Path, errors: str = "strict") -> str:
    data = read_bytes(path, MAX_TEXT_BYTES)
    with naming(path):
        return decode(data, errors)


def check_outputs(*outputs: tuple[Path | None, str]) -> None:
    """Refuse, before any work, files that cannot be written or that a slip would have destroyed.

    Each is a path, or None if it is not wanted, and the suffix of its kind.
    """
    taken = set()
    for path, kind in outputs:
        if path is None:
            continue
        with naming(path):
            _check_place(path)
            if path.is_file() and path.suffix.lower() in _KINDS - {kind}:
                raise InputError(f"it would be replaced by a {kind} file; choose another name")
            if path.resolve() in taken:
                raise InputError("two outputs have this name")
            taken.add(path.resolve())


def _check_name(path: Path) -> None:
    if os.name == "nt" and path.suffix and is_device(path.name):
        raise InputError("Windows keeps this name for a device; choose another")


def _check_place(path: Path) -> None:
    _check_name(path)
    nearest = next(place for place in (path, *path.absolute().parents) if place.exists())
    if nearest.is_dir() == (nearest is path):
        raise InputError("it is a folder" if nearest is path else f"{nearest.name} is not a folder")
    if not os.access(nearest, os.W_OK):
        raise InputError("there is no permission to write there")
    if path.is_file():
        try:
            path.open("r+b").close()
        except PermissionError:
            raise InputError("another program has it open; close it there, or choose another name") from None


def write(path: Path, content: bytes | str) -> None:
    with replacing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def write_new(path: Path, content: bytes | str) -> Path:
    """Write to `path`, or to a numbered name beside it, and never over a file that another copy just made."""
    with naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        for name in _numbered(path):
            with suppress(FileExistsError):
                name.touch(exist_ok=False)
                break
    try:
        write(name, content)
    except BaseException:
        name.unlink(missing_ok=True)
        raise
    return name


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A draft that replaces `path` in one step when the block ends. Its folder is made if need be."""
    with naming(path):
        _check_name(path)
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            with path.open("wb") as file:
                yield file
            return
        path = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            _put_in_place(draft, path)
        finally:
            draft.unlink(missing_ok=True)


def _put_in_place(draft: Path, path: Path) -> None:
    """Windows cannot replace an open file. A virus scanner soon lets go, and a spreadsheet does not."""
    for wait in _RETRY_SECONDS:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(wait)
    draft.rename(spare := unused(path))
    notices.warning("%s is open in another program, so this is saved as %s.", path, spare.name)


def _numbered(path: Path) -> Iterator[Path]:
    return (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))


def unused(path: Path) -> Path:
    """`path`, or the first numbered name beside it that no file has."""
    return next(name for name in _numbered(path) if not name.exists())


def set_aside(path: Path, cause: object) -> None:
    """Keep a damaged store under another name, and tell the user."""
    kept = unused(path.with_stem(f"{path.stem}-damaged"))
    with naming(path):
        path.rename(kept)
    notices.warning("%s is damaged (%s). It is kept as %s, and a new one starts.", path, cause, kept.name)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other copies of the program from changing `path` during the block."""
    from filelock import FileLock  # slow to import, and most runs save nothing

    lock = FileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_SECONDS, is_singleton=True)
    with naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
