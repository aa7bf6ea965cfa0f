"""One tick of SneeSnoo Snake, the pace that adapts to the player, and the score."""

from coverdisk.core.arcade import PLAYING
from coverdisk.core.compiling import rule
from coverdisk.core.maths import clamp
from coverdisk.core.records import Array
from coverdisk.games.sneesnoo.rules.bag import close_bag, closes, move_bag
from coverdisk.games.sneesnoo.rules.constants import (
    BAG_HEIGHT,
    BAG_WIDTH,
    COLUMNS,
    FINE_DELAY,
    QUICKENED,
    ROWS,
    SLOWED,
    TICK,
    TIME_UP,
)
from coverdisk.games.sneesnoo.rules.snake import (
    change_nature,
    crawl,
    enter,
)
from coverdisk.games.sneesnoo.rules.state import Move, State, Tuning


@rule
def start(state: State, tuning: Tuning, seed: int) -> None:
    state.seed = seed
    state.bag.x = (COLUMNS - BAG_WIDTH) // 2
    state.bag.y = (ROWS - BAG_HEIGHT) // 2
    state.delay = tuning.delay if tuning.practice else clamp(tuning.delay, tuning.min_delay, tuning.max_delay)
    state.period_left = tuning.period
    enter(state, tuning)


@rule
def step(state: State, moves: Array[Move], tuning: Tuning) -> None:
    """The player acts first, on the snake as it was last drawn."""
    move = moves[0]
    move_bag(state, move, tuning)
    state.shut_left = max(0, state.shut_left - TICK)
    if closes(state, move):
        close_bag(state, tuning)
    if state.snake.present:
        change_nature(state, tuning)
        crawl(state.snake, state.delay, tuning)
    elif state.wait_left > 0:
        state.wait_left -= TICK
    else:
        enter(state, tuning)
    adapt(state, tuning)
    keep_time(state, tuning)


@rule
def adapt(state: State, tuning: Tuning) -> None:
    """Hold the player at their limit: quicken after a good period, and ease off after a bad one."""
    state.period_left -= TICK
    if state.period_left > 0:
        return
    surplus, before = state.period_bagged - tuning.criterion, state.delay
    state.period_left, state.period_bagged = tuning.period, 0
    if tuning.practice:
        return
    coarse = before > FINE_DELAY
    if surplus > 0:
        state.delay -= tuning.coarse_down if coarse else tuning.fine_down
    elif surplus < 0:
        state.delay += tuning.coarse_up if coarse else tuning.fine_up
    state.delay = clamp(state.delay, tuning.min_delay, tuning.max_delay)
    if state.delay != before:
        state.events |= QUICKENED if state.delay < before else SLOWED


@rule
def keep_time(state: State, tuning: Tuning) -> None:
    elapsed, limit = (state.tick + 1) * TICK, tuning.seconds * 1000
    if 2 * elapsed > limit:
        state.late_delay_sum += state.delay
        state.late_ticks += 1
    if elapsed >= limit and state.outcome == PLAYING:
        state.outcome = TIME_UP


@rule
def score(state: State) -> float:
    """Snakes held for each minute played."""
    minutes = state.tick * TICK / 60_000
    return round((state.bagged - state.dropped) / minutes, 2) if minutes else 0.0


def settled_delay(state: State) -> int:
    """The mean DELAY over the second half of the game, or the present one before then."""
    return round(state.late_delay_sum / state.late_ticks) if state.late_ticks else state.delay
