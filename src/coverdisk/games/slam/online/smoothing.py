"""What is drawn of a match whose present is partly a guess.

Your paddle is drawn in the present. The other paddle is drawn in the recent past, where its inputs are
known. The puck has a clock of its own, which falls back as it nears their paddle and catches up as it
nears yours. So their shots are seen as they happened, yours land when you make them, and a rollback
seldom touches what is on the screen. When one does, the puck glides to its new place.
"""

from __future__ import annotations

from typing import Final

import numpy as np

from coverdisk.core.inputs import Log
from coverdisk.core.maths import clamp
from coverdisk.core.records import Records
from coverdisk.games.slam.rules.constants import (
    FLEW_OFF,
    GOAL,
    GRAIN,
    HIT,
    POST_Y,
    PUCK_RADIUS,
    STALLED,
    TICK_RATE,
    TOUCHING,
)
from coverdisk.games.slam.rules.geometry import PUCK_X
from coverdisk.net.timeline import Timeline

VERDICTS: Final = GOAL | STALLED | FLEW_OFF
"""The events that take the puck off the table. None is shown until it is confirmed."""

LONGEST_LAG: Final = 30  # ticks
LAG_RISE: Final = 0.3  # ticks a tick, while inputs come later than the lag allows for
LAG_FALL: Final = 0.01  # slowly, so that the lag covers the next late packet too
LAG_SPARE: Final = 4  # ticks. More than this is left over from a stall, and is shed within a second or two
NEAR: Final = 0.2  # of the way from one paddle to the other: the puck is then on that paddle's clock
SLOWEST: Final = 0.4  # ticks of the puck's clock in one of the present's
FASTEST: Final = 2.0
CATCH_UP: Final = 8  # ticks over which the puck makes up the lag, if that keeps it under `FASTEST`
GLIDE: Final = 0.2  # of what is left of a correction, each tick
LONGEST_GLIDE: Final = PUCK_RADIUS / 2  # metres a tick
MOMENTUM: Final = 0.8  # of its speed that an unseen hand is taken to keep, from one tick to the next

_HAIR = 1e-6  # ticks


def predict(known: Log, ticks: int) -> Log:
    """A hand goes on as it was going, and slows to a stop."""
    if len(known) < 3 or not known[-3:].all():
        return known[-1:]
    speed = (known[-1] - known[-3]) / 2
    guess = known[-1] + np.cumsum(MOMENTUM ** np.arange(1, ticks + 1))[:, None] * speed
    moves: Log = guess.clip(1, GRAIN).astype(np.int64)
    return moves


class Glider:
    """A thing's drawn place, which stays put when a rollback moves the thing. Places are x + yj."""

    def __init__(self, timeline: Timeline, true: Records, drawn: Records) -> None:
        """`true` is the thing's field of the timeline's states, and `drawn` that of the smoothed match's."""
        self._timeline, self._x, self._y = timeline, true["x"], true["y"]
        self._drawn = [drawn[field] for field in ("x", "y", "vx", "vy")]
        self.clock = 0.0
        """The tick, and the part of one, at which it is drawn."""
        self.place = self._true = self._at(0)
        self.step = 0j
        """How far it moved on the screen in the last tick."""
        self.correction = 0.0
        """How far rollbacks moved it before that tick: the jump that it would otherwise have made."""

    def move_to(self, clock: float) -> None:
        revised = self._at(min(self.clock, clock))
        self.correction = abs(revised - self._true)
        error = self.place - revised
        error *= 1 - min(GLIDE, LONGEST_GLIDE / max(abs(error), _HAIR))
        self.clock, self._true = clock, self._at(clock)
        place = self._true + error
        place = complex(clamp(place.real, -PUCK_X, PUCK_X), clamp(place.imag, -POST_Y, POST_Y))
        self.step, self.place = place - self.place, place

    def jump_to(self, clock: float) -> None:
        """For a puck that is off the table, or has just been served."""
        self.clock, self.step, self.correction = clock, 0j, 0.0
        self.place = self._true = self._at(int(clock))

    def draw(self) -> None:
        x, y, vx, vy = self._drawn
        speed = self.step * TICK_RATE
        x[0], y[0], vx[0], vy[0] = self.place.real, self.place.imag, speed.real, speed.imag

    def _at(self, clock: float) -> complex:
        tick, share = divmod(clock, 1)
        before, after = (
            complex(self._x.item(slot), self._y.item(slot))
            for slot in (self._timeline.slot(int(tick)), self._timeline.slot(int(tick) + 1))
        )
        return before + (after - before) * share


