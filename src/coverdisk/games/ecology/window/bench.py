"""What is on the laboratory's bench: a run or a forked pair, and the pace at which they go."""

import math
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from coverdisk.games.ecology.game import GAME, Options, Run
from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.saves import autosave
from coverdisk.games.ecology.window.camera import Camera
from coverdisk.games.ecology.window.view import WorldView
from coverdisk.shell.clock import Ticker
from coverdisk.shell.context import GameContext
from coverdisk.store.files import noting_failure

SPEEDS: Final = (1, 2, 5, 10, 20, 40, 100, 300, 1000, math.inf)
"""Ticks a second."""
_BUDGET: Final = 0.009  # seconds of a frame that ticks may take


@dataclass(eq=False)
class Tank:
    run: Run
    view: WorldView
    kept_at: Path | None
    edits_before: int = 0
    interventions_before: int = 0
    """How many of each the run had when it was forked."""
    best_before: int = 0
    """The record for its scenario, from other runs."""

    @property
    def world(self) -> World:
        return self.run.world

    @property
    def changes(self) -> str:
        """What has been done to it since the fork."""
        edits = {
            key: value for edit in self.run.options.edits[self.edits_before :] for key, value in edit.items()
        }
        words = [
            key.removeprefix("species.").replace(".", " ") + _spelt(value) for key, value in edits.items()
        ]
        others = (
            self.run.interventions
            - self.interventions_before
            - len(self.run.options.edits)
            + self.edits_before
        )
        return ", ".join([*words, *(["creatures added or removed"] if others else [])]) or "unchanged"


def _spelt(value: object) -> str:
    if isinstance(value, list | tuple):
        return f" = {' + '.join(map(str, value)) or 'none'}"
    return f" = {value:g}" if isinstance(value, int | float) else ""


class Bench:
    def __init__(self, context: GameContext[Options, World], run: Run, kept_at: Path | None) -> None:
        self._visit = context
        self.camera = Camera()
        self.tanks = [self._tank(run, kept_at)]
        self.active = self.tanks[0]
        """The one that keys and edits act on."""
        self.forked_at: int | None = None
        self.paused = False
        self._ticker = Ticker(GAME.tick_rate)
        self._speed = SPEEDS.index(GAME.tick_rate)
        self._smooth = False

    def _tank(self, run: Run, kept_at: Path | None) -> Tank:
        tank = Tank(run, WorldView(run, self._visit.presentation), kept_at)
        tank.view.camera = self.camera
        with noting_failure():
            tank.best_before = autosave.best_times().get(run.world.scenario.title, 0)
        return tank

    @property
    def speed(self) -> float:
        return SPEEDS[self._speed]

    @property
    def blend(self) -> float:
        return self._ticker.blend if self._smooth else 1

    def shift_speed(self, way: int) -> None:
        self._speed = min(max(self._speed + way, 0), len(SPEEDS) - 1)

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def step(self) -> None:
        self.paused = True
        self._advance(1)
        self.look()

    def update(self, seconds: float) -> None:
        """A world too large for its speed runs slower, and the window stays alive."""
        self._smooth = not self.paused and self.speed < math.inf
        self._ticker.rate = min(self.speed, 1e6)
        owed = 0 if self.paused else self._ticker.ticks(seconds)
        start, done, spent = time.perf_counter(), 0, 0.0
        while done < owed and spent < _BUDGET:
            affordable = int(done * (_BUDGET - spent) / spent) if spent else 1
            done += self._advance(max(1, min(owed - done, affordable, 8 * done)))
            spent = time.perf_counter() - start
        if done:
            self.look()
        for tank in self.tanks:
            tank.view.animate(seconds)

    def _advance(self, ticks: int) -> int:
        for tank in self.tanks:
            tank.run.advance(ticks)
        return ticks

    def look(self) -> None:
        """Have the views take in what has happened."""
        for tank in self.tanks:
            tank.view.follow()

    def fork(self) -> None:
        self.tanks.append(self._tank(self.active.run.fork(), None))
        self.active, self.forked_at = self.tanks[1], self.active.world.tick
        for tank in self.tanks:
            tank.edits_before, tank.interventions_before = len(tank.run.options.edits), tank.run.interventions

    def go_on_with(self, tank: Tank) -> None:
        """End the fork. The other run is kept among the recent worlds."""
        self.keep()
        self.tanks, self.active, self.forked_at = [tank], tank, None

    def keep(self) -> None:
        for tank in sorted(self.tanks, key=lambda each: each is self.active):  # so the active one is latest
            tank.kept_at = autosave.keep(tank.run, tank.kept_at)
