"""A model of a person at the table, against which the ladder is measured.

It shares no code with the opponents. It sees the puck late, misjudges its speed and its rebounds, and
moves in smooth strokes. A stroke misses by more the faster it is, and cannot be corrected at once.
It thinks in its own coordinates, with its goal at negative y.
"""

import math
from typing import Annotated, Final, NamedTuple

from coverdisk.core.bots import Bot, Mind
from coverdisk.core.chance import bell, happens
from coverdisk.core.compiling import rule
from coverdisk.core.errors import unknown
from coverdisk.core.maths import clamp, length
from coverdisk.core.records import Array, Size
from coverdisk.games.slam.options import Options
from coverdisk.games.slam.rules.constants import HALF_GOAL, HALF_LENGTH, TICK, TICK_RATE, TOUCHING
from coverdisk.games.slam.rules.geometry import PUCK_X, PUCK_Y, confine, facing, unit
from coverdisk.games.slam.rules.state import Body, Move, Point, State, Tuning
from coverdisk.games.slam.rules.step import aim_at


class Skill(NamedTuple):
    reaction: float
    """Seconds from something happening to the hand answering it."""
    refractory: float
    """The least seconds from the start of one stroke to the start of the next."""
    hand_speed: float
    """The fastest that the paddle is swung, in m/s."""
    scatter: float
    """A stroke's error, in metres for each m/s of its mean speed."""
    speed_error: float
    """The share by which the puck's speed is misjudged."""
    bank_error: float
    """The share by which its speed off a rail is misjudged."""
    banks: float
    """The share of shots that are meant to go by way of a rail."""


SKILLS: Final = {
    "novice": Skill(0.28, 0.30, 2.4, 0.016, 0.12, 0.35, 0.1),
    "casual": Skill(0.23, 0.25, 3.2, 0.009, 0.09, 0.25, 0.2),
    "skilled": Skill(0.19, 0.21, 4.2, 0.005, 0.06, 0.15, 0.35),
    "champion": Skill(0.15, 0.17, 5.5, 0.0025, 0.04, 0.08, 0.5),
}
USUAL_SKILL: Final = "casual"

MEMORY: Final = 40  # ticks of sight: more than the slowest reaction
UNSEEN: Final = 9.0  # the y of a puck that is off the table
HOME_Y: Final = -0.93
POST_AIM: Final = 0.08  # from the middle of the goal
BANK_AIM: Final = 0.98  # where the goal seems to be in a rail, which returns less than a mirror
BRIEFEST: Final = 0.15  # seconds that a stroke lasts
PEAK: Final = 1.875  # a smooth stroke's top speed, as a multiple of its mean
DEAD_ZONE: Final = 0.02  # metres: a smaller error is not corrected
WIDE_BERTH: Final = TOUCHING + 0.05
TAME: Final = 0.55  # of its hand's speed: a slower puck can be struck
HASTE: Final = 3 * TICK_RATE  # ticks with the puck, after which it strikes from any side but the front


class Person(Mind):
    reaction: float
    refractory: float
    hand_speed: float
    scatter: float
    speed_error: float
    bank_error: float
    banks: float
    seen: Annotated[Array[Body], Size(MEMORY)]
    """The puck at each recent tick."""
    misjudged: Body
    """Its errors until the next stroke, in deviations: of a rebound in `x`, and of speed in `vx`, `vy`."""
    aim: float
    """The place across the far goal line at which it will shoot. Beyond a rail, that is a bank shot."""
    hold: float
    """Seconds for which it keeps the puck before it shoots."""
    held: int
    origin: Body
    """The hand's place and speed when its stroke began."""
    end: Point
    duration: float
    elapsed: float
    striking: bool
    hits: int
    unsighted: int
    """Ticks until it sees what its last touch did."""


