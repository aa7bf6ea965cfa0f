"""River Nibbler's fixed numbers. Lengths are in units of the field, and y grows downriver."""

from typing import Final

TICK_RATE: Final = 60
WIDTH: Final = 160.0
HEIGHT: Final = 100.0
TOP: Final = 7.0  # the upriver limit
LIP: Final = 89.0  # of the waterfall
FULL: Final = 100  # a key held, or a stick pushed all the way

LIVES: Final = 3
MAX_LIVES: Final = 5
RUN_STEP: Final = 4  # pluses in a run for each rise in their worth
MAX_WORTH: Final = 5
HEART_RUN: Final = 12  # pluses in a run for each heart

# Ticks
SAFE_TIME: Final = 150
WARNING_TIME: Final = 60  # for which a hazard is marked before it comes into view
SINKING_TIME: Final = 60
CHEERING_TIME: Final = 130
ARRIVING_TIME: Final = 130
LEAPING_TIME: Final = 80
REACTION: Final = 24  # allowed for noticing something, before any swimming

MAX_STAGES: Final = 20
MAX_HAZARDS: Final = 10
MAX_POINTS: Final = 7
MAX_ISLANDS: Final = 2
MAX_EDDIES: Final = 3
MAX_RAPIDS: Final = 2
STEEPEST: Final = 1.5  # of any bank, in units across for each unit downriver
CHANNELS: Final = 5  # rows at which a reach is surveyed, evenly spaced from the top to the lip

JAM_ROWS: Final = 3
JAM_PLACES: Final = 4  # across the river. In each row, one of them is a gap
JAM_RAFTS: Final = JAM_ROWS * (JAM_PLACES - 1)
BOULDERS: Final = 3  # in each pool of the climb, and as many pluses
SLOWEST: Final = 0.2  # units a tick. Set pieces take a lower Custom rate as this, so that they end

# Events
COLLECTED: Final = 1
MISSED: Final = 2
CRASHED: Final = 4
LIFE_EARNED: Final = 8
CLEARED: Final = 16
ARRIVED: Final = 32
REVIVED: Final = 64
SLOWED: Final = 128  # precision came on
REFUSED: Final = 256  # precision was asked for, and is unavailable
SPLASHED: Final = 512  # a rock or log went over the fall
HERON_AIMED: Final = 1024
HERON_STRUCK: Final = 2048
JAMMED: Final = 4096
JAM_BROKE: Final = 8192  # one row of it tore loose
FLOOD_ROSE: Final = 16384
LEAPT: Final = 32768

# Outcomes. All but FINISHED are ways to lose a life.
ROCK: Final = 1
WATERFALL: Final = 2
SHORE: Final = 3
UPRIVER: Final = 4
FINISHED: Final = 5
HERON: Final = 6

# Interludes, during which Nibbles cannot swim
SINKING: Final = 1
CHEERING: Final = 2
ARRIVING: Final = 3
LEAPING: Final = 4
