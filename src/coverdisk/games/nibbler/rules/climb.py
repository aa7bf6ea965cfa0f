"""The climb to the source: a stair of pools, with a fall to leap at the head of each.

Floods come over the fall, and sweep Nibbles back unless he is in the lee of a boulder. The pluses lie
still, and lead him from one lee to the next. The last one in a pool is at the foot of the fall.
"""

from typing import Final

import numpy as np

from coverdisk.core.chance import below, happens
from coverdisk.core.compiling import rare_rule, rule
from coverdisk.core.maths import clamp
from coverdisk.games.nibbler.rules import shapes
from coverdisk.games.nibbler.rules.constants import (
    BOULDERS,
    FLOOD_ROSE,
    LEAPING,
    LEAPING_TIME,
    LEAPT,
    REACTION,
    SLOWEST,
    TOP,
    WIDTH,
)
from coverdisk.games.nibbler.rules.contact import touches
from coverdisk.games.nibbler.rules.launching import renew_plus
from coverdisk.games.nibbler.rules.shapes import Pose
from coverdisk.games.nibbler.rules.state import Climb, State, Thing, Tuning

FOOT: Final = 13.0  # of the fall. It stops him, and does no harm
LEE_LENGTH: Final = 28.0  # of the still water below a boulder
LEE_MARGIN: Final = 2.0  # by which that is wider than the boulder, on each side
CUSHION: Final = 7.0  # of water below a boulder, which keeps his nose off it
REST: Final = 13.5  # below a boulder: where he lands, and where a plus lies

# Speeds, as shares of the rate at which he swims upriver
CURRENT: Final = 0.4
FLOOD_PUSH: Final = 1.55
FLOOD_SPEED: Final = 1.9

FLOOD_LENGTH: Final = 64.0
DASH: Final = 100.0  # between floods he has time to react twice, and to swim this far in still water
HASTE: Final = 6.0  # by which that shortens in each pool,
SHORTEST_DASH: Final = 76.0  # down to this
RISING_TIME: Final = 50  # ticks for which a flood can be seen and heard before it comes

_ROWS: Final = np.array([50.0, 36.0, 21.0])  # of the boulders
_COURSES: Final = np.array(
    [[46, 72, 98, 120], [74, 46, 98, 120], [62, 112, 86, 44], [88, 116, 58, 36], [78, 108, 50, 76]],
    np.float64,
)
"""For each pool in turn, the x of its boulders and then of the foot of its fall. It may be mirrored."""


@rule
def swimming_rate(tuning: Tuning) -> float:
    return max(tuning.y_rate, SLOWEST)


@rule
def flood_period(climb: Climb, tuning: Tuning) -> int:
    dash = max(DASH - HASTE * (climb.pool - 1), SHORTEST_DASH)
    return 2 * REACTION + int((dash + FLOOD_LENGTH / FLOOD_SPEED) / swimming_rate(tuning))


@rule
def flood_front(climb: Climb, tuning: Tuning, ahead: float) -> float:
    """How far down the latest flood will have come, `ahead` ticks from now."""
    return TOP + (climb.clock + ahead) % flood_period(climb, tuning) * FLOOD_SPEED * swimming_rate(tuning)


@rule
def next_flood(climb: Climb, tuning: Tuning, y: float) -> float:
    """From the row `y` down to the front of the first flood that has not wholly passed it."""
    beyond = flood_front(climb, tuning, 0.0) - y
    apart = flood_period(climb, tuning) * FLOOD_SPEED * swimming_rate(tuning)
    return beyond if beyond < FLOOD_LENGTH else beyond - apart


@rule
def in_lee(boulder: Thing, x: float, y: float) -> bool:
    return (
        abs(x - boulder.x) < boulder.radius + LEE_MARGIN and 0 < y - boulder.y < boulder.radius + LEE_LENGTH
    )


@rare_rule
def push(state: State, tuning: Tuning, x: float, y: float, ahead: int) -> float:
    """How far down the water carries him in a tick, `ahead` ticks from now."""
    for index in range(BOULDERS):
        boulder = state.hazards[index]
        if in_lee(boulder, x, y):
            gap = y - shapes.NOSE - boulder.y - boulder.radius
            return tuning.y_rate * clamp(1 - (gap - 1) / (CUSHION - 1), 0.0, 1.0)
    flooded = 0 <= flood_front(state.climb, tuning, float(ahead)) - y < FLOOD_LENGTH
    return tuning.y_rate * (FLOOD_PUSH if flooded else CURRENT)


@rule
def resting_place(boulder: Thing) -> tuple[float, float]:
    return boulder.x, boulder.y + boulder.radius + REST


@rule
def lay_plus(state: State, tuning: Tuning) -> None:
    plus, onward = state.plus, state.climb.pluses + 1
    renew_plus(state, tuning)
    plus.x, plus.y = (
        resting_place(state.hazards[onward]) if onward < BOULDERS else (state.climb.foot, FOOT + 1)
    )


@rare_rule
def leap(state: State, tuning: Tuning) -> None:
    """Into the next pool, where he lands in a lee while a flood goes by."""
    climb, nibbles = state.climb, state.nibbles
    course, mirrored = climb.pool % len(_COURSES), happens(state.dice, 0.5)
    for index in range(BOULDERS):
        boulder = state.hazards[index]
        boulder.x, boulder.y = across_pool(course, index, mirrored), _ROWS[index]
        boulder.radius = tuning.pool.rock_size
        boulder.outline = shapes.FIRST_ROCK + below(state.dice, shapes.ROCK_SHAPES)
    climb.pool, climb.pluses, climb.foot = climb.pool + 1, 0, across_pool(course, BOULDERS, mirrored)
    climb.clock = flood_period(climb, tuning) - LEAPING_TIME
    state.events |= LEAPT
    state.interlude, state.wait_left, state.safe_left = LEAPING, LEAPING_TIME, 0
    nibbles.x, nibbles.y = resting_place(state.hazards[0])
    nibbles.lean = 0.0
    lay_plus(state, tuning)


@rule
def across_pool(course: int, index: int, mirrored: bool) -> float:
    x = float(_COURSES[course, index])
    return WIDTH - x if mirrored else x


@rare_rule
def flow(state: State, tuning: Tuning, was: Pose, now: Pose) -> bool:
    """Move the flood on. Returns whether Nibbles struck a boulder."""
    climb, period, struck = state.climb, flood_period(state.climb, tuning), False
    climb.clock = (climb.clock + 1) % period
    if climb.clock == period - RISING_TIME:
        state.events |= FLOOD_ROSE
    for index in range(BOULDERS):
        struck |= touches(was, now, state.hazards[index], 0.0, 0.0)
    return struck
