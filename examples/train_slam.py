"""Teach a small network to beat Killer Charlie at Slam, with Stable-Baselines3's PPO.

    pip install stable-baselines3
    python examples/train_slam.py [MINUTES] [--game GAME] [--seed N]
    coverdisk play slam --against examples.train_slam:play

It prints its learning curve, and saves the network as `slam_ppo.zip` in the current folder. With `--game`
it learns one of the other three tasks in the same way.
"""

import argparse
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

import gymnasium
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor, FlattenExtractor
from stable_baselines3.common.vec_env import VecMonitor, VecNormalize

from coverdisk.envs.sb3 import GameVecEnv

RIVALS = ("dozy-dora", "hasty-hana", "killer-charlie")
PROMOTION = 0.6  # the share of practice games that it must win to meet the next rival
GOAL = 0.95  # of the test games against the last, which leaves a margin over 90% for luck
TEST_SEED = 10**9  # far from those that it practises on


class WhatIsMissing(BaseFeaturesExtractor):
    """Flags each count that is 0. In Ecology's observation, a last survivor looks much like none."""

    COUNTS = 7  # the budget, and each species

    def __init__(self, space):
        super().__init__(space, space.shape[0] + self.COUNTS)

    def forward(self, observations):
        return torch.cat([observations, 2.0 * (observations[:, : self.COUNTS] == 0)], dim=1)


class Recipe(NamedTuple):
    env_id: str
    frame_skip: int
    practice: dict  # options while it learns
    test: dict
    discount: float = 0.98
    greedy: bool = True  # in tests, it takes its likeliest action
    patience: float = 0  # the log of how much likelier it is at first to wait than to take any one action
    features: type = FlattenExtractor
    games: int = 512  # at once
    lesson: int = 500_000  # steps between tests
    test_games: int = 200


RECIPES = {
    "slam": Recipe(
        "coverdisk/Slam-v0",
        frame_skip=6,
        practice={"opponent": RIVALS[0], "points_to_win": 3, "max_episode_steps": 2000},
        test={"opponent": RIVALS[-1], "max_episode_steps": 12_000},  # ten minutes
    ),
    "sneesnoo": Recipe("coverdisk/SneeSnoo-v0", frame_skip=4, practice={}, test={}),
    "nibbler": Recipe(
        "coverdisk/Nibbler-v0",
        frame_skip=4,
        practice={},
        test={"max_episode_steps": 27_000},  # the usual half hour
        discount=0.995,
    ),
    "ecology": Recipe(
        "coverdisk/Ecology-v0",
        frame_skip=1,
        practice={},
        test={},
        discount=0.99,
        greedy=False,  # its likeliest action alone would never stock the world
        patience=6,  # or it would spend its whole budget at once
        features=WhatIsMissing,
        games=64,
        lesson=100_000,
        test_games=24,
    ),
}

torch.set_num_threads(1)  # the network is too small to gain from more
torch.distributions.Distribution.set_default_validate_args(False)


def train(game, minutes, seed):
    recipe, start = RECIPES[game], time.monotonic()
    batch = GameVecEnv(recipe.env_id, recipe.games, frame_skip=recipe.frame_skip, **recipe.practice)
    model = PPO(
        "MlpPolicy",
        VecNormalize(VecMonitor(batch), norm_obs=False, gamma=recipe.discount),
        n_steps=32,
        batch_size=4 * recipe.games,
        n_epochs=3,
        gamma=recipe.discount,
        learning_rate=2e-3,
        policy_kwargs={
            "log_std_init": -1,
            "activation_fn": torch.nn.ReLU,
            "features_extractor_class": recipe.features,
            "optimizer_kwargs": {"fused": True},
        },
        stats_window_size=recipe.games,
        seed=seed * recipe.games,  # each game of the batch takes the next seed
    )
    model.policy.action_net.bias.data[0] = recipe.patience
    rivals = list(RIVALS[1:]) if game == "slam" else []
    print("seconds  CPU seconds       steps  practice return  test return  games won")
    while time.monotonic() - start < 60 * minutes:
        model.learn(recipe.lesson, reset_num_timesteps=False)
        model.save(f"{game}_ppo.zip")
        practice = np.array([episode["r"] for episode in model.ep_info_buffer] or [0])
        returns, won = test(model, recipe)
        print(
            f"{time.monotonic() - start:7.0f} {time.process_time():12.0f} {model.num_timesteps:11,}"
            f" {practice.mean():16.1f} {returns.mean():12.1f}"
            + (f" {won.mean():10.0%}" if game == "slam" else ""),
            flush=True,
        )
        if won.mean() >= GOAL:
            return
        if rivals and (practice > 0).mean() >= PROMOTION:
            print(f"It now practises against {rivals[0]}")
            batch.envs.set_options(opponent=rivals.pop(0))
            model.ep_info_buffer.clear()


def test(model, recipe):
    """Each test game's return, and whether it was won."""
    options = {"frame_skip": recipe.frame_skip, "autoreset_mode": "Disabled", **recipe.test}
    envs = gymnasium.make_vec(recipe.env_id, recipe.test_games, **options)
    observations, _ = envs.reset(seed=TEST_SEED + model.num_timesteps)
    returns, done = 0, False
    while not np.all(done):
        actions, _ = model.predict(observations, deterministic=recipe.greedy)
        observations, rewards, terminated, truncated, info = envs.step(actions)
        returns, done = returns + rewards, terminated | truncated
    return returns, info["outcome"] == "won"


def bot_for(game):
    """The trained network, as a bot."""
    model = cache(lambda: PPO.load(f"{game}_ppo.zip"))
    if __name__ != "__main__" and Path(f"{game}_ppo.zip").exists():
        model()  # loading takes seconds, which would stall the first frame of play

    def bot(observation):
        return model().predict(observation, deterministic=True)[0]

    bot.frame_skip = RECIPES[game].frame_skip
    return bot


play, sneesnoo, nibbler = bot_for("slam"), bot_for("sneesnoo"), bot_for("nibbler")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("minutes", type=float, nargs="?", default=10, help="the longest that it trains")
    parser.add_argument("--game", choices=RECIPES, default="slam")
    parser.add_argument("--seed", type=int, default=0)
    train(**vars(parser.parse_args()))
