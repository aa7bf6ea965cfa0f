from contextlib import suppress

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from coverdisk.core.errors import InputError
from coverdisk.games.slam.content.table import Barrier, Bumper, Table
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.online import terms
from coverdisk.games.slam.online.terms import Overrides, admit, terms_for
from coverdisk.games.slam.options import Options, table_of
from coverdisk.games.slam.rules.constants import HALF_LENGTH, MAX_BARRIERS, MAX_BUMPERS
from coverdisk.net import packets
from coverdisk.net.transport import MAX_DATAGRAM
from tests.net.wire import values

AUTOMATIC = Overrides()


def test_on_a_lan_there_is_no_delay_and_the_puck_has_its_full_speed():
    made = terms_for(Options(), AUTOMATIC, 1 / 60, 0)
    assert (made.delay, made.options["top_speed"]) == (0, 15)


def test_a_longer_ping_never_means_less_delay():
    delays = [terms.delay_for(ping / 1000) for ping in range(600)]
    assert delays == sorted(delays)


@pytest.mark.parametrize("ping", [0.03, 0.08, 0.15, 0.25, 0.4])
def test_a_shot_from_the_centre_line_never_arrives_before_its_packet(ping):
    made = terms_for(Options(), AUTOMATIC, ping, 0)
    assert HALF_LENGTH / made.options["top_speed"] > ping / 2 + 1 / 60


def test_the_ping_never_raises_the_hosts_usual_top_speed():
    assert terms_for(Options(top_speed=2.2), AUTOMATIC, 0.2, 0).options["top_speed"] == 2.2


def test_the_host_can_override_the_delay_and_the_top_speed():
    overrides, others = terms.split_assignments(["Input-Delay=0", "top_speed=20", "points_to_win=3"])
    made = terms_for(Options(), overrides, 0.25, 0)
    assert (made.delay, made.options["top_speed"], others) == (0, 20, ["points_to_win=3"])
    with pytest.raises(InputError, match="input_delay must be a whole number from 0 to 12"):
        terms.split_assignments(["input_delay=13"])


def test_the_guest_gets_the_hosts_table_and_points_and_nothing_personal():
    options = Options(points_to_win=3, table="pinball", regis_id="1" * 16, opponent="nerdy-ernie")
    shared = terms_for(options, AUTOMATIC, 0, 0).options
    admitted = admit(msgspec.msgpack.decode(msgspec.msgpack.encode(shared)))
    assert (admitted.points_to_win, admitted.table.bumpers) == (3, table_of(options).bumpers)
    assert not shared.keys() & {"regis_id", "opponent", "puck_color"}


@pytest.mark.parametrize(
    "shared",
    [
        {},
        {"table": "secret.toml"},
        {"table": {}, "opponent": "secret.toml"},
        {"table": {}, "top_speed": float("nan")},
        {"table": {"bumpers": [{"at": [0, 0]}] * 13}},
    ],
)
def test_a_hosts_options_cannot_name_a_file_or_leave_their_ranges(shared):
    with pytest.raises(InputError):
        admit(shared)


@given(st.sampled_from(["top_speed", "fly_off", "points_to_win", "name", "bumpers", "barriers"]), values)
def test_any_options_from_a_host_are_playable_or_refused(key, value):
    shared = {"table": {}, key: value} if key in Options.__struct_fields__ else {"table": {key: value}}
    with suppress(InputError):
        match = GAME.new(admit(shared), 0, [None, None])
        match.step()
        assert match.ticks == 1


def test_the_largest_table_fits_in_a_datagram():
    place, wide = (0.1, 0.1), "\U0001f3d2"
    table = Table(
        wide * 40, wide * 200, (Bumper(place),) * MAX_BUMPERS, (Barrier(place, place),) * MAX_BARRIERS
    )
    made = terms_for(replace(Options(), table=table), AUTOMATIC, 0, 2**63 - 1)
    progress = packets.Progress(0, 0, bytes(4 * 72), 0, packets.Checkpoint(0, bytes(8)))
    status = packets.Status(progress=progress, card=packets.Card(wide * 24, "expert"), terms=made)
    assert len(packets.write_beat(packets.Beat(1, 1, 1, status), bytes(32))) <= MAX_DATAGRAM
