"""Datagrams and time: all that the network layer asks of the outside world."""

from __future__ import annotations

import re
import socket
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from ipaddress import ip_address
from typing import Any, Final, Protocol, TypeAlias

from coverdisk.core.errors import InputError, naming

Address: TypeAlias = tuple[Any, ...]
"""As the `socket` module has it: a numeric host and a port, and for IPv6 a flow and a scope."""

Clock: TypeAlias = Callable[[], float]
"""Seconds since any fixed moment."""

MAX_DATAGRAM: Final = 2048  # bytes
MAX_BURST: Final = 512  # datagrams read at a time, so that a flood cannot hold a frame for long

_MAPPED = "::ffff:"  # how an IPv6 socket writes an IPv4 address
_FORMS = (
    r"\[([^\s\[\]]+)\](?::([0-9]{1,5}))?",
    r"([^\s:\[\]]*)(?::([0-9]{1,5}))?",
    r"([0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*(?:%\S+)?)()",
)


class Socket(Protocol):
    """Never blocks and never fails: what cannot be sent is lost, like any other datagram."""

    def send(self, data: bytes, address: Address) -> None: ...
    def receive(self) -> Iterator[tuple[bytes, Address]]: ...
    def close(self) -> None: ...


class UdpSocket:
    def __init__(self, raw: socket.socket) -> None:
        raw.setblocking(False)
        self._raw = raw

    @classmethod
    def listening(cls, host: str, port: int) -> UdpSocket:
        """With no `host`, on every address of both families. With port 0, on any free port."""
        address = resolve(host or ("::" if socket.has_dualstack_ipv6() else "0.0.0.0"), port)[0]
        with naming(f"cannot listen on {show((host, port))}"):
            raw = socket.socket(socket.AF_INET6 if ":" in address[0] else socket.AF_INET, socket.SOCK_DGRAM)
            try:
                if address[0] == "::":
                    raw.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, False)
                raw.bind(address)
            except OSError:
                raw.close()
                raise
        return cls(raw)

    @classmethod
    def toward(cls, addresses: Sequence[Address]) -> UdpSocket:
        """A socket for calling `addresses`. It stays off the network if this machine is the only one."""
        host = addresses[0][0]
        if len(addresses) == 1 and ip_address(host).is_loopback:
            return cls.listening("::1" if ":" in host else "127.0.0.1", 0)
        return cls.listening("", 0)

    @property
    def address(self) -> Address:
        address: Address = self._raw.getsockname()
        return address

    def send(self, data: bytes, address: Address) -> None:
        if self._raw.family == socket.AF_INET6 and ":" not in address[0]:
            address = (_MAPPED + address[0], address[1])
        with suppress(OSError):
            self._raw.sendto(data, address)

    def receive(self) -> Iterator[tuple[bytes, Address]]:
        for _ in range(MAX_BURST):
            try:
                data, address = self._raw.recvfrom(MAX_DATAGRAM + 1)
            except BlockingIOError:
                return
            except OSError:  # Windows reports a closed port as a reset, and an oversized datagram as an error
                continue
            if len(data) <= MAX_DATAGRAM:
                yield data, address

    def close(self) -> None:
        self._raw.close()


def parse(text: str, usual_port: int) -> tuple[str, int]:
    """The host and port of `name`, `name:port`, `:port`, `[IPv6]:port` or a bare IPv6 address."""
    for form in _FORMS:
        if (found := re.fullmatch(form, text.strip())) and (port := int(found[2] or usual_port)) < 2**16:
            return found[1], port
    raise InputError(
        f"{text[:80]!r} is not an address: write NAME:PORT, 192.0.2.7:PORT or [2001:db8::7]:PORT, "
        "with a port of at most 65535"
    )


def resolve(host: str, port: int) -> list[Address]:
    """Every address that `host` stands for. A name may take seconds."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_DGRAM)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "not a valid name"
        raise InputError(f"cannot find {host[:80]!r} ({cause}); check the spelling") from None
    return list(dict.fromkeys(entry[4] for entry in found))


def show(address: Address) -> str:
    """An address as `parse` reads it."""
    host = address[0].removeprefix(_MAPPED)
    return f"[{host}]:{address[1]}" if ":" in host else f"{host}:{address[1]}"


def own_addresses(bound: Address) -> list[Address]:
    """The addresses at which others can reach a socket, with IPv4 first."""
    import ifaddr

    host, port = bound[:2]
    if not ip_address(host).is_unspecified:
        return [(host, port)]
    found = [
        ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4 or ":" in host
    ]
    # A link-local IPv6 address is of no use without the caller's own name for the link.
    usable = [ip for ip in found if not ip.is_loopback and not (ip.version == 6 and ip.is_link_local)]
    usable.sort(key=lambda ip: (ip.is_link_local, ip.version))
    return [(str(ip), port) for ip in usable] or [("127.0.0.1", port)]
