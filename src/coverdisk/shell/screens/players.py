"""Saying who is playing."""

from collections.abc import Callable
from functools import partial

from coverdisk.shell.app import App
from coverdisk.shell.widgets.menus import Dialog
from coverdisk.shell.widgets.prompt import Prompt
from coverdisk.shell.widgets.rows import Button
from coverdisk.store import scores


def ask_for_player(app: App, done: Callable[[str], object] = lambda name: None) -> None:
    """Offer the others who have played here, or a new name. The answer is kept for later games."""

    def choose(name: str) -> None:
        if name:
            app.prefer({"name": name})
            done(name)

    def type_in() -> None:
        app.open(Prompt(app, "Your name", app.preferences.name, choose, limit=scores.MAX_NAME))

    if not (others := [name for name in scores.names() if name != app.preferences.name]):
        type_in()
        return
    dialog: Dialog = Dialog(
        app,
        "Who is playing?",
        lambda: [
            Button("Type a name…", dialog.then(type_in)),
            *(Button(name, dialog.then(partial(choose, name)), height=46) for name in others),
        ],
    )
    app.open(dialog)
