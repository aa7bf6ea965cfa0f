"""A game of SneeSnoo in the window, the report on it, and practice."""

from collections.abc import Mapping, Sequence

from pygame import FRect

from coverdisk.core.options import change
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.state import State
from coverdisk.games.sneesnoo.saves import progress
from coverdisk.games.sneesnoo.study.games import TracedGame
from coverdisk.games.sneesnoo.study.report import Report
from coverdisk.games.sneesnoo.window.controls import BagHands
from coverdisk.games.sneesnoo.window.drawing import charts
from coverdisk.games.sneesnoo.window.drawing.view import palette_for
from coverdisk.shell.cabinet import Hands
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.screen import Screen
from coverdisk.shell.screens.play import Play
from coverdisk.shell.widgets.forms import form
from coverdisk.shell.widgets.menus import Dialog
from coverdisk.shell.widgets.rows import MARGIN, Button, Note, Picture, Row

REPORT_WIDTH = 1120


def report_row(context: GameContext[Options, State], game: TracedGame) -> Picture:
    report, palette = Report.of(game), palette_for(context.presentation)

    def draw(canvas: Canvas, area: FRect) -> None:
        half = FRect(area.x + MARGIN, area.y, area.width / 2 - 1.5 * MARGIN, area.height - 12)
        charts.draw_delays(canvas, half, report, game.match.options.seconds, palette)
        charts.draw_field(canvas, half.move(half.width + MARGIN, 0), report, palette)

    return Picture(report.summary(), charts.Still(draw), height=330)


class SnakePlay(Play[Options, State]):
    aim = (
        "Close the bag with the snake's head inside it. Round Snee is worth 1, and spiked Snoo is worth 4. "
        "Close it just beside the head and you are bitten; Snoo's fifth bite is fatal."
    )
    outro = 2.4
    result_width = REPORT_WIDTH

    def hands_for(self) -> Hands:
        return BagHands(self.context.controls, self.view)

    def verdict(self) -> tuple[str, str]:
        details, options = self.match.details, self.match.options
        words = f"{details['bagged']} bagged and {details['dropped']} dropped. "
        if options.practice:
            words += f"This was practice at DELAY {options.delay}, so it is not ranked."
        else:
            delay = details["settled_delay"]
            words += f"DELAY settled at {delay}; lower is better. "
            words += self._rating() if options.standard else "With these options the game is not ranked."
        return f"{self.match.score:.2f} snakes a minute", words

    def _rating(self) -> str:
        if self.entry is None or self.entry.board is None:
            return ""
        rating = progress.rating(progress.histories(self.entry.board)[self.entry.name])
        return f"Skill rating: {rating} ({progress.grade(rating)})."

    def result_rows(self) -> Sequence[Row]:
        return [report_row(self.context, TracedGame(self.match))]

    def conclude(self) -> None:
        if self.match.outcome == "died":
            self.close()
            self.app.toasts.show("A fifth bite from Snoo ends the expedition, and its score is not recorded.")
        else:
            super().conclude()


class Practice(SnakePlay):
    def __init__(self, context: GameContext[Options, State], delay: int) -> None:
        options = change(context.options, {"practice": True, "delay": delay})
        super().__init__(context, context.game.new(options, context.seed))

    def again(self) -> Screen:
        return Practice(self.context, self.match.options.delay)

    def pause_rows(self) -> Sequence[Row]:
        return self.context.form("strike_zone")


class PracticeSetup(Dialog):
    """It stores no DELAY, so the next ordinary game is still ranked."""

    def __init__(self, context: GameContext[Options, State]) -> None:
        super().__init__(context.app, "Practice", width=820)
        self.context = context
        self.options = context.options

    def rows(self) -> Sequence[Row]:
        def apply(changes: Mapping[str, object]) -> None:
            self.options = change(self.options, changes)

        return [
            Note("DELAY stays where you set it, and the game is not ranked."),
            Button("Start", lambda: self.app.open(Practice(self.context, self.options.delay))),
            *form(self.app, lambda: self.options, apply, ["delay"]),
            *self.context.form("strike_zone"),
        ]
