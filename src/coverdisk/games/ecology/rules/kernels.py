"""The ways into the compiled rules. Each takes the world's arrays, in the order of `Habitat`."""

import math
from collections.abc import Callable
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from coverdisk.core.chance import mix
from coverdisk.core.compiling import Kernel, rare_rule, rule
from coverdisk.core.records import Records, blank
from coverdisk.games.ecology.content.genes import MAX_ALLELES
from coverdisk.games.ecology.content.land import Tiles
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.rules import census, genetics, grid, lots, step, terrain
from coverdisk.games.ecology.rules.lots import luck
from coverdisk.games.ecology.rules.state import (
    ANY_DISTANCE,
    INHERITED_COUNT,
    NOBODY,
    REMOVED,
    SEEDS,
    Creature,
    Genome,
    Habitat,
    Spot,
    State,
)

Arrays: TypeAlias = tuple[Records, Any, Any, NDArray[np.float64], Any, Any, Tiles]
"""An array of one `State`, and then the rest of `Habitat`."""

# Jobs for `run`
ADVANCE: Final = 0
DECIDE: Final = 1
FOUND: Final = 2
CULL: Final = 3

ANYWHERE: Final = -1
HERE: Final = -2
BESIDE: Final = 50.0
"""How far, on each axis, a founder may start from the creature that it starts beside."""
READ_AHEAD: Final = 128  # creatures
STATISTICS: Final = ("mean", "sd", "min", "max")
HEAD_COUNT: Final = INHERITED_COUNT


def arrays_for(states: Records, creatures: Records, genomes: Records, tiles: Tiles) -> Arrays:
    """Add the grid's arrays, which hold nothing that a census cannot work out again."""
    room = len(creatures)
    values = genomes.view(np.float64).reshape(len(genomes), -1)
    starts = np.zeros(grid.CELLS_EACH * room + SEEDS + 2, np.int32)
    return states, creatures, genomes, values, blank(Spot, room), starts, tiles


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
def fetch(habitat: Habitat, first: int, end: int) -> float:
    """Read ahead the creatures in some slots, and their genomes.

    In a large world they are far apart in memory. A loop this plain waits for them all at once, where
    deciding would wait for each in turn. The sum means nothing.
    """
    total = 0.0
    for slot in range(first, end):
        creature = habitat.creatures[habitat.spots[slot].index]
        genome = habitat.genomes[creature.genome]
        total += (
            creature.x + creature.mass + creature.prey + genome.full_size + genome.sight + genome.territory
        )
    return total


@rare_rule
def decide_share(habitat: Habitat, share: int, shares: int) -> None:
    """Decide for one share of each layer. Going cell by cell keeps neighbours in the processor's cache."""
    fetched = 0.0
    for number in range(SEEDS + 1):
        layer = habitat.state.layers[number]
        if number != SEEDS and not habitat.state.natures[number].decides:
            continue
        first = habitat.starts[layer.first_cell] + layer.count * share // shares
        end = habitat.starts[layer.first_cell] + layer.count * (share + 1) // shares
        for slot in range(first, end):
            if (slot - first) % READ_AHEAD == 0:
                fetched += fetch(habitat, slot, min(slot + READ_AHEAD, end))
            if number == SEEDS:
                step.seek_ground(habitat, habitat.spots[slot].index)
            else:
                step.decide(habitat, habitat.spots[slot].index)
    habitat.state.read_ahead = fetched


@rule
def advance(arrays: Arrays, ticks: int, decided: bool) -> int:
    """Play up to `ticks`, and return how many. It stops at an extinction, or if the arrays might fill."""
    habitat = Habitat(arrays[0][0], *arrays[1:])
    state, extinctions = habitat.state, habitat.state.clock.extinctions
    for tick in range(ticks):
        if state.clock.extinctions != extinctions:
            return tick
        if len(habitat.creatures) < min((2 + state.field.twins) * state.count, state.field.limit):
            return tick
        census.note_extremes(state)
        if tick or not decided:
            decide_share(habitat, np.int64(0), np.int64(1))  # type: ignore[arg-type]
        for index in range(state.count):
            if not habitat.creatures[index].dead:
                step.act(habitat, habitat.creatures[index])
        census.take_census(habitat)
        census.keep_time(habitat)
    return ticks


@rule
def found(arrays: Arrays, kind: int, count: int, where: int, x: float, y: float) -> None:
    """Add `count` founders, which may be none, and take a census.

    `where` is `HERE`, `ANYWHERE`, or the species that they start beside.
    """
    habitat = Habitat(arrays[0][0], *arrays[1:])
    for _ in range(count):
        if not step.make_room(habitat):
            continue
        founder = step.create(habitat, kind, kind, np.int64(NOBODY), count > 0)  # type: ignore[arg-type]
        founder.age = int(luck(habitat, founder, lots.AGE) * habitat.state.natures[kind].start_age)
        founder.x, founder.y = (x, y) if where == HERE else terrain.starting_place(habitat, founder)
        if where >= 0:
            go_beside(habitat, habitat.state.count - 1, where)
        step.move(habitat, founder, 0.0, 0.0)
    census.take_census(habitat)


