"""A game's controls, shown before play starts."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pygame import FRect

from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.controls import DIRECTIONS, label_of, on_pad
from coverdisk.shell.screens.settings import ControlsMenu
from coverdisk.shell.widgets.menus import Dialog
from coverdisk.shell.widgets.rows import MARGIN, Button, Note, Picture, Row

_KEYS_LEFT, _PAD_LEFT = 250, 660
_SHOWN = 2  # of a control's alternatives on one device


def control_rows(context: GameContext[Any, Any], players: int = 1) -> list[Row]:
    """A row for each control of so many `players`, with the keys and pad buttons as they are bound now.

    Controls that share a `group` share a row, as the four directions do.
    """
    groups: dict[str, list[tuple[str, ...]]] = {}
    for control in context.cabinet.controls:
        if control.player <= players:
            groups.setdefault(control.group or control.label, []).append(
                context.controls.buttons(control.name)
            )
    return [
        Picture(label, partial(_draw_control, label, bound), height=46) for label, bound in groups.items()
    ]


def _draw_control(label: str, bound: list[tuple[str, ...]], canvas: Canvas, area: FRect) -> None:
    canvas.text(label, (area.x + MARGIN, area.centery), fit=_KEYS_LEFT - MARGIN - 12)
    for pad, left, right in ((False, _KEYS_LEFT, _PAD_LEFT), (True, _PAD_LEFT, area.width)):
        of_device = [[button for button in buttons if on_pad(button) == pad] for buttons in bound]
        x = area.x + left
        for choice in range(_SHOWN):
            labels = _labels([buttons[choice] for buttons in of_device if choice < len(buttons)])
            if (
                x + sum(canvas.text_width(each, theme.SMALL) + 24 for each in labels) > area.x + right
                and choice
            ):
                break
            for each in labels:
                x = art.keycap(canvas, each, (x, area.centery), round_=pad).right + 5
            x += 16


def _labels(buttons: list[str]) -> list[str]:
    for device, name in (("pad", "D-pad"), ("stick", "Stick")):
        if buttons == [f"{device}_{direction.name}" for direction in DIRECTIONS]:
            return [name]
    return [label_of(button) for button in buttons]


class Briefing(Dialog):
    """Going back from here leaves the game, by calling `cancel`."""

    def __init__(
        self, context: GameContext[Any, Any], aim: str, cancel: Callable[[], object], players: int = 1
    ) -> None:
        super().__init__(context.app, context.game.title, width=900)
        self._context, self._aim, self._cancel, self._players = context, aim, cancel, players

    def rows(self) -> Sequence[Row]:
        return [
            Note(self._aim),
            *control_rows(self._context, self._players),
            Picture("", lambda canvas, area: None, height=12),
            Button("Start", self._start),
            Button("Change the controls…", lambda: self.app.open(ControlsMenu(self._context))),
        ]

    def _start(self) -> None:
        self._context.briefed = self._players
        self.close()

    def back(self) -> None:
        self._cancel()
