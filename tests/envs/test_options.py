import copy

import numpy as np
import pytest

from coverdisk import InputError
from coverdisk.envs import slam_v0, variants
from tests.envs.playing import actions_for, make, make_vec, rollout, same


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("sneesnoo", {"seconds": np.array([1, 2, 3]), "delay": range(20, 80, 20)}),
        ("nibbler", {"mode": "journey", "stage": ["1", "5", "9"], "level": ["easy", "tough", "easy"]}),
        ("slam", {"opponent": ["nerdy-ernie", "classic", "killer-charlie"], "points_to_win": [1, 2, 1]}),
        ("ecology", {"empty": [True, False, True]}),
    ],
)
def test_each_game_of_a_batch_can_have_options_of_its_own(name, options):
    envs = make_vec(name, 3, frame_skip=2, **options)
    envs.reset(seed=0)
    actions = actions_for(envs, 3 if name == "ecology" else 300)
    steps = rollout(copy.deepcopy(envs), actions)
    for at in range(3):
        own = {key: value if isinstance(value, str) else value[at] for key, value in options.items()}
        single = make(name, frame_skip=2, **own)
        single.reset(seed=at)
        theirs = rollout(single, [action[at] for action in actions])
        assert same(theirs, [[column[at] for column in step] for step in steps[: len(theirs)]])


def test_options_given_to_reset_hold_from_then_on():
    changed, made = make("slam", points_to_win=3), make("slam", points_to_win=3, opponent="killer-charlie")
    changed.reset(seed=0, options={"opponent": "killer-charlie"})
    changed.reset(seed=1), made.reset(seed=1)
    actions = actions_for(made, 600)
    assert same(rollout(changed, actions), rollout(made, actions))
    assert changed.unwrapped.match.options == made.unwrapped.match.options


def test_a_journey_s_stage_can_be_changed():
    env = make("nibbler", mode="journey", stage="3")
    expected = make("nibbler", mode="journey", stage="7").reset(seed=0)[0]
    assert np.array_equal(env.reset(seed=0, options={"stage": "7"})[0], expected)


def test_set_options_waits_for_each_game_s_next_episode():
    envs = make_vec("sneesnoo", 3, seconds=1, frame_skip=50, autoreset_mode="SameStep")
    envs.reset(seed=0)
    envs.set_options([1, 2], seconds=[2, 3])
    endings = np.array([step[2] for step in rollout(envs, [[0] * 3] * 8)])
    assert [(np.flatnonzero(game) + 1).tolist() for game in endings.T] == [[2, 4, 6, 8], [2, 6], [2, 8]]


def test_with_a_reset_mask_only_the_chosen_games_change():
    envs = make_vec("sneesnoo", 2, record=True)
    envs.reset(seed=0)
    envs.reset(options={"reset_mask": np.array([False, True]), "seconds": 5})
    envs.reset()
    assert [envs.match(at).options.seconds for at in range(2)] == [120, 5]


def test_options_that_no_game_uses_are_forgotten_and_the_rest_kept(monkeypatch):
    monkeypatch.setattr(variants, "SPARE", 4)
    envs = make_vec("sneesnoo", 3, record=True, seconds=[5, 6, 7])
    envs.reset(seed=0)
    for seconds in range(10, 40):
        envs.set_options(1, seconds=seconds)
    assert len(envs._batch.books.setups) <= 3 + 4
    assert [envs.match(at).options.seconds for at in range(3)] == [5, 6, 7]
    envs.reset()
    assert [envs.match(at).options.seconds for at in range(3)] == [5, 39, 7]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("slam", {"oponent": "classic"}, "did you mean 'opponent'"),
        ("slam", {"frame_skip": 2}, "fixed when the environment is made"),
        ("slam", {"table": "crossfire"}, "change the observations"),
        ("slam", {"points_to_win": [1, 2, 3]}, "a list of 2"),
        ("slam", {"points_to_win": [1, 0]}, "points_to_win must be"),
        ("nibbler", {"mode": "journey"}, "change the observations"),
    ],
)
def test_a_bad_change_is_refused_and_changes_nothing(name, options, message):
    envs = make_vec(name, 2, record=True)
    envs.reset(seed=0)
    before = envs.match(0).options
    with pytest.raises(InputError, match=message):
        envs.reset(options=options)
    envs.reset()
    assert envs.match(0).options == before


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: make("nibbler", x_rate=100), "x_rate would have no effect: it needs level='custom'"),
        (lambda: make("nibbler", stage="4"), "it needs mode='journey'"),
        (lambda: make("slam", opponent="nerdy-ernie", opp_quickness=90), "it needs opponent='classic'"),
        (lambda: make("slam", learning=True), "for play in the window"),
        (lambda: make("ecology", edits=[{"harry.speed": 3}]), "no effect"),
        (lambda: make("ecology", scenario="camouflage"), "has events"),
        (lambda: slam_v0.parallel_env(opponent="nerdy-ernie"), "agents have both seats"),
        (lambda: slam_v0.parallel_env().reset(options={"tabel": "pinball"}), "did you mean 'table'"),
        (lambda: slam_v0.parallel_env(max_cycles=-5), "max_cycles must be"),
    ],
)
def test_an_option_that_would_be_ignored_is_refused(attempt, message):
    with pytest.raises(InputError, match=message):
        attempt()
