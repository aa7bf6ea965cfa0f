"""The rules of SneeSnoo Snake."""

from coverdisk.core.arcade import PLAYING
from coverdisk.core.chance import below, happens, seed_dice
from coverdisk.core.compiling import rule
from coverdisk.core.maths import clamp
from coverdisk.core.records import Array
from coverdisk.games.sneesnoo import state as the
from coverdisk.games.sneesnoo.state import Cell, Move, Snake, State, Tuning


@rule
def start(state: State, tuning: Tuning, seed: int) -> None:
    state.seed = seed
    state.bag.x = (the.COLUMNS - the.BAG_WIDTH) // 2
    state.bag.y = (the.ROWS - the.BAG_HEIGHT) // 2
    state.delay = tuning.delay if tuning.practice else clamp(tuning.delay, tuning.min_delay, tuning.max_delay)
    state.period_left = tuning.period
    enter(state, tuning)


@rule
def step(state: State, moves: Array[Move], tuning: Tuning) -> None:
    """The player acts first, on the snake as it was last drawn."""
    move = moves[0]
    move_bag(state, move, tuning)
    state.shut_left = max(0, state.shut_left - the.TICK)
    if move.close * (state.shut_left == 0):  # one branch, not two: see `move_bag`
        close_bag(state, tuning)
    if state.snake.present:
        change_nature(state, tuning)
        crawl(state.snake, state.delay, tuning)
    elif state.wait_left > 0:
        state.wait_left -= the.TICK
    else:
        enter(state, tuning)
    adapt(state, tuning)
    keep_time(state, tuning)


@rule
def move_bag(state: State, move: Move, tuning: Tuning) -> None:
    bag = state.bag
    x, y = bag.x + move.across * the.STRIDE_ACROSS, bag.y + move.down * the.STRIDE_DOWN
    if tuning.mouse:
        x = move.column - 1 if move.column else x
        y = move.row - 1 if move.row else y
    x, y = clamp(x, 0, the.COLUMNS - the.BAG_WIDTH), clamp(y, 0, the.ROWS - the.BAG_HEIGHT)
    # Not an `if`: the processor cannot guess a learning agent's keys, and a wrong guess is slow.
    state.events |= the.MOVED * ((x != bag.x) | (y != bag.y))
    bag.x, bag.y = x, y


@rule
def within(bag: Cell, cell: Cell, margin: int) -> bool:
    """Whether `cell` is in the bag, or no more than `margin` cells outside it."""
    return (
        bag.x - margin <= cell.x < bag.x + the.BAG_WIDTH + margin
        and bag.y - margin <= cell.y < bag.y + the.BAG_HEIGHT + margin
    )


@rule
def close_bag(state: State, tuning: Tuning) -> None:
    """Catch a head inside the bag; provoke one that is only near it."""
    state.shut_left = tuning.shut
    if state.snake.present and within(state.bag, state.snake.head, 0):
        catch(state, tuning)
    elif state.snake.present and within(state.bag, state.snake.head, the.STRIKE_MARGIN):
        bite(state, tuning)
    else:
        state.events |= the.MISSED


@rule
def catch(state: State, tuning: Tuning) -> None:
    worth = the.SNOO_WORTH if state.snake.venomous else the.SNEE_WORTH
    state.bagged += worth
    state.period_bagged += worth
    state.events |= the.CAUGHT | (the.VENOM if state.snake.venomous else 0)
    state.snake.present = False
    state.wait_left = tuning.interval


@rule
def bite(state: State, tuning: Tuning) -> None:
    """The bag stays shut through the dance, so one mistake costs one bite."""
    snake = state.snake
    state.dropped += min(the.SNOO_DROP if snake.venomous else the.SNEE_DROP, state.bagged - state.dropped)
    state.events |= the.BITTEN
    snake.dance_left = tuning.dance
    snake.progress = 0
    state.shut_left = max(tuning.shut, tuning.dance)
    if snake.venomous:
        state.events |= the.VENOM
        state.venom_bites += 1
        if state.venom_bites == the.FATAL_BITES:
            state.outcome = the.DIED


