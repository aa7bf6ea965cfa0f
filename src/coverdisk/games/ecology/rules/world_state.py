"""A world's memory: the arrays that the rules work on, and the ways to read, copy and store them."""

from __future__ import annotations

from bisect import bisect_left
from typing import Any, Final, Self

import numpy as np

from coverdisk.core.errors import InputError
from coverdisk.core.records import Records, blank, checksum, dtype_of, unpack
from coverdisk.games.ecology.content.land import Tiles, read_map
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.content.species import MAX_CREATURES, MAX_SPECIES, TRAITS
from coverdisk.games.ecology.rules import kernels, laws
from coverdisk.games.ecology.rules.history import EVERY, Figures, History
from coverdisk.games.ecology.rules.state import FIRST_TRAITS, HARMED, Clock, Creature, Genome, State, Tally
from coverdisk.games.ecology.rules.survey import Survey

LASTING: Final = [name for name in Creature.__annotations__ if name not in ("genome", "prey", "dead")]
"""The fields of a creature that mean something between ticks."""
_PEDIGREE: Final = ("genotype", "father", "mother_genotype", "father_genotype")
INBORN: Final = [*TRAITS[:FIRST_TRAITS], "form", *TRAITS[FIRST_TRAITS:], *_PEDIGREE]
"""The fields of a genome that cannot be worked out again, in the order that checksums have them."""
BOOKS: Final = ["clock", "tallies", "extremes"]
"""The parts of `State` that do not follow from the scenario and the creatures."""
_LAWS: Final = ["clock", "field", "tallies", "natures", "terrains", "loci", "expressions"]
_FIRST_LENGTHS: Final = {"deaths": HARMED, "heredity": FIRST_TRAITS}


