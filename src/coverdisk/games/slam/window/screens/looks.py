"""Changing how the table looks, with the table in sight."""

from collections.abc import Sequence
from functools import partial
from typing import TypeAlias

from coverdisk.core.options import describe
from coverdisk.games.slam.options import MONOCHROME, Options
from coverdisk.games.slam.rules.state import State
from coverdisk.games.slam.window.drawing.view import TableView
from coverdisk.shell import theme
from coverdisk.shell.canvas import Point
from coverdisk.shell.context import GameContext
from coverdisk.shell.widgets.dialogs import ColourPicker
from coverdisk.shell.widgets.menus import Dialog
from coverdisk.shell.widgets.rows import Button, Row, Swatch

SlamContext: TypeAlias = GameContext[Options, State]

_LEFT, _RIGHT = (0, 400), (theme.WIDTH, 400)


def open_picker(context: SlamContext, name: str, at: Point) -> None:
    """Choosing a colour leaves the monochrome scheme, in which it could not be seen."""

    def apply(colour: theme.Rgb) -> None:
        context.change({name: colour, "monochrome": False})

    label = describe(Options)[name].label
    context.app.open(ColourPicker(context.app, label, getattr(context.options, name), apply, at))


def pick_colour(context: SlamContext, view: TableView, point: Point) -> None:
    """Set the colour of what is at `point`, in a dialog that keeps out of its way."""
    open_picker(context, view.colour_at(point), _LEFT if point[0] > theme.WIDTH / 2 else _RIGHT)


def look_rows(context: SlamContext, picker_at: Point = _LEFT) -> Sequence[Row]:
    declared = describe(Options)
    swatches = [
        Swatch(
            declared[name].label,
            partial(lambda name: context.options.colour(name), name),
            partial(open_picker, context, name, picker_at),
            help="Or right-click it on the table.",
            height=46,
        )
        for name in MONOCHROME
    ]
    usual = {name: declared[name].default for name in MONOCHROME}
    return [
        *context.form("table_angle", "monochrome"),
        *swatches,
        Button("Usual colours", lambda: context.change(usual)),
    ]


def open_looks(context: SlamContext) -> None:
    rows = look_rows(context, _RIGHT)
    context.app.open(Dialog(context.app, "View and colours", rows, width=500, at=_RIGHT, dim=False))
