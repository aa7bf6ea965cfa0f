"""The title screen, and the menu of seven."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.state import State
from coverdisk.games.sneesnoo.window.drawing import emblem, scenery
from coverdisk.games.sneesnoo.window.drawing.view import palette_for
from coverdisk.games.sneesnoo.window.screens import pages
from coverdisk.games.sneesnoo.window.screens.contest_list import ContestList
from coverdisk.games.sneesnoo.window.screens.play import PracticeSetup, SnakePlay
from coverdisk.games.sneesnoo.window.screens.rivals import Rivals
from coverdisk.games.sneesnoo.window.screens.skill import SkillScreen
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.devices import Event, Kind
from coverdisk.shell.screen import Screen
from coverdisk.shell.screens.settings import ControlsMenu
from coverdisk.shell.screens.stored_games import Scoreboard, reset_scores_button
from coverdisk.shell.theme import Face
from coverdisk.shell.widgets.menus import Menu
from coverdisk.shell.widgets.rows import MARGIN, Button, Picture, Row


class Title(Screen):
    def __init__(self, context: GameContext[Options, State]) -> None:
        super().__init__(context.app)
        self.context = context
        self._time = 0.0

    def handle(self, event: Event) -> None:
        if event.kind is Kind.PRESS and not event.repeat:
            self.close()

    def update(self, seconds: float) -> None:
        self._time += seconds

    def draw(self, canvas: Canvas) -> None:
        palette = palette_for(self.context.presentation)
        canvas.backdrop(scenery.paint_forest, palette)
        left = 640 - canvas.text_width("SneeSnoo Snake", 112, Face.DISPLAY) / 2
        for word, colour in (("Snee", palette.snee), ("Snoo", palette.snoo), (" Snake", palette.body)):
            canvas.text(word, (left + 3, 157), 112, (0, 0, 0, 170), face=Face.DISPLAY)
            left = canvas.text(word, (left, 150), 112, colour, face=Face.DISPLAY).right
        emblem.draw(canvas, self.context.presentation, (640, 420), 138, self._time)
        canvas.text(f"After {self.context.cabinet.credit}", (640, 640), anchor="center", face=Face.TEXT)
        canvas.text("Press any key", (640, 757), theme.LARGE, anchor="center", face=Face.DISPLAY)


def _draw_rule(canvas: Canvas, area: FRect) -> None:
    canvas.box((area.x + MARGIN, area.centery - 1, area.width - 2 * MARGIN, 2), theme.LINE)


class SnakeHome(Menu):
    def __init__(self, context: GameContext[Options, State]) -> None:
        super().__init__(context.app, context.game.title, aside=self._draw_aside)
        self.context = context
        self._time = 0.0
        self._greeted = context.direct
        self.list.focus = 3

    def enter(self) -> None:
        super().enter()
        if not self._greeted:
            self._greeted = True
            self.app.open(Title(self.context))

    def rows(self) -> Sequence[Row]:
        context, show = self.context, self.app.open
        items = {
            "Title screen": lambda: show(Title(context)),
            "Instructions": lambda: show(pages.instructions(context)),
            "Further information": lambda: show(pages.further_information(context)),
            "Play": lambda: show(SnakePlay(context)),
            "Options": lambda: show(Menu(self.app, "Options", self._options)),
            "Scores": lambda: show(Scoreboard(context, "mouse" if context.options.mouse else "keys")),
            "Exit": self.close,
        }
        more = (
            ("Practice", PracticeSetup, "Play at a fixed DELAY, with the strike zone on show."),
            ("Rivals", Rivals, "Watch a simulated person play, or race its ghost."),
            ("Your skill", SkillScreen, "Your rating and progress, and measurements of how you track."),
            ("Contests", ContestList, "Take turns at this machine, or qualify by post."),
        )
        return [
            *(
                Button(label, action, shortcut=str(n), height=52)
                for n, (label, action) in enumerate(items.items(), 1)
            ),
            Picture("", _draw_rule, height=20),
            *(
                Button(label, partial(self._open, screen), "▶", help=about, height=48)
                for label, screen, about in more
            ),
        ]

    def _open(self, screen: Callable[[GameContext[Options, State]], Screen]) -> None:
        self.app.open(screen(self.context))

    def _options(self) -> Sequence[Row]:
        context = self.context
        return [
            *context.form("sound", "colour", "mouse", "repeat_after", "repeat_every"),
            Button("Controls", lambda: self.app.open(ControlsMenu(context)), "▶"),
            Button("Every option", lambda: self.app.open(Menu(self.app, "Every option", context.form)), "▶"),
            reset_scores_button(context),
        ]

    def update(self, seconds: float) -> None:
        self._time += seconds

    def _draw_aside(self, canvas: Canvas, area: FRect) -> None:
        emblem.draw(canvas, self.context.presentation, area.center, 200, self._time)
        canvas.text("The record", (area.centerx, area.centery - 36), colour=theme.MUTED, anchor="center")
        canvas.text("25.00", (area.centerx, area.centery + 16), 64, anchor="center", face=Face.DISPLAY)
