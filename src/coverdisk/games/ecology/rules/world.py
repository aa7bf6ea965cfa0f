"""A living world: it owns the arrays, grows them between ticks, and keeps the history."""

from __future__ import annotations

import os
from bisect import bisect_left
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, Final

import numpy as np

from coverdisk.core.errors import InputError, whole
from coverdisk.core.records import Records, blank, checksum, unpack
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.rules import kernels, species_tables
from coverdisk.games.ecology.rules.history import EVERY, Column, Figures, History
from coverdisk.games.ecology.rules.kernels import STATISTICS
from coverdisk.games.ecology.rules.state import (
    CAUSES,
    GENES,
    MAX_SPECIES,
    REMOVED,
    Clock,
    Creature,
    Genome,
    State,
    Tally,
)

COUNTS: Final = ("population", "births", *CAUSES)
"""The measures that every species has. All but the first are totals since tick 0."""
LASTING: Final = [name for name in Creature.__annotations__ if name not in ("genome", "prey", "dead")]
"""The fields of a creature that mean something between ticks."""
_TALLIED: Final = [0, *range(3, 4 + len(CAUSES))]  # where `COUNTS` are among the words of a `Tally`
_PER_THREAD: Final = 3000  # creatures; with fewer, waking a thread costs more than it saves
_SHARES_EACH: Final = 4
_CORES: Final = getattr(os, "process_cpu_count", os.cpu_count)() or 1


@cache
def _helpers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(thread_name_prefix="ecology")


