"""Tidy tables, and CSV."""

import filecmp
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from coverdisk.core.errors import naming
from coverdisk.games.ecology.rules.history import Figures, History
from coverdisk.games.ecology.rules.survey import COUNTS
from coverdisk.store import exports, files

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


def stacked(parts: Iterable[tuple[Mapping[str, Any], Mapping[str, Any]]]) -> Table:
    """Tables one under another. Each comes with the labels that tell its rows from the others'."""
    tables = []
    for labels, table in parts:
        rows = len(next(iter(table.values())))
        tables.append((rows, {**{key: np.full(rows, label) for key, label in labels.items()}, **table}))
    headings = dict.fromkeys(heading for _, table in tables for heading in table)
    return {
        heading: np.concatenate([table.get(heading, np.full(rows, np.nan)) for rows, table in tables])
        for heading in headings
    }


def spread(lines: Figures) -> tuple[Figures, Figures, Figures]:
    """The 10th, 50th and 90th percentile down each column, as `np.nanpercentile` gives, but far sooner."""
    ordered, last = np.sort(lines, axis=0), np.maximum(np.isfinite(lines).sum(axis=0) - 1, 0)
    ranks, columns = np.outer((0.1, 0.5, 0.9), last), np.arange(lines.shape[1])
    below, above = (ordered[rounded(ranks).astype(int), columns] for rounded in (np.floor, np.ceil))
    low, median, high = below + (above - below) * (ranks % 1)
    return low, median, high


def of_copies(tables: Mapping[str, Table]) -> Table:
    """The copies of a fork in one table, whose first column says which is which."""
    return stacked(({"copy": name} if len(tables) > 1 else {}, table) for name, table in tables.items())


def save_csv(path: Path, table: Table) -> None:
    exports.save_csv(path, [list(table), *zip(*(column.tolist() for column in table.values()), strict=True)])


def save_as_newest(path: Path, table: Table) -> None:
    """Save under a name that the user did not choose. A different file of that name gets a number."""
    earlier = None
    with naming(path):
        if path.is_file():
            earlier = path.rename(files.unused(path))
    save_csv(path, table)
    with naming(path):
        if earlier and filecmp.cmp(earlier, path, shallow=False):
            earlier.unlink()
        elif earlier:
            files.notices.warning("the earlier %s is now %s", path, earlier)
