"""A game of River Nibbler in the window."""

from collections.abc import Sequence
from pathlib import Path
from typing import Final

from msgspec.structs import replace

from coverdisk.core.chance import choose_seed
from coverdisk.games.nibbler.content import stages
from coverdisk.games.nibbler.content.stages import SHELF
from coverdisk.games.nibbler.content.watcher import StageWatcher
from coverdisk.games.nibbler.options import Options, Skin
from coverdisk.games.nibbler.rules.constants import CHEERING, CHEERING_TIME, CLEARED
from coverdisk.games.nibbler.rules.state import State
from coverdisk.games.nibbler.saves import progress as saved
from coverdisk.games.nibbler.window.controls import SwimHands
from coverdisk.games.nibbler.window.drawing.hud import UNIT
from coverdisk.games.nibbler.window.view import RiverView
from coverdisk.games.nibbler.window.wording import count, headline, new_looks
from coverdisk.shell import theme
from coverdisk.shell.cabinet import Hands
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.devices import Event, Nav
from coverdisk.shell.screen import Screen
from coverdisk.shell.screens.play import Play
from coverdisk.shell.theme import Face
from coverdisk.shell.widgets.rows import Button, Note, Row
from coverdisk.store.files import noting_failure

_BESIDE_THE_SPRING: Final = (900, 400)


