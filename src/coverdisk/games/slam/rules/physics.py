"""How things move during a tick.

Everything travels in straight lines from one contact to the next, so the puck cannot be found on the
wrong side of anything. What pinches the puck gives way.
"""

from typing import Final, NamedTuple

from coverdisk.core.chance import happens
from coverdisk.core.compiling import rare_rule, rule
from coverdisk.core.maths import length
from coverdisk.games.slam.rules import geometry
from coverdisk.games.slam.rules.constants import (
    BARRIER,
    BARRIER_RADIUS,
    BUMPER,
    CORNER_Y,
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
    NEVER,
    at_most,
    confine,
    facing,
    off_barrier,
    time_to_circle,
    unit,
)
from coverdisk.games.slam.rules.state import Body, Move, Paddle, State, Track, Tuning

HAIR: Final = 1e-6  # metres: more than any rounding
JAM: Final = 24  # contacts in one tick: the puck is wedged, and stops
LEAST_REBOUND: Final = 0.01  # m/s
CORNER_LIFT: Final = 0.08  # of its speed. Without it, a puck that follows a corner touches it endlessly
POST_BOUNCE: Final = 0.75
FLY_OFF_SPEED: Final = 0.6  # of the top speed, straight into a rail
FLY_OFF_CHANCE: Final = 0.3


class Touch(NamedTuple):
    time: float
    kind: int
    """The event that it raises."""
    which: int
    """The number of the paddle or barrier."""
    nx: float
    ny: float
    """The way from the thing touched to the circle, at any length."""


@rule
def sooner(first: Touch, second: Touch) -> Touch:
    return second if second.time < first.time else first


@rule
def within_a_tick(x: float, y: float, vx: float, vy: float, radius: float) -> bool:
    """Whether a point could reach a circle round the origin in this tick. It spares most exact tests."""
    reach = radius + (abs(vx) + abs(vy)) * TICK + HAIR
    return x * x + y * y <= reach * reach


@rule
def among_obstacles(body: Body, radius: float, tuning: Tuning) -> bool:
    """Whether a body comes, in this tick, into the band of the table that holds the obstacles."""
    depth = tuning.obstacle_depth
    return depth > 0.0 and abs(body.y) - abs(body.vy) * TICK <= depth + radius + HAIR


@rule
def time_to_near_barrier(x: float, y: float, vx: float, vy: float, track: Track, radius: float) -> float:
    x_off, y_off = off_barrier(x, y, track)
    if within_a_tick(x_off, y_off, vx, vy, BARRIER_RADIUS + radius):
        return geometry.time_to_barrier(x, y, vx, vy, track, radius)
    return NEVER


@rule
def obstacle_touch(body: Body, radius: float, state: State, tuning: Tuning) -> Touch:
    """The first obstacle in a body's way. One that is more than a tick away may be missed."""
    touch = Touch(NEVER, 0, 0, 0.0, 0.0)
    for index in range(tuning.bumper_count):
        bumper = tuning.bumpers[index]
        x, y = body.x - bumper.x, body.y - bumper.y
        if not within_a_tick(x, y, body.vx, body.vy, bumper.radius + radius):
            continue
        time = time_to_circle(x, y, body.vx, body.vy, bumper.radius + radius)
        if time < touch.time:
            touch = Touch(time, BUMPER, 0, x + body.vx * time, y + body.vy * time)
    for index in range(tuning.barrier_count):
        slider, track = state.sliders[index], tuning.tracks[index]
        x, y, vx, vy = body.x - slider.x, body.y - slider.y, body.vx - slider.vx, body.vy - slider.vy
        time = time_to_near_barrier(x, y, vx, vy, track, radius)
        if time < touch.time:
            nx, ny = off_barrier(x + vx * time, y + vy * time, track)
            touch = Touch(time, BARRIER, index, nx, ny)
    return touch


@rule
def next_touch(state: State, tuning: Tuning) -> Touch:
    """The puck's next contact. One that is more than a tick away may be missed."""
    puck = state.puck
    touch = Touch(NEVER, 0, 0, 0.0, 0.0)
    if abs(puck.x + puck.vx * TICK) > geometry.PUCK_X or abs(puck.y) + abs(puck.vy) * TICK > CORNER_Y:
        time, kind, nx, ny = geometry.time_to_edge(puck.x, puck.y, puck.vx, puck.vy)
        goal = Touch(geometry.time_to_limit(puck.y, puck.vy, POST_Y), GOAL, 0, 0.0, 0.0)
        touch = sooner(Touch(time, kind, 0, nx, ny), goal)
    for seat in range(2):
        paddle = state.paddles[seat]
        x, y, vx, vy = puck.x - paddle.x, puck.y - paddle.y, puck.vx - paddle.vx, puck.vy - paddle.vy
        if abs(y) <= TOUCHING + abs(vy) * TICK:
            time = time_to_circle(x, y, vx, vy, TOUCHING)
            touch = sooner(touch, Touch(time, HIT, seat, x + vx * time, y + vy * time))
    if among_obstacles(puck, PUCK_RADIUS, tuning):
        touch = sooner(touch, obstacle_touch(puck, PUCK_RADIUS, state, tuning))
    return touch