@rule
def go_beside(habitat: Habitat, me: int, kind: int) -> None:
    """Move a founder to near the nearest of a species, unless that is not ground for it to start on."""
    founder = habitat.creatures[me]
    _, slot = grid.nearest(habitat, me, 1 << kind, ANY_DISTANCE * ANY_DISTANCE, NOBODY)
    if slot != NOBODY:
        x = habitat.spots[slot].x + (2 * luck(habitat, founder, lots.BESIDE_ACROSS) - 1) * BESIDE
        y = habitat.spots[slot].y + (2 * luck(habitat, founder, lots.BESIDE_DOWN) - 1) * BESIDE
        if terrain.may_start(habitat, founder, x, y):
            founder.x, founder.y = x, y


@rule
def cull(arrays: Arrays, kind: int, to: int) -> None:
    """Leave `to` of a species, seeds included. Each has the same chance to be among them."""
    habitat = Habitat(arrays[0][0], *arrays[1:])
    waiting = habitat.state.tallies[kind].alive + habitat.state.tallies[kind].seeds
    for index in range(habitat.state.count):
        creature = habitat.creatures[index]
        if creature.kind == kind:
            if luck(habitat, creature, lots.CULLING) * waiting < to:
                to -= 1
            else:
                step.die(habitat, creature, REMOVED)
            waiting -= 1
    census.take_census(habitat)


def _work(arrays: Arrays, job: int, first: int, second: int, where: int, x: float, y: float) -> int:
    """The jobs share most of their rules, which a kernel for each would have to compile again."""
    if job == ADVANCE:
        return advance(arrays, first, second != 0)
    if job == DECIDE:
        decide_share(Habitat(arrays[0][0], *arrays[1:]), first, second)
    elif job == FOUND:
        found(arrays, first, second, where, x, y)
    else:
        cull(arrays, first, second)
    return 0


def run(
    job: int, arrays: Arrays, first: int = 0, second: int = 0, where: int = 0, x: float = 0, y: float = 0
) -> int:
    """Call `advance`, `decide_share`, `found` or `cull` from Python, with that rule's arguments."""
    passed: int = WORK.run(arrays, job, int(first), int(second), where, float(x), float(y))
    return passed


def survey(
    arrays: Arrays,
    ground: int,
    wanted: NDArray[np.int64],
    sums: NDArray[np.float64],
    pairs: NDArray[np.float64],
) -> None:
    """Add up the living on one ground, or `ANYWHERE`.

    `sums` is by species and trait, and holds the `STATISTICS` of those `wanted`: NaN with none alive.
    After the traits comes the head count. `pairs` counts genotypes, by gene and the two alleles.
    """
    habitat = Habitat(arrays[0][0], *arrays[1:])
    state = habitat.state
    for index in range(state.count):
        creature = habitat.creatures[index]
        if creature.seed or (
            ground != ANYWHERE and terrain.ground_at(habitat, creature.x, creature.y) != ground
        ):
            continue
        sums[creature.kind, HEAD_COUNT, 0] += 1
        if state.natures[creature.kind].individual:
            for trait in wanted:
                value, of_trait = habitat.values[creature.genome, trait], sums[creature.kind, trait]
                of_trait[0] += value
                of_trait[1] += value * value
                of_trait[2], of_trait[3] = min(of_trait[2], value), max(of_trait[3], value)
            for gene in range(state.field.genes):
                if state.loci[gene].kind == creature.kind:
                    first, second = genetics.alleles(
                        habitat.genomes[creature.genome].genotype, state.loci[gene].shift
                    )
                    pairs[gene, min(first, second), max(first, second)] += 1
    for kind in range(state.field.kinds):
        alive = sums[kind, HEAD_COUNT, 0]
        for trait in wanted:
            of_trait = sums[kind, trait]
            if alive:
                of_trait[0] /= alive
                of_trait[1] = math.sqrt(max(of_trait[1] / alive - of_trait[0] * of_trait[0], 0.0))
            else:
                of_trait[0] = of_trait[1] = of_trait[2] = of_trait[3] = math.nan


def blank_survey(kinds: int, genes: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    sums = np.zeros((kinds, HEAD_COUNT + 1, len(STATISTICS)))
    sums[..., 2:] = math.inf, -math.inf
    return sums, np.zeros((genes, MAX_ALLELES, MAX_ALLELES))


def _kernel(function: Callable[..., Any], *example: object) -> Kernel:
    def arguments() -> tuple[Any, ...]:
        return arrays_for(
            blank(State), blank(Creature), blank(Genome, 2), np.zeros((1, 1), np.uint8)
        ), *example

    return Kernel(function, arguments)


WORK: Final = _kernel(_work, 0, 0, 0, 0, 0.0, 0.0)
SURVEY: Final = _kernel(survey, 0, np.arange(2, dtype=np.int64), *blank_survey(2, 2))
ALL: Final = (WORK, SURVEY)
