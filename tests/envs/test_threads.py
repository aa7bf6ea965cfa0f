"""Which way `Threads` chooses, on a clock that the test drives."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coverdisk.envs import threads


@given(st.integers(1, 100_000), st.integers(2, 64), st.floats(0, 1))
def test_the_shares_cover_each_game_once(games, count, head_start):
    shares = threads._shares(games, count, int(games * head_start))
    assert [share.start for share in shares] == [0, *(share.stop for share in shares[:-1])]
    assert shares[-1].stop == games
    assert all(share.start < share.stop for share in shares)


@pytest.mark.parametrize("sharing_pays", [[True, False], [False, True]])
def test_it_takes_the_quicker_way_and_follows_a_change_of_load(sharing_pays, monkeypatch):
    now, shared = 0.0, []
    monkeypatch.setattr(threads, "perf_counter", lambda: now)
    pool = threads.Threads(2, 1000)

    def work(some):
        nonlocal now
        if some is None or some.start == 0:
            shared.append(some is not None)
            now += 1.0 if shared[-1] == pays else 2.0
        return 0

    for pays in sharing_pays:
        for _ in range(2500):
            pool.run(work) if pool.take_step() else work(None)
        assert shared[-1000:].count(pays) >= 995
    pool.close()
