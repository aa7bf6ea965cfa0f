"""What a computer player knows of the puck: an old glimpse, and a guess at where it has gone since.

Everything here is in the player's own coordinates, with its goal at negative y.
"""

import math
from typing import Final

from coverdisk.core.compiling import rule
from coverdisk.games.slam.geometry import PUCK_X, PUCK_Y
from coverdisk.games.slam.state import Body, Tuning

GLANCE: Final = 6  # ticks between looks at the puck, and between plans
GLIMPSES: Final = 8  # enough to span the longest reaction time
OFF_TABLE: Final = 9.0  # the y of a glimpse in which there was no puck


@rule
def fold(place: float, speed: float, limit: float, bounce: float) -> tuple[float, float]:
    """Bring a place that is past a rail back to where the rebounds would leave it."""
    for _ in range(3):
        if abs(place) <= limit:
            break
        rail = math.copysign(limit, place)
        place, speed = rail - (place - rail) * bounce, -speed * bounce
    return place, speed


@rule
def foresee(puck: Body, time: float, tuning: Tuning) -> tuple[float, float, float, float]:
    """The place and speed after `time`, on a bare table with square corners and no goals."""
    slowing = max(0.0, 1.0 - 0.5 * tuning.drag * time)
    vx, vy = puck.vx * slowing, puck.vy * slowing
    x, vx = fold(puck.x + vx * time, vx * slowing, PUCK_X, tuning.rail_bounce)
    y, vy = fold(puck.y + vy * time, vy * slowing, PUCK_Y, tuning.rail_bounce)
    return x, y, vx, vy


@rule
def crossing(puck: Body, y: float, tuning: Tuning) -> float:
    """Where a puck that is coming this way will cross a line across the table."""
    return fold(puck.x + puck.vx * (y - puck.y) / puck.vy, 0.0, PUCK_X, tuning.rail_bounce)[0]
