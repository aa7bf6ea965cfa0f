"""What an opponent knows and is capable of, from one tick to the next."""

from typing import Annotated, Final

from coverdisk.core.bots import Mind
from coverdisk.core.compiling import rule
from coverdisk.core.records import Array, Size
from coverdisk.games.slam.bots.habits import HABITS
from coverdisk.games.slam.bots.sight import GLANCE, GLIMPSES
from coverdisk.games.slam.content.personality import Personality
from coverdisk.games.slam.rules.constants import (
    STALLED,
    TICK_RATE,
)
from coverdisk.games.slam.rules.geometry import PADDLE_Y
from coverdisk.games.slam.rules.state import Body, Point, State
from coverdisk.games.slam.rules.step import half_of

SHADING: Final = 0.14  # of the puck's distance from the middle, by which the guard follows it
FORESIGHT: Final = 6  # moments for which it looks ahead, to keep out of the puck's way
THRASHING: Final = 2.4  # m/s: a paddle that keeps up this speed with no puck to hit is not being aimed
AFTER_A_STALL: Final = 400.0  # enough fuss to last some rallies
FUSS_FADE: Final = 0.002  # for each tick
BRACED_VIGOUR: Final = 1.7


class Glimpse(Body):
    """Of the puck."""

    lapsed: bool
    """The opponent's habit had hold at the time."""


class Opponent(Mind):
    vx: float
    vy: float
    """The hand's speed until the next plan."""
    clock: int
    """Ticks since the last look."""
    beat: int
    """The `clock` at which a glimpse is just one reaction time old."""
    swing: int
    """Ticks left of a stroke."""
    hits: int
    """How many touches it has felt."""
    fuss: float
    """A running mean of the square of the other paddle's speed, while it could not reach the puck."""
    lag: int
    """The reaction time, in ticks."""
    seen: Glimpse
    """The newest that it will have taken in by its next plan."""
    blind: int
    """Plans until a glimpse shows the puck as its own last touch left it."""
    blocked: bool
    """Whether that touch was anything but a stroke up the table."""
    held: int
    """Ticks for which the puck has been in its half."""
    looks: int
    lane: int
    """The way by which its next shot will go."""
    slip: float
    """The error in its next shot or block, in standard deviations."""
    guard: Point
    """Where it waits for a shot."""
    shading: float
    wary: bool
    """It expects a shot, so it keeps guard for as long as the other player could strike the puck."""
    pace: float
    power: float
    daring: float
    """The fastest puck that it will go for."""
    wobble: float
    banks: float
    patience: int
    trusting: bool
    """It never braces."""
    baulked: bool
    """It is waiting for a way through the obstacles."""
    habit: int
    last_shot: float
    """The side of its goal, -1 or 1, at which it last saw a shot coming."""
    puck: Body
    """Where it believes the puck is now."""
    glimpses: Annotated[Array[Glimpse], Size(GLIMPSES)]
    path: Annotated[Array[Point], Size(FORESIGHT)]
    """Where it expects the puck at each coming moment."""


def embody(mind: Opponent, who: Personality) -> None:
    """Turn attributes from 1 to 100 into metres and seconds."""
    quickness, aggression = who.quickness / 100, who.aggression / 100
    mind.lag = round(who.reaction / 1000 * TICK_RATE)
    mind.beat = mind.lag % GLANCE
    mind.pace = 0.7 + 3.8 * quickness
    mind.power = (1.5 + 3.5 * aggression) * (0.7 + 0.8 * quickness)
    mind.daring = 0.6 + 2.4 * aggression
    mind.wobble = 0.11 - 0.1 * who.accuracy / 100
    mind.banks = who.banks / 100
    mind.patience = round(1.5 * TICK_RATE * who.patience / 100)
    mind.guard.y = -0.6 - 0.345 * who.depth / 100
    mind.shading = SHADING
    mind.habit = HABITS.index(who.habit)


@rule
def planning(mind: Opponent) -> bool:
    return mind.clock == mind.beat


@rule
def size_up(mind: Opponent, state: State, seat: int) -> None:
    """Watch for a player who is not looking: one who thrashes about with no puck to hit, or lets it lie."""
    other = state.paddles[1 - seat]
    if state.events & STALLED and state.server == seat:
        mind.fuss = AFTER_A_STALL
    else:
        puckless = min(1, state.wait + (half_of(state.puck.y) == seat))  # as `or`, with no branch to guess
        mind.fuss += (other.vx * other.vx + other.vy * other.vy - mind.fuss) * (FUSS_FADE * puckless)


@rule
def braced(mind: Opponent) -> bool:
    """Against such a player it drops its habit, keeps to its goal and shoots its best."""
    return mind.fuss > THRASHING * THRASHING and not mind.trusting


@rule
def guard_y(mind: Opponent) -> float:
    return -PADDLE_Y if braced(mind) else mind.guard.y


@rule
def power(mind: Opponent) -> float:
    return mind.power * BRACED_VIGOUR if braced(mind) else mind.power


@rule
def pace(mind: Opponent) -> float:
    return mind.pace * BRACED_VIGOUR if braced(mind) else mind.pace
