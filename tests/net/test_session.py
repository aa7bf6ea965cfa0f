from dataclasses import replace as changed

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from coverdisk.core.errors import CheckError
from coverdisk.net.packets import Card, Checkpoint, Progress, Status, Terms
from coverdisk.net.session import Phase
from coverdisk.net.simulated import Conditions
from tests.net.toy import CLEAN, TOY, Options, Pair, push

AWFUL = Conditions(round_trip=0.25, jitter=0.05, loss=0.2, duplicates=0.1)


def assert_played_out(pair, length=300, delay=2, seed=0):
    match = TOY.new(Options(length), seed)
    for tick in range(length):
        match.step(*([push(seat, tick) for seat in (0, 1)] if tick >= delay else ()))
    for session in pair.sessions:
        assert session.exchange.settled
        assert session.exchange.timeline.checkpoint == Checkpoint(length, bytes.fromhex(match.checksum))


@pytest.mark.parametrize("seed", range(12))
def test_both_sides_end_as_an_offline_match_does_on_an_awful_link(seed):
    assert_played_out(Pair(AWFUL, delay=seed, seed=seed).run(12), delay=seed, seed=seed)


def test_nothing_starts_until_both_are_ready_and_the_guest_sees_each_proposal():
    pair = Pair()
    pair.guest.ready = False
    pair.run(1).host.propose(Terms(1, 0, {"length": 77}))
    pair.run(1)
    assert [session.phase for session in pair.sessions] == [Phase.LOBBY] * 2
    assert (pair.guest.options, pair.guest.peer_name, pair.host.peer_name) == (Options(77), "Ann", "Bob")


def test_a_rematch_needs_both_and_may_have_new_terms():
    pair = Pair(AWFUL).run(12)
    pair.host.propose(Terms(8, 1, {"length": 100}))
    pair.host.ready = True
    assert pair.run(2).host.round == 1
    pair.guest.ready = True
    assert_played_out(pair.run(8), 100, 1, 8)
    assert (pair.host.round, pair.guest.round) == (2, 2)


@pytest.mark.parametrize("seat", [0, 1])
def test_either_side_can_pause_both_for_as_long_as_it_likes(seat):
    pair = Pair().run(3)
    pair.sessions[seat].paused = True
    ticks = [line.tick for line in pair.run(0.2).timelines]
    assert [line.tick for line in pair.run(15).timelines] == ticks
    assert [session.phase for session in pair.sessions] == [Phase.PAUSED] * 2
    pair.sessions[seat].paused = False
    assert [session.phase for session in pair.run(1).sessions] == [Phase.COUNTDOWN] * 2
    assert_played_out(pair.run(8))


@pytest.mark.parametrize("frame_rate", [60, 75, 144, 240])
def test_sixty_beats_a_second_are_sent_whatever_the_frame_rate(frame_rate):
    pair = Pair().run(1)
    before = pair.host.channel.socket.datagrams_sent
    for _ in range(5 * frame_rate):
        pair.network.now += 1 / frame_rate
        pair.host.send()
    assert pair.host.channel.socket.datagrams_sent - before == pytest.approx(300, abs=1)


def test_the_side_that_is_ahead_slows_until_it_is_not():
    pair = Pair(length=1000).run(3)
    pair.run(0.25, stalled=pair.guest).run(0.3)
    assert 0.8 < pair.host.pace < 1 == pair.guest.pace
    host, guest = pair.run(8).timelines
    assert abs(host.tick - guest.tick) <= 1


@pytest.mark.parametrize("seat", [0, 1])
def test_a_peer_that_returns_within_ten_seconds_carries_on(seat):
    pair = Pair().run(3)
    stalled, waiting = pair.sessions[seat], pair.sessions[1 - seat]
    pair.run(0.6, stalled)
    assert waiting.phase is Phase.WAITING
    assert_played_out(pair.run(9.4, stalled).run(10))


def test_a_peer_that_is_gone_for_longer_ends_the_match_for_both():
    pair = Pair().run(3)
    pair.run(11, stalled=pair.guest)
    assert pair.host.ending == "Nothing was heard from Bob for 10 seconds."
    assert pair.run(0.1).guest.phase is Phase.ENDED
    assert not pair.network.sockets


def test_a_match_survives_a_cut_cable():
    pair = Pair().run(3)
    pair.network.conditions = changed(CLEAN, loss=1)
    pair.run(8).network.conditions = CLEAN
    assert_played_out(pair.run(10))


def test_one_who_leaves_says_so():
    pair = Pair(AWFUL).run(4)
    pair.guest.leave()
    assert pair.run(0.3).host.ending == "Bob has left."


@pytest.mark.parametrize("seat", [0, 1])
def test_a_planted_desync_stops_both_and_the_records_show_whose_it_was(seat):
    pair = Pair(AWFUL, length=1000).run(4)
    pair.timelines[seat].states["soup"] += 1
    for session in pair.run(2).sessions:
        assert "disagree" in session.ending
        records = session.exchange.records(session.exchange.dispute)
        spoilt, sound = records if session.seat == seat else records[::-1]
        sound.verify(TOY)
        with pytest.raises(CheckError, match="checksum"):
            spoilt.verify(TOY)


def test_a_match_that_ends_for_only_one_side_is_a_desync():
    pair = Pair(length=1000).run(2)
    pair.timelines[1].match.tunings["length"] = 100
    for session in pair.run(3).sessions:
        assert "disagree about the game at tick 100" in session.ending


def test_options_out_of_range_end_the_session_with_the_cause():
    pair = Pair()
    pair.host.terms = Terms(1, 0, {"length": -5})
    assert "length must be a whole number from 1" in pair.run(1).guest.ending


def test_an_input_out_of_range_ends_the_session_with_the_cause():
    pair = Pair().run(3)
    progress = pair.guest.exchange.progress()
    pair.guest.channel.send(Status(1, progress=replace(progress, inputs=progress.inputs + b"\xff")))
    assert "push must be from -100 to 100, not 155" in pair.run(0.2).host.ending


counts = st.integers(0, 150) | st.integers(0, 2**32 - 1)
checkpoints = st.builds(Checkpoint, counts, st.binary(min_size=8, max_size=8))
statuses = st.builds(
    Status,
    st.integers(0, 2),
    *[st.booleans()] * 2,
    st.just(False),
    st.none()
    | st.builds(Progress, counts, counts, st.binary(), st.integers(-(2**15), 2**15 - 1), checkpoints),
    st.none() | st.builds(Card, st.text(max_size=24), st.none()),
    st.none() | st.builds(Terms, counts, st.integers(0, 12), st.dictionaries(st.just("length"), counts)),
)


@given(st.integers(0, 1), st.lists(statuses, max_size=5))
def test_whatever_a_peer_says_the_log_holds_only_legal_inputs(seat, said):
    pair = Pair().run(2.5)
    liar, listener = pair.sessions[seat], pair.sessions[1 - seat]
    for status in said:
        liar.channel.send(status)
        pair.run(0.1, stalled=liar)
    line = listener.exchange.timeline
    TOY.layout.check_log(line.log[: line.heard], 2)
    assert listener.peer_name.isprintable()


def test_a_paused_peer_may_stop_for_longer_as_windows_does_while_its_window_is_dragged():
    pair = Pair().run(3)
    pair.guest.paused = True
    pair.run(0.5).run(40, stalled=pair.guest).run(0.1)
    pair.guest.paused = False
    assert_played_out(pair.run(15))
