"""Choosing a table."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from coverdisk.games.slam.content.table import TABLES, Table
from coverdisk.games.slam.options import table_of
from coverdisk.games.slam.window.screens.looks import SlamContext
from coverdisk.games.slam.window.screens.preview import PreviewMenu
from coverdisk.shell.widgets.chooser import FileChooser
from coverdisk.shell.widgets.rows import Button, Row
from coverdisk.store.files import noting_failure


class TableMenu(PreviewMenu):
    def __init__(self, context: SlamContext) -> None:
        super().__init__(context, "Table")

    def rows(self) -> Sequence[Row]:
        chosen, rows = table_of(self.context.options), list[Row]()
        for key in TABLES.paths():
            with noting_failure():
                table = TABLES.load(key)
                choose, show = partial(self._choose, key), partial(self._show, table)
                rows.append(
                    Button(table.name, choose, "Chosen" * (table == chosen), help=table.blurb, on_focus=show)
                )
        chooser = partial(FileChooser, self.app, "Add a table", [".toml"], partial(add_table, self.context))
        hint = f"Or drop one on the window, or put it in {TABLES.folder}"
        return [*rows, Button("Add a table file…", lambda: self.app.open(chooser()), help=hint)]

    def enter(self) -> None:
        super().enter()
        self.table = None
        marks = [isinstance(row, Button) and bool(row.value) for row in self.list.rows]
        self.list.move_to(marks.index(max(marks)))

    def _show(self, table: Table) -> None:
        self.table = table

    def _choose(self, key: str) -> None:
        self.context.change({"table": key})
        self.close()


def add_table(context: SlamContext, path: Path) -> None:
    """The file is chosen where it is, so that its author's next edit shows in the next game."""
    context.change({"table": str(path.absolute())})
    context.app.toasts.show(f"The table is now {table_of(context.options).name}")


def table_row(context: SlamContext) -> Row:
    return Button("Table", lambda: context.app.open(TableMenu(context)), table_of(context.options).name)
