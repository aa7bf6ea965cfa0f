"""The endless river: a reach for every number, which depends on the seed alone."""

from typing import Final

from coverdisk.core.chance import Dice, below, happens, seed_dice, uniform
from coverdisk.core.compiling import rare_rule, rule
from coverdisk.games.nibbler.rules import river
from coverdisk.games.nibbler.rules.constants import MAX_HAZARDS, WIDTH
from coverdisk.games.nibbler.rules.state import Reach

GOAL: Final = 10
RAMP: Final = 16  # reaches until the land is at its hardest. The rocks go on quickening after that
QUICKENING: Final = 0.02  # of the rocks' pace, for each reach

# The lie of the land
BENDS: Final = 0
NARROWS: Final = 1
ISLAND: Final = 2

# The water
MIDSTREAM: Final = 0
EDDIES: Final = 1
RAPIDS: Final = 2
SURGE: Final = 3


@rare_rule
def invent(reach: Reach, dice: Dice, seed: int, number: int) -> None:
    """Overwrite `reach` with the one `number` places from the start. This uses up `dice`."""
    seed_dice(dice, seed, 2 * number + 1)
    hardness = min(number / RAMP, 1.0)
    reach.goal, reach.start, reach.aim = GOAL, 60.0, 0.3
    reach.current, reach.rock_pace = 0.9 + 0.25 * hardness, 0.9 + QUICKENING * number
    reach.rock_size, reach.log_size = 4.5 + 1.5 * hardness, 11.0
    hazards = min(2 + number // 2, MAX_HAZARDS)
    reach.logs = below(dice, 1 + hazards // 3)
    reach.rocks = hazards - reach.logs
    reach.island_count = reach.eddy_count = reach.rapid_count = 0
    reach.midstream = reach.surge = reach.weave = 0.0
    shape_land(reach, dice, below(dice, min(1 + number, ISLAND + 1)), hardness)
    if number >= 2:
        stir_water(reach, dice, below(dice, SURGE + 1), hardness)
    river.survey(reach)


@rule
def shape_land(reach: Reach, dice: Dice, kind: int, hardness: float) -> None:
    middle, width = reach.middle, reach.width
    middle.count = width.count = 3
    bend = (8 + 10 * hardness if kind == BENDS else 5.0) * (1 if happens(dice, 0.5) else -1)
    for index in range(3):
        middle.points[index] = WIDTH / 2 + bend * uniform(dice, 0.6, 1.0) * (1 if index == 1 else -1)
        width.points[index] = uniform(dice, 112.0, 122.0) - (0 if kind == ISLAND else 12 + 12 * hardness)
    if kind == NARROWS:
        width.points[1] = uniform(dice, 72.0, 80.0) - 14 * hardness
    if kind == ISLAND:
        island = reach.islands[0]
        reach.island_count = 1
        island.lane, island.y = uniform(dice, 0.42, 0.58), uniform(dice, 28.0, 36.0)
        island.radius = uniform(dice, 11.0, 16.0)
    elif happens(dice, 0.4 * hardness):
        reach.weave = uniform(dice, 0.3, 0.6)


@rule
def stir_water(reach: Reach, dice: Dice, kind: int, hardness: float) -> None:
    strength = 0.5 + 0.5 * hardness
    if kind == MIDSTREAM:
        reach.midstream = 0.5 * strength
    elif kind == SURGE:
        reach.surge = 0.5 * strength
    elif kind == RAPIDS:
        rapid = reach.rapids[0]
        reach.rapid_count = 1
        rapid.top, rapid.boost = uniform(dice, 15.0, 45.0), 0.8 * strength
        rapid.bottom = rapid.top + 30
    else:
        reach.eddy_count = 2
        for index in range(2):
            eddy = reach.eddies[index]
            eddy.y, eddy.radius = uniform(dice, 60.0, 72.0), 13.0
            eddy.x = river.lane_x(reach, float(index), eddy.y, eddy.radius + 2)
            eddy.spin = strength * (1 - 2 * index)
