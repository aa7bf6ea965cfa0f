import copy
import pickle

import numpy as np
import pytest

import coverdisk
from coverdisk import InputError, catalogue
from coverdisk.core import match as matches
from coverdisk.core.arcade import Arcade

ARCADES = [name for name in catalogue.NAMES if isinstance(catalogue.game(name), Arcade)]


def test_an_input_may_be_named_fields_a_mapping_or_a_sequence():
    three = [coverdisk.new("sneesnoo", seed=1) for _ in range(3)]
    three[0].step(across=1)
    three[1].step({"across": np.int64(1), "close": np.False_})
    three[2].step((1, 0, 0, 0, 0))
    assert {match.checksum for match in three} == {three[0].checksum}
    assert three[0].state.bag.x == 42


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ({"across": 2}, "across must be from -1 to 1, not 2"),
        ({"acros": 1}, "did you mean 'across'"),
        ({"across": 0.5}, "whole numbers"),
        ((1, 0), "whole numbers"),
        (5, "whole numbers"),
    ],
)
def test_a_bad_input_is_refused_and_changes_nothing(move, message):
    match = coverdisk.new("sneesnoo", seed=1)
    before = match.checksum
    with pytest.raises(InputError, match=message):
        match.step(move)
    assert (match.checksum, match.ticks) == (before, 0)


def test_a_finished_match_stays_as_it_is():
    match = coverdisk.new("sneesnoo", seed=1, seconds=1)
    match.autoplay(1000)
    before = match.summary()
    assert match.step(across=1) == 0
    assert match.summary() == before
    assert before["ticks"] == 100


@pytest.mark.parametrize("name", ARCADES)
def test_a_bot_plays_the_same_game_tick_by_tick_as_in_one_compiled_run(name):
    game = catalogue.game(name)
    stepped, run = (game.new(game.options(), 4, ["expert"]) for _ in range(2))
    for _ in range(1500):
        stepped.step()
    run.autoplay(1500)
    assert stepped.summary() == run.summary()
    assert np.array_equal(stepped.log, run.log)


@pytest.mark.parametrize("name", catalogue.NAMES)
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda match: pickle.loads(pickle.dumps(match))])
def test_a_copy_of_a_match_goes_on_identically_and_apart(name, duplicate):
    match = coverdisk.new(name, seed=2)
    match.step()
    twin = duplicate(match)
    for each in (match, twin):
        for _ in range(50):
            each.step()
    assert twin.summary() == match.summary()
    assert twin.ticks == 51


def test_play_goes_on_past_the_longest_replay(monkeypatch):
    monkeypatch.setattr(matches, "MAX_TICKS", 300)
    match = coverdisk.new("sneesnoo", seed=1)
    for _ in range(301):
        match.step()
    assert match.state.tick == 301
    with pytest.raises(InputError, match="longer than the 300 ticks"):
        _ = match.log
