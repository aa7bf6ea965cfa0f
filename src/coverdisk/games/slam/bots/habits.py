"""The opponents' habits: when each takes hold, and where it leads the paddle.

Whether a habit has hold depends on the game's state alone, so the view can show it, in a replay too.
"""

from typing import Final, get_args

from coverdisk.core.compiling import rule
from coverdisk.core.maths import sine
from coverdisk.games.slam.content.personality import Habit
from coverdisk.games.slam.rules.constants import TICK_RATE
from coverdisk.games.slam.rules.state import State
from coverdisk.games.slam.rules.step import half_of

HABITS: Final[tuple[Habit, ...]] = get_args(Habit)
NONE, ADMIRES, DOZES, MIRRORS, PACES, RUSHES, GUESSES, SHOWBOATS = range(len(HABITS))

DOZE_AFTER: Final = 3 * TICK_RATE // 2  # ticks for which the other player has kept the puck
RUSH_AFTER: Final = TICK_RATE
PACE_AFTER: Final = TICK_RATE
SHOWBOAT_FOR: Final = TICK_RATE // 4  # ticks after the other player's puck is put down

ASIDE: Final = 0.3  # metres from the middle: well clear of the goal
BEAT: Final = 0.22  # how far each way a pacing player goes
LEAN: Final = 0.07  # and a guessing one
RUSH_TO: Final = -0.3
MIRRORING: Final = 1.0  # of the puck's distance from the middle
PACING: Final = 1  # degrees of its round trip each tick


@rule
def has_hold(habit: int, state: State, seat: int) -> bool:
    """Whether the player in `seat` is giving way to their habit."""
    if habit == NONE:
        return False
    if state.wait:
        return habit in (ADMIRES, SHOWBOATS) and state.server != seat
    if half_of(state.puck.y) == seat:
        return False
    unplayed = state.puck.vx == state.puck.vy == 0.0
    if habit == ADMIRES:
        return state.striker == seat or unplayed
    if habit == DOZES:
        return state.dwell > DOZE_AFTER
    if habit == RUSHES:
        return state.dwell > RUSH_AFTER
    if habit == PACES:
        return state.dwell > PACE_AFTER
    if habit == SHOWBOATS:
        return unplayed and state.dwell < SHOWBOAT_FOR
    return True


@rule
def led_to(habit: int, home_y: float, puck_x: float, last_shot: float, tick: int) -> tuple[float, float]:
    """Where a player whose habit has hold waits. `last_shot` is the side that they last had to defend."""
    if habit == MIRRORS:
        return MIRRORING * puck_x, home_y
    if habit == PACES:
        return BEAT * sine(PACING * tick), home_y
    if habit == RUSHES:
        return 0.6 * puck_x, RUSH_TO
    if habit == GUESSES:
        return LEAN * last_shot, home_y
    return ASIDE, home_y
