"""What a pupil hands in: one page for people to read, which carries its figures for `collect`."""

from __future__ import annotations

import base64
import email
import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Annotated, Final

import msgspec
import numpy as np

from coverdisk.core.errors import InputError, naming
from coverdisk.core.replay import version_of
from coverdisk.games.ecology.content import plots as catalogue
from coverdisk.games.ecology.content.lesson import MAX_TASKS, Lesson
from coverdisk.games.ecology.experiments import plots
from coverdisk.games.ecology.game import Run
from coverdisk.games.ecology.lessons import html, luck, pictures
from coverdisk.games.ecology.lessons.html import Content, tag, words
from coverdisk.games.ecology.lessons.luck import Points
from coverdisk.games.ecology.lessons.measures import Measure, history_to_now, in_figures
from coverdisk.games.ecology.lessons.progress import LessonProgress
from coverdisk.store import files

VERSION: Final = 1
MAX_BYTES: Final = 16 * 2**20
PAGES: Final = (".html", ".htm")
MESSAGES: Final = (".mhtml", ".mht", ".eml")
"""A page that a browser has saved as a single file, or the e-mail that it came in."""
_MARK: Final = "coverdisk-hand-in:"
_DATA: Final = re.compile(rf"{_MARK}([A-Za-z0-9+/=\s]*+)\.")

_Tick = Annotated[int, msgspec.Meta(ge=0, le=2**53)]


class Answer(msgspec.Struct, frozen=True):
    task: int
    """Counted from 1."""
    question: str
    text: str


class HandIn(msgspec.Struct, frozen=True):
    version: int
    name: str
    lesson: str
    seed: int
    time: str
    checksums: list[str]
    answers: Annotated[list[Answer], msgspec.Meta(max_length=MAX_TASKS)]
    measure: str
    step: _Tick
    results: Points
    """The measure at that step, in each copy."""
    ticks: Annotated[list[_Tick], msgspec.Meta(min_length=1, max_length=luck.MAX_POINTS + 1)]
    copies: Annotated[list[str], msgspec.Meta(min_length=1, max_length=2)]
    """What each is called."""
    lines: list[Points]
    """The measure at `ticks`, in each copy."""
    luck: str

    def __post_init__(self) -> None:
        shapes = [len(self.results), *map(len, self.lines)]
        if shapes != [len(self.copies), *[len(self.ticks)] * len(self.copies)]:
            raise ValueError("its figures do not match its copies and ticks")

    @property
    def answered(self) -> int:
        return sum(bool(answer.text) for answer in self.answers)


def read(path: Path) -> HandIn:
    data = files.read_bytes(path, MAX_BYTES)
    with naming(path):
        try:
            pages = _parts(data) if path.suffix.lower() in MESSAGES else [data]
            found = {
                base64.b64decode(each)
                for page in pages
                for each in _DATA.findall(files.decode(page, "replace"))
            }
            if not found:
                raise InputError("it is not a page that Hand in made, or it is cut short")
            if len(found) > 1:
                raise InputError(f"it holds {len(found)} hand-ins; save each as a file of its own")
            if (version := version_of(text := found.pop())) > VERSION:
                raise InputError(f"a newer Coverdisk made it (format {version}); upgrade to read it")
            return msgspec.json.decode(text, type=HandIn)
        except InputError:
            raise
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            raise InputError(f"it is damaged ({error})") from None


def _parts(message: bytes) -> list[bytes]:
    parts = (part.get_payload(decode=True) for part in email.message_from_bytes(message).walk())
    return [part for part in parts if isinstance(part, bytes)]


def _carried(work: HandIn) -> Content:
    """Browsers and mail programs drop scripts and hidden elements, and recode text. This outlasts that."""
    return tag("div", title=f"{_MARK}{base64.b64encode(msgspec.json.encode(work)).decode()}.")


def copy_names(lesson: Lesson, count: int) -> list[str]:
    """Such as `B: no Harrys`. A world that is not forked needs no name."""
    names = dict(enumerate(lesson.copies))
    return [": ".join(filter(None, ("AB"[n], names.get(n)))) for n in range(count)] if count > 1 else [""]


