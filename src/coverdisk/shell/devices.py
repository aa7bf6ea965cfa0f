"""Keys, mouse and pads, turned into one stream of events with named buttons.

A key is named for its place on a US keyboard (`w`, `left`, `kp_4`), so WASD is the same shape on any
layout. It also answers to the letter printed on it (`letter_p`), for controls that are initials.
Other buttons are `mouse_left`, `pad_a`, `pad_up` and, for the left stick, `stick_up`.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto

import pygame
from pygame._sdl2 import controller

from coverdisk.shell import keyboard
from coverdisk.shell.canvas import Point


class Kind(Enum):
    PRESS = auto()
    RELEASE = auto()
    MOTION = auto()
    WHEEL = auto()
    TEXT = auto()
    DROP = auto()
    """A file was dropped on the window. Its path is the event's `text`."""


class Nav(Enum):
    """What a press means in a menu."""

    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    PAGE_UP = auto()
    PAGE_DOWN = auto()
    ACCEPT = auto()
    BACK = auto()


_NAV_BUTTONS = {
    Nav.UP: "up w kp_8 pad_up stick_up",
    Nav.DOWN: "down s kp_2 tab pad_down stick_down",
    Nav.LEFT: "left a kp_4 pad_left stick_left",
    Nav.RIGHT: "right d kp_6 pad_right stick_right",
    Nav.PAGE_UP: "pageup pad_leftshoulder",
    Nav.PAGE_DOWN: "pagedown pad_rightshoulder",
    Nav.ACCEPT: "return kp_enter space pad_a pad_start",
    Nav.BACK: "escape pad_b pad_back",
}
_WITH_COMMAND = {"letter_q": "f1", "letter_m": "f8", "letter_g": "f9", "letter_f": "f11", "letter_p": "f12"}
"""With Ctrl or a Mac's Command, these stand for the function keys that a laptop hides."""
_COMMAND_KEYS = {
    "lctrl": pygame.KMOD_LCTRL,
    "rctrl": pygame.KMOD_RCTRL,
    "lgui": pygame.KMOD_LGUI,
    "rgui": pygame.KMOD_RGUI,
}
_NAV = {button: nav for nav, buttons in _NAV_BUTTONS.items() for button in buttons.split()}


def _constants(prefix: str) -> dict[int, str]:
    found = (name for name in sorted(vars(pygame)) if name.startswith(prefix))
    return {getattr(pygame, name): name.removeprefix(prefix).removeprefix("DPAD_").lower() for name in found}


_KEYS = _constants("KSCAN_")
_PAD_BUTTONS = _constants("CONTROLLER_BUTTON_")
_MOUSE_BUTTONS = {1: "mouse_left", 2: "mouse_middle", 3: "mouse_right"}
_AXIS_BUTTONS = {
    pygame.CONTROLLER_AXIS_LEFTX: {-1: "stick_left", 1: "stick_right"},
    pygame.CONTROLLER_AXIS_LEFTY: {-1: "stick_up", 1: "stick_down"},
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: {1: "pad_lefttrigger"},
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: {1: "pad_righttrigger"},
}
_PUSHED, _LET_GO = 0.55, 0.4  # apart, so that a stick on the edge does not chatter
_DEAD_ZONE = 0.18
_REPEAT_AFTER, _REPEAT_EVERY = 0.38, 0.06  # seconds


def _function_key(button: str, letter: str, modifiers: int, is_control: Callable[[str], bool]) -> str | None:
    if modifiers & pygame.KMOD_ALT:  # on Windows, AltGr is Ctrl with Alt
        return "f11" if button == "return" else None
    commanded = any(modifiers & flag and not is_control(key) for key, flag in _COMMAND_KEYS.items())
    return _WITH_COMMAND.get(letter) if commanded else None


@dataclass(frozen=True)
class Event:
    kind: Kind
    position: Point
    """Where the pointer is, in stage units."""
    button: str = ""
    letter: str = ""
    pad: int | None = None
    """Which pad, counted from 0 in the order of plugging in."""
    repeat: bool = False
    """A press made by holding the button down. Only menus should act on it."""
    delta: Point = (0, 0)
    """How far the pointer moved in stage units, or the wheel in notches (positive is up)."""
    text: str = ""

    def pressed(self, *buttons: str) -> bool:
        return (
            self.kind is Kind.PRESS and not self.repeat and (self.button in buttons or self.letter in buttons)
        )

    @property
    def nav(self) -> Nav | None:
        nav = _NAV.get(self.button) if self.kind is Kind.PRESS else None
        return None if self.repeat and nav in (Nav.ACCEPT, Nav.BACK) else nav

    @property
    def clicked(self) -> bool:
        return self.pressed("mouse_left")


