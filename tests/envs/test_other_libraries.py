"""These run only where Stable-Baselines3 and SuperSuit are installed, since they bring PyTorch."""

import numpy as np
import pytest

from coverdisk.envs import slam_v0
from tests.envs.playing import BRIEF, make

pytest.importorskip("stable_baselines3")
supersuit = pytest.importorskip("supersuit")

from stable_baselines3 import PPO  # noqa: E402
from stable_baselines3.common.evaluation import evaluate_policy  # noqa: E402
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor, VecNormalize  # noqa: E402

from coverdisk.envs.sb3 import GameVecEnv  # noqa: E402


def test_the_native_vec_env_plays_as_stable_baselines_own_does():
    options = {"max_episode_steps": 70, **BRIEF["nibbler"]}
    native = GameVecEnv("coverdisk/Nibbler-v0", 3, **options)
    singles = DummyVecEnv([lambda: make("nibbler", **options)] * 3)
    for envs in (native, singles):
        envs.seed(4)
        envs.set_options([{}, {"level": "easy"}, {}])
    assert np.array_equal(native.reset(), singles.reset())
    cut = []
    for actions in np.random.default_rng(0).integers(18, size=(300, 3)):
        (*ours, infos), (*theirs, expected) = native.step(actions), singles.step(actions)
        np.testing.assert_equal(ours, theirs)
        for row in np.flatnonzero(ours[2]):
            np.testing.assert_equal(infos[row], expected[row])
            cut.append(infos[row]["TimeLimit.truncated"])
    assert set(cut) == {True, False}


@pytest.mark.parametrize(
    ("policy", "options"),
    [
        ("MlpPolicy", {"self_play": True}),
        ("CnnPolicy", {"observation": "image", "image_size": 40, "frame_stack": 2}),
    ],
)
def test_ppo_trains_on_it(policy, options):
    envs = VecMonitor(GameVecEnv("coverdisk/Slam-v0", 4, max_episode_steps=20, **options))
    envs = VecNormalize(envs, norm_obs=policy == "MlpPolicy")
    model = PPO(policy, envs, n_steps=32, batch_size=64, n_epochs=1, seed=0).learn(128)
    assert [episode["l"] for episode in model.ep_info_buffer] == [20] * 4
    assert evaluate_policy(model, model.get_env(), 4, return_episode_rewards=True)[1] == [20] * 4


@pytest.mark.parametrize("workers", [0, 2])
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_supersuit_s_copies_of_a_duel_play_different_games(workers):
    duel = supersuit.frame_stack_v1(slam_v0.parallel_env(max_cycles=3), 2)
    envs = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(duel), 4, workers)
    envs.reset()
    seeds = {info["seed"] for _ in range(2) for info in envs.step(np.zeros((8, 2), np.float32))[4]}
    envs.close()
    assert len(seeds) == 4
