import numpy as np
import pytest

from coverdisk import InputError
from coverdisk.envs import slam_v0
from tests.envs.playing import BRIEF, NAMES, actions_for, make, make_vec, rollout, same


@pytest.mark.parametrize("name", NAMES)
def test_a_restored_batch_goes_on_as_it_did_even_in_another_environment(name, tmp_path):
    envs, other = (make_vec(name, 3, sticky=0.25, frame_stack=3, **BRIEF[name]) for _ in range(2))
    envs.reset(seed=0), other.reset(seed=9)
    seen = rollout(envs, actions_for(envs, 9, seed=1))[-1][0]
    np.save(tmp_path / "saved.npy", envs.save_state(), allow_pickle=False)
    actions = actions_for(envs, 30 if name == "ecology" else 300)
    expected = rollout(envs, actions)
    for each in (envs, other):
        assert np.array_equal(each.restore_state(np.load(tmp_path / "saved.npy")), seen)
        assert same(rollout(each, actions), expected)


def test_one_game_copied_across_a_batch_plays_alike_and_then_goes_its_own_way():
    env, envs = make("sneesnoo", seconds=1), make_vec("sneesnoo", 4, seconds=1, record=True)
    env.reset(seed=5), envs.reset(seed=0)
    seen = rollout(env, actions_for(env, 60))[-1][0]
    assert np.array_equal(envs.restore_state(env.unwrapped.save_state()), [seen] * 4)
    actions = actions_for(env, 40, seed=1)
    rollout(env, actions), rollout(envs, [[action] * 4 for action in actions])
    assert {envs.match(at).checksum for at in range(4)} == {env.unwrapped.match.checksum}
    envs.step([0] * 4)
    assert len({envs.match(at).seed for at in range(4)}) == 4


def test_only_the_chosen_games_are_restored_each_with_its_options():
    envs = make_vec("sneesnoo", 3, seconds=[1, 2, 3], record=True)
    envs.reset(seed=0)
    before = rollout(envs, actions_for(envs, 50))[-1][0]
    assert np.array_equal(envs.restore_state(envs.save_state([2, 0]), [0, 1]), before[[2, 0, 2]])
    assert [envs.match(at).options.seconds for at in range(3)] == [3, 1, 3]


def test_the_replay_follows_the_branch_that_was_restored():
    env = make("slam", frame_skip=100).unwrapped
    env.reset(seed=0)
    root, branches = env.save_state(), []
    for seed in range(2):
        env.restore_state(root)
        rollout(env, actions_for(env, 15, seed))
        branches.append((env.save_state(), env.match.checksum))
    fresh = make("slam", frame_skip=100).unwrapped
    fresh.reset()
    for saved, checksum in branches:
        for each in (env, fresh):
            each.restore_state(saved)
            assert each.match.checksum == checksum


def test_a_state_saved_without_its_moves_plays_on_but_has_no_replay():
    envs, env = make_vec("slam", 2), make("slam").unwrapped
    envs.reset(seed=0), env.reset()
    envs.step([[0, 0]] * 2)
    env.restore_state(envs.save_state(1))
    assert np.array_equal(env.step([1, 1])[0], envs.step([[1, 1]] * 2)[0][1])
    with pytest.raises(InputError, match="saved without record=True"):
        _ = env.match
    env.reset()
    assert env.match.ticks == 0


def test_a_duel_that_has_ended_can_go_back():
    duel, actions = slam_v0.parallel_env(max_cycles=2), {"player_0": [0, 0], "player_1": [1, 1]}
    duel.reset(seed=0)
    seen, saved = duel.step(actions)[0], duel.save_state()
    duel.step(actions)
    assert not duel.agents
    assert np.array_equal(duel.restore_state(saved)["player_1"], seen["player_1"])
    assert all(duel.step(actions)[3].values())


def changed(saved):
    saved[0, 200] ^= 1
    return saved


def saved_by(name, count=2, **options):
    envs = make_vec(name, count, **options)
    envs.reset(seed=0)
    return envs.save_state()


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (lambda: changed(saved_by("nibbler")), "not an unchanged state"),
        (lambda: np.zeros_like(saved_by("nibbler")), "not an unchanged state"),
        (lambda: saved_by("nibbler")[:, :-8], "not an unchanged state"),
        (lambda: saved_by("nibbler", frame_stack=2), "not an unchanged state"),
        (lambda: saved_by("slam"), "not an unchanged state"),
        (lambda: None, "not an unchanged state"),
        (lambda: saved_by("nibbler", level="tough"), "saved under options"),
        (lambda: saved_by("nibbler", 3), "one saved state or 2, not 3"),
    ],
)
def test_a_wrong_state_is_refused_and_changes_nothing(saved, message):
    envs = make_vec("nibbler", 2)
    envs.reset(seed=7)
    before = envs.save_state()
    with pytest.raises(InputError, match=message):
        envs.restore_state(saved())
    assert np.array_equal(envs.save_state(), before)
