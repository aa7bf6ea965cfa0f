"""What learning is worth: goals conceded in games 11 to 20 against scripted habits, with it on and off.

The learner was tuned on the first four habits only. The last figure is for a player who keeps the
previous habit for 20 games, then takes up this one: games 3 to 12 after the change.
Run: python -m benchmarks.slam_learning [OPPONENT]...
"""

import sys

from rigs.slam.habits import HABITS, series

SEEDS = (0, 100, 200)


def conceded(opponent, habits, learning):
    return sum(sum(series(opponent, habits, learning, seed)[0][-10:]) for seed in SEEDS)


for opponent in sys.argv[1:] or ("classic", "wall-wanda", "hasty-hana", "sly-sylvia"):
    for index, habit in enumerate(HABITS):
        off, on = (conceded(opponent, [habit] * 20, learning) for learning in (False, True))
        changed = conceded(opponent, [HABITS[index - 1]] * 20 + [habit] * 12, True)
        print(
            f"{opponent:15}{habit:21}off {off:3}  on {on:3}  ratio {on / off:.2f}  after a change "
            f"{changed / off:.2f}"
        )
