"""SneeSnoo Snake as an environment: `coverdisk/SneeSnoo-v0`.

Action space: `Discrete(18)`. A row of `JOYSTICK`, whose button closes the bag.
Observation space: `Sight`, or an image of the pit under gauges of the time left and the venomous bites.
Rewards: the change in snakes held.
Episode end: terminated when the time is up, or at the fifth venomous bite.
"""

from collections.abc import Mapping
from typing import Final, NamedTuple

from coverdisk.core.compiling import rule
from coverdisk.envs import painting
from coverdisk.envs.actions import JOYSTICK, DiscreteActions
from coverdisk.envs.arcade import AgentRules, ArcadeTask
from coverdisk.envs.task import Image, Vector, write
from coverdisk.games.sneesnoo.game import GAME
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.constants import (
    BAG_HEIGHT,
    BAG_WIDTH,
    COLUMNS,
    FATAL_BITES,
    ROWS,
    SNAKE_LENGTH,
    TICK,
)
from coverdisk.games.sneesnoo.rules.snake import flickering
from coverdisk.games.sneesnoo.rules.state import Move, State, Tuning

SECOND: Final = 1000

# Shades
OPEN_BAG, SHUT_BAG, BODY, SNEE, CHANGING, SNOO = 70, 35, 120, 170, 210, 255


class Sight(NamedTuple):
    """While there is no snake, all that describes one is 0."""

    bag_x: int
    bag_y: int
    head_dx: int
    head_dy: int
    heading_x: int
    heading_y: int
    present: int
    venomous: int
    flickering: int
    shut: int
    delay: int
    venom_bites: int
    time_left: float


@rule
def act(action: int, move: Move) -> None:
    move.across, move.down, move.close = JOYSTICK[action, 0], JOYSTICK[action, 1], JOYSTICK[action, 2]


@rule
def held(state: State) -> int:
    return state.bagged - state.dropped


@rule
def time_left(state: State, tuning: Tuning) -> float:
    """As a share of the limit."""
    limit = tuning.seconds * SECOND
    return (limit - state.tick * TICK) / limit


@rule
def observe(state: State, tuning: Tuning, seat: int, vector: Vector) -> None:
    bag, snake, present = state.bag, state.snake, int(state.snake.present)
    sight = Sight(
        bag_x=bag.x,
        bag_y=bag.y,
        head_dx=present * (snake.head.x - bag.x),
        head_dy=present * (snake.head.y - bag.y),
        heading_x=present * snake.heading.x,
        heading_y=present * snake.heading.y,
        present=present,
        venomous=present * snake.venomous,
        flickering=present * flickering(snake),
        shut=state.shut_left,
        delay=state.delay,
        venom_bites=state.venom_bites,
        time_left=time_left(state, tuning),
    )
    write(vector, 0, sight)


@rule
def paint(state: State, tuning: Tuning, seat: int, image: Image) -> None:
    painting.gauge(image, 0, 2, time_left(state, tuning))
    painting.gauge(image, 1, 2, state.venom_bites / FATAL_BITES)
    pit, bag, snake = painting.sheet_for(image, COLUMNS, ROWS), state.bag, state.snake
    shade = SHUT_BAG if state.shut_left else OPEN_BAG
    painting.box(pit, bag.x, bag.y, bag.x + BAG_WIDTH, bag.y + BAG_HEIGHT, shade)
    if snake.present:
        for place in range(SNAKE_LENGTH):
            cell = snake.trail[place]
            painting.box(pit, cell.x, cell.y, cell.x + 1, cell.y + 1, BODY)
        shade = CHANGING if flickering(snake) else SNOO if snake.venomous else SNEE
        painting.box(pit, snake.head.x - 1, snake.head.y, snake.head.x + 2, snake.head.y + 1, shade)


class SneeSnooTask(ArcadeTask[Options]):
    game = GAME
    agent = AgentRules(act, held, observe, paint)
    actions = DiscreteActions(len(JOYSTICK))
    idle_options = {"mouse": "an agent moves the bag as the keys do"}  # noqa: RUF012

    @property
    def features(self) -> Mapping[str, float]:
        return dict.fromkeys(Sight._fields, 1) | {
            "bag_x": COLUMNS,
            "bag_y": ROWS,
            "head_dx": COLUMNS,
            "head_dy": ROWS,
            "shut": SECOND,
            "delay": SECOND,
            "venom_bites": FATAL_BITES,
        }


TASK: Final = SneeSnooTask