class RiverPlay(Play[Options, State]):
    """A person's game stands still until their first stroke. The countdown comes only after a pause."""

    aim = (
        "Collect the pluses. Avoid the rocks, the shore and the striped footbridge.\n"
        "The current carries you to the waterfall, so swim up in short strokes.\n"
        "Precision halves your speed, for tight places."
    )
    countdown = 3
    outro = 1.4
    view: RiverView
    hands: SwimHands | None

    def __init__(
        self, context: GameContext[Options, State], options: Options | None = None, seed: int | None = None
    ) -> None:
        self.options = options or context.options
        """As they were asked for: with the name of a stage, and not its content."""
        seed = context.seed if seed is None else seed
        super().__init__(context, context.game.new(self.options, seed, [context.bot]))
        self.waiting = self.by_person
        by_name = self.options.mode == "journey" and not self.options.route
        self._names = stages.onward(self.options.stage) if by_name else []
        self._paths = [SHELF.find(name) for name in self._names]
        self._watcher = StageWatcher(lambda: self._paths)
        self._opened: list[Skin] = []
        if self.options.warning:
            self.app.toasts.show(self.options.warning)

    def hands_for(self) -> Hands:
        return SwimHands(self.context.controls, self.view)

    def again(self) -> Screen:
        """The endless river stays the same one, to be learnt."""
        return RiverPlay(
            self.context, self.options, self.match.seed if self.options.mode == "endless" else None
        )

    def _retry(self) -> None:
        """Begin afresh on the stage that was reached."""
        options = replace(self.options, stage=self._names[self.view.now.stage])
        self.app.swap(self, RiverPlay(self.context, options))

    def handle(self, event: Event) -> None:
        if (
            self.match.outcome
            and self.view.in_ending
            and (event.nav in (Nav.ACCEPT, Nav.BACK) or event.clicked)
        ):
            self.view.skip_ending()
        super().handle(event)

    def update(self, seconds: float) -> None:
        if self.waiting and self.hands and self.hands.stroking:
            self.waiting, self.count_left = False, 0
        if self.waiting:
            self.view.animate(seconds)
        else:
            super().update(seconds)
        self._reload(seconds)

    def update_covered(self, seconds: float) -> None:
        """Going to an editor pauses the game, so this is where most saves are noticed."""
        self._reload(seconds)
        if self.match.outcome == "finished" and all(screen.overlay for screen in self.covered_by):
            self.view.animate(seconds)

    def tick(self, progress: float) -> None:
        super().tick(progress)
        if (
            self.view.now.events & CLEARED
            and self._names
            and self.by_person
            and self.options.level != "custom"
        ):
            self._keep_stars(self.view.now)

    def leave(self) -> None:
        """A Journey whose last stage is cleared is won, and any other game with a score keeps its replay."""
        if not self.match.outcome and self.match.score:
            if (
                self.view.now.interlude == CHEERING
                and self.view.now.stage + 1 == self.view.tuning.stage_count
            ):
                self.match.run(self.context.game.layout.empty(CHEERING_TIME, 1))
            self.finish()

    def _keep_stars(self, now: State) -> None:
        """Only for a stage on the shelf: a file from elsewhere may share the name of one."""
        path, stage = self._paths[now.stage], self.match.options.route[now.stage]
        opened: list[Skin] = []
        if path in SHELF.paths().values():
            with noting_failure():
                opened = saved.record(SHELF.name_of(path), stage, self.options.level, now)
        self.view.news = new_looks(opened)
        self._opened += opened

    def _reload(self, seconds: float) -> None:
        if not self._paths or self.match.outcome:
            return
        path = self._paths[self.view.now.stage]
        if path in self._watcher.changed(seconds) and path.exists():
            with noting_failure():
                self._retry()
                self.app.toasts.clear()
                self.app.toasts.show(f"Reloaded {path.name}")

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.waiting and self.on_top:
            above = min(self.view.now.nibbles.y * UNIT - 200, 230)
            canvas.box((340, above - 10, 600, 104), (*theme.NIGHT, 200), 20)
            canvas.text("Swim to start", (640, above + 24), 40, anchor="center", face=Face.DISPLAY)
            hint = (
                f"The current will carry you down. Tap {self.context.controls.hint('up')} to hold your place."
            )
            canvas.text(hint, (640, above + 68), 23, anchor="center", fit=570)

    def conclude(self) -> None:
        if self.view.stretch.head == "spring":
            self.result_at = _BESIDE_THE_SPRING
        if not self.view.in_ending or self.context.options.calculator:
            super().conclude()

    def pause_rows(self) -> Sequence[Row]:
        return self.context.form("calculator")

    def result_rows(self) -> Sequence[Row]:
        stage, rows = self.view.now.stage, list[Row]()
        if self._opened:
            rows.append(
                Note(f"{new_looks(self._opened)}.\nChoose one under Looks, in the menu.", theme.AMBER)
            )
        if self.options.mode == "endless" and not self.options.day:
            rows.append(Button("Another river", self._another_river))
        if self._names and stage and self.match.outcome != "finished":
            rows.append(Button("Try this stage again", self._retry))
        return rows

    def _another_river(self) -> None:
        self.app.swap(self, RiverPlay(self.context, self.options, choose_seed(None)))

    def verdict(self) -> tuple[str, str]:
        now, options, details = self.view.now, self.match.options, self.match.details
        words, cleared = (
            f"{count(now.score, 'point')} on {options.level.capitalize()}.",
            details["stages_cleared"],
        )
        if options.mode != "classic" and now.best_run:
            words += f" Your best run was {count(now.best_run, 'plus')}."
        if options.mode == "endless":
            river = f"the river of {options.day}" if options.day else f"river {now.seed}"
            words += f"\nYou came to Reach {cleared + 1} of {river}."
        elif cleared:
            stars = f", with {count(sum(details['stars']), 'star')}" if details.get("stars") else ""
            words += f"\nYou cleared {count(cleared, 'stage')}{stars}."
        if options.level == "custom":
            words += " Custom is not ranked."
        return headline(options, self.match.outcome), words


def play_stage(context: GameContext[Options, State], name: str) -> None:
    context.app.open(RiverPlay(context, replace(context.options, mode="journey", stage=name, route=())))


def open_stage(context: GameContext[Options, State], path: Path) -> bool:
    """Play a stage file that was dropped on the window."""
    if path.suffix.lower() == ".toml":
        play_stage(context, str(path))
    return path.suffix.lower() == ".toml"
