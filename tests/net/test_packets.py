import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from coverdisk.net import packets
from coverdisk.net.packets import Beat, Card, Checkpoint, Edition, Knock, Progress, Status, Terms
from tests.net.wire import values

KEY = bytes(range(32))
BEAT = Beat(
    9,
    7,
    3,
    Status(
        round=1,
        progress=Progress(40, 38, b"\1\2\3\4", 5, Checkpoint(0, bytes(8))),
        card=Card("Ann", "expert"),
        terms=Terms(5, 2, {"table": {"bumpers": [[0.5, 1]]}}),
    ),
)
KNOCK = Knock(bytes(8), Edition("toy", 1, 1), bytes(33))


def mutations(data):
    def splice(start, length, filling):
        return data[:start] + filling + data[start + length :]

    return st.builds(splice, st.integers(0, len(data)), st.integers(0, 4), st.binary(max_size=6))


def bodies(message):
    return st.binary() | values.map(msgspec.msgpack.encode) | mutations(msgspec.msgpack.encode(message))


def test_a_packet_reads_back_as_it_was_written():
    assert packets.read_beat(packets.write_beat(BEAT, KEY), KEY) == BEAT
    assert packets.read_greeting(packets.write_greeting(KNOCK)) == KNOCK


@given(st.binary(max_size=3000))
def test_any_bytes_without_the_key_are_dropped(data):
    assert packets.read_beat(data, KEY) is None


@settings(max_examples=400)
@given(bodies(KNOCK))
def test_any_bytes_give_a_greeting_or_a_drop(body):
    for data in (body, b"G" + body):
        assert isinstance(packets.read_greeting(data), packets.Greeting | None)


@settings(max_examples=400)
@given(bodies(BEAT))
def test_any_bytes_under_a_true_seal_give_a_beat_or_a_drop(body):
    assert isinstance(packets.read_beat(packets.seal(body, KEY), KEY), Beat | None)


def test_a_change_to_any_bit_breaks_the_seal():
    data = packets.write_beat(BEAT, KEY)
    for bit in range(8 * len(data)):
        changed = (int.from_bytes(data) ^ (1 << bit)).to_bytes(len(data))
        assert packets.read_beat(changed, KEY) is None


def test_a_claim_of_a_huge_or_endless_list_is_dropped():
    for body in (b"\xdd\xff\xff\xff\xff", b"\x91" * 2000):
        assert packets.read_greeting(b"G" + body) is None
        inside_options = b"\x94\1\0\0\x97\0\xc2\xc2\xc2\xc0\xc0\x93\0\0\x81\xa1k" + body
        assert packets.read_beat(packets.seal(inside_options, KEY), KEY) is None


def test_a_game_name_cannot_steer_the_terminal():
    knock = Knock(bytes(8), Edition("\x1b[2J", 1, 1), b"")
    assert packets.read_greeting(packets.write_greeting(knock)) is None
