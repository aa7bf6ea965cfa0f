"""The title screen, and the menu of seven."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.state import State
from coverdisk.games.sneesnoo.window import emblem, pages, scenery
from coverdisk.games.sneesnoo.window.contests import Contests
from coverdisk.games.sneesnoo.window.play import PracticeSetup, SnakePlay
from coverdisk.games.sneesnoo.window.rivals import Rivals
from coverdisk.games.sneesnoo.window.skill import Skill
from coverdisk.games.sneesnoo.window.view import palette_for
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.devices import Event, Kind
from coverdisk.shell.screen import Screen
from coverdisk.shell.screens.games import Scoreboard, reset_scores_button
from coverdisk.shell.screens.settings import ControlsMenu
from coverdisk.shell.theme import Face
from coverdisk.shell.visit import Visit
from coverdisk.shell.widgets.menus import Menu
from coverdisk.shell.widgets.rows import MARGIN, Button, Picture, Row


class Title(Screen):
    def __init__(self, visit: Visit[Options, State]) -> None:
        super().__init__(visit.app)
        self.visit = visit
        self._time = 0.0

    def handle(self, event: Event) -> None:
        if event.kind is Kind.PRESS and not event.repeat:
            self.close()

    def update(self, seconds: float) -> None:
        self._time += seconds

    def draw(self, canvas: Canvas) -> None:
        palette = palette_for(self.visit.setting)
        canvas.backdrop(scenery.paint_forest, palette)
        left = 640 - canvas.text_width("SneeSnoo Snake", 112, Face.DISPLAY) / 2
        for word, colour in (("Snee", palette.snee), ("Snoo", palette.snoo), (" Snake", palette.body)):
            canvas.text(word, (left + 3, 157), 112, (0, 0, 0, 170), face=Face.DISPLAY)
            left = canvas.text(word, (left, 150), 112, colour, face=Face.DISPLAY).right
        emblem.draw(canvas, self.visit.setting, (640, 420), 138, self._time)
        canvas.text(f"After {self.visit.cabinet.credit}", (640, 640), anchor="center", face=Face.TEXT)
        canvas.text("Press any key", (640, 757), theme.LARGE, anchor="center", face=Face.DISPLAY)


def _draw_rule(canvas: Canvas, area: FRect) -> None:
    canvas.box((area.x + MARGIN, area.centery - 1, area.width - 2 * MARGIN, 2), theme.LINE)


class Home(Menu):
    def __init__(self, visit: Visit[Options, State]) -> None:
        super().__init__(visit.app, visit.game.title, aside=self._draw_aside)
        self.visit = visit
        self._time = 0.0
        self._greeted = visit.direct
        self.list.focus = 3

    def enter(self) -> None:
        super().enter()
        if not self._greeted:
            self._greeted = True
            self.app.open(Title(self.visit))

    def rows(self) -> Sequence[Row]:
        visit, show = self.visit, self.app.open
        items = {
            "Title screen": lambda: show(Title(visit)),
            "Instructions": lambda: show(pages.instructions(visit)),
            "Further information": lambda: show(pages.further_information(visit)),
            "Play": lambda: show(SnakePlay(visit)),
            "Options": lambda: show(Menu(self.app, "Options", self._options)),
            "Scores": lambda: show(Scoreboard(visit, "mouse" if visit.options.mouse else "keys")),
            "Exit": self.close,
        }
        more = (
            ("Practice", PracticeSetup, "Play at a fixed DELAY, with the strike zone on show."),
            ("Rivals", Rivals, "Watch a simulated person play, or race its ghost."),
            ("Your skill", Skill, "Your rating and progress, and measurements of how you track."),
            ("Contests", Contests, "Take turns at this machine, or qualify by post."),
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

    def _open(self, screen: Callable[[Visit[Options, State]], Screen]) -> None:
        self.app.open(screen(self.visit))

    def _options(self) -> Sequence[Row]:
        visit = self.visit
        return [
            *visit.form("sound", "colour", "mouse", "repeat_after", "repeat_every"),
            Button("Controls", lambda: self.app.open(ControlsMenu(visit)), "▶"),
            Button("Every option", lambda: self.app.open(Menu(self.app, "Every option", visit.form)), "▶"),
            reset_scores_button(visit),
        ]

    def update(self, seconds: float) -> None:
        self._time += seconds

    def _draw_aside(self, canvas: Canvas, area: FRect) -> None:
        emblem.draw(canvas, self.visit.setting, area.center, 200, self._time)
        canvas.text("The record", (area.centerx, area.centery - 36), colour=theme.MUTED, anchor="center")
        canvas.text("25.00", (area.centerx, area.centery + 16), 64, anchor="center", face=Face.DISPLAY)
