"""Rollback: one match, simulated up to the present on a guess at the inputs that have not arrived."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, TypeAlias

import numpy as np

from coverdisk.core.arcade import PLAYING, ArcadeMatch
from coverdisk.core.inputs import Input, Log
from coverdisk.core.match import MAX_TICKS
from coverdisk.core.records import Records, blank, checksum
from coverdisk.net.packets import Checkpoint

Predictor: TypeAlias = Callable[[Log, int], Log]
"""`predict(known, ticks)` gives a seat's next inputs, within their ranges, from at least one so far."""

WINDOW: Final = 0.4  # seconds for which play goes on without the peer's inputs
CHECK_EVERY: Final = 60  # ticks
_KEPT_CHECKPOINTS = 16


def repeat_last(known: Log, ticks: int) -> Log:
    return known[-1:]


class Timeline:
    """The state at tick n is the one after n steps. Each seat's first `delay` inputs do nothing."""

    def __init__(
        self, match: ArcadeMatch[Any, Any], seat: int, delay: int, predict: Predictor = repeat_last
    ) -> None:
        self.match = match
        """The match as it began. It is never stepped."""
        self.seat, self.delay = seat, delay
        self.window = round(WINDOW * match.game.tick_rate)
        self.tick = 0
        """The present."""
        self.heard = delay
        """How many of the peer's inputs are known."""
        self.confirmed = 0
        """The last tick whose state rests on no guess."""
        self.over = False
        """Whether the end of the match is confirmed."""
        self._checkpoints: dict[int, Checkpoint] = {}
        self.states = blank(match.game.state, 3 * self.window)
        """A ring: see `slot`. It reaches well back into the confirmed past, for those who draw."""
        self.log = match.game.layout.empty(MAX_TICKS + 4 * (self.window + delay), 2)
        """Inputs, with guesses past `heard`. The system supplies its memory only as it is written."""
        self._predict = predict
        self._moves = match.game.layout.as_records(self.log)
        self._bytes = self.states.view(np.uint8).reshape(len(self.states), -1)  # far quicker to copy
        self._advance = match.game.stepper.run
        self.states[0] = match.states[0]
        self._check(0)

    @property
    def given(self) -> int:
        """How many of this side's inputs are known."""
        return self.tick + self.delay

    @property
    def blocked(self) -> bool:
        """Whether the present must wait for the peer."""
        return self.tick - self.heard >= self.window or self.tick == MAX_TICKS

    @property
    def checkpoint(self) -> Checkpoint:
        """The latest of those that both sides take: every `CHECK_EVERY` ticks, and at the end."""
        return next(reversed(self._checkpoints.values()))

    def checkpoint_at(self, tick: int) -> Checkpoint | None:
        """None if the tick is not confirmed yet, or long forgotten."""
        if tick not in self._checkpoints and self.tick - len(self.states) < tick <= self.confirmed:
            return Checkpoint(tick, bytes.fromhex(checksum(self.at(tick))))
        return self._checkpoints.get(tick)

    def slot(self, tick: int) -> int:
        """The place in `states` of a recent tick."""
        return tick % len(self.states)

    def at(self, tick: int) -> Records:
        """An array of one recent state. A rollback may rewrite it."""
        slot = self.slot(tick)
        return self.states[slot : slot + 1]

    def ahead(self) -> Records:
        """A guess at the state `delay` ticks from now, when every input given so far has been used."""
        states = self.at(self.tick).copy()
        self._advance(states, self.match.tunings, self._moves[self.tick : self.given])
        return states

    def advance(self, move: Input) -> None:
        """Move the present on a tick. `move` is used `delay` ticks from now."""
        self.log[self.given, self.seat] = self.match.game.layout.check(move)
        self.tick += 1
        self._simulate(self.tick - 1)

    def hear(self, inputs: Log) -> None:
        """Take the peer's next inputs, already checked, and play again from the first of them."""
        start, self.heard = self.heard, self.heard + len(inputs)
        theirs = self.log[:, 1 - self.seat]
        theirs[start : self.heard] = inputs
        theirs[self.heard : self.heard + self.window] = self._predict(theirs[: self.heard], self.window)
        self._simulate(start)

    def replayed(self, ticks: int | None = None) -> ArcadeMatch[Any, Any]:
        """An ordinary match, played afresh from the confirmed inputs or from the first `ticks` of them."""
        match = self.match.game.new(self.match.options, self.match.seed, [None, None])
        match.players = list(self.match.players)
        match.run(self.log[: self.confirmed if ticks is None else ticks])
        return match

    def _simulate(self, start: int) -> None:
        for tick in range(start, self.tick):
            self._bytes[self.slot(tick + 1)] = self._bytes[self.slot(tick)]
            self._advance(self.at(tick + 1), self.match.tunings, self._moves[tick : tick + 1])
        outcomes = self.states["outcome"]
        while self.confirmed < min(self.tick, self.heard) and not self.over:
            self.confirmed += 1
            self.over = bool(outcomes[self.slot(self.confirmed)] != PLAYING) or self.confirmed == MAX_TICKS
            if self.over or self.confirmed % CHECK_EVERY == 0:
                self._check(self.confirmed)

    def _check(self, tick: int) -> None:
        if checkpoint := self.checkpoint_at(tick):
            self._checkpoints[tick] = checkpoint
        self._checkpoints.pop(tick - _KEPT_CHECKPOINTS * CHECK_EVERY, None)
