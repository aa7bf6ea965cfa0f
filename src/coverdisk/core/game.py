"""The description of a game, as everything that needs no window sees it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from coverdisk.core.compiling import Kernel
from coverdisk.core.errors import InputError
from coverdisk.core.inputs import InputLayout
from coverdisk.core.options import Schema
from coverdisk.core.records import Record

if TYPE_CHECKING:
    from coverdisk.core.match import Match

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
class Game(ABC, Generic[OptionsT, StateT]):
    """A game whose state is one record is an `Arcade`. Any other brings its own kind of `Match`."""

    name: str
    title: str
    tick_rate: int
    """Ticks a second."""
    options: type[OptionsT]
    input: type[Record]
    seats: int = 1
    rules_version: int = 1
    """Peers and replays must agree on this."""
    resolve: Callable[[OptionsT], OptionsT] = lambda options: options
    """Replaces names of files (a stage, a table) with their content, so that a replay stands alone."""
    boards: Sequence[str] = ()
    """The score tables that are shown even when empty."""
    board: Callable[[Match[OptionsT, StateT]], str | None] = lambda match: None
    """The table on which a person's finished match counts, if any."""
    score_format: str = ".0f"

    def __deepcopy__(self, memo: object) -> Self:
        """A game is code, so copies of a match share it."""
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return resolve_name, (f"coverdisk.games.{self.name}.game:GAME",)

    @cached_property
    def layout(self) -> InputLayout:
        return InputLayout(self.input)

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