@rule
def head_for(paddle: Paddle, x: float, y: float, side: float, tuning: Tuning) -> None:
    """Set a paddle's speed for this tick, toward a place in its own coordinates."""
    x, y = confine(x, y)
    vx, vy = (x * side - paddle.x) * TICK_RATE, (y * side - paddle.y) * TICK_RATE
    paddle.vx, paddle.vy = at_most(vx, vy, tuning.paddle_speed)


@rule
def drive_paddle(state: State, seat: int, move: Move, tuning: Tuning) -> None:
    paddle, side = state.paddles[seat], facing(seat)
    x = move.x * (1 / GRAIN) - HALF_WIDTH if move.x else paddle.x * side
    y = move.y * (1 / GRAIN) - HALF_LENGTH if move.y else paddle.y * side
    head_for(paddle, x, y, side, tuning)
    if among_obstacles(paddle, PADDLE_RADIUS, tuning):
        skirt_obstacles(paddle, side, state, tuning)


@rule
def skirt_obstacles(paddle: Paddle, side: float, state: State, tuning: Tuning) -> None:
    """A paddle slides along the first obstacle in its way, and stops at a second."""
    touch = obstacle_touch(paddle, PADDLE_RADIUS, state, tuning)
    if touch.time >= TICK:
        return
    nx, ny = unit(touch.nx, touch.ny)
    # A shade more than the depth to which it would sink, so that it clears the same obstacle.
    depth = HAIR - min(0.0, paddle.vx * nx + paddle.vy * ny) * (TICK - touch.time)
    x, y = paddle.x + paddle.vx * TICK + depth * nx, paddle.y + paddle.vy * TICK + depth * ny
    head_for(paddle, x * side, y * side, side, tuning)
    share = min(1.0, obstacle_touch(paddle, PADDLE_RADIUS, state, tuning).time * TICK_RATE)
    paddle.vx *= share
    paddle.vy *= share


@rule
def along_track(track: Track, phase: int) -> tuple[float, float]:
    """A barrier eases from one end of its track to the other, and back."""
    share = 1.0 - abs(1.0 - 2.0 * phase / track.period)
    share *= share * (3.0 - 2.0 * share)
    start, end = track.start, track.end
    return start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share


@rule
def turn_back(state: State, index: int, tuning: Tuning) -> None:
    slider, period = state.sliders[index], tuning.tracks[index].period
    slider.vx = slider.vy = 0.0
    slider.phase = (period + 1 - slider.phase) % period


@rule
def drive_barrier(state: State, index: int, tuning: Tuning) -> None:
    """A barrier turns back from a paddle in its way."""
    slider, track = state.sliders[index], tuning.tracks[index]
    slider.phase = slider.phase + 1 if slider.phase + 1 < track.period else 0
    x, y = along_track(track, slider.phase)
    slider.vx, slider.vy = (x - slider.x) * TICK_RATE, (y - slider.y) * TICK_RATE
    for seat in range(2):
        paddle = state.paddles[seat]
        if not among_obstacles(paddle, PADDLE_RADIUS, tuning):
            continue
        x, y = paddle.x - slider.x, paddle.y - slider.y
        if time_to_near_barrier(x, y, -slider.vx, -slider.vy, track, PADDLE_RADIUS) < TICK:
            turn_back(state, index, tuning)


@rule
def coast(state: State, tuning: Tuning, time: float) -> None:
    """Move the paddles and barriers."""
    for seat in range(2):
        paddle = state.paddles[seat]
        paddle.x += paddle.vx * time
        paddle.y += paddle.vy * time
    for index in range(tuning.barrier_count):
        slider = state.sliders[index]
        slider.x += slider.vx * time
        slider.y += slider.vy * time


@rule
def play_out(state: State, tuning: Tuning) -> None:
    """Move everything to the end of the tick, or the puck until it leaves the table."""
    puck, left = state.puck, TICK
    contacts = touched = 0
    while not state.events & (GOAL | FLEW_OFF):
        touch = next_touch(state, tuning)
        time = min(touch.time, left)
        puck.x += puck.vx * time
        puck.y += puck.vy * time
        coast(state, tuning, time)
        if touch.time >= left:
            return
        left -= time
        contacts += 1
        mover = mover_flag(touch)
        touched_again = (touched & mover) != 0
        collide(state, touch, touched_again or contacts >= JAM, tuning)
        touched |= mover
        if contacts >= JAM:
            puck.vx = puck.vy = 0.0
    coast(state, tuning, left)


@rule
def mover_flag(touch: Touch) -> int:
    """A flag of its own for each paddle and each barrier, and none for what cannot move."""
    if touch.kind == HIT:
        return 1 << touch.which
    return 4 << touch.which if touch.kind == BARRIER else 0


@rare_rule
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
            turn_back(state, touch.which, tuning)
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
