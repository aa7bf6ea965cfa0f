"""A fixed time step under a frame rate that varies."""

import math
import time

_SLACK = 1e-6  # ticks: rounding must not cost a frame its tick


class Ticker:
    """Turns seconds into whole ticks.

    The rules run up to one tick ahead of the clock and the view draws behind them, so an input
    starts to show in the very frame that reads it.
    """

    def __init__(self, rate: float) -> None:
        self.rate = rate
        self._ahead = 0.0

    def ticks(self, seconds: float) -> int:
        owed = seconds * self.rate - self._ahead
        ticks = max(0, math.ceil(owed - _SLACK))
        self._ahead = ticks - owed
        return ticks

    @property
    def blend(self) -> float:
        """Where the clock stands between the last two ticks, from 0 to 1."""
        return min(1.0, 1 - self._ahead)


class Pacer:
    """Waits for each frame's turn."""

    def __init__(self, rate: float) -> None:
        self._period = 1 / rate
        self._due = time.perf_counter()

    def wait(self) -> float:
        """Returns the seconds since the last frame: exactly one period, unless this one is late."""
        last, now = self._due, time.perf_counter()
        self._due = max(last + self._period, now)
        time.sleep(self._due - now)
        return self._due - last
