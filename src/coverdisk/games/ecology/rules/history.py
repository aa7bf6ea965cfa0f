"""What a world's plots and CSV are drawn from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Figures: TypeAlias = NDArray[np.float64]
Column: TypeAlias = tuple[str, str]
"""A species and a measure, such as `("purpler", "fear_mean")`."""

EVERY: Final = 10
"""Ticks between samples."""
ROWS: Final = 1600
RECENT: Final = 500
"""The latest samples, which are never thinned."""
_OLD: Final = 1000
MARKS: Final = 2000
_LONGEST_MARK: Final = 500  # letters; an edit may hold a whole map
_SAME_MOMENT: Final = 20  # ticks


class Mark(NamedTuple):
    """Something that was done to the world."""

    tick: int
    text: str
    event: str = ""
    """The name of the scenario's event, or nothing if the user did it."""
    times: int = 1
    """How often it was done at about that tick."""


class History:
    """At most `ROWS` samples of the whole run: the latest in full, and the rest evenly thinned."""

    def __init__(
        self, columns: Sequence[Column] = (), rows: Figures | None = None, marks: Sequence[Mark] = ()
    ) -> None:
        self.marks = list(marks)
        self.columns = list(columns)
        self._count = 0 if rows is None else len(rows)
        self._rows = np.empty((max(ROWS, self._count), 1 + len(self.columns)))
        if rows is not None:
            self._rows[: len(rows)] = rows

    @property
    def rows(self) -> Figures:
        """A row for each sample: its tick, and then a figure for each column."""
        return self._rows[: self._count]

    @property
    def ticks(self) -> Figures:
        return self.rows[:, 0]

    def series(self, species: str, measure: str) -> Figures:
        """One column. It is NaN where there was nothing to measure."""
        if (species, measure) not in self.columns:
            return np.full(self._count, np.nan)
        return self.rows[:, 1 + self.columns.index((species, measure))]

    def widened(self, columns: Sequence[Column]) -> History:
        """A copy that also has `columns`. Those that it had keep their places."""
        added = [column for column in columns if column not in self.columns]
        padding = np.full((self._count, len(added)), np.nan)
        return History([*self.columns, *added], np.hstack([self.rows, padding]), self.marks)

    def add(self, tick: int, figures: Figures) -> None:
        """Append a sample, or replace the last if it is of the same tick."""
        if self._count and self._rows[self._count - 1, 0] == tick:
            self._count -= 1
        if self._count >= ROWS:
            self._thin()
        self._rows[self._count, 0], self._rows[self._count, 1:] = tick, figures
        self._count += 1

    def mark(self, tick: int, text: str, event: str = "") -> None:
        """Past `MARKS`, those that say the commonest thing are thinned, so that a rare one stays."""
        text, last = text[:_LONGEST_MARK], self.marks[-1] if self.marks else None
        if last and (last.text, last.event) == (text, event) and tick - last.tick < _SAME_MOMENT:
            self.marks[-1] = last._replace(times=last.times + 1)
            return
        if len(self.marks) >= MARKS:
            commonest = Counter(mark.text for mark in self.marks).most_common(1)[0][0]
            for index in [index for index, mark in enumerate(self.marks) if mark.text == commonest][::-2]:
                del self.marks[index]
        self.marks.append(Mark(tick, text, event))

    def _thin(self) -> None:
        stride, old = EVERY, self.ticks[:-RECENT]
        while old[-1] / stride >= _OLD:
            stride *= 2
        _, firsts = np.unique(old // stride, return_index=True)
        kept = np.vstack([self._rows[firsts], self._rows[-RECENT:]])
        self._count = len(kept)
        self._rows[: self._count] = kept
