"""A folder of hand-ins, as a table of answers and a page for the teacher."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Final

from coverdisk.core.errors import InputError, naming
from coverdisk.games.ecology.lessons import hand_in, html, library, pictures
from coverdisk.games.ecology.lessons.hand_in import HandIn
from coverdisk.games.ecology.lessons.html import Content, tag, words
from coverdisk.games.ecology.lessons.measures import in_figures
from coverdisk.store import exports, files

MAX_FILES: Final = 5000


@dataclass(frozen=True)
class Collected:
    folder: Path
    hand_ins: dict[Path, HandIn]
    """In order of lesson, and then of name."""
    unusable: dict[Path, str]
    """Each other file, with the reason."""

    @property
    def lessons(self) -> dict[str, dict[Path, HandIn]]:
        lessons: dict[str, dict[Path, HandIn]] = defaultdict(dict)
        for path, work in self.hand_ins.items():
            lessons[work.lesson][path] = work
        return lessons

    def shown(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix().encode(errors="replace").decode()

    def remarks(self) -> dict[Path, str]:
        """What a marker should know: who handed in twice, and who handed in the very same run."""
        by_name = Counter((work.lesson, work.name.casefold()) for work in self.hand_ins.values())
        by_run: dict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
        for work in self.hand_ins.values():
            by_run[tuple(work.checksums)][work.name.casefold()] = work.name
        remarks = {}
        for path, work in self.hand_ins.items():
            times, sharers = by_name[work.lesson, work.name.casefold()], by_run[tuple(work.checksums)]
            others = ", ".join(
                islice((name for key, name in sharers.items() if key != work.name.casefold()), 3)
            )
            notes = [f"{times} hand-ins have this name" * (times > 1), f"same run as {others}" * bool(others)]
            remarks[path] = "; ".join(filter(None, notes))
        return remarks

    def check_outputs(self, *outputs: Path | None) -> None:
        for path in filter(None, outputs):
            with suppress(OSError):
                if any(path.samefile(each) for each in self.hand_ins):
                    raise InputError(f"{path} is a pupil's work; choose another name")

    def save_csv(self, path: Path) -> None:
        """A row for each hand-in, and a column for each question."""
        self.check_outputs(path)
        remarks, rows = self.remarks(), []
        for source, work in self.hand_ins.items():
            results = dict(zip(("result_a", "result_b"), [*work.results, None], strict=False))
            about = {"name": work.name, "lesson": work.lesson, "file": self.shown(source), "time": work.time}
            run = {"seed": work.seed, "step": work.step, "measure": work.measure, **results}
            rest = {"same_way": work.luck, "remarks": remarks[source]}
            rows.append(
                about | run | rest | {f"{each.task}. {each.question}": each.text for each in work.answers}
            )
        headings = list(dict.fromkeys(key for row in rows for key in row))
        exports.save_csv(path, [headings, *([row.get(key) for key in headings] for row in rows)])

    def save_page(self, path: Path) -> None:
        self.check_outputs(path)
        body = [part for title, works in self.lessons.items() for part in self._lesson(title, works)]
        if self.unusable:
            rows = ((self.shown(each), why) for each, why in self.unusable.items())
            body += [tag("h2", "Files that could not be used"), html.table(("File", "Why"), rows)]
        files.write(path, html.page(f"The class: {', '.join(self.lessons)}", *body))

    def _lesson(self, title: str, works: dict[Path, HandIn]) -> Iterator[Content]:
        yield words("h1", title)
        yield tag("p.aside", f"Handed in: {len(works)}")
        remarks = self.remarks()
        for measure in dict.fromkeys(work.measure for work in works.values()):
            alike = {path: work for path, work in works.items() if work.measure == measure}
            copies = max((work.copies for work in alike.values()), key=len)
            yield tag("h2", "Results")
            runs = [(work.ticks, work.lines) for work in alike.values()]
            yield html.picture(partial(pictures.whole_class, runs, measure, copies), measure)
            yield tag("p.aside", "Each thin line is one pupil's run. The thick line is the class's average.")
            yield html.table(
                ("Name", "Step", *(copy or "Result" for copy in copies), "Repeats alike", "Remarks"),
                (
                    (
                        work.name,
                        f"{work.step:,}",
                        *_results(work, len(copies)),
                        work.luck,
                        remarks[path],
                    )
                    for path, work in alike.items()
                ),
            )
        yield from _answers(title, list(works.values()))


def collect(folder: Path, ignoring: Sequence[Path | None] = ()) -> Collected:
    """Read every file in `folder`, and in the folders within it. `ignoring` names earlier outputs."""
    with naming(folder):
        if not folder.is_dir():
            raise InputError("there is no such folder")
        paths = list(islice(_files_in(folder), MAX_FILES + 1))
        if len(paths) > MAX_FILES:
            raise InputError(f"it holds more than {MAX_FILES:,} files; choose the folder of one class")
    outputs = {path.resolve() for path in ignoring if path}
    hand_ins: dict[Path, HandIn] = {}
    firsts: dict[str, Path] = {}
    unusable = {}
    for path in sorted(paths, key=lambda path: (len(path.name), path)):  # so a copy comes after its original
        try:
            if path.suffix.lower() == ".zip":
                raise InputError("unzip it into this folder, and collect again")
            if path.suffix.lower() not in (*hand_in.PAGES, *hand_in.MESSAGES):
                raise InputError("it is not a web page; Hand in makes a file that ends in .html")
            work = hand_in.read(path)
            if (first := firsts.setdefault(repr(work), path)) != path:
                raise InputError(f"it is a copy of {first.name}")
            hand_ins[path] = work
        except InputError as error:
            if path.resolve() not in outputs:
                unusable[path] = str(error).removeprefix(f"{path}: ").encode(errors="replace").decode()
    order = sorted(hand_ins.items(), key=lambda item: (item[1].lesson, item[1].name.casefold(), item[1].time))
    return Collected(folder, dict(order), dict(sorted(unusable.items())))


def _files_in(folder: Path) -> Iterator[Path]:
    for path in folder.rglob("*"):
        if path.is_file() and not any(part.startswith(".") for part in path.relative_to(folder).parts):
            yield path


def _results(work: HandIn, copies: int) -> list[str]:
    return [*map(in_figures, work.results), ""][:copies]


def _answers(title: str, works: Sequence[HandIn]) -> Iterator[Content]:
    """Question by question, which is how a class is marked."""
    expected, rows = _teachers_answers(title), defaultdict(list)
    for work in works:
        for answer in work.answers:
            rows[answer.task, answer.question].append((work.name, answer.text or "–"))
    for (task, question), answers in sorted(rows.items(), key=lambda item: item[0]):
        yield words("h2", f"{task}. {question}")
        yield words("p.teacher", expected.get(question, ""))
        yield html.table(("Name", "Answer"), answers)


def _teachers_answers(title: str) -> dict[str, str]:
    """By question, if this computer has the lesson."""
    answers: dict[str, str] = {}
    for entry in library.listed():
        if entry.title == title:
            with suppress(InputError):
                answers |= {task.ask: task.answer for task in library.load(str(entry.path)).tasks}
    return answers
