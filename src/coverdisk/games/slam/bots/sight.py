"""What a computer player knows of the puck: an old glimpse, and a guess at where it has gone since.

Everything here is in the player's own coordinates, with its goal at negative y.
"""

import math
from typing import Final

from coverdisk.core.compiling import rule
from coverdisk.core.maths import clamp
from coverdisk.games.slam.rules.constants import CORNER_Y
from coverdisk.games.slam.rules.geometry import (
    NEVER,
    PUCK_X,
    heads_into_circle,
    time_to_barrier,
    time_to_edge,
)
from coverdisk.games.slam.rules.state import Body, Obstacles, State, Tuning

GLANCE: Final = 6  # ticks between looks at the puck, and between plans
GLIMPSES: Final = 8  # enough to span the longest reaction time
REBOUNDS: Final = 5  # the most that it can think through
WELL_WIDE: Final = 0.065  # metres from an obstacle to the middle of a puck that passes it
OFF_TABLE: Final = 9.0  # the y of a glimpse in which there was no puck


@rule
def foresee(puck: Body, time: float, tuning: Tuning) -> tuple[float, float, float, float]:
    """The place and speed after `time`, knowing of rails and posts but not of obstacles or paddles."""
    slowing = max(0.0, 1.0 - 0.5 * tuning.drag * time)
    x, y, vx, vy = puck.x, puck.y, puck.vx * slowing, puck.vy * slowing
    for _ in range(REBOUNDS):
        if max(abs(x + vx * time) - PUCK_X, abs(y + vy * time) - CORNER_Y) <= 0.0:
            break
        until, _, nx, ny = time_to_edge(x, y, vx, vy)
        if until >= time:
            break
        x, y, time = x + vx * until, y + vy * until, time - until
        change = -(1.0 + tuning.rail_bounce) * (vx * nx + vy * ny)
        vx, vy = vx + change * nx, vy + change * ny
    return clamp(x + vx * time, -PUCK_X, PUCK_X), y + vy * time, vx * slowing, vy * slowing


@rule
def way_is_clear(x: float, y: float, vx: float, vy: float, state: State, obstacles: Obstacles) -> bool:
    """Whether a puck on this line, in the table's coordinates, would pass well wide of every obstacle."""
    blocked = False
    for index in range(obstacles.bumper_count):
        bumper = obstacles.bumpers[index]
        blocked |= heads_into_circle(x - bumper.x, y - bumper.y, vx, vy, bumper.radius + WELL_WIDE)
    for index in range(obstacles.barrier_count):
        at, track = state.sliders[index], obstacles.tracks[index]
        blocked |= time_to_barrier(x - at.x, y - at.y, vx - at.vx, vy - at.vy, track, WELL_WIDE) < NEVER
    return not blocked


@rule
def crossing(puck: Body, y: float, tuning: Tuning) -> float:
    """Where a puck that is coming this way will cross a line across the table."""
    x = puck.x + puck.vx * (y - puck.y) / puck.vy
    for _ in range(REBOUNDS):
        if abs(x) <= PUCK_X:
            break
        rail = math.copysign(PUCK_X, x)
        x = rail - (x - rail) * tuning.rail_bounce
    return x
