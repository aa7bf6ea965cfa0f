"""A teacher shows a task's set-up by doing it in the laboratory."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from coverdisk.core.errors import InputError, sentence
from coverdisk.games.ecology.content.lesson import Lesson, LessonTask
from coverdisk.games.ecology.game import Run
from coverdisk.games.ecology.lessons.set_up import Recording, carry_out
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.saves.work_file import Work
from coverdisk.games.ecology.window.lab.commands import LabCommands
from coverdisk.games.ecology.window.lab.state import Focus, SidePanel
from coverdisk.games.ecology.window.screens.lab import Lab
from coverdisk.games.ecology.window.screens.lessons.rows import SIZE, Press
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.devices import Event
from coverdisk.shell.widgets.rowlist import RowList
from coverdisk.shell.widgets.rows import Heading, Note, Row

_HOW = (
    "This is the world as pupils reach the task. Do what they should do at a press: fork, edit, paint, place "
    "or cull. Choose the plots. Then run to the step where they should stop."
)


def record(
    context: GameContext[Options, World], lesson: Lesson, index: int, done: Callable[[LessonTask], object]
) -> None:
    def finish(task: LessonTask | None) -> None:
        if task:
            done(task)
        lab.close()

    panel = partial(RecorderPanel, tasks=lesson.tasks[: index + 1], finish=finish)
    context.app.open(lab := Lab(context, Work([Run(Options(lesson.world()), None)]), panel))


def in_words(task: LessonTask) -> list[str]:
    return [
        *([f"In copy {task.copy}"] if task.copy != "both" else []),
        *dict.fromkeys(map(str, task.set_up)),
        *([f"Catch {task.catch.count} {task.catch.species} by hand"] if task.catch else []),
    ]


class RecorderPanel(SidePanel):
    def __init__(
        self,
        commands: LabCommands,
        tasks: tuple[LessonTask, ...],
        finish: Callable[[LessonTask | None], object],
    ) -> None:
        """The last of `tasks` is the one to record."""
        self._commands, self._tasks, self._finish = commands, tasks, finish
        self.list = RowList(commands.app, FRect(0, 0, 368, 600))
        self._begin()

    def _begin(self) -> None:
        session = self._session = self._commands.session
        for task in self._tasks[:-1]:
            carry_out(task, session.work.runs, self._commands.fork)
        session.look()
        self._recording, self._commands.state.focus = Recording(session.work.runs), Focus.FIELD
        self._shown: object = None

    def _task(self) -> LessonTask:
        picked = self._commands.state.picked_plots or ()
        plots = tuple(map(str, picked)) or self._tasks[-1].plots
        return replace(self._recording.into(self._tasks[-1]), plots=plots)

    def update(self, seconds: float) -> None:
        if self._commands.session is not self._session:
            self._begin()
        session = self._session
        outlook = (
            [run.interventions for run in session.work.runs],
            session.paused and session.active.world.tick,
        )
        if outlook != self._shown:
            self._shown = outlook
            self.list.set_rows(self._rows())

    def _rows(self) -> list[Row]:
        try:
            task = self._task()
            words = [*in_words(task), *([f"Run to step {task.run_to:,}"] if task.run_to else [])]
            notes = [Note(each, theme.AMBER, SIZE) for each in words or ["Nothing yet."]]
        except InputError as error:
            notes = [Note(sentence(error), theme.ALARM, SIZE)]
        return [
            Heading(f"Task {len(self._tasks)}: the set-up"),
            Note(_HOW, size=SIZE),
            Press("Use this as the set-up", lambda: self._finish(self._task())),
            Press("Cancel", partial(self._finish, None)),
            *notes,
        ]

    def handle(self, event: Event, area: FRect) -> bool:
        return self.list.handle(event)

    def draw(self, canvas: Canvas, area: FRect, focused: bool) -> None:
        canvas.box(area.inflate(-8, -8), theme.PANEL, 12)
        self.list.area.update(area.inflate(-12, -16))
        self.list.measure(canvas)
        self.list.draw(canvas, focused)
