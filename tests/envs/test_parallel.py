import pickle
import warnings

import numpy as np
import pytest

from coverdisk import InputError
from coverdisk.envs import slam_v0
from tests.envs.playing import actions_for, make_vec

# On import, PettingZoo's checkers load one of its own games in a way that it has deprecated.
with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
    from pettingzoo.test import parallel_api_test, parallel_seed_test


def both(first, second):
    return {"player_0": first, "player_1": second}


def test_pettingzoo_s_checkers_find_nothing():
    parallel_api_test(slam_v0.parallel_env(), num_cycles=300)
    parallel_api_test(slam_v0.parallel_env(points_to_win=1, frame_skip=10, observation="image"))
    parallel_seed_test(slam_v0.parallel_env)


def test_each_agent_sees_and_acts_from_its_own_end():
    env = slam_v0.parallel_env(frame_skip=30)
    env.reset(seed=0)
    observations = env.step(both([0.5, -0.8], [0.5, -0.8]))[0]
    near, far = (dict(zip(env.features, each, strict=True)) for each in observations.values())
    assert near["paddle_x"] == far["paddle_x"] == -near["rival_x"] == pytest.approx(0.5)
    assert near["paddle_y"] == far["paddle_y"] < 0
    assert near["puck_y"] == -far["puck_y"] != 0


def test_a_goal_pays_one_and_costs_the_other_one_and_the_match_replays(tmp_path, run):
    env, generator, rewards = (
        slam_v0.parallel_env(points_to_win=3, frame_skip=10),
        np.random.default_rng(0),
        [],
    )
    env.reset(seed=0)
    while env.agents:
        _, reward, terminated, truncated, infos = env.step(both(*generator.uniform(-1, 1, (2, 2))))
        rewards.append(tuple(reward.values()))
    assert (terminated, truncated) == (both(True, True), both(False, False))
    assert rewards.count((1, -1)) == env.match.details["points"]
    assert rewards.count((-1, 1)) == env.match.details["conceded"]
    assert infos["player_0"]["score"] == -infos["player_1"]["score"] == env.match.score
    assert all(info["outcome"] == ("won" if info["score"] > 0 else "lost") for info in infos.values())
    assert set(rewards) <= {(0, 0), (1, -1), (-1, 1)}
    env.save_replay(tmp_path / "duel.replay")
    assert run("replay", "verify", tmp_path / "duel.replay").returncode == 0


def test_the_state_is_the_first_agent_s_vector_even_when_agents_see_images():
    plain, pictured = slam_v0.parallel_env(), slam_v0.env(observation="image")
    seen, _ = plain.reset(seed=3)
    pictured.reset(seed=3)
    assert pictured.state() in pictured.state_space
    assert np.array_equal(pictured.state(), seen["player_0"])


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_self_play_in_a_batch_is_a_duel_in_each_pair_of_rows(mode):
    options = {"points_to_win": 1, "frame_skip": 12, "frame_stack": 2}
    envs = make_vec("slam", 6, self_play=True, autoreset_mode=mode, **options)
    duel = slam_v0.parallel_env(**options)
    envs.reset(seed=0), duel.reset(seed=2)
    endings = 0
    for actions in actions_for(envs, 500):
        observations, rewards, terminated, _, info = envs.step(actions)
        if duel.agents:
            seen, paid, over, _, infos = duel.step(both(*actions[4:]))
            assert (both(*rewards[4:]), both(*terminated[4:])) == (paid, over)
            if not duel.agents:
                endings += 1
                last = info.get("final_info", info)
                assert both(*({key: last[key][row] for key in infos["player_0"]} for row in (4, 5))) == infos
        if not duel.agents and (mode == "SameStep" or not terminated[4]):
            seen, _ = duel.reset()
        assert np.array_equal(observations[4:], list(seen.values()))
    assert endings >= 2


def test_the_limit_truncates_both_even_in_a_pickled_copy():
    env = slam_v0.parallel_env(max_cycles=2)
    env.reset(seed=0)
    env.step(both([0, 0], [1, 1]))
    twin = pickle.loads(pickle.dumps(env))
    ours, theirs = env.step(both([0, 0], [1, 1])), twin.step(both([0, 0], [1, 1]))
    assert np.array_equal(ours[0]["player_1"], theirs[0]["player_1"])
    assert ours[3] == theirs[3] == both(True, True)
    assert env.agents == twin.agents == []


@pytest.mark.parametrize("actions", [{"player_0": [0, 0]}, both([0, 0], [np.nan, 0]), [[0, 0], [0, 0]]])
def test_a_missing_or_bad_action_is_refused(actions):
    env = slam_v0.parallel_env()
    env.reset(seed=0)
    with pytest.raises(InputError, match="action"):
        env.step(actions)
    assert env.match.ticks == 0
