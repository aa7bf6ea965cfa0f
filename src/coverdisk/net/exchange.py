"""Keeping two timelines together: trading inputs, matching pace, and comparing checksums."""

from __future__ import annotations

from typing import Final, NamedTuple

import numpy as np
from msgspec.structs import replace

from coverdisk.core.errors import InputError
from coverdisk.core.replay import Replay
from coverdisk.net.packets import Checkpoint, Progress
from coverdisk.net.timeline import Timeline

SKEW_WEIGHT: Final = 0.1  # of each new measurement, in the running mean
SKEW_ALLOWED: Final = 0.75  # ticks
BRAKE: Final = 0.01  # the share by which play slows for each tick ahead
SLOWEST: Final = 0.5


class Dispute(NamedTuple):
    """Two checksums of one tick."""

    ours: Checkpoint
    theirs: Checkpoint


class Exchange:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.dispute: Dispute | None = None
        self.agreed = 0
        """The last tick at which the two checksums were found equal."""
        self.skew = 0.0
        """Ticks by which this side's present is later than the peer's."""
        self._acknowledged = timeline.delay
        self._claim = timeline.checkpoint
        self._layout = timeline.match.game.layout
        spans = self._layout.spans.values()
        self._lows = np.array([span.low for span in spans])
        self._wire = np.min_scalar_type(max(span.high - span.low for span in spans)).newbyteorder("<")

    @property
    def settled(self) -> bool:
        """Whether both sides have reached the end, and found it the same."""
        return self.timeline.over and self.agreed == self.timeline.confirmed

    @property
    def pace(self) -> float:
        """The rate at which to play, up to 1. The side that is ahead slows until it is not."""
        return max(SLOWEST, 1 - BRAKE * max(0.0, self.skew - SKEW_ALLOWED))

    def progress(self) -> Progress:
        line = self.timeline
        inputs = (line.log[self._acknowledged : line.given, line.seat] - self._lows).astype(self._wire)
        checkpoint = self.dispute.ours if self.dispute else line.checkpoint
        return Progress(line.heard, self._acknowledged, inputs.tobytes(), line.given - line.heard, checkpoint)

    def hear(self, progress: Progress) -> None:
        """Raises `InputError` for anything that a peer which keeps to the rules could not have sent."""
        line = self.timeline
        ticks, spare = divmod(len(progress.inputs), self._wire.itemsize * len(self._lows))
        reach = line.given + line.window + line.delay
        if spare or progress.first > line.heard or progress.first + ticks > reach:
            raise InputError(f"its inputs from tick {progress.first} do not fit the match")
        if progress.heard > line.given:
            raise InputError("it acknowledges inputs that were never sent")
        if progress.first + ticks > line.heard:
            sent = np.frombuffer(progress.inputs, self._wire).reshape(ticks, -1)
            fresh = sent[line.heard - progress.first :].astype(np.int64) + self._lows
            for move in fresh.tolist():
                self._layout.check(move)
            line.hear(fresh)
        self._acknowledged = max(self._acknowledged, progress.heard)
        # Each side's lead is the time in flight, plus the skew for one and minus it for the other.
        self.skew += SKEW_WEIGHT * ((line.given - line.heard - progress.lead) / 2 - self.skew)
        self._compare()
        self._claim = progress.checkpoint
        self._compare()

    def _compare(self) -> None:
        ours = self.timeline.checkpoint_at(self._claim.tick)
        if ours == self._claim:
            self.agreed = self._claim.tick
        elif ours and not self.dispute:
            self.dispute = Dispute(ours, self._claim)

    def records(self, dispute: Dispute) -> list[Replay]:
        """This side's record and the peer's: the inputs up to a dispute, with the checksum each claims."""
        replay = Replay.of(self.timeline.replayed(dispute.ours.tick))
        return [replace(replay, checksum=claim.checksum.hex()) for claim in dispute]
