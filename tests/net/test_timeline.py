import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coverdisk.core.errors import InputError
from coverdisk.core.records import checksum
from coverdisk.net.timeline import Timeline
from tests.net.toy import TOY, Options, push


def timeline(delay=0, length=1000):
    return Timeline(TOY.new(Options(length), 5), 0, delay)


def offline(ours, theirs):
    match = TOY.new(Options(1000), 5)
    for moves in zip(ours, theirs, strict=True):
        match.step(*moves)
    return match.checksum


def test_an_input_that_has_not_come_is_taken_to_be_the_last_that_did():
    line = timeline()
    line.hear(np.array([[9]]))
    for move in (1, 2, 3):
        line.advance([move])
    assert line.confirmed == 1
    assert checksum(line.at(3)) == offline([[1], [2], [3]], [[9], [9], [9]])


def test_an_input_is_used_after_the_delay():
    line = timeline(delay=2)
    for move in (1, 2, 3):
        line.advance([move])
    assert checksum(line.at(3)) == offline([[0], [0], [1]], [[0]] * 3)


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), max_size=12))
def test_however_inputs_arrive_the_confirmed_state_is_the_offline_one(turns):
    line = timeline()
    for ticks, news in turns:
        for _ in range(ticks):
            if not line.blocked:
                line.advance(push(0, line.given))
        if news:
            line.hear(np.array([push(1, line.heard + n) for n in range(news)]))
    ticks = range(min(line.tick, line.heard))
    expected = offline([push(0, tick) for tick in ticks], [push(1, tick) for tick in ticks])
    assert checksum(line.at(line.confirmed)) == line.replayed().checksum == expected


def test_the_present_stops_at_the_rollback_window():
    line = timeline()
    while not line.blocked:
        line.advance([0])
    assert line.tick == 0.4 * TOY.tick_rate


def test_an_ending_counts_only_once_it_is_confirmed():
    line = timeline(length=3)
    for _ in range(5):
        line.advance([0])
    assert not line.over
    line.hear(np.zeros((5, 1), np.int64))
    assert (line.over, line.confirmed, line.checkpoint.tick) == (True, 3, 3)


def test_a_move_out_of_range_never_reaches_the_rules():
    with pytest.raises(InputError, match="push must be from -100 to 100"):
        timeline().advance([101])
