"""Whole episodes, many at once."""

import gymnasium
import numpy as np

from coverdisk import catalogue


def returns_of(name, seeds, choose, **options):
    """The return of the episode with each seed. `choose(step, observations, envs)` gives the actions."""
    envs = gymnasium.make_vec(
        catalogue.ENVIRONMENTS[name][0], len(seeds), autoreset_mode="Disabled", **options
    )
    observations, _ = envs.reset(seed=list(seeds))
    envs.action_space.seed(0)
    returns, step, done = np.zeros(len(seeds)), 0, False
    while not np.all(done):
        observations, rewards, terminated, truncated, _ = envs.step(choose(step, observations, envs))
        returns, step, done = returns + rewards, step + 1, terminated | truncated
    return returns
