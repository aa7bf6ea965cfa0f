"""The way into a game: it waits for the compiled code, and stays beneath the game's own screens."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from pygame import FRect

from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.devices import Event
from coverdisk.shell.screen import Screen
from coverdisk.shell.theme import Face
from coverdisk.shell.widgets.menus import draw_heading, wants_back

_BAR = FRect(390, 500, 500, 14)
_LOOK_EVERY = 0.25  # seconds


class Entrance(Screen):
    """Opens each of `screens` in turn once the game is ready, and closes when they have all closed."""

    def __init__(
        self, context: GameContext[Any, Any], *screens: Callable[[GameContext[Any, Any]], Screen]
    ) -> None:
        super().__init__(context.app)
        self.context = context
        self._screens = screens
        self._opened = False
        self._compiler = context.app.compiler(context.game.name)
        self._compiler.hurry()
        self._outside = context.app.accent, context.app.display.window.title
        self._compiled = self._shown = self._until_look = 0.0

    def enter(self) -> None:
        self.app.accent = self.context.cabinet.accent
        if self._opened:
            self.close()

    def leave(self) -> None:
        self.app.accent, self.app.display.window.title = self._outside

    def open_file(self, path: Path) -> bool:
        return self._opened and self.context.open_file(path)

    def handle(self, event: Event) -> None:
        if wants_back(event):
            self.close()

    def update(self, seconds: float) -> None:
        if self._compiler.poll():
            self._opened = True
            self.app.display.window.title = f"{self.context.game.title} - Coverdisk"
            self.app.speaker.prepare(self.context.cabinet.sounds)
            for make in self._screens:
                self.app.open(make(self.context))
            return
        self._until_look -= seconds
        if self._until_look <= 0:
            self._compiled, self._until_look = self._compiler.progress(), _LOOK_EVERY
        self._shown += (0.1 + 0.9 * self._compiled - self._shown) * min(1, 2 * seconds)

    def update_covered(self, seconds: float) -> None:
        self.context.refresh()

    def draw(self, canvas: Canvas) -> None:
        draw_heading(canvas, self.app, "")
        canvas.stamp(canvas.sprite(art.paint_disk, (100, 100)), (640, 320))
        canvas.text(self.context.game.title, (640, 430), theme.TITLE, anchor="center", face=Face.DISPLAY)
        canvas.box(_BAR, theme.RAISED, 7)
        canvas.box((*_BAR.topleft, max(14, _BAR.width * self._shown), _BAR.height), self.app.accent, 7)
        note = "Compiling the rules. This happens only once." if self._compiler.compiling else "Loading…"
        canvas.text(note, (640, 556), colour=theme.MUTED, anchor="center", face=Face.TEXT)
