"""What a game of SneeSnoo remembers, and the numbers that the manual fixes."""

from typing import Annotated, Final

from coverdisk.core.arcade import ArcadeState
from coverdisk.core.chance import Dice
from coverdisk.core.inputs import Span
from coverdisk.core.records import Array, Record, Size

TICK: Final = 10  # milliseconds
COLUMNS: Final = 78
ROWS: Final = 22
BAG_WIDTH: Final = 6
BAG_HEIGHT: Final = 4
STRIDE_ACROSS: Final = 6
STRIDE_DOWN: Final = 3
STRIKE_MARGIN: Final = 2  # cells round the bag: within 5 across and 4 down of its centre
SNAKE_LENGTH: Final = 13
RHYTHM: Final = 5  # steps between one axis's turns
OFFBEAT: Final = 2  # steps by which the vertical turn follows the horizontal one
FLICKER: Final = 500  # milliseconds of warning before a change of nature
SNEE_WORTH: Final = 1
SNOO_WORTH: Final = 4
SNEE_DROP: Final = 1
SNOO_DROP: Final = 2
FATAL_BITES: Final = 5
DANCE_DELAY: Final = 10
FINE_DELAY: Final = 100  # at or below this, DELAY changes by the small steps

# Events
MOVED: Final = 1
MISSED: Final = 2
CAUGHT: Final = 4
BITTEN: Final = 8
VENOM: Final = 16  # with CAUGHT or BITTEN: it was a Snoo
ENTERED: Final = 32
WARNED: Final = 64
QUICKENED: Final = 128
SLOWED: Final = 256

# Outcomes
TIME_UP: Final = 1
DIED: Final = 2


class Cell(Record):
    x: int
    y: int


class Snake(Record):
    present: bool
    venomous: bool
    venomous_next: bool
    head: Cell
    heading: Cell
    steps: int
    progress: int
    """Milliseconds toward the next step."""
    spell_left: int
    dance_left: int
    turns: Dice
    natures: Dice
    trail: Annotated[Array[Cell], Size(SNAKE_LENGTH)]
    """A ring of the cells that it covers: the head is at `steps`, and the body is before it."""


class State(ArcadeState):
    seed: int
    bag: Cell
    """Its top left cell."""
    shut_left: int
    snakes: int
    """How many have entered."""
    wait_left: int
    delay: int
    period_left: int
    period_bagged: int
    bagged: int
    dropped: int
    venom_bites: int
    late_delay_sum: int
    late_ticks: int
    """With `late_delay_sum`, gives the mean DELAY over the second half of the game."""
    snake: Snake


class Move(Record):
    across: Annotated[int, Span(-1, 1)]
    down: Annotated[int, Span(-1, 1)]
    close: Annotated[int, Span(0, 1)]
    column: Annotated[int, Span(0, COLUMNS - BAG_WIDTH + 1)]
    """In the mouse game, the bag's left column counted from 1. With 0 it stays."""
    row: Annotated[int, Span(0, ROWS - BAG_HEIGHT + 1)]


class Tuning(Record):
    mouse: bool
    practice: bool
    delay: int
    seconds: int
    criterion: int
    period: int
    min_delay: int
    max_delay: int
    coarse_down: int
    coarse_up: int
    fine_down: int
    fine_up: int
    still_share: float
    snoo_share: float
    spell: int
    shut: int
    interval: int
    dance: int
