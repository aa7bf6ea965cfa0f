"""Where pluses, rocks and logs come from upriver: always so that the player has a fair chance."""

from typing import Final

from coverdisk.core.chance import below, happens, uniform
from coverdisk.core.compiling import rare_rule, rule
from coverdisk.core.maths import clamp, length, sine
from coverdisk.games.nibbler.rules import shapes
from coverdisk.games.nibbler.rules.constants import HEART_RUN, HEIGHT, LIP, MAX_LIVES, TOP, WARNING_TIME
from coverdisk.games.nibbler.rules.river import along, lane_at, lane_x
from coverdisk.games.nibbler.rules.state import Reach, State, Thing, Tuning

REACTION: Final = 24  # ticks allowed for noticing something, before any swimming
LONGEST_DODGE: Final = 180  # ticks: past this, Custom rates are to blame
FAIRWAY: Final = 6.0  # half the width of the way through
FAIRWAY_WANDER: Final = 0.25  # lanes, at each launch
SIZE_STEP: Final = 0.2  # hazards come in the stage's size, and this share smaller or larger
WEAVE_RATE: Final = 7.0  # degrees of a plus's weave for each unit that it drifts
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
    weave = reach.weave * min(plus.lane, 1 - plus.lane) * sine(int(WEAVE_RATE * y))
    return lane_x(reach, plus.lane + weave, y, FAIRWAY)


@rare_rule
def launch_plus(state: State, reach: Reach, tuning: Tuning) -> None:
    """No further from midstream than he can swim before it has passed his starting place."""
    plus = state.plus
    ticks = (reach.start + shapes.LENGTH - TOP) / max(tuning.plus_drift * reach.fastest, 1e-6) - REACTION
    swim = max(0.0, ticks) * tuning.x_rate
    spread = min(0.5, swim / along(reach.width, reach.start))
    earned = not tuning.classic and state.run % HEART_RUN == HEART_RUN - 1
    plus.outline = shapes.HEART if earned and state.lives < MAX_LIVES else shapes.PLUS
    plus.radius, plus.y = shapes.PLUS_SIZE, -shapes.PLUS_SIZE
    plus.lane = 0.5 + uniform(state.dice, -spread, spread)
    plus.x = plus_x(reach, plus, plus.y)


@rule
def blocks(reach: Reach, hazard: Thing, fairway: float) -> bool:
    """Whether `hazard` would come into the lane `fairway` anywhere on its way down."""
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
    """One that would block the fairway stays below the fall, and is tried again on the next tick."""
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

    # Far enough upriver for him to notice it and swim the whole of its width, and behind the others.
    dodge = min(2 * (hazard.radius + shapes.GIRTH) / max(tuning.x_rate, 1e-6), LONGEST_DODGE)
    speed = tuning.rock_drift * reach.rock_pace * reach.fastest
    y = min(0.0, nibbles.y - shapes.NOSE - speed * (REACTION + dodge)) - hazard.radius
    spacing = uniform(dice, 0.7, 1.3) * HEIGHT / (reach.rocks + reach.logs)
    for other in range(reach.rocks + reach.logs):
        y = min(y, state.hazards[other].y - spacing)
    hazard.x, hazard.y = lane_x(reach, hazard.lane, y, hazard.radius), y
