"""Ecology's front screen: worlds to go on with, worlds to start, and lessons."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Final

from pygame import FRect

from coverdisk.core.errors import InputError
from coverdisk.games.ecology.content.scenario import SCENARIOS
from coverdisk.games.ecology.game import Options, Run
from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.saves import autosave, world_file
from coverdisk.games.ecology.window.lab import Lab
from coverdisk.games.ecology.window.lab_menu import choose_file
from coverdisk.shell import art, theme
from coverdisk.shell.cabinet import Presentation
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.playback import Demo
from coverdisk.shell.screens.settings import ControlsMenu
from coverdisk.shell.widgets.menus import Menu
from coverdisk.shell.widgets.rows import Button, Heading, Row
from coverdisk.store.files import noting_failure

_CROWD: Final = 38  # times the area of `balanced` that holds ten thousand animals


def play(context: GameContext[Options, World]) -> Lab:
    """Go on with the latest world, unless the command asked for a particular one."""
    if context.seed is None and not context.overridden:
        with noting_failure():
            for path in autosave.recent()[:1]:
                if run := autosave.reopen(path):
                    return Lab(context, run, path)
    return Lab(context, Run(context.options, context.seed))


def open_file(context: GameContext[Options, World], path: Path) -> bool:
    if world_file.is_saved_world(path):
        _show(context, world_file.load(path))
    elif path.suffix.lower() == ".toml":
        _show(context, Run(Options(str(path)), context.seed))
    else:
        return False
    return True


def _show(context: GameContext[Options, World], run: Run, kept_at: Path | None = None) -> None:
    """Open a laboratory, in the place of any that is open."""
    for screen in context.app.screens:
        if isinstance(screen, Lab):
            screen.close()
    context.app.open(Lab(context, run, kept_at))


class Home(Menu):
    def __init__(self, context: GameContext[Options, World]) -> None:
        super().__init__(context.app, context.game.title, aside=self._draw_aside, width=600)
        self.context = context
        self._greeted = context.direct
        self._demo: Demo | None = None

    def enter(self) -> None:
        super().enter()
        self.list.move_to(0)
        if not self._greeted and not autosave.recent():  # a newcomer meets a living world, and not a menu
            self.app.open(play(self.context))
        self._greeted = True

    def rows(self) -> Sequence[Row]:
        context, show, recent = self.context, self.app.open, self._recent()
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
            Button("Open a world or scenario", partial(choose_file, self.app, context.open_file), "▶"),
            *context.form("sound"),
            Button("Controls", lambda: show(ControlsMenu(context)), "▶"),
        ]
        for row in rows:
            row.height = 46
        return rows

    def _starter(self, label: str, options: Options, about: str, shortcut: str = "", best: int = 0) -> Button:
        def start() -> None:
            _show(self.context, Run(options, self.context.seed))

        return Button(label, start, f"best {best:,}" if best else "", shortcut, help=about)

    def _scenarios(self) -> tuple[list[Button], list[Button]]:
        worlds: list[Button] = []
        lessons: list[Button] = []
        best = {}
        with noting_failure():
            best = autosave.best_times()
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
            if run := autosave.reopen(path):
                _show(self.context, run, path)
            else:
                self.refresh()

        return [
            Button(
                path.stem,
                partial(reopen, path),
                f"{datetime.fromtimestamp(path.stat().st_mtime):%d %b %H:%M}",
            )
            for path in autosave.recent()
        ]

    def update(self, seconds: float) -> None:
        self._demo = self._demo or Demo(self.context.cabinet, Presentation(self.context.options))
        self._demo.presentation.preferences = self.app.preferences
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
