"""Choosing a file to open or save."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from platformdirs import user_documents_path

from coverdisk.core.errors import InputError, naming
from coverdisk.shell import theme
from coverdisk.shell.app import App
from coverdisk.shell.widgets.dialogs import Confirm
from coverdisk.shell.widgets.menus import Menu
from coverdisk.shell.widgets.prompt import Prompt
from coverdisk.shell.widgets.rows import Button, Note, Row
from coverdisk.store.names import with_suffix

_MOST_SHOWN = 20_000


def _first_folder() -> Path:
    """A download is started from an icon, so its working folder means nothing to the user."""
    return user_documents_path() if getattr(sys, "frozen", False) else Path.cwd()


class FileChooser(Menu):
    """Lists folders, and files that end in one of `suffixes`. With `save_as`, it offers that new name.

    With `choose_folder`, `done` gets a folder: the one that holds a file, if a file is chosen.
    It starts in `folder`, or else in the one last used. If `done` raises, the chooser stays open.
    """

    _last: Path | None = None

    def __init__(
        self,
        app: App,
        title: str,
        suffixes: Sequence[str],
        done: Callable[[Path], object],
        *,
        save_as: str | None = None,
        folder: Path | None = None,
        choose_folder: bool = False,
    ) -> None:
        super().__init__(app, title)
        self._suffixes, self._done, self._save_as = tuple(suffixes), done, save_as
        self._choose_folder = choose_folder
        wanted = (folder or FileChooser._last or _first_folder()).absolute()
        self.folder = next(place for place in (wanted, *wanted.parents) if os.path.isdir(place))  # noqa: PTH112

    def rows(self) -> Sequence[Row]:
        rows: list[Row] = [Note(str(self.folder), theme.MUTED, 22)]
        if self._save_as:
            rows.append(
                Button("Save here as", partial(self._choose, self.folder / self._save_as), self._save_as)
            )
        if self._choose_folder:
            rows.append(Button("Use this folder", partial(self._finish, self.folder)))
        rows.append(Button("Type a name or a path…", self._ask))
        if self.folder.parent != self.folder:
            rows.append(Button("↑  Up one folder", partial(self._go, self.folder.parent)))
        try:
            with os.scandir(self.folder) as listing:
                found = sorted(
                    (not each.is_dir(), each.name.casefold(), each.name)
                    for each in listing
                    if not each.name.startswith(".")
                    and (each.name.lower().endswith(self._suffixes) or each.is_dir())
                )
        except OSError as error:
            return [*rows, Note(f"This folder cannot be read: {error.strerror}", theme.ALARM)]
        for is_file, _, name in found[:_MOST_SHOWN]:
            rows.append(
                Button(name, partial(self._open, name, is_file), "" if is_file else "folder", height=42)
            )
        if len(found) > _MOST_SHOWN:
            rows.append(Note(f"Type the name of any of the other {len(found) - _MOST_SHOWN}.", theme.MUTED))
        return rows

    def _open(self, name: str, is_file: bool) -> None:
        (self._choose if is_file else self._go)(self.folder / name)

    def _go(self, folder: Path) -> None:
        self.folder = folder
        self.refresh()
        self.list.move_to(1)

    def _ask(self) -> None:
        self.app.open(Prompt(self.app, "Name or path", self._save_as or "", self._typed, limit=1000))

    def _typed(self, text: str) -> None:
        if not text:
            raise InputError("type a name first")
        path = self.folder / os.path.expanduser(text.strip('"'))  # noqa: PTH111
        with naming(text):
            is_folder = path.is_dir()
        if is_folder:
            self._go(path.resolve())
        else:
            fits = path.name.lower().endswith(self._suffixes)
            self._choose(path if fits or not self._save_as else with_suffix(path, self._suffixes[0]))

    def _choose(self, path: Path) -> None:
        if self._choose_folder:
            self._finish(path.parent if path.is_file() else path)
        elif self._save_as and path.exists():
            text = f"{path.name} is there already."
            self.app.open(
                Confirm(self.app, "Replace the file?", text, "Replace it", partial(self._finish, path))
            )
        else:
            self._finish(path)

    def _finish(self, path: Path) -> None:
        FileChooser._last = path.parent
        self.close()  # first, so that `done` may open a screen of its own
        try:
            self._done(path)
        except InputError:
            self.app.open(self)
            raise


def ask_where_to_save(app: App, title: str, name: str, save: Callable[[Path], object]) -> None:
    """Ask where to put a file, offering `name`. Then save it, and say so."""

    def done(path: Path) -> None:
        save(path)
        app.toasts.show(f"Saved {path}")

    app.open(FileChooser(app, title, [Path(name).suffix], done, save_as=name))
