"""Arithmetic that rules share. It gives the same bits on every machine."""

import math
from typing import Final, TypeVar

import numpy as np

from coverdisk.core.compiling import rule

N = TypeVar("N", int, float)

# The last bit of `sin` varies by platform. Rounding to 24 binary places removes the difference.
_SINES: Final = np.array([round(math.sin(math.radians(angle)) * 2**24) / 2**24 for angle in range(360)])


@rule
def sine(degrees: int) -> float:
    return float(_SINES[degrees % 360])


@rule
def cosine(degrees: int) -> float:
    return sine(degrees + 90)


@rule
def clamp(value: N, low: N, high: N) -> N:
    return min(max(value, low), high)


@rule
def sign(value: float) -> int:
    return int(value > 0) - int(value < 0)


@rule
def length(x: float, y: float) -> float:
    """Unlike `math.hypot`, this is rounded the same way everywhere."""
    return math.sqrt(x * x + y * y)
