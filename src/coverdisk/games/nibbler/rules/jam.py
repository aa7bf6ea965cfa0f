"""The log jam. Rafts of logs pack across the river, and then tear loose a row at a time.

Each row has one gap. No plus or rock comes until the last row has gone over the fall.
"""

from typing import Final

from coverdisk.core.chance import below
from coverdisk.core.compiling import rare_rule, rule
from coverdisk.games.nibbler.rules import river, shapes
from coverdisk.games.nibbler.rules.constants import (
    HEIGHT,
    JAM_BROKE,
    JAM_PLACES,
    JAM_RAFTS,
    JAM_ROWS,
    JAMMED,
    LIP,
    REACTION,
    SLOWEST,
    TOP,
)
from coverdisk.games.nibbler.rules.contact import touches
from coverdisk.games.nibbler.rules.launching import gone
from coverdisk.games.nibbler.rules.shapes import Pose
from coverdisk.games.nibbler.rules.state import Jam, Reach, State, Tuning

FRONT: Final = 27.0  # where the first row comes to rest
PACKING: Final = 8.5  # from one row at rest to the next
SLIDE: Final = 45.0  # how far upriver of their places the rows begin
FORMING_TIME: Final = 110  # ticks
RUSH: Final = 1.2  # the speed of a loose row, as a multiple of a rock's
IN_A_ROW: Final = JAM_PLACES - 1


@rule
def is_due(state: State, reach: Reach) -> bool:
    """The jams part the stage's pluses evenly, so the last plus brings the last jam."""
    return reach.jams > 0 and state.tally.pluses * reach.jams >= (state.jam.count + 1) * reach.goal


@rule
def raft_radius(reach: Reach) -> float:
    return river.extremes(reach.width)[1] / (2 * JAM_PLACES)


@rule
def lane_of(place: int) -> float:
    return place / (JAM_PLACES - 1)


@rule
def rush(reach: Reach, tuning: Tuning) -> float:
    return max(RUSH * tuning.rock_drift * reach.rock_pace * reach.current, SLOWEST)


@rule
def row_y(jam: Jam, row: int, clock: float, speed: float) -> float:
    """Where a row is at any time on the jam's clock."""
    to_come = max(0.0, 1 - clock / FORMING_TIME)
    loose_for = max(0.0, clock - jam.rows[row].breaks_at)
    return FRONT - PACKING * row - SLIDE * to_come * to_come + speed * loose_for


@rule
def hold_back_rocks(state: State, reach: Reach, tuning: Tuning) -> float:
    """Those that are not yet in view never come. Returns the ticks that the others need to reach the fall."""
    highest = LIP
    for index in range(reach.rocks + reach.logs):
        hazard = state.hazards[index]
        if hazard.y + hazard.radius < TOP:
            hazard.y = 2 * HEIGHT
        highest = min(highest, hazard.y)
    return (LIP - highest) * RUSH / rush(reach, tuning)


@rare_rule
def form(state: State, reach: Reach, tuning: Tuning) -> None:
    """A row holds until what went before it has passed him, and he has had time to swim to its gap."""
    jam, radius = state.jam, raft_radius(reach)
    state.events |= JAMMED
    jam.clock, jam.count = 1, jam.count + 1
    crossing = 2 * radius / max(tuning.x_rate, SLOWEST)  # ticks from one place to the next
    passing = (shapes.LENGTH + 2 * shapes.RAFT_GIRTH * radius) / rush(reach, tuning)
    breaks_at = max(FORMING_TIME + REACTION + 2 * crossing, hold_back_rocks(state, reach, tuning))
    gap = below(state.dice, JAM_PLACES)
    for row in range(JAM_ROWS):
        jam.rows[row].gap, jam.rows[row].breaks_at = gap, int(breaks_at)
        for index in range(IN_A_ROW):
            raft = jam.rafts[row * IN_A_ROW + index]
            raft.lane, raft.radius = lane_of(index if index < gap else index + 1), radius
            raft.outline = shapes.FIRST_RAFT + below(state.dice, shapes.RAFT_SHAPES)
            raft.y = row_y(jam, row, 0.0, 0.0)
            raft.x = river.lane_x(reach, raft.lane, raft.y, radius)
        before, gap = gap, (gap + 1 + below(state.dice, JAM_PLACES - 1)) % JAM_PLACES
        breaks_at += passing + REACTION + abs(gap - before) * crossing


@rare_rule
def drift_rafts(state: State, reach: Reach, tuning: Tuning, was: Pose, now: Pose) -> bool:
    """Returns whether one of them struck Nibbles."""
    jam, struck = state.jam, False
    jam.clock += 1
    for index in range(JAM_RAFTS):
        raft, row = jam.rafts[index], index // IN_A_ROW
        if jam.clock == jam.rows[row].breaks_at:
            state.events |= JAM_BROKE
        if not gone(raft):
            y = row_y(jam, row, float(jam.clock), rush(reach, tuning))
            x = river.lane_x(reach, raft.lane, y, raft.radius)
            dx, dy, raft.x, raft.y = x - raft.x, y - raft.y, x, y
            struck |= touches(was, now, raft, dx, dy)
    return struck


@rule
def has_passed(jam: Jam) -> bool:
    return gone(jam.rafts[JAM_RAFTS - 1])
