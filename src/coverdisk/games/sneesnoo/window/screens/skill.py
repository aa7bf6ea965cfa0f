"""A player's rating and progress, their past games, and the measurement of their traits."""

from collections.abc import Callable, Sequence
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from signal import SIG_IGN, SIGINT, signal

from pygame import FRect

from coverdisk.core.options import describe
from coverdisk.core.replay import Replay
from coverdisk.games.sneesnoo.content.traits import Traits
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.state import State
from coverdisk.games.sneesnoo.saves import progress
from coverdisk.games.sneesnoo.study import fitting, games
from coverdisk.games.sneesnoo.study.games import TracedGame
from coverdisk.games.sneesnoo.window.drawing import charts, emblem
from coverdisk.games.sneesnoo.window.screens.play import REPORT_WIDTH, report_row
from coverdisk.games.sneesnoo.window.screens.rivals import Race, ask_to_save
from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.screens.replay_viewer import ReplayViewer
from coverdisk.shell.theme import Face
from coverdisk.shell.widgets.chooser import FileChooser, ask_where_to_save
from coverdisk.shell.widgets.menus import Dialog, Menu
from coverdisk.shell.widgets.rows import Button, Cells, Choice, ColumnHeadings, Note, Row
from coverdisk.store import exports, scores
from coverdisk.store.scores import Entry

_LISTED = 50  # games
_MEANINGS = {option.label: option.help for option in describe(Traits).values()}


def export_button(
    context: GameContext[Options, State],
    label: str,
    name: str,
    save: Callable[[Path], object],
    help: str = "",
) -> Button:
    """Asks where to put a file, offering `name`."""
    return Button(f"{label}…", lambda: ask_where_to_save(context.app, label, name, save), help=help)


def show_report(context: GameContext[Options, State], title: str, replay: Replay) -> None:
    watch = Button("Watch the replay", lambda: context.app.open(ReplayViewer(context, replay)))
    context.app.open(
        Dialog(context.app, title, [report_row(context, games.replayed(replay)), watch], width=REPORT_WIDTH)
    )


class SkillScreen(Menu):
    def __init__(self, context: GameContext[Options, State]) -> None:
        super().__init__(context.app, "Your skill", aside=self._draw_aside)
        self.context = context
        self.histories = {
            (name, board): played
            for board in context.game.boards
            for name, played in progress.histories(board).items()
        }
        mine = (self.app.preferences.name, "mouse" if context.options.mouse else "keys")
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
                FileChooser(self.app, "Choose any replay of a folder", [".replay"], self._measure_folder)
            ),
            help="Measures the player of all the replays in a folder.",
        )
        if not self.games:
            return [
                Note("Finish an ordinary game, and your rating and progress will show here.", theme.MUTED),
                from_files,
            ]
        names = {(name, board): name + " (mouse)" * (board == "mouse") for name, board in self.histories}
        about = (
            "Estimates your reaction delay, lag, gain, tapping rate and anticipation from your latest five "
            "games."
        )
        columns = [(0.46, False), (0.27, True), (0.27, True)]
        rows = [
            Choice("Player", names, lambda: self.player, self._choose),
            Button("Measure me", self._measure, help=about),
            from_files,
            ColumnHeadings("", ["Played", "Score", "DELAY"], columns, height=44),
        ]
        for entry in self.games[: -_LISTED - 1 : -1]:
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
        beside = [each for each in games.replays_in([path.parent]) if each.parent == path.parent]
        self.app.open(Measurement(self.context, games.load_for_fit(beside)))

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
            f"Skill rating: {progress.grade(rating)}",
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


class Measurement(Menu):
    """The fit runs in another process, so that the window stays live and leaving stops it at once."""

    def __init__(self, context: GameContext[Options, State], played: Sequence[TracedGame]) -> None:
        super().__init__(context.app, "Measurements", width=600, aside=self._draw_aside)
        self.context, self.played = context, played
        self.fit: fitting.Fit | None = None
        self._responses: charts.Still | None = None
        fitting.check(played)
        self._pool = get_context("spawn").Pool(1, signal, (SIGINT, SIG_IGN))
        self._job = self._pool.apply_async(fitting.fit, [played])
        self._time = 0.0

    def leave(self) -> None:
        self._pool.terminate()

    def update(self, seconds: float) -> None:
        self._time += seconds
        if self.fit is None and self._job.ready():
            self.fit = self._job.get()
            paint = partial(charts.draw_responses, responses=self.fit.responses, colour=self.app.accent)
            self._responses = charts.Still(paint)
            self._pool.terminate()
            self.refresh()

    def rows(self) -> Sequence[Row]:
        context, fit = self.context, self.fit
        if fit is None:
            return [Note(f"Measuring {games.counted(len(self.played), 'game')}. This takes a few seconds.")]
        columns = [(0.35, False), (0.29, True), (0.36, True)]
        return [
            ColumnHeadings("", fitting.HEADINGS, columns, height=36),
            *(Cells(row[0], row, columns, height=33, help=_MEANINGS[row[0]]) for row in fit.table()),
            Note(fit.remark() or fit.basis(), theme.MUTED, theme.SMALL),
            Button("Race a ghost that plays like this", lambda: self.app.open(Race(context, fit.bot))),
            Button("Save it among the rivals…", lambda: ask_to_save(self, fit.bot)),
            export_button(context, "Export the plot", "response.png", fit.save_plot),
            export_button(
                context,
                "Export the trace",
                "trace.csv",
                lambda path: exports.save_csv(path, games.trace_rows(self.played)),
            ),
        ]

    def _draw_aside(self, canvas: Canvas, area: FRect) -> None:
        if self._responses is None:
            emblem.draw(canvas, self.context.presentation, area.center, 160, 4 * self._time)
        else:
            art.panel(canvas, area)
            self._responses(canvas, area.inflate(-40, -32))
