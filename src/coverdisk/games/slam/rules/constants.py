"""The measurements of the table, and the events and outcomes of a game.

Lengths are in metres from the centre spot, and speeds in metres a second. Seat 0 defends the goal at
negative y, and has positive x on its right.
"""

from typing import Final

TICK_RATE: Final = 120
TICK: Final = 1 / TICK_RATE  # seconds

HALF_WIDTH: Final = 0.5
HALF_LENGTH: Final = 1.0
CORNER_RADIUS: Final = 0.14
CORNER_X: Final = HALF_WIDTH - CORNER_RADIUS  # the centre of a corner's arc
CORNER_Y: Final = HALF_LENGTH - CORNER_RADIUS
HALF_GOAL: Final = 0.15
POST_RADIUS: Final = 0.015
POST_X: Final = HALF_GOAL + POST_RADIUS
POST_Y: Final = HALF_LENGTH + POST_RADIUS  # a puck whose centre passes this is in the goal
PUCK_RADIUS: Final = 0.04
PADDLE_RADIUS: Final = 0.055
BARRIER_RADIUS: Final = 0.015
TOUCHING: Final = PUCK_RADIUS + PADDLE_RADIUS  # between their centres
PADDLE_START: Final = 0.8  # from the centre line
MAX_BUMPERS: Final = 12
MAX_BARRIERS: Final = 4
FIXED_SPOTS: Final = 2  # for each seat: the usual place of a fixed serve, and a spare
VARIED_SPOTS: Final = 32
SPOTS: Final = FIXED_SPOTS + VARIED_SPOTS

GRAIN: Final = 10_000  # steps of input to the metre

# Events
HIT: Final = 1
RAIL: Final = 2
POST: Final = 4
BUMPER: Final = 8
BARRIER: Final = 16
GOAL: Final = 32  # conceded by `state.server`
SERVED: Final = 64
STALLED: Final = 128
FLEW_OFF: Final = 256

# Outcomes, for seat 0
WON: Final = 1
LOST: Final = 2
