"""Ecology as an environment, `coverdisk/Ecology-v0`: the agent keeps a world that starts empty.

Action space: `Discrete(1 + kinds * cells)`. 0 waits, and `1 + kind * cells + row * columns + column`
places one creature in the middle of a cell, while the budget lasts. Then 50 ticks pass, and a shock may
strike: a species of animal is wiped out, or a fountain fails.
Observation space: the budget, each species' numbers and each kind's numbers in each cell. Or an image of
the field under a gauge of the budget.
Rewards: 1 if every species of animal lives at the end of the turn.
Episode end: the rules have none, so it is only truncated.
"""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Final, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from coverdisk.core.chance import SPAN, mix
from coverdisk.core.compiling import rare_rule, rule
from coverdisk.core.errors import InputError
from coverdisk.core.inputs import Log
from coverdisk.core.match import Match
from coverdisk.core.options import about
from coverdisk.core.records import Array, Record, Records, Size, blank, dtype_of, fill
from coverdisk.envs import painting
from coverdisk.envs.actions import DiscreteActions
from coverdisk.envs.task import Image, Settings, Task, TaskRules, Vector
from coverdisk.games.ecology.content.land import MAX_TILES
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.content.species import MAX_CREATURES, MAX_SPECIES
from coverdisk.games.ecology.game import GAME, Action, Move, Run
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.rules import kernels
from coverdisk.games.ecology.rules.census import in_balance
from coverdisk.games.ecology.rules.state import Creature, Genome, Habitat, State
from coverdisk.games.ecology.rules.world import World

TURN: Final = 50  # ticks
KEEPER, NATURE = range(2)  # whose moves make a turn
PLACE: Final = int(Action.PLACE)
THIN: Final = int(Action.THIN)
SHOCK_LOTS: Final = -1  # apart from the creatures', which go by their ids
USUAL: Final = 20  # of one species in the world, which the vector shows as a half
USUAL_IN_CELL: Final = 2
DARKEST: Final = 60  # the shade of the first species; the last is white


class KeeperSettings(Settings, frozen=True):
    budget: Annotated[int, about("How many creatures the keeper may place", 1, 10**6)] = 30
    shocks: Annotated[float, about("The chance of a shock in each turn", 0, 1)] = 0.03
    columns: Annotated[int, about("Of the keeper's grid", 1, 64)] = 6
    rows: Annotated[int, about("Of the keeper's grid", 1, 64)] = 4
    limit: Annotated[int, about("The most creatures, in place of the scenario's", 1, MAX_CREATURES)] = 4000


class Founding(Record):
    kind: int
    count: int
    where: int


class KeeperTerms(Record):
    """What the keeper is given, and may do."""

    budget: int
    shocks: float
    columns: int
    rows: int
    width: int
    height: int
    kinds: Annotated[Array[int], Size(MAX_SPECIES)]
    """The species that the keeper may place, and that shocks strike."""
    kind_count: int
    foundings: Annotated[Array[Founding], Size(MAX_SPECIES)]
    tile_rows: int
    tile_columns: int
    genomes: Annotated[Array[Genome], Size(MAX_SPECIES)]
    empty_state: State


class WorldSetup(Record):
    terms: KeeperTerms
    tiles: NDArray[np.uint8]
    """Row after row, in room for the largest map."""


_SETUP: Final = np.dtype(
    (np.record, [("terms", dtype_of(KeeperTerms)), ("tiles", np.uint8, MAX_TILES**2)]), align=True
)


class WorldArrays(NamedTuple):
    """The engine's arrays, with a row for each world, and what is left of each keeper's budget."""

    states: Records
    creatures: Records
    genomes: Records
    values: NDArray[np.float64]
    """The memory of `genomes` again."""
    spots: Records
    starts: NDArray[np.int32]
    budgets: NDArray[np.int64]


@rule
def arrays_of(worlds: WorldArrays, at: int, setup: WorldSetup) -> kernels.Arrays:
    rows, columns = setup.terms.tile_rows, setup.terms.tile_columns
    return (
        worlds.states[at],
        worlds.creatures[at],
        worlds.genomes[at],
        worlds.values[at],
        worlds.spots[at],
        worlds.starts[at],
        setup.tiles[: rows * columns].reshape(rows, columns),
    )


