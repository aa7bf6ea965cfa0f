"""Where pluses, rocks and logs come from upriver: always so that the player has a fair chance."""

from typing import Final

from coverdisk.core.chance import below, happens, uniform
from coverdisk.core.compiling import rare_rule, rule
from coverdisk.core.maths import clamp, length, sine
from coverdisk.games.nibbler.rules import shapes
from coverdisk.games.nibbler.rules.constants import (
    HEART_RUN,
    HEIGHT,
    LIP,
    MAX_LIVES,
    REACTION,
    STEEPEST,
    TOP,
    WARNING_TIME,
)
from coverdisk.games.nibbler.rules.river import along, lane_at, lane_x
from coverdisk.games.nibbler.rules.state import Reach, State, Thing, Tuning

LONGEST_DODGE: Final = 180  # ticks: past this, Custom rates are to blame
FAIRWAY: Final = 6.0  # half the width of the way through
FAIRWAY_WANDER: Final = 0.25  # lanes, at each launch
SIZE_STEP: Final = 0.2  # hazards come in the stage's size, and this share smaller or larger
WEAVE_RATE: Final = 7.0  # degrees of a plus's weave for each unit that it drifts
BERTH: Final = 13.0  # of clear water on each side of a plus
BERTH_ABOVE: Final = 22.0
BERTH_BELOW: Final = 22.0
FIRST_CATCH: Final = 34.0  # the rows between which a plus has its berth
LAST_CATCH: Final = 70.0
FURTHEST: Final = 48.0  # across the river from Nibbles, for a plus in clear water
TRIES: Final = 20  # at a clear lane for a plus, before it takes the fairway
_ROW_STEP: Final = 6.0


@rule
def gone(thing: Thing) -> bool:
    return thing.y - thing.radius > LIP


@rule
def nearness(front: float, reach: Reach, tuning: Tuning) -> float:
    """From 0 when a hazard is first marked on the bridge, to 1 when its `front` comes into view."""
    return 1 - (TOP - front) / max(WARNING_TIME * tuning.rock_drift * reach.rock_pace * reach.fastest, 1e-6)


@rule
def plus_x(reach: Reach, plus: Thing, y: float) -> float:
    """A plus keeps far enough from the land for Nibbles to swim under it."""
    weave = (
        reach.weave * min(plus.lane, 1 - plus.lane) * sine(int(WEAVE_RATE * y)) if reach.weave > 0 else 0.0
    )
    return lane_x(reach, plus.lane + weave, y, FAIRWAY)


@rule
def time_to_dodge(radius: float, tuning: Tuning) -> float:
    """Ticks in which to notice a thing of this size, and to swim the whole of its width."""
    return REACTION + min(2 * (radius + shapes.GIRTH) / max(tuning.x_rate, 1e-6), LONGEST_DODGE)


@rare_rule
def crowds(hazard: Thing, plus: Thing, reach: Reach, tuning: Tuning) -> bool:
    """Whether `hazard` will come into the berth round `plus`, as both drift down."""
    gain, y = tuning.rock_drift * reach.rock_pace / max(tuning.plus_drift, 1e-6), max(plus.y, FIRST_CATCH)
    while y <= LAST_CATCH:
        hazard_y = hazard.y + gain * (y - plus.y)
        if -BERTH_ABOVE - hazard.radius < hazard_y - y < BERTH_BELOW + hazard.radius:
            aside = lane_x(reach, hazard.lane, hazard_y, hazard.radius) - plus_x(reach, plus, y)
            if abs(aside) < hazard.radius + BERTH:
                return True
        y += _ROW_STEP
    return False


@rule
def in_clear_water(state: State, reach: Reach, tuning: Tuning) -> bool:
    """Whether the plus will pass near enough to Nibbles, and no hazard will crowd it."""
    if abs(lane_x(reach, state.plus.lane, state.nibbles.y, FAIRWAY) - state.nibbles.x) > FURTHEST:
        return False
    for index in range(reach.rocks + reach.logs):
        if not gone(state.hazards[index]) and crowds(state.hazards[index], state.plus, reach, tuning):
            return False
    return True


@rule
def renew_plus(state: State, tuning: Tuning) -> None:
    """Put the next one out of sight, upriver. It is a heart if the run has earned that."""
    plus, earned = state.plus, not tuning.classic and state.run % HEART_RUN == HEART_RUN - 1
    plus.outline = shapes.HEART if earned and state.lives < MAX_LIVES else shapes.PLUS
    plus.radius, plus.y = shapes.PLUS_SIZE, -shapes.PLUS_SIZE


