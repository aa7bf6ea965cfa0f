"""The computer's players.

They see the puck late, feel only their own paddle, and send the same moves as a person.
Each thinks in its own coordinates, with its goal at negative y.
"""

import math
from typing import Final

from coverdisk.core.bots import Bot, Mind
from coverdisk.core.chance import bell, happens, uniform
from coverdisk.core.compiling import rare_rule, rule
from coverdisk.core.maths import clamp, cosine, length, sine
from coverdisk.games.slam.bots.habits import ADMIRES, has_hold, led_to
from coverdisk.games.slam.bots.mind import (
    BRACED_VIGOUR,
    FORESIGHT,
    Opponent,
    braced,
    embody,
    guard_y,
    pace,
    planning,
    power,
    size_up,
)
from coverdisk.games.slam.bots.sight import GLANCE, GLIMPSES, OFF_TABLE, crossing, foresee, way_is_clear
from coverdisk.games.slam.content.ladder import CHAMPION
from coverdisk.games.slam.options import Options, opponent_of
from coverdisk.games.slam.rules.constants import (
    CORNER_Y,
    HALF_GOAL,
    HALF_LENGTH,
    HALF_WIDTH,
    PADDLE_RADIUS,
    PUCK_RADIUS,
    TICK,
    TICK_RATE,
    TOUCHING,
)
from coverdisk.games.slam.rules.geometry import PADDLE_X, PADDLE_Y, PUCK_X, at_most, confine, facing, unit
from coverdisk.games.slam.rules.state import Body, Move, Point, State, Tuning
from coverdisk.games.slam.rules.step import aim_at

# The ways to the other goal, as the shooter sees them
LEFT_BANK: Final = 0
LEFT_CORNER: Final = 1
RIGHT_CORNER: Final = 2
RIGHT_BANK: Final = 3
LANES: Final = 4

CORNER_AIM: Final = 0.085  # from the middle of the goal
PLAN: Final = GLANCE * TICK  # seconds for which a plan stands
BACKSWING: Final = 0.09
FOLLOW_THROUGH: Final = 3  # ticks
DRIFT: Final = 0.4  # seconds: it does not wait for a puck that will be out of reach by then
BERTH: Final = TOUCHING + 0.035  # the room that a paddle gives a puck which it is going round
THREAT: Final = 0.24  # a shot that will end this close to the middle of the goal is worth blocking
SHOT_SPEED: Final = 0.6  # m/s toward the goal, above which a puck is a shot
HARD: Final = 3.0  # and above which it has surely been struck
MOMENT: Final = 0.02  # seconds
HURRY: Final = 3 * TICK_RATE  # ticks with the puck, after which any player has a go at it


@rule
def play(mind: Opponent, state: State, tuning: Tuning, seat: int, move: Move) -> None:
    side, paddle = facing(seat), state.paddles[seat]
    x, y = paddle.x * side, paddle.y * side
    size_up(mind, state, seat)
    if mind.clock == 0:
        look(mind, state, seat)
    if paddle.hits != mind.hits:
        feel_touch(mind, paddle.hits)
    if mind.swing:
        mind.swing -= 1
    if planning(mind):
        picks_a_way = tuning.obstacles.depth > 0.0 and braced(mind) and mind.held > 0
        mind.baulked = picks_a_way and not find_clear_lane(mind, state, tuning, side)
        plan(mind, x, y, tuning)
    mind.clock = mind.clock + 1 if mind.clock < GLANCE - 1 else 0
    aim_at(move, x + mind.vx * TICK, y + mind.vy * TICK)