class SmoothedMatch:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.states = timeline.at(0).copy()
        """An array of one state, which holds what is drawn."""
        self.lag = 0.0
        """Ticks by which the other paddle is drawn in the past."""
        states, drawn = timeline.states, self.states
        self.puck = Glider(timeline, states["puck"], drawn["puck"])
        self.mine, self.theirs = (
            Glider(timeline, states["paddles"][:, seat], drawn["paddles"][:, seat])
            for seat in (timeline.seat, 1 - timeline.seat)
        )
        self._events, self._waits = states["events"], states["wait"]
        self._sounded = self._judged = 0
        """The last ticks whose contacts, and whose verdicts, have been shown."""
        self._hits = 0

    @property
    def finished(self) -> bool:
        """Whether the last goal has been shown."""
        return self.timeline.over and self._judged == self.timeline.confirmed

    @property
    def lead(self) -> complex:
        """From your drawn paddle to your hand: how much further the inputs already given will take it."""
        paddle = self.timeline.ahead()["paddles"][0, self.timeline.seat]
        return complex(paddle["x"], paddle["y"]) - self.mine.place

    def follow(self) -> int:
        """Move on by one tick of the present, and return the events to show in it."""
        line = self.timeline
        unheard = min(LONGEST_LAG, max(0, line.tick - line.heard))
        fall = LAG_FALL * max(1.0, 2 * (self.lag - unheard - LAG_SPARE))
        self.lag += clamp(unheard - self.lag, -fall, LAG_RISE)
        clock = self._puck_clock()
        if self._off_table(self.puck.clock) or self._off_table(clock):
            self.puck.jump_to(clock)
        else:
            self.puck.move_to(clock)
        self.mine.move_to(line.tick)
        self.theirs.move_to(max(0.0, line.tick - self.lag))

        self.states[:] = line.at(int(clock))  # barriers and the score go by the puck's clock
        self.mine.draw()
        self.theirs.draw()
        if not self._off_table(clock):
            self.puck.draw()
        self.states["tick"] = line.tick
        self.states["events"] = events = self._take_events(int(clock))
        return events

    def _off_table(self, clock: float) -> bool:
        return int(clock) <= self.timeline.confirmed and self._waits.item(self.timeline.slot(int(clock))) > 0

    def _puck_clock(self) -> float:
        line, puck = self.timeline, self.puck
        to_mine, to_theirs = (
            max(_HAIR, abs(puck.place - paddle.place) - TOUCHING) for paddle in (self.mine, self.theirs)
        )
        farness = clamp((to_mine / (to_mine + to_theirs) - NEAR) / (1 - 2 * NEAR), 0.0, 1.0)
        fastest = min(FASTEST, 1 + max(1.0, self.lag) / CATCH_UP)
        step = clamp(line.tick - self.lag * farness - puck.clock, SLOWEST, fastest)
        clock = min(puck.clock + step, line.confirmed if line.over else line.tick)
        for tick in range(line.confirmed + 1, int(clock) + 1):
            if self._events.item(line.slot(tick)) & VERDICTS:
                return tick - _HAIR  # the puck waits in the mouth of the goal
        return clock

    def _take_events(self, shown: int) -> int:
        line, events = self.timeline, 0
        for tick in range(self._sounded + 1, shown + 1):
            events |= self._events.item(line.slot(tick)) & ~VERDICTS
        for tick in range(self._judged + 1, min(shown, line.confirmed) + 1):
            events |= self._events.item(line.slot(tick)) & VERDICTS
        self._sounded, self._judged = max(self._sounded, shown), min(shown, line.confirmed)
        hits = int(self.states["paddles"]["hits"].sum())
        if hits > self._hits:  # a rollback may have put it in a tick that was already shown
            events |= HIT
        self._hits = hits
        return events
