"""Ecology, as the core sees it: a world, and the record of all that its keeper has done to it."""

from __future__ import annotations

import copy
import math
from collections.abc import Sequence
from enum import IntEnum
from typing import Annotated, Any, Final, TypeVar

import numpy as np
from msgspec import to_builtins
from msgspec.structs import replace

from coverdisk.core.chance import MAX_SEED, choose_seed, mix
from coverdisk.core.compiling import Kernel
from coverdisk.core.errors import InputError
from coverdisk.core.game import Game
from coverdisk.core.inputs import Log, Span
from coverdisk.core.match import MAX_TICKS, Match
from coverdisk.core.options import convert, describe
from coverdisk.core.records import Record
from coverdisk.games.ecology.content.events import Cull, Deeds, Hunt, Placement, edit_in_words
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.content.species import MAX_SIDE
from coverdisk.games.ecology.options import Options, resolve
from coverdisk.games.ecology.rules import kernels
from coverdisk.games.ecology.rules.state import EATEN, REMOVED
from coverdisk.games.ecology.rules.world import World

T = TypeVar("T")

_CHUNK: Final = 2**16  # ticks logged at a time


class Action(IntEnum):
    TICK = 0
    PLACE = 1
    """One of species `which`, at `x` and `y`."""
    SCATTER = 2
    """One of species `which`, at a random spot."""
    REMOVE = 3
    """The creature whose id is `which`. For `repeat`, `x` is 1 more than the number of its species."""
    CULL = 4
    """All of species `which`."""
    KILL = 5
    UNDO = 6
    """Bring back the world that was last killed. One that has been stocked since takes its place."""
    EDIT = 7
    """Make the changes that are number `which` in the options' `edits`."""
    THIN = 8
    """Cull species `which` at random, until `x` are left."""
    CATCH = 9
    """As `REMOVE`, but the user is the predator, so it counts as eaten."""
    DO = 10
    """Do what is number `which` in the options' `deeds`."""
    BRANCH = 11
    """Go on with the luck of the seed `which`."""


class Move(Record):
    """All zeros lets one tick pass. Any other action takes no time."""

    action: Annotated[int, Span(0, max(Action).value)]
    which: Annotated[int, Span(0, MAX_SEED)]
    x: Annotated[int, Span(-MAX_SIDE, 2 * MAX_SIDE)]
    y: Annotated[int, Span(-MAX_SIDE, 2 * MAX_SIDE)]