@rule
def play_as_person(mind: Person, state: State, tuning: Tuning, seat: int, move: Move) -> None:
    side, paddle = facing(seat), state.paddles[seat]
    x, y = paddle.x * side, paddle.y * side
    now = mind.seen[state.tick % MEMORY]
    now.x, now.y = state.puck.x * side, UNSEEN if state.wait else state.puck.y * side
    now.vx, now.vy = state.puck.vx * side, state.puck.vy * side
    if state.tick == 0:
        choose_aim(mind)
        begin_stroke(mind, x, y, x, y, BRIEFEST)
    mind.unsighted -= 1
    if paddle.hits != mind.hits:
        mind.hits, mind.unsighted = paddle.hits, int(mind.reaction * TICK_RATE)
    seen_at = state.tick - int(mind.reaction * TICK_RATE)
    if seen_at >= 0:
        puck = mind.seen[seen_at % MEMORY]
        mind.held = mind.held + 1 if puck.y < 0.0 else 0
        if mind.elapsed >= max(mind.refractory, mind.duration if mind.striking else 0.0):
            decide(mind, puck, x, y, tuning)
    mind.elapsed += TICK
    x, y = hand_at(mind, mind.elapsed)
    aim_at(move, x, y)


@rule
def decide(mind: Person, puck: Body, x: float, y: float, tuning: Tuning) -> None:
    if puck.y == UNSEEN or (mind.unsighted > 0 and mind.striking):
        reach(mind, x, y, 0.0, HOME_Y)
        return
    if mind.unsighted > 0:
        return
    puck_x, puck_y = expected(mind, puck, mind.refractory, tuning)
    tame = length(puck.vx, puck.vy) < TAME * mind.hand_speed
    if tame and puck_y < 0.0:
        go_for_puck(mind, puck, x, y, tuning)
    elif in_the_way(mind, puck, x, y, tuning):
        return  # to go home now would be to knock it in
    elif puck.vy < -0.5 and puck.y > HOME_Y:
        arrival, _ = expected(mind, puck, (HOME_Y - puck.y) / puck.vy - mind.reaction, tuning)
        threatens = abs(arrival) < 2 * HALF_GOAL
        reach(mind, x, y, clamp(arrival, -POST_AIM, POST_AIM) if threatens else 0.0, HOME_Y)
    else:
        reach(mind, x, y, 0.1 * puck_x, HOME_Y)


@rule
def in_the_way(mind: Person, puck: Body, x: float, y: float, tuning: Tuning) -> bool:
    """Whether the puck is, or is about to be, between the hand and its own end."""
    _, now = expected(mind, puck, 0.0, tuning)
    _, soon = expected(mind, puck, BRIEFEST / 2, tuning)
    return y > HOME_Y + TOUCHING and min(now, soon) < y


@rule
def expected(mind: Person, puck: Body, ahead: float, tuning: Tuning) -> tuple[float, float]:
    """Where it thinks that the puck will be in `ahead` seconds."""
    time, errors = mind.reaction + ahead, mind.misjudged
    time *= max(0.5, 1.0 - 0.5 * tuning.drag * time)
    x = puck.x + puck.vx * (1.0 + mind.speed_error * errors.vx) * time
    y = puck.y + puck.vy * (1.0 + mind.speed_error * errors.vy) * time
    liveliness = tuning.rail_bounce * (1.0 + mind.bank_error * errors.x)
    return rebounded(x, PUCK_X, liveliness), rebounded(y, PUCK_Y, liveliness)


@rule
def rebounded(place: float, rail: float, liveliness: float) -> float:
    """It thinks through one rebound, and no more."""
    if abs(place) > rail:
        place -= math.copysign(abs(place) - rail, place) * (1.0 + liveliness)
    return clamp(place, -rail, rail)


