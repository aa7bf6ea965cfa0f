"""The textbook's experiments, done on the shipped scenarios. What theory expects is left to the callers."""

from collections import Counter

import numpy as np

from coverdisk.games.ecology.content.events import Deeds, Placement, Stroke
from coverdisk.games.ecology.content.shelf import SCENARIOS
from coverdisk.games.ecology.rules.individuals import individuals, phenotypes
from coverdisk.games.ecology.rules.world import World

GENERATION = 50  # ticks, in `drift`
CAUSEWAY = Deeds(paint=Stroke("causeway", ((320, 120), (320, 280)), 30))


def begun(scenario, seed):
    world = World(scenario, seed)
    world.populate()
    return world


def now(world, species, measure):
    return world.measure()[world.history.columns.index((species, measure))]


def second_generation(seed):
    """Mendel's F2, counted three ways: genotypes of colour, colours, and colours with shapes."""
    world = begun(SCENARIOS.load("mendel"), seed)
    world.advance(200)
    table, shown = individuals(world), phenotypes(world, "pea")
    genotypes, shades = Counter(table["colour_genotype"]), Counter(table["shade"])
    return (
        [genotypes[each] for each in ("yellow/yellow", "yellow/green", "green/green")],
        [shades[each] for each in sorted(shades)],
        [shown[f"{colour} {shape}"] for colour in ("yellow", "green") for shape in ("round", "wrinkled")],
    )


def beetles(size, dark=0.5):
    sizes = {"beetle.start": size, "events.generation.cull.to": size, "limit": 4 * size}
    return SCENARIOS.load("drift").changed(sizes | {"genes.colour.alleles.dark.frequency": dark})


def hardy_weinberg(seed, size, generations):
    """The counts of dark/dark, dark/pale and pale/pale, from a start of 30% pure dark and 70% pure pale."""
    scenario = beetles(size).changed({"beetle.start": 0})
    world = World(scenario, seed)
    for allele, share in (("dark", 0.3), ("pale", 0.7)):
        world.do(Deeds(place=Placement("beetle", round(share * size), genotype={"colour": allele})))
    world.advance(generations * GENERATION)
    counts = Counter(individuals(world)["colour_genotype"])
    return np.array([counts[each] for each in ("dark/dark", "dark/pale", "pale/pale")])


def dark_is_fixed(scenario, seed):
    world = begun(scenario, seed)
    while 0 < (dark := now(world, "beetle", "colour_dark_frequency")) < 1:
        world.advance(4 * GENERATION)
    return dark == 1


def heterozygosity(size, seeds, generations):
    """The mean share of beetles with two different alleles, in each generation from the first born."""
    scenario, total = beetles(size), np.zeros(generations)
    for seed in seeds:
        world = begun(scenario, seed)
        world.advance(generations * GENERATION)
        born = (world.history.ticks % GENERATION == 0) & (world.history.ticks > 0)
        total += world.history.series("beetle", "colour_dark_pale_share")[born]
    return total / len(seeds)


def loss_a_generation(shares):
    """The rate of a geometric fall, and the share of the variance in its logarithm that this explains."""
    generations, logarithms = np.arange(len(shares)), np.log(shares)
    slope = np.polyfit(generations, logarithms, 1)[0]
    return 1 - np.exp(slope), np.corrcoef(generations, logarithms)[0, 1] ** 2


def course(name, seed, species, measure, ticks, changes=None, deeds=None):
    """One measure of a shipped scenario, at each of `ticks`."""
    world, figures = begun(SCENARIOS.load(name).changed(changes or {}), seed), []
    if deeds:
        world.do(deeds)
    for tick in ticks:
        world.advance(tick - world.tick)
        figures.append(now(world, species, measure))
    return figures


def divergence(seed, ticks, bridged, changes=None):
    """How far apart the two islands' snails are: in mean shade, and in the frequency of a neutral allele."""
    world = begun(SCENARIOS.load("islands").changed(changes or {}), seed)
    if bridged:
        world.do(CAUSEWAY)
    world.advance(ticks)
    return [
        abs(now(world, "snail", f"{measure}_on_east") - now(world, "snail", f"{measure}_on_west"))
        for measure in ("shade_mean", "bands_banded_frequency")
    ]