class Run(Match[Options, World]):
    """`ticks` counts steps, interventions included. The world's own time is `state.tick`."""

    def __init__(self, options: Options, seed: int | None, world: World | None = None) -> None:
        super().__init__(GAME, options, seed)
        assert isinstance(self.options.scenario, Scenario)
        self.world = world or World(self.options.scenario, self.seed)
        self.killed: World | None = None
        """What `Action.UNDO` brings back."""
        self.luck = self.seed
        """The seed that drives it now: that of its last branch, or else its own."""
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

    def _repr_png_(self) -> bytes:
        return self.world._repr_png_()

    def snapshot(self) -> World:
        return copy.copy(self.world)

    def fork(self) -> Run:
        """A run with the same past, which goes its own way from here."""
        twin = copy.copy(self)
        twin.world, twin.killed = self.snapshot(), copy.copy(self.killed)
        twin._log = self._log[
            : self.ticks
        ]  # it is full, so the twin's next step moves it to an array of its own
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

    def remove(self, identity: int) -> bool:
        """Take a creature away. Returns whether it was there."""
        return self._take(Action.REMOVE, identity)

    def catch(self, identity: int) -> bool:
        """Eat a creature, as a predator would. Returns whether it was there."""
        return self._take(Action.CATCH, identity)

    def edit(self, changes: dict[str, Any]) -> None:
        """Change the scenario from now on, by dotted keys such as `harry.speed`."""
        self._step_with(Action.EDIT, "edits", to_builtins(changes))

    def do(self, deeds: Deeds | None = None, **tables: Any) -> None:
        """Do now what an event can, as in `do(cull={"species": "blue", "to": 5})`."""
        given = {deed: getattr(deeds, deed) for deed in describe(Deeds)} if deeds else {}
        self._step_with(Action.DO, "deeds", convert(given | tables, Deeds))

    def branch(self, seed: int | None) -> None:
        """Go on from here with another seed's luck. With none, or the one that it has, nothing changes."""
        if seed is not None and (seed := choose_seed(seed)) != self.luck:
            self.step(action=Action.BRANCH, which=seed)

    def resume(self, log: Log | None) -> None:
        """Take on the past of a saved run, which has no `log` if it outgrew a replay."""
        if log is None:
            self.ticks = MAX_TICKS + 1
        else:
            self._record(log)

    def _take(self, action: Action, identity: int) -> bool:
        creature = self.world.find(identity)
        if creature is not None:
            self.step(action=action, which=identity, x=creature["kind"] + 1)
        return creature is not None

    def _step_with(self, action: Action, option: str, entry: object) -> None:
        """Take a step that is too much for a `Move`, which therefore points to an entry in the options."""
        before, entries = self.options, getattr(self.options, option)
        self.options = replace(before, **{option: (*entries, entry)})
        try:
            self.step(action=action, which=len(entries))
        except InputError:
            self.options = before
            raise

    def _advance(self, log: Log) -> int:
        done = 0
        for index in np.flatnonzero(log[:, 0, 0]).tolist():
            self.world.advance(index - done)
            try:
                done_to_it = self._intervene(*log[index, 0].tolist())
            except InputError:
                self._record(log[:index])  # those steps did happen
                raise
            if done_to_it:
                self.world.history.mark(self.world.tick, done_to_it)
            done = index + 1
            self.interventions += 1
        self.world.advance(len(log) - done)
        return len(log)

    def _intervene(self, action: int, which: int, x: int, y: int) -> str:
        """Returns words for what was done, if the history should mark it."""
        world = self.world
        match action:
            case Action.PLACE | Action.SCATTER:
                world.place(which, (x, y) if action == Action.PLACE else None)
                return str(Placement(world.name_of(which)))
            case Action.REMOVE | Action.CATCH if (creature := world.find(which)) is not None:
                verb, cause = ("Removed", REMOVED) if action == Action.REMOVE else ("Caught", EATEN)
                name = world.name_of(creature["kind"])
                world.remove(which, cause)
                return f"{verb} 1 {name}"
            case Action.CULL | Action.THIN:
                to = max(x, 0) if action == Action.THIN else 0
                world.cull(which, to)
                return str(Cull(world.name_of(which), to))
            case Action.KILL:
                # A second K must not put an empty world in the place of the one worth bringing back.
                self.world, self.killed = world.cleared(), world if len(world.creatures) else self.killed
                return "Killed everything"
            case Action.UNDO if self.killed:
                self.world, self.killed = self.killed, world if len(world.creatures) else None
            case Action.EDIT:
                changes = _entry(self.options.edits, which, "edit")
                world.edit(world.scenario.changed(changes))
                return edit_in_words(changes)
            case Action.DO:
                deeds = _entry(self.options.deeds, which, "deed")
                world.do(deeds)
                return str(deeds)
            case Action.BRANCH:
                self.luck = which
                for each in filter(None, (world, self.killed)):
                    each.reseed(which)
                return f"Went on with seed {which}"
        return ""


def _entry(entries: Sequence[T], number: int, noun: str) -> T:
    if number >= len(entries):
        raise InputError(f"there is no {noun} number {number}")
    return entries[number]


def repeat(options: Options, log: Log, seed: int) -> Run:
    """All that was done in a run, done again at the same ticks on another seed.

    The creatures are others there. So a removal takes any one of the same species, and a simulated
    predator stands in for the user's catches.
    """
    run, done = Run(options, seed), 0
    for index in np.flatnonzero(log[:, 0, 0]).tolist():
        run.advance(index - done)
        done, (action, which, x, _) = index + 1, log[index, 0].tolist()
        if action == Action.BRANCH:
            run.branch(mix(kernels.key_for(seed), which))
        elif action not in (Action.REMOVE, Action.CATCH):
            run.step(log[index, 0])
        elif x and action == Action.CATCH:
            run.do(Deeds(hunt=Hunt(run.world.name_of(x - 1))))
        elif x:
            tally = run.world.tallies[name := run.world.name_of(x - 1)]
            run.do(Deeds(cull=Cull(name, max(tally.alive + tally.seeds - 1, 0))))
    run.advance(len(log) - done)
    return run


def hunted_by_hand(log: Log) -> bool:
    return bool((log[:, 0, 0] == Action.CATCH).any())


class Ecology(Game[Options, World]):
    def new(self, options: Options, seed: int | None = None, bots: Sequence[str | None] | None = None) -> Run:
        options = self.resolve(options)
        self.check(options, bots or ())
        return Run(options, seed)

    def kernels(self) -> Sequence[Kernel]:
        return kernels.ALL


GAME: Final = Ecology(
    name="ecology", title="Ecology", tick_rate=20, options=Options, input=Move, resolve=resolve
)