@rare_rule
def found(arrays: kernels.Arrays, kind: int, count: int, where: int, x: float, y: float) -> None:
    kernels.found(arrays, kind, count, where, x, y)


@rule
def restart(worlds: WorldArrays, at: int, setup: WorldSetup, seed: int) -> None:
    terms = setup.terms
    worlds.states[at, 0] = terms.empty_state
    worlds.states[at, 0].clock.key = kernels.key_for(seed)
    worlds.budgets[at] = terms.budget
    for kind in range(MAX_SPECIES):
        worlds.genomes[at, kind] = terms.genomes[kind]
    for index in range(terms.empty_state.field.kinds):
        founding = terms.foundings[index]
        found(arrays_of(worlds, at, setup), founding.kind, founding.count, founding.where, 0.0, 0.0)


@rule
def act(setup: WorldSetup, action: int, move: Move) -> None:
    move.action = move.which = move.x = move.y = 0
    if action:
        terms = setup.terms
        kind, cell = divmod(action - 1, terms.columns * terms.rows)
        row, column = divmod(cell, terms.columns)
        move.action, move.which = PLACE, terms.kinds[kind]
        move.x = (2 * column + 1) * terms.width // (2 * terms.columns)
        move.y = (2 * row + 1) * terms.height // (2 * terms.rows)


@rule
def draw_shock(state: State, terms: KeeperTerms, shock: Move) -> None:
    """The seed alone decides when and what it strikes. It takes all of an animal, or one of anything else."""
    lot = mix(mix(state.clock.key, SHOCK_LOTS), state.clock.tick)
    shock.action = shock.which = shock.x = shock.y = 0
    if terms.kind_count and lot < terms.shocks * SPAN:
        kind = terms.kinds[mix(lot, 1) % terms.kind_count]
        count = state.tallies[kind].alive + state.tallies[kind].seeds
        if count:
            shock.action, shock.which = THIN, kind
            shock.x = 0 if state.natures[kind].eats else count - 1


@rule
def play(worlds: WorldArrays, at: int, setup: WorldSetup, moves: Array[Move]) -> int:
    arrays, placing, shock = arrays_of(worlds, at, setup), moves[KEEPER], moves[NATURE]
    if placing.action and worlds.budgets[at]:
        worlds.budgets[at] -= 1
        found(arrays, placing.which, 1, kernels.HERE, float(placing.x), float(placing.y))
    else:
        placing.action = 0
    left = TURN
    while left:
        left -= kernels.advance(arrays, left, False)
    draw_shock(worlds.states[at, 0], setup.terms, shock)
    if shock.action:
        kernels.cull(arrays, shock.which, shock.x)
    return int(in_balance(Habitat(arrays[0][0], *arrays[1:])))


@rule
def outcome(worlds: WorldArrays, at: int) -> int:
    return 0


@rule
def score(worlds: WorldArrays, at: int, setup: WorldSetup) -> float:
    return float(worlds.states[at, 0].clock.best)


@rule
def observe(worlds: WorldArrays, at: int, setup: WorldSetup, seat: int, vector: Vector) -> None:
    state, creatures, terms = worlds.states[at, 0], worlds.creatures[at], setup.terms
    vector[0] = worlds.budgets[at]
    for kind in range(state.field.kinds):
        count = state.tallies[kind].alive + state.tallies[kind].seeds
        vector[1 + kind] = count / (count + USUAL)
    cells = vector[1 + state.field.kinds :]
    for place in range(len(cells)):
        cells[place] = 0
    for index in range(state.count):
        creature = creatures[index]
        if 0 <= creature.x < terms.width and 0 <= creature.y < terms.height:
            column = min(int(creature.x * terms.columns / terms.width), terms.columns - 1)
            row = min(int(creature.y * terms.rows / terms.height), terms.rows - 1)
            for kind in range(terms.kind_count):
                if terms.kinds[kind] == creature.kind:
                    cells[(kind * terms.rows + row) * terms.columns + column] += 1
    for place in range(len(cells)):
        cells[place] /= cells[place] + USUAL_IN_CELL


