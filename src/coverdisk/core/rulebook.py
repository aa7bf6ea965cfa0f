"""The facts of a game that its matches, replays and scores go by."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

from coverdisk.core import providers
from coverdisk.core.inputs import InputLayout
from coverdisk.core.options import Schema
from coverdisk.core.records import Record

OptionsT = TypeVar("OptionsT", bound=Schema)


@dataclass(frozen=True)
class Played(Generic[OptionsT]):
    """What decides a finished match's table. A replay holds it all, with no need to play it again."""

    options: OptionsT
    players: Sequence[str | None]
    outcome: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Rulebook(Generic[OptionsT]):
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
    board: Callable[[Played[OptionsT]], str | None] = lambda played: None
    """The table on which a person's finished match counts, if any."""
    boards_version: int = 1
    """Raise it when `board` changes its answer, and stored games move to their new tables."""
    score_format: str = ".0f"

    def __deepcopy__(self, memo: object) -> Self:
        """A game is code, so copies of a match share it."""
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return providers.find_game, (self.name,)

    @cached_property
    def layout(self) -> InputLayout:
        return InputLayout(self.input)
