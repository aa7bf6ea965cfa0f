"""Choosing a table."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from coverdisk.games.slam.content.listing import file_of, titles
from coverdisk.games.slam.content.table import TABLES
from coverdisk.games.slam.options import table_of
from coverdisk.games.slam.window.screens.looks import SlamContext
from coverdisk.games.slam.window.screens.preview import MenuBesideTable
from coverdisk.shell.widgets.chooser import FileChooser
from coverdisk.shell.widgets.rows import Button, Row
from coverdisk.store.shelf import heading


class TableMenu(MenuBesideTable):
    def __init__(self, context: SlamContext) -> None:
        super().__init__(context, "Table")

    def rows(self) -> Sequence[Row]:
        chosen, rows = file_of(TABLES, self.context.options.table), list[Row]()
        paths = TABLES.paths()
        for key, title in titles(TABLES).items():
            mark = "Chosen" if paths[key] == chosen else ""
            rows.append(Button(title, partial(self._choose, key), mark, on_focus=partial(self._show, key)))
        chooser = partial(FileChooser, self.app, "Add a table", [".toml"], partial(add_table, self.context))
        hint = f"Or drop one on the window, or put it in {TABLES.folder}"
        return [*rows, Button("Add a table file…", lambda: self.app.open(chooser()), help=hint)]

    def enter(self) -> None:
        super().enter()
        self.caption = table_of(self.context.options).blurb
        marks = [isinstance(row, Button) and bool(row.value) for row in self.list.rows]
        self.list.move_to(marks.index(max(marks)))

    def _show(self, key: str) -> None:
        self.caption = str(heading(TABLES.find(key)).get("blurb", ""))
        self.show(lambda: replace(self.context.options, table=key))

    def _choose(self, key: str) -> None:
        self.context.change({"table": key})
        self.close()


def add_table(context: SlamContext, path: Path) -> None:
    """The file is chosen where it is, so that its author's next edit shows in the next game."""
    context.change({"table": str(path.absolute())})
    context.app.toasts.show(f"The table is now {table_of(context.options).name}")


def table_row(context: SlamContext) -> Row:
    return Button("Table", lambda: context.app.open(TableMenu(context)), table_of(context.options).name)
