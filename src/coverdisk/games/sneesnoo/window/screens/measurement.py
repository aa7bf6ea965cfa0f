"""Advice for a player, and the measurement of their traits."""

from collections.abc import Sequence
from functools import partial
from multiprocessing import get_context
from signal import SIG_IGN, SIGINT, signal

from pygame import FRect

from coverdisk.core.errors import CheckError, sentence
from coverdisk.core.options import describe
from coverdisk.games.sneesnoo.content.traits import Traits
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.state import State
from coverdisk.games.sneesnoo.study import fitting
from coverdisk.games.sneesnoo.study.advice import PlayCounts, advise
from coverdisk.games.sneesnoo.study.games import TracedGame, counted
from coverdisk.games.sneesnoo.study.participants import Participant
from coverdisk.games.sneesnoo.study.trace_table import trace_rows
from coverdisk.games.sneesnoo.window.drawing import charts, emblem
from coverdisk.games.sneesnoo.window.screens.play import Race
from coverdisk.games.sneesnoo.window.screens.report import advice_rows, export_button
from coverdisk.games.sneesnoo.window.screens.rivals import ask_to_save
from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.widgets.menus import Menu
from coverdisk.shell.widgets.rows import Button, Cells, ColumnHeadings, Note, Row
from coverdisk.store import exports

_MEANINGS = {option.label: option.help for option in describe(Traits).values()}


class Measurement(Menu):
    """The advice comes at once. The fit runs in another process, so that leaving stops it."""

    def __init__(self, context: GameContext[Options, State], played: Sequence[TracedGame]) -> None:
        title = f"{Participant.of(played[0])}, over {counted(len(played), 'game')}"
        super().__init__(context.app, title, width=640, aside=self._draw_aside)
        self.context, self.played = context, played
        self.fit: fitting.Fit | None = None
        self._advice = advise(map(PlayCounts.of, played))
        self._status = "Measuring the traits. This takes a few seconds."
        self._responses: charts.Still | None = None
        self._pool = get_context("spawn").Pool(1, signal, (SIGINT, SIG_IGN))
        untraced = [TracedGame(game.match, game.name) for game in played]  # far less to send
        self._job = self._pool.apply_async(fitting.fit, [untraced])
        self._waiting, self._time = True, 0.0

    def leave(self) -> None:
        self._pool.terminate()

    def update(self, seconds: float) -> None:
        self._time += seconds * self._waiting
        if not (self._waiting and self._job.ready()):
            return
        self._waiting = False
        self._pool.terminate()
        try:
            self.fit = fit = self._job.get()
        except CheckError as error:
            self._status = sentence(error)
        else:
            self._status = fit.remark()
            paint = partial(charts.draw_responses, responses=fit.responses, colour=self.app.accent)
            self._responses = charts.Still(paint)
            self.list.focus = 0
        self.refresh()

    def rows(self) -> Sequence[Row]:
        context, fit = self.context, self.fit
        rows = advice_rows(self._advice)
        if self._status:
            rows.append(Note(self._status, theme.MUTED, 22))
        if fit and (bot := fit.bot):
            columns = [(0.35, False), (0.29, True), (0.36, True)]
            rows += [
                Button("Race a ghost that plays like this", lambda: self.app.open(Race(context, bot))),
                ColumnHeadings("", fitting.HEADINGS, columns, height=36),
                *(Cells(row[0], row, columns, height=33, help=_MEANINGS[row[0]]) for row in fit.table()),
                Button("Save it among the rivals…", lambda: ask_to_save(self, bot)),
            ]
        if fit:
            rows.append(
                export_button(
                    context, "Export the plot", "response.png", lambda path: fitting.save_plot(path, [fit])
                )
            )
        return [
            *rows,
            export_button(
                context,
                "Export the trace",
                "trace.csv",
                lambda path: exports.save_csv(path, trace_rows(self.played)),
            ),
        ]

    def _draw_aside(self, canvas: Canvas, area: FRect) -> None:
        if self._responses is None:
            emblem.draw(canvas, self.context.presentation, area.center, 160, 4 * self._time)
        else:
            art.panel(canvas, area)
            self._responses(canvas, area.inflate(-32, -32))
