"""The list of lessons, and the teacher's list of the same."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import FRect

from coverdisk.games.ecology.content.lesson import Lesson
from coverdisk.games.ecology.game import Run
from coverdisk.games.ecology.lessons import library
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.window.screens.lessons import editor, pages, starting
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.screens.preview import PreviewMenu
from coverdisk.shell.widgets.chooser import FileChooser
from coverdisk.shell.widgets.menus import Dialog
from coverdisk.shell.widgets.rows import Button, Heading, Row


class _LessonList(PreviewMenu[Options, World]):
    def __init__(self, context: GameContext[Options, World], title: str) -> None:
        super().__init__(context, title, width=640)
        self._question = ""

    def enter(self) -> None:
        super().enter()
        if (row := self.list.focused) and row.on_focus:
            row.on_focus()

    def lessons(self, chosen: Callable[[Path], object]) -> list[Row]:
        return [
            Button(
                each.title,
                partial(chosen, each.path),
                each.topic,
                height=44,
                on_focus=partial(self._preview, each),
            )
            for each in library.listed()
        ]

    def _preview(self, entry: library.ListedLesson) -> None:
        self._question = entry.question
        self.preview.show(lambda seed: Run(Options(library.load(str(entry.path)).world()), seed))

    def draw_caption(self, canvas: Canvas, area: FRect) -> None:
        with canvas.clipped(area):
            canvas.paragraph(self._question, area.move(8, 4).topleft, area.width - 16, 24, theme.AMBER)


class LessonsMenu(_LessonList):
    def __init__(self, context: GameContext[Options, World]) -> None:
        super().__init__(context, "Lessons")

    def rows(self) -> Sequence[Row]:
        app, context = self.app, self.context

        def choose_file() -> None:
            suffixes = [library.HAND_OUT_SUFFIX, ".toml"]
            app.open(FileChooser(app, "Open a lesson", suffixes, context.open_file))

        return [
            *self.lessons(lambda path: starting.offer(context, library.load(str(path)))),
            Button(
                "Open a lesson from your teacher", choose_file, "▶", help="Or drop its file on the window."
            ),
            Button(
                "For teachers",
                lambda: app.open(TeachersMenu(context)),
                "▶",
                help="Print worksheets and answers, write and hand out lessons, and collect a class's work.",
            ),
        ]


class TeachersMenu(_LessonList):
    def __init__(self, context: GameContext[Options, World]) -> None:
        super().__init__(context, "For teachers")

    def rows(self) -> Sequence[Row]:
        return [
            Button(
                "Collect a class's work",
                partial(pages.ask_to_collect, self.app),
                "▶",
                help="Turn a folder of pupils' pages into a table of answers and a plot of the whole class.",
            ),
            Button("Write a new lesson", partial(editor.ask_for_new, self.context), "▶"),
            Heading("Print, hand out or change"),
            *self.lessons(self._offer_tools),
        ]

    def _offer_tools(self, path: Path) -> None:
        lesson: Lesson = library.load(str(path))
        if path.parent == library.LESSONS.folder:
            change = "Change it", partial(editor.open_editor, self.context, path)
        else:
            change = "Change a copy of it", partial(editor.ask_for_title, self.context, lesson)

        def rows() -> list[Row]:
            return [*editor.export_rows(self.app, lambda: lesson), Button(change[0], dialog.then(change[1]))]

        self.app.open(dialog := Dialog(self.app, lesson.title, rows, width=700))