def _split(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """The same memory, with what an array has gained since the first release as a field of its own."""
    if dtype.names is None or dtype.fields is None:
        return dtype
    fields = {}
    for name in dtype.names:
        whole, offset, *_ = dtype.fields[name]
        item = _split(whole.base)
        if first := _FIRST_LENGTHS.get(name):
            fields[name] = (item, (first,)), offset
            fields[f"later_{name}"] = (item, (whole.shape[0] - first,)), offset + first * item.itemsize
        else:
            fields[name] = (item, whole.shape), offset
    formats, offsets = zip(*fields.values(), strict=True)
    layout: Any = {"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": dtype.itemsize}
    split: np.dtype[Any] = np.dtype(layout)
    return split


STORED_STATE: Final = _split(dtype_of(State))
"""`State` as checksums and files see it. Both go by the names and the lengths of fields."""


class WorldState:
    def __init__(self, scenario: Scenario, seed: int) -> None:
        self.scenario = scenario
        self.threads: int | None = None
        """How many threads share a tick, or None to suit its size. The result is the same."""
        self.history = History()
        self._states = blank(State)
        self._states["genomes_used"] = MAX_SPECIES
        self._states["clock"]["key"] = kernels.key_for(seed)
        self.forget_extremes()
        no_land = np.zeros((1, 1), np.uint8)
        self._arrays = kernels.arrays_for(
            self._states, blank(Creature, 0), blank(Genome, MAX_SPECIES), no_land
        )
        self._adopt(scenario)
        self._found()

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
    def extremes(self) -> dict[str, tuple[int, int]]:
        """Each species' least and greatest population, at any tick up to this one."""
        records = zip(self.populations.items(), self._states["extremes"][0].tolist(), strict=False)
        return {name: (min(least, now), max(most, now)) for (name, now), (least, most) in records}

    def forget_extremes(self) -> None:
        """Have `extremes` count from this tick."""
        self._states["extremes"] = (MAX_CREATURES, 0)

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
    def tiles(self) -> Tiles:
        """The map, as numbers in the scenario's palette. A change of land makes a new array."""
        return self._arrays[-1]

    @property
    def checksum(self) -> str:
        creatures = self.creatures
        own = creatures["genome"] >= MAX_SPECIES
        rows = np.concatenate([np.arange(MAX_SPECIES), creatures["genome"][own]])
        inborn = (self.genomes[field][rows] for field in INBORN)
        return checksum(self._states.view(STORED_STATE)[_LAWS], creatures[LASTING], *inborn, self.tiles)

    def find(self, identity: int) -> Any:
        """The record of the creature with this id, or None if it is dead."""
        creatures = self.creatures
        index = bisect_left(creatures["id"], identity)
        return creatures[index] if index < len(creatures) and creatures["id"][index] == identity else None

    def living(self, species: str = "") -> Records:
        """A copy of the creatures, of one species or of all, without the seeds."""
        creatures = self.creatures
        wanted = creatures["kind"] == self.scenario.kind(species) if species else True
        chosen: Records = creatures.take(np.flatnonzero(wanted & ~creatures["seed"]))
        return chosen

    def lives(self, name: str) -> bool:
        """Whether a species has a member left, if only a seed."""
        tally = self._states["tallies"][0, self.scenario.kind(name)]
        return bool(tally["alive"] + tally["seeds"])

    def astray(self, creatures: Records) -> Any:
        """Which of `creatures` are beyond the edge of an open field."""
        beyond = (creatures["x"] // self.scenario.width != 0) | (creatures["y"] // self.scenario.height != 0)
        return beyond & (not self.scenario.wraps)

    def tiles_under(self, creatures: Records) -> tuple[Any, Any]:
        """The row and the column of the tile that each stands on. As a pair, they index `tiles`."""
        rows, columns = self.tiles.shape
        row, column = (
            creatures["y"] * rows / self.scenario.height,
            creatures["x"] * columns / self.scenario.width,
        )
        return np.clip(row, 0, rows - 1).astype(np.intp), np.clip(column, 0, columns - 1).astype(np.intp)

    def measure(self) -> Figures:
        """The present figure for each of the history's columns."""
        return self._survey.measure(self._arrays)

    def __copy__(self) -> Self:
        """The same memory again, byte for byte, which is quick enough to do between two frames."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _states=self._states.copy(), history=self.history.widened(()))
        twin._allocate(len(self.creatures))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        """The world as plain values and arrays, with nothing that depends on where things are stored."""
        creatures = self.creatures
        own = creatures["genome"] >= MAX_SPECIES
        return {
            "scenario": self.scenario,
            "books": self._states.view(STORED_STATE)[BOOKS].copy(),
            "creatures": creatures[LASTING].copy(),
            "own": own,
            "genomes": self.genomes[creatures["genome"][own]][INBORN],
            "columns": self.history.columns,
            "samples": self.history.rows,
            "marks": self.history.marks,
        }

    def __setstate__(self, parts: dict[str, Any]) -> None:
        WorldState.__init__(self, parts["scenario"], 0)
        own, count = parts["own"], len(parts["creatures"])
        self._allocate(2 * count)
        self._states["count"], self._states["genomes_used"] = count, MAX_SPECIES + own.sum()
        self._states.view(STORED_STATE)[BOOKS] = parts["books"]
        creatures, genomes = self.creatures, self.genomes
        creatures[LASTING] = parts["creatures"]
        creatures["genome"] = np.where(own, MAX_SPECIES - 1 + np.cumsum(own), creatures["kind"])
        genomes[INBORN][MAX_SPECIES:] = parts["genomes"]
        for kind, species in enumerate(self.scenario.species.values()):
            laws.write_upkeep(genomes, creatures["genome"][creatures["kind"] == kind], species)
        self._keep_history(History(parts["columns"], parts["samples"], parts["marks"]))
        self._found()

    def _adopt(self, scenario: Scenario) -> None:
        """Write a scenario's laws, and bring the living into line with them."""
        self._lay(read_map(scenario.map, scenario.ground))
        laws.write_laws(self._states[0], scenario, self.tiles)
        self._give_own_genomes([name for name in scenario.species if scenario.genes_of(name)])
        laws.write_genomes(self.genomes, self.creatures, self.scenario, scenario)
        self.scenario = scenario
        self._keep_history(self.history)

    def _lay(self, tiles: Tiles) -> None:
        self._arrays = (*self._arrays[:-1], tiles)

    def _give_own_genomes(self, names: list[str]) -> None:
        """Creatures that shared their species' genome cannot go on doing so once it has genes."""
        kinds = [kind for kind, name in enumerate(self.scenario.species) if name in names]
        sharers = np.flatnonzero(np.isin(self.creatures["genome"], kinds))
        if len(sharers):
            rows = len(self.genomes) + np.arange(len(sharers))
            self._allocate(len(self._arrays[1]) + len(sharers))
            self._states["genomes_used"] += len(sharers)
            self.genomes[rows] = self.genomes[self.creatures["genome"][sharers]]
            self.creatures["genome"][sharers] = rows

    def _keep_history(self, history: History) -> None:
        self._survey = Survey(self.scenario, history.columns)
        self.history = history.widened(self._survey.columns)

    def _found(self, kind: int = 0, count: int = 0, where: int = 0, x: float = 0, y: float = 0) -> None:
        """Add founders. Even with none, this brings the counts, the grid and the history up to date."""
        self._reserve(count)
        kernels.run(kernels.FOUND, self._arrays, kind, count, where, x, y)
        self._sample(self.tick)

    def _sample(self, tick: int) -> None:
        if tick % EVERY == 0:
            self.history.add(tick, self.measure())

    def _reserve(self, more: int) -> None:
        """Make sure of room for `more` creatures, as far as the limit allows."""
        wanted = self._states["count"].item() + more
        if len(self._arrays[1]) < min(wanted, self.scenario.limit):
            self._allocate(min(4 * wanted, self.scenario.limit))  # memory costs nothing until it is written

    def _allocate(self, room: int) -> None:
        creatures, genomes = self.creatures, self.genomes
        try:
            rows = max(MAX_SPECIES + room, len(genomes))
            self._arrays = kernels.arrays_for(
                self._states, blank(Creature, room), blank(Genome, rows), self.tiles
            )
        except MemoryError:
            raise InputError(f"there is not enough memory for {room:,} creatures") from None
        for new, old in ((self.creatures, creatures), (self.genomes, genomes)):
            new.view(np.uint8)[:] = old.view(np.uint8)  # NumPy copies records field by field, far more slowly
        kernels.run(kernels.FOUND, self._arrays)
