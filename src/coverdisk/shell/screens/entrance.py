"""The way into a game. It stays beneath the game's own screens."""

from pathlib import Path
from typing import Any, Literal

from coverdisk.shell import theme
from coverdisk.shell.audio import Recipe
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.screen import Screen
from coverdisk.shell.screens.compile_wait import CompileWait, ScreenMaker, when_compiled


class Entrance(Screen):
    """Opens each of `screens` in turn and then any `file`, and closes when they have all closed.

    Compiled code is loaded first if it is in the cache. If not, the screens start on the plain rules.
    """

    def __init__(
        self, context: GameContext[Any, Any], *screens: ScreenMaker, file: Path | None = None
    ) -> None:
        super().__init__(context.app)
        self.context = context
        self._screens, self._file = screens, file
        self._entered = False
        self._outside = context.app.accent, context.app.display.window.title

    @property
    def tune(self) -> Recipe | Literal[False]:
        cabinet = self.context.cabinet
        return cabinet.tune if cabinet.tune and cabinet.audible(self.context.options) else False

    def enter(self) -> None:
        if self._entered:
            self.close()
            return
        self._entered, self.app.accent = True, self.context.cabinet.accent
        self.app.display.window.title = f"{self.context.game.title} - Coverdisk"
        if self.context.compiler.compiling or self.context.compiler.poll():
            self._open_screens()
        else:
            self.app.open(CompileWait(self.context, self._open_screens))

    def leave(self) -> None:
        self.app.accent, self.app.display.window.title = self._outside

    def open_file(self, path: Path) -> bool:
        return not self.app.screens.find(CompileWait) and self.context.open_file(path)

    def update_covered(self, seconds: float) -> None:
        self.context.refresh()
        if (top := self.app.screens.top) and not top.in_play:
            self.context.compiler.poll()

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(theme.NIGHT)

    def _open_screens(self) -> None:
        self.app.speaker.prepare(self.context.cabinet.sounds)
        for make in self._screens:
            self.app.open(make(self.context))
        if file := self._file:
            when_compiled(self.context, lambda: self.context.open_file(file))
