"""A pad made inside SDL itself, so that plugging in, mapping and events all take their real path."""

import ctypes
from pathlib import Path

import pygame
import pytest

from coverdisk.shell.screens.play import Pause

LIBRARY = next(Path(pygame.__file__).parents[1].glob("pygame_ce.libs/libSDL2-2*"), None)
GAME_CONTROLLER = 1

pytestmark = pytest.mark.skipif(LIBRARY is None, reason="needs the SDL that Linux wheels carry")


class VirtualPad:
    def __init__(self, driver):
        self.driver, self.sdl = driver, ctypes.CDLL(LIBRARY)
        self.sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        self.index = self.sdl.SDL_JoystickAttachVirtual(GAME_CONTROLLER, 6, 15, 0)
        self.handle = ctypes.c_void_p(self.sdl.SDL_JoystickOpen(self.index))
        driver.frame()

    def press(self, button):
        for down in (1, 0):
            self.sdl.SDL_JoystickSetVirtualButton(self.handle, button, down)
            self.driver.frame()

    def tilt(self, axis, value):
        self.sdl.SDL_JoystickSetVirtualAxis(self.handle, axis, value)
        self.driver.frame()

    def unplug(self):
        self.sdl.SDL_JoystickDetachVirtual(self.index)
        self.driver.frame()


def test_a_pad_can_come_and_go_during_play(driver):
    driver.visit("sneesnoo", play=True)
    driver.press("return")
    play = driver.top

    pad = VirtualPad(driver)
    pad.press(pygame.CONTROLLER_BUTTON_DPAD_RIGHT)
    pad.tilt(pygame.CONTROLLER_AXIS_LEFTY, -32768)
    assert (play.match.state.bag.x, play.match.state.bag.y) == (42, 6)
    assert driver.app.devices.stick() == (0, -1)

    pad.unplug()
    assert isinstance(driver.top, Pause)
    assert driver.app.devices.stick() == (0, 0)

    pad = VirtualPad(driver)
    pad.press(pygame.CONTROLLER_BUTTON_A)
    assert driver.top is play
    pad.unplug()
