"""Ecology, as the core sees it: a world, and the record of all that its keeper has done to it."""

from __future__ import annotations

import copy
import math
from collections.abc import Sequence
from enum import IntEnum
from typing import Annotated, Any, Final

import numpy as np
from msgspec import to_builtins
from msgspec.structs import replace

from coverdisk.core.compiling import Kernel
from coverdisk.core.errors import InputError
from coverdisk.core.game import Game
from coverdisk.core.inputs import Log, Span
from coverdisk.core.match import MAX_TICKS, Match
from coverdisk.core.options import Schema, about
from coverdisk.core.records import Record
from coverdisk.games.ecology.content.scenario import MAX_SIDE, SCENARIOS, Scenario
from coverdisk.games.ecology.rules import kernels
from coverdisk.games.ecology.rules.world import World

_CHUNK: Final = 2**16  # ticks logged at a time


class Options(Schema, frozen=True):
    scenario: Annotated[str | Scenario, about("The name of a scenario, or a TOML file")] = "balanced"
    scale: Annotated[float, about("Times the scenario's area, at the same density", 0.1, 20_000)] = 1
    empty: Annotated[bool, about("Start with nothing alive")] = False
    sound: Annotated[bool, about("Play this game's sounds", personal=True)] = True
    edits: Annotated[tuple[dict[str, Any], ...], about("Changes made as the world ran, for its replay")] = ()


class Action(IntEnum):
    TICK = 0
    PLACE = 1
    """One of species `which`, at `x` and `y`."""
    SCATTER = 2
    """One of species `which`, at a random spot."""
    REMOVE = 3
    """The creature whose id is `which`."""
    CULL = 4
    """All of species `which`."""
    KILL = 5
    UNDO = 6
    """Bring back the world that was last killed. One that has been stocked since takes its place."""
    EDIT = 7
    """Make the changes that are number `which` in the options' `edits`."""


class Move(Record):
    """All zeros lets one tick pass. Any other action takes no time."""

    action: Annotated[int, Span(0, max(Action).value)]
    which: Annotated[int, Span(0, 2**62)]
    x: Annotated[int, Span(-MAX_SIDE, 2 * MAX_SIDE)]
    y: Annotated[int, Span(-MAX_SIDE, 2 * MAX_SIDE)]


def resolve(options: Options) -> Options:
    chosen = options.scenario
    scenario = SCENARIOS.load(chosen) if isinstance(chosen, str) else chosen
    return replace(options, scenario=scenario.scaled(options.scale), scale=1.0)


class Run(Match[Options, World]):
    """`ticks` counts steps, interventions included. The world's own time is `state.tick`."""

    def __init__(self, options: Options, seed: int | None, world: World | None = None) -> None:
        super().__init__(GAME, options, seed)
        assert isinstance(self.options.scenario, Scenario)
        self.world = world or World(self.options.scenario, self.seed)
        self.killed: World | None = None
        """What `Action.UNDO` brings back."""
        self.interventions = 0
        """How many there have been since this run was started or opened."""
        if not (world or options.empty):
            self.world.populate()

    @property
    def state(self) -> World:
        return self.world

    @property
    def checksum(self) -> str:
        return self.world.checksum

    @property
    def score(self) -> float:
        """The longest that every species of animal has lived together, in ticks."""
        return self.world.clock.best

    @property
    def outcome(self) -> None:
        return None

    @property
    def details(self) -> dict[str, Any]:
        return {"populations": self.world.populations}

    def snapshot(self) -> World:
        return copy.copy(self.world)

    def fork(self) -> Run:
        """A run with the same past, which goes its own way from here."""
        twin = copy.copy(self)
        twin.world, twin.killed, twin._log = self.snapshot(), copy.copy(self.killed), self._log.copy()
        return twin

    def advance(self, ticks: int, *, until_extinction: bool = False) -> int:
        """Let `ticks` pass, or stop once a species of animal dies out. Returns how many passed."""
        passed = self.world.advance(ticks, until_extinction=until_extinction)
        for start in range(0, passed, _CHUNK):
            self._record(self.game.layout.empty(min(_CHUNK, passed - start), 1))
        return passed

    def place(self, species: str, at: tuple[float, float] | None = None) -> None:
        """Add a founder `at` a point, or else at a random spot."""
        action, (x, y) = (Action.SCATTER, (0, 0)) if at is None else (Action.PLACE, at)
        if not math.isfinite(x + y):
            raise InputError(f"a place is two finite numbers, not {at}")
        self.step((action, self.world.scenario.kind(species), round(x), round(y)))

    def edit(self, changes: dict[str, Any]) -> None:
        """Change the scenario from now on, by dotted keys such as `harry.speed`."""
        before = self.options
        self.options = replace(before, edits=(*before.edits, to_builtins(changes)))
        try:
            self.step(action=Action.EDIT, which=len(before.edits))
        except InputError:
            self.options = before
            raise

    def resume(self, log: Log | None) -> None:
        """Take on the past of a saved run, which has no `log` if it outgrew a replay."""
        if log is None:
            self.ticks = MAX_TICKS + 1
        else:
            self._record(log)

    def _advance(self, log: Log) -> int:
        done = 0
        for index in np.flatnonzero(log[:, 0, 0]).tolist():
            self.world.advance(index - done)
            try:
                self._intervene(*log[index, 0].tolist())
            except InputError:
                self._record(log[:index])  # those steps did happen
                raise
            done = index + 1
            self.interventions += 1
        self.world.advance(len(log) - done)
        return len(log)

    def _intervene(self, action: int, which: int, x: int, y: int) -> None:
        world = self.world
        match action:
            case Action.PLACE | Action.SCATTER:
                world.place(which, (x, y) if action == Action.PLACE else None)
            case Action.REMOVE:
                world.remove(which)
            case Action.CULL:
                world.cull(which)
            case Action.KILL:
                # A second K must not put an empty world in the place of the one worth bringing back.
                self.world, self.killed = world.cleared(), world if len(world.creatures) else self.killed
            case Action.UNDO if self.killed:
                self.world, self.killed = self.killed, world if len(world.creatures) else None
            case Action.EDIT:
                if which >= len(self.options.edits):
                    raise InputError(f"there is no edit number {which}")
                world.edit(world.scenario.changed(self.options.edits[which]))


class Ecology(Game[Options, World]):
    def new(self, options: Options, seed: int | None = None, bots: Sequence[str | None] | None = None) -> Run:
        options = self.resolve(options)
        self.check(options, bots or ())
        return Run(options, seed)

    def kernels(self) -> Sequence[Kernel]:
        return [kernels.FOUND, kernels.SURVEY, kernels.ADVANCE, kernels.DECIDE]


GAME: Final = Ecology(
    name="ecology", title="Ecology", tick_rate=20, options=Options, input=Move, resolve=resolve
)
