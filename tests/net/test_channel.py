import pytest

from coverdisk.net.packets import Card, Status
from coverdisk.net.simulated import Conditions, Network
from tests.net.toy import CLEAN, TOY, Pair


@pytest.fixture
def line():
    """A network, its two channels, and a beat from the guest that has yet to arrive."""
    network = Network(CLEAN)
    host, guest = network.connect(TOY)
    guest.send(Status(round=1))
    return network, host, guest, host.socket.coming.pop()[1]


def deliver(network, data, channel, sender="guest"):
    network.carry(data, (sender, 0), channel.socket.address)
    network.now += 1
    return channel.receive()


def test_a_repeated_beat_is_dropped(line):
    network, host, _, beat = line
    assert deliver(network, beat, host) == Status(round=1)
    assert deliver(network, beat, host, "stranger") is None
    assert host.peer == ("guest", 0)
    assert host.silence == pytest.approx(1)


def test_an_overtaken_beat_is_dropped(line):
    network, host, guest, beat = line
    guest.send(Status(round=2))
    assert deliver(network, b"", host) == Status(round=2)
    assert deliver(network, beat, host) is None


def test_a_beat_played_back_to_its_sender_is_dropped(line):
    network, _, guest, beat = line
    assert deliver(network, beat, guest, "host") is None


def test_a_beat_from_another_session_is_dropped(line):
    other = Network(CLEAN)
    assert deliver(other, line[-1], other.connect(TOY)[0]) is None


def test_a_peer_is_followed_to_a_new_address(line):
    network, host, _, beat = line
    deliver(network, beat, host, "elsewhere")
    assert host.peer == ("elsewhere", 0)


def test_the_ping_is_the_round_trip_and_the_wait_for_two_frames_at_most():
    for session in Pair(Conditions(0.15, 0.01, 0.05)).run(4).sessions:
        assert 0.15 <= session.channel.ping <= 0.15 + 2 / 60 + 0.001


def test_a_listener_cannot_read_a_name_or_tell_that_a_beat_says_the_same_again():
    host, guest = Network(CLEAN).connect(TOY)
    for _ in range(2):
        guest.send(Status(card=Card("Wilhelmina")))
    first, second = (host.socket.coming.pop()[1] for _ in range(2))
    assert b"Wilhelmina" not in first + second
    assert sum(a == b for a, b in zip(first, second, strict=True)) < len(first) / 4
