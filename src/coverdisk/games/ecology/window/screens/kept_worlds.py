"""The list of kept worlds: the only place where one is deleted."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from coverdisk.games.ecology.saves import autosave
from coverdisk.games.ecology.saves.autosave import Kept
from coverdisk.shell import theme
from coverdisk.shell.app import App
from coverdisk.shell.widgets.dialogs import Confirm
from coverdisk.shell.widgets.menus import Menu
from coverdisk.shell.widgets.rows import Cells, Choice, ColumnHeadings, Note, Row

_COLUMNS = ((0.55, False), (0.3, False), (0.15, True))


def last_saved(kept: Kept) -> str:
    return f"{datetime.fromtimestamp(kept.nanoseconds / 1e9):%d %b %Y, %H:%M}"


def _disk(size: int) -> str:
    return f"{size / 1e6:,.1f} MB" if size >= 1e6 else f"{size / 1e3:.0f} kB"


class KeptWorlds(Menu):
    def __init__(self, app: App, reopen: Callable[[Path], object]) -> None:
        super().__init__(app, "Your worlds")
        self._reopen = reopen
        self._deleting = False

    def rows(self) -> Sequence[Row]:
        worlds = autosave.recent()
        used = (
            f"{len(worlds):,} kept, using {_disk(sum(kept.size for kept in worlds))} in {autosave.folder()}"
        )
        modes = {False: "Opens it", True: "Deletes it"}
        return [
            Note(used, theme.MUTED, 22),
            Choice("Choosing a world", modes, lambda: self._deleting, partial(setattr, self, "_deleting")),
            ColumnHeadings("", ("World", "Last saved", "Size"), _COLUMNS, height=40),
            *map(self._row, worlds),
        ]

    def _row(self, kept: Kept) -> Row:
        cells = kept.path.stem, last_saved(kept), _disk(kept.size)
        return Cells(kept.path.stem, cells, _COLUMNS, partial(self._choose, kept), height=42)

    def _choose(self, kept: Kept) -> None:
        if self._deleting:
            text = f"{kept.path.stem}, last saved {last_saved(kept)}, will be gone for good."
            self.app.open(Confirm(self.app, "Delete it?", text, "Delete it", partial(autosave.delete, kept)))
        else:
            self._reopen(kept.path)
            self.refresh()
