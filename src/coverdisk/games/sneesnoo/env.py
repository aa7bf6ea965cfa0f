"""SneeSnoo Snake as an environment: `coverdisk/SneeSnoo-v0`.

Action space: `Discrete(18)`. 0 to 8 are `NINE_WAYS` with the bag open, and 9 to 17 the same, closing it.
Observation space: `Sight`, or an image of the pit under gauges of the time left and the venomous bites.
Rewards: the change in snakes held.
Episode end: terminated when the time is up, or at the fifth venomous bite.
"""

from typing import Any, Final, NamedTuple

from coverdisk.core.compiling import rule
from coverdisk.envs import painting
from coverdisk.envs.actions import NINE_WAYS, Choice
from coverdisk.envs.arcade import ArcadeTask, Senses
from coverdisk.envs.task import Vector, spread, write
from coverdisk.games.sneesnoo import state as the
from coverdisk.games.sneesnoo.game import GAME
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules import flickering
from coverdisk.games.sneesnoo.state import Move, State, Tuning

LONGEST: Final = 1000  # milliseconds: the most that the vector shows of DELAY, or of a shut bag

# Shades
OPEN_BAG, SHUT_BAG, BODY, SNEE, CHANGING, SNOO = 70, 35, 120, 170, 210, 255


class Sight(NamedTuple):
    """While there is no snake, all that describes one is 0."""

    bag_x: float
    bag_y: float
    head_dx: float
    head_dy: float
    heading_x: float
    heading_y: float
    present: float
    venomous: float
    flickering: float
    shut: float
    delay: float
    venom_bites: float
    time_left: float


@rule
def act(action: int, move: Move) -> None:
    move.close = int(action >= len(NINE_WAYS))
    way = action - move.close * len(NINE_WAYS)
    move.across, move.down = NINE_WAYS[way, 0], NINE_WAYS[way, 1]


@rule
def held(state: State) -> int:
    return state.bagged - state.dropped


@rule
def time_left(state: State, tuning: Tuning) -> float:
    return 1 - state.tick * the.TICK / (1000 * tuning.seconds)


@rule
def observe(state: State, tuning: Tuning, seat: int, vector: Vector) -> None:
    snake, present = state.snake, 1.0 * state.snake.present
    x, y = state.bag.x + (the.BAG_WIDTH - 1) / 2, state.bag.y + (the.BAG_HEIGHT - 1) / 2
    sight = Sight(
        bag_x=spread(x, the.COLUMNS - 1),
        bag_y=spread(y, the.ROWS - 1),
        head_dx=present * (snake.head.x - x) * (1 / the.COLUMNS),
        head_dy=present * (snake.head.y - y) * (1 / the.ROWS),
        heading_x=present * snake.heading.x,
        heading_y=present * snake.heading.y,
        present=present,
        venomous=present * snake.venomous,
        flickering=present * flickering(snake),
        shut=min(state.shut_left, LONGEST) * (1 / LONGEST),
        delay=state.delay * (1 / LONGEST),
        venom_bites=state.venom_bites * (1 / the.FATAL_BITES),
        time_left=time_left(state, tuning),
    )
    write(vector, 0, sight)


@rule
def paint(state: State, tuning: Tuning, seat: int, image: Any) -> None:
    painting.gauge(image, 0, 2, time_left(state, tuning))
    painting.gauge(image, 1, 2, state.venom_bites / the.FATAL_BITES)
    pit, bag, snake = painting.sheet_for(image, the.COLUMNS, the.ROWS), state.bag, state.snake
    shade = SHUT_BAG if state.shut_left else OPEN_BAG
    painting.box(pit, bag.x, bag.y, bag.x + the.BAG_WIDTH, bag.y + the.BAG_HEIGHT, shade)
    if snake.present:
        for place in range(the.SNAKE_LENGTH):
            cell = snake.trail[place]
            painting.box(pit, cell.x, cell.y, cell.x + 1, cell.y + 1, BODY)
        shade = CHANGING if flickering(snake) else SNOO if snake.venomous else SNEE
        painting.box(pit, snake.head.x - 1, snake.head.y, snake.head.x + 2, snake.head.y + 1, shade)


class Bagging(ArcadeTask[Options]):
    game = GAME
    senses = Senses(act, held, observe, paint)
    actions = Choice(2 * len(NINE_WAYS))
    features = Sight._fields


TASK: Final = Bagging
