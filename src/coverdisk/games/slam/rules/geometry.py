"""When a circle that moves in a straight line first touches each shape on the table.

Only a closing circle makes contact, and one that rounding has left a hair inside makes it at once.
So nothing ever has to be pushed back out.
"""

import math
from typing import Final, NamedTuple

from coverdisk.core.compiling import rule
from coverdisk.core.maths import clamp, length
from coverdisk.games.slam.rules.constants import (
    BARRIER_RADIUS,
    CORNER_RADIUS,
    CORNER_X,
    CORNER_Y,
    HALF_LENGTH,
    HALF_WIDTH,
    PADDLE_RADIUS,
    POST,
    POST_RADIUS,
    POST_X,
    POST_Y,
    PUCK_RADIUS,
    RAIL,
    TICK,
)
from coverdisk.games.slam.rules.state import Track

NEVER: Final = 1e9  # seconds
HAIR: Final = 1e-6  # metres: more than any rounding

# The limits of the puck's centre, and of a paddle's
PUCK_X: Final = HALF_WIDTH - PUCK_RADIUS
PUCK_Y: Final = HALF_LENGTH - PUCK_RADIUS
PUCK_ARC: Final = CORNER_RADIUS - PUCK_RADIUS
PADDLE_X: Final = HALF_WIDTH - PADDLE_RADIUS
PADDLE_Y: Final = HALF_LENGTH - PADDLE_RADIUS
PADDLE_ARC: Final = CORNER_RADIUS - PADDLE_RADIUS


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
def facing(seat: int) -> float:
    """Multiplying by this turns the table's coordinates into a seat's own, and back."""
    return 1.0 - 2.0 * seat


@rule
def unit(x: float, y: float) -> tuple[float, float]:
    size = max(length(x, y), 1e-12)
    return x / size, y / size


@rule
def at_most(x: float, y: float, limit: float) -> tuple[float, float]:
    if x * x + y * y <= limit * limit:
        return x, y
    scale = limit / length(x, y)
    return x * scale, y * scale


@rule
def confine(x: float, y: float) -> tuple[float, float]:
    """The nearest place for a paddle in its own half, in its own coordinates."""
    out, back = abs(x) - CORNER_X, y + CORNER_Y
    if min(out, -back) > 0.0:
        out, back = at_most(out, back, PADDLE_ARC)
        return math.copysign(CORNER_X + out, x), back - CORNER_Y
    return clamp(x, -PADDLE_X, PADDLE_X), clamp(y, -PADDLE_Y, -PADDLE_RADIUS)


@rule
def clear_of_edge(x: float, y: float, vx: float, vy: float) -> bool:
    """Whether a puck is sure to meet no rail or post in this tick. It spares most exact tests."""
    out, up = max(0.0, abs(x + vx * TICK) - CORNER_X), max(0.0, abs(y) + abs(vy) * TICK - CORNER_Y)
    return out * out + up * up < (PUCK_ARC - HAIR) * (PUCK_ARC - HAIR)


@rule
def approach(x: float, y: float, vx: float, vy: float, radius: float) -> tuple[float, float, float]:
    """Terms of the equation for a point's meeting a circle round the origin. The last is its discriminant."""
    closing = -(x * vx + y * vy)
    gap = x * x + y * y - radius * radius
    return closing, gap, closing * closing - (vx * vx + vy * vy) * gap


@rule
def within_a_tick(x: float, y: float, vx: float, vy: float, radius: float) -> bool:
    """Whether a point could reach a circle round the origin in this tick. It spares most exact tests.

    The square of its distance falls no faster than it does now. That holds for any convex shape.
    """
    closing, gap, _ = approach(x, y, vx, vy, radius)
    return gap <= 2 * TICK * max(closing, 0.0) + HAIR


@rule
def heads_into_circle(x: float, y: float, vx: float, vy: float, radius: float) -> bool:
    closing, _, square = approach(x, y, vx, vy, radius)
    return min(closing, square) > 0.0


