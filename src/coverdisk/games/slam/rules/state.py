"""What a game of Slam remembers, what its players send, and the numbers that it is played by."""

from typing import Annotated

from coverdisk.core.arcade import ArcadeState
from coverdisk.core.chance import Dice
from coverdisk.core.inputs import Span
from coverdisk.core.records import Array, Record, Size
from coverdisk.games.slam.rules.constants import GRAIN, MAX_BARRIERS, MAX_BUMPERS, SPOTS


class Point(Record):
    x: float
    y: float


class Body(Point):
    vx: float
    vy: float


class Paddle(Body):
    points: int
    hits: int


class Carriage(Body):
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
    sliders: Annotated[Array[Carriage], Size(MAX_BARRIERS)]
    spot: int
    """Which of the server's spots has been drawn for the serve."""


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


class Obstacles(Record):
    bumper_count: int
    barrier_count: int
    depth: float
    """None ever comes further than this from the centre line. It is 0 if there are none."""
    bumpers: Annotated[Array[Disc], Size(MAX_BUMPERS)]
    tracks: Annotated[Array[Track], Size(MAX_BARRIERS)]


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
    varied_serve: bool
    obstacles: Obstacles
    spots: Annotated[Array[Point], Size(2 * SPOTS)]
    """Each seat's places to serve from. The first two are too far apart for one paddle to cover."""
