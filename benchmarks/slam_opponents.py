"""How Slam's opponents play: against each other, the two classic attributes, own goals, and parked paddles.

Run: python -m benchmarks.slam_opponents [GAMES]
"""

import sys
from itertools import pairwise, product

import numpy as np

from coverdisk.games.slam.content.ladder import CHAMPION, rungs
from coverdisk.games.slam.content.personality import CLASSIC, classic
from coverdisk.games.slam.content.table import TABLES
from rigs.slam.trials import (
    against_parked,
    attacks_a_minute,
    frames_of,
    goals_against,
    named,
    win_rate,
)

games = int(sys.argv[1]) if len(sys.argv) > 1 else 200
RIVALS = [rung.key for rung in rungs() if not rung.table.obstacles]
LEVELS = (1, 25, 50, 75, 100)

for below, above in pairwise(RIVALS):
    print(f"{above} beats {below} in {win_rate(named(above), named(below), games):.1%} of {games} games")

for low, high in pairwise(LEVELS):
    print(f"quickness {high} beats {low} in {win_rate(classic(high, 50), classic(low, 50), games):.1%}")

for level in LEVELS:
    rates = [
        attacks_a_minute(frames_of(classic(50, level), classic(50, 50), seed)) for seed in range(games // 10)
    ]
    print(f"aggression {level}: {np.mean(rates):.1f} attacks a minute")

total = np.zeros(3, int)
for name in RIVALS:
    found = sum(goals_against(frames_of(named(CHAMPION), named(name), seed)) for seed in range(games // 2))
    total += found
    print(
        f"Killer Charlie against {name}: conceded {found[0]}, touched last {found[1]}, own goals {found[2]}"
    )
print(
    f"Killer Charlie in all: {total[2] / total[0]:.1%} own goals of {total[0]}; touched last "
    f"{total[1] / total[0]:.1%}"
)

PARKS = ((5000, 1), (5000, 1200), (5000, 2000), (5000, 5000), (5000, 10000), (4000, 1), (1, 1))
for name in (CLASSIC, *RIVALS):
    matches = [against_parked(name, *park, table) for park, table in product(PARKS, TABLES.paths())]
    finished, longest = sum(match.outcome is not None for match in matches), max(m.ticks for m in matches)
    print(
        f"{name} finishes {finished} of {len(matches)} against parked paddles; longest {longest / 7200:.0f} "
        "min"
    )
