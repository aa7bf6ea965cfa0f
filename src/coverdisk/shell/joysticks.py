"""Pads for which SDL has no mapping. They are read as the commonest kind of pad is wired."""

from collections.abc import Iterator
from contextlib import suppress

import pygame
from pygame._sdl2 import controller
from pygame.joystick import Joystick, JoystickType

from coverdisk.store.files import notices

_BUTTONS = ("A", "B", "X", "Y", "LEFTSHOULDER", "RIGHTSHOULDER", "BACK", "START", "BACK", "START")
_HAT = {"DPAD_LEFT": (0, -1), "DPAD_RIGHT": (0, 1), "DPAD_DOWN": (1, -1), "DPAD_UP": (1, 1)}


class Joysticks:
    def __init__(self) -> None:
        self._open: dict[int, JoystickType] = {}

    def as_pad(self, raw: pygame.Event) -> Iterator[pygame.Event]:
        """The events that a known pad would have sent in place of `raw`. Any other event passes through."""
        if raw.type == pygame.JOYDEVICEADDED:
            self._plug_in(raw.device_index)
        elif (instance := getattr(raw, "instance_id", None)) not in self._open:
            yield raw
        elif raw.type == pygame.JOYDEVICEREMOVED:
            del self._open[instance]
            yield pygame.Event(pygame.CONTROLLERDEVICEREMOVED, instance_id=instance)
        elif raw.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP) and raw.button < len(_BUTTONS):
            yield _button(raw, _BUTTONS[raw.button], raw.type == pygame.JOYBUTTONDOWN)
        elif raw.type == pygame.JOYHATMOTION:
            yield from (_button(raw, name, raw.value[axis] == way) for name, (axis, way) in _HAT.items())
        elif raw.type == pygame.JOYAXISMOTION and raw.axis < 2:  # the others may be throttles
            tilt = {"instance_id": instance, "axis": raw.axis, "value": raw.value * 32767}
            yield pygame.Event(pygame.CONTROLLERAXISMOTION, tilt)

    def _plug_in(self, index: int) -> None:
        with suppress(pygame.error):  # it was pulled out again already
            if not controller.is_controller(index) and (stick := Joystick(index)).get_numbuttons():
                self._open[stick.get_instance_id()] = stick
                notices.warning(
                    "%s is an unknown kind of pad, so its buttons are a guess. Settings can rebind them.",
                    stick.get_name(),
                )


def _button(raw: pygame.Event, name: str, down: bool) -> pygame.Event:
    kind = pygame.CONTROLLERBUTTONDOWN if down else pygame.CONTROLLERBUTTONUP
    return pygame.Event(
        kind, instance_id=raw.instance_id, button=getattr(pygame, f"CONTROLLER_BUTTON_{name}")
    )
