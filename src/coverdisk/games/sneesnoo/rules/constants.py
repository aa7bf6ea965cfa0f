"""The numbers that the manual fixes, and the events and outcomes of a game."""

from typing import Final

TICK: Final = 10  # milliseconds
COLUMNS: Final = 78
ROWS: Final = 22
BAG_WIDTH: Final = 6
BAG_HEIGHT: Final = 4
STRIDE_ACROSS: Final = 6
STRIDE_DOWN: Final = 3
STRIKE_MARGIN: Final = 2  # cells round the bag: within 5 across and 4 down of its centre
SNAKE_LENGTH: Final = 13
RHYTHM: Final = 5  # steps between one axis's turns
OFFBEAT: Final = 2  # steps by which the vertical turn follows the horizontal one
FLICKER: Final = 500  # milliseconds of warning before a change of nature
SNEE_WORTH: Final = 1
SNOO_WORTH: Final = 4
SNEE_DROP: Final = 1
SNOO_DROP: Final = 2
FATAL_BITES: Final = 5
DANCE_DELAY: Final = 10
FINE_DELAY: Final = 100  # at or below this, DELAY changes by the small steps

# Events
MOVED: Final = 1
MISSED: Final = 2
CAUGHT: Final = 4
BITTEN: Final = 8
VENOM: Final = 16  # with CAUGHT or BITTEN: it was a Snoo
ENTERED: Final = 32
WARNED: Final = 64
QUICKENED: Final = 128
SLOWED: Final = 256

# Outcomes
TIME_UP: Final = 1
DIED: Final = 2
