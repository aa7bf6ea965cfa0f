"""What a game of River Nibbler remembers. Lengths are in units of the field, and y grows downriver."""

from typing import Annotated

from coverdisk.core.arcade import ArcadeState
from coverdisk.core.chance import Dice
from coverdisk.core.inputs import Span
from coverdisk.core.records import Array, Record, Size
from coverdisk.games.nibbler.rules.constants import (
    CHANNELS,
    FULL,
    JAM_RAFTS,
    JAM_ROWS,
    MAX_EDDIES,
    MAX_HAZARDS,
    MAX_ISLANDS,
    MAX_POINTS,
    MAX_RAPIDS,
    MAX_STAGES,
)


class Thing(Record):
    """A plus, a rock, a log, a raft of logs, an island, or the place that the heron aims at."""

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


class Channel(Record):
    """The banks at one row."""

    left: float
    right: float


class Reach(Record):
    """One stage's stretch of river. `Stage` describes the fields that a file sets."""

    pool: bool
    """It is a pool of the climb, and its rocks stand still."""
    heron: bool
    plain: bool
    """Straight banks and an even current. This and the next four come from `survey`."""
    open_left: float
    open_right: float
    """No bank comes between these two."""
    fastest: float
    """The highest pace of the water, anywhere and at any time."""
    cached_channels: Annotated[Array[Channel], Size(CHANNELS)]
    current: float
    rock_pace: float
    jams: int
    falls: int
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


class Heron(Record):
    x: float
    y: float
    """Its body, which stands clear of the water and touches nothing."""
    doing: int
    ticks_left: int
    mark: Thing
    """Where its bill will strike."""


class JamRow(Record):
    gap: int
    """Which of the places across the river is open."""
    breaks_at: int
    """On the jam's clock."""


class Jam(Record):
    clock: int
    """Ticks since it began to form, from 1. It is 0 between jams."""
    count: int
    """How many this stage has had."""
    rows: Annotated[Array[JamRow], Size(JAM_ROWS)]
    """From the front."""
    rafts: Annotated[Array[Thing], Size(JAM_RAFTS)]


class Climb(Record):
    pool: int
    """The pool that he is in, from 1. It is 0 until the climb begins."""
    pluses: int
    """Collected in this pool."""
    clock: int
    """Ticks since the last flood came over the fall."""
    foot: float
    """The x at which he is to leap the fall."""


class State(ArcadeState):
    # What every tick reads comes first, so that a batch of games touches little memory.
    stage: int
    """Counted from 0, at the stage on which this game began."""
    wait_left: int
    """Ticks until the interlude ends."""
    safe_left: int
    pluses: int
    climb: Climb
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
    heron: Heron
    jam: Jam
    counts_stars: bool
    stars: Annotated[Array[int], Size(MAX_STAGES)]
    """For each stage cleared. Games of the first Journey did not keep them."""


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
    clear_water: bool
    x_rate: float
    y_rate: float
    snake_drift: float
    rock_drift: float
    plus_drift: float
    river: int
    """Unless it is 0, this takes the place of the seed."""
    stage_count: int
    stages: Annotated[Array[Reach], Size(MAX_STAGES)]
    pool: Reach
