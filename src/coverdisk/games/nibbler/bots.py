"""The bots that play River Nibbler. `expert` and `human` share one way of choosing a stroke."""

from typing import Annotated, Any, Final

from coverdisk.core.bots import Bot, Mind, no_presets
from coverdisk.core.chance import bell, below, happens
from coverdisk.core.compiling import rule
from coverdisk.core.maths import clamp, length
from coverdisk.core.records import Array, Record, Size
from coverdisk.games.nibbler import river, shapes
from coverdisk.games.nibbler import state as the
from coverdisk.games.nibbler.launching import gone, plus_x
from coverdisk.games.nibbler.rules import PRECISION
from coverdisk.games.nibbler.state import Move, Reach, State, Tuning

RANDOM_CHANGES: Final = 0.1  # a tick: six a second
REACTION: Final = 12  # ticks: 200 ms
GLANCES: Final = 14  # moments of the future that it pictures
STRIDE: Final = 4.0  # how far he can swim between two of them
STYLES: Final = 5  # of stroke: precise, short, and three longer ones
COMFORT: Final = 6.0  # it minds anything nearer than this
_QUEUE: Final = 32


class Stroke(Record):
    across: int
    down: int
    slow: bool


class Whim(Mind):
    stroke: Stroke


class Spot(Record):
    x: float
    y: float


class Swimmer(Mind):
    delay: int
    """Ticks from seeing to acting."""
    beat: int
    """Ticks for which a stroke is held."""
    blur: float
    """The spread, in ticks, of its errors in judging where moving things are."""
    strokes: Annotated[Array[Stroke], Size(_QUEUE)]
    """A ring, by tick, of what it has decided to do."""
    paths: Annotated[Array[Spot], Size(the.MAX_HAZARDS * GLANCES)]
    """Where it expects each hazard to be at each glance."""


@rule
def perform(stroke: Stroke, move: Move) -> None:
    move.across, move.down, move.precise = stroke.across * the.FULL, stroke.down * the.FULL, int(stroke.slow)


@rule
def flail(mind: Whim, state: State, tuning: Tuning, seat: int, move: Move) -> None:
    if happens(mind.dice, RANDOM_CHANGES):
        mind.stroke.across, mind.stroke.down = below(mind.dice, 3) - 1, below(mind.dice, 3) - 1
        mind.stroke.slow = happens(mind.dice, 0.5)
    perform(mind.stroke, move)


@rule
def glance_ticks(tuning: Tuning) -> float:
    return STRIDE / max(tuning.x_rate, tuning.y_rate, 0.2)


@rule
def navigate(mind: Swimmer, state: State, tuning: Tuning, seat: int, move: Move) -> None:
    """What it sees now decides only the keys that it presses `delay` ticks from now."""
    if state.tick % mind.beat == 0:
        plan(mind, state, river.reach_of(state, tuning), tuning)
    perform(mind.strokes[state.tick % _QUEUE], move)


@rule
def plan(mind: Swimmer, state: State, reach: Reach, tuning: Tuning) -> None:
    """Picture each stroke, held for a short time or a long one, and begin the best."""
    x, y = foresee_self(mind, state, reach, tuning)
    foresee_hazards(mind, state, reach, tuning)
    flow = (0.0, 0.0) if state.safe_left > mind.delay else river.push(reach, tuning, x, y, state.tick)
    target = meeting_place(state, reach, tuning, mind.delay + 2 * mind.beat)
    least, chosen = 1e18, (0, 0, False)
    for choice in range(9 * STYLES):
        across, down, style = choice % 3 - 1, choice // 3 % 3 - 1, choice // 9
        slow = style == 0
        if state.wait_left > mind.delay or (slow and not (tuning.precision and (across or down))):
            continue
        effort = PRECISION if slow else 1.0
        speed = (flow[0] + across * effort * tuning.x_rate, flow[1] + down * effort * tuning.y_rate)
        held = max(mind.beat, 2.5 * (style - 1) * glance_ticks(tuning))
        cost = weigh(mind, state, reach, tuning, (x, y), speed, held, target)
        if cost < least:
            least, chosen = cost, (across, down, slow)
    for ahead in range(mind.delay, mind.delay + mind.beat):
        stroke = mind.strokes[(state.tick + ahead) % _QUEUE]
        stroke.across, stroke.down, stroke.slow = chosen


@rule
def foresee_self(mind: Swimmer, state: State, reach: Reach, tuning: Tuning) -> tuple[float, float]:
    """Where the strokes already decided will have taken him, if the current stays as it is here."""
    x, y = state.nibbles.x, state.nibbles.y
    across, down = river.push(reach, tuning, x, y, state.tick)
    for ahead in range(state.wait_left, mind.delay):
        stroke = mind.strokes[(state.tick + ahead) % _QUEUE]
        effort, carried = PRECISION if stroke.slow else 1.0, ahead >= state.safe_left
        x += across * carried + stroke.across * effort * tuning.x_rate
        y += down * carried + stroke.down * effort * tuning.y_rate
    return x + bell(mind.dice) * mind.blur * tuning.x_rate, y + bell(mind.dice) * mind.blur * tuning.y_rate


