"""What the tests of the environments share."""

import gymnasium
import numpy as np

from coverdisk.catalogue import ENVIRONMENTS, NAMES

__all__ = ["ARCADE", "BRIEF", "NAMES", "actions_for", "make", "make_vec", "rollout", "same"]

ARCADE = ("sneesnoo", "nibbler", "slam")
BRIEF = {
    "sneesnoo": {"seconds": 1},
    "nibbler": {"level": "frustrating"},
    "slam": {"points_to_win": 1, "frame_skip": 12},
    "ecology": {"max_episode_steps": 25, "budget": 10},
}
"""Options under which random play ends several episodes in a few hundred steps."""


def make(name, **options):
    return gymnasium.make(ENVIRONMENTS[name][0], **options)


def make_vec(name, size, how=None, **options):
    return gymnasium.make_vec(ENVIRONMENTS[name][0], size, how, **options)


def actions_for(env, count, seed=0):
    env.action_space.seed(seed)
    return [env.action_space.sample() for _ in range(count)]


def rollout(env, actions):
    """Each step's observation, reward and two flags. A single environment stops at its episode's end."""
    steps = []
    for action in actions:
        steps.append(env.step(action)[:4])
        if isinstance(env, gymnasium.Env) and any(steps[-1][2:]):
            break
    return steps


def same(first, second):
    pairs = zip(zip(*first, strict=True), zip(*second, strict=True), strict=True)
    return all(np.array_equal(ours, theirs) for ours, theirs in pairs)
