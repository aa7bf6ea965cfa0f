"""The names that a scenario gives to its species, grounds, genes and events."""

import re
from collections.abc import Collection, Iterable
from typing import TypeVar

from coverdisk.core.errors import InputError, unknown
from coverdisk.core.options import snake_case

T = TypeVar("T")


def by_plain_name(table: dict[str, T]) -> dict[str, T]:
    plain = {snake_case(name): item for name, item in table.items()}
    if len(plain) < len(table):
        raise InputError(f"a name is given twice among {', '.join(table)[:200]}")
    return plain


def check_words(noun: str, names: Collection[str], most: int) -> None:
    """Each name must serve in a dotted key and in the heading of a column."""
    if len(names) > most:
        raise InputError(f"there are {len(names)} {noun} names, and the limit is {most}")
    for name in names:
        if not re.fullmatch(r"[^\W\d_]\w{0,23}", name):
            raise InputError(f"the {noun} name {name[:60]!r} must be a word of up to 24 letters")


def check_known(noun: str, mentioned: str | Iterable[str], known: Collection[str]) -> None:
    """An empty text mentions nothing."""
    for name in filter(None, [mentioned]) if isinstance(mentioned, str) else mentioned:
        if name not in known:
            raise unknown(noun, name, known)


def number_of(noun: str, name: str, known: Collection[str]) -> int:
    """Where a name comes among `known`, however it is typed. The rules know things by these numbers."""
    for spelling in (name.strip(), snake_case(name)):
        if spelling in known:
            return list(known).index(spelling)
    raise unknown(noun, name, known)
