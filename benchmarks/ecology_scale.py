"""The cost of an animal's update, and peak memory, from 1,000 animals to 1,000,000 at equal density.

Then the same with land and genes, the hard cases for a grid, and memory over a million ticks.
Each case has a process of its own, and is timed by the processor time of one thread.
Run: python -m benchmarks.ecology_scale [sizes] [land] [hard] [history]
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np

import coverdisk
from coverdisk.games.ecology.content.shelf import SCENARIOS
from coverdisk.games.ecology.rules.world import World

BALANCED = SCENARIOS.load("balanced")
AT_SCALE_ONE = 255  # animals, 60 ticks in
SETTLING = 60  # ticks: the dots are at full strength, and the animals have found them


def with_land_and_genes():
    """`balanced` with a map as fine as a painted one, and pairs and two genes for every animal."""
    ground = {
        "soil": {"shade": 0.8},
        "dune": {"shade": 0.2, "fertility": 0.9, "harm": 0.0005},
        "rock": {"bars": ["all"]},
    }
    tiles = np.random.default_rng(1).choice(list("sdr"), (75, 120), p=(0.6, 0.38, 0.02))
    changes = {"ground": ground, "map": "\n".join(map("".join, tiles))}
    for name in BALANCED.animals:
        changes |= {f"{name}.pairs": True, f"{name}.mate_within": 300, f"{name}.mate_like": "shade"}
        for trait in ("shade", "resistance"):
            alleles = {"plain": {}, "more": {"adds": {trait: 0.8}}}
            changes[f"genes.{name}_{trait}"] = {"species": name, "mutation": 0.001, "alleles": alleles}
    return BALANCED.changed(changes)


def megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def animals(world):
    return sum(world.populations[name] for name in world.scenario.animals)


def seconds_a_tick(world, ticks):
    world.threads, start = 1, time.process_time()
    world.advance(ticks)
    return (time.process_time() - start) / ticks


def settled(scenario, count, seed=1):
    world = World(scenario.scaled(count / AT_SCALE_ONE), seed)
    world.populate()
    world.advance(SETTLING)
    return world


def sized(count, scenario=BALANCED):
    """Every size is timed over the same 20 ticks of its life. Small worlds are timed on many seeds."""
    costs = []
    for seed in range(max(1, min(30, 200_000 // count))):
        world = settled(scenario, count, seed)
        costs.append(seconds_a_tick(world, 20) / animals(world))
    return animals(world), len(world.creatures), np.median(costs), megabytes()


def clump(around):
    """10,000 blues in a square of 100, with `around` animals at the usual density outside it."""
    world = settled(BALANCED, around) if around else World(BALANCED.scaled(40), 1)
    for x, y in np.random.default_rng(1).uniform(1000, 1100, (10_000, 2)):
        world.place(BALANCED.kind("blue"), (x, y))
    world.place(BALANCED.kind("harry"), (1050, 1050), 100)
    world.advance(1)
    return animals(world), seconds_a_tick(world, 5)


def lone_predator(sight):
    """One Harry that never fills, at the far corner of an open field from 100,000 reds."""
    still = {"red.hunger": 0, "red.lifespan": 0, "harry.sight": sight, "harry.hunger": 0, "wraps": False}
    world = World(BALANCED.scaled(400).changed(still), 1)
    world.place(BALANCED.kind("red"), count=100_000)
    world.place(BALANCED.kind("harry"), (-500_000, -500_000))
    world.advance(1)
    return min(seconds_a_tick(world, 10) for _ in range(5))


def long_run():
    match, marks = coverdisk.new("ecology", seed=1, scenario="balanced"), []
    for ticks in (10_000, 90_000, 900_000):
        match.advance(ticks)
        marks.append((match.world.tick, match.world.history.rows.nbytes, match.log.nbytes, megabytes()))
    return marks


def apart(function, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


if __name__ == "__main__":
    wanted = sys.argv[1:] or ["sizes", "land", "hard", "history"]
    if "sizes" in wanted:
        costs = []
        for count in (1000, 10_000, 100_000, 1_000_000):
            living, creatures, cost, peak = apart(sized, count)
            print(f"{living:9,} animals, {creatures:9,} creatures: {cost * 1e9:4.0f} ns each, {peak:4.0f} MB")
            costs.append(cost)
        print(f"dearest over cheapest: {max(costs) / min(costs):.2f} (target 3, and under 1,000 MB)")
    if "land" in wanted:
        for count in (1000, 10_000, 100_000, 1_000_000):
            plain, (living, _, cost, peak) = (
                apart(sized, count)[2],
                apart(sized, count, with_land_and_genes()),
            )
            print(f"{living:9,} on land: {cost * 1e9:4.0f} ns each, {cost / plain:.2f} times, {peak:4.0f} MB")
    if "hard" in wanted:
        for around in (0, 10_000):
            living, seconds = apart(clump, around)
            print(f"a clump of 10,000 among {around:,} others: {seconds / living * 1e9:.0f} ns each")
        blind, seeing = apart(lone_predator, 200), apart(lone_predator, 0)
        print(
            f"100,000 reds and a far Harry: {blind * 1e3:.2f} ms a tick, {seeing * 1e3:.2f} ms with "
            "unlimited sight"
        )
    if "history" in wanted:
        for tick, history, log, peak in apart(long_run):
            print(
                f"tick {tick:9,}: history {history / 2**20:.2f} MB, replay {log / 2**20:.0f} MB, process "
                f"{peak:.0f} MB"
            )
