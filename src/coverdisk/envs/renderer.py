"""Rendering, through each game's real view. Nothing else in this package imports pygame."""

from __future__ import annotations

from typing import Any, Final

import numpy as np
import pygame
from numpy.typing import NDArray

from coverdisk.core.match import Match
from coverdisk.shell import pixels
from coverdisk.shell.cabinet import Presentation, View, cabinet_of
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.clock import Pacer, Ticker
from coverdisk.shell.display import Display

SIZE: Final = (640, 400)


class Renderer:
    """Draws a match in silence: to an array, or in a window that opens when it is first needed."""

    def __init__(self) -> None:
        self._view: View[Any, Any] | None = None
        self._ticks = 0
        """How far the view has followed its match."""
        self._surface = pixels.opaque(SIZE)
        self._display: Display | None = None
        self._dismissed = False

    def shows(self, match: Match[Any, Any]) -> bool:
        return self._view is not None and self._view.match is match and self._ticks == match.ticks

    def follow(self, ticks: int) -> None:
        """Take in a turn that the match has just played."""
        assert self._view is not None
        self._view.follow()
        self._view.animate(ticks / self._view.match.game.tick_rate)
        self._ticks = self._view.match.ticks

    def picture(self, match: Match[Any, Any]) -> NDArray[np.uint8]:
        self._draw(match, Canvas(self._surface))
        content = bytearray(pygame.image.tobytes(self._surface, "RGB"))
        return np.frombuffer(content, np.uint8).reshape(*reversed(SIZE), 3)

    def show(self, match: Match[Any, Any], step_rate: float) -> None:
        """Show a step, and wait until it has had its time. Once a person closes the window, it stays shut."""
        if self._dismissed:
            return
        if not (self._display and self._display.is_open):
            self._display = Display(full_screen=False, must_show=False)  # checkers try every mode
            rate = self._display.refresh_rate
            self._frames, self._pacer = Ticker(rate), Pacer(rate)
        for _ in range(self._frames.ticks(1 / step_rate)):
            if any(event.type in (pygame.QUIT, pygame.WINDOWCLOSE) for event in pygame.event.get()):
                self.close()
                return
            self._draw(match, self._display.begin_frame())
            self._display.present()
            self._pacer.wait()

    def close(self) -> None:
        if self._display:
            self._display.close()
        self._display, self._dismissed = None, True

    def _draw(self, match: Match[Any, Any], canvas: Canvas) -> None:
        if self._view is None or not self.shows(match):
            self._view = cabinet_of(match.game.name).view(match, Presentation(match.options))
            self._ticks = match.ticks
        self._view.draw(canvas, 1)
