"""Every stored game, to watch, export or delete."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from coverdisk import catalogue
from coverdisk.core.errors import InputError
from coverdisk.shell import theme
from coverdisk.shell.app import App
from coverdisk.shell.cabinet import cabinet_of
from coverdisk.shell.screens.replay_viewer import watch_file
from coverdisk.shell.screens.stored_games import offer_replay, score_text, size_text
from coverdisk.shell.widgets.chooser import FileChooser
from coverdisk.shell.widgets.dialogs import Confirm
from coverdisk.shell.widgets.menus import Menu
from coverdisk.shell.widgets.prompt import NumberPrompt
from coverdisk.shell.widgets.rows import Button, Cells, Choice, ColumnHeadings, Note, Row, Slider
from coverdisk.store import scores
from coverdisk.store.scores import Entry

PAGE = 100
_COLUMNS = [(0.165, False), (0.145, False), (0.48, False), (0.08, True), (0.13, True)]
_HEIGHT = 36


class ReplayBrowser(Menu):
    def __init__(self, app: App) -> None:
        super().__init__(app, "Replays")
        self._game: str | None = None
        self._page = 1
        self._words: dict[int, str] = {}

    def rows(self) -> Sequence[Row]:
        games = {None: "All games"} | {name: catalogue.game(name).title for name in catalogue.NAMES}
        rows: list[Row] = [
            Choice("Show", games, lambda: self._game, self._filter, height=44),
            Button("Open a replay file…", self._choose_file, help="Or drop one on the window.", height=44),
        ]
        if not (count := scores.count(self._game)):
            return [*rows, Note("Every game that you finish is kept here, to watch again.", theme.MUTED)]
        pages = math.ceil(count / PAGE)
        self._page = min(self._page, pages)
        entries = [
            entry
            for entry in scores.recent(self._game, PAGE, PAGE * (self._page - 1))
            if entry.game in catalogue.NAMES
        ]
        if pages > 1:
            label = f"Page, of {pages}"
            ask = partial(self.app.open, NumberPrompt(self.app, label, "", self._turn_to_typed))
            rows.append(Slider(label, 1, pages, lambda: self._page, self._turn_to, 1, ask, height=44))
        used = f"{_games(count)}, {size_text(scores.disk_used(self._game))} on disk"
        headings = ["Game", "Who", "Where, and how it ended", "Score", "Date"]
        return [
            *rows,
            Button("Delete this page…", partial(self._delete, entries), used, height=44),
            ColumnHeadings("", headings, _COLUMNS, height=_HEIGHT, size=22),
            *(self._row(entry, games[entry.game]) for entry in entries),
        ]

    def _row(self, entry: Entry, title: str) -> Row:
        cells: list[str | Callable[[], str]] = [
            title,
            entry.name,
            partial(self._in_words, entry),
            score_text(entry),
            entry.date,
        ]
        delete = Button("Delete…", partial(self._delete, [entry]), size_text(entry.size))
        offer = partial(offer_replay, self.app, entry, [delete])
        return Cells(
            title, cells, _COLUMNS, offer, height=_HEIGHT, size=22, help="Watch, export or delete it."
        )

    def _in_words(self, entry: Entry) -> str:
        """It takes the replay, so it is worked out only for the rows that come into view."""
        if entry.id not in self._words:
            try:
                self._words[entry.id] = cabinet_of(entry.game).in_words(entry, scores.replay(entry))
            except InputError:
                self._words[entry.id] = "Its replay cannot be opened"
        return self._words[entry.id]

    def _filter(self, game: str | None) -> None:
        self._game = game
        self._turn_to(1)

    def _turn_to(self, page: int) -> None:
        self._page = page
        self.refresh()

    def _turn_to_typed(self, text: str) -> None:
        self._turn_to(max(1, int(text)) if text.isdecimal() else self._page)

    def _delete(self, entries: list[Entry]) -> None:
        size, ranked = size_text(sum(entry.size for entry in entries)), sum(bool(e.board) for e in entries)
        text = f"This deletes {_games(len(entries))} for good, and frees {size}."
        text += f" The score tables lose {_games(ranked)}." if ranked else ""
        self.app.open(Confirm(self.app, "Delete?", text, "Delete", partial(scores.delete, entries)))

    def _choose_file(self) -> None:
        self.app.open(FileChooser(self.app, "Open a replay", [".replay"], partial(watch_file, self.app)))


def _games(count: int) -> str:
    return "1 game" if count == 1 else f"{count:,} games"
