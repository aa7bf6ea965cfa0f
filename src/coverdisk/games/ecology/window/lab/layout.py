"""Where the laboratory puts things, in a window of any shape."""

import math
from dataclasses import dataclass
from enum import Enum
from typing import Final

from pygame import FRect

_TOOLBAR: Final = 56
_PANEL: Final = 380
_SIDE: Final = 400
_CAPTION: Final = 34
_SQUARE: Final = 1.1  # a field that would be narrower than this, for its height, has its plots below it
_LEAST_CHART: Final = (270, 150)
_BEST_SHAPE: Final = 2.0  # a chart's width, for its height


class Arrangement(Enum):
    SOME = "Field and plots"
    PLOTS = "Plots alone"
    FIELD = "Field alone"


@dataclass(frozen=True)
class Column:
    """What belongs to one copy."""

    whole: FRect
    caption: FRect | None
    field: FRect | None
    charts: list[FRect]
    """As many as there is room for."""
    averages: FRect


@dataclass(frozen=True)
class Layout:
    counts: FRect
    toolbar: FRect
    panel: FRect | None
    columns: list[Column]


def lay_out(
    whole: FRect,
    arrangement: Arrangement,
    *,
    top: float,
    bottom: float,
    copies: int,
    charts: int,
    panel: bool,
) -> Layout:
    """`top` is the height of the counts, and `bottom` that of the averages."""
    counts, rest = _cut(whole, top)
    rest, toolbar = _cut(rest, rest.height - _TOOLBAR)
    left, rest = _cut_across(rest, _PANEL if panel else 0)
    columns = [_column(area, arrangement, copies > 1, charts, bottom) for area in _grid(rest, copies, copies)]
    return Layout(counts, toolbar, left if panel else None, columns)


def _column(whole: FRect, arrangement: Arrangement, forked: bool, charts: int, bottom: float) -> Column:
    caption, area = _cut(whole.inflate(-4, 0), _CAPTION) if forked else (None, whole)
    area, averages = _cut(area, area.height - bottom)
    if arrangement is Arrangement.FIELD:
        return Column(whole, caption, area, [], averages)
    if arrangement is Arrangement.PLOTS:
        return Column(whole, caption, None, _charts(area, charts), averages)
    if forked or area.width - _SIDE < _SQUARE * area.height:
        field, rest = _cut(area, min(0.625 * area.width, (0.48 if forked else 0.62) * area.height))
    else:
        field, rest = _cut_across(area, area.width - _SIDE)
    return Column(whole, caption, field, _charts(rest, charts), averages)


def _charts(area: FRect, wanted: int) -> list[FRect]:
    """As many as can be read, in the grid that gives them the best shape."""
    most_across, most_down = (max(1, int(area.size[n] // _LEAST_CHART[n])) for n in (0, 1))
    count = min(wanted, most_across * most_down)

    def misshapen(across: int) -> float:
        return abs(math.log(area.width / across / (area.height / math.ceil(count / across)) / _BEST_SHAPE))

    return _grid(area, count, min(range(math.ceil(count / most_down), most_across + 1), key=misshapen))


def _cut(area: FRect, height: float) -> tuple[FRect, FRect]:
    top = FRect(area.topleft, (area.width, height))
    return top, FRect(top.bottomleft, (area.width, area.height - height))


def _cut_across(area: FRect, width: float) -> tuple[FRect, FRect]:
    left = FRect(area.topleft, (width, area.height))
    return left, FRect(left.topright, (area.width - width, area.height))


def _grid(area: FRect, count: int, across: int) -> list[FRect]:
    """The cells of a short last row share its width."""
    rows = [min(across, count - first) for first in range(0, count, across)]
    height = area.height / len(rows)
    return [
        FRect(area.x + cell * area.width / cells, area.y + row * height, area.width / cells, height)
        for row, cells in enumerate(rows)
        for cell in range(cells)
    ]
