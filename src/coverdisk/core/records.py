"""Plain records, declared as annotated classes and stored in NumPy arrays.

    class Snake(Record):
        venomous: bool
        body: Annotated[Array[Cell], Size(13)]

mypy reads the class, and Numba reads the record type derived from it. Numbers are always 64 bits
wide, because narrower types behave differently compiled and interpreted.
"""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Protocol, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from coverdisk.core.memo import memo

T = TypeVar("T")
R = TypeVar("R", bound="Record")

Records: TypeAlias = NDArray[Any]
"""A one-dimensional array of records."""

_WORD = 8  # bytes
_SCALARS = {int: np.int64, float: np.float64, bool: np.bool_}


class Record:
    """Base of record declarations. A field is an int, float, bool, record or sized `Array` of one."""


class Array(Protocol[T]):
    """A fixed run of items inside a record, or an array of records, as rules see it."""

    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, item: T, /) -> None: ...
    def __iter__(self) -> Iterator[T]: ...
    def __len__(self) -> int: ...


@dataclass(frozen=True)
class Size:
    """The length of an `Array` field."""

    length: int


@memo
def _fields(kind: type[Record]) -> dict[str, tuple[Any, int | None]]:
    """Each field's item type, and its length if it is an array."""
    fields: dict[str, tuple[Any, int | None]] = {}
    for name, hint in get_type_hints(kind, include_extras=True).items():
        base, *marks = get_args(hint) if get_origin(hint) is Annotated else (hint,)
        length = next((mark.length for mark in marks if isinstance(mark, Size)), None)
        fields[name] = (base if length is None else get_args(base)[0], length)
    return fields


@memo
def dtype_of(kind: type[Record]) -> np.dtype[Any]:
    """The NumPy type of `kind`. Its items have attributes, so the rules also run uncompiled."""
    formats, offsets, end = [], [], 0
    for item, length in _fields(kind).values():
        field = np.dtype((_SCALARS.get(item) or dtype_of(item), () if length is None else (length,)))
        # NumPy forgets a nested record's alignment once it has attributes, so align here.
        offsets.append(end if item is bool else end + -end % _WORD)
        formats.append(field)
        end = offsets[-1] + field.itemsize
    layout: Any = {"names": list(_fields(kind)), "formats": formats, "offsets": offsets}
    return np.dtype((np.record, np.dtype(layout | {"itemsize": end + -end % _WORD}, align=True)))


def blank(kind: type[Record], count: int = 1) -> Records:
    """`count` records with every field zero."""
    return np.zeros(count, dtype_of(kind))


def fill(record: Record, source: object) -> None:
    """Copy each number in `source` to the field of the same name in `record`."""
    fields: Any = record
    for name in fields.dtype.names:
        if isinstance(value := getattr(source, name, None), int | float):
            fields[name] = value


def unpack(kind: type[R], record: Any) -> R:
    """A copy of `record` as ordinary Python objects, which are a hundred times quicker to read."""
    return _builder(kind)(record.item())


@memo
def _builder(kind: type[R]) -> Callable[[tuple[Any, ...]], R]:
    def converter(item: Any, length: int | None) -> Callable[[Any], Any]:
        one = item if item in _SCALARS else _builder(item)
        return one if length is None else lambda array: [one(each) for each in array.tolist()]

    converters = [(name, converter(*field)) for name, field in _fields(kind).items()]

    def build(values: tuple[Any, ...]) -> R:
        plain = kind()
        vars(plain).update({name: make(each) for (name, make), each in zip(converters, values, strict=True)})
        return plain

    return build


def checksum(*tables: Records) -> str:
    """Sixteen hex digits that depend on the named fields of `tables`, and never on their layout.

    A field that is zero throughout adds nothing. So a later release can add a field that stays
    zero under the old options, and stored replays still verify. A field that only saves working
    something out again has a name that begins with `cached_`, and is passed over.
    """
    digest = hashlib.blake2b(digest_size=8)
    for index, table in enumerate(tables):
        for path, values in _columns(table, str(index)):
            data = values.astype(values.dtype.newbyteorder("<"), copy=False).tobytes()
            if data.count(0) != len(data):
                digest.update(path.encode())
                digest.update(data)
    return digest.hexdigest()


def _columns(table: Records, path: str) -> Iterator[tuple[str, NDArray[Any]]]:
    if table.dtype.names is None:
        yield path, table
    else:
        for name in sorted(table.dtype.names):
            if not name.startswith("cached_"):
                yield from _columns(table[name], f"{path}.{name}")
