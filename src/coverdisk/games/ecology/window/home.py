"""Ecology's front screen: worlds to go on with, worlds to start, and lessons."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Final

from pygame import FRect

from coverdisk.core.errors import InputError
from coverdisk.games.ecology import keeping, saving
from coverdisk.games.ecology.game import Options, Run
from coverdisk.games.ecology.scenario import SCENARIOS
from coverdisk.games.ecology.window.lab import Lab
from coverdisk.games.ecology.window.lab_menu import choose_file
from coverdisk.games.ecology.world import World
from coverdisk.shell import art, theme
from coverdisk.shell.cabinet import Setting
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.playback import Demo
from coverdisk.shell.screens.settings import ControlsMenu
from coverdisk.shell.visit import Visit
from coverdisk.shell.widgets.menus import Menu
from coverdisk.shell.widgets.rows import Button, Heading, Row

_CROWD: Final = 38  # times the area of `balanced` that holds ten thousand animals


def play(visit: Visit[Options, World]) -> Lab:
    """Go on with the latest world, unless the command asked for a particular one."""
    if visit.seed is None and not visit.overridden:
        with visit.app.noting_failure():
            for path in keeping.recent()[:1]:
                if run := keeping.reopen(path):
                    return Lab(visit, run, path)
    return Lab(visit, Run(visit.options, visit.seed))


def open_file(visit: Visit[Options, World], path: Path) -> bool:
    if saving.is_saved_world(path):
        _show(visit, saving.load(path))
    elif path.suffix.lower() == ".toml":
        _show(visit, Run(Options(str(path)), visit.seed))
    else:
        return False
    return True


def _show(visit: Visit[Options, World], run: Run, kept_at: Path | None = None) -> None:
    """Open a laboratory, in the place of any that is open."""
    for screen in visit.app.screens[:]:
        if isinstance(screen, Lab):
            screen.close()
    visit.app.open(Lab(visit, run, kept_at))


class Home(Menu):
    def __init__(self, visit: Visit[Options, World]) -> None:
        super().__init__(visit.app, visit.game.title, aside=self._draw_aside, width=600)
        self.visit = visit
        self._greeted = visit.direct
        self._demo: Demo | None = None

    def enter(self) -> None:
        super().enter()
        self.list.move_to(0)
        if not self._greeted and not keeping.recent():  # a newcomer meets a living world, and not a menu
            self.app.open(play(self.visit))
        self._greeted = True

    def rows(self) -> Sequence[Row]:
        visit, show, recent = self.visit, self.app.open, self._recent()
        worlds, lessons = self._scenarios()
        rows = [
            *(Button("Go on", row.action, f"{row.label}, {row.value}") for row in recent[:1]),
            *worlds,
            self._starter("Empty classic", Options("classic", empty=True), "As the original began.", "c"),
            self._starter("Ten thousand animals", Options(scale=_CROWD), "The balanced world, far wider."),
            Heading("Five-minute lessons"),
            *lessons,
            Heading("More"),
            *(
                [Button("Recent worlds", lambda: show(Menu(self.app, "Recent worlds", self._recent)), "▶")]
                if recent
                else []
            ),
            Button("Open a world or scenario", partial(choose_file, self.app, visit.open_file), "▶"),
            *visit.form("sound"),
            Button("Controls", lambda: show(ControlsMenu(visit)), "▶"),
        ]
        for row in rows:
            row.height = 46
        return rows

    def _starter(self, label: str, options: Options, about: str, shortcut: str = "", best: int = 0) -> Button:
        def start() -> None:
            _show(self.visit, Run(options, self.visit.seed))

        return Button(label, start, f"best {best:,}" if best else "", shortcut, help=about)

    def _scenarios(self) -> tuple[list[Button], list[Button]]:
        worlds: list[Button] = []
        lessons: list[Button] = []
        best = {}
        with self.app.noting_failure():
            best = keeping.best_times()
        for name in SCENARIOS.paths():
            try:
                scenario = SCENARIOS.load(name)
            except InputError as error:
                worlds.append(self._starter(f"{name} (cannot be read)", Options(name), str(error)))
                continue
            about = scenario.question or scenario.summary
            row = self._starter(scenario.title, Options(scenario), about, best=best.get(scenario.title, 0))
            (lessons if scenario.question else worlds).append(row)
        return worlds, lessons

    def _recent(self) -> list[Button]:
        def reopen(path: Path) -> None:
            if run := keeping.reopen(path):
                _show(self.visit, run, path)
            else:
                self.refresh()

        return [
            Button(
                path.stem,
                partial(reopen, path),
                f"{datetime.fromtimestamp(path.stat().st_mtime):%d %b %H:%M}",
            )
            for path in keeping.recent()
        ]

    def update(self, seconds: float) -> None:
        self._demo = self._demo or Demo(self.visit.cabinet, Setting(self.visit.options))
        self._demo.setting.preferences = self.app.preferences
        self._demo.advance(seconds)

    def _draw_aside(self, canvas: Canvas, area: FRect) -> None:
        art.panel(canvas, area)
        picture = FRect(area.x + 12, area.y + 12, area.width - 24, 400)
        if self._demo:
            self._demo.draw(canvas.inset(picture))
        words = (
            "Fountains make dots. Reds, blues and purplers eat the dots, and Harrys eat all three. "
            "Purplers evolve. Change anything that you like: the object is to keep them all alive."
        )
        canvas.paragraph(words, (area.x + 24, picture.bottom + 18), area.width - 48, 23, theme.PAPER)
