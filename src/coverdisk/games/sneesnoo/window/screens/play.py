"""A game of SneeSnoo in the window: alone, against a ghost, or as practice."""

import random
from collections.abc import Mapping, Sequence
from functools import cached_property

from pygame import FRect

from coverdisk.core.match import Match
from coverdisk.core.options import change
from coverdisk.games.sneesnoo.content.ranks import RANKS, Rank, rank_after
from coverdisk.games.sneesnoo.content.traits import Traits, bot_name
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.constants import TICK
from coverdisk.games.sneesnoo.rules.state import State
from coverdisk.games.sneesnoo.saves import progress
from coverdisk.games.sneesnoo.study.games import TracedGame
from coverdisk.games.sneesnoo.study.report import Report
from coverdisk.games.sneesnoo.window.controls import BagHands
from coverdisk.games.sneesnoo.window.drawing import ladder
from coverdisk.games.sneesnoo.window.drawing.view import SnakeView
from coverdisk.games.sneesnoo.window.screens.ending import Ending
from coverdisk.games.sneesnoo.window.screens.report import REPORT_WIDTH, report_rows
from coverdisk.shell.cabinet import Hands
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.screen import Screen
from coverdisk.shell.screens.compile_wait import CompileWait
from coverdisk.shell.screens.play import Play, Result
from coverdisk.shell.widgets.forms import form
from coverdisk.shell.widgets.menus import Dialog
from coverdisk.shell.widgets.rows import MARGIN, Button, Note, Picture, Row
from coverdisk.store.files import noting_failure
from coverdisk.store.scores import Entry


class SnakePlay(Play[Options, State]):
    countdown = 3
    countdown_at = (640, 200)  # clear of the bag
    outro = 2.4
    result_width = REPORT_WIDTH
    raced: Rank | None = None
    """The rank whose ghost is in this game."""

    def __init__(
        self, context: GameContext[Options, State], match: Match[Options, State] | None = None
    ) -> None:
        super().__init__(context, match)
        options = self.match.options
        pace = (
            "In practice it stays as you set it."
            if options.practice
            else "It falls as you catch, to test you."
        )
        self.aim = (
            f"Bag as many snakes as you can in {options.seconds} seconds.\n"
            + "The bag follows the pointer, and a click closes it.\n" * options.mouse
            + "Close the bag on the head. Round Snee is worth 1, and spiked Snoo 4.\n"
            "Close it just beside the head, and you are bitten. Snoo's fifth bite is fatal.\n"
            f"DELAY is the time between the snake's steps. {pace}"
        )
        self._under_way = self._celebrated = False

    def hands_for(self) -> Hands:
        return BagHands(self.context.controls, self.view)

    def enter(self) -> None:
        if not self.match.outcome:
            super().enter()
        self._under_way = False

    def begin_ticks(self, seconds: float, ticks: int) -> None:
        """What was pressed during the countdown does not count."""
        if self.hands and not self._under_way:
            self.hands.release()
        self._under_way = True

    @cached_property
    def report(self) -> Report:
        return Report.of(TracedGame(self.match))

    @property
    def died(self) -> bool:
        return self.match.outcome == "died"

    def history(self) -> list[Entry]:
        """The player's ranked games, ending with this one. There are none if it is not ranked."""
        with noting_failure():
            return progress.history_to(self.entry) if self.entry and self.entry.board else []
        return []

    def headline(self) -> str:
        return f"{self.match.score:.2f} snakes a minute"

    def verdict(self) -> tuple[str, str]:
        options, haul = self.match.options, self.report.haul("You" if self.by_person else "It")
        if self.died:
            seconds = self.match.ticks * TICK // 1000
            return "Snoo's fifth bite", f"The expedition ended after {seconds} s, with no score.\n{haul}"
        headline, pace = self.headline(), f"DELAY settled at {self.match.details['settled_delay']}."
        if options.practice:
            pace = f"This was practice at DELAY {options.delay}, so it is not ranked."
        elif not options.standard:
            pace += " With these options the game is not ranked."
        elif games := self.history():
            pace += f" Skill rating: {progress.rating(games)}; lower is better."
            if rank := progress.promotion(games):
                headline += f". New rank: {rank.title}!"
        return headline, f"{haul}\n{pace}"

    def result_rows(self) -> Sequence[Row]:
        rows = report_rows(self.context, self.report, self.match.options, advice=self.by_person)
        if not (games := self.history()):
            return rows
        best, accent = progress.best(games), self.app.accent

        def draw(canvas: Canvas, area: FRect) -> None:
            ladder.draw_level(canvas, area.inflate(-2 * MARGIN, 0), best, accent)

        rows.insert(0, Picture(f"Your best: {best:.2f}", draw, height=84))
        if (rank := rank_after(best)) and rank != self.raced:
            rows.append(Button("Race the next ghost", lambda: self._go_on(rank), key="letter_g"))
        return rows

    def _go_on(self, rank: Rank) -> None:
        self.app.swap(self, RankRace(self.context, rank))

    def conclude(self) -> None:
        if self.context.compiler.postponed:  # the report plays the whole game again
            self.app.open(CompileWait(self.context, instead=self.close))
        else:
            self.show_result()

    def show_result(self) -> None:
        """A death goes back to the menu, as in the original, and leaves its report on top."""
        if self.died:
            self.close()
        if self.entry and not self._celebrated and progress.promotion(self.history()) == RANKS[-1]:
            self._celebrated = True
            self.app.open(Ending(self.context, self.entry))  # the card follows when this closes
        else:
            self.app.open(Result(self))


class Race(SnakePlay):
    """The ghost plays a game of its own on the same seed, tick for tick beside the player's."""

    def __init__(
        self, context: GameContext[Options, State], rival: Traits, match: Match[Options, State] | None = None
    ) -> None:
        super().__init__(context, match or context.game.new(context.options, context.seed))
        self.rival = rival
        self.ghost = context.game.new(self.match.options, self.match.seed, [bot_name(rival)])
        self.aim += "\nThe pale ghost has a bag and a snake of its own, and cannot touch yours."
        self._show_ghost()

    def again(self) -> Screen:
        return Race(self.context, self.rival)

    def pause_rows(self) -> Sequence[Row]:
        return self.context.form("ghost_snake")

    def tick(self, progress: float) -> None:
        super().tick(progress)
        self.ghost.step()
        self._show_ghost()

    def _show_ghost(self) -> None:
        assert isinstance(self.view, SnakeView)
        self.view.ghost = self.ghost.snapshot()
        self.view.ghost_name = self.raced.title if self.raced else "Ghost"

    def headline(self) -> str:
        mine, its = self.match.score, self.ghost.score
        if self.ghost.outcome == "died":
            return f"You outlive the ghost, with {mine:.2f}"
        ending = "You beat the ghost" if mine > its else "The ghost wins" if mine < its else "A dead heat"
        return f"{ending}: {max(mine, its):.2f} to {min(mine, its):.2f}"


class RankRace(Race):
    """Always under the standard rules, so that it is ranked."""

    raced: Rank

    def __init__(self, context: GameContext[Options, State], rank: Rank) -> None:
        self.raced = rank
        options = change(context.options, Options(mouse=context.options.mouse).rules)
        super().__init__(context, rank.ghost, context.game.new(options, random.choice(rank.seeds)))

    def again(self) -> Screen:
        return RankRace(self.context, self.raced)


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
