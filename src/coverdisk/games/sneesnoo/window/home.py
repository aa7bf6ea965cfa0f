"""The title screen, and the menu of seven."""

import math
from collections.abc import Sequence

from pygame import FRect

from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.state import State
from coverdisk.games.sneesnoo.window import pages, scenery
from coverdisk.games.sneesnoo.window.play import SnakePlay
from coverdisk.games.sneesnoo.window.view import palette_for
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.devices import Event, Kind
from coverdisk.shell.screen import Screen
from coverdisk.shell.screens.games import Scoreboard, reset_scores_button
from coverdisk.shell.screens.settings import ControlsMenu
from coverdisk.shell.theme import Face
from coverdisk.shell.visit import Visit
from coverdisk.shell.widgets.menus import Menu
from coverdisk.shell.widgets.rows import Button, Row


def draw_yin_and_yang(
    canvas: Canvas, visit: Visit[Options, State], centre: Point, radius: float, time: float
) -> None:
    """Snee and Snoo, each after the other's tail."""
    palette = palette_for(visit.setting)
    time = 0 if visit.app.preferences.reduced_motion else time
    for venomous in (False, True):
        path = []
        for back in range(13):
            turn = 0.5 * time + math.pi * venomous - 0.21 * back
            reach = radius * (1 + 0.07 * math.sin(6 * turn))
            path.append((centre[0] + reach * math.cos(turn), centre[1] + reach * math.sin(turn)))
        scenery.draw_body(canvas, path, palette, radius / 80)
        scenery.draw_head(canvas, path[0], venomous, palette, radius / 72)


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
        draw_yin_and_yang(canvas, self.visit, (640, 420), 138, self._time)
        canvas.text(f"After {self.visit.cabinet.credit}", (640, 640), anchor="center", face=Face.TEXT)
        canvas.text("Press any key", (640, 757), theme.LARGE, anchor="center", face=Face.DISPLAY)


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
        return [
            Button(label, action, shortcut=str(n), height=66)
            for n, (label, action) in enumerate(items.items(), 1)
        ]

    def _options(self) -> Sequence[Row]:
        visit = self.visit
        return [
            *visit.form("sound", "colour", "mouse", "practice", "delay", "repeat_after", "repeat_every"),
            Button("Controls", lambda: self.app.open(ControlsMenu(visit)), "▶"),
            Button("Every option", lambda: self.app.open(Menu(self.app, "Every option", visit.form)), "▶"),
            reset_scores_button(visit),
        ]

    def update(self, seconds: float) -> None:
        self._time += seconds

    def _draw_aside(self, canvas: Canvas, area: FRect) -> None:
        draw_yin_and_yang(canvas, self.visit, area.center, 200, self._time)
        canvas.text("The record", (area.centerx, area.centery - 36), colour=theme.MUTED, anchor="center")
        canvas.text("25.00", (area.centerx, area.centery + 16), 64, anchor="center", face=Face.DISPLAY)
