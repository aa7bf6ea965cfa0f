import socket
import time
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coverdisk.core.errors import InputError
from coverdisk.net import transport
from coverdisk.net.transport import MAX_BURST, MAX_DATAGRAM, UdpSocket


def first_datagram(receiver):
    deadline = time.monotonic() + 10
    while time.monotonic() < deadline:
        for datagram in receiver.receive():
            return datagram
    raise AssertionError("nothing came")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("attic.local", ("attic.local", 99)),
        (" attic.local:5 ", ("attic.local", 5)),
        ("192.0.2.7:65535", ("192.0.2.7", 65535)),
        ("[2001:db8::7]:5", ("2001:db8::7", 5)),
        ("[::1]", ("::1", 99)),
        ("2001:db8::7", ("2001:db8::7", 99)),
        ("fe80::7%wlan0", ("fe80::7%wlan0", 99)),
        (":5", ("", 5)),
    ],
)
def test_an_address_is_a_name_or_ipv4_or_ipv6_with_or_without_a_port(text, expected):
    assert transport.parse(text, 99) == expected


@pytest.mark.parametrize("text", ["attic:65536", "attic:x", "attic:-1", "two words", "[::1]:65536", "[::1"])
def test_a_bad_address_is_refused_with_the_right_form(text):
    with pytest.raises(InputError, match="NAME:PORT"):
        transport.parse(text, 99)


@given(st.ip_addresses(), st.integers(0, 65535))
def test_an_address_as_shown_can_be_typed_back(ip, port):
    host, typed_port = transport.parse(transport.show((str(ip), port)), 0)
    assert (host, typed_port) == (str(getattr(ip, "ipv4_mapped", None) or ip), port)


def test_a_name_that_cannot_be_found_is_named(monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", Mock(side_effect=socket.gaierror(-2, "Name not known")))
    with pytest.raises(InputError, match=r"'atic' .*Name not known"):
        transport.resolve("atic", 5)


@pytest.mark.parametrize("host", ["::1", "127.0.0.1"])
def test_datagrams_arrive_and_an_oversized_one_is_dropped(host):
    try:
        near = UdpSocket.listening(host, 0)
    except InputError as error:
        pytest.skip(f"this machine has no such address: {error}")
    with closing(near), closing(UdpSocket.toward([near.address])) as far:
        far.send(bytes(MAX_DATAGRAM + 1), near.address)
        far.send(b"hello", near.address)
        assert first_datagram(near) == (b"hello", far.address)
        assert far.address[0] == host


def test_a_port_in_use_is_named():
    with closing(UdpSocket.listening("127.0.0.1", 0)) as first:
        port = first.address[1]
        with pytest.raises(InputError, match=f"cannot listen on 127.0.0.1:{port}"):
            UdpSocket.listening("127.0.0.1", port)


def test_a_connection_reset_as_windows_reports_it_is_survived():
    raw = Mock(family=socket.AF_INET)
    raw.recvfrom.side_effect = [ConnectionResetError(), (b"hello", ("peer", 1)), BlockingIOError()]
    raw.sendto.side_effect = ConnectionResetError()
    survivor = UdpSocket(raw)
    survivor.send(b"lost", ("peer", 1))
    assert list(survivor.receive()) == [(b"hello", ("peer", 1))]


def test_a_flood_is_read_a_burst_at_a_time():
    raw = Mock()
    raw.recvfrom.return_value = (b"junk", ("peer", 1))
    assert len(list(UdpSocket(raw).receive())) == MAX_BURST


def test_a_host_shows_only_the_addresses_that_others_can_use(monkeypatch):
    ips = [("2001:db8::7", 0, 0), ("fe80::7", 0, 2), "127.0.0.1", "169.254.0.9", "192.0.2.7"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip, is_IPv4=isinstance(ip, str)) for ip in ips])
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
    assert transport.own_addresses(("::", 5)) == [("192.0.2.7", 5), ("2001:db8::7", 5), ("169.254.0.9", 5)]
    assert transport.own_addresses(("0.0.0.0", 5)) == [("192.0.2.7", 5), ("169.254.0.9", 5)]
    assert transport.own_addresses(("127.0.0.1", 5)) == [("127.0.0.1", 5)]
