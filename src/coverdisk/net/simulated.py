"""A network and a clock that exist only in memory, and misbehave in the same way for the same seed."""

from __future__ import annotations

import heapq
import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from coverdisk.core.game import Game
from coverdisk.net.channel import Channel
from coverdisk.net.handshake import Guest, Host, new_code
from coverdisk.net.transport import Address


@dataclass(frozen=True)
class Conditions:
    round_trip: float = 0.0
    """Seconds, on average."""
    jitter: float = 0.0
    """A datagram is early or late by up to this many seconds, so it may overtake another."""
    loss: float = 0.0
    duplicates: float = 0.0
    """The shares of datagrams that never arrive, and that arrive twice."""


class Network:
    def __init__(self, conditions: Conditions, seed: int = 0) -> None:
        self.conditions = conditions
        self.now = 0.0
        """The time. It moves only when you move it."""
        self.sockets: dict[Address, SimulatedSocket] = {}
        self._random = random.Random(seed)

    def clock(self) -> float:
        return self.now

    def socket(self, name: str) -> SimulatedSocket:
        self.sockets[name, 0] = SimulatedSocket(self, (name, 0))
        return self.sockets[name, 0]

    def carry(self, data: bytes, sender: Address, receiver: Address) -> None:
        chance, link = self._random, self.conditions
        for _ in range(1 + (chance.random() < link.duplicates)):
            if chance.random() >= link.loss and receiver in self.sockets:
                flight = max(0.0, link.round_trip / 2 + chance.uniform(-link.jitter, link.jitter))
                heapq.heappush(self.sockets[receiver].coming, (self.now + flight, data, sender))

    def connect(self, game: Game[Any, Any]) -> tuple[Channel, Channel]:
        """Go through a real handshake, and give the host's end and the guest's."""
        code = new_code()
        host = Host(self.socket("host"), self.clock, game, code)
        guest = Guest(self.socket("guest"), self.clock, game, code, [("host", 0)])
        while True:
            self.now += 0.01
            hosts, guests = host.poll(), guest.poll()
            if hosts and guests:
                return hosts, guests


class SimulatedSocket:
    def __init__(self, network: Network, address: Address) -> None:
        self.address = address
        self.coming: list[tuple[float, bytes, Address]] = []
        """A heap, by time of arrival."""
        self.datagrams_sent = self.bytes_sent = 0
        self._network = network

    def send(self, data: bytes, address: Address) -> None:
        self.datagrams_sent += 1
        self.bytes_sent += len(data)
        self._network.carry(data, self.address, address)

    def receive(self) -> Iterator[tuple[bytes, Address]]:
        while self.coming and self.coming[0][0] <= self._network.now:
            yield heapq.heappop(self.coming)[1:]

    def close(self) -> None:
        self._network.sockets.pop(self.address, None)
