"""The rules of Slam: serving, scoring and winning."""

from typing import Final

from coverdisk.core.chance import below, seed_dice
from coverdisk.core.compiling import rule
from coverdisk.core.maths import length
from coverdisk.core.records import Array
from coverdisk.games.slam.rules import physics
from coverdisk.games.slam.rules.constants import (
    FIXED_SPOTS,
    FLEW_OFF,
    GOAL,
    GRAIN,
    HALF_LENGTH,
    HALF_WIDTH,
    LOST,
    PADDLE_START,
    SERVED,
    SPOTS,
    STALLED,
    TICK,
    TICK_RATE,
    TOUCHING,
    VARIED_SPOTS,
    WON,
)
from coverdisk.games.slam.rules.geometry import facing
from coverdisk.games.slam.rules.obstacles import BARE_TABLE, drive_barrier
from coverdisk.games.slam.rules.state import Move, Obstacles, Point, State, Tuning

SERVE_TICKS: Final = TICK_RATE
SERVE_ROOM: Final = TOUCHING + 0.005  # between the centres of the served puck and the paddle


@rule
def start(state: State, tuning: Tuning, seed: int) -> None:
    seed_dice(state.dice, seed, 0)
    for seat in range(2):
        state.paddles[seat].y = -PADDLE_START * facing(seat)
    for index in range(tuning.obstacles.barrier_count):
        slider, track = state.sliders[index], tuning.obstacles.tracks[index]
        slider.x, slider.y = track.start.x, track.start.y
    give_serve(state, below(state.dice, 2), tuning)
    serve(state, tuning)


@rule
def step(state: State, moves: Array[Move], tuning: Tuning) -> None:
    if tuning.obstacles.depth:
        step_among(tuning.obstacles, state, moves, tuning)
    else:  # given a constant, the compiler drops all that obstacles need
        step_among(BARE_TABLE[0], state, moves, tuning)


@rule
def step_among(obstacles: Obstacles, state: State, moves: Array[Move], tuning: Tuning) -> None:
    for index in range(obstacles.barrier_count):
        drive_barrier(state, index, obstacles)
    for seat in range(2):
        physics.drive_paddle(state, seat, moves[seat], obstacles, tuning)
    if state.wait:
        physics.coast(state, obstacles, TICK)
        state.wait -= 1
        if state.wait == 0:
            serve(state, tuning)
        return

    puck = state.puck
    half = half_of(puck.y)
    puck.vx *= 1.0 - tuning.drag * TICK
    puck.vy *= 1.0 - tuning.drag * TICK
    physics.play_out(state, obstacles, tuning)
    state.dwell = state.dwell + 1 if half_of(puck.y) == half else 0
    if state.events & GOAL:
        concede(state, half, tuning)
    elif state.events & FLEW_OFF:
        give_serve(state, 1 - state.striker, tuning)
    elif state.dwell >= tuning.stall_seconds * TICK_RATE:
        state.events |= STALLED
        give_serve(state, 1 - half, tuning)


@rule
def half_of(y: float) -> int:
    """The seat in whose half a place lies."""
    return int(y > 0.0)


@rule
def concede(state: State, seat: int, tuning: Tuning) -> None:
    scorer = state.paddles[1 - seat]
    scorer.points += 1
    give_serve(state, seat, tuning)
    if scorer.points >= tuning.points_to_win:
        state.outcome = LOST if seat == 0 else WON


@rule
def give_serve(state: State, seat: int, tuning: Tuning) -> None:
    state.server = seat
    state.wait = SERVE_TICKS
    if tuning.varied_serve:
        state.spot = FIXED_SPOTS + below(state.dice, VARIED_SPOTS)


@rule
def serving_spot(state: State, tuning: Tuning) -> Point:
    """The spot that was drawn or, if the server's paddle is standing on it, the next that is free."""
    paddle, first = state.paddles[state.server], SPOTS * state.server
    for skipped in range(SPOTS):
        spot = tuning.spots[first + (state.spot + skipped) % SPOTS]
        if length(spot.x - paddle.x, spot.y - paddle.y) >= SERVE_ROOM:
            break
    return spot


@rule
def serve(state: State, tuning: Tuning) -> None:
    puck, spot = state.puck, serving_spot(state, tuning)
    puck.x, puck.y, puck.vx, puck.vy = spot.x, spot.y, 0.0, 0.0
    state.wait = state.dwell = 0
    state.striker = state.server
    state.events |= SERVED


@rule
def aim_at(move: Move, x: float, y: float) -> None:
    """Fill in the move that asks for a place in a seat's own coordinates."""
    move.x = int(min(max(1.0, (x + HALF_WIDTH) * GRAIN + 0.5), GRAIN))
    move.y = int(min(max(1.0, (y + HALF_LENGTH) * GRAIN + 0.5), GRAIN))


def score(state: State, tuning: Tuning) -> float:
    """Seat 0's lead."""
    return state.paddles[0].points - state.paddles[1].points
