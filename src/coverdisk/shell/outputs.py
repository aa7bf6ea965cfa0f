"""The two ways in which a finished frame reaches the window."""

import os
import sys
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path

import pygame
from pygame import Surface
from pygame._sdl2 import error as sdl_error
from pygame._sdl2.video import Renderer, Texture

from coverdisk.shell import pixels


class Output(ABC):
    vsync = False

    def __init__(self, window: pygame.Window) -> None:
        self._window = window
        self._surface = pixels.opaque((1, 1))

    @property
    @abstractmethod
    def size(self) -> tuple[int, int]:
        """In pixels, of which a dense screen has several to each of the window's points."""

    def surface(self, size: tuple[int, int]) -> Surface:
        """Where to draw a frame of `size`."""
        if self._surface.size != size:
            self._surface = pixels.opaque(size)
        return self._surface

    @abstractmethod
    def put(self, frame: Surface) -> None:
        """Do the work of filling the window with `frame`."""

    def wait(self) -> None:
        """Hold on until the screen is ready for the frame that was put."""


class Direct(Output):
    """With no graphics card. A frame of full size is drawn straight on the window's own surface."""

    @property
    def size(self) -> tuple[int, int]:
        return self._window.get_surface().size

    def surface(self, size: tuple[int, int]) -> Surface:
        return self._window.get_surface() if size == self.size else super().surface(size)

    def put(self, frame: Surface) -> None:
        if frame is not (whole := self._window.get_surface()):
            pygame.transform.scale(frame, whole.size, whole)
        self._window.flip()


class Accelerated(Output):
    """Through SDL's renderer, which scales smoothly on the graphics card and keeps time with the screen."""

    vsync = True

    def __init__(self, window: pygame.Window) -> None:
        super().__init__(window)
        os.environ.setdefault("SDL_RENDER_SCALE_QUALITY", "linear")
        self._renderer = Renderer(window, accelerated=1, vsync=True)
        self._texture = Texture.from_surface(self._renderer, self._surface)

    @property
    def size(self) -> tuple[int, int]:
        width, height = self._renderer.get_viewport().size
        return max(1, width), max(1, height)

    def put(self, frame: Surface) -> None:
        if self._texture.get_rect().size == frame.size:
            self._texture.update(frame)
        else:
            self._texture = Texture.from_surface(self._renderer, frame)
        self._renderer.clear()
        self._texture.draw()

    def wait(self) -> None:
        self._renderer.present()


def best_output(window: pygame.Window) -> Output:
    if _has_graphics_card():
        with suppress(pygame.error, sdl_error):
            return Accelerated(window)
    return Direct(window)


def _has_graphics_card() -> bool:
    """Without one, Linux still offers OpenGL, but done slowly by the processor."""
    return sys.platform != "linux" or any(
        any(Path("/dev").glob(name)) for name in ("dri/renderD*", "nvidia0")
    )
