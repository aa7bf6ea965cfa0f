"""Bumpers and barriers: which one a body will touch first, and how the barriers slide."""

from typing import Final

from coverdisk.core.compiling import rule
from coverdisk.core.records import blank
from coverdisk.games.slam.rules.constants import (
    BARRIER,
    BARRIER_RADIUS,
    BUMPER,
    PADDLE_RADIUS,
    TICK,
    TICK_RATE,
)
from coverdisk.games.slam.rules.geometry import (
    HAIR,
    NEVER,
    Touch,
    off_barrier,
    time_to_barrier,
    time_to_circle,
    within_a_tick,
)
from coverdisk.games.slam.rules.state import Body, Obstacles, State, Track

BARE_TABLE: Final = blank(Obstacles)
"""In an array, because compiled code can read no other constant record."""


@rule
def among_obstacles(y: float, speed: float, radius: float, obstacles: Obstacles) -> bool:
    """Whether a circle can come, in this tick, into the band of the table that holds the obstacles."""
    return obstacles.depth > 0.0 and abs(y) - abs(speed) * TICK <= obstacles.depth + radius + HAIR


@rule
def time_to_near_barrier(x: float, y: float, vx: float, vy: float, track: Track, radius: float) -> float:
    x_off, y_off = off_barrier(x, y, track)
    if within_a_tick(x_off, y_off, vx, vy, BARRIER_RADIUS + radius):
        return time_to_barrier(x, y, vx, vy, track, radius)
    return NEVER


@rule
def obstacle_touch(body: Body, radius: float, state: State, obstacles: Obstacles) -> Touch:
    """The first obstacle in a body's way. One that is more than a tick away may be missed."""
    touch = Touch(NEVER, 0, 0, 0.0, 0.0)
    for index in range(obstacles.bumper_count):
        bumper = obstacles.bumpers[index]
        x, y = body.x - bumper.x, body.y - bumper.y
        if not within_a_tick(x, y, body.vx, body.vy, bumper.radius + radius):
            continue
        time = time_to_circle(x, y, body.vx, body.vy, bumper.radius + radius)
        if time < touch.time:
            touch = Touch(time, BUMPER, 0, x + body.vx * time, y + body.vy * time)
    for index in range(obstacles.barrier_count):
        slider, track = state.sliders[index], obstacles.tracks[index]
        x, y, vx, vy = body.x - slider.x, body.y - slider.y, body.vx - slider.vx, body.vy - slider.vy
        time = time_to_near_barrier(x, y, vx, vy, track, radius)
        if time < touch.time:
            nx, ny = off_barrier(x + vx * time, y + vy * time, track)
            touch = Touch(time, BARRIER, index, nx, ny)
    return touch


@rule
def along_track(track: Track, phase: int) -> tuple[float, float]:
    """A barrier eases from one end of its track to the other, and back."""
    share = 1.0 - abs(1.0 - 2.0 * phase / track.period)
    share *= share * (3.0 - 2.0 * share)
    start, end = track.start, track.end
    return start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share


@rule
def turn_back(state: State, index: int, obstacles: Obstacles) -> None:
    slider, period = state.sliders[index], obstacles.tracks[index].period
    slider.vx = slider.vy = 0.0
    slider.phase = (period + 1 - slider.phase) % period


@rule
def drive_barrier(state: State, index: int, obstacles: Obstacles) -> None:
    """A barrier turns back from a paddle in its way."""
    slider, track = state.sliders[index], obstacles.tracks[index]
    slider.phase = slider.phase + 1 if slider.phase + 1 < track.period else 0
    x, y = along_track(track, slider.phase)
    slider.vx, slider.vy = (x - slider.x) * TICK_RATE, (y - slider.y) * TICK_RATE
    for seat in range(2):
        paddle = state.paddles[seat]
        if not among_obstacles(paddle.y, paddle.vy, PADDLE_RADIUS, obstacles):
            continue
        x, y = paddle.x - slider.x, paddle.y - slider.y
        if time_to_near_barrier(x, y, -slider.vx, -slider.vy, track, PADDLE_RADIUS) < TICK:
            turn_back(state, index, obstacles)
