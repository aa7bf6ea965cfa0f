"""A game of River Nibbler in the window."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final

from msgspec.structs import replace

from coverdisk.core.chance import choose_seed
from coverdisk.games.nibbler.content import stages
from coverdisk.games.nibbler.options import Options
from coverdisk.games.nibbler.rules.constants import CLEARED
from coverdisk.games.nibbler.rules.state import State
from coverdisk.games.nibbler.saves.progress import record
from coverdisk.games.nibbler.window.controls import SwimHands
from coverdisk.shell.cabinet import Hands
from coverdisk.shell.context import GameContext
from coverdisk.shell.screen import Screen
from coverdisk.shell.screens.play import Play, Result
from coverdisk.shell.widgets.rows import Button, Row
from coverdisk.store.files import noting_failure
from coverdisk.store.names import slug

_ENDINGS: Final = {
    "rock": "Struck by a rock",
    "waterfall": "Over the waterfall",
    "shore": "Run aground on the shore",
    "top": "Too far upriver",
    "finished": "You reached the source!",
}
_LOOK_EVERY: Final = 0.4  # seconds


class StageWatcher:
    """Notices when a stage file is saved, added or removed."""

    def __init__(self, *others: Path) -> None:
        self._others = others
        self._until_look = _LOOK_EVERY
        self._seen = self._look()

    def changed(self, seconds: float) -> set[Path]:
        self._until_look -= seconds
        if self._until_look > 0:
            return set()
        before, self._seen, self._until_look = self._seen, self._look(), _LOOK_EVERY
        return {path for path, _ in before ^ self._seen}

    def _look(self) -> set[tuple[Path, tuple[int, int]]]:
        seen = set()
        for path in (*stages.SHELF.folder.glob("*"), *self._others):
            with suppress(OSError):  # some editors remove a file for a moment as they save it
                status = path.stat()
                seen.add((path, (status.st_mtime_ns, status.st_size)))
        return seen


class RiverPlay(Play[Options, State]):
    aim = (
        "Collect the pluses. Keep clear of the rocks, the shore, the waterfall and the footbridge. "
        "Precision halves your speed: hold it, or tap it to slow the next stroke."
    )
    countdown = 3
    outro = 1.4

    def __init__(
        self, context: GameContext[Options, State], options: Options | None = None, seed: int | None = None
    ) -> None:
        self.options = options or context.options
        """As they were asked for: with the name of a stage, and not its content."""
        seed = context.seed if seed is None else seed
        super().__init__(context, context.game.new(self.options, seed, [context.bot]))
        by_name = self.options.mode == "journey" and not self.options.route
        self._names = stages.onward(self.options.stage) if by_name else []
        self._paths = [stages.SHELF.find(name) for name in self._names]
        self._watcher = StageWatcher(*self._paths[:1])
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

    def tick(self, progress: float) -> None:
        super().tick(progress)
        now, level = self.view.now, self.options.level
        if now.events & CLEARED and self._names and self.by_person and level != "custom":
            with noting_failure():
                record(slug(self._paths[now.stage].stem), level, now)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._reload(seconds)

    def update_covered(self, seconds: float) -> None:
        """Going to an editor pauses the game, so this is where most saves are noticed."""
        self._reload(seconds)

    def _reload(self, seconds: float) -> None:
        if not self._paths or self.match.outcome:
            return
        path = self._paths[self.view.now.stage]
        if path in self._watcher.changed(seconds) and path.exists():
            paused = not self.on_top
            with noting_failure():
                self._retry()
                self.app.toasts.clear()
                self.app.toasts.show(f"Reloaded {path.name}")
                if paused and self.context.briefed and (retried := self.app.screens.top):
                    retried.interrupt()

    def conclude(self) -> None:
        """A game can be over in a second, and nobody wants to sign a 0."""
        if self.match.score:
            super().conclude()
        else:
            self.app.open(Result(self))

    def pause_rows(self) -> Sequence[Row]:
        return self.context.form("calculator")

    def result_rows(self) -> Sequence[Row]:
        stage = self.view.now.stage
        if self.options.mode == "endless":
            return [
                Button(
                    "Another river",
                    lambda: self.app.swap(self, RiverPlay(self.context, self.options, choose_seed(None))),
                )
            ]
        if self._names and stage and self.match.outcome != "finished":
            return [Button(f"Go on from {self.match.options.route[stage].name}", self._retry)]
        return []

    def verdict(self) -> tuple[str, str]:
        now, options, details = self.view.now, self.match.options, self.match.details
        headline = _ENDINGS[self.match.outcome or "finished"]
        if self.match.outcome == "finished" and options.route[-1] not in stages.journey().values():
            headline = "Stage clear!"
        words = f"{_count(now.score, 'point')} on {options.level.capitalize()}."
        if options.mode != "classic":
            cleared = _count(details["stages_cleared"], "reach" if options.mode == "endless" else "stage")
            words += f" {cleared} cleared, and a best run of {now.best_run}."
        if options.mode == "endless":
            words += f" This was river {self.match.seed}."
        if options.level == "custom":
            words += " Custom is not ranked."
        return headline, words


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "es" if noun.endswith("ch") else "s")


def play_stage(context: GameContext[Options, State], name: str) -> None:
    context.app.open(RiverPlay(context, replace(context.options, mode="journey", stage=name, route=())))


def open_stage(context: GameContext[Options, State], path: Path) -> bool:
    """Play a stage file that was dropped on the window."""
    if path.suffix.lower() == ".toml":
        play_stage(context, str(path))
    return path.suffix.lower() == ".toml"
