"""Rows for editing options, made from their declarations."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import msgspec
from msgspec import inspect as types

from coverdisk.core.options import Colour, Option, describe
from coverdisk.shell.app import App
from coverdisk.shell.widgets.dialogs import ColourPicker
from coverdisk.shell.widgets.menus import Menu
from coverdisk.shell.widgets.prompt import NumberPrompt, Prompt
from coverdisk.shell.widgets.rows import Button, Choice, Row, Slider, Swatch, Toggle
from coverdisk.shell.widgets.scale import power_of_ten_within

_COLOUR = types.type_info(Colour)


def form(
    app: App,
    values: Callable[[], msgspec.Struct],
    apply: Callable[[Mapping[str, Any]], object],
    keys: Iterable[str] | None = None,
) -> list[Row]:
    """A row for each of `keys`, or for every option.

    `apply` gets each change in the form that `options.change` takes, and raises `InputError` to refuse it.
    """
    declared = describe(type(values()))
    return [_row(app, declared[key], values, apply) for key in (declared if keys is None else keys)]


def _row(
    app: App,
    option: Option,
    values: Callable[[], msgspec.Struct],
    apply: Callable[[Mapping[str, Any]], object],
) -> Row:
    label, kind, about = option.label, option.type, option.help

    def get() -> Any:
        return getattr(values(), option.name)

    def put(value: Any) -> None:
        apply({option.name: value})

    def ask() -> None:
        optional = isinstance(kind, types.UnionType) and kind.includes_none
        hint = f"{option.allowed.capitalize()}{', or nothing' if optional else ''}. {about}"
        app.open(
            (NumberPrompt if _is_number(kind) else Prompt)(
                app,
                label,
                _shown(get()),
                lambda text: put(None if optional and not text else text),
                help=hint,
            )
        )

    def open_table() -> None:
        def apply_inside(changes: Mapping[str, Any]) -> None:
            apply({f"{option.name}.{key}": value for key, value in changes.items()})

        app.open(Menu(app, label, lambda: form(app, get, apply_inside)))

    match kind:
        case types.BoolType():
            return Toggle(label, get, put, help=about)
        case types.LiteralType():
            words = {value: str(value).replace("_", " ").capitalize() for value in option.choices}
            return Choice(label, words, get, put, help=about)
        case types.IntType() | types.FloatType() if kind.ge is not None and kind.le is not None:
            step = option.step or (
                1 if isinstance(kind, types.IntType) else _fine_step(option, kind.le - kind.ge)
            )
            return Slider(label, kind.ge, kind.le, get, put, step, ask, help=about)
        case types.StructType():
            return Button(label, open_table, "▶", help=about)
        case _ if kind == _COLOUR:
            return Swatch(label, get, lambda: app.open(ColourPicker(app, label, get(), put)), help=about)
    return Button(label, ask, lambda: _shown(get()) or "–", help=about)


def _is_number(kind: types.Type) -> bool:
    kinds = kind.types if isinstance(kind, types.UnionType) else [kind]
    return all(isinstance(each, types.IntType | types.FloatType | types.NoneType) for each in kinds)


def _fine_step(option: Option, span: float) -> float:
    """Fine enough both for the range and for values near the default."""
    usual = abs(option.default) if isinstance(option.default, int | float) else 0
    return power_of_ten_within(min(span / 50, usual / 10 or 1))


def _shown(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)
