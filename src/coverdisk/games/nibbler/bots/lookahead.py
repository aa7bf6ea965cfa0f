"""How a bot finds its way: it pictures the next second on a coarse grid, and works back from the end."""

from typing import Annotated, Final

from coverdisk.core.compiling import rare_rule, rule
from coverdisk.core.maths import clamp, length
from coverdisk.core.records import Array, Record, Size
from coverdisk.games.nibbler.bots.set_pieces import next_gap, next_lee
from coverdisk.games.nibbler.rules import climb, heron, jam, river, shapes
from coverdisk.games.nibbler.rules.constants import JAM_RAFTS, LIP, TOP, WIDTH
from coverdisk.games.nibbler.rules.launching import gone, nearness, plus_x
from coverdisk.games.nibbler.rules.state import Reach, State, Thing, Tuning

CELL: Final = 4.0
COLUMNS: Final = int(WIDTH / CELL) + 1
ROWS: Final = int(LIP / CELL) + 1
CELLS: Final = COLUMNS * ROWS
MOMENTS: Final = 14  # that it pictures. He can swim a cell between each and the next
SPARE: Final = 1.15  # it allows this many times as long for a swim as the swim needs
COMFORT: Final = 7.0  # it minds anything nearer than this
DREAD: Final = 900.0  # the cost of touching something, in units of distance from the plus
HIGHEST: Final = 34.0  # it waits for the plus no nearer the bridge, to have time to react
WARINESS: Final = 14.0  # ticks on each side of the heron's strike for which it keeps out of the mark


class Outlook(Record):
    charted: int
    """The stage, from 1, that `perils` is for. It is -1 for a pool of the climb."""
    perils: Annotated[Array[float], Size(CELLS)]
    """The cost of a moment with his head in each cell, from the land and the water alone."""
    costs: Annotated[Array[float], Size(2 * CELLS)]
    """The least cost from each cell onward, for the even moments and then for the odd."""


@rule
def unease(gap: float) -> float:
    closeness = clamp(1 - gap / COMFORT, 0.0, 1.5)
    return DREAD * closeness * closeness * closeness


@rule
def gap_to(thing: Thing, x: float, y: float) -> float:
    """From Nibbles, pictured as straight, to a thing that is (x, y) from his head."""
    thick = thing.radius
    across, down = abs(x), y - clamp(y, 0.0, shapes.LENGTH - 2)
    if shapes.FIRST_ISLAND <= thing.outline < shapes.FIRST_RAFT:
        thick *= shapes.ISLAND_GIRTH
        down = max(0.0, abs(down) - thing.radius + thick)
    elif shapes.FIRST_LOG <= thing.outline < shapes.DISC:
        thick *= 0.35
        across = max(0.0, across - thing.radius + thick)
    return length(across, down) - thick - shapes.GIRTH


@rule
def peril(reach: Reach, x: float, y: float) -> float:
    gap = min(y - shapes.NOSE - TOP, LIP - y - shapes.LENGTH)
    for end in range(2):
        left, right = river.banks(reach, y + end * shapes.LENGTH)
        gap = min(gap, x - left - shapes.NOSE, right - x - shapes.NOSE)
    for index in range(reach.island_count):
        island = reach.islands[index]
        gap = min(gap, gap_to(island, island.x - x, island.y - y))
    rushing = max(0.0, river.pace(reach, 0.0, y, 0) / reach.current - 1)
    return unease(gap) + 2 * COMFORT * rushing


@rule
def place_after(thing: Thing, reach: Reach, rate: float, tick: int, ticks: float) -> float:
    """How far downriver a thing will be, allowing for the water that it has yet to meet."""
    y = thing.y
    for part in range(3):
        y += rate * river.pace(reach, thing.lane, y, tick + int(part * ticks / 3)) * ticks / 3
    return y


