"""The rules of River Nibbler. The classic game is one plain stage, with one life and no goal."""

from typing import Final

from coverdisk.core.chance import seed_dice, uniform
from coverdisk.core.compiling import rare_rule, rule
from coverdisk.core.records import Array
from coverdisk.games.nibbler.rules import river, shapes
from coverdisk.games.nibbler.rules.constants import (
    ARRIVED,
    ARRIVING,
    ARRIVING_TIME,
    CHEERING,
    CHEERING_TIME,
    CLEARED,
    COLLECTED,
    CRASHED,
    FINISHED,
    FULL,
    HEIGHT,
    LIFE_EARNED,
    LIVES,
    MAX_WORTH,
    MISSED,
    REFUSED,
    REVIVED,
    ROCK,
    RUN_STEP,
    SAFE_TIME,
    SINKING,
    SINKING_TIME,
    SLOWED,
    SPLASHED,
)
from coverdisk.games.nibbler.rules.contact import boundary_met, touches
from coverdisk.games.nibbler.rules.endless import invent
from coverdisk.games.nibbler.rules.launching import gone, launch_hazard, launch_plus, plus_x
from coverdisk.games.nibbler.rules.shapes import Pose, pose_of
from coverdisk.games.nibbler.rules.state import Move, Reach, State, Tuning

PRECISION: Final = 0.5
_HALF: Final = PRECISION / FULL  # of a rate, for each unit of input
LEAN_RATE: Final = 0.1  # the share of the way to its new angle that his tail swings in a tick
TREADING_WRIGGLE: Final = 8  # degrees a tick
SWIMMING_WRIGGLE: Final = 17
GRACE: Final = 15  # ticks of safe time that are kept while he is inside a rock


@rule
def start(state: State, tuning: Tuning, seed: int) -> None:
    state.seed = seed
    state.lives = 1 if tuning.classic else LIVES
    begin_stage(state, tuning)


@rule
def step(state: State, moves: Array[Move], tuning: Tuning) -> None:
    reach = river.reach_of(state, tuning)
    was = pose_of(state.nibbles)
    if state.wait_left == 0:
        choose_precision(state, moves[0], tuning)
        swim(state, moves[0], reach, tuning)
    now = pose_of(state.nibbles)
    struck = drift_hazards(state, reach, tuning, was, now)
    if state.wait_left > 0:
        wait(state, reach, tuning)
        return
    edge = boundary_met(was, now, reach)
    if drift_plus(state, reach, tuning, was, now):
        collect(state, reach, tuning)
    if state.safe_left > 0:
        shelter(state, was, struck, edge != 0)
    elif (struck or edge) and not state.events & CLEARED:
        crash(state, ROCK if struck else edge)


@rule
def choose_precision(state: State, move: Move, tuning: Tuning) -> None:
    """Held, the key slows him until it is let go. Tapped between strokes, it slows the next one."""
    nibbles = state.nibbles
    # No `if`, `and` or `or`: the processor cannot guess a learning agent's keys, and a wrong guess is slow.
    held, stroking = move.precise != 0, (move.across | move.down) != 0
    pressed = held > nibbles.held
    spent = (held & stroking) | (nibbles.stroking > stroking)
    state.events |= pressed * (SLOWED if tuning.precision else REFUSED)
    nibbles.tapped = (nibbles.tapped ^ pressed) > spent
    nibbles.held, nibbles.stroking = held, stroking
    nibbles.slow = tuning.precision & (held | nibbles.tapped)


@rule
def swim(state: State, move: Move, reach: Reach, tuning: Tuning) -> None:
    """Precision halves his own speed, and not the current. While he is safe, the current spares him."""
    nibbles = state.nibbles
    halves = 2 - nibbles.slow  # of his rate. Whole numbers, and no `if`: see `choose_precision`
    across, down = 0.0, tuning.snake_drift * reach.current
    if state.safe_left > 0:
        down = 0.0
    elif not reach.plain:
        across, down = river.push(reach, tuning, nibbles.x, nibbles.y, state.tick)
    nibbles.x = nibbles.x + across + move.across * halves * (_HALF * tuning.x_rate)
    nibbles.y = nibbles.y + down + move.down * halves * (_HALF * tuning.y_rate)
    # A lean left to dwindle would reach the slow, subnormal numbers.
    lean = 0.0 if abs(nibbles.lean) < 1e-6 else nibbles.lean
    nibbles.lean = (1 - LEAN_RATE) * lean - move.across * halves * (_HALF * LEAN_RATE)
    nibbles.phase += SWIMMING_WRIGGLE if nibbles.stroking else TREADING_WRIGGLE


