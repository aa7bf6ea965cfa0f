"""What ends a tick: counting the living, and keeping the clocks."""

from coverdisk.core.compiling import rare_rule, rule
from coverdisk.games.ecology.rules import grid, heredity
from coverdisk.games.ecology.rules.state import Habitat, State


@rare_rule
def take_census(habitat: Habitat) -> None:
    """Close the ranks over the dead, count the living, and sort them into the grid."""
    state, living = habitat.state, 0
    before = present(habitat)
    grid.empty_layers(habitat)
    for kind in range(state.field.kinds):
        state.tallies[kind].seeds = 0
    for index in range(state.count):
        creature = habitat.creatures[index]
        if creature.dead:
            heredity.release_genome(habitat, creature)
            continue
        grid.enrol(grid.layer_of(habitat, creature), creature)
        if creature.seed:
            state.tallies[creature.kind].seeds += 1
        habitat.creatures[living] = creature
        living += 1
    state.count = living
    grid.sort_into_cells(habitat)
    for kind in range(state.field.kinds):
        state.tallies[kind].alive = state.layers[kind].count
    state.clock.extinctions += int(before & ~present(habitat) != 0)
    if not in_balance(habitat):
        state.clock.together = 0


@rule
def present(habitat: Habitat) -> int:
    """The species of animal that live, if only as a seed."""
    kinds = 0
    for kind in range(habitat.state.field.kinds):
        tally = habitat.state.tallies[kind]
        if habitat.state.natures[kind].eats and tally.alive + tally.seeds:
            kinds |= 1 << kind
    return kinds


@rule
def in_balance(habitat: Habitat) -> bool:
    animals = 0
    for kind in range(habitat.state.field.kinds):
        animals |= int(habitat.state.natures[kind].eats != 0) << kind
    return animals != 0 and present(habitat) == animals


@rule
def keep_time(habitat: Habitat) -> None:
    state, clock = habitat.state, habitat.state.clock
    clock.tick += 1
    if in_balance(habitat):
        for kind in range(state.field.kinds):
            tally = state.tallies[kind]
            tally.fewest = min(tally.fewest, tally.alive) if clock.together else tally.alive
        clock.together += 1
        clock.best = max(clock.best, clock.together)


@rule
def note_extremes(state: State) -> None:
    for kind in range(state.field.kinds):
        extremes, alive = state.extremes[kind], state.tallies[kind].alive
        extremes.least, extremes.most = min(extremes.least, alive), max(extremes.most, alive)
