"""How things move during a tick.

Everything travels in straight lines from one contact to the next, so the puck cannot be found on the
wrong side of anything. What pinches the puck gives way.
"""

from typing import Final

from coverdisk.core.chance import happens
from coverdisk.core.compiling import rare_rule, rule
from coverdisk.core.maths import length
from coverdisk.games.slam.rules import geometry
from coverdisk.games.slam.rules.constants import (
    BARRIER,
    BUMPER,
    FLEW_OFF,
    GOAL,
    GRAIN,
    HALF_LENGTH,
    HALF_WIDTH,
    HIT,
    PADDLE_RADIUS,
    POST,
    POST_Y,
    PUCK_RADIUS,
    RAIL,
    TICK,
    TICK_RATE,
    TOUCHING,
)
from coverdisk.games.slam.rules.geometry import (
    HAIR,
    NEVER,
    Touch,
    at_most,
    confine,
    facing,
    sooner,
    time_to_circle,
    unit,
    within_a_tick,
)
from coverdisk.games.slam.rules.obstacles import among_obstacles, obstacle_touch, turn_back
from coverdisk.games.slam.rules.state import Move, Obstacles, Paddle, State, Tuning

JAM: Final = 24  # contacts in one tick: the puck is wedged, and stops
LEAST_REBOUND: Final = 0.01  # m/s
CORNER_LIFT: Final = 0.08  # of its speed. Without it, a puck that follows a corner touches it endlessly
POST_BOUNCE: Final = 0.75
FLY_OFF_SPEED: Final = 0.6  # of the top speed, straight into a rail
FLY_OFF_CHANCE: Final = 0.3


@rule
def next_touch(state: State, obstacles: Obstacles) -> Touch:
    """The puck's next contact. One that is more than a tick away may be missed."""
    puck = state.puck
    touch = Touch(NEVER, 0, 0, 0.0, 0.0)
    if not geometry.clear_of_edge(puck.x, puck.y, puck.vx, puck.vy):
        time, kind, nx, ny = geometry.time_to_edge(puck.x, puck.y, puck.vx, puck.vy)
        goal = Touch(geometry.time_to_limit(puck.y, puck.vy, POST_Y), GOAL, 0, 0.0, 0.0)
        touch = sooner(Touch(time, kind, 0, nx, ny), goal)
    for seat in range(2):
        paddle = state.paddles[seat]
        x, y, vx, vy = puck.x - paddle.x, puck.y - paddle.y, puck.vx - paddle.vx, puck.vy - paddle.vy
        # The second test decides a touch that rounding puts at the very end of the tick.
        if within_a_tick(x, y, vx, vy, TOUCHING) and abs(y) <= TOUCHING + abs(vy) * TICK:
            time = time_to_circle(x, y, vx, vy, TOUCHING)
            touch = sooner(touch, Touch(time, HIT, seat, x + vx * time, y + vy * time))
    if among_obstacles(puck.y, puck.vy, PUCK_RADIUS, obstacles):
        touch = sooner(touch, obstacle_touch(puck, PUCK_RADIUS, state, obstacles))
    return touch


@rule
def head_for(paddle: Paddle, x: float, y: float, side: float, tuning: Tuning) -> None:
    """Set a paddle's speed for this tick, toward a place in its own coordinates."""
    x, y = confine(x, y)
    vx, vy = (x * side - paddle.x) * TICK_RATE, (y * side - paddle.y) * TICK_RATE
    paddle.vx, paddle.vy = vx, vy
    if vx * vx + vy * vy > tuning.paddle_speed * tuning.paddle_speed:  # alone, `at_most` waits for a root
        paddle.vx, paddle.vy = at_most(vx, vy, tuning.paddle_speed)


@rule
def drive_paddle(state: State, seat: int, move: Move, obstacles: Obstacles, tuning: Tuning) -> None:
    paddle, side = state.paddles[seat], facing(seat)
    x = move.x * (1 / GRAIN) - HALF_WIDTH if move.x else paddle.x * side
    y = move.y * (1 / GRAIN) - HALF_LENGTH if move.y else paddle.y * side
    head_for(paddle, x, y, side, tuning)
    if among_obstacles(paddle.y, tuning.paddle_speed, PADDLE_RADIUS, obstacles):
        skirt_obstacles(paddle, side, state, tuning)


@rule
def skirt_obstacles(paddle: Paddle, side: float, state: State, tuning: Tuning) -> None:
    """A paddle slides along the first obstacle in its way, and stops at a second."""
    touch = obstacle_touch(paddle, PADDLE_RADIUS, state, tuning.obstacles)
    if touch.time >= TICK:
        return
    nx, ny = unit(touch.nx, touch.ny)
    # A shade more than the depth to which it would sink, so that it clears the same obstacle.
    depth = HAIR - min(0.0, paddle.vx * nx + paddle.vy * ny) * (TICK - touch.time)
    x, y = paddle.x + paddle.vx * TICK + depth * nx, paddle.y + paddle.vy * TICK + depth * ny
    head_for(paddle, x * side, y * side, side, tuning)
    share = min(1.0, obstacle_touch(paddle, PADDLE_RADIUS, state, tuning.obstacles).time * TICK_RATE)
    paddle.vx *= share
    paddle.vy *= share


