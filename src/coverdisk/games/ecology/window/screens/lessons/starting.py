"""Opening a lesson in the laboratory: afresh, from a file, or where a pupil left it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Final

from coverdisk.core.errors import InputError
from coverdisk.games.ecology.content.lesson import Lesson
from coverdisk.games.ecology.game import Run
from coverdisk.games.ecology.lessons.progress import NOTE, LessonProgress
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.saves import autosave, work_file
from coverdisk.games.ecology.saves.autosave import Autosave, Kept
from coverdisk.games.ecology.saves.work_file import Work
from coverdisk.games.ecology.window.lab.commands import PanelMaker
from coverdisk.games.ecology.window.screens.kept_worlds import last_saved
from coverdisk.games.ecology.window.screens.lab import show
from coverdisk.games.ecology.window.screens.lessons.panel import LessonPanel
from coverdisk.shell.context import GameContext
from coverdisk.shell.screens.compile_wait import when_compiled
from coverdisk.shell.widgets.menus import Dialog
from coverdisk.shell.widgets.rows import Button, Note, Row

_LOOKED_AT: Final = 40  # of the latest worlds, for unfinished lessons; the rest are under Your worlds


def panel_for(notes: Mapping[str, Any]) -> PanelMaker | None:
    return LessonPanel if NOTE in notes else None


def start(context: GameContext[Options, World], lesson: Lesson) -> None:
    def begin() -> None:
        run = Run(Options(lesson.world()), context.seed)
        show(context, Work([run], notes=LessonProgress(lesson.for_pupils(), run.seed).as_note()), LessonPanel)

    when_compiled(context, begin)


def offer(context: GameContext[Options, World], lesson: Lesson) -> None:
    """Start a lesson, unless someone has left it unfinished here and may want to go on."""

    def go_on(kept: Kept) -> None:
        if saved := Autosave.reopen(kept.path):
            show(context, saved, LessonPanel)

    def rows() -> list[Row]:
        return [
            Note("Someone has begun this lesson on this computer. If it was you, go on."),
            Button("Start afresh", dialog.then(partial(start, context, lesson))),
            *(
                Button(
                    f"Go on from task {min(progress.reached + 1, len(progress.lesson.tasks))}",
                    dialog.then(partial(when_compiled, context, partial(go_on, kept))),
                    last_saved(kept),
                )
                for kept, progress in unfinished
            ),
        ]

    if unfinished := list(_unfinished(lesson.title)):
        context.app.open(dialog := Dialog(context.app, lesson.title, rows, width=720))
    else:
        start(context, lesson)


def _unfinished(title: str) -> Iterator[tuple[Kept, LessonProgress]]:
    for kept in autosave.recent()[:_LOOKED_AT]:
        with suppress(InputError):
            if NOTE in (notes := work_file.notes_in(kept.path)):
                progress = LessonProgress.among(notes)
                if progress.lesson.title == title and progress.reached >= 0 and not progress.handed_in:
                    yield kept, progress
