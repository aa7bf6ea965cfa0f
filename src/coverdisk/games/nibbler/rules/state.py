"""What a game of River Nibbler remembers. Lengths are in units of the field, and y grows downriver."""

from typing import Annotated

from coverdisk.core.arcade import ArcadeState
from coverdisk.core.chance import Dice
from coverdisk.core.inputs import Span
from coverdisk.core.records import Array, Record, Size
from coverdisk.games.nibbler.rules.constants import (
    FULL,
    MAX_EDDIES,
    MAX_HAZARDS,
    MAX_ISLANDS,
    MAX_POINTS,
    MAX_RAPIDS,
    MAX_STAGES,
)


class Thing(Record):
    """A plus, rock, log or island."""

    x: float
    y: float
    radius: float
    """Of a circle that holds it."""
    lane: float
    """The streamline that it follows, from 0 at the left bank to 1 at the right."""
    outline: int


class Curve(Record):
    """A length that varies down the field, through evenly spaced points."""

    count: int
    points: Annotated[Array[float], Size(MAX_POINTS)]


class Eddy(Record):
    x: float
    y: float
    radius: float
    spin: float
    """From -1 to 1. Positive is clockwise."""


class Rapid(Record):
    top: float
    bottom: float
    boost: float


class Reach(Record):
    """One stage's stretch of river. `Stage` describes the fields that a file sets."""

    plain: bool
    """Straight banks and an even current. This and the next three come from `survey`."""
    open_left: float
    open_right: float
    """No bank comes between these two."""
    fastest: float
    """The highest pace of the water, anywhere and at any time."""
    current: float
    rock_pace: float
    rocks: int
    logs: int
    island_count: int
    eddy_count: int
    rapid_count: int
    goal: int
    """With 0, the stage never ends."""
    start: float
    rock_size: float
    log_size: float
    aim: float
    midstream: float
    surge: float
    weave: float
    middle: Curve
    width: Curve
    islands: Annotated[Array[Thing], Size(MAX_ISLANDS)]
    eddies: Annotated[Array[Eddy], Size(MAX_EDDIES)]
    rapids: Annotated[Array[Rapid], Size(MAX_RAPIDS)]


class Nibbles(Record):
    x: float
    y: float
    """The centre of his head."""
    lean: float
    """How far his tail trails to the right, from -1 to 1."""
    phase: int
    """Of his wriggle, in degrees."""
    held: bool
    """The precision key was down on the last tick."""
    tapped: bool
    """It was tapped, and the stroke that it slows has not yet ended."""
    stroking: bool
    slow: bool


class StageTally(Record):
    """How the present stage is going."""

    pluses: int
    missed: int
    crashes: int
    score: int
    began: int
    """The tick on which he could first swim."""


class State(ArcadeState):
    # What every tick reads comes first, so that a batch of games touches little memory.
    stage: int
    """Counted from 0, at the stage on which this game began."""
    wait_left: int
    """Ticks until the interlude ends."""
    safe_left: int
    pluses: int
    nibbles: Nibbles
    plus: Thing
    hazards: Annotated[Array[Thing], Size(MAX_HAZARDS)]
    """The stage's rocks, and then its logs."""
    score: int
    run: int
    """Pluses collected since the last miss or crash."""
    best_run: int
    lives: int
    cause: int
    """Of the latest crash, as an outcome."""
    interlude: int
    fairway: float
    """A lane that no hazard crosses, so that there is always a way through."""
    seed: int
    dice: Dice
    tally: StageTally
    invented: Reach
    """The endless river's present reach."""


class Move(Record):
    across: Annotated[int, Span(-FULL, FULL)]
    down: Annotated[int, Span(-FULL, FULL)]
    """Each in hundredths of the full rate."""
    precise: Annotated[int, Span(0, 1)]


class Tuning(Record):
    """Rates are in units a tick."""

    classic: bool
    endless: bool
    precision: bool
    x_rate: float
    y_rate: float
    snake_drift: float
    rock_drift: float
    plus_drift: float
    stage_count: int
    stages: Annotated[Array[Reach], Size(MAX_STAGES)]
