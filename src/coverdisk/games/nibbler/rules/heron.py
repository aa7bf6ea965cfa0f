"""The heron. It wades after Nibbles, marks a place in the water, and a moment later strikes there."""

from typing import Final

from coverdisk.core.compiling import rare_rule, rule
from coverdisk.core.maths import length
from coverdisk.games.nibbler.rules import river, shapes
from coverdisk.games.nibbler.rules.constants import HERON_AIMED, HERON_STRUCK, LIP
from coverdisk.games.nibbler.rules.contact import touches
from coverdisk.games.nibbler.rules.launching import time_to_dodge
from coverdisk.games.nibbler.rules.shapes import Pose
from coverdisk.games.nibbler.rules.state import Heron, Reach, State, Tuning

# What it is doing
STALKING: Final = 0
AIMING: Final = 1
RECOVERING: Final = 2

WADING_PACE: Final = 0.36  # as a share of Nibbles' rate
ASIDE: Final = 28.0  # it stands this far to one side of him,
BEHIND: Final = 19.0  # and this far downriver, where it hides nothing that is coming
NECK: Final = 42.0  # it takes aim when he is this near
STRIKE_RADIUS: Final = 9.0
MIDRIFF: Final = 5.0  # it aims this far below his head,
FURTHEST_LEAD: Final = 15.0  # and up to this much further for the current

# Ticks
FIRST_LOOK: Final = 180  # for which it stands and watches him arrive
RECOVERY: Final = 45
PATIENCE: Final = 100  # from recovering to its next aim
HESITATION: Final = 10  # beyond the time that he needs to dodge


@rule
def perch(heron: Heron, reach: Reach) -> None:
    """It begins on the first island, or else on the right bank."""
    heron.doing, heron.ticks_left = STALKING, FIRST_LOOK
    heron.x, heron.y = river.banks(reach, reach.start)[1] + 4, reach.start
    if reach.island_count:
        heron.x, heron.y = reach.islands[0].x, reach.islands[0].y - 4


@rare_rule
def hunt(state: State, reach: Reach, tuning: Tuning, pose: Pose) -> bool:
    """Returns whether it caught Nibbles."""
    heron = state.heron
    heron.ticks_left = max(heron.ticks_left - 1, 0)
    if heron.doing == STALKING:
        stalk(state, reach, tuning)
    elif heron.ticks_left == 0 and heron.doing == AIMING:
        state.events |= HERON_STRUCK
        heron.doing, heron.ticks_left = RECOVERING, RECOVERY
        return touches(pose, pose, heron.mark, 0.0, 0.0)
    elif heron.ticks_left == 0:
        heron.doing, heron.ticks_left = STALKING, PATIENCE
    return False


@rule
def stalk(state: State, reach: Reach, tuning: Tuning) -> None:
    """It leaves him alone while he is safe or cannot swim, and during a jam."""
    heron, nibbles = state.heron, state.nibbles
    if state.wait_left > 0 or state.jam.clock > 0 or heron.ticks_left > PATIENCE:
        return
    dx = nibbles.x + (ASIDE if heron.x > nibbles.x else -ASIDE) - heron.x
    dy = min(nibbles.y + BEHIND, LIP - 8) - heron.y
    share = min(1.0, WADING_PACE * tuning.x_rate / max(length(dx, dy), 1e-6))
    heron.x += share * dx
    heron.y += share * dy
    within_reach = length(nibbles.x - heron.x, nibbles.y - heron.y) <= NECK
    if within_reach and heron.ticks_left == 0 and state.safe_left == 0:
        take_aim(state, reach, tuning)


@rule
def aiming_time(tuning: Tuning) -> int:
    return int(time_to_dodge(STRIKE_RADIUS, tuning)) + HESITATION


@rule
def aimed(heron: Heron, tuning: Tuning) -> float:
    """How far its aim has come: more than 0 from the start, and 1 on the tick before it strikes."""
    return 1 - (heron.ticks_left - 1) / aiming_time(tuning) if heron.doing == AIMING else 0.0


@rule
def take_aim(state: State, reach: Reach, tuning: Tuning) -> None:
    """It allows for half of the current, so that neither drifting nor holding his place will save him."""
    heron, mark = state.heron, state.heron.mark
    state.events |= HERON_AIMED
    heron.doing, heron.ticks_left = AIMING, aiming_time(tuning)
    drift = min(heron.ticks_left * tuning.snake_drift * reach.current / 2, FURTHEST_LEAD)
    mark.x, mark.y = state.nibbles.x, state.nibbles.y + MIDRIFF + drift
    mark.radius, mark.outline = STRIKE_RADIUS, shapes.DISC
