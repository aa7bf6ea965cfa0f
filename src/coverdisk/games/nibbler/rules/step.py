"""The rules of River Nibbler. The classic game is one plain stage, with one life and no goal."""

from typing import Final

from coverdisk.core.chance import seed_dice, uniform
from coverdisk.core.compiling import rare_rule, rule
from coverdisk.core.records import Array
from coverdisk.games.nibbler.rules import classic, climb, heron, jam, river, shapes
from coverdisk.games.nibbler.rules.constants import (
    ARRIVED,
    ARRIVING,
    ARRIVING_TIME,
    BOULDERS,
    CHEERING,
    CHEERING_TIME,
    CLEARED,
    COLLECTED,
    CRASHED,
    FINISHED,
    HEIGHT,
    HERON,
    LEAPT,
    LIFE_EARNED,
    LIVES,
    MAX_WORTH,
    MISSED,
    REVIVED,
    ROCK,
    RUN_STEP,
    SAFE_TIME,
    SINKING,
    SINKING_TIME,
    SPLASHED,
)
from coverdisk.games.nibbler.rules.contact import boundary_met, touches
from coverdisk.games.nibbler.rules.endless import invent
from coverdisk.games.nibbler.rules.launching import gone, launch_hazard, launch_plus, plus_x, renew_plus
from coverdisk.games.nibbler.rules.shapes import Pose, pose_of
from coverdisk.games.nibbler.rules.state import Move, Reach, StageTally, State, Tuning
from coverdisk.games.nibbler.rules.swimming import TREADING_WRIGGLE, choose_precision, swim

GRACE: Final = 15  # ticks of safe time that are kept while he is inside a rock


@rule
def start(state: State, tuning: Tuning, seed: int) -> None:
    state.seed = tuning.river or seed
    state.lives = 1 if tuning.classic else LIVES
    state.counts_stars = tuning.clear_water
    begin_stage(state, tuning)


@rule
def step(state: State, moves: Array[Move], tuning: Tuning) -> None:
    if tuning.classic:  # given its river as a constant, the compiler drops all that the others need
        step_in(classic.REACHES[0], state, moves[0], tuning)
    else:
        step_in(river.reach_of(state, tuning), state, moves[0], tuning)


@rule
def step_in(reach: Reach, state: State, move: Move, tuning: Tuning) -> None:
    was = pose_of(state.nibbles)
    if state.wait_left == 0:
        choose_precision(state, move, tuning)
        swim(state, move, reach, tuning)
    now = pose_of(state.nibbles)
    blow = move_hazards(state, reach, tuning, was, now)
    if state.wait_left > 0:
        wait(state, reach, tuning)
        return
    edge = boundary_met(was, now, reach)
    if jammed(state, reach):
        if jam.has_passed(state.jam):
            state.jam.clock = 0
            go_on(state, reach, tuning)
    elif drift_plus(state, reach, tuning, was, now):
        collect(state, reach, tuning)
    if state.events & LEAPT:
        return
    if state.safe_left > 0:
        shelter(state, was, blow != 0, edge != 0)
    elif (blow or edge) and not state.events & CLEARED:
        crash(state, blow or edge)


@rule
def exposed(state: State) -> bool:
    """Whether a blow would count: as a crash, or by keeping the last of his safe time from running out."""
    return state.wait_left == 0 and state.safe_left <= GRACE


@rule
def jammed(state: State, reach: Reach) -> bool:
    return reach.jams > 0 and state.jam.clock > 0


@rule
def move_hazards(state: State, reach: Reach, tuning: Tuning, was: Pose, now: Pose) -> int:
    """Returns what struck Nibbles, as an outcome, or 0."""
    if reach.pool:
        return ROCK if climb.flow(state, tuning, was, now) else 0
    struck = drift_hazards(state, reach, tuning, was, now)
    if jammed(state, reach):
        struck |= jam.drift_rafts(state, reach, tuning, was, now)
    if reach.heron and heron.hunt(state, reach, tuning, now):
        return HERON
    return ROCK if struck else 0


