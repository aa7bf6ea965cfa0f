"""Where the laboratory puts things, in a window of any shape."""

import math
from dataclasses import dataclass
from enum import Enum
from typing import Final

from pygame import FRect

from coverdisk.games.ecology.window import readouts

_TOOLBAR: Final = 56
_SIDE: Final = 340
_TALL: Final = 0.95  # a window narrower than this, for its height, has its plots below the field
_CAPTION: Final = 34
FEW_CHARTS: Final = 4


class Plots(Enum):
    SOME = "Field and plots"
    ALL = "Plots alone"
    NONE = "Field alone"


@dataclass(frozen=True)
class Column:
    """What belongs to one run."""

    whole: FRect
    caption: FRect | None
    field: FRect | None
    charts: list[FRect]
    averages: FRect


@dataclass(frozen=True)
class Layout:
    counts: FRect
    toolbar: FRect
    columns: list[Column]


def lay_out(whole: FRect, plots: Plots, runs: int, charts: int) -> Layout:
    """`charts` is how many there are to show, given the room."""
    counts, rest = _cut(whole, readouts.TOP)
    rest, toolbar = _cut(rest, rest.height - _TOOLBAR)
    return Layout(
        counts, toolbar, [_column(area, plots, runs > 1, charts) for area in _grid(rest, runs, runs)]
    )


def _column(whole: FRect, plots: Plots, forked: bool, charts: int) -> Column:
    caption, area = _cut(whole.inflate(-4, 0), _CAPTION) if forked else (None, whole)
    area, averages = _cut(area, area.height - readouts.BOTTOM)
    if plots is Plots.NONE:
        return Column(whole, caption, area, [], averages)
    tall = area.width < _TALL * area.height
    if plots is Plots.ALL:
        count = FEW_CHARTS if forked else charts
        across = 1 if forked and tall else 2 if tall or count <= FEW_CHARTS else math.ceil(count / 3)
        return Column(whole, caption, None, _grid(area, count, across), averages)
    if forked or tall:
        field, below = _cut(area, min(0.65 * area.width, 0.6 * area.height))
        count = FEW_CHARTS if tall else 2
        return Column(whole, caption, field, _grid(below, count, 1 if forked and tall else 2), averages)
    side = FRect(area.right - _SIDE, area.y, _SIDE, area.height)
    return Column(
        whole,
        caption,
        FRect(area.topleft, (area.width - _SIDE, area.height)),
        _grid(side, FEW_CHARTS, 1),
        averages,
    )


def _cut(area: FRect, height: float) -> tuple[FRect, FRect]:
    top = FRect(area.topleft, (area.width, height))
    return top, FRect(top.bottomleft, (area.width, area.height - height))


def _grid(area: FRect, count: int, across: int) -> list[FRect]:
    """The cells of a short last row share its width."""
    rows = [min(across, count - first) for first in range(0, count, across)]
    height = area.height / len(rows)
    return [
        FRect(area.x + cell * area.width / cells, area.y + row * height, area.width / cells, height)
        for row, cells in enumerate(rows)
        for cell in range(cells)
    ]
