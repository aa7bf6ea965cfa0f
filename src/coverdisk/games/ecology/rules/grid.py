"""Finding neighbours: a grid for each species, rebuilt every tick by a counting sort.

A row of cells is one run of `spots`, so a square of any size costs one short loop for each row.
"""

import math
from typing import Final

from coverdisk.core.compiling import rule
from coverdisk.core.maths import clamp
from coverdisk.games.ecology.rules import terrain
from coverdisk.games.ecology.rules.state import NOBODY, SEEDS, Creature, Field, GridLayer, Habitat, Spot

PER_CELL: Final = 0.5  # creatures, on average. They gather, so a cell that has any has several
CELLS_EACH: Final = 6
"""A layer of n creatures never has more than this many cells for each, and one over."""
_FINEST: Final = 1 / 64


@rule
def layer_of(habitat: Habitat, creature: Creature) -> GridLayer:
    return habitat.state.layers[SEEDS if creature.seed else creature.kind]


@rule
def empty_layers(habitat: Habitat) -> None:
    for number in range(SEEDS + 1):
        layer = habitat.state.layers[number]
        layer.count = 0
        layer.left, layer.top = habitat.state.field.width, habitat.state.field.height
        layer.right = layer.bottom = 0.0


@rule
def enrol(layer: GridLayer, creature: Creature) -> None:
    layer.count += 1
    layer.left, layer.right = min(layer.left, creature.x), max(layer.right, creature.x)
    layer.top, layer.bottom = min(layer.top, creature.y), max(layer.bottom, creature.y)


@rule
def shape_layers(habitat: Habitat) -> int:
    """Give each layer cells to suit its density, and return how many there are in all."""
    field, cells = habitat.state.field, 0
    for number in range(SEEDS + 1):
        layer = habitat.state.layers[number]
        layer.first_cell = cells
        if layer.count:
            # Strays beyond the field go in the edge cells, and do not stretch the grid.
            layer.left, layer.top = max(layer.left, 0.0), max(layer.top, 0.0)
            width = max(min(layer.right, field.width) - layer.left, 0.0)
            height = max(min(layer.bottom, field.height) - layer.top, 0.0)
            share = PER_CELL / layer.count
            layer.cell = max(math.sqrt(width * height * share), max(width, height) * share, _FINEST)
            layer.per_unit = 1 / layer.cell
            layer.columns, layer.rows = int(width * layer.per_unit) + 1, int(height * layer.per_unit) + 1
            cells += layer.columns * layer.rows
    return cells


@rule
def column_at(layer: GridLayer, x: float) -> int:
    return int(clamp((x - layer.left) * layer.per_unit, 0.0, layer.columns - 1.0))


@rule
def row_at(layer: GridLayer, y: float) -> int:
    return int(clamp((y - layer.top) * layer.per_unit, 0.0, layer.rows - 1.0))


@rule
def cell_of(habitat: Habitat, creature: Creature) -> int:
    layer = layer_of(habitat, creature)
    return layer.first_cell + row_at(layer, creature.y) * layer.columns + column_at(layer, creature.x)


@rule
def sort_into_cells(habitat: Habitat) -> None:
    """Fill `spots` and `starts`, once every creature is enrolled."""
    cells, starts = shape_layers(habitat), habitat.starts
    for cell in range(cells + 1):
        starts[cell] = 0
    for index in range(habitat.state.count):
        starts[cell_of(habitat, habitat.creatures[index])] += 1
    total = 0
    for cell in range(cells + 1):
        total += starts[cell]
        starts[cell] = total
    for index in range(habitat.state.count):
        creature = habitat.creatures[index]
        cell = cell_of(habitat, creature)
        starts[cell] -= 1
        spot = habitat.spots[starts[cell]]
        spot.x, spot.y, spot.id, spot.index = creature.x, creature.y, creature.id, index


@rule
def offset(field: Field, source: Creature, to: Spot) -> tuple[float, float]:
    """The shortest way from one creature to another, which may cross an edge."""
    across, down = to.x - source.x, to.y - source.y
    if field.wraps and abs(across) > field.width / 2:
        across -= math.copysign(field.width, across)
    if field.wraps and abs(down) > field.height / 2:
        down -= math.copysign(field.height, down)
    return across, down


@rule
def image(field: Field, creature: Creature, number: int) -> tuple[float, float, float]:
    """One of the four places where a creature stands on a field that wraps, and its gap from the field.

    Place 0 is its own. The others are beyond the far side edge, the far end, and both.
    """
    x, y, gap = creature.x, creature.y, 0.0
    if number & 1:
        gap = min(x, field.width - x)
        x += math.copysign(field.width, field.width / 2 - x)
    if number & 2:
        gap = max(gap, min(y, field.height - y))
        y += math.copysign(field.height, field.height / 2 - y)
    return x, y, gap


@rule
def images(field: Field, creature: Creature, squared: float) -> int:
    """How many of its places a search must try, out to a distance whose square is given."""
    edge = min(creature.x, field.width - creature.x, creature.y, field.height - creature.y)
    return 4 if field.wraps and edge * edge <= squared else 1