@rule
def foresee_hazards(mind: Swimmer, state: State, reach: Reach, tuning: Tuning) -> None:
    for index in range(reach.rocks + reach.logs):
        hazard = state.hazards[index]
        speed = tuning.rock_drift * reach.rock_pace * river.pace(reach, hazard.lane, hazard.y, state.tick)
        unseen = gone(hazard) or hazard.y + hazard.radius + speed * the.WARNING_TIME < 0
        ahead = mind.delay + bell(mind.dice) * mind.blur
        for glance in range(GLANCES):
            spot = mind.paths[index * GLANCES + glance]
            spot.y = (
                2 * the.HEIGHT if unseen else hazard.y + speed * (ahead + glance_ticks(tuning) * (glance + 1))
            )
            spot.x = river.lane_x(reach, hazard.lane, spot.y, hazard.radius)


@rule
def meeting_place(state: State, reach: Reach, tuning: Tuning, ticks: int) -> tuple[float, float]:
    """It waits for the plus where the river is open from bank to bank, and follows one that gets by."""
    plus = state.plus
    row = plus.y + ticks * tuning.plus_drift * river.pace(reach, plus.lane, plus.y, state.tick)
    if row > the.LIP - 2 * COMFORT:
        return river.along(reach.middle, reach.start), reach.start
    row = max(row, reach.start)
    return plus_x(reach, plus, row), min(row, the.LIP - shapes.LENGTH - COMFORT)


@rule
def weigh(
    mind: Swimmer,
    state: State,
    reach: Reach,
    tuning: Tuning,
    place: tuple[float, float],
    speed: tuple[float, float],
    ticks: float,
    target: tuple[float, float],
) -> float:
    """The cost of moving at `speed` for `ticks`, and then treading water."""
    cost = 0.0
    for glance in range(GLANCES):
        moved = min(glance_ticks(tuning) * (glance + 1), ticks)
        x, y = place[0] + speed[0] * moved, place[1] + speed[1] * moved
        danger = unease(room(reach, x, y))
        for index in range(reach.rocks + reach.logs):
            spot, hazard = mind.paths[index * GLANCES + glance], state.hazards[index]
            span = 0.6 * hazard.radius if index >= reach.rocks else 0.0
            danger += unease(distance(x, y, spot.x, spot.y, span) - hazard.radius + span)
        cost += danger * (GLANCES + 2 - glance) + length(x - target[0], 0.7 * (y - target[1]))
    return cost


@rule
def unease(gap: float) -> float:
    closeness = max(0.0, 1 - gap / COMFORT)
    return 20 * closeness * closeness * closeness


@rule
def distance(x: float, y: float, other_x: float, other_y: float, span: float) -> float:
    """From Nibbles, pictured as straight, to a bar that reaches `span` either side of a point."""
    beside = max(0.0, abs(other_x - x) - span)
    return length(beside, other_y - clamp(other_y, y, y + shapes.LENGTH - 2)) - shapes.GIRTH


@rule
def room(reach: Reach, x: float, y: float) -> float:
    """From Nibbles to the nearest edge of the water."""
    gap = min(y - shapes.NOSE - the.TOP, the.LIP - y - shapes.LENGTH)
    for row in (y, y + shapes.LENGTH):
        left, right = river.banks(reach, row)
        gap = min(gap, x - left - shapes.NOSE, right - x - shapes.NOSE)
    for index in range(reach.island_count):
        island = reach.islands[index]
        girth = island.radius * shapes.ISLAND_GIRTH
        nearest = clamp(y, island.y - island.radius + girth, island.y + island.radius - girth)
        gap = min(gap, distance(x, y, island.x, nearest, 0.0) - girth)
    return gap


def swimmer(about: str, delay: int, beat: int, blur: float) -> Bot:
    def prepare(mind: Swimmer, options: Any, preset: str) -> None:
        no_presets(mind, options, preset)
        mind.delay, mind.beat, mind.blur = delay, beat, blur

    return Bot(about, navigate, Swimmer, prepare)


RANDOM: Final = Bot("Holds any keys, and changes them six times a second", flail, Whim)
EXPERT: Final = swimmer("Sees exactly and at once, and chooses a stroke 20 times a second", 0, 3, 0.0)
HUMAN: Final = swimmer("Reacts in 200 ms, misjudges by 25 ms, and holds keys for 100 ms", REACTION, 6, 1.5)
