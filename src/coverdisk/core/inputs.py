"""What a seat sends the rules each tick: a record of whole numbers, each with its range.

class Move(Record):
    across: Annotated[int, Span(-1, 1)]

All zeros is always allowed, and means that the player does nothing.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import index
from typing import Any, TypeAlias, get_type_hints

import numpy as np
from numpy.typing import NDArray

from coverdisk.core.errors import InputError, unknown
from coverdisk.core.records import Record, Records, dtype_of

Input: TypeAlias = Sequence[int] | Mapping[str, int]
"""One seat's input from outside: every field in order, or some fields by name."""

Log: TypeAlias = NDArray[np.int64]
"""Inputs by tick, seat and field."""


@dataclass(frozen=True)
class Span:
    """The range of an input field, both ends included."""

    low: int
    high: int


class InputLayout:
    """The fields of one game's input record, and the checks that guard compiled code."""

    def __init__(self, kind: type[Record]) -> None:
        hints = get_type_hints(kind, include_extras=True)
        self.spans: dict[str, Span] = {name: hint.__metadata__[0] for name, hint in hints.items()}
        self.dtype = dtype_of(kind)

    def empty(self, ticks: int, seats: int) -> Log:
        return np.zeros((ticks, seats, len(self.spans)), np.int64)

    def as_records(self, log: Log) -> Records:
        """The same memory as records, by tick and seat."""
        return log.view(self.dtype)[..., 0]

    def check(self, given: Input) -> list[int]:
        """One seat's input as a row of the log."""
        values: Any = given
        if isinstance(given, Mapping):
            for name in given.keys() - self.spans.keys():
                raise unknown("input", name, self.spans)
            values = [given.get(name, 0) for name in self.spans]
        try:
            row = [int(value) if isinstance(value, np.bool_) else index(value) for value in values]
            for (name, span), value in zip(self.spans.items(), row, strict=True):
                if not span.low <= value <= span.high:
                    raise InputError(f"{name} must be from {span.low} to {span.high}, not {value}")
        except InputError:
            raise
        except (TypeError, ValueError):
            raise InputError(
                f"an input is the whole numbers ({', '.join(self.spans)}), not {given!r}"
            ) from None
        return row

    def check_log(self, log: Log, seats: int) -> None:
        if log.dtype != np.int64 or log.shape[1:] != (seats, len(self.spans)):
            raise InputError(f"inputs must be int64, shaped (ticks, {seats}, {len(self.spans)})")
        for column, (name, span) in enumerate(self.spans.items()):
            values = log[..., column]
            if values.size and not span.low <= values.min() <= values.max() <= span.high:
                tick = np.argwhere((values < span.low) | (values > span.high))[0, 0]
                raise InputError(f"{name} must be from {span.low} to {span.high}, and is not at tick {tick}")
