"""An encrypted, authenticated line to one peer, and the time that a message takes on it."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from statistics import median
from typing import Final

from coverdisk.net.packets import Beat, Status, read_beat, write_beat
from coverdisk.net.transport import Address, Clock, Socket

SAMPLES: Final = 64  # round trips that the ping is the median of
ENOUGH_SAMPLES: Final = 10
_REMEMBERED = 256  # beats: an echo of an older one says nothing about the line


class Channel:
    """Each direction has its own key, so a peer's own beats cannot be played back to it."""

    def __init__(
        self,
        socket: Socket,
        clock: Clock,
        peer: Address,
        keys: tuple[bytes, bytes],
        stray: Callable[[bytes, Address], None] = lambda data, address: None,
    ) -> None:
        """`keys` are for sending and for receiving. `stray` gets what is not the peer's beat."""
        self.socket = socket
        self.clock = clock
        self.peer = peer
        self.heard_at = clock()
        self._send_key, self._receive_key = keys
        self._stray = stray
        self._sent = self._heard = 0
        self._sent_at: dict[int, float] = {}
        self._trips: deque[float] = deque(maxlen=SAMPLES)

    @property
    def ping(self) -> float | None:
        """Seconds for a round trip, or None until there have been enough to judge by."""
        return median(self._trips) if len(self._trips) >= ENOUGH_SAMPLES else None

    @property
    def silence(self) -> float:
        return self.clock() - self.heard_at

    def send(self, status: Status) -> None:
        self._sent += 1
        self._sent_at[self._sent] = self.clock()
        self._sent_at.pop(self._sent - _REMEMBERED, None)
        beat = Beat(self._sent, self._heard, round(1000 * self.silence), status)
        self.socket.send(write_beat(beat, self._send_key), self.peer)

    def receive(self) -> Status | None:
        """The peer's latest word, if it is new. A beat that was overtaken is as useless as a repeat."""
        news = None
        for data, address in self.socket.receive():
            beat = read_beat(data, self._receive_key)
            if beat is None:
                self._stray(data, address)
            elif beat.number > self._heard:
                # A peer that changes network, or whose router gives it a new port, is followed.
                self._heard, self.heard_at, self.peer = beat.number, self.clock(), address
                if (sent_at := self._sent_at.pop(beat.echo, None)) is not None:
                    self._trips.append(max(0.0, self.heard_at - sent_at - beat.held / 1000))
                news = beat.status
        return news
