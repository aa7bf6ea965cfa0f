"""Bots: compiled players that act through the same input as a person."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final

from coverdisk.core.chance import Dice, seed_dice
from coverdisk.core.compiling import rule
from coverdisk.core.errors import InputError
from coverdisk.core.records import Record, Records, blank

FIRST_STREAM: Final = -1
"""Bots draw from the seed's negative streams, one a seat, and leave the others to the rules."""


class Mind(Record):
    """What a bot remembers from tick to tick. A bot that needs more extends it."""

    dice: Dice


def no_presets(mind: Any, options: Any, preset: str) -> None:
    if preset:
        raise InputError(f"this bot has no presets, so it cannot be {preset!r}")


@dataclass(frozen=True)
class Bot:
    about: str
    think: Callable[[Any, Any, Any, int, Any], None]
    """A rule, `think(mind, state, tuning, seat, move)`. It fills in `move`, which starts as zeros."""
    mind: type[Mind] = Mind
    prepare: Callable[[Any, Any, str], None] = no_presets
    """`prepare(mind, options, preset)` sets up a blank mind. The preset follows the colon in a name.

    It must not draw from the dice: environments prepare one mind, and seed a copy for each episode.
    """

    def wake(self, options: Any, preset: str, seed: int, seat: int) -> Records:
        """An array of one mind, ready for the first tick."""
        minds = blank(self.mind)
        seed_dice(minds[0].dice, seed, FIRST_STREAM - seat)
        self.prepare(minds[0], options, preset)
        return minds


@rule
def do_nothing(mind: Mind, state: Any, tuning: Any, seat: int, move: Any) -> None:
    pass


IDLE: Final = Bot("Does nothing", do_nothing)
