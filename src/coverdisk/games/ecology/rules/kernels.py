"""The ways into the compiled rules. Each takes the world's arrays, in the order of `Land`."""

import math
from collections.abc import Callable
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from coverdisk.core.chance import mix
from coverdisk.core.compiling import Kernel, rule
from coverdisk.core.records import Records, blank
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.rules import grid, heredity, step
from coverdisk.games.ecology.rules.heredity import luck
from coverdisk.games.ecology.rules.state import (
    ANY_DISTANCE,
    GENE_COUNT,
    MAX_SPECIES,
    NOBODY,
    SEEDS,
    Creature,
    Genome,
    Land,
    Spot,
    State,
)

Arrays: TypeAlias = tuple[Any, ...]
"""An array of one `State`, and then the rest of `Land`."""

ANYWHERE: Final = -1
HERE: Final = -2
BESIDE: Final = 50.0
"""How far, on each axis, a founder may start from the creature that it starts beside."""
READ_AHEAD: Final = 128  # creatures
STATISTICS: Final = ("mean", "sd", "min", "max")


def arrays_for(states: Records, creatures: Records, genomes: Records) -> Arrays:
    """Add the grid's arrays, which hold nothing that `settle` cannot work out again."""
    room = len(creatures)
    genes = genomes.view(np.float64).reshape(len(genomes), -1)
    starts = np.zeros(grid.CELLS_EACH * room + SEEDS + 2, np.int32)
    return states, creatures, genomes, genes, blank(Spot, room), starts


def founders(scenario: Scenario) -> list[tuple[int, int, int]]:
    """The starting population, as `found` takes it: first those that start anywhere."""
    ordered = sorted(scenario.species.items(), key=lambda item: bool(item[1].start_near))
    return [
        (scenario.kind(name), each.start, scenario.kind(each.start_near) if each.start_near else ANYWHERE)
        for name, each in ordered
    ]


@rule
def key_for(seed: int) -> int:
    return mix(mix(1, seed), seed >> 32)


@rule
def fetch(land: Land, first: int, end: int) -> None:
    """Read ahead the creatures in some slots, and their genomes.

    In a large world they are far apart in memory. A loop this plain waits for them all at once, where
    deciding would wait for each in turn. The sum is stored only so that the compiler keeps the reads.
    """
    total = 0.0
    for slot in range(first, end):
        creature = land.creatures[land.spots[slot].index]
        genes = land.genomes[creature.genome]
        total += creature.x + creature.mass + creature.prey + genes.full_size + genes.sight + genes.territory
    land.creatures[land.spots[first].index].prey = int(total > 0)


@rule
def decide_share(land: Land, share: int, shares: int) -> None:
    """Decide for one share of each layer. Going cell by cell keeps neighbours in the processor's cache."""
    for number in range(SEEDS + 1):
        layer = land.state.layers[number]
        if number != SEEDS and not land.state.natures[number].decides:
            continue
        first = land.starts[layer.first_cell] + layer.count * share // shares
        end = land.starts[layer.first_cell] + layer.count * (share + 1) // shares
        for slot in range(first, end):
            if (slot - first) % READ_AHEAD == 0:
                fetch(land, slot, min(slot + READ_AHEAD, end))
            if number == SEEDS:
                step.seek_ground(land, land.spots[slot].index)
            else:
                step.decide(land, land.spots[slot].index)


def decide(arrays: Arrays, share: int, shares: int) -> None:
    decide_share(Land(arrays[0][0], *arrays[1:]), share, shares)


@rule
def advance(arrays: Arrays, ticks: int, decided: bool) -> int:
    """Play up to `ticks`, and return how many. It stops at an extinction, or if the arrays might fill."""
    land = Land(arrays[0][0], *arrays[1:])
    state, extinctions = land.state, land.state.clock.extinctions
    for tick in range(ticks):
        if state.clock.extinctions != extinctions:
            return tick
        if len(land.creatures) < min(2 * state.count, state.field.limit):
            return tick
        if tick or not decided:
            decide_share(land, np.int64(0), np.int64(1))  # type: ignore[arg-type]
        for index in range(state.count):
            if not land.creatures[index].dead:
                step.act(land, land.creatures[index])
        step.take_census(land)
        step.keep_time(land)
    return ticks


@rule
def found(arrays: Arrays, kind: int, count: int, where: int, x: float, y: float) -> None:
    """Add `count` founders, which may be none, and take a census.

    `where` is `HERE`, `ANYWHERE`, or the species that they start beside.
    """
    land = Land(arrays[0][0], *arrays[1:])
    field = land.state.field
    for _ in range(count):
        if not step.make_room(land):
            continue
        founder = step.create(land, kind, kind, count > 0)
        founder.age = int(luck(land, founder, heredity.AGE) * land.state.natures[kind].start_age)
        across, down = luck(land, founder, heredity.ACROSS), luck(land, founder, heredity.DOWN)
        founder.x, founder.y = (x, y) if where == HERE else (across * field.width, down * field.height)
        if where >= 0 and land.state.layers[where].count:
            _, slot = grid.nearest(
                land, land.state.count - 1, 1 << where, ANY_DISTANCE * ANY_DISTANCE, NOBODY
            )
            founder.x = land.spots[slot].x + (2 * luck(land, founder, heredity.BESIDE_ACROSS) - 1) * BESIDE
            founder.y = land.spots[slot].y + (2 * luck(land, founder, heredity.BESIDE_DOWN) - 1) * BESIDE
        step.move(field, founder, 0.0, 0.0)
    step.take_census(land)


def survey(arrays: Arrays, figures: NDArray[np.float64]) -> None:
    """Fill `figures`, by species, gene and statistic. A species with none alive gets NaN."""
    land = Land(arrays[0][0], *arrays[1:])
    for kind in range(land.state.field.kinds):
        for gene in range(GENE_COUNT):
            figures[kind, gene, 0] = figures[kind, gene, 1] = 0.0
            figures[kind, gene, 2], figures[kind, gene, 3] = math.inf, -math.inf
    for index in range(land.state.count):
        creature = land.creatures[index]
        if land.state.natures[creature.kind].individual and not creature.seed:
            for gene in range(GENE_COUNT):
                value, sums = land.genes[creature.genome, gene], figures[creature.kind, gene]
                sums[0] += value
                sums[1] += value * value
                sums[2], sums[3] = min(sums[2], value), max(sums[3], value)
    for kind in range(land.state.field.kinds):
        alive = land.state.tallies[kind].alive
        for gene in range(GENE_COUNT):
            sums = figures[kind, gene]
            if alive:
                sums[0] /= alive
                sums[1] = math.sqrt(max(sums[1] / alive - sums[0] * sums[0], 0.0))
            else:
                sums[0] = sums[1] = sums[2] = sums[3] = math.nan


def blank_figures() -> NDArray[np.float64]:
    return np.zeros((MAX_SPECIES, GENE_COUNT, len(STATISTICS)))


def _kernel(function: Callable[..., Any], *example: object) -> Kernel:
    return Kernel(function, lambda: (arrays_for(blank(State), blank(Creature), blank(Genome, 2)), *example))


DECIDE: Final = _kernel(decide, 0, 1)
ADVANCE: Final = _kernel(advance, 0, False)
FOUND: Final = _kernel(found, 0, 0, 0, 0.0, 0.0)
SURVEY: Final = _kernel(survey, blank_figures())
