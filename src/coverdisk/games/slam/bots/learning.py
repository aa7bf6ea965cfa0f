"""An opponent that learns where its rival shoots, and where they are weak.

It keeps their latest shots, and waits where it would have stopped the most of those that were taken
in a situation like the present one. It keeps its own record in each lane, and favours those that score.
"""

from typing import Annotated, Final

from coverdisk.core.bots import Bot, Mind
from coverdisk.core.chance import draw, uniform
from coverdisk.core.compiling import rule
from coverdisk.core.maths import length, sign
from coverdisk.core.records import Array, Record, Size
from coverdisk.games.slam.bots import opponent
from coverdisk.games.slam.bots.habits import NONE
from coverdisk.games.slam.bots.mind import SHADING, Opponent, planning
from coverdisk.games.slam.bots.opponent import LANES
from coverdisk.games.slam.bots.sight import OFF_TABLE, crossing
from coverdisk.games.slam.options import Options
from coverdisk.games.slam.rules.constants import GOAL, HALF_GOAL, HALF_LENGTH, TOUCHING
from coverdisk.games.slam.rules.geometry import PADDLE_Y
from coverdisk.games.slam.rules.state import Body, Move, State, Tuning

SHOTS: Final = 32
APPROACH: Final = 0.2  # the last stretch before the goal line, over which a shot's slope is taken
BRISK: Final = 1.0  # m/s down the table: anything slower is not worth remembering
MEANT: Final = 0.65  # of the usual speed of a shot: a slower one was only a rebound
FADE: Final = 0.9  # of a shot's weight, for each later shot
NEARBY: Final = 0.12  # shots from places this far apart are half as alike
UNLIKE: Final = 0.25  # how alike two shots are if those before them came from different sides
CAUTION: Final = 0.15  # the weight of its usual place, against that of the shots
CONVINCED: Final = 0.5  # the weight at which it trusts its memory over its guess at the puck
GRAZE: Final = 0.15  # a slanting shot glances in more easily off one side of the paddle, so it leans that way
HASTE: Final = 2.0  # what a place loses for each second that it takes to get there
STEP: Final = 0.02  # between the places that it considers
LANE_FADE: Final = 0.985  # of its record in the lanes, for each stroke


class Shot(Record):
    origin: float
    """How far across the table it was struck."""
    arrival: float
    """Where it would have crossed the goal line."""
    slope: float
    """Its travel across the table for each metre toward the goal, at the end."""


class Learner(Mind):
    player: Opponent
    """Held and not extended, so that its rules are compiled only once."""
    usual_y: float
    origin: float
    """How far across the table the puck last was, before it was sent this way."""
    usual_speed: float
    """A running mean of the speed of the shots."""
    tracking: bool
    """Whether the newest shot is still on its way."""
    count: int
    shots: Annotated[Array[Shot], Size(SHOTS)]
    """A ring: the newest is before `count`."""
    last_lane: int
    tries: Annotated[Array[float], Size(LANES)]
    goals: Annotated[Array[float], Size(LANES)]


@rule
def play_and_learn(mind: Learner, state: State, tuning: Tuning, seat: int, move: Move) -> None:
    if mind.player.looks == 0:
        mind.player.dice.key = draw(mind.dice)
    lane, hits, planned = mind.player.lane, mind.player.hits, planning(mind.player)
    opponent.play(mind.player, state, tuning, seat, move)
    if mind.player.hits != hits:
        if not mind.player.blocked:
            note_stroke(mind, lane)
        mind.player.lane = likely_lane(mind)
    if state.events & GOAL and state.server != seat and mind.last_lane >= 0:
        mind.goals[mind.last_lane] += 1.0
        mind.last_lane = -1
    if planned:
        watch(mind, mind.player.seen, tuning)