@rule
def look(mind: Opponent, state: State, seat: int) -> None:
    side = facing(seat)
    if mind.looks == 0:
        choose_shot(mind)
        for age in range(GLIMPSES):
            mind.glimpses[age].y = OFF_TABLE
    mind.looks += 1
    puck, glimpse = state.puck, mind.glimpses[mind.looks % GLIMPSES]
    glimpse.x, glimpse.y = puck.x * side, OFF_TABLE if state.wait else puck.y * side
    glimpse.vx, glimpse.vy = puck.vx * side, puck.vy * side
    glimpse.lapsed = not braced(mind) and has_hold(mind.habit, state, seat)
    mind.seen = mind.glimpses[(mind.looks - mind.lag // GLANCE) % GLIMPSES]


@rule
def feel_touch(mind: Opponent, hits: int) -> None:
    mind.hits = hits
    mind.blind = mind.lag // GLANCE + 1
    mind.blocked = mind.swing == 0 or mind.vy <= 0.0
    mind.swing = min(mind.swing, FOLLOW_THROUGH - 1)
    choose_shot(mind)


@rule
def choose_shot(mind: Opponent) -> None:
    left = happens(mind.dice, 0.5)
    if happens(mind.dice, mind.banks):
        mind.lane = LEFT_BANK if left else RIGHT_BANK
    else:
        mind.lane = LEFT_CORNER if left else RIGHT_CORNER
    mind.slip = bell(mind.dice) / (BRACED_VIGOUR if braced(mind) else 1.0)


@rare_rule
def plan(mind: Opponent, x: float, y: float, tuning: Tuning) -> None:
    """Set the hand's speed, for a paddle that is at `x`, `y`."""
    glimpse, puck, guard = mind.seen, mind.puck, mind.guard
    blind, mind.blind = mind.blind > 0, max(0, mind.blind - 1)
    if mind.swing:
        return
    if blind or glimpse.y == OFF_TABLE:
        if glimpse.y >= 0.0:
            mind.held = 0
        # A puck that it has only blocked may be anywhere, even behind it.
        if blind and (mind.blocked or mind.habit == ADMIRES):
            mind.vx = mind.vy = 0.0
        else:
            await_shot(mind, x, y, 0.0)
        return
    if (glimpse.y > PUCK_RADIUS and glimpse.vy > -SHOT_SPEED) or (
        mind.wary and glimpse.y > -PUCK_RADIUS and glimpse.vy > -HARD
    ):
        mind.held = 0
        puck.x = clamp(glimpse.x + glimpse.vx * mind.lag * TICK, -PUCK_X, PUCK_X)
        await_shot(mind, x, y, puck.x)
        return

    puck.x, puck.y, puck.vx, puck.vy = foresee(glimpse, mind.lag * TICK, tuning)
    mind.held = mind.held + GLANCE if puck.y < PUCK_RADIUS / 2 else 0
    arrival = abs(crossing(puck, -HALF_LENGTH, tuning)) if puck.vy < -SHOT_SPEED else HALF_WIDTH
    daring = mind.daring * (2.0 if mind.held > HURRY else 1.0)
    to_x, to_y = guard.x + mind.shading * puck.x, guard_y(mind)
    if mind.held and arrival > HALF_GOAL and puck.vx * puck.vx + puck.vy * puck.vy < daring * daring:
        to_x, to_y = attack(mind, x, y, to_x, to_y, tuning)
    elif arrival < THREAT:
        block(mind, x, y, tuning)
        return
    if not mind.swing:
        to_x, to_y = way_round(puck, x, y, to_x, to_y)
        go(mind, to_x - x, to_y - y, pace(mind))
        if puck.y + min(0.0, puck.vy) * FORESIGHT * MOMENT < y + PUCK_RADIUS:
            keep_clear(mind, x, y, tuning)


@rule
def await_shot(mind: Opponent, x: float, y: float, puck_x: float) -> None:
    to_x, to_y = mind.guard.x + mind.shading * puck_x, guard_y(mind)
    if mind.seen.lapsed:
        led = led_to(mind.habit, to_y, puck_x, mind.last_shot, mind.looks * GLANCE)
        to_x, to_y = (x, y) if mind.habit == ADMIRES else led
    go(mind, to_x - x, to_y - y, pace(mind))


@rule
def block(mind: Opponent, x: float, y: float, tuning: Tuning) -> None:
    mind.last_shot = math.copysign(1.0, crossing(mind.puck, guard_y(mind), tuning))
    to_y = min(y, guard_y(mind)) if mind.puck.y > y else y
    to_x = crossing(mind.puck, to_y, tuning) + (0.15 if mind.wary else 0.5) * mind.wobble * mind.slip
    if to_y < -CORNER_Y:
        to_x = clamp(to_x, -HALF_GOAL, HALF_GOAL)
    go(mind, to_x - x, to_y - y, pace(mind))


@rule
def attack(
    mind: Opponent, x: float, y: float, home_x: float, home_y: float, tuning: Tuning
) -> tuple[float, float]:
    """Start a swing if it is lined up. If not, give the place to go: behind the puck, or else home."""
    time = BACKSWING / power(mind)
    for _ in range(3):  # when they meet depends on where, and where on when
        puck_x, puck_y, vx, vy = foresee(mind.puck, time, tuning)
        meet_x, meet_y = meeting_place(mind, puck_x, puck_y, vx, vy, tuning)
        distance = length(meet_x - x, meet_y - y)
        arrival, time = time, max(distance / power(mind), TICK)
    if meet_y > -PADDLE_RADIUS:
        return home_x, home_y
    nx, ny = (puck_x - meet_x) * (1 / TOUCHING), (puck_y - meet_y) * (1 / TOUCHING)
    lined_up = (meet_x - x) * nx + (meet_y - y) * ny > 0.75 * distance and distance < 3 * BACKSWING
    drifting_off = not -CORNER_Y < puck_y + DRIFT * vy < -TOUCHING
    ready = mind.held >= mind.patience or drifting_off
    if lined_up and ready and (not mind.baulked or mind.held > HURRY):
        mind.vx, mind.vy = at_most((meet_x - x) / arrival, (meet_y - y) / arrival, 1.5 * power(mind))
        mind.swing = int(arrival * TICK_RATE) + FOLLOW_THROUGH
    return meet_x - nx * BACKSWING + 2 * PLAN * vx, meet_y - ny * BACKSWING + 2 * PLAN * vy


@rule
def meeting_place(
    mind: Opponent, x: float, y: float, vx: float, vy: float, tuning: Tuning
) -> tuple[float, float]:
    """Where the paddle must be, as it touches a puck at `x`, `y`, to send it down the chosen lane."""
    dx, dy = unit(target_of(mind.lane, tuning) + mind.wobble * mind.slip - x, HALF_LENGTH - y)
    speed = power(mind) * (1.0 + tuning.paddle_bounce)
    nx, ny = unit(dx * speed - vx, dy * speed - vy)
    meet_x, meet_y = x - nx * TOUCHING, y - ny * TOUCHING
    if meet_y < -PADDLE_Y + BACKSWING / 3:  # no room behind it, so sweep it out by way of the corner
        meet_y = max(y - TOUCHING / 2, -PADDLE_Y)
        meet_x = x - math.copysign(other_leg(y - meet_y), x)
    elif abs(meet_x) > PADDLE_X:
        meet_x = clamp(meet_x, -PADDLE_X, PADDLE_X)
        meet_y = y - other_leg(x - meet_x)
    return meet_x, meet_y


@rule
def target_of(lane: int, tuning: Tuning) -> float:
    """The place across the far goal line to aim at. For a bank shot, it is the goal's image in the rail."""
    side = -1.0 if lane <= LEFT_CORNER else 1.0
    return side * (PUCK_X * (1.0 + 1.0 / tuning.rail_bounce) if is_bank(lane) else CORNER_AIM)


@rare_rule
def find_clear_lane(mind: Opponent, state: State, tuning: Tuning, side: float) -> bool:
    """Keep to its lane if no obstacle would send the puck back, or else take the next that is clear."""
    puck, speed = mind.seen, side * power(mind) * (1.0 + tuning.paddle_bounce)
    x, y = side * puck.x, side * puck.y
    for _ in range(LANES):
        dx, dy = unit(target_of(mind.lane, tuning) - puck.x, HALF_LENGTH - puck.y)
        vx, vy = speed * dx, speed * dy
        clear = way_is_clear(x, y, vx, vy, state, tuning.obstacles)
        if clear and is_bank(mind.lane):  # after the rail, it comes as if from its own image there
            clear = way_is_clear(math.copysign(2 * PUCK_X, vx) - x, y, -vx, vy, state, tuning.obstacles)
        if clear:
            return True
        mind.lane = (mind.lane + 1) % LANES
    return False


@rule
def is_bank(lane: int) -> bool:
    return lane in (LEFT_BANK, RIGHT_BANK)


@rule
def other_leg(leg: float) -> float:
    """How far apart a touching puck and paddle are along one axis, given the other."""
    return math.sqrt(max(0.0, TOUCHING * TOUCHING - leg * leg))


@rule
def way_round(puck: Body, x: float, y: float, to_x: float, to_y: float) -> tuple[float, float]:
    """The place to head for so as not to knock the puck on the way, which is how own goals are scored."""
    to_x, to_y = confine(to_x, to_y)
    puck_x, puck_y = puck.x + puck.vx * PLAN, puck.y + puck.vy * PLAN
    if puck_y > max(y, to_y) + BERTH:
        return to_x, to_y
    way_x, way_y = unit(to_x - x, to_y - y)
    ahead = (puck_x - x) * way_x + (puck_y - y) * way_y
    aside = (puck_x - x) * way_y - (puck_y - y) * way_x
    if abs(aside) >= BERTH or not 0.0 < ahead < length(to_x - x, to_y - y):
        return to_x, to_y
    wide = -math.copysign(1.15 * BERTH, aside)
    if abs(puck_x + wide * way_y) > PADDLE_X or puck_y - wide * way_x < -PADDLE_Y:
        wide = -wide
    return puck_x + wide * way_y, puck_y - wide * way_x


@rule
def keep_clear(mind: Opponent, x: float, y: float, tuning: Tuning) -> None:
    """If the puck is about to meet the back of the paddle, step aside by the way that leaves most room."""
    puck = mind.puck
    for ahead in mind.path:
        puck.x, puck.y, puck.vx, puck.vy = foresee(puck, MOMENT, tuning)
        ahead.x, ahead.y = puck.x, puck.y
    best, vx, vy = 0.0, mind.vx, mind.vy
    for angle in range(0, 361, 45):  # the way that it meant to go, then eight others
        room = room_behind(mind, x, y, vx, vy)
        if room > best:
            best, mind.vx, mind.vy = room, vx, vy
        if best >= BERTH - 0.02:
            return
        vx, vy = 0.6 * pace(mind) * sine(angle), 0.6 * pace(mind) * cosine(angle)


@rule
def room_behind(mind: Opponent, x: float, y: float, vx: float, vy: float) -> float:
    """How near the puck will soon come, on the goal's side, to a paddle that sets off at this speed."""
    nearest = 1.0
    for moment in range(FORESIGHT):
        puck, moved = mind.path[moment], min((moment + 1) * MOMENT, 1.5 * PLAN)
        dx, dy = puck.x - clamp(x + vx * moved, -PADDLE_X, PADDLE_X), puck.y - max(y + vy * moved, -PADDLE_Y)
        if dy < PUCK_RADIUS:
            nearest = min(nearest, dx * dx + dy * dy)
    return math.sqrt(nearest)


@rule
def go(mind: Opponent, dx: float, dy: float, pace: float) -> None:
    """Cover most of the way before the next plan, so that the hand slows as it arrives."""
    mind.vx, mind.vy = at_most(dx * (0.8 / PLAN), dy * (0.8 / PLAN), pace)


class Wanderer(Mind):
    to: Point


@rule
def wander(mind: Wanderer, state: State, tuning: Tuning, seat: int, move: Move) -> None:
    if state.tick % (TICK_RATE // 4) == 0:
        mind.to.x = uniform(mind.dice, -HALF_WIDTH, HALF_WIDTH)
        mind.to.y = uniform(mind.dice, -HALF_LENGTH, 0.0)
    aim_at(move, mind.to.x, mind.to.y)


def as_chosen(mind: Opponent, options: Options, preset: str) -> None:
    embody(mind, opponent_of(options, preset))
    mind.trusting = not options.bracing


def as_champion(mind: Opponent, options: Options, preset: str) -> None:
    as_chosen(mind, options, preset or CHAMPION)


RANDOM: Final = Bot("Darts to a new place four times a second", wander, Wanderer)
OPPONENT: Final = Bot(
    "The opponent that the options choose, or the one after the colon", play, Opponent, as_chosen
)
EXPERT: Final = Bot("Killer Charlie, the top of the ladder", play, Opponent, as_champion)
