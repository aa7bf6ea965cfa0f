"""The collection's settings, and rebinding a game's controls."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from coverdisk import catalogue
from coverdisk.shell import theme
from coverdisk.shell.app import App
from coverdisk.shell.cabinet import cabinet_of
from coverdisk.shell.context import GameContext
from coverdisk.shell.controls import Control, label_of, on_pad
from coverdisk.shell.devices import Event, Kind
from coverdisk.shell.widgets.forms import form
from coverdisk.shell.widgets.menus import Dialog, Menu
from coverdisk.shell.widgets.rows import Button, Heading, Note, Row
from coverdisk.store.paths import home

_SHOWN = (
    "volume",
    "music",
    "muted",
    "full_screen",
    "moving_picture",
    "reduced_motion",
    "colour_blind",
    "name",
)
_PATIENCE = 6  # seconds, since a pad has no Esc


class PreferencesMenu(Menu):
    def __init__(self, app: App) -> None:
        super().__init__(app, "Settings")

    def rows(self) -> Sequence[Row]:
        return [
            *form(self.app, lambda: self.app.preferences, self.app.prefer, _SHOWN),
            Heading("Controls"),
            *(
                Button(catalogue.game(name).title, partial(self._rebind, name), "▶")
                for name in catalogue.NAMES
            ),
            Note(f"Scores, settings and pictures are kept in {home()}", theme.MUTED, 22),
        ]

    def _rebind(self, name: str) -> None:
        self.app.open(ControlsMenu(GameContext(self.app, cabinet_of(name))))


class ControlsMenu(Menu):
    def __init__(self, context: GameContext[Any, Any]) -> None:
        super().__init__(context.app, f"Controls for {context.game.title}")
        self.context = context

    def rows(self) -> Sequence[Row]:
        rows: list[Row] = [
            Button(
                control.label,
                partial(self._listen, control),
                "  ·  ".join(map(_describe, self.context.controls.buttons(control.name))) or "–",
                help="Choose this, then press the new key or button.",
                height=48,
            )
            for control in self.context.cabinet.controls
        ]
        return [*rows, Button("Restore the defaults", self._restore)]

    def _listen(self, control: Control) -> None:
        self.app.open(_Listener(self, control))

    def bind(self, control: Control, press: Event) -> None:
        """The button replaces the control's others on the same device, and leaves any other control.

        Each player has a pad of their own, so two players may use the same button of it.
        """
        rivals = (
            each
            for each in self.context.cabinet.controls
            if press.pad is None or each.player == control.player
        )
        bound = {each: self.context.controls.buttons(each.name) for each in rivals}
        wanted = {
            each: tuple(b for b in buttons if b not in (press.button, press.letter))
            for each, buttons in bound.items()
        }
        kept = (button for button in wanted[control] if _device(button) != _device(press.button))
        wanted[control] = (press.letter or press.button, *kept)
        changed = (each for each in bound if wanted[each] != bound[each])
        self.app.prefer({f"controls.{self.context.binding_key(each)}": wanted[each] for each in changed})

    def _restore(self) -> None:
        ours = {self.context.binding_key(control) for control in self.context.cabinet.controls}
        others = {key: buttons for key, buttons in self.app.preferences.controls.items() if key not in ours}
        self.app.prefer({"controls": others})
        self.refresh()


def _device(button: str) -> str:
    return "pad" if on_pad(button) else "mouse" if button.startswith("mouse_") else "keys"


def _describe(button: str) -> str:
    return f"Pad {label_of(button)}" if button.startswith("pad_") else label_of(button)


class _Listener(Dialog):
    def __init__(self, menu: ControlsMenu, control: Control) -> None:
        note = Note("Press the new key or button. To keep the old one, press Esc or wait.")
        super().__init__(menu.app, control.label, [note])
        self._menu, self._control = menu, control
        self._waited = 0.0

    def handle(self, event: Event) -> None:
        if event.kind is Kind.PRESS and not event.repeat:
            self.close()
            if not event.pressed("escape", "unknown") and not self._on_cross(event):
                self._menu.bind(self._control, event)

    def update(self, seconds: float) -> None:
        self._waited += seconds
        if self._waited > _PATIENCE:
            self.close()