@rule
def look_ahead(
    outlook: Outlook, state: State, reach: Reach, tuning: Tuning, place: tuple[float, float], ticks: float
) -> None:
    """Fill in the costs round `place`, as they will be `ticks` from now."""
    here = -1 if reach.pool else state.stage + 1
    if outlook.charted != here:
        outlook.charted = here
        for cell in range(CELLS):
            outlook.perils[cell] = peril(reach, cell % COLUMNS * CELL, cell // COLUMNS * CELL)
    interval = SPARE * CELL / max(min(tuning.x_rate, tuning.y_rate), 0.2)
    headway = clamp(1 - tuning.snake_drift * reach.fastest / max(tuning.y_rate, 1e-6), 0.0, 1.0)
    if reach.pool:
        headway = 1 - climb.CURRENT
    column, row = int(place[0] / CELL), int(place[1] / CELL)
    for moment in range(MOMENTS - 1, -1, -1):
        span = moment + 4
        columns = (max(column - span, 0), min(column + span, COLUMNS - 1))
        rows = (max(row - span, 0), min(row + span, ROWS - 1))
        climbs = int((moment + 1) * headway) > int(moment * headway)
        target = meeting_place(state, reach, tuning, ticks + moment * interval)
        step_back(outlook, moment, columns, rows, climbs, target)
        add_hazards(outlook, state, reach, tuning, moment, ticks + moment * interval)


@rule
def meeting_place(state: State, reach: Reach, tuning: Tuning, ticks: float) -> tuple[float, float]:
    """Under the plus. While that is out of sight, or past saving, it is his starting place."""
    if reach.pool:
        return next_lee(state, tuning)
    if state.jam.clock:
        return next_gap(state, reach, tuning, ticks)
    plus = state.plus
    y = place_after(plus, reach, tuning.plus_drift, state.tick, ticks)
    if plus.y + plus.radius < TOP or y > LIP - COMFORT:
        return river.along(reach.middle, reach.start), reach.start
    y = max(y, reach.start if reach.island_count else HIGHEST)
    return plus_x(reach, plus, y), y


@rule
def step_back(
    outlook: Outlook,
    moment: int,
    columns: tuple[int, int],
    rows: tuple[int, int],
    climbs: bool,
    target: tuple[float, float],
) -> None:
    """A cell costs its own, and the least of those that he can reach by the next moment."""
    costs, here, then = outlook.costs, moment % 2 * CELLS, (moment + 1) % 2 * CELLS
    for row in range(rows[0], rows[1] + 1):
        level = then + row * COLUMNS
        above, below = level - COLUMNS * (climbs and row > 0), level + COLUMNS * (row < ROWS - 1)
        for column in range(columns[0], columns[1] + 1):
            least = costs[level + column]
            for beside in (max(column - 1, 0), column, min(column + 1, COLUMNS - 1)):
                least = min(least, costs[above + beside], costs[level + beside], costs[below + beside])
            away = abs(column * CELL - target[0]) + 0.6 * abs(row * CELL - target[1])
            cell = row * COLUMNS + column
            costs[here + cell] = outlook.perils[cell] + away + (least if moment < MOMENTS - 1 else 0.0)


@rule
def add_hazards(
    outlook: Outlook, state: State, reach: Reach, tuning: Tuning, moment: int, ticks: float
) -> None:
    """It knows of those that are in view or marked, as a person would."""
    rate = 0.0 if reach.pool else tuning.rock_drift * reach.rock_pace
    for index in range(reach.rocks + reach.logs):
        hazard = state.hazards[index]
        if not gone(hazard) and nearness(hazard.y + hazard.radius, reach, tuning) > 0:
            y = place_after(hazard, reach, rate, state.tick, ticks)
            x = hazard.x if reach.pool else river.lane_x(reach, hazard.lane, y, hazard.radius)
            shun(outlook, moment, hazard, x, y)
    for index in range(JAM_RAFTS if state.jam.clock else 0):
        raft = state.jam.rafts[index]
        y = jam.row_y(state.jam, index // jam.IN_A_ROW, state.jam.clock + ticks, jam.rush(reach, tuning))
        shun(outlook, moment, raft, river.lane_x(reach, raft.lane, y, raft.radius), y)
    bird = state.heron
    if reach.heron and bird.doing == heron.AIMING and abs(ticks - bird.ticks_left) < WARINESS:
        shun(outlook, moment, bird.mark, bird.mark.x, bird.mark.y)


@rare_rule
def shun(outlook: Outlook, moment: int, hazard: Thing, x: float, y: float) -> None:
    """Add to the cost of the cells round a hazard that will be at (x, y)."""
    near = hazard.radius + shapes.GIRTH + COMFORT
    for row in range(
        max(0, int((y - near - shapes.LENGTH) / CELL) + 1), min(ROWS, int((y + near) / CELL) + 1)
    ):
        for column in range(max(0, int((x - near) / CELL) + 1), min(COLUMNS, int((x + near) / CELL) + 1)):
            cost = unease(gap_to(hazard, x - column * CELL, y - row * CELL))
            outlook.costs[moment % 2 * CELLS + row * COLUMNS + column] += cost


@rule
def cost_at(outlook: Outlook, x: float, y: float) -> float:
    """Between the cells of the first moment."""
    x, y = clamp(x / CELL, 0.0, COLUMNS - 1.001), clamp(y / CELL, 0.0, ROWS - 1.001)
    cell, across, down, costs = int(y) * COLUMNS + int(x), x % 1, y % 1, outlook.costs
    upper = costs[cell] + (costs[cell + 1] - costs[cell]) * across
    lower = costs[cell + COLUMNS] + (costs[cell + COLUMNS + 1] - costs[cell + COLUMNS]) * across
    return upper + (lower - upper) * down
