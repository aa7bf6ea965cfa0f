"""Saving something that the user has made, under a name, on its shelf."""

from collections.abc import Callable
from pathlib import Path

from coverdisk.core.errors import InputError
from coverdisk.shell.app import App
from coverdisk.shell.widgets.menus import Dialog
from coverdisk.shell.widgets.rows import Button, Note, Row
from coverdisk.store import documents, files
from coverdisk.store.documents import S
from coverdisk.store.shelf import Shelf


def save_under_name(
    app: App,
    shelf: Shelf[S],
    name: str,
    item: S,
    saved: Callable[[str], object] = lambda name: None,
    *,
    over: Path | None = None,
    dumps: Callable[[S], str] = documents.dumps,
) -> None:
    """Save `item`, say where, and call `saved` with the name that it now has on the shelf.

    `over` is the user's own file that it was opened from, if it is to go back there. No other file is
    replaced without asking, and nothing that comes with the game is hidden.
    """
    if not over and shelf.is_shipped(name):
        raise InputError(f"{name} comes with the game, so give your {shelf.noun} another name")
    path = over or shelf.place_for(name)
    shelf.check(item)

    def write(to: Path) -> None:
        documents.write(to, dumps(item))
        app.toasts.show(f"Saved {to}")
        saved(shelf.name_of(to))

    def rows() -> list[Row]:
        return [
            Note(f"You have a file called {path.name} already."),
            Button("Keep both", dialog.then(lambda: write(files.unused(path)))),
            Button("Replace it", dialog.then(lambda: write(path))),
            Button("Cancel", dialog.close),
        ]

    if over or not path.exists():
        write(path)
    else:
        app.open(dialog := Dialog(app, f"Replace that {shelf.noun}?", rows, width=680))
