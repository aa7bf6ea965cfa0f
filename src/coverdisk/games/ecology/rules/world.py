"""A living world: time passes in it, its scenario's events happen, and things are done to it."""

from __future__ import annotations

import os
import zlib
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, Final

import numpy as np

from coverdisk.core.chance import SPAN
from coverdisk.core.errors import InputError, whole
from coverdisk.games.ecology.content import portrait
from coverdisk.games.ecology.content.events import Deeds, Hunt, Introduction, Placement, Stroke
from coverdisk.games.ecology.content.land import painted
from coverdisk.games.ecology.content.names import number_of
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.content.species import MAX_SPECIES
from coverdisk.games.ecology.rules import genetics, kernels, laws, lots, terrain
from coverdisk.games.ecology.rules.history import EVERY
from coverdisk.games.ecology.rules.state import EATEN, LOST, REMOVED
from coverdisk.games.ecology.rules.world_state import WorldState

_PER_THREAD: Final = 3000  # creatures; with fewer, waking a thread costs more than it saves
_SHARES_EACH: Final = 4
_CORES: Final = getattr(os, "process_cpu_count", os.cpu_count)() or 1


@cache
def _helpers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(thread_name_prefix="ecology")


class World(WorldState):
    """An empty field under the laws of `scenario`. `populate` adds its starting population."""

    def _repr_png_(self) -> bytes:
        creatures = self.living()
        return portrait.png(self.scenario, self.tiles, creatures, self.genomes[creatures["genome"]])

    def populate(self) -> None:
        """Add each species' starting population, and let the events of tick 0 happen."""
        self._reserve(sum(species.start for species in self.scenario.species.values()))
        for founding in kernels.founders(self.scenario):
            self._found(*founding)
        self._clear_barriers()
        self._happen()

    def advance(self, ticks: int, *, until_extinction: bool = False) -> int:
        """Let `ticks` pass, or stop once a species of animal dies out. Returns how many passed."""
        ticks, clock = whole(ticks, "ticks"), self._states["clock"]
        start = tick = self.tick
        twins = self._states["field"]["twins"]
        extinctions = clock["extinctions"].item()
        while tick < start + ticks:
            count = self._states["count"].item()
            self._reserve(count * (1 + twins.item()))
            threads = self.threads or min(_CORES, count // _PER_THREAD)
            if threads > 1:
                self._decide_on(threads)
            due = [at for event in self.scenario.events.values() if (at := event.next_from(tick + 1))]
            stop = tick + 1 if threads > 1 else min(start + ticks, tick + EVERY - tick % EVERY, *due)
            tick += kernels.run(kernels.ADVANCE, self._arrays, stop - tick, threads > 1)
            self._sample(tick)
            if tick in due:
                self._happen()
            if until_extinction and clock["extinctions"].item() != extinctions:
                break
        return tick - start

    def do(self, deeds: Deeds) -> None:
        """Do all of `deeds`, or else refuse and do none."""
        scenario = self.scenario.after(deeds)
        if deeds.edit:
            self.edit(scenario)
        if deeds.paint:
            self._paint(deeds.paint)
        if deeds.place:
            self._place(deeds.place)
        if deeds.introduce:
            self._introduce(deeds.introduce)
        if deeds.cull:
            self.cull(scenario.kind(deeds.cull.species), deeds.cull.to)
        if deeds.hunt:
            self._hunt(deeds.hunt)

    def edit(self, scenario: Scenario) -> None:
        """Live under new laws from now on. Species, genes and alleles may be added, and none taken away."""
        _check_kept("species", list(self.scenario.species), list(scenario.species))
        _check_kept(
            "genes",
            *(
                [f"{gene.species}'s {name}" for name, gene in each.genes.items()]
                for each in (self.scenario, scenario)
            ),
        )
        for name, gene in self.scenario.genes.items():
            _check_kept("alleles", list(gene.alleles), list(scenario.genes[name].alleles))
        self._adopt(scenario)
        if scenario.wraps:
            self.creatures["x"] %= scenario.width
            self.creatures["y"] %= scenario.height
        self._clear_barriers()
        self._found()

    def place(self, kind: int, at: tuple[float, float] | None = None, count: int = 1) -> None:
        """Add founders of the species numbered `kind`, `at` a point or else at random spots."""
        self.name_of(kind)
        if at is None:
            self._found(kind, count, kernels.ANYWHERE)
        else:
            self._found(kind, count, kernels.HERE, *at)
        self._clear_barriers()

    def remove(self, identity: int, cause: int = REMOVED) -> None:
        self._kill(self.creatures["id"] == identity, cause)

    def cull(self, kind: int, to: int = 0) -> None:
        """Leave `to` of a species, chosen at random. Seeds count."""
        self.name_of(kind)
        kernels.run(kernels.CULL, self._arrays, kind, to)
        self._sample(self.tick)

    def reseed(self, seed: int) -> None:
        """From now on, have the luck of another seed."""
        self._states["clock"]["key"] = kernels.key_for(seed)

    def cleared(self) -> World:
        """A world with nothing alive, at tick 0. It keeps the best time, and does not repeat the ids."""
        empty = World(self.scenario, 0)
        for field in ("key", "last_id", "best"):
            empty._states["clock"][field] = self._states["clock"][field]
        return empty

    def name_of(self, kind: int) -> str:
        names = list(self.scenario.species)
        if not 0 <= kind < len(names):
            raise InputError(f"there is no species number {kind}; the last is {len(names) - 1}")
        return names[kind]

    def _happen(self) -> None:
        """Do the events that are due at this tick, in the scenario's order."""
        for name, event in self.scenario.events.items():
            due = event.next_from(self.tick) == self.tick
            if due and self._luck(zlib.crc32(name.encode()), lots.EVENT) < event.chance:
                try:
                    self.do(event)
                except InputError as error:  # the world was edited into one that the event does not fit
                    self.history.mark(self.tick, f"Left undone: {error}", name)
                else:
                    if event.marked:
                        self.history.mark(self.tick, str(event), name)

    def _paint(self, stroke: Stroke) -> None:
        scenario = self.scenario
        ground = number_of("ground", stroke.ground, scenario.palette)
        self._lay(painted(self.tiles, (scenario.width, scenario.height), ground, stroke.along, stroke.radius))
        self.scenario = scenario.tiled(self.tiles)
        laws.write_land(self._states[0], self.scenario, self.tiles)
        self._clear_barriers()
        self._sample(self.tick)

    def _place(self, placement: Placement) -> None:
        kind, last_id = self.scenario.kind(placement.species), self.clock.last_id
        self.place(kind, placement.at, placement.count)
        rows = self.creatures["genome"][self.creatures["id"] > last_id]
        for gene, genotype in placement.genotype.items():
            self._set_alleles(rows, gene, *self.scenario.gene(gene).pair(genotype))

    def _introduce(self, introduction: Introduction) -> None:
        """Some that do not yet have two copies gain one, in place of another allele."""
        gene = self.scenario.gene(introduction.gene)
        allele = number_of("allele", introduction.allele, gene.alleles)
        members = self.living(gene.species)
        shift = laws.shift_of(self.scenario, introduction.gene)
        first, second = genetics.alleles(self.genomes["genotype"][members["genome"]], shift)
        lacking = np.flatnonzero((first != allele) | (second != allele))
        chosen = lacking[
            np.argsort(self._luck(members["id"][lacking], lots.PICKING), kind="stable")[: introduction.count]
        ]
        kept = np.where(second == allele, second, first)[chosen]
        self._set_alleles(members["genome"][chosen], introduction.gene, kept, allele)

    def _set_alleles(self, rows: Any, gene: str, first: Any, second: Any) -> None:
        genotypes = genetics.with_alleles(
            self.genomes["genotype"][rows], laws.shift_of(self.scenario, gene), first, second
        )
        laws.write_genotypes(self.genomes, rows, genotypes, self.scenario, self.scenario.gene(gene).species)
        self._sample(self.tick)

    def _hunt(self, hunt: Hunt) -> None:
        """Among many, the chance to be taken goes with the area from which one can be seen."""
        prey, state = self.living(hunt.species), self._states[0]
        grounds = state["terrains"]["shade"][self.tiles[self.tiles_under(prey)]]
        camouflage = state["natures"]["camouflage"][self.scenario.kind(hunt.species)]
        seen = terrain.visibility(camouflage, self.genomes["shade"][prey["genome"]], grounds)
        order = np.argsort(self._luck(prey["id"], lots.PICKING) / (seen * seen), kind="stable")
        self._kill(np.isin(self.creatures["id"], prey["id"][order[: hunt.count]]), EATEN)

    def _clear_barriers(self) -> None:
        """Move each that stands on ground that bars it to the nearest open tile. With none, it is lost."""
        barred_by = self._states["natures"]["barred_by"][0]
        if not barred_by.any():
            return
        creatures, (rows, columns) = self.creatures, self.tiles.shape
        row, column = self.tiles_under(creatures)
        bars = barred_by[creatures["kind"]]
        stranded = bars >> self.tiles[row, column] & 1 == 1
        lost = np.zeros_like(stranded)
        for bar in np.unique(bars[stranded]):
            movers = stranded & (bars == bar)
            is_open = bar >> self.tiles & 1 == 0
            if is_open.any():
                to_row, to_column = np.divmod(_nearest(is_open, row[movers], column[movers]), columns)
                creatures["x"][movers] = (to_column + 0.5) * self.scenario.width / columns
                creatures["y"][movers] = (to_row + 0.5) * self.scenario.height / rows
            else:
                lost |= movers
        if stranded.any():
            self._kill(lost, LOST)

    def _luck(self, identities: Any, purpose: int) -> Any:
        return lots.draw(self._states["clock"]["key"].item(), identities, self.tick, purpose) / SPAN

    def _kill(self, chosen: Any, cause: int) -> None:
        creatures = self.creatures
        creatures["dead"] = chosen
        deaths = self._states["tallies"]["deaths"][0]
        deaths[:, cause] += np.bincount(creatures["kind"][chosen], minlength=MAX_SPECIES)
        self._found()

    def _decide_on(self, threads: int) -> None:
        """Threads take shares as they come free, so one that is slow to wake holds nobody up."""
        shares = threads * _SHARES_EACH
        waiting = iter(range(shares))

        def work() -> None:
            for share in waiting:
                kernels.run(kernels.DECIDE, self._arrays, share, shares)

        helpers = [_helpers().submit(work) for _ in range(threads - 1)]
        work()
        for helper in helpers:
            if not helper.cancel():
                helper.result()


def _check_kept(noun: str, old: list[str], new: list[str]) -> None:
    if new[: len(old)] != old:
        raise InputError(f"a running world must keep its {noun}, in order: {', '.join(old)}")


def _nearest(is_open: Any, rows: Any, columns: Any) -> Any:
    """For each of some tiles, the flat index of an open tile that is the fewest steps from it."""
    nearest = np.where(is_open, np.arange(is_open.size).reshape(is_open.shape), -1)
    while (nearest[rows, columns] < 0).any():
        around = np.pad(nearest, 1, constant_values=-1)
        for beside in (around[1:-1, :-2], around[1:-1, 2:], around[:-2, 1:-1], around[2:, 1:-1]):
            nearest = np.where(nearest < 0, beside, nearest)
    return nearest[rows, columns]