@rule
def enter(state: State, tuning: Tuning) -> None:
    """Each snake has dice of its own, so the n-th is the same however the others were caught."""
    snake = state.snake
    seed_dice(snake.turns, state.seed, 2 * state.snakes)
    seed_dice(snake.natures, state.seed, 2 * state.snakes + 1)
    state.snakes += 1
    state.events |= the.ENTERED

    snake.heading.x = 1 if happens(snake.turns, 0.5) else -1
    snake.heading.y = 1 if happens(snake.turns, 0.5) else -1
    if happens(snake.turns, 0.5):
        snake.head.x = 0 if snake.heading.x > 0 else the.COLUMNS - 1
        snake.head.y = below(snake.turns, the.ROWS)
    else:
        snake.head.x = below(snake.turns, the.COLUMNS)
        snake.head.y = 0 if snake.heading.y > 0 else the.ROWS - 1
    for back in range(the.SNAKE_LENGTH):
        cell = snake.trail[-back % the.SNAKE_LENGTH]
        cell.x = snake.head.x - back * snake.heading.x
        cell.y = snake.head.y - back * snake.heading.y

    snake.present = True
    snake.steps = snake.progress = snake.dance_left = 0
    snake.spell_left = tuning.spell
    snake.venomous = happens(snake.natures, tuning.snoo_share)
    snake.venomous_next = happens(snake.natures, tuning.snoo_share)


@rule
def flickering(snake: Snake) -> bool:
    return (snake.venomous != snake.venomous_next) & (snake.spell_left <= the.FLICKER)


@rule
def change_nature(state: State, tuning: Tuning) -> None:
    snake = state.snake
    was_flickering = flickering(snake)
    snake.spell_left -= the.TICK
    if snake.spell_left <= 0:
        snake.spell_left = tuning.spell
        snake.venomous = snake.venomous_next
        snake.venomous_next = happens(snake.natures, tuning.snoo_share)
    if flickering(snake) and not was_flickering:
        state.events |= the.WARNED


@rule
def crawl(snake: Snake, delay: int, tuning: Tuning) -> None:
    if snake.dance_left > 0:
        snake.dance_left -= the.TICK
        delay = the.DANCE_DELAY
    snake.progress += the.TICK
    if snake.progress >= delay:
        # A fall in DELAY must not leave a debt of steps.
        snake.progress = min(snake.progress - delay, the.TICK - 1)
        take_step(snake, tuning)


@rule
def take_step(snake: Snake, tuning: Tuning) -> None:
    head, heading = snake.head, snake.heading
    snake.steps += 1
    beat = snake.steps % the.RHYTHM
    if beat == 0:
        heading.x = draw_direction(snake, heading.y, tuning)
    elif beat == the.OFFBEAT:
        heading.y = draw_direction(snake, heading.x, tuning)
    if not 0 <= head.x + heading.x < the.COLUMNS:
        heading.x = -heading.x
    if not 0 <= head.y + heading.y < the.ROWS:
        heading.y = -heading.y
    head.x += heading.x
    head.y += heading.y
    newest = snake.trail[snake.steps % the.SNAKE_LENGTH]
    newest.x, newest.y = head.x, head.y


@rule
def draw_direction(snake: Snake, other_axis: int, tuning: Tuning) -> int:
    if happens(snake.turns, tuning.still_share) and other_axis != 0:
        return 0
    return 1 if happens(snake.turns, 0.5) else -1


@rule
def adapt(state: State, tuning: Tuning) -> None:
    """Hold the player at their limit: quicken after a good period, and ease off after a bad one."""
    state.period_left -= the.TICK
    if state.period_left > 0:
        return
    surplus, before = state.period_bagged - tuning.criterion, state.delay
    state.period_left, state.period_bagged = tuning.period, 0
    if tuning.practice:
        return
    coarse = before > the.FINE_DELAY
    if surplus > 0:
        state.delay -= tuning.coarse_down if coarse else tuning.fine_down
    elif surplus < 0:
        state.delay += tuning.coarse_up if coarse else tuning.fine_up
    state.delay = clamp(state.delay, tuning.min_delay, tuning.max_delay)
    if state.delay != before:
        state.events |= the.QUICKENED if state.delay < before else the.SLOWED


@rule
def keep_time(state: State, tuning: Tuning) -> None:
    elapsed, limit = (state.tick + 1) * the.TICK, tuning.seconds * 1000
    if 2 * elapsed > limit:
        state.late_delay_sum += state.delay
        state.late_ticks += 1
    if elapsed >= limit and state.outcome == PLAYING:
        state.outcome = the.TIME_UP


def score(state: State) -> float:
    """Snakes held for each minute played."""
    minutes = state.tick * the.TICK / 60_000
    return round((state.bagged - state.dropped) / minutes, 2) if minutes else 0.0


def settled_delay(state: State) -> int:
    """The mean DELAY over the second half of the game, or the present one before then."""
    return round(state.late_delay_sum / state.late_ticks) if state.late_ticks else state.delay
