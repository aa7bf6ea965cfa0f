import pytest
from hypothesis import given
from hypothesis import strategies as st

from coverdisk.shell.clock import Ticker


@pytest.mark.parametrize("frames", [30, 60, 144])
@pytest.mark.parametrize("rate", [20, 60, 100, 120])
def test_speed_is_the_same_at_any_frame_rate(frames, rate):
    ticker = Ticker(rate)
    assert sum(ticker.ticks(1 / frames) for _ in range(60 * frames)) == 60 * rate


def test_a_game_at_the_frame_rate_gets_one_tick_in_every_frame():
    ticker = Ticker(60)
    assert {ticker.ticks(1 / 60) for _ in range(10_000)} == {1}


@given(st.lists(st.floats(1e-4, 0.1), min_size=1, max_size=50))
def test_the_moment_drawn_is_the_moment_on_the_clock(frames):
    ticker = Ticker(100)
    played = sum(ticker.ticks(seconds) for seconds in frames)
    assert played - 1 + ticker.blend == pytest.approx(100 * sum(frames), abs=1e-4)
