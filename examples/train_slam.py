"""Teach a small network to beat Nerdy Ernie at Slam, with Stable-Baselines3's PPO.

    pip install stable-baselines3
    python examples/train_slam.py [MINUTES]
    coverdisk sim slam --bot examples.train_slam:play --set opponent=nerdy-ernie --games 20

It prints its learning curve, and saves the network as `slam_ppo.zip` in the current folder.
"""

import sys
import time
from functools import cache

import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

SAVED = "slam_ppo.zip"
SETTINGS = {"opponent": "nerdy-ernie", "frame_skip": 8}  # 15 decisions a second
STEPS_BETWEEN_REPORTS = 200_000

torch.set_num_threads(1)  # the network is too small to gain from more


def train(minutes):
    envs = make_vec_env(
        "coverdisk:coverdisk/Slam-v0", 64, seed=0, env_kwargs=SETTINGS | {"render_mode": None}
    )
    model = PPO(
        "MlpPolicy",
        envs,
        n_steps=128,
        batch_size=1024,
        n_epochs=5,
        gamma=0.98,
        learning_rate=1e-3,
        policy_kwargs={"log_std_init": -1},
        seed=0,
    )
    print("seconds  CPU seconds      steps  mean lead  games won")
    start = time.monotonic()
    while time.monotonic() - start < 60 * minutes:
        model.learn(STEPS_BETWEEN_REPORTS, reset_num_timesteps=False)
        model.save(SAVED)
        leads = np.array([game["r"] for game in model.ep_info_buffer])  # of the last 100 games
        print(
            f"{time.monotonic() - start:7.0f} {time.process_time():12.0f} {model.num_timesteps:10,}"
            f" {leads.mean():+10.1f} {(leads > 0).mean():10.0%}",
            flush=True,
        )


@cache
def trained():
    return PPO.load(SAVED)


def play(observation):
    """The trained network as a bot."""
    return trained().predict(observation, deterministic=True)[0]


play.frame_skip = SETTINGS["frame_skip"]

if __name__ == "__main__":
    train(float(sys.argv[1]) if len(sys.argv) > 1 else 5)
