"""How far one pupil has got in a lesson, and what the lesson lets them do next."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Final

import msgspec

from coverdisk.core.errors import InputError
from coverdisk.games.ecology.content.lesson import Lesson, LessonTask
from coverdisk.games.ecology.lessons.luck import Luck

NOTE: Final = "lesson"
"""Its key among the notes that are kept with a world."""
INTRODUCTION: Final = -1


class LessonProgress(msgspec.Struct):
    lesson: Lesson
    """As pupils get it."""
    seed: int
    page: int = INTRODUCTION
    """The index of the task on show. The page after the last task is for handing in."""
    reached: int = INTRODUCTION
    set_up: set[int] = msgspec.field(default_factory=set)
    answers: dict[int, str] = msgspec.field(default_factory=dict)
    answered_at: dict[int, int] = msgspec.field(default_factory=dict)
    """The world's tick when each answer was last changed."""
    luck: Luck | None = None
    handed_in: bool = False

    @classmethod
    def among(cls, notes: Mapping[str, Any]) -> LessonProgress:
        try:
            progress = msgspec.convert(notes[NOTE], cls, str_keys=True)
        except msgspec.ValidationError as error:
            raise InputError(f"the lesson that is kept with this world is damaged ({error})") from None
        progress.turn_to(progress.page)
        return progress

    def as_note(self) -> dict[str, Any]:
        return {NOTE: msgspec.to_builtins(self, str_keys=True)}

    @property
    def task(self) -> LessonTask | None:
        return self.lesson.tasks[self.page] if 0 <= self.page < len(self.lesson.tasks) else None

    @property
    def plots(self) -> tuple[str, ...]:
        """Those that the latest task to choose any chose."""
        return next(
            (task.plots for task in reversed(self.lesson.tasks[: max(self.page, 0) + 1]) if task.plots), ()
        )

    @property
    def unanswered(self) -> list[int]:
        return [page for page, task in enumerate(self.lesson.tasks) if task.ask and not self.answer(page)]

    def answer(self, page: int) -> str:
        return self.answers.get(page, "").strip()

    def write(self, answer: str, tick: int) -> None:
        self.answers[self.page], self.answered_at[self.page] = answer, tick

    def is_sealed(self, tick: int) -> bool:
        """Whether the answer on show is a prediction that the world has since put to the test."""
        predicted = self.task and self.task.prediction and self.answer(self.page)
        return bool(predicted) and tick > self.answered_at.get(self.page, 0)

    def turn_to(self, page: int) -> None:
        self.page = min(max(page, INTRODUCTION), len(self.lesson.tasks))
        self.reached = max(self.reached, self.page)

    def start_again(self, seed: int) -> None:
        """The answers stay."""
        self.seed, self.set_up, self.luck = seed, set(), None
        self.page = self.reached = INTRODUCTION

    def before_running(self, page: int) -> str:
        """What a task needs before the world may run, or nothing."""
        task = self.lesson.tasks[page]
        if task.sets_up and page not in self.set_up:
            return f"Press “{task.button}” first."
        return "Make your prediction first." if task.prediction and task.ask and not self.answer(page) else ""

    def before_going_on(self, tick: int) -> str:
        """What the task on show needs before the next, or nothing."""
        if not (task := self.task):
            return ""
        unrun = f"Run to step {task.run_to:,} first." if tick < task.run_to else ""
        return self.before_running(self.page) or unrun

    def limit(self, tick: int) -> int | None:
        """The tick at which the world must wait, so that every pupil's experiment is the same."""
        tasks, limit = self.lesson.tasks, tick
        for page, task in enumerate(tasks[: self.reached + 1]):
            if self.before_running(page):
                return limit
            limit = max(limit, task.run_to)
        return limit if any(task.run_to for task in tasks[max(0, self.reached) :]) else None
