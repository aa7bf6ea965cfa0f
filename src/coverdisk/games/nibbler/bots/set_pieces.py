"""Where a bot wants to be during a jam, and in a pool of the climb."""

from typing import Final

from coverdisk.core.compiling import rule
from coverdisk.core.maths import sign
from coverdisk.games.nibbler.rules import climb, jam, river, shapes
from coverdisk.games.nibbler.rules.constants import BOULDERS, JAM_ROWS
from coverdisk.games.nibbler.rules.state import Reach, State, Tuning

OVERSHOOT: Final = 3.0  # it aims this far past a plus that lies still, so that a long stroke cannot miss it
MARGIN: Final = 45.0  # ticks that it wants in hand, beyond those that a dash between floods should take


@rule
def next_gap(state: State, reach: Reach, tuning: Tuning, ticks: float) -> tuple[float, float]:
    """Under the gap of the first row that will not have passed him, `ticks` from now."""
    radius, speed = jam.raft_radius(reach), jam.rush(reach, tuning)
    for row in range(JAM_ROWS):
        if jam.row_y(state.jam, row, state.jam.clock + ticks, speed) < state.nibbles.y + shapes.LENGTH:
            return river.lane_x(reach, jam.lane_of(state.jam.rows[row].gap), reach.start, radius), reach.start
    return river.along(reach.middle, reach.start), reach.start


@rule
def next_lee(state: State, tuning: Tuning) -> tuple[float, float]:
    """At the plus. If he is sheltered, and a flood would catch him on the way there, it is where he is."""
    nibbles, plus, rate = state.nibbles, state.plus, climb.swimming_rate(tuning)
    past_plus = plus.x + OVERSHOOT * sign(plus.x - nibbles.x), plus.y - OVERSHOOT
    dash = MARGIN + max(abs(plus.x - nibbles.x), (nibbles.y - plus.y) / (1 - climb.CURRENT)) / rate
    speed = climb.FLOOD_SPEED * rate
    calm = climb.flood_period(state.climb, tuning) - climb.FLOOD_LENGTH / speed
    if -climb.next_flood(state.climb, tuning, plus.y) / speed >= min(dash, calm - MARGIN):
        return past_plus
    for index in range(BOULDERS):
        if climb.in_lee(state.hazards[index], nibbles.x, nibbles.y):
            return climb.resting_place(state.hazards[index])
    return past_plus
