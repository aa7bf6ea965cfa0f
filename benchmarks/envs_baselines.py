"""The return of an episode for each baseline player in each environment.

`sampled` takes `action_space.sample()` at every step. `blind` is the best fixed plan that a search finds,
tried on seeds that the search never met. In the arcade games the other three are the bots of `coverdisk sim`,
paid by the environment's own rule and cut off at its limit. In Ecology they are scripted keepers.

The last two rows are the tasks that can be won blind, and show that the searches find such wins.

    python -m benchmarks.envs_baselines [ROW]...
"""

import sys

import numpy as np

from coverdisk import catalogue
from coverdisk.core.match import MAX_TICKS
from coverdisk.envs.task import make_task
from rigs.envs import blind, keepers
from rigs.envs.episodes import returns_of
from rigs.slam import blind as slam_blind

SEEDS = range(100)
BOTS = ("idle", "random", "expert")
ROWS = {
    "sneesnoo": ("sneesnoo", {}),
    "nibbler": ("nibbler", {}),
    "journey": ("nibbler", {"mode": "journey"}),
    "slam": ("slam", {}),
    "ecology": ("ecology", {}),
    "fixed-serve": ("slam", {"varied_serve": False}),
    "no-shocks": ("ecology", {"shocks": 0}),
}


def sampled_returns(name, options):
    return returns_of(name, SEEDS, lambda step, seen, envs: envs.action_space.sample(), **options)


def blind_returns(name, options):
    if name == "slam":
        rules = make_task(name, options).options
        games = slam_blind.Games(rules, range(10**6, 10**6 + len(SEEDS)))
        ours, theirs = games.played(slam_blind.best_loop(rules))["paddles"]["points"].T
        return ours - theirs
    tries, rounds = (90, 4) if name == "ecology" else (1000, 6)
    return blind.plan_returns(name, [blind.best_plan(name, tries, rounds, **options)], SEEDS, **options)[0]


def bot_returns(name, options, bot):
    if name == "ecology":
        keeper, generator = getattr(keepers, bot), np.random.default_rng(0)
        return returns_of(
            name, SEEDS, lambda _, seen, envs: [keeper(each, generator) for each in seen], **options
        )
    task, returns = make_task(name, options), []
    for seed in SEEDS:
        match = task.game.new(task.options, seed, [bot])
        match.autoplay(catalogue.ENVIRONMENTS[name][1] or MAX_TICKS)
        returns.append(task.agent.earned(match.snapshot()))
    return np.array(returns)


if __name__ == "__main__":
    print(f"Mean ± standard error, over {len(SEEDS)} seeds\n")
    print(f"| Task | sampled | blind | {' | '.join(BOTS)} |\n|---|---|---|---|---|---|")
    for row in sys.argv[1:] or ROWS:
        columns = [sampled_returns(*ROWS[row]), blind_returns(*ROWS[row])]
        columns += [bot_returns(*ROWS[row], bot) for bot in BOTS]
        cells = (f"{each.mean():.1f} ± {each.std(ddof=1) / len(each) ** 0.5:.1f}" for each in columns)
        print(f"| {row} | {' | '.join(cells)} |", flush=True)
