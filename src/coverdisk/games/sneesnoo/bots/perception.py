"""What a player can see of the snake, and where that leads them to aim.

The simulated human plays by these rules, and `fit` asks how well they explain a recorded game.
"""

from typing import Final

from coverdisk.core.compiling import rule
from coverdisk.core.maths import clamp
from coverdisk.core.records import Record
from coverdisk.games.sneesnoo.rules.constants import (
    BAG_HEIGHT,
    BAG_WIDTH,
    COLUMNS,
    OFFBEAT,
    RHYTHM,
    ROWS,
    STRIDE_ACROSS,
    STRIDE_DOWN,
    TICK,
)
from coverdisk.games.sneesnoo.rules.snake import flickering
from coverdisk.games.sneesnoo.rules.state import Cell, State

LEAD: Final = 200  # milliseconds: a move aims at where the head will be when the bag can next close


class Course(Record):
    """The head's motion along one axis."""

    place: int
    heading: int
    """The way that its last step went."""
    held: int
    """How many more steps the rhythm holds it to that heading. A player learns this by counting."""


class Glimpse(Record):
    """The screen at one tick. Nothing here is hidden from a player."""

    quarry: bool
    """Whether there is a snake to chase: it has entered, and is not dancing."""
    menacing: bool
    """Whether it is Snoo, or is flickering."""
    delay: int
    venom_bites: int
    across: Course
    down: Course


class Habit(Record):
    """The traits that steer the bag, as compiled code reads them."""

    delay: int
    lag: float
    gain: float
    anticipation: float
    diagonals: float
    noise: float
    slips: float


class Gaze(Record):
    """The operator model's output: the head's place, as it comes through the delay and the lag."""

    x: float
    y: float


@rule
def glance(glimpse: Glimpse, state: State) -> None:
    snake = state.snake
    glimpse.quarry = snake.present and snake.dance_left <= 0
    glimpse.menacing = snake.venomous or flickering(snake)
    glimpse.delay, glimpse.venom_bites = state.delay, state.venom_bites
    glimpse.across.place, glimpse.down.place = snake.head.x, snake.head.y
    glimpse.across.heading, glimpse.down.heading = snake.heading.x, snake.heading.y
    glimpse.across.held = (-snake.steps - 1) % RHYTHM
    glimpse.down.held = (OFFBEAT - snake.steps - 1) % RHYTHM


@rule
def ticks_in(milliseconds: float) -> int:
    return int(milliseconds / TICK + 0.5)


@rule
def middle(first: int, size: int) -> float:
    return first + (size - 1) / 2


@rule
def rest(gaze: Gaze, bag: Cell) -> None:
    gaze.x, gaze.y = middle(bag.x, BAG_WIDTH), middle(bag.y, BAG_HEIGHT)


@rule
def follow(gaze: Gaze, seen: Glimpse, bag: Cell, habit: Habit) -> None:
    """One tick of the lag. With no snake in sight, the eye rests on the bag."""
    if seen.quarry:
        share = TICK / habit.lag
        gaze.x += share * (seen.across.place - gaze.x)
        gaze.y += share * (seen.down.place - gaze.y)
    else:
        rest(gaze, bag)


@rule
def forecast(course: Course, steps: float, cells: int) -> float:
    """Where the head is expected after `steps`. Past its next turn, either way is as likely."""
    place, last = course.place + course.heading * min(steps, float(course.held)), cells - 1
    return last - abs(last - abs(place))  # it turns back at the border


@rule
def urges(gaze: Gaze, seen: Glimpse, bag: Cell, habit: Habit) -> tuple[float, float]:
    """The pull on the bag across and down, in strides. More than half of one is worth a tap."""
    steps = (habit.delay + LEAD) / seen.delay
    x = gaze.x + habit.anticipation * (forecast(seen.across, steps, COLUMNS) - gaze.x)
    y = gaze.y + habit.anticipation * (forecast(seen.down, steps, ROWS) - gaze.y)
    return (
        habit.gain * _error(x, bag.x, BAG_WIDTH, COLUMNS) / STRIDE_ACROSS,
        habit.gain * _error(y, bag.y, BAG_HEIGHT, ROWS) / STRIDE_DOWN,
    )


@rule
def favour_across(across: float, down: float) -> float:
    """The chance that a player who taps one arrow for two urges taps across. The stronger mostly wins."""
    first, second = across * across * across * across + 1e-9, down * down * down * down + 1e-9
    return first / (first + second)


@rule
def _error(aim: float, first: int, size: int, cells: int) -> float:
    """How far the bag is from `aim`, or from the nearest place that the border allows."""
    return clamp(aim, middle(0, size), middle(cells - size, size)) - middle(first, size)