class Devices:
    def __init__(self, to_units: Callable[[Point], Point], is_control: Callable[[str], bool]) -> None:
        """`is_control` says whether the player has given a key to a game. Such a key makes no shortcuts."""
        controller.init()
        keyboard.printed.cache_clear()
        self.position: Point = (-1, -1)
        self.using_pad = False
        """Whether the last press came from a pad, so that hints can name its buttons."""
        self._to_units, self._is_control = to_units, is_control
        self._down: dict[tuple[str, int | None], Event] = {}
        self._pads: dict[int, controller.Controller] = {}
        self._numbers: dict[int, int] = {}
        self._axes: dict[tuple[int, int], float] = {}
        self._repeating: Event | None = None
        self._until_repeat = 0.0
        self._held_over: set[str] = set()
        """Keys that were down before the top screen opened. The system repeats them as text."""

    @property
    def pads(self) -> list[int]:
        """The numbers of the pads that are plugged in."""
        return sorted(self._numbers.values())

    def held(self, button: str, pad: int | None = None) -> bool:
        """With `pad`, other pads' buttons do not count."""
        return any(
            button in (press.button, press.letter) and (pad is None or press.pad in (None, pad))
            for press in self._down.values()
        )

    def stick(self, pad: int | None = None, right: bool = False) -> Point:
        """A stick's tilt, at most 1 long: of `pad`, or of whichever is pushed furthest."""
        first = pygame.CONTROLLER_AXIS_RIGHTX if right else pygame.CONTROLLER_AXIS_LEFTX
        numbers = self.pads if pad is None else [pad]
        tilts = [(self._axes.get((n, first), 0.0), self._axes.get((n, first + 1), 0.0)) for n in numbers]
        x, y = max(tilts, key=lambda tilt: math.hypot(*tilt), default=(0.0, 0.0))
        reach = math.hypot(x, y)
        if reach <= _DEAD_ZONE:
            return 0.0, 0.0
        gain = min(1, (reach - _DEAD_ZONE) / (0.95 - _DEAD_ZONE)) / reach
        return x * gain, y * gain

    def translate(self, raw: pygame.Event) -> Iterator[Event]:
        match raw.type:
            case pygame.KEYDOWN | pygame.KEYUP:
                yield from self._key(raw)
            case pygame.KEYMAPCHANGED:
                keyboard.printed.cache_clear()
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if raw.button in _MOUSE_BUTTONS:
                self.position = self._to_units(raw.pos)
                yield from self._set(_MOUSE_BUTTONS[raw.button], raw.type == pygame.MOUSEBUTTONDOWN)
            case pygame.MOUSEMOTION:
                self.position = self._to_units(raw.pos)
                (x, y), (left, top) = self._to_units(raw.rel), self._to_units((0, 0))
                yield Event(Kind.MOTION, self.position, delta=(x - left, y - top))
            case pygame.MOUSEWHEEL:
                yield Event(Kind.WHEEL, self.position, delta=(raw.precise_x, raw.precise_y))
            case pygame.TEXTINPUT if not self._held_over:
                yield Event(Kind.TEXT, self.position, text=raw.text)
            case pygame.DROPFILE:
                yield Event(Kind.DROP, self.position, text=raw.file)
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP:
                button = f"pad_{_PAD_BUTTONS.get(raw.button, raw.button)}"
                yield from self._set(
                    button, raw.type == pygame.CONTROLLERBUTTONDOWN, self._number(raw.instance_id)
                )
            case pygame.CONTROLLERAXISMOTION:
                yield from self._tilt(self._number(raw.instance_id), raw.axis, raw.value / 32767)
            case pygame.CONTROLLERDEVICEADDED:
                self._plug_in(raw.device_index)
            case pygame.CONTROLLERDEVICEREMOVED:
                self._pads.pop(raw.instance_id, None)
                if raw.instance_id in self._numbers:
                    yield from self.release(self._numbers.pop(raw.instance_id))

    def repeats(self, seconds: float) -> Iterator[Event]:
        self._until_repeat -= seconds
        if self._repeating and self._until_repeat <= 0:
            self._until_repeat = _REPEAT_EVERY
            yield replace(self._repeating, repeat=True)

    def release(self, pad: int | None = None) -> Iterator[Event]:
        """Let go of everything, or of everything on one pad."""
        self._axes = {key: tilt for key, tilt in self._axes.items() if pad not in (None, key[0])}
        for button, owner in list(self._down):
            if pad in (None, owner):
                yield from self._set(button, False, owner)

    def stop_repeating(self) -> None:
        """What is held now belongs to the screen before: it neither repeats nor types."""
        self._repeating = None
        self._held_over = {button for button, _ in self._down if button in _KEYS.values()}

    def _set(self, button: str, down: bool, pad: int | None = None, letter: str = "") -> Iterator[Event]:
        if down and (button, pad) not in self._down:
            press = self._down[button, pad] = Event(Kind.PRESS, self.position, button, letter, pad)
            self.using_pad = pad is not None
            if button in _KEYS.values():
                self._held_over.clear()  # only the latest key repeats
            self._repeating, self._until_repeat = None if button.startswith("mouse") else press, _REPEAT_AFTER
            yield press
        elif not down and (button, pad) in self._down:
            press = self._down.pop((button, pad))
            self._held_over.discard(button)
            if press is self._repeating:
                self._repeating = None
            yield replace(press, kind=Kind.RELEASE, position=self.position)

    def _key(self, raw: pygame.Event) -> Iterator[Event]:
        button, letter = _KEYS.get(raw.scancode, "unknown"), keyboard.letter_of(raw.scancode, raw.key)
        letter, down = letter and f"letter_{letter}", raw.type == pygame.KEYDOWN
        if down and (meant := _function_key(button, letter, getattr(raw, "mod", 0), self._is_control)):
            yield Event(Kind.PRESS, self.position, meant)
        else:
            yield from self._set(button, down, None, letter)

    def _tilt(self, pad: int, axis: int, tilt: float) -> Iterator[Event]:
        self._axes[pad, axis] = tilt
        for way, button in _AXIS_BUTTONS.get(axis, {}).items():
            if not _LET_GO <= way * tilt <= _PUSHED:
                yield from self._set(button, way * tilt > _PUSHED, pad)

    def _plug_in(self, index: int) -> None:
        with suppress(pygame.error):  # it was pulled out again already
            pad = controller.Controller(index)
            instance = pad.as_joystick().get_instance_id()
            self._pads[instance] = pad
            self._number(instance)

    def _number(self, instance: int) -> int:
        """A pad takes the lowest free number, so one that is plugged back in is the same player again."""
        if instance not in self._numbers:
            self._numbers[instance] = min(set(range(len(self._numbers) + 1)) - set(self._numbers.values()))
        return self._numbers[instance]