@rule
def time_to_circle(x: float, y: float, vx: float, vy: float, radius: float) -> float:
    """For a point outside a circle round the origin."""
    closing, gap, square = approach(x, y, vx, vy, radius)
    if square < 0.0 or closing <= 0.0:
        return NEVER
    return max(0.0, gap / (closing + math.sqrt(square)))


@rule
def time_to_arc(x: float, y: float, vx: float, vy: float) -> float:
    """For a puck inside the circle of a corner, measured from its centre."""
    speed_squared, outward = vx * vx + vy * vy, x * vx + y * vy
    square = outward * outward - speed_squared * (x * x + y * y - PUCK_ARC * PUCK_ARC)
    return max(0.0, (math.sqrt(max(0.0, square)) - outward) / speed_squared)


@rule
def time_to_limit(place: float, speed: float, limit: float) -> float:
    """For a point between `-limit` and `limit`."""
    return NEVER if abs(speed) < 1e-12 else max(0.0, (math.copysign(limit, speed) - place) / speed)


@rule
def time_to_rail(x: float, y: float, vx: float, vy: float) -> tuple[float, float, float]:
    """The time, and the direction in which the rail then faces. The mouth of a goal has no rail."""
    to_side, to_end = time_to_limit(x, vx, PUCK_X), time_to_limit(y, vy, PUCK_Y)
    time = min(to_side, to_end)
    end_x, end_y = x + vx * time, y + vy * time
    if time < NEVER and abs(end_x) > CORNER_X and abs(end_y) > CORNER_Y:
        x, y = x - math.copysign(CORNER_X, end_x), y - math.copysign(CORNER_Y, end_y)
        time = time_to_arc(x, y, vx, vy)
        nx, ny = unit(-x - vx * time, -y - vy * time)
        return time, nx, ny
    if to_side < to_end:
        return time, -math.copysign(1.0, end_x), 0.0
    return (time if abs(end_x) >= POST_X else NEVER), 0.0, -math.copysign(1.0, end_y)


@rule
def time_to_edge(x: float, y: float, vx: float, vy: float) -> tuple[float, int, float, float]:
    """The first rail or near post: the time, its event, and the direction in which it faces."""
    time, nx, ny = time_to_rail(x, y, vx, vy)
    kind, reach = RAIL, POST_RADIUS + PUCK_RADIUS
    y -= math.copysign(POST_Y, y)
    for across in (x - POST_X, x + POST_X):
        until = time_to_circle(across, y, vx, vy, reach)
        if until < time:
            time, kind, nx, ny = until, POST, (across + vx * until) / reach, (y + vy * until) / reach
    return time, kind, nx, ny


@rule
def off_barrier(x: float, y: float, track: Track) -> tuple[float, float]:
    """The way to a point, measured from a barrier's middle, from the nearest part of its spine."""
    along = clamp(x * track.axis.x + y * track.axis.y, -track.half_length, track.half_length)
    return x - along * track.axis.x, y - along * track.axis.y


@rule
def time_to_barrier(x: float, y: float, vx: float, vy: float, track: Track, radius: float) -> float:
    """For a circle whose place and speed are measured from the barrier's middle."""
    axis, half, reach = track.axis, track.half_length, radius + BARRIER_RADIUS
    along, along_speed = x * axis.x + y * axis.y, vx * axis.x + vy * axis.y
    off, off_speed = y * axis.x - x * axis.y, vy * axis.x - vx * axis.y
    if off * off_speed < 0.0:
        time = max(0.0, (abs(off) - reach) / max(abs(off_speed), 1e-12))
        if abs(along + along_speed * time) <= half:
            return time
    return min(
        time_to_circle(along - half, off, along_speed, off_speed, reach),
        time_to_circle(along + half, off, along_speed, off_speed, reach),
    )
