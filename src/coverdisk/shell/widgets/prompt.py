"""Asking for a line of text: typed, or picked from keys on the screen with a pad or the mouse."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import pygame
from pygame import FRect

from coverdisk.core.errors import InputError, sentence
from coverdisk.shell import art, chimes, theme
from coverdisk.shell.app import App
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.devices import Event, Kind, Nav
from coverdisk.shell.screen import Screen
from coverdisk.shell.widgets.menus import face_for

_KEYS = (
    tuple("1234567890-_"),
    tuple("qwertyuiop[]"),
    tuple("asdfghjkl:'/"),
    tuple("zxcvbnm,.@!?"),
    ("Shift", "Space", "Delete", "Cancel", "OK"),
)
_PANEL = FRect(230, 110, 820, 580)
_FIELD = FRect(262, 196, 756, 62)
_BOARD = FRect(258, 346, 764, 320)
_MOVES = {Nav.LEFT: (-1, 0), Nav.RIGHT: (1, 0), Nav.UP: (0, -1), Nav.DOWN: (0, 1)}
_PAD_SHORTCUTS = {"pad_x": "Delete", "pad_y": "Space", "pad_start": "OK", "pad_leftshoulder": "Shift"}
_KEY_SHORTCUTS = {"backspace": "Delete", "return": "OK", "kp_enter": "OK", "escape": "Cancel"}


class Prompt(Screen):
    """If `done` raises `InputError`, the prompt stays open and shows why."""

    overlay = True

    def __init__(
        self,
        app: App,
        title: str,
        text: str,
        done: Callable[[str], object],
        *,
        help: str = "",
        limit: int = 200,
    ) -> None:
        super().__init__(app)
        self.title, self.text, self._done, self._help, self._limit = title, text, done, help, limit
        self._selected = bool(text)
        """The text that was offered is replaced by the first thing typed."""
        self._problem = ""
        self._column, self._row = len(_KEYS[-1]) - 1, len(_KEYS) - 1
        self._shift = False

    def enter(self) -> None:
        pygame.key.start_text_input()

    def leave(self) -> None:
        pygame.key.stop_text_input()

    def handle(self, event: Event) -> None:
        if event.kind is Kind.TEXT:
            self._type(event.text)
        elif event.kind is Kind.MOTION or event.clicked:
            self._point(event)
        elif event.kind is Kind.PRESS and event.pad is not None:
            self._steer(event)
        elif event.kind is Kind.PRESS:
            self._key(event)

    def _key(self, event: Event) -> None:
        if event.button in _KEY_SHORTCUTS:
            self._press(_KEY_SHORTCUTS[event.button])
        elif event.button in ("right", "end"):
            self._selected = False
        elif event.letter == "letter_v" and pygame.key.get_mods() & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            self._type(pygame.scrap.get_text().strip())

    def _steer(self, event: Event) -> None:
        if event.button in _PAD_SHORTCUTS:
            self._press(_PAD_SHORTCUTS[event.button])
        elif event.nav in _MOVES:
            across, down = _MOVES[event.nav]
            share = (self._column + 0.5) / len(_KEYS[self._row])
            self._row = (self._row + down) % len(_KEYS)
            self._column = (int(share * len(_KEYS[self._row])) + across) % len(_KEYS[self._row])
            self.app.speaker.play(chimes.move)
        elif event.nav in (Nav.ACCEPT, Nav.BACK):
            self._press(_KEYS[self._row][self._column] if event.nav is Nav.ACCEPT else "Cancel")

    def _point(self, event: Event) -> None:
        for column, row, area in _layout():
            if area.collidepoint(event.position):
                self._column, self._row = column, row
                if event.clicked:
                    self._press(_KEYS[row][column])

    def _press(self, key: str) -> None:
        match key:
            case "OK":
                self._finish()
            case "Cancel":
                self.app.speaker.play(chimes.back)
                self.close()
            case "Shift":
                self._shift = not self._shift
            case "Delete":
                self.text, self._selected = "" if self._selected else self.text[:-1], False
            case _:
                self._type(" " if key == "Space" else key.upper() if self._shift else key)
                self._shift = False

    def _type(self, text: str) -> None:
        typed = "".join(filter(str.isprintable, text))
        self.text = (("" if self._selected else self.text) + typed)[: self._limit]
        self._selected, self._problem = False, ""
        self.app.speaker.play(chimes.move)

    def _finish(self) -> None:
        self.close()  # first, so that `done` may open a screen of its own
        try:
            self._done(self.text.strip())
        except InputError as error:
            self._problem = sentence(error)
            self.app.open(self)
            self.enter()
        self.app.speaker.play(chimes.refuse if self.is_open else chimes.accept)

    def draw(self, canvas: Canvas) -> None:
        accent = self.app.accent
        canvas.fill((*theme.NIGHT, 170))
        art.panel(canvas, _PANEL)
        canvas.text(self.title, (_FIELD.x, _PANEL.y + 46), 36, face=face_for(self.title), fit=_FIELD.width)
        canvas.box(_FIELD, theme.PAPER, 12)
        with canvas.clipped(_FIELD.inflate(-12, 0)):
            width = canvas.text_width(self.text, theme.LARGE)
            left = min(_FIELD.x + 18, _FIELD.right - 24 - width)
            if self._selected:
                canvas.box((left - 4, _FIELD.y + 9, width + 8, 44), theme.blend(accent, theme.PAPER, 0.3), 6)
            canvas.text(self.text, (left, _FIELD.centery), theme.LARGE, theme.INK)
            canvas.box((left + width + 3, _FIELD.y + 12, 3, 38), theme.INK)
        note, colour = (self._problem, theme.ALARM) if self._problem else (self._help, theme.MUTED)
        with canvas.clipped((_FIELD.x, _FIELD.bottom, _FIELD.width, _BOARD.y - _FIELD.bottom)):
            canvas.paragraph(note, (_FIELD.x, _FIELD.bottom + 10), _FIELD.width, 21, colour)
        for column, row, area in _layout():
            key, chosen = _KEYS[row][column], (column, row) == (self._column, self._row)
            canvas.box(area.inflate(-8, -8), accent if chosen else theme.RAISED, 10)
            label = key.upper() if self._shift and len(key) == 1 else key
            canvas.text(label, area.center, colour=theme.INK if chosen else theme.PAPER, anchor="center")


def _layout() -> Iterator[tuple[int, int, FRect]]:
    height = _BOARD.height / len(_KEYS)
    for row, keys in enumerate(_KEYS):
        width = _BOARD.width / len(keys)
        for column in range(len(keys)):
            yield column, row, FRect(_BOARD.x + column * width, _BOARD.y + row * height, width, height)