@rule
def go_for_puck(mind: Person, puck: Body, x: float, y: float, tuning: Tuning) -> None:
    """Strike if the hand is behind the puck. If not, get behind it."""
    to_contact = BRIEFEST / 2
    run_up = mind.hand_speed * to_contact / PEAK
    puck_x, puck_y = expected(mind, puck, to_contact, tuning)
    way_x, way_y = unit(mind.aim - puck_x, HALF_LENGTH - puck_y)
    contact_x, contact_y = confine(puck_x - TOUCHING * way_x, puck_y - TOUCHING * way_y)
    run = length(contact_x - x, contact_y - y)
    run_x, run_y = unit(puck_x - x, puck_y - y)
    cornered = puck_y < -0.8  # there is no room behind it, so it is swept along the end rail
    if cornered:
        contact_x, contact_y = puck_x - TOUCHING * run_x, puck_y - TOUCHING * run_y
        lined_up = run_x * math.copysign(1.0, puck_x) > 0.7
    else:
        lined_up = run_x * way_x + run_y * way_y > (0.3 if mind.held > HASTE else 0.75)
    in_range = (0.0 if mind.held > HASTE or cornered else 0.5) < run / run_up < 1.6
    if lined_up and in_range and mind.held >= mind.hold * TICK_RATE:
        # The puck is met halfway through the stroke, at its top speed.
        begin_stroke(mind, x, y, 2 * contact_x - x, 2 * contact_y - y, 2 * to_contact)
        mind.striking = True
        choose_aim(mind)
        return
    puck_x, puck_y = expected(mind, puck, mind.refractory + to_contact, tuning)
    back = TOUCHING + run_up
    if cornered:
        reach(mind, x, y, puck_x - math.copysign(back, puck_x), -HALF_LENGTH)
    elif y > puck_y - TOUCHING / 2 and abs(x - puck_x) < WIDE_BERTH - DEAD_ZONE:
        room_beside = abs(puck_x + math.copysign(WIDE_BERTH, x - puck_x)) < PUCK_X
        reach(mind, x, y, puck_x + math.copysign(WIDE_BERTH, x - puck_x if room_beside else -puck_x), y)
    elif y > puck_y - TOUCHING / 2:
        reach(mind, x, y, x, puck_y - back)
    else:
        reach(mind, x, y, puck_x - back * way_x, puck_y - back * way_y)


@rule
def choose_aim(mind: Person) -> None:
    side = -1.0 if happens(mind.dice, 0.5) else 1.0
    mind.aim = side * (BANK_AIM if happens(mind.dice, mind.banks) else POST_AIM)


@rule
def reach(mind: Person, x: float, y: float, to_x: float, to_y: float) -> None:
    """Start for a place, unless the hand is already bound for it."""
    to_x, to_y = confine(to_x, to_y)
    bound_x, bound_y = (mind.end.x, mind.end.y) if mind.elapsed < mind.duration else (x, y)
    if length(to_x - bound_x, to_y - bound_y) > DEAD_ZONE:
        duration = max(BRIEFEST, PEAK * length(to_x - x, to_y - y) / mind.hand_speed)
        begin_stroke(mind, x, y, to_x, to_y, duration)


@rule
def begin_stroke(mind: Person, x: float, y: float, to_x: float, to_y: float, duration: float) -> None:
    was_x, was_y = hand_at(mind, mind.elapsed - TICK)
    now_x, now_y = hand_at(mind, mind.elapsed)
    origin, errors = mind.origin, mind.misjudged
    origin.x, origin.y, origin.vx, origin.vy = x, y, (now_x - was_x) * TICK_RATE, (now_y - was_y) * TICK_RATE
    spread = mind.scatter * length(to_x - x, to_y - y) / duration
    mind.end.x, mind.end.y = to_x + spread * bell(mind.dice), to_y + spread * bell(mind.dice)
    mind.duration, mind.elapsed, mind.striking = duration, 0.0, False
    errors.x, errors.vx, errors.vy = bell(mind.dice), bell(mind.dice), bell(mind.dice)


@rule
def hand_at(mind: Person, time: float) -> tuple[float, float]:
    """The path of least jerk from the stroke's origin, at the speed that it had there, to rest at its end."""
    origin, end = mind.origin, mind.end
    share = clamp(time / max(mind.duration, TICK), 0.0, 1.0)
    left = 1.0 - share
    covered = share * share * share * (10.0 - 15.0 * share + 6.0 * share * share)
    carried = mind.duration * share * left * left * left * (1.0 + 3.0 * share)
    return (
        origin.x + (end.x - origin.x) * covered + origin.vx * carried,
        origin.y + (end.y - origin.y) * covered + origin.vy * carried,
    )


def with_skill(mind: Person, options: Options, preset: str) -> None:
    if (name := preset.lower() or USUAL_SKILL) not in SKILLS:
        raise unknown("preset", preset, SKILLS)
    for limit, value in SKILLS[name]._asdict().items():
        setattr(mind, limit, value)


HUMAN: Final = Bot(f"A model of a person: {', '.join(SKILLS)}", play_as_person, Person, with_skill)
