"""Where a slider's values lie along its track."""

import math
from dataclasses import dataclass

_MOST_EVEN_STEPS = 750  # so that angles and colours are even
_MANY_STEPS = 150  # for a range whose top is a hundred times its bottom
_EVEN_NEAR_ZERO = 10  # steps


@dataclass(frozen=True)
class Scale:
    """A range of few steps is spread evenly. A wide one is logarithmic, and stops at round numbers."""

    low: float
    high: float
    step: float

    def share_of(self, value: float) -> float:
        """How far along the track `value` lies, from 0 to 1."""
        start, end = self._bend(self.low), self._bend(self.high)
        return min(1, max(0, (self._bend(value) - start) / (end - start or 1)))

    def value_at(self, share: float) -> float:
        if not 0 < share < 1:
            return self.low if share <= 0 else self.high
        start, end = self._bend(self.low), self._bend(self.high)
        bent = start + share * (end - start)
        value = math.sinh(bent) * _EVEN_NEAR_ZERO * self.step if self._wide else bent
        gap = self._gap_at(value)
        return self._stop(round(value / gap), gap)

    def next_to(self, value: float, way: int) -> float:
        """The nearest stop above `value`, or below it if `way` is -1."""
        gap = self._gap_at(value + way * self.step / 2)
        return self._stop(way * (math.floor(way * value / gap + 1e-6) + 1), gap)

    @property
    def _wide(self) -> bool:
        steps = (self.high - self.low) / self.step
        return steps > (_MANY_STEPS if 0 < 100 * self.low <= self.high else _MOST_EVEN_STEPS)

    def _bend(self, value: float) -> float:
        return math.asinh(value / (_EVEN_NEAR_ZERO * self.step)) if self._wide else value

    def _gap_at(self, value: float) -> float:
        """Between stops. In a wide range it keeps two significant figures."""
        if not (self._wide and value):
            return self.step
        return max(self.step, power_of_ten_within(min(abs(value), (self.high - self.low) / 5) / 10))

    def _stop(self, gaps: int, gap: float) -> float:
        return min(self.high, max(self.low, round(gaps * gap, 9)))


def power_of_ten_within(size: float) -> float:
    """The largest that is no more than `size`. From 1 up it is an `int`."""
    power: float = 10 ** math.floor(math.log10(size))
    return power
