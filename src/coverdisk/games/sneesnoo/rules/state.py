"""What a game of SneeSnoo remembers, what a player can press, and the options as rules read them."""

from typing import Annotated

from coverdisk.core.arcade import ArcadeState
from coverdisk.core.chance import Dice
from coverdisk.core.inputs import Span
from coverdisk.core.records import Array, Record, Size
from coverdisk.games.sneesnoo.rules.constants import BAG_HEIGHT, BAG_WIDTH, COLUMNS, ROWS, SNAKE_LENGTH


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
