"""Where creatures meet the land: barriers, camouflage and harm.

A map that does not wrap has a wall round it. For one that strayed before there was a map, the ground is that
of the nearest tile.
"""

import math
from typing import Any, Final

import numpy as np

from coverdisk.core.compiling import rare_rule, rule
from coverdisk.core.maths import clamp
from coverdisk.games.ecology.content.land import MAX_GROUNDS, Tiles
from coverdisk.games.ecology.rules import lots
from coverdisk.games.ecology.rules.lots import luck
from coverdisk.games.ecology.rules.state import Creature, Field, Genome, Habitat, Spot

EDGE: Final = 1 << MAX_GROUNDS
"""Among the grounds that bar a species, this stands for the wall round the map."""


@rule
def tile_along(place: float, side: float, tiles: int, wraps: bool) -> int:
    """Which tile a place is in, along one axis. On a field that wraps, the count goes on past the edges."""
    tile = math.floor(place * tiles / side)
    return tile if wraps else clamp(tile, 0, tiles - 1)


@rule
def ground_of(tiles: Tiles, column: int, row: int) -> int:
    rows, columns = tiles.shape
    if not (0 <= column < columns and 0 <= row < rows):
        column, row = column % columns, row % rows
    return np.int64(tiles[row, column])  # type: ignore[return-value]


@rule
def tile_at(field: Field, tiles: Tiles, x: float, y: float) -> tuple[int, int]:
    rows, columns = tiles.shape
    return tile_along(x, field.width, columns, field.wraps), tile_along(y, field.height, rows, field.wraps)


@rule
def ground_at(habitat: Habitat, x: float, y: float) -> int:
    column, row = tile_at(habitat.state.field, habitat.tiles, x, y)
    return ground_of(habitat.tiles, column, row)


@rule
def on_field(field: Field, x: float, y: float) -> bool:
    return 0 <= x < field.width and 0 <= y < field.height


@rule
def bars(habitat: Habitat, creature: Creature) -> bool:
    """Whether a creature stands on ground that bars it."""
    barred_by = habitat.state.natures[creature.kind].barred_by
    return barred_by != 0 and barred_by >> ground_at(habitat, creature.x, creature.y) & 1 == 1


@rule
def is_open(habitat: Habitat, creature: Creature, across: float, down: float) -> bool:
    """Whether a straight way from a creature enters no tile that bars it."""
    barred_by = habitat.state.natures[creature.kind].barred_by
    return not barred_by or avoids(habitat.state.field, habitat.tiles, barred_by, creature, across, down)


@rare_rule
def avoids(field: Field, tiles: Tiles, grounds: int, start: Creature, across: float, down: float) -> bool:
    """Follow a line from tile to tile, one side at a time, so that it cannot slip between two corners."""
    if (
        grounds & EDGE
        and on_field(field, start.x, start.y)
        and not on_field(field, start.x + across, start.y + down)
    ):
        return False
    column, row = tile_at(field, tiles, start.x, start.y)
    last_column, last_row = tile_at(field, tiles, start.x + across, start.y + down)
    while column != last_column or row != last_row:
        sideways = row == last_row
        if not sideways and column != last_column:
            to_side = abs((column + (across > 0)) * field.width / tiles.shape[1] - start.x)
            to_end = abs((row + (down > 0)) * field.height / tiles.shape[0] - start.y)
            sideways = to_side * abs(down) < to_end * abs(across)
        if sideways:
            column += 1 if across > 0 else -1
        else:
            row += 1 if down > 0 else -1
        if grounds >> ground_of(tiles, column, row) & 1:
            return False
    return True


@rare_rule
def bounce(habitat: Habitat, creature: Creature, across: float, down: float) -> tuple[float, float]:
    """What is left of a move that meets a barrier. The creature slides along it, and turns away."""
    slides_across = is_open(habitat, creature, across, 0 * down)
    slides_down = not slides_across and is_open(habitat, creature, 0 * across, down)
    if not slides_across:
        creature.vx = -creature.vx
    if not slides_down:
        creature.vy = -creature.vy
    return across if slides_across else 0.0, down if slides_down else 0.0


@rule
def visibility(camouflage: Any, shade: Any, ground_shade: Any) -> Any:
    """The share of the usual distance from which a creature is seen. It serves for arrays too."""
    return 1 - camouflage * (1 - abs(shade - ground_shade))


@rule
def seeming(habitat: Habitat, spot: Spot, kind: int, squared: float) -> float:
    """The square of how far off camouflage makes a creature seem, from the square of how far it is."""
    ground = habitat.state.terrains[ground_at(habitat, spot.x, spot.y)]
    shade = habitat.genomes[habitat.creatures[spot.index].genome].shade
    seen: float = visibility(habitat.state.natures[kind].camouflage, shade, ground.shade)
    return squared / (seen * seen)


@rule
def harms(habitat: Habitat, creature: Creature, genome: Genome) -> bool:
    """Whether the ground kills a creature in this tick."""
    ground = habitat.state.terrains[ground_at(habitat, creature.x, creature.y)]
    if not ground.harms >> creature.kind & 1:
        return False
    return luck(habitat, creature, lots.HARM) < ground.harm * (1 - genome.resistance)


@rule
def may_start(habitat: Habitat, founder: Creature, x: float, y: float) -> bool:
    start_on = habitat.state.natures[founder.kind].start_on
    return not start_on or start_on >> ground_at(habitat, x, y) & 1 == 1


@rule
def starting_place(habitat: Habitat, founder: Creature) -> tuple[float, float]:
    """A random spot. `start_on` names only grounds that are on the map, so this ends."""
    attempt = 0
    while True:
        x = luck(habitat, founder, lots.again(lots.ACROSS, attempt)) * habitat.state.field.width
        y = luck(habitat, founder, lots.again(lots.DOWN, attempt)) * habitat.state.field.height
        if may_start(habitat, founder, x, y):
            return x, y
        attempt += 1
