"""The report on one game, the words for it in a list, and the rows that other screens share."""

from collections.abc import Callable, Iterable
from pathlib import Path

from pygame import FRect

from coverdisk.core.replay import Replay
from coverdisk.games.sneesnoo.content.ranks import rank_of
from coverdisk.games.sneesnoo.game import GAME
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.constants import TICK
from coverdisk.games.sneesnoo.rules.state import State
from coverdisk.games.sneesnoo.study.advice import Advice
from coverdisk.games.sneesnoo.study.games import counted, replayed
from coverdisk.games.sneesnoo.study.report import Report
from coverdisk.games.sneesnoo.window.drawing import charts
from coverdisk.games.sneesnoo.window.drawing.view import palette_for
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.screens.replay_viewer import ReplayViewer
from coverdisk.shell.widgets.chooser import ask_where_to_save
from coverdisk.shell.widgets.menus import Dialog
from coverdisk.shell.widgets.rows import MARGIN, Button, Note, Picture, Row
from coverdisk.store.scores import Entry

REPORT_WIDTH = 1120


def export_button(
    context: GameContext[Options, State],
    label: str,
    name: str,
    save: Callable[[Path], object],
    help: str = "",
) -> Button:
    """Asks where to put a file, offering `name`."""
    return Button(f"{label}…", lambda: ask_where_to_save(context.app, label, name, save), help=help)


def advice_rows(advice: Iterable[Advice]) -> list[Row]:
    return [Note(each.words, theme.AMBER, 24) for each in advice]


def report_rows(
    context: GameContext[Options, State], report: Report, options: Options, advice: bool = True
) -> list[Row]:
    palette = palette_for(context.presentation)

    def draw(canvas: Canvas, area: FRect) -> None:
        half = FRect(area.x + MARGIN, area.y, area.width / 2 - 1.5 * MARGIN, area.height - 10)
        charts.draw_delays(canvas, half, report, options.seconds, palette)
        charts.draw_field(canvas, half.move(half.width + MARGIN, 0), report, palette)

    return [*advice_rows(report.advice * advice), Picture(report.summary(), charts.Still(draw), height=262)]


def show_report(context: GameContext[Options, State], title: str, replay: Replay) -> None:
    game = replayed(replay)
    report = Report.of(game)
    rows = [
        Note(report.haul(game.player or "You")),
        *report_rows(context, report, game.match.options),
        Button("Watch the replay", lambda: context.app.open(ReplayViewer(context, replay))),
    ]
    context.app.open(Dialog(context.app, title, rows, width=REPORT_WIDTH))


def in_words(entry: Entry, replay: Replay) -> str:
    options, seconds = replay.options_for(GAME), replay.ticks * TICK // 1000
    kept = f"Kept {counted(entry.details['bagged'] - entry.details['dropped'], 'snake')}"
    if entry.outcome == "died":
        words = f"Felled by Snoo's fifth bite after {seconds} s"
    elif options.practice:
        words = f"{kept} in practice at DELAY {options.delay}"
    elif not entry.board:
        words = f"{kept} in {seconds} s, unranked"
    elif rank := rank_of(entry.score):
        words = f"{kept}, good for {rank.title}"
    else:
        words = f"{kept} when time ran out"
    return words + " (mouse)" * options.mouse
