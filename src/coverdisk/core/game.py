"""The description of a game, as everything that needs no window sees it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Generic, TypeVar

from coverdisk.core.compiling import Kernel
from coverdisk.core.errors import InputError
from coverdisk.core.match import Match
from coverdisk.core.options import Schema
from coverdisk.core.rulebook import Rulebook

OptionsT = TypeVar("OptionsT", bound=Schema)
StateT = TypeVar("StateT")

may_read_files: ContextVar[bool] = ContextVar("may_read_files", default=True)


@contextmanager
def self_contained() -> Iterator[None]:
    """For options from a replay or a peer: within the block, the name of a file is refused, not read."""
    before = may_read_files.set(False)
    try:
        yield
    finally:
        may_read_files.reset(before)


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Rulebook[OptionsT], ABC, Generic[OptionsT, StateT]):
    """A rulebook that starts matches. It is an `Arcade` if its state is one record."""

    plays_uncompiled: Callable[[OptionsT], bool] = lambda options: False
    """Whether a frame's ticks fit in a frame as plain Python, so that play need not wait for compiling."""

    def check(self, options: OptionsT, bots: Sequence[str | None] = ()) -> None:
        """Raise the `InputError` that `new` would, without waiting for compiled code."""
        if any(bots):
            raise InputError(f"{self.title} has no bots")
        self.resolve(options)

    @abstractmethod
    def new(
        self, options: OptionsT, seed: int | None = None, bots: Sequence[str | None] | None = None
    ) -> Match[OptionsT, StateT]:
        """Start a match. `bots` names the bot in each seat from the first, with None for a person.

        Seats that it does not mention have their usual occupant: a person first, then the opponent.
        """

    @abstractmethod
    def kernels(self) -> Sequence[Kernel]:
        """All the compiled code that play in a window needs."""
