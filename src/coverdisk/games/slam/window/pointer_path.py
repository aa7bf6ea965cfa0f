"""The pointer's path through time, so that each tick can be given the place for its own moment.

A frame holds one, four or no ticks, and the mouse's reports arrive together with no times on them.
Sharing them out by ticks would make a shot's power depend on the frame rate.
"""

from bisect import bisect_left
from collections import deque
from math import isclose, prod

from pygame import Vector2

from coverdisk.core.maths import clamp
from coverdisk.games.slam.rules.constants import TICK

_ORDER = 4  # marks that a curve passes through: a straight line lags a hand that is speeding up
_STREAM = 0.02  # seconds: a mouse that is silent for longer has stopped
_OFFICE_MOUSE = 0.008  # seconds between reports. Its beat is exact, and too slow for frames to time well
_SLEW = 0.005  # of a period: the most that a report is moved off that beat
_HISTORY = 90  # frames over which the mouse's rate is measured


class PointerPath:
    def __init__(self, start: Vector2) -> None:
        self.end = start
        self._pending: list[Vector2] = []
        self._times = [(n + 1 - _ORDER) * TICK for n in range(_ORDER)]
        self._places = [start] * _ORDER
        self._bursts: deque[tuple[float, int]] = deque(maxlen=_HISTORY)
        """While the mouse was moving: the seconds since its last burst of reports, and how many came."""
        self._clock = self._delay = self._last_tick = 0.0
        self._last_burst = -1.0
        self._in_step = True

    def extend(self, place: Vector2) -> None:
        self.end = place
        self._pending.append(place)

    def close_frame(self, seconds: float, ahead: float) -> None:
        """Put times to a frame's reports. Its last tick ends `ahead` seconds after it does."""
        start, self._clock = self._clock, self._clock + seconds
        stale = max(0, bisect_left(self._times, start - TICK) - _ORDER)
        del self._times[:stale], self._places[:stale]
        if self._clock - self._times[-1] > 1e-6 and self._pending:
            self._time_reports(start)
        elif self._clock - self._times[-1] > max(1e-6, 1.25 * self._period):
            self._times.append(self._clock)
            self._places.append(self._places[-1])
        if ahead > 1e-6:  # frames are out of step with ticks, which must not ask about the future
            self._delay = TICK
        self._last_tick = self._clock + ahead - self._delay

    @property
    def _period(self) -> float:
        """The seconds between the mouse's reports, or 0 if it seems to report as each frame ends."""
        if self._in_step:
            return 0.0
        mean = sum(seconds for seconds, _ in self._bursts) / sum(count for _, count in self._bursts)
        return _OFFICE_MOUSE if isclose(mean, _OFFICE_MOUSE, rel_tol=0.08) else mean

    def _time_reports(self, start: float) -> None:
        """Carry on the mouse's own beat, as far as the times of the frame allow."""
        count, now, previous = len(self._pending), self._clock, self._times[-1]
        if start - self._last_burst < _STREAM:
            self._bursts.append((now - self._last_burst, count))
            self._in_step &= count == 1 and self._last_burst == start
        period = self._period
        beat, slew = previous + count * period, _SLEW * count * period
        last = min(now, max(beat, now - period, start + (count - 1) * period + 1e-4))
        if period == _OFFICE_MOUSE and abs(last - beat) < period:
            last = clamp(last, beat - slew, beat + slew)
        step = (last - previous) / count
        self._times += [last - n * step for n in reversed(range(count))]
        self._places += self._pending
        self._pending, self._last_burst = [], now

    def at(self, ticks_left: int) -> Vector2:
        """The place for the tick that has `ticks_left` after it in this frame."""
        time = self._last_tick - ticks_left * TICK
        after = min(max(1, bisect_left(self._times, time)), len(self._times) - 1)
        first = max(0, min(after + _ORDER // 2, len(self._times)) - _ORDER)
        times, places = self._times[first : first + _ORDER], self._places[first : first + _ORDER]
        weights = (prod((time - other) / (own - other) for other in times if other != own) for own in times)
        x, y = sum((weight * place for weight, place in zip(weights, places, strict=True)), Vector2())
        # The curve must not swing wide of the reports, and may run only one report past the last.
        near, far = self._places[after - 1 : after + 1]
        if time > self._times[-1] + 1e-9:
            near, far = far, 2 * far - near
        return Vector2(sorted((near.x, x, far.x))[1], sorted((near.y, y, far.y))[1])
