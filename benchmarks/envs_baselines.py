"""The return of an episode for each baseline player in each environment, with the default options.

`sampled` takes `action_space.sample()` at every step. In the arcade games the other three are the bots of
`coverdisk sim`, paid by the environment's own rule and cut off at its limit. In Ecology they are keepers.

    python -m benchmarks.envs_baselines [EPISODES]
"""

import sys

import gymnasium
import numpy as np

from coverdisk import catalogue
from coverdisk.core.match import MAX_TICKS
from coverdisk.envs.task import make_task

BOTS = ("idle", "random", "expert")
KINDS = ("fountain", "red", "blue", "purpler", "harry")
CELLS = 6 * 4
GARDEN = (7, 8, 9, 13, 14, 15, 10, 16, 7, 8, 9, 13, 14, 15)  # the cells of the expert's fountains
RANDOM_PLACINGS = 30 / 200  # a step: the budget, spread over the episode


def first_returns(name, episodes, choose):
    """`choose(envs, observations)` gives the actions."""
    envs = gymnasium.make_vec(catalogue.ENVIRONMENTS[name][0], episodes)
    observations, _ = envs.reset(seed=0)
    envs.action_space.seed(0)
    returns, going = np.zeros(episodes), np.ones(episodes, bool)
    while going.any():
        observations, rewards, terminated, truncated, _ = envs.step(choose(envs, observations))
        returns += going * rewards
        going &= ~(terminated | truncated)
    return returns


def bot_returns(name, episodes, bot):
    task, returns = make_task(name, {}), []
    for seed in range(episodes):
        match = task.game.new(task.options, seed, [bot])
        match.autoplay(catalogue.ENVIRONMENTS[name][1] or MAX_TICKS)
        returns.append(task.agent.earned(match.snapshot()))
    return np.array(returns)


def keep_idly(seen, generator):
    return 0


def keep_at_random(seen, generator):
    return generator.integers(len(KINDS) * CELLS) + 1 if generator.random() < RANDOM_PLACINGS else 0


def keep_well(seen, generator):
    """Lays out fountains. Then it puts back any animal that is missing, beside its food."""
    counts = dict(zip(("fountain", "dot", *KINDS[1:]), seen[1:7], strict=True))
    cells = dict(zip(KINDS, seen[7:].reshape(len(KINDS), CELLS), strict=True))
    fountains = round(20 * counts["fountain"] / (1 - counts["fountain"]))
    if fountains < len(GARDEN):
        return 1 + GARDEN[fountains]
    prey = cells["red"] + cells["blue"] + cells["purpler"]
    for number, kind in enumerate(KINDS):
        if counts[kind] == 0:
            appeal = prey if kind == "harry" else cells["fountain"] - 2 * cells["harry"] - prey / 4
            return 1 + number * CELLS + appeal.argmax()
    return 0


def keeper_returns(name, episodes, bot):
    keeper = {"idle": keep_idly, "random": keep_at_random, "expert": keep_well}[bot]
    generator = np.random.default_rng(0)
    return first_returns(name, episodes, lambda _, seen: [keeper(each, generator) for each in seen])


if __name__ == "__main__":
    episodes = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    print(f"Mean ± standard error, over seeds 0 to {episodes - 1}\n")
    print(f"| Environment | sampled | {' | '.join(BOTS)} |\n|---|---|---|---|---|")
    for name, (env_id, _) in catalogue.ENVIRONMENTS.items():
        play = keeper_returns if name == "ecology" else bot_returns
        columns = [first_returns(name, episodes, lambda envs, _: envs.action_space.sample())]
        columns += [play(name, episodes, bot) for bot in BOTS]
        cells = (f"{each.mean():.1f} ± {each.std(ddof=1) / episodes**0.5:.1f}" for each in columns)
        print(f"| `{env_id}` | {' | '.join(cells)} |", flush=True)