@rule
def nearest_in(
    habitat: Habitat, kind: int, x: float, y: float, me: int, best: float, found: int, walled: bool
) -> tuple[float, int]:
    """Search ever larger squares until one is sure to hold the nearest. A tie goes to the elder."""
    layer, in_plain_view = habitat.state.layers[kind], not (walled or habitat.state.natures[kind].camouflage)
    reach = layer.cell
    while True:
        reach = min(reach, math.sqrt(best))
        left, right = column_at(layer, x - reach), column_at(layer, x + reach)
        top, bottom = row_at(layer, y - reach), row_at(layer, y + reach)
        for row in range(top, bottom + 1):
            first = layer.first_cell + row * layer.columns
            for slot in range(habitat.starts[first + left], habitat.starts[first + right + 1]):
                spot = habitat.spots[slot]
                squared = (spot.x - x) * (spot.x - x) + (spot.y - y) * (spot.y - y)
                if squared > best or spot.index == me:
                    continue
                if not in_plain_view:
                    squared = terrain.seeming(habitat, spot, kind, squared)
                    seeker, across, down = habitat.creatures[me], spot.x - x, spot.y - y
                    if squared > best or (walled and not terrain.is_open(habitat, seeker, across, down)):
                        continue
                if squared < best or found == NOBODY or spot.id < habitat.spots[found].id:
                    best, found = squared, slot
        if math.sqrt(best) <= reach or (right - left + 1) * (bottom - top + 1) == layer.columns * layer.rows:
            return best, found
        reach *= 2


@rule
def nearest(habitat: Habitat, me: int, kinds: int, best: float, found: int) -> tuple[float, int]:
    """The one of `kinds` that seems nearest to creature `me`: that distance squared, and its slot in `spots`.

    `best` and `found` are the ones to beat, and come back if none does. None is seen past a barrier. Few are
    behind one, so the search heeds barriers only if it must be made again.
    """
    field, creature = habitat.state.field, habitat.creatures[me]
    for attempt in range(2):
        squared, slot = nearest_of(habitat, me, kinds, best, found, attempt > 0)
        if attempt or slot == found or not habitat.state.natures[creature.kind].barred_by:
            break
        across, down = offset(field, creature, habitat.spots[slot])
        if terrain.is_open(habitat, creature, across, down):
            break
    return squared, slot


@rule
def nearest_of(
    habitat: Habitat, me: int, kinds: int, best: float, found: int, walled: bool
) -> tuple[float, int]:
    field, creature = habitat.state.field, habitat.creatures[me]
    for kind in range(field.kinds):
        if kinds >> kind & 1 and habitat.state.layers[kind].count:
            number = 0
            while number < images(field, creature, best):
                x, y, gap = image(field, creature, number)
                if gap * gap <= best:
                    best, found = nearest_in(habitat, kind, x, y, me, best, found, walled)
                number += 1
    return best, found


@rule
def nth_around(habitat: Habitat, creature: Creature, reach: float, wanted: int) -> tuple[int, int]:
    """Count off its own kind in the cells within `reach`, as far as number `wanted`.

    Returns how many came before, and that one's slot if there is one.
    """
    field, layer, passed = habitat.state.field, habitat.state.layers[creature.kind], 0
    for number in range(images(field, creature, reach * reach)):
        x, y, gap = image(field, creature, number)
        if gap > reach:
            continue
        left, right = column_at(layer, x - reach), column_at(layer, x + reach)
        for row in range(row_at(layer, y - reach), row_at(layer, y + reach) + 1):
            first = layer.first_cell + row * layer.columns
            start, end = int(habitat.starts[first + left]), int(habitat.starts[first + right + 1])
            if wanted - passed < end - start:
                return wanted, start + wanted - passed
            passed += end - start
    return passed, NOBODY


@rule
def has_company(habitat: Habitat, me: int, reach: float, crowd: float) -> bool:
    """Whether at least `crowd` others of its own kind are within `reach` of creature `me`."""
    field, creature = habitat.state.field, habitat.creatures[me]
    layer, others = habitat.state.layers[creature.kind], -1  # it will count itself
    if field.wraps:  # any further, and it would meet a neighbour from both sides
        reach = min(reach, min(field.width, field.height) / 2 - _FINEST)
    for number in range(images(field, creature, reach * reach)):
        x, y, gap = image(field, creature, number)
        if gap > reach:
            continue
        left, right = column_at(layer, x - reach), column_at(layer, x + reach)
        for row in range(row_at(layer, y - reach), row_at(layer, y + reach) + 1):
            first = layer.first_cell + row * layer.columns
            for slot in range(habitat.starts[first + left], habitat.starts[first + right + 1]):
                spot = habitat.spots[slot]
                others += int((spot.x - x) * (spot.x - x) + (spot.y - y) * (spot.y - y) <= reach * reach)
            if others >= crowd:
                return True
    return False
