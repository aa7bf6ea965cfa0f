"""What a game's buttons do. The player can rebind each control."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final

import pygame

from coverdisk.shell import keyboard
from coverdisk.shell.canvas import Point
from coverdisk.shell.devices import Devices, Event

_LABELS = {
    "up": "↑", "down": "↓", "left": "←", "right": "→", "pageup": "PgUp", "pagedown": "PgDn",
    "escape": "Esc", "return": "Enter", "lshift": "Shift", "rshift": "Right Shift", "lctrl": "Ctrl",
    "rctrl": "Right Ctrl", "lalt": "Alt", "ralt": "Right Alt", "minus": "−", "equals": "=", "plus": "+",
    "period": ".", "comma": ",", "slash": "/", "semicolon": ";", "leftbracket": "[", "rightbracket": "]",
    "leftshoulder": "LB", "rightshoulder": "RB", "lefttrigger": "LT", "righttrigger": "RT",
    "leftstick": "L3", "rightstick": "R3",
    "mouse_left": "Click", "mouse_right": "Right click", "mouse_middle": "Middle click",
}  # fmt: skip


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    buttons: tuple[str, ...]
    """Named as in `devices`. The first of each device is the one that hints show."""
    group: str = ""
    """Controls in one group share a line of the briefing."""
    player: int = 1


def _direction(name: str, key: str, keypad: int) -> Control:
    return Control(
        name, name.capitalize(), (name, key, f"kp_{keypad}", f"pad_{name}", f"stick_{name}"), "Move"
    )


DIRECTIONS: Final = (
    _direction("up", "w", 8),
    _direction("left", "a", 4),
    _direction("down", "s", 2),
    _direction("right", "d", 6),
)
PAUSE: Final = Control("pause", "Pause", ("letter_p", "mouse_right", "pad_start"))
"""Esc pauses as well, and cannot be rebound."""


def on_pad(button: str) -> bool:
    return button.startswith(("pad_", "stick_"))


def label_of(button: str) -> str:
    """What is printed on a button."""
    if printed := keyboard.printed().get(getattr(pygame, f"KSCAN_{button.upper()}", 0)):
        return {"-": "−", "ß": "ß"}.get(printed, printed.upper())
    device, _, name = button.rpartition("_")
    prefix = {"kp": "Num ", "stick": "Stick "}.get(device, "")
    return _LABELS.get(button) or prefix + (_LABELS.get(name) or name.capitalize())


class Controls:
    """One game's controls, as they are bound now. With `pad`, other pads do not count."""

    def __init__(
        self,
        devices: Devices,
        controls: Sequence[Control],
        buttons_of: Callable[[Control], tuple[str, ...]],
        pad: int | None = None,
    ) -> None:
        self.devices = devices
        self.pad = pad
        self._controls = {control.name: control for control in controls}
        self._buttons_of = buttons_of

    def for_pad(self, pad: int) -> Controls:
        return Controls(self.devices, list(self._controls.values()), self._buttons_of, pad)

    def buttons(self, name: str) -> tuple[str, ...]:
        return self._buttons_of(self._controls[name])

    def hint(self, name: str) -> str:
        """The label of the control's first button on the device in use."""
        buttons = sorted(self.buttons(name), key=lambda button: on_pad(button) != self.devices.using_pad)
        return label_of(buttons[0]) if buttons else "–"

    def held(self, name: str) -> bool:
        return any(self.devices.held(button, self.pad) for button in self.buttons(name))

    def named_by(self, event: Event) -> str | None:
        """The control that a press or release belongs to."""
        if not event.button or (self.pad is not None and event.pad not in (None, self.pad)):
            return None
        return next(
            (name for name in self._controls if {event.button, event.letter} & {*self.buttons(name)}), None
        )

    def pressed(self, event: Event) -> str | None:
        """The control that `event` presses."""
        return self.named_by(event) if event.pressed(event.button) else None

    def direction(self, prefix: str = "") -> Point:
        """Where `up`, `down`, `left` and `right` point, at most 1 long. A stick gives part lengths."""
        if "stick_up" in self.buttons(f"{prefix}up") and any(tilt := self.devices.stick(self.pad)):
            return tilt
        x = self.held(f"{prefix}right") - self.held(f"{prefix}left")
        y = self.held(f"{prefix}down") - self.held(f"{prefix}up")
        length = math.hypot(x, y) or 1
        return x / length, y / length
