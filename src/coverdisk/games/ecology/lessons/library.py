"""Where lessons are kept: the shelf, with the teacher's answers, and hand-outs, without them."""

from pathlib import Path
from typing import Final, NamedTuple

from msgspec.structs import replace

from coverdisk.core import toml
from coverdisk.core.errors import InputError, naming
from coverdisk.core.game import self_contained
from coverdisk.core.options import snake_case
from coverdisk.games.ecology import content
from coverdisk.games.ecology.content import plots
from coverdisk.games.ecology.content.lesson import Lesson
from coverdisk.games.ecology.content.shelf import SCENARIOS
from coverdisk.games.ecology.lessons.measures import Measure
from coverdisk.games.ecology.rules.survey import Survey
from coverdisk.store import documents, files
from coverdisk.store.shelf import Shelf, heading

HAND_OUT_SUFFIX: Final = ".lesson"
COURSE: Final = (
    "capacity",
    "cycles",
    "cascade",
    "invader",
    "camouflage",
    "resistance",
    "fear",
    "mendel",
    "drift",
    "islands",
)
"""The lessons that we ship, in an order in which each builds on those before it."""


def check(lesson: Lesson) -> None:
    """Find now what would otherwise stop a class halfway."""
    if lesson == Lesson():
        raise InputError("it is empty")
    laws, reached = dict.fromkeys("AB", lesson.world()), 0
    plots.check(laws["A"])
    for number, task in enumerate(lesson.tasks, 1):
        with naming(f"task {number}"):
            if 0 < task.run_to <= reached:
                raise InputError(f"it runs to step {task.run_to:,}, but the world is at {reached:,} by then")
            reached = max(reached, task.run_to)
            for letter in "AB" if task.copy == "both" else task.copy:
                for deeds in task.set_up:
                    laws[letter] = laws[letter].after(deeds)
            if task.catch:
                laws["A"].kind(task.catch.species)
            plots.check(replace(laws["B"], plots=task.plots, events={}))
    if lesson.result:
        with naming("result"):
            Measure.named(lesson.result).check([*Survey(laws["A"]).columns, *Survey(laws["B"]).columns])


LESSONS: Final = Shelf(
    "lesson", Lesson, Path(content.__file__).with_name("lessons"), "ecology/lessons", check
)


class ListedLesson(NamedTuple):
    path: Path
    title: str
    topic: str
    question: str


def listed() -> list[ListedLesson]:
    """The course, the user's own lessons, and their scenarios that ask a question."""
    paths = LESSONS.paths()
    tops = {path: heading(path) for path in ({name: paths[name] for name in COURSE} | paths).values()}
    tops |= {path: top for path in SCENARIOS.paths().values() if (top := heading(path)).get("question")}
    return [
        ListedLesson(
            path, str(top.get("title", path.stem)), str(top.get("topic", "")), str(top.get("question", ""))
        )
        for path, top in tops.items()
    ]


def is_lesson(path: Path) -> bool:
    suffix = path.suffix.lower()
    return suffix == HAND_OUT_SUFFIX or (suffix == ".toml" and bool(_keys(path) & {"question", "tasks"}))


def load(name: str) -> Lesson:
    """A lesson on the shelf, a teacher's TOML file, a hand-out, or a scenario's own question and steps."""
    if Path(name).suffix.lower() == HAND_OUT_SUFFIX:
        lesson = documents.load(Path(name), Lesson)
        with naming(name), self_contained():
            check(lesson)
        return lesson
    if "species" in _keys(LESSONS.find(name)):
        return Lesson.of(SCENARIOS.load(name))
    return LESSONS.load(name)


def _keys(path: Path) -> set[str]:
    text = files.read_text(path)
    with naming(path):
        return set(map(snake_case, toml.parse(text)))


def add(lesson: Lesson) -> Path:
    """Put a lesson on the user's shelf, in the place of no other."""
    path = LESSONS.place_for(f"{lesson.title} 2" if LESSONS.is_shipped(lesson.title) else lesson.title)
    return files.write_new(path, documents.dumps(lesson))


def hand_out(lesson: Lesson) -> str:
    """The text of the one file that pupils need."""
    return documents.dumps(lesson.for_pupils())
