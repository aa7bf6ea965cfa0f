"""Reading users' files within limits, and writing ours so that a crash leaves the old or the new."""

import io
import json
import logging
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from coverdisk.core.errors import InputError, naming, sentence

MAX_TEXT_BYTES = 2**20
_LOCK_SECONDS = 10
_KINDS = {".csv", ".html", ".ini", ".py", ".replay", ".sqlite", ".toml", ".world"}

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


def _check_place(path: Path) -> None:
    nearest = next(place for place in (path, *path.absolute().parents) if place.exists())
    if nearest.is_dir() == (nearest is path):
        raise InputError("it is a folder" if nearest is path else f"{nearest.name} is not a folder")
    if not os.access(nearest, os.W_OK):
        raise InputError("there is no permission to write there")


def write(path: Path, content: bytes | str) -> None:
    """Replace `path` in one step, making its folder if need be."""
    with naming(path):
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            path.write_bytes(_as_bytes(content))
            return
        path = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(_as_bytes(content))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def _as_bytes(content: bytes | str) -> bytes:
    return content.encode() if isinstance(content, str) else content


def unused(path: Path) -> Path:
    """`path`, or the first numbered name beside it that no file has."""
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not name.exists())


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