@rule
def paint(worlds: WorldArrays, at: int, setup: WorldSetup, seat: int, image: Image) -> None:
    """Each species is lighter than those before it in the scenario, and is drawn over them."""
    state, creatures, terms = worlds.states[at, 0], worlds.creatures[at], setup.terms
    painting.gauge(image, 0, 1, worlds.budgets[at] / terms.budget)
    field = painting.sheet_for(image, float(terms.width), float(terms.height))
    for kind in range(state.field.kinds):
        shade = DARKEST + (255 - DARKEST) * kind // max(1, state.field.kinds - 1)
        for index in range(state.count):
            creature = creatures[index]
            if creature.kind == kind and not creature.seed:
                radius = creature.mass / worlds.genomes[at, creature.genome].density
                painting.disc(field, creature.x, creature.y, radius, shade)


class EcologyTask(Task[Options, WorldArrays, WorldSetup]):
    game = GAME
    schema = KeeperSettings
    settings: KeeperSettings
    defaults = {"empty": True}  # noqa: RUF012
    turn_ticks = TURN
    moves_a_turn = len((KEEPER, NATURE))
    idle_options = dict.fromkeys(("edits", "deeds"), "it is only the record of a run")
    rules = TaskRules(restart, act, play, outcome, score, observe, paint)

    def __init__(self, options: Options, settings: KeeperSettings, agents: int = 1) -> None:
        super().__init__(options, settings, agents)
        assert isinstance(self.options.scenario, Scenario)
        self.scenario = self.options.scenario.changed({"limit": settings.limit})
        if self.scenario.events or any(ground.bars for ground in self.scenario.ground.values()):
            raise InputError("the environment cannot run a scenario that has events, or ground that bars")
        self.options = replace(self.options, scenario=self.scenario)
        self.kinds = [name for name, species in self.scenario.species.items() if species.key]
        """The species that a person could place, by a key."""

    @property
    def actions(self) -> DiscreteActions:
        return DiscreteActions(1 + len(self.kinds) * self.settings.columns * self.settings.rows)

    @property
    def features(self) -> Mapping[str, float]:
        rows, columns = range(self.settings.rows), range(self.settings.columns)
        species = [f"{name}_count" for name in self.scenario.species]
        cells = [f"{kind}_{row}_{column}" for kind in self.kinds for row in rows for column in columns]
        return {"budget": self.settings.budget} | dict.fromkeys([*species, *cells], 1)

    def allocate(self, count: int) -> WorldArrays:
        """Each world has room for the limit from the start, so that it never has to grow."""
        room, no_land = self.settings.limit, np.zeros((1, 1), np.uint8)
        one = kernels.arrays_for(
            blank(State), blank(Creature, room), blank(Genome, MAX_SPECIES + room), no_land
        )
        try:
            states, creatures, genomes, _, spots, starts = (
                np.zeros((count, *each.shape), each.dtype) for each in one[:-1]
            )
        except MemoryError:
            raise InputError(f"there is not enough memory for {count:,} worlds; lower `limit`") from None
        values = genomes[..., np.newaxis].view(np.float64)
        return WorldArrays(states, creatures, genomes, values, spots, starts, np.zeros(count, np.int64))

    def lasting(self, games: WorldArrays) -> Iterable[NDArray[Any]]:
        return [array for array in games if array is not games.values]

    def setup(self) -> Records:
        setups, scenario, empty = np.zeros(1, _SETUP), self.scenario, World(self.scenario, 0)
        setups["tiles"][0, : empty.tiles.size] = empty.tiles.ravel()
        setups["terms"]["empty_state"], setups["terms"]["genomes"] = empty.states, empty.genomes
        terms = setups["terms"][0]
        fill(terms, self.settings)
        fill(terms, scenario)
        terms.tile_rows, terms.tile_columns = empty.tiles.shape
        terms.kind_count = len(self.kinds)
        terms.kinds[: len(self.kinds)] = [scenario.kind(name) for name in self.kinds]
        for index, (kind, count, where) in enumerate(kernels.founders(scenario)):
            terms.foundings[index] = kind, 0 if self.options.empty else count, where
        return setups

    def follow(self, match: Match[Options, Any], turns: Log) -> None:
        assert isinstance(match, Run)
        for placing, shock in turns:
            if placing[0]:
                match.step(placing)
            match.advance(TURN)
            if shock[0]:
                match.step(shock)


TASK: Final = EcologyTask
