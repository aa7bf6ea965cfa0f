"""The list of kept worlds: the only place where one is deleted."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import lru_cache, partial
from pathlib import Path
from typing import Final

from coverdisk.core.errors import InputError
from coverdisk.games.ecology.saves import autosave, work_file
from coverdisk.games.ecology.saves.autosave import Kept
from coverdisk.shell import theme
from coverdisk.shell.app import App
from coverdisk.shell.screens.stored_games import size_text
from coverdisk.shell.widgets.dialogs import Confirm
from coverdisk.shell.widgets.menus import Dialog, Menu
from coverdisk.shell.widgets.rows import Button, Cells, ColumnHeadings, Note, Row

_COLUMNS: Final = ((0.66, False), (0.22, False), (0.12, True))


def last_saved(kept: Kept) -> str:
    return f"{datetime.fromtimestamp(kept.nanoseconds / 1e9):%d %b %Y, %H:%M}"


@lru_cache(maxsize=1024)
def in_words(kept: Kept) -> str:
    """It opens the file, so it is asked only for the rows that come into view."""
    try:
        return work_file.summary_in(kept.path) or kept.path.stem
    except InputError:
        return f"{kept.path.stem} (cannot be read)"


def _amount(worlds: Sequence[Kept]) -> str:
    return f"{len(worlds):,} world{'s' * (len(worlds) != 1)}, {size_text(sum(kept.size for kept in worlds))}"


class KeptWorlds(Menu):
    def __init__(self, app: App, reopen: Callable[[Path], object]) -> None:
        super().__init__(app, "Your worlds")
        self._reopen = reopen
        self._worlds: list[Kept] = []

    def rows(self) -> Sequence[Row]:
        self._worlds = autosave.recent()
        return [
            Note(f"{_amount(self._worlds)} in {autosave.folder()}", theme.MUTED, 22),
            ColumnHeadings("", ("World", "Last saved", "Size"), _COLUMNS, height=40),
            *map(self._row, self._worlds),
        ]

    def _row(self, kept: Kept) -> Row:
        cells: list[str | Callable[[], str]] = [
            partial(in_words, kept),
            last_saved(kept),
            size_text(kept.size),
        ]
        offer = partial(self._offer, kept)
        return Cells(
            kept.path.stem, cells, _COLUMNS, offer, height=42, help=f"Open or delete {kept.path.name}."
        )

    def _offer(self, kept: Kept) -> None:
        older = self._worlds[self._worlds.index(kept) :]

        def rows() -> list[Row]:
            offers = [
                Button("Open it", dialog.then(partial(self._reopen, kept.path))),
                Button("Delete it…", dialog.then(partial(self._delete, [kept])), size_text(kept.size)),
                Button("Delete it and all older…", dialog.then(partial(self._delete, older)), _amount(older)),
            ]
            return [Note(in_words(kept)), *offers[: 3 if len(older) > 1 else 2]]

        self.app.open(dialog := Dialog(self.app, kept.path.stem, rows, width=720))

    def _delete(self, worlds: Sequence[Kept]) -> None:
        text = f"{_amount(worlds)}, will be gone for good, with any lesson's answers."
        self.app.open(Confirm(self.app, "Delete?", text, "Delete", partial(autosave.delete, worlds)))
