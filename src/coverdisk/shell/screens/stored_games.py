"""The score tables, and what can be done with a game on one."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from coverdisk import catalogue
from coverdisk.shell import theme
from coverdisk.shell.app import App
from coverdisk.shell.context import GameContext
from coverdisk.shell.devices import Event, Nav
from coverdisk.shell.screens.replay_viewer import watch_replay
from coverdisk.shell.widgets.chooser import ask_where_to_save
from coverdisk.shell.widgets.dialogs import Confirm
from coverdisk.shell.widgets.menus import Dialog, Menu
from coverdisk.shell.widgets.rows import Button, Cells, Choice, ColumnHeadings, Note, Row
from coverdisk.store import replays, scores
from coverdisk.store.scores import Entry


def score_text(entry: Entry) -> str:
    return format(entry.score, catalogue.game(entry.game).score_format)


def size_text(size: int) -> str:
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{math.ceil(size / 1e3)} kB"


def reset_scores_button(context: GameContext[Any, Any]) -> Button:
    def reset() -> None:
        scores.reset(context.game.name)
        context.app.toasts.show("The scores are reset")

    def ask() -> None:
        size = size_text(scores.disk_used(context.game.name))
        text = f"This deletes every {context.game.title} score and its replay for good, and frees {size}."
        context.app.open(Confirm(context.app, "Reset the scores?", text, "Delete them", reset))

    return Button("Reset the scores…", ask)


class Scoreboard(Menu):
    """Opens on `board`, or on the table and row of `mine`."""

    def __init__(
        self, context: GameContext[Any, Any], board: str | None = None, mine: Entry | None = None
    ) -> None:
        super().__init__(context.app, f"Top {scores.TOP}")
        self.context = context
        self.board = mine.board if mine and mine.board else board
        self._mine = mine

    def enter(self) -> None:
        super().enter()
        if self._mine and (place := scores.place(self._mine)):
            self.list.move_to(place + 1)
        self._mine = None

    def handle(self, event: Event) -> None:
        if event.nav in (Nav.LEFT, Nav.RIGHT):
            self.list.move_to(0)
        super().handle(event)

    def rows(self) -> Sequence[Row]:
        cabinet = self.context.cabinet
        boards = [*scores.boards(self.context.game), *filter(None, [self.board])]
        titles = {board: cabinet.board_title(board) for board in boards}
        self.board = self.board or next(iter(titles), "")
        rows: list[Row] = (
            [Choice("Table", titles, lambda: self.board or "", self._show, height=44)] if titles else []
        )
        entries = scores.top(self.context.game.name, self.board)
        if not entries:
            return [
                *rows,
                Note("Nobody is here yet. Finish a game, and the first place is yours.", theme.MUTED),
            ]
        extra = cabinet.score_columns
        columns = [
            (0.07, True),
            (0.6 - 0.15 * len(extra), False),
            *[(0.15, True)] * (len(extra) + 1),
            (0.18, True),
        ]
        rows.append(
            ColumnHeadings(
                "", ["", "Name", "Score", *(title for title, _ in extra), "Date"], columns, height=32
            )
        )
        for place, entry in enumerate(entries, 1):
            details = (str(entry.details.get(key, "")) for _, key in extra)
            cells = [str(place), entry.name, score_text(entry), *details, entry.date]
            offer = partial(offer_replay, self.app, entry)
            rows.append(
                Cells(
                    entry.name, cells, columns, offer, height=25, help="Choose a game to watch or export it."
                )
            )
        return rows

    def _show(self, board: str) -> None:
        self.board = board
        self.refresh()


def offer_replay(app: App, entry: Entry, more: Sequence[Button] = ()) -> None:
    def save(path: Path) -> None:
        replays.save(path, scores.replay(entry))

    export = partial(ask_where_to_save, app, "Export the replay", f"{entry.game}-{entry.id}.replay", save)
    dialog: Dialog = Dialog(
        app,
        f"{entry.name}: {score_text(entry)}",
        lambda: [
            Button("Watch", dialog.then(lambda: watch_replay(app, scores.replay(entry)))),
            Button("Export as a file…", dialog.then(export)),
            *(replace(button, action=dialog.then(button.action)) for button in more),
        ],
    )
    app.open(dialog)
