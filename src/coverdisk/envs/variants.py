"""The sets of options under which the games of one batch play."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import Any, Final

import numpy as np
from msgspec import inspect as types

from coverdisk.core.errors import InputError
from coverdisk.core.options import describe, snake_case
from coverdisk.core.records import Records
from coverdisk.envs.kernels import Books, Indices
from coverdisk.envs.task import AnyTask

SPARE: Final = 256  # of the latest variants are kept even if no game uses them, for restoring saved states


class Variant:
    """A task, with its setup."""

    def __init__(self, task: AnyTask) -> None:
        self.task, self.setup = task, task.setup()
        self.key = int.from_bytes(blake2b(self.setup.view(np.uint8).data, digest_size=7).digest())
        """The same in any process, for options that play alike."""
        self.identity = self.key, repr(task.given)

    def changed(self, changes: Mapping[str, Any]) -> Variant:
        other = Variant(self.task.changed(changes))
        if other._shape != self._shape:
            raise InputError("those options change the observations or the actions: make another environment")
        return other

    @property
    def _shape(self) -> tuple[object, ...]:
        return self.task.features, self.task.actions, self.setup.dtype

    def __reduce__(self) -> tuple[Any, ...]:
        return Variant, (self.task,)


def setups_of(variants: Sequence[Variant]) -> Records:
    content = bytearray().join(variant.setup.view(np.uint8).data for variant in variants)
    return np.frombuffer(content, variants[0].setup.dtype)


def change_options(
    variants: Sequence[Variant], books: Books, chosen: Indices, changes: Mapping[str, Any]
) -> list[Variant]:
    """Give the `chosen` games other options for their next episodes. Returns what `books` now point into."""
    listed = per_game(type(variants[0].task), changes)
    for name in listed:
        if len(changes[name]) != len(chosen):
            raise InputError(f"{name} must be one value, or a list of {len(chosen)}: one for each game")
    table, coming = list(variants), books.episodes["next_setup"][chosen].tolist()
    places = {variant.identity: place for place, variant in enumerate(table)}
    made: dict[tuple[Any, ...], int] = {}
    for game, before in enumerate(coming):
        own = {name: changes[name][game] for name in listed}
        if (choice := (before, *map(repr, own.values()))) not in made:
            variant = table[before].changed({**changes, **own})
            made[choice] = places.setdefault(variant.identity, len(table))
            if made[choice] == len(table):
                table.append(variant)
        coming[game] = made[choice]
    books.episodes["next_setup"][chosen] = coming
    return table if len(table) <= SPARE else _pruned(table, books)


def _pruned(variants: Sequence[Variant], books: Books) -> list[Variant]:
    columns = books.progress["setup"], books.episodes["next_setup"]
    kept = np.union1d(np.concatenate(columns), np.arange(len(variants))[-SPARE:])
    for column in columns:
        column[:] = np.searchsorted(kept, column)
    return [variants[place] for place in kept]


def per_game(kind: type[AnyTask], keywords: Mapping[str, Any]) -> list[str]:
    """The options that are given as a list of values, one for each game."""
    options = describe(kind.game.options)
    return [
        key
        for key, value in keywords.items()
        if (isinstance(value, list | tuple | range) or (isinstance(value, np.ndarray) and value.ndim > 0))
        and (option := options.get(snake_case(str(key))))
        and not isinstance(option.type, types.CollectionType | types.TupleType)
    ]
