"""On how many seeds `balanced` keeps all four animals alive for 50,000 ticks, and how much happens in it.

The seeds, from 1,000, played no part in choosing its numbers.
Run: python -m benchmarks.ecology_balance [SEEDS]
"""

import sys

import numpy as np

from coverdisk.games.ecology import experiments
from coverdisk.games.ecology.content.shelf import SCENARIOS

TICKS = 50_000
FIRST_SEED = 1000

if __name__ == "__main__":
    seeds = range(FIRST_SEED, FIRST_SEED + int(sys.argv[1] if len(sys.argv) > 1 else 100))
    animals = SCENARIOS.load("balanced").animals
    runs = experiments.sweep("balanced", seeds=seeds, ticks=TICKS, until_extinction=True)
    # Stricter than the balance clock, for which a seed in flight keeps its species alive.
    unbroken = (runs["lasted"] == TICKS) & np.all([runs[f"{name}_fewest"] > 0 for name in animals], axis=0)
    print(
        f"{unbroken.sum()} of {len(seeds)} seeds had all four alive at every one of {TICKS:,} ticks (target "
        "90%)"
    )
    print(f"births refused by the limit: {runs['refused'].sum()}")
    for name in animals:
        ends, fewest = runs[f"{name}_population"], runs[f"{name}_fewest"]
        print(f"{name:8} ends at {ends.mean():4.0f} ± {ends.std():2.0f}; the fewest ever was {fewest.min()}")

    tallies = experiments.run("balanced", 10_000, seed=FIRST_SEED).match.world.tallies
    births, eaten = (
        sum(each) for each in zip(*((tallies[n].births, tallies[n].deaths[2]) for n in animals), strict=True)
    )
    print(f"each second, at 20 ticks: {births / 500:.1f} animals are born and {eaten / 500:.1f} are caught")
