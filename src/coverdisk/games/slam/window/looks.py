"""Changing how the table looks, with the table in sight."""

from collections.abc import Sequence
from functools import partial
from typing import TypeAlias

from coverdisk.core.options import describe
from coverdisk.games.slam.options import MONOCHROME, Options
from coverdisk.games.slam.state import State
from coverdisk.games.slam.window.view import TableView
from coverdisk.shell import theme
from coverdisk.shell.canvas import Point
from coverdisk.shell.visit import Visit
from coverdisk.shell.widgets.dialogs import ColourPicker
from coverdisk.shell.widgets.menus import Dialog
from coverdisk.shell.widgets.rows import Button, Row, Swatch

SlamVisit: TypeAlias = Visit[Options, State]

_LEFT, _RIGHT = (0, 400), (theme.WIDTH, 400)


def open_picker(visit: SlamVisit, name: str, at: Point) -> None:
    """Choosing a colour leaves the monochrome scheme, in which it could not be seen."""

    def apply(colour: theme.Rgb) -> None:
        visit.change({name: colour, "monochrome": False})

    label = describe(Options)[name].label
    visit.app.open(ColourPicker(visit.app, label, getattr(visit.options, name), apply, at))


def pick_colour(visit: SlamVisit, view: TableView, point: Point) -> None:
    """Set the colour of what is at `point`, in a dialog that keeps out of its way."""
    open_picker(visit, view.colour_at(point), _LEFT if point[0] > theme.WIDTH / 2 else _RIGHT)


def look_rows(visit: SlamVisit, picker_at: Point = _LEFT) -> Sequence[Row]:
    declared = describe(Options)
    swatches = [
        Swatch(
            declared[name].label,
            partial(lambda name: visit.options.colour(name), name),
            partial(open_picker, visit, name, picker_at),
            help="Or right-click it on the table.",
            height=46,
        )
        for name in MONOCHROME
    ]
    usual = {name: declared[name].default for name in MONOCHROME}
    return [
        *visit.form("table_angle", "monochrome"),
        *swatches,
        Button("Usual colours", lambda: visit.change(usual)),
    ]


def open_looks(visit: SlamVisit) -> None:
    rows = look_rows(visit, _RIGHT)
    visit.app.open(Dialog(visit.app, "View and colours", rows, width=500, at=_RIGHT, dim=False))
