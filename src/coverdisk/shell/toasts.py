"""Notices that show at the top of the window for a while, and stop nothing."""

import logging
from collections import deque

from pygame import FRect

from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas

_WIDEST = 1100


class Toasts(logging.Handler):
    """Shows what goes to `files.notices`, from any thread, one notice at a time."""

    def __init__(self) -> None:
        super().__init__()
        self.waiting: deque[str] = deque(maxlen=8)
        self._shown = 0.0

    def emit(self, record: logging.LogRecord) -> None:
        self.show(record.getMessage())

    def show(self, text: str) -> None:
        if text not in self.waiting:
            self.waiting.append(text)

    def clear(self) -> None:
        """Drop notices that no longer hold."""
        self.waiting.clear()
        self._shown = 0

    def update(self, seconds: float) -> None:
        if self.waiting:
            self._shown += seconds
            if self._shown > 1.2 + len(self.waiting[0]) / 22:  # time to read it
                self._shown = 0
                self.waiting.popleft()

    def draw(self, canvas: Canvas) -> None:
        if not self.waiting:
            return
        text = self.waiting[0]
        width = min(_WIDEST, canvas.text_width(text, 22) + 8)
        area = FRect(0, 0, width + 48, canvas.paragraph_height(text, width, 22) + 22)
        area.midtop = (theme.WIDTH / 2, canvas.bounds.top + 14)
        art.panel(canvas, area, theme.PAPER, 14)
        canvas.paragraph(text, (area.x + 24, area.y + 11), width, 22, theme.INK, centred=True)
