"""Finding games on the LAN, by multicast DNS. It is a convenience: if it fails, an address still works.

Zeroconf blocks for a second or more as it starts and stops, so each user of it has a thread.
"""

from __future__ import annotations

import logging
import secrets
import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from ipaddress import ip_address
from typing import TYPE_CHECKING, Final, NamedTuple

from coverdisk.net.packets import MAX_NAME, printable
from coverdisk.net.transport import Address

if TYPE_CHECKING:
    from zeroconf import Zeroconf

SERVICE: Final = "_coverdisk._udp.local."
MAX_LISTED: Final = 32
MAX_ADDRESSES: Final = 8  # of one host
_LOOK_EVERY = 0.2  # seconds


class Listing(NamedTuple):
    """Anyone on the LAN can claim any name. Only the join code shows who a host is."""

    name: str
    addresses: Sequence[Address]


class _Service(ABC):
    def __init__(self, interfaces: Sequence[str] | None) -> None:
        """It uses the interfaces with these IPv4 addresses or, with None, all of them."""
        self._interfaces = interfaces
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="discovery")
        self._thread.start()

    def close(self, *, wait: bool = False) -> None:
        self._closing.set()
        if wait:
            self._thread.join()

    def _open_after(self, seconds: float) -> bool:
        return not self._closing.wait(seconds) and threading.main_thread().is_alive()

    def _run(self) -> None:
        from zeroconf import Error, InterfaceChoice, Zeroconf

        interfaces = InterfaceChoice.All if self._interfaces is None else list(self._interfaces)
        try:
            if interfaces:
                with Zeroconf(interfaces) as zeroconf:
                    self._serve(zeroconf)
        except (OSError, RuntimeError, Error) as error:
            logging.getLogger("coverdisk").warning(
                "Discovery on the LAN failed (%s). Join by address.", error
            )

    @abstractmethod
    def _serve(self, zeroconf: Zeroconf) -> None: ...


class Beacon(_Service):
    """Announces a game, on the interfaces that have its IPv4 addresses. It says nothing of the code."""

    def __init__(self, game: str, listing: Listing) -> None:
        self._game, self._listing = game, listing
        super().__init__([host for host, *_ in listing.addresses if ip_address(host).version == 4])

    def _serve(self, zeroconf: Zeroconf) -> None:
        from zeroconf import ServiceInfo

        label, addresses = f"{self._game}-{secrets.token_hex(4)}", self._listing.addresses[:MAX_ADDRESSES]
        info = ServiceInfo(
            SERVICE,
            f"{label}.{SERVICE}",
            port=addresses[0][1],
            properties={"game": self._game, "name": self._listing.name},
            server=f"{label}.local.",
            parsed_addresses=[host for host, *_ in addresses],
        )
        zeroconf.register_service(info, cooperating_responders=True)  # a random name needs no probing
        while self._open_after(_LOOK_EVERY):
            pass


class Lookout(_Service):
    def __init__(self, game: str, interfaces: Sequence[str] | None = None) -> None:
        self.listings: Sequence[Listing] = ()
        """The games on offer now."""
        self._game = game
        super().__init__(interfaces)

    def _serve(self, zeroconf: Zeroconf) -> None:
        from zeroconf import ServiceBrowser, ServiceStateChange

        names: set[str] = set()

        def note(name: str, state_change: ServiceStateChange, **_: object) -> None:
            if state_change is ServiceStateChange.Removed:
                names.discard(name)
            elif len(names) < MAX_LISTED:
                names.add(name)

        with ServiceBrowser(zeroconf, SERVICE, [note]):
            while self._open_after(_LOOK_EVERY):
                found = (self._look_up(zeroconf, name) for name in sorted(names))
                self.listings = [listing for listing in found if listing]

    def _look_up(self, zeroconf: Zeroconf, name: str) -> Listing | None:
        from zeroconf import BadTypeInNameException

        try:
            info = zeroconf.get_service_info(SERVICE, name, timeout=round(1000 * _LOOK_EVERY))
        except BadTypeInNameException:
            return None
        if not info or not info.port or info.decoded_properties.get("game") != self._game:
            return None
        addresses = [(host, info.port) for host in info.parsed_addresses()[:MAX_ADDRESSES]]
        player = printable(info.decoded_properties.get("name") or "")[:MAX_NAME]
        return Listing(player or "Host", addresses) if addresses else None
