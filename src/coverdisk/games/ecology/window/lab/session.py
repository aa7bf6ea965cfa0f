"""A world at work in the laboratory, alone or forked, and the pace at which it goes."""

import math
import sys
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Final

import numpy as np

from coverdisk.core.match import MAX_TICKS
from coverdisk.games.ecology.game import GAME, Action, Run
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.rules.history import Column
from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.saves import best_times
from coverdisk.games.ecology.saves.autosave import Autosave
from coverdisk.games.ecology.saves.work_file import Fork, Work
from coverdisk.games.ecology.window.drawing.charts.plotted import Repeats
from coverdisk.games.ecology.window.drawing.viewport import Viewport
from coverdisk.games.ecology.window.view import WorldView
from coverdisk.shell.cabinet import Presentation
from coverdisk.shell.clock import Ticker

SPEEDS: Final = (1, 2, 5, 10, 20, 40, 100, 300, 1000, math.inf)
"""Ticks a second."""
AUTOSAVE_EVERY: Final = 60.0  # seconds
_BUDGET: Final = 0.009  # seconds of a frame that ticks may take
_DEEDS: Final = {
    Action.PLACE: "creatures added",
    Action.SCATTER: "creatures added",
    Action.REMOVE: "creatures removed",
    Action.CULL: "creatures removed",
    Action.THIN: "creatures removed",
    Action.CATCH: "hunted by hand",
    Action.KILL: "all killed",
    Action.UNDO: "brought back",
}


@dataclass(eq=False)
class Copy:
    """A run on show: the only one, or one side of a fork."""

    run: Run
    view: WorldView
    letter: str
    name: str = ""
    """A side panel's own words for it."""
    changes: str = ""
    """What has been done to it since the fork."""
    repeats: Mapping[Column, Repeats] = field(default_factory=dict)
    """How it went on other seeds. The plots draw this behind its own lines."""

    @property
    def world(self) -> World:
        return self.run.world


class LabSession:
    def __init__(self, autosave: Autosave, presentation: Presentation[Options]) -> None:
        self._autosave, self._presentation = autosave, presentation
        self.viewport = Viewport()
        self.copies = [self._copy(run, letter) for run, letter in zip(self.work.runs, "AB", strict=False)]
        self.active = self.copies[-1]
        """The one that keys and edits act on."""
        self.best_before = best_times.load().get(self.active.world.scenario.title, 0)
        """The scenario's record, from other runs."""
        self.target: int | None = None
        """The tick that it is running to, if any."""
        self.limit: int | None = None
        """A tick that it never passes."""
        self._target_speed = math.inf
        self._paused = False
        self._ticker = Ticker(GAME.tick_rate)
        self._speed = SPEEDS.index(GAME.tick_rate)
        self._smooth = False
        self._until_autosave = AUTOSAVE_EVERY
        self._described: object = None
        self.look()

    def _copy(self, run: Run, letter: str) -> Copy:
        view = WorldView(run, self._presentation)
        view.viewport = self.viewport
        return Copy(run, view, letter)

    @property
    def work(self) -> Work:
        return self._autosave.work

    @property
    def notes(self) -> dict[str, Any]:
        return self.work.notes

    @property
    def forked_at(self) -> int | None:
        return self.work.fork.tick if self.work.fork else None

    # Pace

    @property
    def paused(self) -> bool:
        return self._paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._paused, self.target = paused, None

    @property
    def speed(self) -> float:
        return SPEEDS[self._speed] if self.target is None else self._target_speed

    @property
    def blend(self) -> float:
        return self._ticker.blend if self._smooth else 1

    def shift_speed(self, way: int) -> None:
        self._speed = min(max(self._speed + way, 0), len(SPEEDS) - 1)

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def step(self) -> None:
        self.paused = True
        self._advance(min(1, self._ticks_allowed))
        self.look()

    def run_to(self, tick: int, speed: float = math.inf) -> None:
        """Pause at exactly `tick`."""
        self._target_speed = speed
        self.paused = tick <= self.active.world.tick
        self.target = None if self.paused else tick

    def update(self, seconds: float) -> None:
        """A world too large for its speed runs slower, and the window stays alive."""
        self._smooth = not self.paused and self.speed < math.inf
        self._ticker.rate = min(self.speed, 1e6)
        owed = 0 if self.paused else self._ticker.ticks(seconds)
        owed = min(owed, self._ticks_allowed)
        start, done, spent = time.perf_counter(), 0, 0.0
        while done < owed and spent < _BUDGET:
            affordable = int(done * (_BUDGET - spent) / spent) if spent else 1
            done += self._advance(max(1, min(owed - done, affordable, 8 * done)))
            spent = time.perf_counter() - start
        if not self._ticks_allowed:
            self.paused = True
        if done:
            self.look()
        for copy in self.copies:
            copy.view.animate(seconds)

    @property
    def _ticks_allowed(self) -> int:
        stop = min((tick for tick in (self.target, self.limit) if tick is not None), default=sys.maxsize)
        return max(0, stop - self.active.world.tick)

    def _advance(self, ticks: int) -> int:
        for copy in self.copies:
            copy.run.advance(ticks)
        return ticks

    def look(self) -> None:
        """Have the views take in what has happened."""
        for copy in self.copies:
            copy.view.follow()
        deeds = self.work.fork, [copy.run.interventions for copy in self.copies]
        if self.work.fork and deeds != self._described:
            self._described = deeds
            for copy in self.copies:
                copy.changes = _changes(copy.run, self.work.fork)

    # Forks

    def fork(self) -> None:
        run = self.active.run
        self.active = self._copy(run.fork(), "B")
        self.copies.append(self.active)
        self.work.runs.append(self.active.run)
        self.work.fork = Fork(run.world.tick, run.ticks, len(run.options.edits))
        self.look()

    def go_on_with(self, chosen: Copy) -> None:
        """End the fork. The other copy is kept as a world of its own."""
        self.keep_apart(next(copy.run for copy in self.copies if copy is not chosen))
        self.copies, self.active, chosen.letter = [chosen], chosen, "A"
        self.work.runs, self.work.fork = [chosen.run], None
        self.keep()

    # Saving

    def keep(self) -> None:
        self._autosave.keep()

    def autosave_if_due(self, seconds: float) -> bool:
        self._until_autosave -= seconds
        if due := self._until_autosave <= 0:
            self._until_autosave = AUTOSAVE_EVERY
            self._autosave.keep_in_background()
        return due

    def keep_apart(self, run: Run) -> None:
        self._autosave.keep_apart(run)

    def keep_soon(self) -> None:
        self._until_autosave = min(self._until_autosave, 1)


def _changes(run: Run, fork: Fork) -> str:
    edits = {key: value for edit in run.options.edits[fork.edits :] for key, value in edit.items()}
    words = [key.removeprefix("species.").replace(".", " ") + _spelt(value) for key, value in edits.items()]
    moves = run.log[fork.steps :, 0] if run.ticks <= MAX_TICKS else np.empty((0, 2), int)
    for action, which in moves[moves[:, 0] != Action.TICK, :2].tolist():
        if action == Action.DO:
            words += map(str, run.options.deeds[which : which + 1])
        elif action in _DEEDS:
            words.append(_DEEDS[action])
    return ", ".join(dict.fromkeys(words)) or "unchanged"


def _spelt(value: object) -> str:
    if isinstance(value, list | tuple):
        return f" = {' + '.join(map(str, value)) or 'none'}"
    return f" = {value:g}" if isinstance(value, int | float) else ""
