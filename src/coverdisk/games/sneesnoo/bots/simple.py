"""The bots that play SneeSnoo by simple rules."""

from typing import Final

from coverdisk.core.bots import Bot, Mind
from coverdisk.core.chance import below, happens
from coverdisk.core.compiling import rule
from coverdisk.games.sneesnoo.rules.bag import within
from coverdisk.games.sneesnoo.rules.constants import BAG_HEIGHT, BAG_WIDTH
from coverdisk.games.sneesnoo.rules.state import Move, State, Tuning

RANDOM_TAPS: Final = 0.05  # a tick: five a second
EXPERT_TAP_TICKS: Final = 12


@rule
def tap_at_random(mind: Mind, state: State, tuning: Tuning, seat: int, move: Move) -> None:
    if happens(mind.dice, RANDOM_TAPS):
        move.across = below(mind.dice, 3) - 1
        move.down = below(mind.dice, 3) - 1
        move.close = int(move.across == 0 and move.down == 0)


@rule
def toward(cell: int, first: int, size: int) -> int:
    """Which way a span of `size` cells from `first` must move to cover `cell`."""
    return int(cell >= first + size) - int(cell < first)


@rule
def chase(mind: Mind, state: State, tuning: Tuning, seat: int, move: Move) -> None:
    """Taps quickly, sees without delay, and so is never bitten."""
    snake = state.snake
    if not snake.present or state.tick % EXPERT_TAP_TICKS:
        return
    if within(state.bag, snake.head, 0):
        move.close = 1
    else:
        move.across = toward(snake.head.x + snake.heading.x, state.bag.x, BAG_WIDTH)
        move.down = toward(snake.head.y + snake.heading.y, state.bag.y, BAG_HEIGHT)


RANDOM: Final = Bot("Taps any key, five times a second", tap_at_random)
EXPERT: Final = Bot("Chases the head with no delay, at eight taps a second", chase)
