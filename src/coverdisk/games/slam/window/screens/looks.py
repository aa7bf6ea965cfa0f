"""Changing how the table looks, with the table in sight."""

from collections.abc import Sequence
from functools import partial
from typing import TypeAlias, get_args

from coverdisk.core.options import describe
from coverdisk.games.slam.content.personality import Room
from coverdisk.games.slam.options import MONOCHROME, Options
from coverdisk.games.slam.rules.state import State
from coverdisk.games.slam.window.drawing.view import TableView
from coverdisk.shell import theme
from coverdisk.shell.canvas import Point
from coverdisk.shell.context import GameContext
from coverdisk.shell.widgets.dialogs import ColourPicker
from coverdisk.shell.widgets.menus import Dialog
from coverdisk.shell.widgets.rows import Button, Choice, Row, Swatch

SlamContext: TypeAlias = GameContext[Options, State]

_LEFT, _RIGHT = (0, 400), (theme.WIDTH, 400)
_THEMES = {"original": "Original", "monochrome": "Monochrome", "opponent": "The opponent's room"}
_THEMES |= {room: room.capitalize() for room in get_args(Room)}


def _open_picker(context: SlamContext, name: str, at: Point) -> None:
    """Choosing a colour leaves any other scheme, in which it could not be seen."""

    def apply(colour: theme.Rgb) -> None:
        context.change({name: colour, "monochrome": False, "theme": "original"})

    label = describe(Options)[name].label
    context.app.open(ColourPicker(context.app, label, getattr(context.options, name), apply, at))


def pick_colour(context: SlamContext, view: TableView, point: Point, at: Point | None = None) -> None:
    """Set the colour of what is at `point`, in a dialog that keeps out of its way."""
    if view.own_theme:
        context.app.toasts.show("This table is your rival's. You can colour your own in free play")
    else:
        _open_picker(context, view.colour_at(point), at or (_LEFT if point[0] > theme.WIDTH / 2 else _RIGHT))


def look_rows(context: SlamContext, at: Point = _LEFT) -> Sequence[Row]:
    """Dialogs open `at` that place."""

    def chosen() -> str:
        options = context.options
        return "monochrome" if options.monochrome and options.theme == "original" else options.theme

    def choose(name: str) -> None:
        grey = name == "monochrome"
        context.change({"theme": "original" if grey else name, "monochrome": grey})

    colours = partial(Dialog, context.app, "The original's colours", width=500, at=at, dim=False)
    return [
        Choice("Theme", _THEMES, chosen, choose, help="The original's two schemes, or a rival's room."),
        *context.form("table_angle"),
        Button("Your own colours", lambda: context.app.open(colours(_colour_rows(context, at))), "▶"),
    ]


def _colour_rows(context: SlamContext, at: Point) -> Sequence[Row]:
    declared = describe(Options)
    swatches = [
        Swatch(
            declared[name].label,
            partial(lambda name: getattr(context.options, name), name),
            partial(_open_picker, context, name, at),
            help="Or right-click it on the table.",
            height=46,
        )
        for name in MONOCHROME
    ]
    usual = {name: declared[name].default for name in MONOCHROME}
    return [*swatches, Button("Usual colours", lambda: context.change(usual))]


def open_looks(context: SlamContext) -> None:
    rows = look_rows(context, _RIGHT)
    context.app.open(Dialog(context.app, "View and colours", rows, width=500, at=_RIGHT, dim=False))