@rule
def drift_hazards(state: State, reach: Reach, tuning: Tuning, was: Pose, now: Pose) -> bool:
    """Returns whether one of them struck Nibbles."""
    struck = False
    for index in range(reach.rocks + reach.logs):
        hazard = state.hazards[index]
        if gone(hazard):
            launch_hazard(state, reach, tuning, index)
            continue
        dx, dy = 0.0, tuning.rock_drift * reach.rock_pace
        if reach.plain:
            dy *= reach.current
        else:
            dy *= river.pace(reach, hazard.lane, hazard.y, state.tick)
            dx = river.lane_x(reach, hazard.lane, hazard.y + dy, hazard.radius) - hazard.x
        hazard.x += dx
        hazard.y += dy
        struck |= touches(was, now, hazard, dx, dy)
        if gone(hazard):
            state.events |= SPLASHED
    return struck


@rule
def drift_plus(state: State, reach: Reach, tuning: Tuning, was: Pose, now: Pose) -> bool:
    """Returns whether Nibbles reached it."""
    plus = state.plus
    dx, dy = 0.0, tuning.plus_drift
    if reach.plain:
        dy *= reach.current
    else:
        dy *= river.pace(reach, plus.lane, plus.y, state.tick)
        dx = plus_x(reach, plus, plus.y + dy) - plus.x
    plus.x += dx
    plus.y += dy
    if touches(was, now, plus, dx, dy):
        return True
    if gone(plus):
        state.events |= MISSED
        state.tally.missed += 1
        state.run = 0
        launch_plus(state, reach, tuning)
    return False


@rule
def worth_of_next(state: State, tuning: Tuning) -> int:
    """The points for the next plus."""
    return 1 if tuning.classic else min(1 + state.run // RUN_STEP, MAX_WORTH)


@rule
def collect(state: State, reach: Reach, tuning: Tuning) -> None:
    points, tally = worth_of_next(state, tuning), state.tally
    state.events |= COLLECTED
    state.score += points
    state.pluses += 1
    state.run += 1
    state.best_run = max(state.best_run, state.run)
    tally.score += points
    tally.pluses += 1
    if state.plus.outline == shapes.HEART:
        state.events |= LIFE_EARNED
        state.lives += 1
    launch_plus(state, reach, tuning)
    if tally.pluses == reach.goal:
        state.events |= CLEARED
        state.interlude, state.wait_left = CHEERING, CHEERING_TIME


@rule
def shelter(state: State, was: Pose, struck: bool, stopped: bool) -> None:
    """In the safe time hazards pass him by, and the edges of the water only stop him."""
    nibbles = state.nibbles
    if stopped:
        nibbles.x, nibbles.y, nibbles.lean, nibbles.phase = was
    state.safe_left = max(state.safe_left - 1, GRACE if struck else 0)


@rule
def crash(state: State, cause: int) -> None:
    state.events |= CRASHED
    state.cause = cause
    state.lives -= 1
    state.run = 0
    state.tally.crashes += 1
    state.interlude, state.wait_left = SINKING, SINKING_TIME
    if state.lives == 0:
        state.outcome = cause


@rule
def wait(state: State, reach: Reach, tuning: Tuning) -> None:
    state.wait_left -= 1
    state.nibbles.phase += TREADING_WRIGGLE
    if state.wait_left > 0:
        return
    ended, state.interlude = state.interlude, 0
    if ended == SINKING:
        state.events |= REVIVED
        enter_water(state, reach, tuning)
    elif ended == ARRIVING:
        state.tally.began = state.tick + 1
    elif state.stage + 1 == tuning.stage_count:
        state.outcome = FINISHED
    else:
        state.events |= ARRIVED
        state.stage += 1
        begin_stage(state, tuning)
        state.interlude, state.wait_left = ARRIVING, ARRIVING_TIME


@rare_rule
def begin_stage(state: State, tuning: Tuning) -> None:
    """Each stage has dice of its own, so it opens alike however the one before it went."""
    if tuning.endless:
        invent(state.invented, state.dice, state.seed, state.stage)
    reach, tally = river.reach_of(state, tuning), state.tally
    seed_dice(state.dice, state.seed, 2 * state.stage)
    tally.pluses = tally.missed = tally.crashes = tally.score = 0
    state.fairway = uniform(state.dice, 0.0, 1.0)
    for index in range(reach.rocks + reach.logs):
        state.hazards[index].y = 2 * HEIGHT
    enter_water(state, reach, tuning)


@rule
def enter_water(state: State, reach: Reach, tuning: Tuning) -> None:
    nibbles = state.nibbles
    nibbles.x, nibbles.y, nibbles.lean = river.along(reach.middle, reach.start), reach.start, 0.0
    nibbles.tapped = nibbles.slow = False
    state.safe_left = 0 if tuning.classic else SAFE_TIME
    launch_plus(state, reach, tuning)
