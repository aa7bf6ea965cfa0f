"""Animal updates a second in `balanced` at 10,000 animals, beside Mesa's BoidFlockers at 1,000 agents.

Dots, fountains and seeds take time and are not counted. The history is kept, as in any run.
Run: uv run --group peers python -m benchmarks.ecology_speed
"""

import time
from statistics import median

from mesa.examples import BoidFlockers

import coverdisk

ROUNDS = 7
SETTLING = 1000  # ticks
TICKS = 300


def animals(world):
    return sum(world.populations[name] for name in world.scenario.animals)


def ours(match, threads):
    match.world.threads = threads
    before, start = animals(match.world), time.perf_counter()
    match.advance(TICKS)
    return TICKS * (before + animals(match.world)) / 2 / (time.perf_counter() - start)


def theirs(flock, steps=5):
    start = time.perf_counter()
    for _ in range(steps):
        flock.step()
    return steps * len(flock.agents) / (time.perf_counter() - start)


match = coverdisk.new("ecology", seed=1, scenario="balanced", scale=36)
match.advance(SETTLING)
flock = BoidFlockers(population_size=1000, seed=1)
flock.step()
rounds = [(theirs(flock), ours(match, None), ours(match, 1)) for _ in range(ROUNDS)]
mesa, every_core, one_core = map(median, zip(*rounds, strict=True))
print(
    f"{animals(match.world):,} animals among {len(match.world.creatures):,} creatures; medians of {ROUNDS} "
    "rounds"
)
print(f"Mesa       {mesa:12,.0f} a second")
print(f"every core {every_core:12,.0f} a second, {every_core / mesa:.0f} times Mesa (target 320)")
print(f"one core   {one_core:12,.0f} a second, {one_core / mesa:.0f} times Mesa")
