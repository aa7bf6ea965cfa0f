"""Saving the pages that a browser opens: a pupil's work, a worksheet, and a whole class."""

import webbrowser
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from coverdisk.core.errors import InputError
from coverdisk.games.ecology.game import Run
from coverdisk.games.ecology.lessons import collecting, hand_in
from coverdisk.games.ecology.lessons.progress import LessonProgress
from coverdisk.shell import theme
from coverdisk.shell.app import App
from coverdisk.shell.widgets.chooser import FileChooser, ask_where_to_save
from coverdisk.shell.widgets.menus import Dialog, Menu
from coverdisk.shell.widgets.prompt import Prompt
from coverdisk.shell.widgets.rows import Button, Cells, ColumnHeadings, Heading, Note, Row
from coverdisk.store import files
from coverdisk.store.names import slug

_COLUMNS = ((0.25, False), (0.27, False), (0.13, False), (0.35, False))


def save_page(app: App, title: str, name: str, write: Callable[[Path], object]) -> None:
    """Ask where to put a page, and then offer to show it."""

    def show(path: Path) -> None:
        if not webbrowser.open(path.absolute().as_uri()):
            raise InputError("no web browser was found; the page is saved, and opens on any other computer")

    def done(path: Path) -> None:
        def rows() -> list[Row]:
            return [
                Note(str(path)),
                Button("OK", dialog.close),
                Button("Open it in the browser, to read or print", dialog.then(partial(show, path))),
            ]

        write(path)
        app.open(dialog := Dialog(app, "Saved", rows, width=760))

    app.open(FileChooser(app, title, [".html"], done, save_as=f"{slug(name)}.html"))


def ask_to_hand_in(
    app: App, progress: LessonProgress, runs: Sequence[Run], done: Callable[[], object]
) -> None:
    """The name is asked each time and kept nowhere else, because computers are shared."""

    def named(name: str) -> None:
        def write(path: Path) -> None:
            files.write(path, hand_in.page(name, progress, runs))
            done()

        if not slug(name):
            raise InputError("type your name first")
        # The number keeps two pupils of one name from replacing each other's work.
        save_page(
            app,
            "Where does your teacher want it?",
            f"{name} {progress.lesson.title} {progress.seed % 10_000}",
            write,
        )

    hint = "Type your full name. If you worked together, type everyone's."
    app.open(Prompt(app, "Who is handing in?", "", named, help=hint, limit=100))


def ask_to_collect(app: App) -> None:
    def collect(folder: Path) -> None:
        app.open(ClassList(app, collecting.collect(folder)))

    app.open(
        FileChooser(
            app,
            "The folder of the class's pages",
            [*hand_in.PAGES, *hand_in.MESSAGES],
            collect,
            choose_folder=True,
        )
    )


class ClassList(Menu):
    def __init__(self, app: App, found: collecting.Collected) -> None:
        super().__init__(app, f"{len(found.hand_ins)} handed in, {len(found.unusable)} not used")
        self._found = found

    def rows(self) -> Sequence[Row]:
        app, found = self.app, self._found
        rows: list[Row] = [Note(f"{found.folder} holds no page that Hand in made.", theme.ALARM)]
        if found.hand_ins:
            rows = [
                Button(
                    "Save the class's page",
                    partial(save_page, app, "Save the class's page", "class", found.save_page),
                    help="One plot of every pupil's run, and the answers question by question, under yours.",
                ),
                Button(
                    "Save the table of answers",
                    partial(ask_where_to_save, app, "Save the table", "answers.csv", found.save_csv),
                    help="For a spreadsheet: a row for each pupil, and a column for each question.",
                ),
            ]
        if found.unusable:
            rows.append(Heading("Not used"))
        for path, why in found.unusable.items():
            rows.append(
                Cells("", (found.shown(path), why), ((0.35, False), (0.65, False)), height=36, help=why)
            )
        if found.hand_ins:
            rows += [
                Heading("Handed in"),
                ColumnHeadings("", ("Name", "Lesson", "Answered", "Remarks"), _COLUMNS),
            ]
        for path, remarks in found.remarks().items():
            work = found.hand_ins[path]
            cells = work.name, work.lesson, f"{work.answered} of {len(work.answers)}", remarks
            rows.append(Cells("", cells, _COLUMNS, height=36, help=found.shown(path)))
        return rows
