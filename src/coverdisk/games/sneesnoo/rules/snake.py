"""The snake: how it enters, crawls and changes its nature."""

from coverdisk.core.chance import below, happens, seed_dice
from coverdisk.core.compiling import rule
from coverdisk.games.sneesnoo.rules.constants import (
    COLUMNS,
    DANCE_DELAY,
    ENTERED,
    FLICKER,
    OFFBEAT,
    RHYTHM,
    ROWS,
    SNAKE_LENGTH,
    TICK,
    WARNED,
)
from coverdisk.games.sneesnoo.rules.state import Snake, State, Tuning


@rule
def enter(state: State, tuning: Tuning) -> None:
    """Each snake has dice of its own, so the n-th is the same however the others were caught."""
    snake = state.snake
    seed_dice(snake.turns, state.seed, 2 * state.snakes)
    seed_dice(snake.natures, state.seed, 2 * state.snakes + 1)
    state.snakes += 1
    state.events |= ENTERED

    snake.heading.x = 1 if happens(snake.turns, 0.5) else -1
    snake.heading.y = 1 if happens(snake.turns, 0.5) else -1
    if happens(snake.turns, 0.5):
        snake.head.x = 0 if snake.heading.x > 0 else COLUMNS - 1
        snake.head.y = below(snake.turns, ROWS)
    else:
        snake.head.x = below(snake.turns, COLUMNS)
        snake.head.y = 0 if snake.heading.y > 0 else ROWS - 1
    for back in range(SNAKE_LENGTH):
        cell = snake.trail[-back % SNAKE_LENGTH]
        cell.x = snake.head.x - back * snake.heading.x
        cell.y = snake.head.y - back * snake.heading.y

    snake.present = True
    snake.steps = snake.progress = snake.dance_left = 0
    snake.spell_left = tuning.spell
    snake.venomous = happens(snake.natures, tuning.snoo_share)
    snake.venomous_next = happens(snake.natures, tuning.snoo_share)


@rule
def flickering(snake: Snake) -> bool:
    return snake.spell_left <= FLICKER and snake.venomous != snake.venomous_next


@rule
def change_nature(state: State, tuning: Tuning) -> None:
    snake = state.snake
    was_flickering = flickering(snake)
    snake.spell_left -= TICK
    if snake.spell_left <= 0:
        snake.spell_left = tuning.spell
        snake.venomous = snake.venomous_next
        snake.venomous_next = happens(snake.natures, tuning.snoo_share)
    if flickering(snake) and not was_flickering:
        state.events |= WARNED


@rule
def crawl(snake: Snake, delay: int, tuning: Tuning) -> None:
    if snake.dance_left > 0:
        snake.dance_left -= TICK
        delay = DANCE_DELAY
    snake.progress += TICK
    if snake.progress >= delay:
        # A fall in DELAY must not leave a debt of steps.
        snake.progress = min(snake.progress - delay, TICK - 1)
        take_step(snake, tuning)


@rule
def take_step(snake: Snake, tuning: Tuning) -> None:
    head, heading = snake.head, snake.heading
    snake.steps += 1
    beat = snake.steps % RHYTHM
    if beat == 0:
        heading.x = draw_direction(snake, heading.y, tuning)
    elif beat == OFFBEAT:
        heading.y = draw_direction(snake, heading.x, tuning)
    if not 0 <= head.x + heading.x < COLUMNS:
        heading.x = -heading.x
    if not 0 <= head.y + heading.y < ROWS:
        heading.y = -heading.y
    head.x += heading.x
    head.y += heading.y
    newest = snake.trail[snake.steps % SNAKE_LENGTH]
    newest.x, newest.y = head.x, head.y


@rule
def draw_direction(snake: Snake, other_axis: int, tuning: Tuning) -> int:
    if happens(snake.turns, tuning.still_share) and other_axis != 0:
        return 0
    return 1 if happens(snake.turns, 0.5) else -1
