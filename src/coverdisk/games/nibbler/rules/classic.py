"""The river of the classic game: straight and even, with one rock and no goal."""

from typing import Final

from coverdisk.core.records import Records, blank
from coverdisk.games.nibbler.rules import river
from coverdisk.games.nibbler.rules.state import Reach

MIDDLE: Final = 80.0
WIDTH: Final = 108.0
START: Final = 44.0
ROCK_SIZE: Final = 6.0
AIM: Final = 0.6


def _charted() -> Records:
    reaches = blank(Reach)
    reach = reaches[0]
    reach.middle.count = reach.width.count = reach.rocks = 1
    reach.middle.points[0], reach.width.points[0] = MIDDLE, WIDTH
    reach.current = reach.rock_pace = 1.0
    reach.start, reach.rock_size, reach.aim = START, ROCK_SIZE, AIM
    river.survey(reach)
    return reaches


REACHES: Final = _charted()
"""Its only one, in an array because compiled code can read no other constant record."""
