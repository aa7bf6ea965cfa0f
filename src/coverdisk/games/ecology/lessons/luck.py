"""Was it luck? One's own result, beside what the same doings gave on other seeds."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Final

import msgspec
import numpy as np

from coverdisk.games.ecology.experiments.tables import spread
from coverdisk.games.ecology.lessons.measures import Measure, in_figures
from coverdisk.games.ecology.rules.history import EVERY, Figures, History

KEY: Final = (
    "The thick line is yours. The thin line is the middle repeat (the median), and the band holds 8 in 10."
)
STAND_IN: Final = "In the repeats, a simulated predator stood in for your hunting by hand."
MAX_POINTS: Final = 200
_VERDICTS: Final = (  # with the least share of repeats that agree; a fair coin gives 17 of 20 once in 800
    (0.85, "That is too often to be luck."),
    (0.75, "It usually goes this way, but luck can turn it."),
    (0.2, "It could easily have gone another way, so luck played a big part."),
    (0, "Your run was an unusual one."),
)

Points = Annotated[list[float | None], msgspec.Meta(max_length=MAX_POINTS + 1)]
"""JSON has no NaN, so None stands where there was nothing to measure."""


class Band(msgspec.Struct, frozen=True):
    own: Points
    low: Points
    median: Points
    high: Points


class Luck(msgspec.Struct, frozen=True):
    measure: str
    ticks: Points
    bands: list[Band]
    """One for each copy."""
    finding: str
    """What happened in one's own run."""
    same: int
    repeats: int
    stand_in: bool

    def __post_init__(self) -> None:
        if any(len(part) != len(self.ticks) for band in self.bands for part in msgspec.structs.astuple(band)):
            raise ValueError("a band does not match the ticks")

    @property
    def count(self) -> str:
        return f"It came out the same way in {self.same} of {self.repeats} repeats."

    @property
    def verdict(self) -> str:
        return next(words for least, words in _VERDICTS if self.same >= least * self.repeats)


def judge(
    measure: Measure, own: Sequence[History], repeats: Sequence[Sequence[History]], end: int, stand_in: bool
) -> Luck:
    """Each of `repeats` has a history for each copy, as `own` has.

    A forked world's result is whether B ends above or below A. A single world's is whether it ends above or
    below where it began.
    """
    ticks = ticks_to(end)
    mine = np.array([measure.at(history, ticks) for history in own])
    others = np.array([[measure.at(history, ticks) for history in copies] for copies in repeats])
    bands = [Band(points(line), *map(points, spread(others[:, copy]))) for copy, line in enumerate(mine)]
    same = sum(_way(*_compared(other)) == _way(*_compared(mine)) for other in others)
    return Luck(measure.name, points(ticks), bands, _finding(mine, end), same, len(repeats), stand_in)


def ticks_to(end: int) -> Figures:
    """Sampled ticks, few enough to draw and to keep."""
    stride = EVERY * (1 + (max(end, 1) - 1) // (EVERY * MAX_POINTS))
    return np.append(np.arange(0.0, end, stride), end)


def points(values: Figures) -> list[float | None]:
    return [None if np.isnan(value) else round(value, 5) for value in values.tolist()]


def figures(values: Sequence[float | None]) -> Figures:
    return np.array(values, np.float64)


def _compared(lines: Figures) -> tuple[float, float]:
    return (lines[0, -1], lines[1, -1]) if len(lines) > 1 else (lines[0, 0], lines[0, -1])


def _way(first: float, second: float) -> object:
    if np.isnan(first + second):
        return bool(np.isnan(first)), bool(np.isnan(second))
    return "the same" if np.isclose(first, second) else "higher" if second > first else "lower"


def _finding(lines: Figures, end: int) -> str:
    first, second = _compared(lines)
    earlier, later = ("in A", "in B") if len(lines) > 1 else ("at the start", "at the end")
    earlier, later = f"{earlier} ({in_figures(first)})", f"{later} ({in_figures(second)})"
    if not isinstance(way := _way(first, second), str):
        return f"Your run, to step {end:,}, has nothing to compare: {earlier}, {later}."
    than = "as" if way == "the same" else "than"
    return f"In your run, at step {end:,}, it was {way} {later} {than} {earlier}."
