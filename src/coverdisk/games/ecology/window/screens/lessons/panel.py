"""A lesson beside its world: one task at a time, with its buttons and a box for the answer."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Final

import pygame
from pygame import FRect

from coverdisk.games.ecology.content.lesson import MAX_PARAGRAPH, LessonTask
from coverdisk.games.ecology.content.plots import Plot
from coverdisk.games.ecology.lessons import set_up
from coverdisk.games.ecology.lessons.hand_in import copy_names
from coverdisk.games.ecology.lessons.luck import Luck
from coverdisk.games.ecology.lessons.measures import Measure
from coverdisk.games.ecology.lessons.progress import INTRODUCTION, LessonProgress
from coverdisk.games.ecology.window.lab.commands import LabCommands
from coverdisk.games.ecology.window.lab.layout import Arrangement
from coverdisk.games.ecology.window.lab.session import LabSession
from coverdisk.games.ecology.window.lab.state import HUNT, LOOK, Focus, SidePanel
from coverdisk.games.ecology.window.screens.lab import Lab
from coverdisk.games.ecology.window.screens.lessons.pages import ask_to_hand_in
from coverdisk.games.ecology.window.screens.lessons.rows import SIZE, AnswerBox, AnswerChoice, Press
from coverdisk.games.ecology.window.screens.luck import LuckCheck, LuckDialog
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.devices import Event, Kind, Nav
from coverdisk.shell.widgets.prompt import ParagraphPrompt
from coverdisk.shell.widgets.rowlist import RowList
from coverdisk.shell.widgets.rows import MARGIN, Button, Note, Picture, Row
from coverdisk.shell.widgets.textfield import TextField

_HEAD: Final = 62
_BOX: Final = 180
_RUN_SECONDS: Final = 8
_SLOWEST: Final = 50  # ticks a second


class LessonPanel(SidePanel):
    def __init__(self, commands: LabCommands) -> None:
        self._commands, self._app = commands, commands.app
        self.list = RowList(self._app, FRect(0, 0, 368, 600), columns=2)
        self._gap = Picture("", lambda canvas, area: None, height=0)
        """It holds Back and Next at the foot of the panel."""
        self._typing = self._type_soon = False
        """Whether keys go to the answer; and whether they will, once no dialog covers the panel."""
        self._check: LuckCheck | None = None
        self._shown: object = None
        self._adopt(commands.session)

    def _adopt(self, session: LabSession) -> None:
        """Start again, and undoing that, put another world beside the same panel."""
        self._session, self.progress = session, LessonProgress.among(session.notes)
        if self.progress.seed != session.active.run.seed:
            self.progress.start_again(session.active.run.seed)
        self._stop_repeats()
        self._turn_to(self.progress.page)

    @property
    def _tick(self) -> int:
        return self._session.active.world.tick

    @property
    def _in_view(self) -> bool:
        return isinstance(self._app.screens.top, Lab)

    # What the pupil can do

    def _turn_to(self, page: int) -> None:
        progress, state = self.progress, self._commands.state
        progress.turn_to(page)
        self._field = TextField(progress.answers.get(progress.page, ""), MAX_PARAGRAPH, FRect(), True, SIZE)
        state.tool, state.caught, state.chosen = LOOK, 0, None
        state.arrangement = (
            Arrangement.PLOTS if progress.task and progress.task.plots_alone else Arrangement.SOME
        )
        self._show_plots()
        self._changed()

    def _show_plots(self) -> None:
        scenario = self._session.copies[-1].world.scenario  # a set-up may have yet to add what a plot shows
        wanted = map(Plot.parse, self.progress.plots)
        self._commands.state.plots = [plot for plot in wanted if plot.suits(scenario)]

    def _go_on(self) -> None:
        if not self._refuses(self.progress.before_going_on(self._tick)):
            self._turn_to(self.progress.page + 1)

    def _set_up(self, task: LessonTask) -> None:
        if self.progress.page not in self.progress.set_up:
            set_up.set_up(task, self._session.work.runs, self._commands.fork)
            self.progress.set_up.add(self.progress.page)
            self._session.look()
            self._show_plots()
            self._changed()

    def _hunt(self, task: LessonTask) -> None:
        session, state = self._session, self._commands.state
        session.active = session.copies[0 if task.copy == "A" else -1]
        state.tool, state.focus, state.crosshair = HUNT, Focus.FIELD, self._app.devices.using_pad
        state.arrangement = Arrangement.FIELD

    @property
    def _caught(self) -> int:
        return self._commands.state.caught

    def _run(self, task: LessonTask) -> None:
        """Slowly enough to watch. A second press goes flat out."""
        reasons = map(self.progress.before_running, range(self.progress.page + 1))
        if not any(map(self._refuses, reasons)):
            watchable = max(_SLOWEST, round((task.run_to - self._tick) / _RUN_SECONDS, -1))
            self._session.run_to(task.run_to, math.inf if self._session.target else int(watchable))

    def _answer(self, text: str) -> None:
        self.progress.write(text, self._tick)
        self._keep()

    def _choose(self, choice: str) -> None:
        self._answer(choice)
        self._changed()

    def _start_typing(self) -> None:
        def picked(text: str) -> None:
            self._field = TextField(text, MAX_PARAGRAPH, FRect(), True, SIZE)
            self._choose(text)

        if self._app.devices.using_pad and (task := self.progress.task):
            self._app.open(ParagraphPrompt(self._app, "Your answer", self._field.text, picked, help=task.ask))
        else:
            self._typing = True
            pygame.key.start_text_input()

    def _stop_typing(self) -> None:
        if self._typing and self._in_view:  # a prompt above has its own keys
            pygame.key.stop_text_input()
        self._typing = False

    def _ask_luck(self) -> None:
        def found(luck: Luck) -> None:
            self.progress.luck = luck
            self._keep()

        lesson, session = self.progress.lesson, self._session
        if not (self._check and self._check.is_current):
            self._stop_repeats()
            measure = Measure.of_lesson(lesson, session.copies[-1].world)
            exploring = not self.progress.task and self._tick > lesson.end
            self._check = LuckCheck(session, measure, 0 if exploring else lesson.result_at, found)
        self._app.open(LuckDialog(self._app, self._check, copy_names(lesson, len(session.copies))))

    def _stop_repeats(self) -> None:
        if self._check:
            self._check.stop()
        self._check = None

    def _hand_in(self) -> None:
        def done() -> None:
            self.progress.handed_in = True
            self._changed()

        ask_to_hand_in(self._app, self.progress, self._session.work.runs, done)

    def _refuses(self, reason: str) -> bool:
        if reason:
            self._app.toasts.show(reason)
            self._changed()
        return bool(reason)

    def _keep(self) -> None:
        self._session.notes.update(self.progress.as_note())
        self._session.limit = self.progress.limit(self._tick)
        self._session.keep_soon()

    def _changed(self) -> None:
        """Show the page afresh, with the focus on what is to be done next."""
        self._stop_typing()
        self._keep()
        self._shown = self._outlook()
        for copy, name in zip(self._session.copies, self.progress.lesson.copies, strict=False):
            copy.name = name
        steps = list(self._page())
        self.list.set_rows([*(row for row, _ in steps), self._gap, *self._turning()])
        waiting = next((row for row, to_do in steps if to_do), self.list.rows[-1])
        self.list.move_to(0)
        self.list.move_to(self.list.rows.index(waiting))
        self._type_soon = isinstance(waiting, AnswerBox) and not self._app.devices.using_pad

    def _outlook(self) -> object:
        """What can change the page, other than the page itself."""
        task, tick = self.progress.task, self._tick
        ran, hunt = task and tick >= task.run_to, (self._caught, self._commands.state.tool)
        return ran, hunt, self.progress.is_sealed(tick), self.progress.luck

    # The pages. Each row comes with whether it is still to be done.

    def _page(self) -> Iterator[tuple[Row, bool]]:
        progress, lesson = self.progress, self.progress.lesson
        if task := progress.task:
            yield from self._task(task)
        elif progress.page == INTRODUCTION:
            yield from _notes(lesson.question, theme.AMBER, 24)
            yield from _notes(lesson.background)
        else:
            blank = ", ".join(str(page + 1) for page in progress.unanswered)
            yield from _notes(f"No answer yet in task {blank}." if blank else "", theme.AMBER)
            yield from _notes("Hand in makes one page with your answers and plots, for your teacher.")
            yield from self._luck(to_do=False)
            yield Press("Hand in", self._hand_in, progress.handed_in), True
            yield from _notes("The world is yours now. Try an idea of your own.", theme.MUTED)

    def _task(self, task: LessonTask) -> Iterator[tuple[Row, bool]]:
        yield from _notes(task.text)
        if task.sets_up:
            done = self.progress.page in self.progress.set_up
            yield Press(task.button, partial(self._set_up, task), done), not done
        if task.prediction:
            yield from self._question(task)
        if task.catch:
            done, count = self._caught >= task.catch.count, task.catch.count
            hunting = self._caught or self._commands.state.tool == HUNT
            words = f"Caught {self._caught} of {count}" if hunting else "Start hunting"
            yield (
                Press(words, partial(self._hunt, task), done),
                not done and not self.progress.answer(self.progress.page),
            )
        if task.run_to:
            done = self._tick >= task.run_to
            yield Press(f"Run to step {task.run_to:,}", partial(self._run, task), done), not done
        if task.luck:
            yield from self._luck(to_do=not self.progress.luck)
        if not task.prediction:
            yield from self._question(task)

    def _luck(self, to_do: bool) -> Iterator[tuple[Row, bool]]:
        luck = self.progress.luck
        yield Press("Was it luck?", self._ask_luck, bool(luck)), to_do
        yield from _notes(luck.count if luck else "", theme.MUTED)

    def _question(self, task: LessonTask) -> Iterator[tuple[Row, bool]]:
        if not task.ask:
            return
        answer = self.progress.answer(self.progress.page)
        yield from _notes("Predict: " * task.prediction + task.ask, theme.AMBER)
        if self.progress.is_sealed(self._tick):
            yield from _notes(f"You predicted: {answer}", theme.MUTED)
        elif task.choices:
            for choice in task.choices:
                yield AnswerChoice(choice, partial(self._choose, choice), choice == answer), not answer
        else:
            box = AnswerBox("Type your answer", self._field, self._start_typing, lambda: self._typing)
            box.height = _BOX
            yield box, not answer

    def _turning(self) -> list[Row]:
        page, last = self.progress.page, len(self.progress.lesson.tasks)
        back = Button("◀ Back", partial(self._turn_to, page - 1), height=48)
        onward = Button("Start ▶" if page == INTRODUCTION else "Next ▶", self._go_on, height=48)
        return [*[back] * (page > INTRODUCTION), *[onward] * (page < last)]

    # As a panel

    def menu_rows(self) -> Sequence[Row]:
        return [Button("Hand in", self._hand_in)]

    def handle(self, event: Event, area: FRect) -> bool:
        if self._typing and self._type(event):
            return True
        if event.nav is Nav.BACK or event.pressed("pad_start"):
            return False
        return self.list.handle(event) or event.pad is None  # a stray letter must not change the world

    def _type(self, event: Event) -> bool:
        if event.pressed("return", "kp_enter"):
            self._changed()
            self._type_soon = False
        elif event.pressed("escape") or event.pad is not None:
            self._stop_typing()
        elif self._field.edit(self._app.display.canvas, event):
            self._answer(self._field.text)
        elif event.clicked or event.kind is Kind.WHEEL:
            self._stop_typing()
            return False
        return True

    def update(self, seconds: float) -> None:
        if self._commands.session is not self._session:
            self._adopt(self._commands.session)
        if self._check:
            self._check.update()
        state, task = self._commands.state, self.progress.task
        if task and task.catch and state.tool == HUNT and self._caught >= task.catch.count:
            state.tool, state.focus, state.arrangement = LOOK, Focus.PANEL, Arrangement.SOME
        mid_sentence = self._typing and not self.progress.is_sealed(self._tick)
        if self._shown != self._outlook() and not mid_sentence:
            self._changed()
        if not (self._in_view and state.focus is Focus.PANEL):
            self._stop_typing()
        elif self._type_soon:
            self._type_soon = False
            self._start_typing()

    def leave(self) -> None:
        self._stop_typing()
        self._stop_repeats()

    def draw(self, canvas: Canvas, area: FRect, focused: bool) -> None:
        progress, card = self.progress, area.inflate(-8, -8)
        canvas.box(card, theme.PANEL, 12)
        count, left = len(progress.lesson.tasks), card.x + MARGIN
        where = f"{progress.page + 1} of {count}" if progress.task else ""
        right = canvas.text(where, (card.right - MARGIN, card.y + 26), SIZE, theme.MUTED, "midright").x
        canvas.text(progress.lesson.title, (left, card.y + 26), 24, fit=right - left - 8)
        width = (card.width - 2 * MARGIN) / max(count, 1)
        for page in range(count):
            colour = self._app.accent if page <= progress.page else theme.RAISED
            canvas.box((left + page * width, card.y + 48, width - 3, 5), colour, 2)
        self.list.area.update(card.x + 2, card.y + _HEAD, card.width - 4, card.height - _HEAD - 4)
        self.list.measure(canvas)
        gap = max(0, round(self._gap.height + self.list.area.height - self.list.height))
        if gap != self._gap.height:
            self._gap.height = gap
            self.list.set_rows(self.list.rows)
        self.list.draw(canvas, focused)


def _notes(text: str, colour: theme.Rgb = theme.PAPER, size: float = SIZE) -> Iterator[tuple[Row, bool]]:
    if text:
        yield Note(text, colour, size), False
