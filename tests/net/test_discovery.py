"""Multicast on the loopback interface alone."""

import time

from coverdisk.net.discovery import Beacon, Listing, Lookout

LOOPBACK = "127.0.0.1"


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_game_is_listed_while_it_is_hosted_and_other_games_are_not():
    ours = Listing("Zoë", [(LOOPBACK, 5001)])
    lookout = Lookout("toy", [LOOPBACK])
    other, beacon = Beacon("other", Listing("Bob", [(LOOPBACK, 5002)])), Beacon("toy", ours)
    try:
        eventually(lambda: lookout.listings == [ours])
        beacon.close()
        eventually(lambda: not lookout.listings)
    finally:
        for service in (lookout, other, beacon):
            service.close(wait=True)


def test_discovery_that_cannot_start_is_a_notice_and_no_more(monkeypatch, caplog):
    def refuse(interfaces):
        raise OSError("No such device")

    monkeypatch.setattr("zeroconf.Zeroconf", refuse)
    Lookout("toy", [LOOPBACK]).close(wait=True)
    assert "No such device" in caplog.text


def test_a_host_that_listens_only_on_ipv6_is_announced_nowhere(monkeypatch):
    opened = []
    monkeypatch.setattr("zeroconf.Zeroconf", opened.append)
    Beacon("toy", Listing("Ann", [("::1", 5001)])).close(wait=True)
    assert not opened