class World:
    """An empty field under the laws of `scenario`. `populate` adds its starting population."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self.scenario = scenario
        self.threads: int | None = None
        """How many threads share a tick, or None to suit its size. The result is the same."""
        self.history = History()
        self._states = blank(State)
        self._states["genomes_used"] = MAX_SPECIES
        self._states["clock"]["key"] = kernels.key_for(seed)
        self._arrays = kernels.arrays_for(self._states, blank(Creature, 0), blank(Genome, MAX_SPECIES))
        self._figures = kernels.blank_figures()
        self.edit(scenario)

    @property
    def states(self) -> Records:
        """An array of the one `State`."""
        return self._states

    @property
    def tick(self) -> int:
        tick: int = self._states["clock"]["tick"].item()
        return tick

    @property
    def clock(self) -> Clock:
        return unpack(Clock, self._states["clock"][0])

    @property
    def tallies(self) -> dict[str, Tally]:
        records = zip(self.scenario.species, self._states["tallies"][0], strict=False)
        return {name: unpack(Tally, record) for name, record in records}

    @property
    def populations(self) -> dict[str, int]:
        """How many of each species live. Seeds are not counted."""
        return dict(zip(self.scenario.species, self._states["tallies"]["alive"][0].tolist(), strict=False))

    @property
    def creatures(self) -> Records:
        """Every creature and seed, in order of id. This is the live memory, good until the next change."""
        creatures: Records = self._arrays[1][: self._states["count"].item()]
        return creatures

    @property
    def genomes(self) -> Records:
        """The rows to which the creatures' `genome` fields point."""
        genomes: Records = self._arrays[2][: self._states["genomes_used"].item()]
        return genomes

    @property
    def checksum(self) -> str:
        creatures = self.creatures
        own = creatures["genome"] >= MAX_SPECIES
        rows = np.concatenate([np.arange(MAX_SPECIES), creatures["genome"][own]])
        laws = self._states[["clock", "field", "tallies", "natures"]]
        return checksum(laws, creatures[LASTING], *(self.genomes[gene][rows] for gene in GENES))

    def find(self, identity: int) -> Any:
        """The record of the creature with this id, or None if it is dead."""
        creatures = self.creatures
        index = bisect_left(creatures["id"], identity)
        return creatures[index] if index < len(creatures) and creatures["id"][index] == identity else None

    def lives(self, name: str) -> bool:
        """Whether a species has a member left, if only a seed."""
        tally = self._states["tallies"][0, self.scenario.kind(name)]
        return bool(tally["alive"] + tally["seeds"])

    def populate(self) -> None:
        """Add each species' starting population."""
        self._reserve(sum(species.start for species in self.scenario.species.values()))
        for founding in kernels.founders(self.scenario):
            self._found(*founding)

    def place(self, kind: int, at: tuple[float, float] | None = None, count: int = 1) -> None:
        """Add founders of the species numbered `kind`, `at` a point or else at random spots."""
        self._check_kind(kind)
        if at is None:
            self._found(kind, count, kernels.ANYWHERE)
        else:
            self._found(kind, count, kernels.HERE, *at)

    def remove(self, identity: int) -> None:
        self._remove(self.creatures["id"] == identity)

    def cull(self, kind: int) -> None:
        self._check_kind(kind)
        self._remove(self.creatures["kind"] == kind)

    def cleared(self) -> World:
        """A world with nothing alive, at tick 0. It keeps the best time, and does not repeat the ids."""
        empty = World(self.scenario, 0)
        for field in ("key", "last_id", "best"):
            empty._states["clock"][field] = self._states["clock"][field]
        return empty

    def edit(self, scenario: Scenario) -> None:
        """Live under new laws from now on. Species may be added, and none taken away."""
        names = list(self.scenario.species)
        if list(scenario.species)[: len(names)] != names:
            raise InputError(f"a running world must keep its species, in order: {', '.join(names)}")
        species_tables.write_laws(self._states[0], scenario)
        species_tables.write_genomes(self.genomes, self.creatures, self.scenario, scenario)
        if scenario.wraps:
            self.creatures["x"] %= scenario.width
            self.creatures["y"] %= scenario.height
        self.scenario = scenario
        self.history = self.history.widened(columns_of(scenario))
        self._picks = _picks(scenario, self.history.columns)
        self._found()

    def advance(self, ticks: int, *, until_extinction: bool = False) -> int:
        """Let `ticks` pass, or stop once a species of animal dies out. Returns how many passed."""
        ticks, clock = whole(ticks, "ticks"), self._states["clock"]
        start = tick = self.tick
        extinctions = clock["extinctions"].item()
        while tick < start + ticks:
            count = self._states["count"].item()
            self._reserve(count)
            threads = self.threads or min(_CORES, count // _PER_THREAD)
            if threads > 1:
                self._decide_on(threads)
            most = 1 if threads > 1 else min(start + ticks - tick, EVERY - tick % EVERY)
            tick += kernels.ADVANCE.run(self._arrays, most, threads > 1)
            if tick % EVERY == 0:
                self.history.add(tick, self.measure())
            if until_extinction and clock["extinctions"].item() != extinctions:
                break
        return tick - start

    def measure(self) -> Figures:
        """The present figure for each of the history's columns."""
        kernels.SURVEY.run(self._arrays, self._figures)
        tallies = self._states["tallies"].view(np.int64)
        figures: Figures = np.concatenate((tallies.ravel(), self._figures.ravel(), [np.nan]))[self._picks]
        return figures

    def __getstate__(self) -> dict[str, Any]:
        """The world as plain values and arrays, with nothing that depends on where things are stored."""
        creatures = self.creatures
        own = creatures["genome"] >= MAX_SPECIES
        return {
            "scenario": self.scenario,
            "books": self._states[["clock", "tallies"]].copy(),
            "creatures": creatures[LASTING].copy(),
            "own": own,
            "genomes": self.genomes[creatures["genome"][own]][GENES],
            "columns": self.history.columns,
            "samples": self.history.rows,
        }

    def __setstate__(self, parts: dict[str, Any]) -> None:
        World.__init__(self, parts["scenario"], 0)
        own, count = parts["own"], len(parts["creatures"])
        self._allocate(2 * count)
        self._states["count"], self._states["genomes_used"] = count, MAX_SPECIES + own.sum()
        self._states[["clock", "tallies"]] = parts["books"]
        creatures, genomes = self.creatures, self.genomes
        creatures[LASTING] = parts["creatures"]
        creatures["genome"] = np.where(own, MAX_SPECIES - 1 + np.cumsum(own), creatures["kind"])
        genomes[GENES][MAX_SPECIES:] = parts["genomes"]
        for kind, species in enumerate(self.scenario.species.values()):
            species_tables.write_upkeep(genomes, creatures["genome"][creatures["kind"] == kind], species)
        self.history = History(parts["columns"], parts["samples"]).widened(columns_of(self.scenario))
        self._picks = _picks(self.scenario, self.history.columns)
        self._found()

    def _check_kind(self, kind: int) -> None:
        if not 0 <= kind < len(self.scenario.species):
            raise InputError(
                f"there is no species number {kind}; the last is {len(self.scenario.species) - 1}"
            )

    def _remove(self, chosen: Any) -> None:
        creatures = self.creatures
        creatures["dead"] = chosen
        deaths = self._states["tallies"]["deaths"][0]
        deaths[:, REMOVED] += np.bincount(creatures["kind"][chosen], minlength=MAX_SPECIES)
        self._found()

    def _found(self, kind: int = 0, count: int = 0, where: int = 0, x: float = 0, y: float = 0) -> None:
        """Add founders. Even with none, this brings the counts, the grid and the history up to date."""
        self._reserve(count)
        kernels.FOUND.run(self._arrays, kind, count, where, float(x), float(y))
        if self.tick % EVERY == 0:
            self.history.add(self.tick, self.measure())

    def _decide_on(self, threads: int) -> None:
        """Threads take shares as they come free, so one that is slow to wake holds nobody up."""
        shares = threads * _SHARES_EACH
        waiting = iter(range(shares))

        def work() -> None:
            for share in waiting:
                kernels.DECIDE.run(self._arrays, share, shares)

        helpers = [_helpers().submit(work) for _ in range(threads - 1)]
        work()
        for helper in helpers:
            if not helper.cancel():
                helper.result()

    def _reserve(self, more: int) -> None:
        """Make sure of room for `more` creatures, as far as the limit allows."""
        wanted = self._states["count"].item() + more
        if len(self._arrays[1]) < min(wanted, self.scenario.limit):
            self._allocate(min(4 * wanted, self.scenario.limit))  # memory costs nothing until it is written

    def _allocate(self, room: int) -> None:
        creatures, genomes = self.creatures, self.genomes
        try:
            rows = max(MAX_SPECIES + room, len(genomes))
            self._arrays = kernels.arrays_for(self._states, blank(Creature, room), blank(Genome, rows))
        except MemoryError:
            raise InputError(f"there is not enough memory for {room:,} creatures") from None
        self.creatures[:], self.genomes[:] = creatures, genomes
        kernels.FOUND.run(self._arrays, 0, 0, 0, 0.0, 0.0)


def columns_of(scenario: Scenario) -> list[Column]:
    """What the history records: every species' counts, and the spread of each trait in which it varies."""
    return [
        (name, measure)
        for name, species in scenario.species.items()
        for measure in (*COUNTS, *(f"{gene}_{each}" for gene in species.heritable for each in STATISTICS))
    ]


def _picks(scenario: Scenario, columns: list[Column]) -> Any:
    """Where `measure` finds each column: among the tallies, among the survey's figures, or last as NaN."""
    words = _TALLIED[-1] + 1
    places: dict[Column, int] = {}
    for kind, (name, species) in enumerate(scenario.species.items()):
        places |= {(name, count): kind * words + word for count, word in zip(COUNTS, _TALLIED, strict=True)}
        for gene in species.heritable:
            first = MAX_SPECIES * words + (kind * len(GENES) + GENES.index(gene)) * len(STATISTICS)
            places |= {(name, f"{gene}_{each}"): first + step for step, each in enumerate(STATISTICS)}
    return np.array([places.get(column, -1) for column in columns])
