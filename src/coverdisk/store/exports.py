"""Files for other programs to open: CSV, and plots."""

from __future__ import annotations

import codecs
import csv
import io
import math
import shutil
import warnings
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import TYPE_CHECKING, Any, Final

from coverdisk.core.errors import InputError
from coverdisk.store import files

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PLOT_FORMATS: Final = (".png", ".svg", ".pdf")
_ROWS_AT_ONCE: Final = 2000
_HELD_BYTES: Final = 2**24  # more than this waits on the disk


def save_csv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    """The first row is the headings. Text stays text in a spreadsheet, accents included."""
    rows, plain = iter(rows), True
    with SpooledTemporaryFile(_HELD_BYTES) as body:
        while some := list(islice(rows, _ROWS_AT_ONCE)):
            csv.writer(text := io.StringIO()).writerows(map(_cell, row) for row in some)
            plain &= text.getvalue().isascii()
            body.write(text.getvalue().encode())
        body.seek(0)
        with files.replacing(path) as file:
            file.write(b"" if plain else codecs.BOM_UTF8)  # Excel needs the mark
            shutil.copyfileobj(body, file)


def _cell(value: object) -> object:
    if isinstance(value, float):
        return "" if math.isnan(value) else format(value, ".12g")
    if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")):
        return f"'{value}"  # a spreadsheet would run it as a formula
    return value


def check_plot_name(path: Path | None) -> None:
    if path and path.suffix.lower() not in PLOT_FORMATS:
        raise InputError(f"{path}: a plot's name must end in {', '.join(PLOT_FORMATS)}")


def save_plot(path: Path, draw: Callable[[], Figure]) -> None:
    """Save the figure that `draw` makes, in the format that the name asks for."""
    check_plot_name(path)
    files.write(path, plot_bytes(draw, path.suffix.lower()[1:]))


def plot_bytes(draw: Callable[[], Figure], form: str) -> bytes:
    """The figure that `draw` makes. An SVG leaves its text to the viewer, which has fonts for any script."""
    from matplotlib import rc_context

    picture = io.BytesIO()
    style: Any = {
        "svg.fonttype": "none",
        "text.parse_math": False,
        "axes.spines.top": False,
        "axes.spines.right": False,
    }
    with rc_context(style), warnings.catch_warnings():
        if form == "svg":
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        draw().savefig(picture, format=form, dpi=110)
    return picture.getvalue()