@rule
def coast(state: State, obstacles: Obstacles, time: float) -> None:
    """Move the paddles and barriers."""
    for seat in range(2):
        paddle = state.paddles[seat]
        paddle.x += paddle.vx * time
        paddle.y += paddle.vy * time
    for index in range(obstacles.barrier_count):
        slider = state.sliders[index]
        slider.x += slider.vx * time
        slider.y += slider.vy * time


@rule
def glide(state: State, obstacles: Obstacles, time: float) -> None:
    """Move everything."""
    puck = state.puck
    puck.x += puck.vx * time
    puck.y += puck.vy * time
    coast(state, obstacles, time)


@rule
def play_out(state: State, obstacles: Obstacles, tuning: Tuning) -> None:
    """Move everything to the end of the tick, or the puck until it leaves the table."""
    touch = next_touch(state, obstacles)
    if touch.time < TICK:
        play_contacts(state, touch, tuning)
    else:
        glide(state, obstacles, TICK)


@rare_rule
def play_contacts(state: State, touch: Touch, tuning: Tuning) -> None:
    """Play out a tick that has a contact, of which `touch` is the first."""
    obstacles, left = tuning.obstacles, TICK
    contacts = touched = 0
    while touch.time < left:
        glide(state, obstacles, touch.time)
        left -= touch.time
        contacts += 1
        mover = mover_flag(touch)
        touched_again = (touched & mover) != 0
        collide(state, touch, touched_again or contacts >= JAM, tuning)
        touched |= mover
        if contacts >= JAM:
            state.puck.vx = state.puck.vy = 0.0
        if state.events & (GOAL | FLEW_OFF):
            coast(state, obstacles, left)
            return
        touch = next_touch(state, obstacles)
    glide(state, obstacles, left)


@rule
def mover_flag(touch: Touch) -> int:
    """A flag of its own for each paddle and each barrier, and none for what cannot move."""
    if touch.kind == HIT:
        return 1 << touch.which
    return 4 << touch.which if touch.kind == BARRIER else 0


@rule
def collide(state: State, touch: Touch, pinched: bool, tuning: Tuning) -> None:
    """A paddle or barrier that meets the puck twice in a tick is pinching it: it yields, and deadens it."""
    puck = state.puck
    vx, vy, bounce, least = 0.0, 0.0, tuning.rail_bounce, LEAST_REBOUND
    if touch.kind == GOAL:
        state.events |= GOAL
        return
    if touch.kind == HIT:
        paddle = state.paddles[touch.which]
        if pinched:
            paddle.vx = paddle.vy = 0.0
        else:
            paddle.hits += 1
        vx, vy, bounce = paddle.vx, paddle.vy, tuning.paddle_bounce
        state.striker = touch.which
    elif touch.kind == BARRIER:
        slider = state.sliders[touch.which]
        if pinched and slider.vx * touch.nx + slider.vy * touch.ny > 0.0:
            turn_back(state, touch.which, tuning.obstacles)
        elif pinched:
            slider.vx = slider.vy = 0.0
        vx, vy = slider.vx, slider.vy
    elif touch.kind == POST:
        bounce = POST_BOUNCE
    elif touch.kind == RAIL and touch.nx * touch.ny != 0.0:
        least = max(least, CORNER_LIFT * length(puck.vx, puck.vy))

    nx, ny = unit(touch.nx, touch.ny)
    closing = (vx - puck.vx) * nx + (vy - puck.vy) * ny
    report(state, touch.kind, closing)
    if touch.kind == RAIL and flies_off(state, closing, tuning):
        state.events |= FLEW_OFF
        return
    rebound = max(least, -closing, 0.0 if pinched else bounce * closing)
    change = closing + rebound + (tuning.bumper_kick if touch.kind == BUMPER else 0.0)
    puck.vx, puck.vy = at_most(puck.vx + change * nx, puck.vy + change * ny, tuning.top_speed)


@rule
def flies_off(state: State, closing: float, tuning: Tuning) -> bool:
    return (
        tuning.fly_off and closing > FLY_OFF_SPEED * tuning.top_speed and happens(state.dice, FLY_OFF_CHANCE)
    )


@rule
def report(state: State, kind: int, closing: float) -> None:
    if state.events == 0 or closing > state.impact:
        state.impact = max(0.0, closing)
        state.contact.x, state.contact.y = state.puck.x, state.puck.y
    state.events |= kind
