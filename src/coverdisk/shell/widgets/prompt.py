"""Asking for text or a number: typed, or picked from keys on the screen with a pad or the mouse."""

from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar

import pygame
from pygame import FRect

from coverdisk.core.errors import InputError, sentence
from coverdisk.shell import art, chimes, theme
from coverdisk.shell.app import App
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.devices import Event, Kind, Nav
from coverdisk.shell.screen import Screen
from coverdisk.shell.widgets.menus import face_for
from coverdisk.shell.widgets.textfield import TextField

_MOVES = {Nav.LEFT: (-1, 0), Nav.RIGHT: (1, 0), Nav.UP: (0, -1), Nav.DOWN: (0, 1)}
_PAD_SHORTCUTS = {"pad_x": "Delete", "pad_y": "Space", "pad_start": "OK", "pad_leftshoulder": "Shift"}


class Prompt(Screen):
    """Asks for a line of text. If `done` raises `InputError`, the prompt stays open and shows why."""

    overlay = True
    _keys: ClassVar[Sequence[Sequence[str]]] = (
        "1234567890-_",
        "qwertyuiop[]",
        "asdfghjkl:'/",
        "zxcvbnm,.@!?",
        ("Shift", "Space", "Delete", "Cancel", "OK"),
    )
    _width: ClassVar[float] = 820
    _key_height: ClassVar[float] = 64
    _lines: ClassVar[int] = 1
    _escape: ClassVar[str] = "Cancel"
    """The key that Esc, or the pad's B, stands for."""

    def __init__(
        self,
        app: App,
        title: str,
        text: str,
        done: Callable[[str], object],
        *,
        help: str = "",
        limit: int = 1000,
    ) -> None:
        super().__init__(app)
        self.title, self._done, self._help = title, done, help
        field_height, board_height = max(62, 18 + 34 * self._lines), self._key_height * len(self._keys)
        panel = self._panel = FRect(0, 0, self._width, 198 + field_height + board_height)
        panel.center = (theme.WIDTH / 2, theme.HEIGHT / 2)
        area = FRect(panel.x + 32, panel.y + 86, panel.width - 64, field_height)
        self._field = TextField(text, limit, area, wraps=self._lines > 1)
        self._board = FRect(area.x - 4, area.bottom + 88, area.width + 8, board_height)
        self._problem = ""
        self._column, self._row = len(self._keys[-1]) - 1, len(self._keys) - 1
        self._shift = False

    @property
    def text(self) -> str:
        return self._field.text

    def enter(self) -> None:
        pygame.key.start_text_input()

    def leave(self) -> None:
        pygame.key.stop_text_input()

    def handle(self, event: Event) -> None:
        before = self.text
        if event.kind is Kind.PRESS and event.pad is not None:
            self._steer(event)
        elif event.pressed("return", "kp_enter", "escape"):
            self._press(self._escape if event.button == "escape" else "OK")
        elif not self._field.edit(self.app.display.canvas, event):
            self._point(event)
        if self.text != before:
            self._problem = ""
            self.app.speaker.play(chimes.move)

    def key_areas(self) -> Iterator[tuple[int, int, FRect]]:
        """The column, row and area of each key on the screen."""
        for row, keys in enumerate(self._keys):
            width, top = self._board.width / len(keys), self._board.y + row * self._key_height
            for column in range(len(keys)):
                yield column, row, FRect(self._board.x + column * width, top, width, self._key_height)

    def _steer(self, event: Event) -> None:
        keys = self._keys
        if event.button in _PAD_SHORTCUTS:
            self._press(_PAD_SHORTCUTS[event.button])
        elif event.nav in _MOVES:
            across, down = _MOVES[event.nav]
            share = (self._column + 0.5) / len(keys[self._row])
            self._row = (self._row + down) % len(keys)
            self._column = (int(share * len(keys[self._row])) + across) % len(keys[self._row])
            self.app.speaker.play(chimes.move)
        elif event.nav in (Nav.ACCEPT, Nav.BACK):
            self._press(keys[self._row][self._column] if event.nav is Nav.ACCEPT else self._escape)

    def _point(self, event: Event) -> None:
        for column, row, area in self.key_areas():
            if (event.kind is Kind.MOTION or event.clicked) and area.collidepoint(event.position):
                self._column, self._row = column, row
                if event.clicked:
                    self._press(self._keys[row][column])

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
                self._field.delete(-1)
            case _:
                self._field.insert(" " if key == "Space" else key.upper() if self._shift else key)
                self._shift = False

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
        accent, field = self.app.accent, self._field.area
        canvas.fill((*theme.NIGHT, 170))
        art.panel(canvas, self._panel)
        canvas.text(self.title, (field.x, self._panel.y + 46), 36, face=face_for(self.title), fit=field.width)
        self._field.draw(canvas, accent)
        note, colour = (self._problem, theme.ALARM) if self._problem else (self._help, theme.MUTED)
        with canvas.clipped((field.x, field.bottom, field.width, self._board.y - field.bottom)):
            canvas.paragraph(note, (field.x, field.bottom + 7), field.width, 21, colour)
        for column, row, area in self.key_areas():
            key, chosen = self._keys[row][column], (column, row) == (self._column, self._row)
            canvas.box(area.inflate(-8, -8), accent if chosen else theme.RAISED, 10)
            label = key.upper() if self._shift and len(key) == 1 else key
            canvas.text(label, area.center, colour=theme.INK if chosen else theme.PAPER, anchor="center")


class NumberPrompt(Prompt):
    """Has a number pad. `done` gets the number as it was typed, so that it can say what is wrong with it."""

    _keys = ("789", "456", "123", "-0.", ("Delete", "Cancel", "OK"))
    _width = 600


class ParagraphPrompt(Prompt):
    """For a few sentences. Only Cancel drops them: Esc keeps them, and so does the end of the program."""

    _width = 1040
    _key_height = 50
    _lines = 7
    _escape = "OK"
    _answered = False

    def enter(self) -> None:
        super().enter()
        self._answered = False

    def leave(self) -> None:
        super().leave()
        if not self._answered:
            self._done(self.text.strip())

    def _press(self, key: str) -> None:
        self._answered = key in ("OK", "Cancel")
        super()._press(key)
