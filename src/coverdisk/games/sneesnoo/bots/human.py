"""The simulated human: the manual's operator model, with a hand that taps and an ear for the rhythm."""

import math
from typing import Annotated, Final

import numpy as np

from coverdisk.core.bots import Bot, Mind
from coverdisk.core.chance import below, happens
from coverdisk.core.compiling import rule
from coverdisk.core.records import Array, Size, fill
from coverdisk.games.sneesnoo.bots.perception import (
    Course,
    Gaze,
    Glimpse,
    Habit,
    favour_across,
    follow,
    forecast,
    glance,
    rest,
    ticks_in,
    urges,
)
from coverdisk.games.sneesnoo.content.traits import LONGEST_DELAY, traits_of
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.constants import (
    BAG_HEIGHT,
    BAG_WIDTH,
    COLUMNS,
    ROWS,
    STRIDE_ACROSS,
    STRIDE_DOWN,
    TICK,
)
from coverdisk.games.sneesnoo.rules.state import Cell, Move, State, Tuning

MEMORY: Final = LONGEST_DELAY // TICK + 1
KEYS: Final = 8  # that move the bag
TAP_URGE: Final = 0.5  # strides
LOGISTIC_SCALE: Final = math.sqrt(3) / math.pi  # gives a logistic distribution a deviation of 1

# Its quantiles, rounded because the last bit of `log` varies by platform.
_TREMORS: Final = np.round(LOGISTIC_SCALE * np.log(np.arange(1, 4096) / np.arange(4095, 0, -1)), 4)


class Human(Mind):
    habit: Habit
    taps: float
    caution: float
    fear: float
    ready_at: int
    """The tick at which the hand can tap again."""
    gaze: Gaze
    glimpses: Annotated[Array[Glimpse], Size(MEMORY)]
    """A ring of what the screen has shown, on its way to being noticed."""


def prepare(mind: Human, options: Options, preset: str) -> None:
    traits = traits_of(preset)
    fill(mind, traits)
    fill(mind.habit, traits)


@rule
def play(mind: Human, state: State, tuning: Tuning, seat: int, move: Move) -> None:
    """It sees the snake late. It knows where the bag is now, because its own hand put it there."""
    habit, bag = mind.habit, state.bag
    if state.tick == 0:
        rest(mind.gaze, bag)
    glance(mind.glimpses[state.tick % MEMORY], state)
    seen = mind.glimpses[(state.tick - ticks_in(habit.delay)) % MEMORY]
    follow(mind.gaze, seen, bag, habit)
    if not seen.quarry or state.tick < mind.ready_at:
        return

    if is_sure(mind, seen, seen.across, bag.x, BAG_WIDTH, COLUMNS, STRIDE_ACROSS) and is_sure(
        mind, seen, seen.down, bag.y, BAG_HEIGHT, ROWS, STRIDE_DOWN
    ):
        move.close = 1
    else:
        steer(mind, seen, bag, move)
    if move.close or move.across or move.down:
        mind.ready_at = state.tick + ticks_in(1000 / mind.taps)


@rule
def steer(mind: Human, seen: Glimpse, bag: Cell, move: Move) -> None:
    across, down = urges(mind.gaze, seen, bag, mind.habit)
    move.across, move.down = tap_for(across + tremor(mind)), tap_for(down + tremor(mind))
    if move.across and move.down and not happens(mind.dice, mind.habit.diagonals):
        if happens(mind.dice, favour_across(across, down)):
            move.down = 0
        else:
            move.across = 0
    if (move.across or move.down) and happens(mind.dice, mind.habit.slips):
        key = (below(mind.dice, KEYS) + 5) % 9  # of a 3 x 3 keypad, and never its middle
        move.across, move.down = key % 3 - 1, key // 3 - 1


@rule
def tremor(mind: Human) -> float:
    return mind.habit.noise * float(_TREMORS[below(mind.dice, len(_TREMORS))])


@rule
def tap_for(urge: float) -> int:
    return int(urge > TAP_URGE) - int(urge < -TAP_URGE)


@rule
def is_sure(
    mind: Human, seen: Glimpse, course: Course, first: int, size: int, cells: int, stride: int
) -> bool:
    """Whether, along one axis, the bag covers enough of where the head may have gone since it was seen."""
    anticipation, steps = mind.habit.anticipation, mind.habit.delay / seen.delay
    guess = course.place + anticipation * (forecast(course, steps, cells) - course.place)
    guess += stride * tremor(mind)
    doubt = steps - anticipation * min(steps, float(course.held))
    margin = doubt * (mind.caution + mind.fear * seen.venom_bites * seen.menacing)
    return first - 0.5 <= max(guess - margin, 0.0) and min(guess + margin, cells - 1.0) <= first + size - 0.5


HUMAN: Final = Bot("Plays like a person. Presets run from novice to champion", play, Human, prepare)
