"""Ecology as an environment, `coverdisk/Ecology-v0`: the agent keeps a world that starts empty.

Action space: `Discrete(1 + kinds * cells)`. 0 waits, and `1 + kind * cells + row * columns + column`
places one creature in the middle of a cell, while the budget lasts. Then 50 ticks pass.
Observation space: the budget, each species' numbers and each kind's numbers in each cell. Or an image of
the field under a gauge of the budget.
Rewards: 1 if every species of animal lives at the end of the turn.
Episode end: the rules have none, so it is only truncated.
"""

from collections.abc import Mapping
from typing import Annotated, Any, Final, NamedTuple

import numpy as np
from msgspec.structs import replace

from coverdisk.core.compiling import rule
from coverdisk.core.errors import InputError
from coverdisk.core.inputs import Log
from coverdisk.core.match import Match
from coverdisk.core.options import about
from coverdisk.core.records import Array, Record, Records, Size, blank, fill
from coverdisk.envs import painting
from coverdisk.envs.actions import Choice
from coverdisk.envs.task import Games, Rules, Settings, Task, Vector
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.content.species import MAX_CREATURES, MAX_SPECIES
from coverdisk.games.ecology.game import GAME, Action, Move, Run
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.rules import kernels
from coverdisk.games.ecology.rules.census import in_balance
from coverdisk.games.ecology.rules.state import Creature, Genome, Habitat, State
from coverdisk.games.ecology.rules.world import World

TURN: Final = 50  # ticks
PLACE: Final = int(Action.PLACE)
USUAL: Final = 20  # of one species in the world, which the vector shows as a half
USUAL_IN_CELL: Final = 2
DARKEST: Final = 60  # the shade of the first species; the last is white


class Keeping(Settings, frozen=True):
    budget: Annotated[int, about("How many creatures the keeper may place", 1, 10**6)] = 30
    columns: Annotated[int, about("Of the keeper's grid", 1, 64)] = 6
    rows: Annotated[int, about("Of the keeper's grid", 1, 64)] = 4
    limit: Annotated[int, about("The most creatures, in place of the scenario's limit", 1, MAX_CREATURES)] = (
        4000
    )


class Founding(Record):
    kind: int
    count: int
    where: int


class Brief(Record):
    """What is the same for every world in a batch."""

    budget: int
    columns: int
    rows: int
    width: int
    height: int
    kinds: Annotated[Array[int], Size(MAX_SPECIES)]
    """The species that the keeper may place."""
    kind_count: int
    foundings: Annotated[Array[Founding], Size(MAX_SPECIES)]


class Estate(NamedTuple):
    """A batch of worlds. The first six are the engine's arrays, with a row for each world."""

    states: Any
    creatures: Any
    genomes: Any
    genes: Any
    spots: Any
    starts: Any
    tiles: Any
    budgets: Any
    briefs: Records
    empty_states: Records


@rule
def arrays_of(games: Games, at: int) -> kernels.Arrays:
    worlds = Estate(*games)
    return (
        worlds.states[at],
        worlds.creatures[at],
        worlds.genomes[at],
        worlds.genes[at],
        worlds.spots[at],
        worlds.starts[at],
        worlds.tiles,
    )


@rule
def restart(games: Games, at: int, seed: int) -> None:
    worlds = Estate(*games)
    worlds.states[at, 0] = worlds.empty_states[0]
    state, brief = worlds.states[at, 0], worlds.briefs[0]
    state.clock.key = kernels.key_for(seed)
    worlds.budgets[at] = brief.budget
    for index in range(state.field.kinds):
        founding = brief.foundings[index]
        kernels.found(arrays_of(games, at), founding.kind, founding.count, founding.where, 0.0, 0.0)


@rule
def act(games: Games, action: int, move: Move) -> None:
    move.action = move.which = move.x = move.y = 0
    if action:
        brief = Estate(*games).briefs[0]
        kind, cell = divmod(action - 1, brief.columns * brief.rows)
        row, column = divmod(cell, brief.columns)
        move.action, move.which = PLACE, brief.kinds[kind]
        move.x = (2 * column + 1) * brief.width // (2 * brief.columns)
        move.y = (2 * row + 1) * brief.height // (2 * brief.rows)


@rule
def play(games: Games, at: int, moves: Array[Move]) -> int:
    budgets, move, arrays = Estate(*games).budgets, moves[0], arrays_of(games, at)
    if move.action and budgets[at]:
        budgets[at] -= 1
        kernels.found(arrays, move.which, 1, kernels.HERE, float(move.x), float(move.y))
    else:
        move.action = 0
    left = TURN
    while left:
        left -= kernels.advance(arrays, left, False)
    return int(in_balance(Habitat(arrays[0][0], *arrays[1:])))


@rule
def ended(games: Games, at: int) -> bool:
    return False


