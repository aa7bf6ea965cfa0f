"""The bag: moving it, and what comes of closing it."""

from coverdisk.core.compiling import rule
from coverdisk.core.maths import clamp
from coverdisk.games.sneesnoo.rules.constants import (
    BAG_HEIGHT,
    BAG_WIDTH,
    BITTEN,
    CAUGHT,
    COLUMNS,
    DIED,
    FATAL_BITES,
    MISSED,
    MOVED,
    ROWS,
    SNEE_DROP,
    SNEE_WORTH,
    SNOO_DROP,
    SNOO_WORTH,
    STRIDE_ACROSS,
    STRIDE_DOWN,
    STRIKE_MARGIN,
    VENOM,
)
from coverdisk.games.sneesnoo.rules.state import Cell, Move, State, Tuning

# These stand for `or` and `if` without a branch. The processor cannot guess a learning agent's keys,
# and its wrong guesses would add nearly half to the time of a batched step.


@rule
def either(first: bool, second: bool) -> bool:
    return first | second


@rule
def flag_if(flag: int, happened: bool) -> int:
    return flag * happened


@rule
def move_bag(state: State, move: Move, tuning: Tuning) -> None:
    bag = state.bag
    x, y = bag.x + move.across * STRIDE_ACROSS, bag.y + move.down * STRIDE_DOWN
    if tuning.mouse:
        x = move.column - 1 if move.column else x
        y = move.row - 1 if move.row else y
    x, y = clamp(x, 0, COLUMNS - BAG_WIDTH), clamp(y, 0, ROWS - BAG_HEIGHT)
    state.events |= flag_if(MOVED, either(x != bag.x, y != bag.y))
    bag.x, bag.y = x, y


@rule
def within(bag: Cell, cell: Cell, margin: int) -> bool:
    """Whether `cell` is in the bag, or no more than `margin` cells outside it."""
    return (
        bag.x - margin <= cell.x < bag.x + BAG_WIDTH + margin
        and bag.y - margin <= cell.y < bag.y + BAG_HEIGHT + margin
    )


@rule
def closes(state: State, move: Move) -> bool:
    """Whether the key is down and the bag is open. Written with `and`, it would compile to two branches."""
    return state.shut_left < move.close


@rule
def close_bag(state: State, tuning: Tuning) -> None:
    """Catch a head inside the bag; provoke one that is only near it."""
    state.shut_left = tuning.shut
    if state.snake.present and within(state.bag, state.snake.head, 0):
        catch(state, tuning)
    elif state.snake.present and within(state.bag, state.snake.head, STRIKE_MARGIN):
        bite(state, tuning)
    else:
        state.events |= MISSED


@rule
def catch(state: State, tuning: Tuning) -> None:
    worth = SNOO_WORTH if state.snake.venomous else SNEE_WORTH
    state.bagged += worth
    state.period_bagged += worth
    state.events |= CAUGHT | (VENOM if state.snake.venomous else 0)
    state.snake.present = False
    state.wait_left = tuning.interval


@rule
def bite(state: State, tuning: Tuning) -> None:
    """The bag stays shut through the dance, so one mistake costs one bite."""
    snake = state.snake
    state.dropped += min(SNOO_DROP if snake.venomous else SNEE_DROP, state.bagged - state.dropped)
    state.events |= BITTEN
    snake.dance_left = tuning.dance
    snake.progress = 0
    state.shut_left = max(tuning.shut, tuning.dance)
    if snake.venomous:
        state.events |= VENOM
        state.venom_bites += 1
        if state.venom_bites == FATAL_BITES:
            state.outcome = DIED
