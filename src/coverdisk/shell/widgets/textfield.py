"""Text that is being edited, with its caret: one line that scrolls, or several that wrap."""

import re
from bisect import bisect_right

import pygame
from pygame import FRect

from coverdisk.shell import lettering, theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.devices import Event, Kind
from coverdisk.shell.theme import Rgb

_PADDING = 18
_LEADING = 1.36


class TextField:
    def __init__(self, text: str, limit: int, area: FRect, wraps: bool, size: float | None = None) -> None:
        self.text, self.area = text, area
        self.caret = len(text)
        self.selected = bool(text) and not wraps
        """A short text that was offered is replaced by the first thing typed."""
        self._limit, self._wraps = max(limit, len(text)), wraps
        self._size = size or (theme.BODY if wraps else theme.LARGE)
        self._starts = [0]
        """Where in the text each line begins."""
        self._laid_out: tuple[str, float] | None = None
        self._scroll = (0.0, 0.0)

    def edit(self, canvas: Canvas, event: Event) -> bool:
        """Returns whether the event was for the text. Its screen starts and stops pygame's text input."""
        command = pygame.key.get_mods() & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
        match event.button if event.kind is Kind.PRESS else None:
            case None if event.kind is Kind.TEXT:
                self.insert(event.text)
            case "backspace" | "delete":
                self.delete(1 if event.button == "delete" else -1)
            case "left" | "right":
                self.move_to(self.caret + (1 if event.button == "right" else -1))
            case "home" | "end":
                self.move_to(0 if event.button == "home" else len(self.text))
            case "up" | "down":
                x, y = self._place_of(canvas, self.caret)
                self._move_near(canvas, x, y + (1 if event.button == "down" else -1) * self._line_height)
            case "mouse_left" if self.area.collidepoint(event.position):
                left, top = self._origin
                self._move_near(canvas, event.position[0] - left, event.position[1] - top)
            case str() if command and event.letter == "letter_v":
                self.insert(pygame.scrap.get_text().strip())
            case _:
                return False
        return True

    def insert(self, typed: str) -> None:
        if self.selected:
            self.delete(-1)
        typed = "".join(filter(str.isprintable, re.sub(r"\s+", " ", typed)))[: self._limit - len(self.text)]
        self.text = self.text[: self.caret] + typed + self.text[self.caret :]
        self.caret += len(typed)

    def delete(self, way: int) -> None:
        """The selection, or else the character before or after the caret."""
        start, end = (0, len(self.text)) if self.selected else sorted((self.caret, max(0, self.caret + way)))
        self.text = self.text[:start] + self.text[end:]
        self.move_to(start)

    def move_to(self, index: int) -> None:
        self.caret, self.selected = min(max(0, index), len(self.text)), False

    def draw(self, canvas: Canvas, accent: Rgb, active: bool = True) -> None:
        """When not `active`, it shows no caret."""
        x, y = self._place_of(canvas, self.caret)
        room = self.area.width - 2 * _PADDING, self.area.height - 18 - self._line_height / 2
        self._scroll = (
            max(0, x - room[0]),
            min(max(self._scroll[1], y - room[1]), y - self._line_height / 2),
        )
        left, top = self._origin
        canvas.box(self.area, theme.PAPER, 12)
        with canvas.clipped(self.area.inflate(-12, -8)):
            if self.selected:
                canvas.box(
                    (left - 4, top, x + 8, self._line_height), theme.blend(accent, theme.PAPER, 0.3), 6
                )
            for line, (start, end) in enumerate(zip(self._starts, [*self._starts[1:], None], strict=True)):
                middle = top + (line + 0.5) * self._line_height
                canvas.text(self.text[start:end], (left, middle), self._size, theme.INK)
            if active:
                canvas.box((left + x - 1, top + y - 0.6 * self._size, 2.5, 1.2 * self._size), theme.INK)

    @property
    def _line_height(self) -> float:
        return _LEADING * self._size

    @property
    def _origin(self) -> Point:
        return self.area.x + _PADDING - self._scroll[0], self.area.y + 9 - self._scroll[1]

    def _place_of(self, canvas: Canvas, index: int) -> Point:
        self._wrap(canvas)
        line = bisect_right(self._starts, index) - 1
        return self._width(canvas, self._starts[line], index), (line + 0.5) * self._line_height

    def _move_near(self, canvas: Canvas, x: float, y: float) -> None:
        self._wrap(canvas)
        line = min(max(0, int(y // self._line_height)), len(self._starts) - 1)
        start, end = [*self._starts, len(self.text) + 1][line : line + 2]
        self.move_to(min(range(start, end), key=lambda index: abs(self._width(canvas, start, index) - x)))

    def _wrap(self, canvas: Canvas) -> None:
        if not self._wraps or self._laid_out == (self.text, canvas.scale):
            return
        self._laid_out, self._starts = (self.text, canvas.scale), [0]
        for word in lettering.pieces(self.text):
            if self._width(canvas, self._starts[-1], word.end(1)) > self.area.width - 2 * _PADDING:
                self._starts.append(word.start())

    def _width(self, canvas: Canvas, start: int, end: int) -> float:
        return canvas.text_width(self.text[start : max(start, end)], self._size)