@rule
def observe(games: Games, at: int, seat: int, vector: Vector) -> None:
    worlds = Estate(*games)
    state, creatures, brief = worlds.states[at, 0], worlds.creatures[at], worlds.briefs[0]
    vector[0] = worlds.budgets[at]
    for kind in range(state.field.kinds):
        count = state.tallies[kind].alive + state.tallies[kind].seeds
        vector[1 + kind] = count / (count + USUAL)
    cells = vector[1 + state.field.kinds :]
    for place in range(len(cells)):
        cells[place] = 0
    for index in range(state.count):
        creature = creatures[index]
        if 0 <= creature.x < brief.width and 0 <= creature.y < brief.height:
            column = min(int(creature.x * brief.columns / brief.width), brief.columns - 1)
            row = min(int(creature.y * brief.rows / brief.height), brief.rows - 1)
            for kind in range(brief.kind_count):
                cells[(kind * brief.rows + row) * brief.columns + column] += (
                    brief.kinds[kind] == creature.kind
                )
    for place in range(len(cells)):
        cells[place] /= cells[place] + USUAL_IN_CELL


@rule
def paint(games: Games, at: int, seat: int, image: Any) -> None:
    """Each species is lighter than those before it in the scenario, and is drawn over them."""
    worlds = Estate(*games)
    state, creatures, brief = worlds.states[at, 0], worlds.creatures[at], worlds.briefs[0]
    painting.gauge(image, 0, 1, worlds.budgets[at] / brief.budget)
    field = painting.sheet_for(image, float(brief.width), float(brief.height))
    for kind in range(state.field.kinds):
        shade = DARKEST + (255 - DARKEST) * kind // max(1, state.field.kinds - 1)
        for index in range(state.count):
            creature = creatures[index]
            if creature.kind == kind and not creature.seed:
                radius = creature.mass / worlds.genomes[at, creature.genome].density
                painting.disc(field, creature.x, creature.y, radius, shade)


class Keeper(Task[Options]):
    game = GAME
    schema = Keeping
    settings: Keeping
    defaults = {"empty": True}  # noqa: RUF012
    turn_ticks = TURN
    rules = Rules([play], restart, act, play, ended, observe, paint)

    def __init__(self, options: Options, settings: Keeping, agents: int = 1) -> None:
        super().__init__(options, settings, agents)
        assert isinstance(self.options.scenario, Scenario)
        self.scenario = self.options.scenario.changed({"limit": settings.limit})
        self.options = replace(self.options, scenario=self.scenario)
        self.kinds = [name for name, species in self.scenario.species.items() if species.key]
        """The species that a person could place, by a key."""

    @property
    def actions(self) -> Choice:
        return Choice(1 + len(self.kinds) * self.settings.columns * self.settings.rows)

    @property
    def features(self) -> Mapping[str, float]:
        rows, columns = range(self.settings.rows), range(self.settings.columns)
        species = [f"{name}_count" for name in self.scenario.species]
        cells = [f"{kind}_{row}_{column}" for kind in self.kinds for row in rows for column in columns]
        return {"budget": self.settings.budget} | dict.fromkeys([*species, *cells], 1)

    def allocate(self, count: int) -> Games:
        """Each world has room for the limit from the start, so that it never has to grow."""
        empty, room = World(self.scenario, 0), self.settings.limit
        one = kernels.arrays_for(
            blank(State), blank(Creature, room), blank(Genome, MAX_SPECIES + room), empty.tiles
        )
        try:
            states, creatures, genomes, _, spots, starts = (
                np.zeros((count, *each.shape), each.dtype) for each in one[:-1]
            )
        except MemoryError:
            raise InputError(f"there is not enough memory for {count:,} worlds; lower `limit`") from None
        genomes[:, :MAX_SPECIES] = empty.genomes
        genes, budgets = genomes[..., np.newaxis].view(np.float64), np.zeros(count, np.int64)
        return tuple(
            Estate(
                states,
                creatures,
                genomes,
                genes,
                spots,
                starts,
                empty.tiles,
                budgets,
                self._brief(),
                empty.states,
            )
        )

    def follow(self, match: Match[Options, Any], turns: Log) -> None:
        assert isinstance(match, Run)
        for (move,) in turns:
            if move[0]:
                match.step(move)
            match.advance(TURN)

    def _brief(self) -> Records:
        briefs, scenario = blank(Brief), self.scenario
        brief = briefs[0]
        fill(brief, self.settings)
        fill(brief, scenario)
        brief.kind_count = len(self.kinds)
        brief.kinds[: len(self.kinds)] = [scenario.kind(name) for name in self.kinds]
        for index, (kind, count, where) in enumerate(kernels.founders(scenario)):
            brief.foundings[index] = kind, 0 if self.options.empty else count, where
        return briefs


TASK: Final = Keeper