@rare_rule
def launch_plus(state: State, reach: Reach, tuning: Tuning) -> None:
    """No further from midstream than he can swim before it has passed his starting place."""
    plus = state.plus
    ticks = (reach.start + shapes.LENGTH - TOP) / max(tuning.plus_drift * reach.fastest, 1e-6) - REACTION
    swim = max(0.0, ticks) * tuning.x_rate
    spread = min(0.5, swim / along(reach.width, reach.start))
    renew_plus(state, tuning)
    for _ in range(TRIES):
        plus.lane = 0.5 + uniform(state.dice, -spread, spread)
        if not tuning.clear_water or in_clear_water(state, reach, tuning):
            break
        plus.lane = state.fairway
    plus.x = plus_x(reach, plus, plus.y)


@rule
def far_apart(reach: Reach, hazard: Thing, fairway: float) -> bool:
    """Whether no bend or narrows could bring `hazard` to the lane `fairway`. It spares most exact tests."""
    least = (reach.open_right - reach.open_left - 2 * FAIRWAY) * abs(hazard.lane - fairway)
    needed = (hazard.radius + FAIRWAY) * length(1.0, STEEPEST) + abs(hazard.radius - FAIRWAY)
    return least > needed and reach.island_count == 0


@rule
def blocks(reach: Reach, hazard: Thing, fairway: float) -> bool:
    """Whether `hazard` would come into the lane `fairway` anywhere on its way down."""
    if far_apart(reach, hazard, fairway):
        return False
    before = lane_x(reach, hazard.lane, 0.0, hazard.radius)
    for row in range(1, 2 if reach.plain else int(LIP / _ROW_STEP) + 1):
        x = lane_x(reach, hazard.lane, row * _ROW_STEP, hazard.radius)
        slant = length(1.0, (x - before) / _ROW_STEP)
        if abs(x - lane_x(reach, fairway, row * _ROW_STEP, FAIRWAY)) < (hazard.radius + FAIRWAY) * slant:
            return True
        before = x
    return False


@rule
def shift_fairway(state: State, reach: Reach) -> None:
    """It moves only across open water, so a swimmer can follow it."""
    lane = clamp(state.fairway + uniform(state.dice, -FAIRWAY_WANDER, FAIRWAY_WANDER), 0.0, 1.0)
    for index in range(reach.rocks + reach.logs):
        hazard = state.hazards[index]
        if not gone(hazard) and (
            (hazard.lane < lane) != (hazard.lane < state.fairway) or blocks(reach, hazard, lane)
        ):
            return
    state.fairway = lane


@rare_rule
def launch_hazard(state: State, reach: Reach, tuning: Tuning, index: int) -> None:
    """One that would block the fairway, or crowd the plus, stays below the fall until the next tick."""
    hazard, dice, nibbles = state.hazards[index], state.dice, state.nibbles
    hazard.y = 2 * HEIGHT
    shift_fairway(state, reach)
    scale = 1 + SIZE_STEP * (below(dice, 3) - 1)
    if index < reach.rocks:
        hazard.radius = reach.rock_size * scale
        hazard.outline = shapes.FIRST_ROCK + below(dice, shapes.ROCK_SHAPES)
    else:
        hazard.radius = reach.log_size * scale
        hazard.outline = shapes.FIRST_LOG + below(dice, shapes.LOG_SHAPES)
    hazard.lane = uniform(dice, 0.0, 1.0)
    if happens(dice, reach.aim):
        hazard.lane = state.plus.lane if happens(dice, 0.5) else lane_at(reach, nibbles.x, nibbles.y)
    if blocks(reach, hazard, state.fairway):
        return

    # Far enough upriver for him to dodge it, and behind the others.
    speed = tuning.rock_drift * reach.rock_pace * reach.fastest
    y = min(0.0, nibbles.y - shapes.NOSE - speed * time_to_dodge(hazard.radius, tuning)) - hazard.radius
    spacing = uniform(dice, 0.7, 1.3) * HEIGHT / (reach.rocks + reach.logs)
    for other in range(reach.rocks + reach.logs):
        y = min(y, state.hazards[other].y - spacing)
    hazard.x, hazard.y = lane_x(reach, hazard.lane, y, hazard.radius), y
    if tuning.clear_water and crowds(hazard, state.plus, reach, tuning):
        hazard.y = 2 * HEIGHT