@rule
def drift_hazards(state: State, reach: Reach, tuning: Tuning, was: Pose, now: Pose) -> bool:
    """Returns whether one of them struck Nibbles."""
    struck = False
    for index in range(reach.rocks + reach.logs):
        hazard = state.hazards[index]
        if gone(hazard):
            if not jammed(state, reach):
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
        struck |= exposed(state) and touches(was, now, hazard, dx, dy)
        if gone(hazard):
            state.events |= SPLASHED
    return struck


@rule
def drift_plus(state: State, reach: Reach, tuning: Tuning, was: Pose, now: Pose) -> bool:
    """Returns whether Nibbles reached it."""
    plus = state.plus
    dx, dy = 0.0, 0.0 if reach.pool else tuning.plus_drift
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
    if reach.pool:
        climb_on(state, tuning)
    elif jam.is_due(state, reach):
        renew_plus(state, tuning)
        jam.form(state, reach, tuning)
    else:
        go_on(state, reach, tuning)


@rule
def go_on(state: State, reach: Reach, tuning: Tuning) -> None:
    """To the next plus. After the last one, to the climb or the next stage."""
    launch_plus(state, reach, tuning)
    if state.tally.pluses == reach.goal:
        if reach.falls:
            climb.leap(state, tuning)
        else:
            clear_stage(state)


@rule
def climb_on(state: State, tuning: Tuning) -> None:
    """To the next lee, or up the fall. Above the last fall is the source."""
    state.climb.pluses += 1
    if state.climb.pluses < BOULDERS:
        climb.lay_plus(state, tuning)
    elif state.climb.pool < tuning.stages[state.stage].falls:
        climb.leap(state, tuning)
    else:
        clear_stage(state)


@rule
def stars_for(tally: StageTally) -> tuple[bool, bool, bool]:
    """A cleared stage has one star for that, one for no crash, and one for no miss."""
    return True, tally.crashes == 0, tally.missed == 0


@rule
def clear_stage(state: State) -> None:
    state.events |= CLEARED
    state.interlude, state.wait_left = CHEERING, CHEERING_TIME
    if state.counts_stars:
        state.stars[state.stage] = sum(stars_for(state.tally))


@rule
def share_done(state: State, tuning: Tuning) -> float:
    """Of the stage's pluses, with those of its climb. The classic game has no end to them."""
    reach = state.invented if tuning.endless else tuning.stages[state.stage]
    return state.tally.pluses / (reach.goal + BOULDERS * reach.falls) if reach.goal else 0.0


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
    elif ended == CHEERING and state.stage + 1 == tuning.stage_count:
        state.outcome = FINISHED
    elif ended == CHEERING:
        state.events |= ARRIVED
        state.stage += 1
        begin_stage(state, tuning)
        state.interlude, state.wait_left = ARRIVING, ARRIVING_TIME


@rare_rule
def begin_stage(state: State, tuning: Tuning) -> None:
    """Each stage has dice of its own, so it opens alike however the one before it went."""
    if tuning.endless:
        invent(state.invented, state.dice, state.seed, state.stage)
    state.climb.pool = state.jam.count = 0
    reach, tally = river.reach_of(state, tuning), state.tally
    seed_dice(state.dice, state.seed, 2 * state.stage)
    tally.pluses = tally.missed = tally.crashes = tally.score = 0
    state.fairway = uniform(state.dice, 0.0, 1.0)
    for index in range(reach.rocks + reach.logs):
        state.hazards[index].y = 2 * HEIGHT
    if reach.heron:
        heron.perch(state.heron, reach)
    enter_water(state, reach, tuning)


@rule
def enter_water(state: State, reach: Reach, tuning: Tuning) -> None:
    nibbles = state.nibbles
    nibbles.x, nibbles.y, nibbles.lean = river.along(reach.middle, reach.start), reach.start, 0.0
    nibbles.tapped = nibbles.slow = False
    state.safe_left = 0 if tuning.classic else SAFE_TIME
    if reach.pool:
        nibbles.x, nibbles.y = climb.resting_place(state.hazards[state.climb.pluses])
    else:
        launch_plus(state, reach, tuning)