@rule
def watch(mind: Learner, puck: Body, tuning: Tuning) -> None:
    coming = puck.y != OFF_TABLE and puck.vy < -BRISK
    if not coming:
        mind.tracking = False
        if 0.0 < puck.y < OFF_TABLE:
            mind.origin = mind.player.puck.x
            take_guard(mind)
    elif not mind.tracking and puck.y > -HALF_LENGTH / 2:
        arrival = crossing(puck, -HALF_LENGTH, tuning)
        if abs(arrival) < opponent.THREAT and -puck.vy > MEANT * mind.usual_speed:
            mind.usual_speed += (-puck.vy - mind.usual_speed) * 0.3
            shot = mind.shots[mind.count % SHOTS]
            shot.origin, shot.arrival = mind.origin, arrival
            shot.slope = (arrival - crossing(puck, APPROACH - HALF_LENGTH, tuning)) / APPROACH
            mind.count += 1
            mind.tracking = True


@rule
def recalled(mind: Learner, age: int) -> Shot:
    return mind.shots[(mind.count - 1 - age) % SHOTS]


@rule
def take_guard(mind: Learner) -> None:
    best, guard = 0.0, mind.player.guard
    from_x, from_y = guard.x, guard.y
    for y in (mind.usual_y, -PADDLE_Y):
        for step in range(-8, 9):
            x = step * STEP
            worth = stopped(mind, x, y) + CAUTION / (1.0 + length(x, y - mind.usual_y) / TOUCHING)
            worth /= 1.0 + HASTE * length(x - from_x, y - from_y) / mind.player.pace
            if worth > best:
                best, guard.x, guard.y = worth, x, y
    mind.player.wary = best > CONVINCED
    mind.player.shading = 0.0 if mind.player.wary else SHADING


@rule
def stopped(mind: Learner, x: float, y: float) -> float:
    """The weight of the remembered shots that a paddle here would meet, counting square hits the most."""
    total, recency = 0.0, 1.0
    side = sign(recalled(mind, 0).slope)
    for age in range(min(mind.count, SHOTS - 1)):
        shot = recalled(mind, age)
        apart = (shot.origin - mind.origin) / NEARBY
        likeness = (1.0 if sign(recalled(mind, age + 1).slope) == side else UNLIKE) / (1.0 + apart * apart)
        miss = (shot.arrival - shot.slope * (y + HALF_LENGTH) - x) / TOUCHING
        miss /= length(1.0, shot.slope)
        if abs(shot.arrival) < HALF_GOAL:
            graze = miss + GRAZE * shot.slope
            total += recency * likeness * max(0.0, 1.0 - graze * graze)
        recency *= FADE
    return total


@rule
def note_stroke(mind: Learner, lane: int) -> None:
    for each in range(LANES):
        mind.tries[each] *= LANE_FADE
        mind.goals[each] *= LANE_FADE
    mind.tries[lane] += 1.0
    mind.last_lane = lane


@rule
def appeal(mind: Learner, lane: int) -> float:
    """Its own liking for a lane, times the cube of its hopeful guess at how often that lane scores."""
    liking = mind.player.banks if opponent.is_bank(lane) else 1.0 - mind.player.banks
    rate = (mind.goals[lane] + 0.5) / (mind.tries[lane] + 2.0)
    return (0.1 + liking) * rate * rate * rate


@rule
def likely_lane(mind: Learner) -> int:
    """A lane drawn with odds in proportion to its appeal."""
    chosen, total = 0, 0.0
    for lane in range(LANES):
        total += appeal(mind, lane)
        if uniform(mind.dice, 0.0, total) <= appeal(mind, lane):
            chosen = lane
    return chosen


def as_pupil(mind: Learner, options: Options, preset: str) -> None:
    opponent.as_chosen(mind.player, options, preset)
    mind.player.habit = NONE  # it would keep the paddle from where it has learnt to wait
    mind.usual_y, mind.last_lane = mind.player.guard.y, -1


LEARNER: Final = Bot("Like opponent, and learns as it plays", play_and_learn, Learner, as_pupil)
