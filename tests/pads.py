"""A pad made inside SDL itself, so that plugging in, mapping and events all take their real path."""

import ctypes
from pathlib import Path

import pygame
import pytest

LIBRARY = next(Path(pygame.__file__).parents[1].glob("pygame_ce.libs/libSDL2-2*"), None)
GAME_CONTROLLER, FLIGHT_STICK = 1, 4

needs_virtual_pads = pytest.mark.skipif(LIBRARY is None, reason="needs the SDL that Linux wheels carry")


class VirtualPad:
    def __init__(self, driver, kind=GAME_CONTROLLER):
        self.driver, self.sdl = driver, ctypes.CDLL(LIBRARY)
        self.sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        self.index = self.sdl.SDL_JoystickAttachVirtual(kind, 6, 15, 1)
        self.handle = ctypes.c_void_p(self.sdl.SDL_JoystickOpen(self.index))
        driver.frame()

    def press(self, button, times=1):
        for down in (1, 0) * times:
            self.sdl.SDL_JoystickSetVirtualButton(self.handle, button, down)
            pygame.event.pump()
        self.driver.frame()

    def tilt(self, axis, value):
        self.sdl.SDL_JoystickSetVirtualAxis(self.handle, axis, value)
        self.driver.frame()

    def hat(self, directions):
        self.sdl.SDL_JoystickSetVirtualHat(self.handle, 0, directions)
        self.driver.frame()

    def unplug(self):
        self.sdl.SDL_JoystickDetachVirtual(self.index)
        self.driver.frame()
