"""One contest in the window: its standings, taking a turn, and what an organiser does with the results."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import FRect

from coverdisk.core.errors import InputError
from coverdisk.core.replay import MAX_BYTES, Replay
from coverdisk.games.sneesnoo.contests import judging, publishing, terms
from coverdisk.games.sneesnoo.contests.judging import ContestResults, Standing
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.state import State
from coverdisk.games.sneesnoo.study.games import counted, replays_in, tidy_name
from coverdisk.games.sneesnoo.window.screens.play import SnakePlay
from coverdisk.games.sneesnoo.window.screens.report import (
    REPORT_WIDTH,
    export_button,
    report_rows,
    show_report,
)
from coverdisk.shell import art, chimes, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.preferences import Preferences
from coverdisk.shell.screen import Screen
from coverdisk.shell.theme import Face
from coverdisk.shell.widgets.chooser import FileChooser
from coverdisk.shell.widgets.dialogs import Confirm
from coverdisk.shell.widgets.menus import Dialog, Menu
from coverdisk.shell.widgets.prompt import Prompt
from coverdisk.shell.widgets.rows import MARGIN, Button, Cells, ColumnHeadings, Heading, Note, Picture, Row
from coverdisk.store import documents, files, replays, scores
from coverdisk.store.files import noting_failure

_MEDALS = (theme.AMBER, (214, 222, 236), (226, 150, 96))
_FIRST_LOOK, _EACH_FRAME = 0.1, 0.004  # seconds of judging, so that many entries hold nothing up


class ContestScreen(Menu):
    """The standings follow from the replays in the contest's folder, so quitting loses no finished turn."""

    def __init__(
        self, context: GameContext[Options, State], path: Path, set_up_final: Callable[[ContestResults], None]
    ) -> None:
        self.contest = terms.load(path)
        super().__init__(context.app, tidy_name(self.contest.name))
        self.context, self.path, self._set_up_final = context, path, set_up_final
        self.folder = terms.entries_folder(path)
        self._verdicts: dict[Path, judging.ContestEntry | judging.Rejection] = {}
        self.results = judging.rank(self.contest, ())
        self.review()

    def review(self) -> None:
        """Judge the files that are new. If there are many, that goes on over the next frames."""
        self._paths = terms.entries_of(self.path)
        self._waiting = [path for path in self._paths if path not in self._verdicts]
        self._judge_for(_FIRST_LOOK)
        self.refresh()

    def update(self, seconds: float) -> None:
        if self._waiting:
            self._judge_for(_EACH_FRAME)
            if not self._waiting:
                self.refresh()

    def _judge_for(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        while self._waiting and time.perf_counter() < deadline:
            self._verdicts |= {each.path: each for each in judging.examine(self.contest, self._waiting.pop())}
        if not self._waiting:
            self.results = judging.rank(self.contest, (self._verdicts[path] for path in self._paths))

    def open_file(self, path: Path) -> bool:
        if wanted := self.on_top and (path.is_dir() or path.suffix.lower() == ".replay"):
            self._collect(replays_in(path))
        return wanted

    def rows(self) -> Sequence[Row]:
        if self._waiting:
            return [Note("Checking the entries."), Picture("", self._draw_progress, height=40)]
        headings, *table = publishing.table(self.results)
        share = min(0.15, 0.74 / (len(headings) - 2))
        columns = [
            (0.07, True),
            (0.93 - share * (len(headings) - 2), False),
            *[(share, True)] * (len(headings) - 2),
        ]
        if share < 0.1:
            headings = [heading.replace("Round ", "") for heading in headings]
        rows = self._local_rows() if self.contest.roster else self._postal_rows()
        rows.append(
            Button(
                "Organise", self._organise, "▶", help="Add entries, export the standings, or set up a final."
            )
        )
        if leaders := [each for each in self.results.standings[: len(judging.SHARES)] if each.entries]:
            over = not self.results.turns_left()
            rows.append(Picture("", partial(self._draw_podium, leaders, over), height=176))
        if table:
            rows.append(ColumnHeadings("", headings, columns, height=48))
        for standing, cells in zip(self.results.standings, table, strict=True):
            show = partial(self._show_games, standing)
            rows.append(
                Cells(
                    standing.name, cells, columns, show, height=40, help="Choose a player to see their games."
                )
            )
        if rejected := [each for each in self.results.rejections if not each.outscored]:
            rows.append(Heading(f"Rejected: {len(rejected)}"))
            rows += [Note(f"{each.path.name}: {each.reason}", theme.ALARM, 22) for each in rejected]
        if outscored := len(self.results.rejections) - len(rejected):
            words = f"Also kept: {counted(outscored, 'game')} that the same player bettered."
            rows.append(Note(words, theme.MUTED, 22))
        return rows

    def _draw_progress(self, canvas: Canvas, area: FRect) -> None:
        bar = area.inflate(-2 * MARGIN, -26)
        canvas.box(bar, theme.RAISED, 7)
        canvas.box(
            (*bar.topleft, bar.width * (1 - len(self._waiting) / len(self._paths)), bar.height),
            self.app.accent,
            7,
        )

    def _draw_podium(self, leaders: Sequence[Standing], over: bool, canvas: Canvas, area: FRect) -> None:
        for standing, side in zip(leaders, (0, -1, 1), strict=False):
            metal, height = _MEDALS[standing.place - 1], 146 - 26 * standing.place
            block = FRect(area.centerx + 270 * side - 130, area.bottom - height - 6, 260, height)
            art.panel(canvas, block, theme.blend(theme.RAISED, metal, 0.2), 14)
            medal = (block.x + 44, block.centery)
            art.ball(canvas, medal, 25, metal)
            canvas.text(str(standing.place), medal, theme.LARGE, theme.INK, "center", Face.DISPLAY)
            canvas.text(standing.name, (block.centerx, block.y - 22), 28, anchor="center", fit=block.width)
            won = f"{standing.total:.2f}"
            if standing.prize and over:
                won = f"wins {publishing.prize(self.contest, standing)}"
            canvas.text(won, (block.centerx + 34, block.centery), theme.LARGE, metal, "center", fit=170)

    def _local_rows(self) -> list[Row]:
        turns = [
            self._turn_button(f"{name} plays round {n}", name, n) for name, n in self.results.turns_left()
        ]
        if not turns:
            ending = "A tie for first place!" if self.results.finalists(1)[1:] else "We have a winner!"
            return [Heading(f"The contest is over. {ending}")]

        def choose() -> None:
            dialog = Dialog(
                self.app,
                "Whose turn?",
                lambda: [Button(turn.label, dialog.then(turn.action)) for turn in turns],
            )
            self.app.open(dialog)

        another = Button("Another turn…", choose, help="For when the next player is away.")
        return [turns[0], another] if len(turns) > 1 else [turns[0]]

    def _postal_rows(self) -> list[Row]:
        app, name = self.app, self.app.preferences.name

        def rename(new: str) -> None:
            if new in ("", Preferences().name):
                raise InputError("an entry needs a name of your own")
            app.prefer({"name": new})

        def ask() -> None:
            app.open(Prompt(app, "The name on your entries", name, rename, limit=scores.MAX_NAME))

        if name == Preferences().name:  # entrants who kept it would all count as one
            return [Button("Enter the contest…", ask)]
        rows: list[Row] = [Button("Your name", ask, name)]
        for round_ in self.contest.rounds:
            rows.append(turn := self._turn_button(f"Play round {round_}", name, round_))
            turn.help = f"Send the organiser your best game of each round. They are kept in {self.folder}"
            rows += self.export_rows(f"Export your best game of round {round_}", name, round_)
        return rows

    def export_rows(self, label: str, name: str, round_: int) -> list[Row]:
        """A button to save an entrant's best game, if they have one to send."""
        if self.contest.roster or not (best := self.results.entry(name, round_)):
            return []
        return [
            export_button(
                self.context, label, best.path.name, lambda path: replays.save(path, replays.load(best.path))
            )
        ]

    def _turn_button(self, label: str, name: str, round_: int) -> Button:
        best = self.results.entry(name, round_)
        value = f"best {best.score:.2f}" if best else ""
        return Button(label, lambda: self.app.open(Turn(self, name, round_)), value)

    def _show_games(self, standing: Standing) -> None:
        def show(entry: judging.ContestEntry) -> None:
            show_report(self.context, f"{entry.name}, round {entry.round}", replays.load(entry.path))

        games = [
            Button(f"Round {n}", partial(show, entry), "died" if entry.died else f"{entry.score:.2f}")
            for n, entry in sorted(standing.entries.items())
        ]
        self.app.open(Dialog(self.app, standing.name, games or [Note("No game yet.")]))

    def _organise(self) -> None:
        app, context, stem = self.app, self.context, self.path.stem

        def choose(title: str, paths: Callable[[Path], list[Path]]) -> Callable[[], None]:
            return dialog.then(
                lambda: app.open(
                    FileChooser(app, title, [".replay"], lambda path: self._collect(paths(path)))
                )
            )

        dialog = Dialog(
            app,
            "Organise",
            lambda: [
                export_button(
                    context,
                    "Export the contest file",
                    f"{stem}.toml",
                    partial(documents.save, value=self.contest),
                    "Send it to the entrants.",
                ),
                Button(
                    "Add an entry…",
                    choose("Add an entry", lambda path: [path]),
                    help="Or drop replays on the window.",
                ),
                Button(
                    "Add a folder of entries…",
                    choose("Choose any replay of a folder", lambda path: replays_in(path.parent)),
                ),
                export_button(
                    context,
                    "Export the standings as CSV",
                    f"{stem}.csv",
                    partial(publishing.save_csv, results=self.results),
                ),
                export_button(
                    context,
                    "Export a page to print",
                    f"{stem}.html",
                    partial(publishing.save_page, results=self.results),
                ),
                Button(
                    "Set up a final…",
                    dialog.then(lambda: self._set_up_final(self.results)),
                    help="The best players meet at one machine, on fresh seeds.",
                ),
                Button("Delete the contest…", dialog.then(self._ask_to_delete)),
            ],
            width=720,
        )
        app.open(dialog)

    def _ask_to_delete(self) -> None:
        def delete() -> None:
            terms.delete(self.path)
            self.close()

        size = sum(path.stat().st_size for path in self._paths if path.exists()) / 1000
        entries = f"{counted(len(self._paths), 'replay')} ({size:,.0f} kB)"
        text = f"This deletes {self.path.name} and {entries} in {self.folder}, for good."
        self.app.open(Confirm(self.app, "Delete the contest?", text, "Delete it", delete))

    def _collect(self, paths: Sequence[Path]) -> None:
        """Copy files among the entries, but none that is there already."""
        known = {files.read_bytes(path, MAX_BYTES) for path in self._paths if path.exists()}
        for path in paths:
            with noting_failure():
                if (content := files.read_bytes(path, MAX_BYTES)) not in known:
                    files.write_new(self.folder / f"{path.stem}.replay", content)
                    known.add(content)
        self.review()


class Turn(SnakePlay):
    def __init__(self, standings: ContestScreen, name: str, round_: int) -> None:
        super().__init__(
            standings.context,
            standings.context.game.new(standings.contest.rules, standings.contest.seeds[round_ - 1]),
        )
        self.standings, self.name, self.round = standings, name, round_

    def again(self) -> Screen:
        return Turn(self.standings, self.name, self.round)

    def history(self) -> list[scores.Entry]:
        """The card is about the contest, and leaves ranks to the front screen."""
        return []

    def finish(self) -> None:
        standings = self.standings
        with noting_failure():
            judging.submit(standings.results, standings.folder, Replay.of(self.match, self.name))
            standings.review()
        with noting_failure():
            self.entry = scores.add(self.match, self.name[: scores.MAX_NAME])

    def show_result(self) -> None:
        standings, (headline, words) = self.standings, self.verdict()
        self.close()
        dialog = Dialog(self.app, f"{self.name}: {headline}", lambda: rows, width=REPORT_WIDTH)
        rows = [
            Note(words),
            *report_rows(self.context, self.report, self.match.options),
            Button("Standings", dialog.close),
        ]
        rows += standings.export_rows("Export your best game, to send", self.name, self.round)
        self.app.open(dialog)
        if standings.contest.roster and not standings.results.turns_left():
            self.context.presentation.speaker.play(chimes.record)
