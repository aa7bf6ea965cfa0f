"""Hosting and joining over real sockets, from the user's words to an open channel. Nothing here blocks."""

from __future__ import annotations

import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Final

from coverdisk.core.errors import InputError
from coverdisk.core.game import Game
from coverdisk.net import transport
from coverdisk.net.channel import Channel
from coverdisk.net.discovery import Beacon, Listing
from coverdisk.net.handshake import Guest, Host, new_code, read_code
from coverdisk.net.transport import Address, UdpSocket

PORT: Final = 47921


class Hosting:
    """Listens from the moment that it is made. Closing it also closes the channel that it gave."""

    def __init__(self, game: Game[Any, Any], listen: str = "", code: str | None = None) -> None:
        """With nothing to `listen` on, it takes the usual port on every address, or else any free one."""
        self.code = new_code() if code is None else read_code(code)
        try:
            self._socket = UdpSocket.listening(*transport.parse(listen, PORT))
        except InputError:
            if listen:
                raise
            self._socket = UdpSocket.listening("", 0)
        self.addresses = transport.own_addresses(self._socket.address)
        self.host = Host(self._socket, time.perf_counter, game, self.code)
        self._game = game
        self._beacon: Beacon | None = None

    def announce(self, name: str) -> None:
        """Show the game on the LAN until someone joins."""
        self._beacon = Beacon(self._game.name, Listing(name, self.addresses))

    def poll(self) -> Channel | None:
        if (channel := self.host.poll()) and self._beacon:
            self._beacon.close()
        return channel

    def close(self) -> None:
        self._socket.close()
        if self._beacon:
            self._beacon.close()


class Joining:
    """Closing it also closes the channel that it gave."""

    def __init__(self, game: Game[Any, Any], host: str | Listing, code: str) -> None:
        self._game, self._code = game, read_code(code)
        self._socket: UdpSocket | None = None
        self._guest: Guest | None = None
        self._addresses: Future[Sequence[Address]]
        pool = ThreadPoolExecutor(1)
        if isinstance(host, Listing):
            self._addresses = pool.submit(lambda: host.addresses)
        else:
            self._addresses = pool.submit(transport.resolve, *read_address(host))
        pool.shutdown(wait=False)

    def poll(self) -> Channel | None:
        """Raises `InputError` for a name that cannot be found, and `CheckError` if the join fails."""
        if not self._guest and self._addresses.done():
            addresses = self._addresses.result()
            self._socket = UdpSocket.toward(addresses)
            self._guest = Guest(self._socket, time.perf_counter, self._game, self._code, addresses)
        return self._guest.poll() if self._guest else None

    def close(self) -> None:
        if self._socket:
            self._socket.close()


def read_address(text: str) -> tuple[str, int]:
    """The host and port to call."""
    host, port = transport.parse(text, PORT)
    if not (host and port):
        raise InputError(f"{text[:80]!r} is not a host's address; give one as their screen shows it")
    return host, port
