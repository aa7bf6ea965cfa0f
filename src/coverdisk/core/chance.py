"""Random numbers for the rules: a counter put through an integer hash.

Every product stays below 2**63, so the results are the same compiled and interpreted, on any
machine. Cosmetic randomness belongs in the views, and uses `random`.
"""

import secrets
from numbers import Integral
from typing import Final

from coverdisk.core.compiling import rule
from coverdisk.core.errors import InputError
from coverdisk.core.records import Record

MAX_SEED: Final = 2**63 - 1
SPAN: Final = 2**32
MASK: Final = SPAN - 1


class Dice(Record):
    key: int
    count: int


@rule
def scramble(value: int) -> int:
    """A one-to-one hash of the low 32 bits of `value`."""
    value &= MASK
    value = ((value ^ (value >> 16)) * 0x21F0AAAD) & MASK
    value = ((value ^ (value >> 15)) * 0x735A2D97) & MASK
    return value ^ (value >> 15)


@rule
def mix(key: int, value: int) -> int:
    """32 random bits that depend on `key` and `value` alone. Nest it to depend on more."""
    return scramble(key ^ scramble((value & MASK) + 0x9E3779B9))


@rule
def seed_dice(dice: Dice, seed: int, stream: int) -> None:
    """Start one of a seed's independent streams."""
    dice.key = mix(mix(mix(1, seed), seed >> 32), stream)
    dice.count = mix(mix(mix(2, stream), seed >> 32), seed)


@rule
def draw(dice: Dice) -> int:
    """32 random bits."""
    dice.count += 1
    return mix(dice.key, dice.count)


@rule
def below(dice: Dice, limit: int) -> int:
    """A whole number from 0 up to, and not including, `limit`, which is under 2**31."""
    return (draw(dice) * limit) >> 32


@rule
def uniform(dice: Dice, low: float, high: float) -> float:
    return low + (high - low) * (draw(dice) / SPAN)


@rule
def happens(dice: Dice, probability: float) -> bool:
    return draw(dice) < probability * SPAN


@rule
def bell(dice: Dice) -> float:
    """Nearly normal, with mean 0 and deviation 1: the sum of three uniform draws, so within 3."""
    return (draw(dice) + draw(dice) + draw(dice)) / SPAN * 2.0 - 3.0


def choose_seed(seed: int | None) -> int:
    """Check a seed from outside, or draw one that is short enough to tell a friend."""
    if seed is None:
        return secrets.randbelow(10**9)
    if not isinstance(seed, Integral) or not 0 <= int(seed) <= MAX_SEED:
        raise InputError(f"the seed must be a whole number from 0 to {MAX_SEED}, not {seed!r}")
    return int(seed)
