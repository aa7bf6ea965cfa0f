"""Where creatures meet the land: barriers, camouflage and harm.

Beyond the edge of an open field, the ground is that of the nearest tile.
"""

import math
from typing import Any

from coverdisk.core.compiling import rare_rule, rule
from coverdisk.core.maths import clamp
from coverdisk.games.ecology.rules import lots
from coverdisk.games.ecology.rules.lots import luck
from coverdisk.games.ecology.rules.state import Creature, Genome, Habitat, Spot


@rule
def tile_along(place: float, side: float, tiles: int, wraps: bool) -> int:
    """Which tile a place is in, along one axis. On a field that wraps, the count goes on past the edges."""
    tile = math.floor(place * tiles / side)
    return tile if wraps else clamp(tile, 0, tiles - 1)


@rule
def ground_of(habitat: Habitat, column: int, row: int) -> int:
    rows, columns = habitat.tiles.shape
    if not (0 <= column < columns and 0 <= row < rows):
        column, row = column % columns, row % rows
    return int(habitat.tiles[row, column])


@rule
def tile_at(habitat: Habitat, x: float, y: float) -> tuple[int, int]:
    field, (rows, columns) = habitat.state.field, habitat.tiles.shape
    return tile_along(x, field.width, columns, field.wraps), tile_along(y, field.height, rows, field.wraps)


@rule
def ground_at(habitat: Habitat, x: float, y: float) -> int:
    column, row = tile_at(habitat, x, y)
    return ground_of(habitat, column, row)


@rule
def bars(habitat: Habitat, creature: Creature) -> bool:
    """Whether a creature stands on ground that bars it."""
    barred_by = habitat.state.natures[creature.kind].barred_by
    return barred_by != 0 and barred_by >> ground_at(habitat, creature.x, creature.y) & 1 == 1


@rare_rule
def is_open(habitat: Habitat, creature: Creature, across: float, down: float) -> bool:
    """Whether a straight way from a creature enters no tile that bars it. It cannot slip between corners."""
    barred_by = habitat.state.natures[creature.kind].barred_by
    if not barred_by:
        return True
    field, (rows, columns) = habitat.state.field, habitat.tiles.shape
    column, row = tile_at(habitat, creature.x, creature.y)
    last_column, last_row = tile_at(habitat, creature.x + across, creature.y + down)
    while column != last_column or row != last_row:
        to_side = abs((column + int(across > 0)) * field.width / columns - creature.x)
        to_end = abs((row + int(down > 0)) * field.height / rows - creature.y)
        if row == last_row or (column != last_column and to_side * abs(down) < to_end * abs(across)):
            column += 1 if across > 0 else -1
        else:
            row += 1 if down > 0 else -1
        if barred_by >> ground_of(habitat, column, row) & 1:
            return False
    return True


@rare_rule
def bounce(habitat: Habitat, creature: Creature, across: float, down: float) -> tuple[float, float]:
    """As much of a move as barriers allow. The creature slides along one, and turns away from it."""
    if is_open(habitat, creature, across, down):
        return across, down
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


@rare_rule
def seeming(habitat: Habitat, me: int, spot: Spot, across: float, down: float) -> float:
    """The square of how far off another seems: further for its camouflage, and endless past a barrier."""
    if not is_open(habitat, habitat.creatures[me], across, down):
        return math.inf
    squared, other = across * across + down * down, habitat.creatures[spot.index]
    camouflage = habitat.state.natures[other.kind].camouflage
    if not camouflage:
        return squared
    ground = habitat.state.terrains[ground_at(habitat, spot.x, spot.y)]
    seen: float = visibility(camouflage, habitat.genomes[other.genome].shade, ground.shade)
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
