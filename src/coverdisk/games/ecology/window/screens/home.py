"""Ecology's front screen: a world to go on with, lessons, and worlds to start."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Final

from pygame import FRect

from coverdisk.core.errors import InputError
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.content.shelf import SCENARIOS
from coverdisk.games.ecology.game import GAME, Run
from coverdisk.games.ecology.lessons import library
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.saves import autosave, best_times, work_file, world_file
from coverdisk.games.ecology.saves.autosave import Autosave
from coverdisk.games.ecology.saves.work_file import Work
from coverdisk.games.ecology.window.screens.kept_worlds import KeptWorlds, in_words, last_saved
from coverdisk.games.ecology.window.screens.lab import Lab, show
from coverdisk.games.ecology.window.screens.lab_menu import choose_file
from coverdisk.games.ecology.window.screens.lessons.menu import LessonsMenu
from coverdisk.games.ecology.window.screens.lessons.starting import offer, panel_for
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.screens.compile_wait import when_compiled
from coverdisk.shell.screens.preview import PreviewMenu
from coverdisk.shell.screens.settings import ControlsMenu
from coverdisk.shell.widgets.rows import Button, Row
from coverdisk.store.files import noting_failure
from coverdisk.store.shelf import heading

_CROWD: Final = 38  # times the area of `balanced` that holds ten thousand animals
_MOST_PREVIEWED: Final = 15_000  # founders
_STORY: Final = (
    "Fountains make dots. Reds, blues and purplers eat the dots, and Harrys eat all three. "
    "Purplers evolve. Change anything that you like: the object is to keep them all alive."
)


def play(context: GameContext[Options, World]) -> Lab:
    """Go on with the latest world, unless the command asked for a particular one."""
    if context.seed is None and not context.overridden:
        with noting_failure():
            for latest in autosave.recent()[:1]:
                if kept := Autosave.reopen(latest.path):
                    return Lab(context, kept, panel_for(kept.work.notes))
    work = Work([Run(context.options, context.seed)])
    return Lab(context, work, lessons=lambda: context.app.open(LessonsMenu(context)))


def open_file(context: GameContext[Options, World], path: Path) -> bool:
    if world_file.is_saved_world(path):
        _show(context, partial(work_file.load, path))
    elif library.is_lesson(path):
        offer(context, library.load(str(path)))
    elif path.suffix.lower() == ".toml":
        _start(context, Options(str(path)))
    else:
        return False
    return True


def _start(context: GameContext[Options, World], options: Options) -> None:
    _show(context, lambda: Work([Run(options, context.seed)]))


def _reopen(context: GameContext[Options, World], path: Path) -> None:
    _show(context, partial(Autosave.reopen, path))


def _show(context: GameContext[Options, World], make: Callable[[], Work | Autosave | None]) -> None:
    """Even making a world needs the compiled rules."""

    def open_lab() -> None:
        if made := make():
            show(context, made, panel_for((made if isinstance(made, Work) else made.work).notes))

    when_compiled(context, open_lab)


def _title(options: Options) -> str:
    if isinstance(options.scenario, Scenario):
        return options.scenario.title
    with suppress(InputError):
        return str(heading(SCENARIOS.find(options.scenario)).get("title"))
    return ""


class Home(PreviewMenu[Options, World]):
    def __init__(self, context: GameContext[Options, World]) -> None:
        super().__init__(context, context.game.title, width=600)
        self._greeted = context.direct

    def enter(self) -> None:
        super().enter()
        self.list.move_to(0)
        if not (self._greeted or autosave.recent() or self.context.compiler.postponed):
            self.app.open(play(self.context))  # a newcomer meets a living world, and not a menu
        self._greeted = True

    def rows(self) -> Sequence[Row]:
        app, context, recent = self.app, self.context, autosave.recent()
        reopen, best = partial(_reopen, context), best_times.load().get(_title(context.options))
        rows: list[Row] = [
            *(
                Button("Go on", partial(reopen, kept.path), in_words(kept), help=f"Saved {last_saved(kept)}.")
                for kept in recent[:1]
            ),
            Button(
                "Play",
                partial(_start, context, context.options),
                f"your best: {best:,} steps" if best else "",
                help="A new living world. Keep every animal alive for as long as you can.",
            ),
            Button(
                "Lessons",
                lambda: app.open(LessonsMenu(context)),
                "▶",
                help="Ten guided experiments in ecology and evolution, and tools for teachers.",
            ),
            Button("Other worlds", lambda: app.open(Worlds(context)), "▶", help="Every scenario, yours too."),
            Button(
                "Empty classic",
                partial(_start, context, Options("classic", empty=True)),
                shortcut="c",
                help="As the original began.",
            ),
        ]
        if recent:
            about = "Every world that you have run or changed, until you delete it."
            rows.append(Button("Your worlds", lambda: app.open(KeptWorlds(app, reopen)), "▶", help=about))
        return [
            *rows,
            Button("Open a world or scenario", partial(choose_file, app, context.open_file), "▶"),
            *context.form("sound"),
            Button("Controls", lambda: app.open(ControlsMenu(context)), "▶"),
        ]

    def draw_caption(self, canvas: Canvas, area: FRect) -> None:
        canvas.paragraph(_STORY, area.move(8, 4).topleft, area.width - 16, 23)


class Worlds(PreviewMenu[Options, World]):
    def __init__(self, context: GameContext[Options, World]) -> None:
        super().__init__(context, "Other worlds", width=600)

    def rows(self) -> Sequence[Row]:
        best, rows = best_times.load(), []
        for name, path in SCENARIOS.paths().items():
            top = heading(path)
            title, about = str(top.get("title", name)), str(top.get("summary", ""))
            rows.append(
                self._row(title, Options(name), about, f"best {best[title]:,}" if title in best else "")
            )
        return [*rows, self._row("Ten thousand animals", Options(scale=_CROWD), "Balanced, far wider.")]

    def enter(self) -> None:
        super().enter()
        if (row := self.list.focused) and row.on_focus:
            row.on_focus()

    def _row(self, title: str, options: Options, about: str, best: str = "") -> Row:
        preview = partial(self.preview.show, partial(_small_run, options))
        return Button(
            title, partial(_start, self.context, options), best, help=about, height=46, on_focus=preview
        )


def _small_run(options: Options, seed: int) -> Run:
    options = GAME.resolve(options)
    assert isinstance(options.scenario, Scenario)
    if sum(species.start for species in options.scenario.species.values()) > _MOST_PREVIEWED:
        raise InputError("this world is too large to preview")
    return Run(options, seed)
