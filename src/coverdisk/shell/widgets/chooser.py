"""Choosing a file to open or save."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from coverdisk.core.errors import InputError, naming
from coverdisk.shell import theme
from coverdisk.shell.app import App
from coverdisk.shell.widgets.dialogs import Confirm
from coverdisk.shell.widgets.menus import Menu
from coverdisk.shell.widgets.prompt import Prompt
from coverdisk.shell.widgets.rows import Button, Note, Row

_MOST_SHOWN = 2000


class FileChooser(Menu):
    """Lists folders, and files that end in one of `suffixes`. With `save_as`, it offers that new name.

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
    ) -> None:
        super().__init__(app, title)
        self._suffixes, self._done, self._save_as = tuple(suffixes), done, save_as
        wanted = (folder or FileChooser._last or Path.cwd()).absolute()
        self.folder = next(place for place in (wanted, *wanted.parents) if os.path.isdir(place))  # noqa: PTH112

    def rows(self) -> Sequence[Row]:
        rows: list[Row] = [Note(str(self.folder), theme.MUTED, 22)]
        if self._save_as:
            rows.append(
                Button("Save here as", partial(self._choose, self.folder / self._save_as), self._save_as)
            )
        rows.append(Button("Type a name or a path…", self._ask))
        if self.folder.parent != self.folder:
            rows.append(Button("↑  Up one folder", partial(self._go, self.folder.parent)))
        try:
            found = sorted(
                (not path.is_dir(), path.name.casefold(), path)
                for path in self.folder.iterdir()
                if not path.name.startswith(".")
                and (path.name.lower().endswith(self._suffixes) or path.is_dir())
            )
        except OSError as error:
            return [*rows, Note(f"This folder cannot be read: {error.strerror}", theme.ALARM)]
        for is_file, _, path in found[:_MOST_SHOWN]:
            action = partial(self._choose if is_file else self._go, path)
            rows.append(Button(path.name, action, "" if is_file else "folder", height=42))
        if len(found) > _MOST_SHOWN:
            rows.append(Note(f"Type the name of any of the other {len(found) - _MOST_SHOWN}.", theme.MUTED))
        return rows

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
            self._choose(path.with_suffix(self._suffixes[0]) if self._save_as and not path.suffix else path)

    def _choose(self, path: Path) -> None:
        if self._save_as and path.exists():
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