def record(name: str, progress: LessonProgress, runs: Sequence[Run]) -> HandIn:
    lesson, now = progress.lesson, min(run.world.tick for run in runs)
    measure, ticks = Measure.of_lesson(lesson, runs[-1].world), luck.ticks_to(min(lesson.end or now, now))
    step, histories = min(lesson.result_at or now, now), [history_to_now(run.world) for run in runs]
    questions = [(page, task.ask) for page, task in enumerate(lesson.tasks) if task.ask]
    return HandIn(
        version=VERSION,
        name=name,
        lesson=lesson.title,
        seed=runs[0].seed,
        time=f"{datetime.now():%Y-%m-%d %H:%M}",
        checksums=[run.checksum for run in runs],
        answers=[Answer(page + 1, question, progress.answer(page)) for page, question in questions],
        measure=measure.name,
        step=step,
        results=luck.points(np.concatenate([measure.at(history, [step]) for history in histories])),
        ticks=ticks.astype(int).tolist(),
        copies=copy_names(lesson, len(runs)),
        lines=[luck.points(measure.at(history, ticks)) for history in histories],
        luck=f"{progress.luck.same} of {progress.luck.repeats}" if progress.luck else "",
    )


def page(name: str, progress: LessonProgress, runs: Sequence[Run]) -> str:
    work, lesson = record(name, progress, runs), progress.lesson
    headings = "Step", *(f"{work.measure} in {copy}" if copy else work.measure for copy in work.copies)
    return html.page(
        f"{name}: {lesson.title}",
        _carried(work),
        words("h1", lesson.title),
        tag("p", "Name: ", words("b", name)),
        tag(
            "p.aside",
            f"Handed in {work.time}. Seed {work.seed}. The world ran to step {runs[0].world.tick:,}.",
        ),
        words("h2", lesson.question or "Answers"),
        tag("ol", *_answers(work, progress)),
        tag("h2", "What was done to the world"),
        _doings(runs),
        tag("h2", "Results"),
        html.table(headings, [(f"{work.step:,}", *map(in_figures, work.results))]),
        *_plots(lesson, dict(zip(work.copies, runs, strict=True))),
        *_luck(progress.luck, work.copies),
    )


def _answers(work: HandIn, progress: LessonProgress) -> Iterator[Content]:
    for answer in work.answers:
        index = answer.task - 1
        predicted = progress.lesson.tasks[index].prediction and answer.text
        yield tag(
            "li",
            words("p.question", answer.question),
            words("p.answer", answer.text) if answer.text else tag("p.aside", "Not answered."),
            tag("p.aside", f"Predicted at step {progress.answered_at.get(index, 0):,}.")
            if predicted
            else None,
            value=str(answer.task),
        )


def _plots(lesson: Lesson, runs: dict[str, Run]) -> Iterator[Content]:
    """Every plot that the lesson showed. Each row is a picture of its own, so that pages can break."""
    subjects = plots.of_worlds({name: run.world for name, run in runs.items()})
    named = [catalogue.Plot.parse(each) for task in lesson.tasks for each in task.plots]
    wanted = list(dict.fromkeys(named or catalogue.shown(list(runs.values())[-1].world.scenario)))
    across = 2 // len(runs)
    for first in range(0, len(wanted), across):
        row = wanted[first : first + across]
        drawing = partial(plots.figure, subjects, row)
        yield html.picture(drawing, "; ".join(plot.title for plot in row))


def _luck(found: luck.Luck | None, copies: Sequence[str]) -> Iterator[Content]:
    if found:
        yield tag("h2", "Was it luck?")
        yield tag("p", f"{found.measure}. {found.finding} ", tag("b", found.count), f" {found.verdict}")
        yield html.picture(partial(pictures.repeats, found, copies), found.measure)
        yield tag("p.aside", luck.KEY, f" {luck.STAND_IN}" if found.stand_in else "")


def _doings(runs: Sequence[Run]) -> Content:
    copies = [run.world.history.marks for run in runs]
    rows = [
        (
            f"{mark.tick:,}",
            " and ".join(letter for letter, marks in zip("AB", copies, strict=False) if mark in marks),
            mark.text + f" (× {mark.times:,})" * (mark.times > 1) + " (by itself)" * bool(mark.event),
        )
        for mark in sorted(
            dict.fromkeys(mark for marks in copies for mark in marks), key=lambda mark: mark.tick
        )
    ]
    return html.table(("Step", "Copy", "What"), rows) if rows else tag("p", "Nothing.")
