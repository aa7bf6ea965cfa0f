"""A player's rating and progress, and their past games."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pygame import FRect

from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.state import State
from coverdisk.games.sneesnoo.saves import progress
from coverdisk.games.sneesnoo.study import games
from coverdisk.games.sneesnoo.study.participants import Participant, by_participant
from coverdisk.games.sneesnoo.window.drawing import charts, emblem
from coverdisk.games.sneesnoo.window.screens.measurement import Measurement
from coverdisk.games.sneesnoo.window.screens.report import show_report
from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.theme import Face
from coverdisk.shell.widgets.chooser import FileChooser
from coverdisk.shell.widgets.menus import Menu
from coverdisk.shell.widgets.rows import Button, Cells, Choice, ColumnHeadings, Note, Row
from coverdisk.store import scores
from coverdisk.store.scores import Entry


class SkillScreen(Menu):
    def __init__(self, context: GameContext[Options, State]) -> None:
        super().__init__(context.app, "Your skill", aside=self._draw_aside)
        self.context = context
        self.histories = progress.histories()
        mine = (self.app.preferences.name, context.options.board)
        self._choose(mine if mine in self.histories else next(iter(self.histories), mine))

    def _choose(self, player: tuple[str, str]) -> None:
        self.player = player
        self.games = played = self.histories.get(player, [])
        self._ratings = [
            progress.rating(played[max(0, n - progress.RATED_GAMES) : n]) for n in range(1, len(played) + 1)
        ]
        self._progress = charts.Still(self._paint_progress)
        self.refresh()

    def rows(self) -> Sequence[Row]:
        from_files = Button(
            "Measure replay files…",
            lambda: self.app.open(
                FileChooser(self.app, "Choose one of the player's replays", [".replay"], self._measure_folder)
            ),
            help="Measures the player of one replay, from all their games in its folder.",
        )
        if not self.games:
            return [
                Note("Finish an ordinary game, and your rating and progress will show here.", theme.MUTED),
                from_files,
            ]
        names = {(name, board): name + " (mouse)" * (board == "mouse") for name, board in self.histories}
        about = "Advice from your latest five games, and estimates of your reaction delay and other traits."
        columns = [(0.46, False), (0.27, True), (0.27, True)]
        rows = [
            Choice("Player", names, lambda: self.player, self._choose),
            Button("Measure me", self._measure, help=about),
            from_files,
            ColumnHeadings("", ["Played", "Score", "DELAY"], columns, height=44),
        ]
        for entry in reversed(self.games):
            cells = [entry.date, f"{entry.score:.2f}", str(progress.settled(entry))]
            rows.append(
                Cells(
                    entry.date,
                    cells,
                    columns,
                    partial(self._report, entry),
                    height=38,
                    help="Choose a game to see its report.",
                )
            )
        return rows

    def _report(self, entry: Entry) -> None:
        show_report(self.context, f"{entry.name}: {entry.score:.2f}", scores.replay(entry))

    def _measure(self) -> None:
        latest = [games.replayed(scores.replay(entry)) for entry in self.games[-progress.RATED_GAMES :]]
        self.app.open(Measurement(self.context, latest))

    def _measure_folder(self, path: Path) -> None:
        """The folder may hold other players' games, and other games' replays."""
        participant = Participant.of(games.load(path))
        beside = (each for each in games.replays_in(path.parent) if each.parent == path.parent)
        (theirs,) = by_participant(each for each in beside if participant.played(each)).values()
        self.app.open(Measurement(self.context, [*map(games.load, theirs)]))

    def _draw_aside(self, canvas: Canvas, area: FRect) -> None:
        if not self.games:
            emblem.draw(canvas, self.context.presentation, area.center, 200, 0)
            return
        art.panel(canvas, area)
        rating, left = self._ratings[-1], area.x + 30
        after = (
            canvas.text(str(rating), (left, area.y + 72), 88, self.app.accent, face=Face.DISPLAY).right + 24
        )
        canvas.text(
            "Skill rating",
            (after, area.y + 52),
            theme.LARGE,
            fit=area.right - after - 20,
        )
        words = f"The median settled DELAY of the latest {progress.RATED_GAMES} games. Lower is better."
        canvas.paragraph(words, (after, area.y + 74), area.right - after - 20, theme.SMALL, theme.MUTED)
        self._progress(canvas, FRect(left, area.y + 150, area.width - 50, area.height - 170))

    def _paint_progress(self, canvas: Canvas, area: FRect) -> None:
        charts.draw_progress(
            canvas, area, [*map(progress.settled, self.games)], self._ratings, self.app.accent
        )
