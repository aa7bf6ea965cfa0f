"""The list of contests, and setting up a new one."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

from pygame import FRect

from coverdisk.core.errors import InputError
from coverdisk.core.options import Schema, about, change
from coverdisk.games.sneesnoo.contests import terms
from coverdisk.games.sneesnoo.contests.judging import ContestResults
from coverdisk.games.sneesnoo.contests.terms import Contest
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.state import State
from coverdisk.games.sneesnoo.window.drawing import emblem
from coverdisk.games.sneesnoo.window.screens.contest import ContestScreen
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.screen import Screen
from coverdisk.shell.screens.compile_wait import compiled_first
from coverdisk.shell.widgets.chooser import FileChooser
from coverdisk.shell.widgets.dialogs import Confirm
from coverdisk.shell.widgets.forms import form
from coverdisk.shell.widgets.menus import Menu
from coverdisk.shell.widgets.prompt import Prompt
from coverdisk.shell.widgets.rows import Button, Heading, Note, Row
from coverdisk.store import files, scores
from coverdisk.store.names import slug


class ContestDraft(Schema, frozen=True):
    name: Annotated[str, about("The title on the standings")]
    rounds: Annotated[
        int, about("Games for each player. In a round, all meet the same snakes", 1, terms.MOST_ROUNDS)
    ] = 3
    prize: Annotated[float, about("A sum to split 50, 30 and 20%, or 0 for none", 0)] = 0
    currency: Annotated[str, about("Shown beside the prize, such as € or marbles")] = ""


def contest_screen(context: GameContext[Options, State], path: Path) -> Screen:
    def set_up_final(results: ContestResults) -> None:
        contest, roster = results.contest, results.finalists(terms.FINALISTS)
        context.app.open(ContestSetup(context, ContestDraft(contest.final_name), contest.rules, roster))

    return compiled_first(lambda context: ContestScreen(context, path, set_up_final))(context)


def open_contest(context: GameContext[Options, State], path: Path) -> None:
    context.app.open(contest_screen(context, path))


def open_file(context: GameContext[Options, State], path: Path) -> bool:
    """A contest file from an organiser is kept among the others, so that it is there next time."""
    if path.suffix.lower() != ".toml":
        return False
    contest = terms.load(path)
    kept = (each for each, known in _kept().items() if known == contest)
    open_contest(context, path if terms.entries_of(path) else next(kept, None) or _keep(contest))
    return True


def _keep(contest: Contest) -> Path:
    path = files.unused(terms.local_folder() / f"{slug(contest.name)[:50] or 'contest'}.toml")
    terms.create(path, contest)
    return path


def _kept() -> dict[Path, Contest | InputError]:
    """The contests on this machine, newest first."""
    found: dict[Path, Contest | InputError] = {}
    for path in sorted(terms.local_folder().glob("*.toml"), key=lambda path: -path.lstat().st_mtime):
        try:
            found[path] = terms.load(path)
        except InputError as error:
            found[path] = error
    return found


class ContestList(Menu):
    def __init__(self, context: GameContext[Options, State]) -> None:
        super().__init__(context.app, "Contests", width=760, aside=self._draw_aside)
        self.context = context

    def _draw_aside(self, canvas: Canvas, area: FRect) -> None:
        emblem.draw(canvas, self.context.presentation, (area.centerx, area.y + 170), 130, 0)
        words = (
            "The author planned local and international contests, with the prize split 50, 30 and 20%. "
            "Entrants were to post a notarised printout of their scores. Here they send a replay, which "
            "anyone can check."
        )
        canvas.paragraph(words, (area.x + 10, area.y + 360), area.width - 20, 23, theme.MUTED)

    def rows(self) -> Sequence[Row]:
        app, context = self.app, self.context
        rows: list[Row] = [
            Button(
                "New local contest",
                lambda: app.open(ContestSetup(context, ContestDraft("Local contest"), Options(), [])),
                help=(
                    "A roster takes turns at this machine, on the same snakes. You can stop and go on "
                    "another day."
                ),
            ),
            Button(
                "New contest by post",
                lambda: app.open(
                    ContestSetup(context, ContestDraft("Open contest", rounds=1), Options(), None)
                ),
                help=(
                    "You send out a contest file. Entrants play it and send back replays, which you check "
                    "here."
                ),
            ),
            Button(
                "Open a contest file…",
                lambda: app.open(FileChooser(app, "Open a contest", [".toml"], partial(open_file, context))),
                help="To enter someone else's contest. Or drop the file on the window.",
            ),
        ]
        if kept := _kept():
            rows.append(Heading("On this machine"))
        for path, contest in kept.items():
            if isinstance(contest, InputError):
                rows.append(Note(str(contest), theme.ALARM, 22))
            else:
                rows.append(Button(contest.name, partial(open_contest, context, path), contest.describe()))
        return rows


class ContestSetup(Menu):
    """With a `roster`, even an empty one, the contest is local. With None it is by post."""

    def __init__(
        self,
        context: GameContext[Options, State],
        draft: ContestDraft,
        options: Options,
        roster: list[str] | None,
    ) -> None:
        super().__init__(context.app, "New contest")
        self.context, self.draft, self.options, self.roster = context, draft, options, roster
        self._first_roster = roster

    def enter(self) -> None:
        super().enter()
        if self.roster == []:
            self.list.move_to(len(self.list.rows) - 1)

    def rows(self) -> Sequence[Row]:
        app = self.app
        rows = [
            Button("Begin", self._begin),
            *form(app, lambda: self.draft, self._change),
            *form(app, lambda: self.options, self._change_rules, ["seconds", "mouse"]),
        ]
        if self.roster is not None:
            rows.append(Heading(f"Players: {len(self.roster)}"))
            rows.append(
                Button(
                    "Add a player…",
                    lambda: app.open(Prompt(app, "The player's name", "", self._add, limit=scores.MAX_NAME)),
                )
            )
            rows += [Button(name, partial(self._remove, name), "remove", height=44) for name in self.roster]
        return rows

    def back(self) -> None:
        if self.roster and self.roster != self._first_roster:
            text = "The contest has not begun, so its list of players is not saved."
            self.app.open(Confirm(self.app, "Leave without beginning?", text, "Leave", self.close))
        else:
            self.close()

    def _change(self, changes: Mapping[str, object]) -> None:
        self.draft = change(self.draft, changes)

    def _change_rules(self, changes: Mapping[str, object]) -> None:
        self.options = change(self.options, changes)

    def _add(self, name: str) -> None:
        roster = [*(self.roster or ()), name]
        terms.check_roster(roster)
        self.roster = roster

    def _remove(self, name: str) -> None:
        self.roster = [each for each in self.roster or () if each != name]
        self.refresh()

    def _begin(self) -> None:
        if self.roster == []:
            raise InputError("add the players first")
        draft = self.draft
        money = {"prize": draft.prize, "currency": draft.currency}
        path = _keep(
            terms.draw_up(draft.name, draft.rounds, self.options, None, roster=self.roster or [], **money)
        )
        self.close()
        open_contest(self.context, path)
