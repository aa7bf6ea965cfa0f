"""A lesson on paper: the pupil's worksheet, or the teacher's copy with the answers."""

from collections.abc import Iterator
from typing import Final

from coverdisk.games.ecology.content.lesson import Lesson, LessonTask
from coverdisk.games.ecology.lessons.html import Content, page, tag, words

_LINES: Final = 3  # to write an answer on


def worksheet(lesson: Lesson, *, answers: bool = False) -> str:
    return page(
        lesson.title,
        words("h1", lesson.title),
        tag("p.aside", "Teacher's copy. " if answers else "", lesson.topic),
        None if answers else tag("p.line", "Name:"),
        words("h2", lesson.question),
        words("p", lesson.background),
        words("p.teacher", lesson.notes) if answers else None,
        tag("ol", *(tag("li", *_task(task, answers)) for task in lesson.tasks)),
    )


def _task(task: LessonTask, answers: bool) -> Iterator[Content]:
    yield words("p", task.text)
    if task.sets_up:
        yield _press(task.button)
    if task.prediction:
        yield from _question(task, answers)
    if task.run_to:
        yield _press(f"Run to step {task.run_to:,}")
    if task.luck:
        yield _press("Was it luck?")
    if not task.prediction:
        yield from _question(task, answers)


def _press(button: str) -> Content:
    return tag("p.aside", f"Press “{button}”")


def _question(task: LessonTask, answers: bool) -> Iterator[Content]:
    yield words("p.question", task.ask and "Predict: " * task.prediction + task.ask)
    if task.choices:
        yield tag("p", *(tag("span.choice", f"☐ {choice}") for choice in task.choices))
    if answers:
        yield words("p.teacher", task.answer)
    elif task.ask and not task.choices:
        yield from (tag("div.line") for _ in range(_LINES))
