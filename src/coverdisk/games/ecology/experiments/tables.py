"""Tidy tables, and CSV."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from coverdisk.games.ecology.rules.history import History
from coverdisk.games.ecology.rules.survey import COUNTS
from coverdisk.store import exports

Table: TypeAlias = dict[str, NDArray[Any]]


def tidy(history: History) -> Table:
    """A row for each species at each sampled tick, and a column for each measure."""
    names = list(dict.fromkeys(name for name, _ in history.columns))
    table: Table = {
        "tick": np.repeat(history.ticks.astype(np.int64), len(names)),
        "species": np.tile(names, len(history.ticks)),
    }
    for measure in dict.fromkeys(measure for _, measure in history.columns):
        values = np.column_stack([history.series(name, measure) for name in names]).ravel()
        table[measure] = np.nan_to_num(values).astype(np.int64) if measure in COUNTS else values
    return table


def from_rows(rows: Sequence[Mapping[str, Any]]) -> Table:
    """A figure that a row lacks is NaN."""
    headings = dict.fromkeys(heading for row in rows for heading in row)
    return {heading: np.array([row.get(heading, np.nan) for row in rows]) for heading in headings}


def save_csv(path: Path, table: Table) -> None:
    exports.save_csv(path, [list(table), *zip(*(column.tolist() for column in table.values()), strict=True)])
