"""Waiting for a game's compiled code, for whatever cannot run on the plain rules."""

from collections.abc import Callable
from typing import Any, TypeAlias

from pygame import FRect

from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.devices import Event
from coverdisk.shell.screen import Screen
from coverdisk.shell.theme import Face
from coverdisk.shell.widgets.menus import draw_heading, wants_back

ScreenMaker: TypeAlias = Callable[[GameContext[Any, Any]], Screen]

_BAR = FRect(390, 500, 500, 14)
_LOOK_EVERY = 0.25  # seconds


class CompileWait(Screen):
    """Closes and calls `then` once the game is ready, or `instead` if the player goes back."""

    def __init__(
        self,
        context: GameContext[Any, Any],
        then: Callable[[], object] = lambda: None,
        instead: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(context.app)
        self._title, self._then, self._instead = context.game.title, then, instead
        self._compiler = context.compiler
        self._compiler.hurry()
        self._compiled = self._shown = self._until_look = 0.0

    def handle(self, event: Event) -> None:
        if wants_back(event):
            self.close()
            self._instead()

    def update(self, seconds: float) -> None:
        if self._compiler.poll():
            self.close()
            self._then()
            return
        self._until_look -= seconds
        if self._until_look <= 0:
            self._compiled, self._until_look = self._compiler.progress(), _LOOK_EVERY
        self._shown += (0.1 + 0.9 * self._compiled - self._shown) * min(1, 2 * seconds)

    def draw(self, canvas: Canvas) -> None:
        draw_heading(canvas, self.app, "")
        canvas.stamp(canvas.sprite(art.paint_disk, (100, 100)), (640, 320))
        canvas.text(self._title, (640, 430), theme.TITLE, anchor="center", face=Face.DISPLAY)
        canvas.box(_BAR, theme.RAISED, 7)
        canvas.box((*_BAR.topleft, max(14, _BAR.width * self._shown), _BAR.height), self.app.accent, 7)
        note = "Compiling the rules. This happens only once." if self._compiler.compiling else "Loading…"
        canvas.text(note, (640, 556), colour=theme.MUTED, anchor="center", face=Face.TEXT)


def when_compiled(context: GameContext[Any, Any], action: Callable[[], object]) -> None:
    """Do `action` now, or as soon as the game is ready."""
    if context.compiler.postponed:
        context.app.open(CompileWait(context, action))
    else:
        action()


def compiled_first(make: ScreenMaker) -> ScreenMaker:
    """For a screen that cannot be made until the game is ready."""

    def make_or_wait(context: GameContext[Any, Any]) -> Screen:
        if context.compiler.postponed:
            return CompileWait(context, lambda: context.app.open(make(context)))
        return make(context)

    return make_or_wait
