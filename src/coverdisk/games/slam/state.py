"""What a game of Slam remembers, and the measurements of its table.

Lengths are in metres from the centre spot, and speeds in metres a second. Seat 0 defends the goal at
negative y, and has positive x on its right.
"""

from typing import Annotated, Final

from coverdisk.core.arcade import ArcadeState
from coverdisk.core.chance import Dice
from coverdisk.core.inputs import Span
from coverdisk.core.records import Array, Record, Size

TICK_RATE: Final = 120
TICK: Final = 1 / TICK_RATE  # seconds

HALF_WIDTH: Final = 0.5
HALF_LENGTH: Final = 1.0
CORNER_RADIUS: Final = 0.14
CORNER_X: Final = HALF_WIDTH - CORNER_RADIUS  # the centre of a corner's arc
CORNER_Y: Final = HALF_LENGTH - CORNER_RADIUS
HALF_GOAL: Final = 0.15
POST_RADIUS: Final = 0.015
POST_X: Final = HALF_GOAL + POST_RADIUS
POST_Y: Final = HALF_LENGTH + POST_RADIUS  # a puck whose centre passes this is in the goal
PUCK_RADIUS: Final = 0.04
PADDLE_RADIUS: Final = 0.055
BARRIER_RADIUS: Final = 0.015
TOUCHING: Final = PUCK_RADIUS + PADDLE_RADIUS  # between their centres
PADDLE_START: Final = 0.8  # from the centre line
MAX_BUMPERS: Final = 12
MAX_BARRIERS: Final = 4

GRAIN: Final = 10_000  # steps of input to the metre

# Events
HIT: Final = 1
RAIL: Final = 2
POST: Final = 4
BUMPER: Final = 8
BARRIER: Final = 16
GOAL: Final = 32  # conceded by `state.server`
SERVED: Final = 64
STALLED: Final = 128
FLEW_OFF: Final = 256

# Outcomes, for seat 0
WON: Final = 1
LOST: Final = 2


class Point(Record):
    x: float
    y: float


class Body(Point):
    vx: float
    vy: float


class Paddle(Body):
    points: int
    hits: int


class Slider(Body):
    """Where a barrier's middle is now."""

    phase: int
    """Ticks into its round trip."""


class State(ArcadeState):
    wait: int
    """Ticks until the serve. The puck is on the table only when this is 0."""
    dwell: int
    """Ticks for which the puck has been in one half."""
    puck: Body
    """While it is off the table, this is how it left."""
    paddles: Annotated[Array[Paddle], Size(2)]
    server: int
    """The seat that has the next serve, or had the last."""
    striker: int
    """The seat that last touched the puck."""
    impact: float
    """The closing speed of the hardest contact in the last tick that had one."""
    contact: Point
    """Where the puck was then."""
    dice: Dice
    sliders: Annotated[Array[Slider], Size(MAX_BARRIERS)]


class Move(Record):
    """Where a player wants their paddle, as seen from their own end. With 0, it stays where it is."""

    x: Annotated[int, Span(0, GRAIN)]
    """From the left rail."""
    y: Annotated[int, Span(0, GRAIN)]
    """From their own goal line to the centre line."""


class Disc(Point):
    radius: float


class Track(Record):
    """A barrier's shape, and the line along which it slides."""

    start: Point
    end: Point
    axis: Point
    """A unit vector along the barrier."""
    half_length: float
    period: int


class Tuning(Record):
    points_to_win: int
    top_speed: float
    paddle_speed: float
    drag: float
    rail_bounce: float
    paddle_bounce: float
    bumper_kick: float
    stall_seconds: int
    fly_off: bool
    bumper_count: int
    barrier_count: int
    spots: Annotated[Array[Point], Size(4)]
    """Two places to serve from for each seat, too far apart for one paddle to cover."""
    bumpers: Annotated[Array[Disc], Size(MAX_BUMPERS)]
    tracks: Annotated[Array[Track], Size(MAX_BARRIERS)]
