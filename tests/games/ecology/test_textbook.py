"""The shipped scenarios against theory. `benchmarks/ecology_textbook.py` has the same on many more seeds."""

import numpy as np
import pytest
from scipy import stats

from coverdisk.games.ecology.content.events import Cull, Deeds
from rigs.ecology import textbook

UNLIKELY = 0.001


def fits(counts, ratio):
    return stats.chisquare(counts, sum(counts) * np.divide(ratio, sum(ratio))).pvalue > UNLIKELY


def test_crosses_give_mendels_ratios():
    families = zip(*(textbook.second_generation(seed) for seed in range(500, 508)), strict=True)
    for counts, ratio in zip(families, ([1, 2, 1], [3, 1], [9, 3, 3, 1]), strict=True):
        assert fits(np.sum(counts, axis=0), ratio)


def test_one_generation_of_random_mating_gives_hardy_weinberg_proportions():
    shares = textbook.hardy_weinberg(500, 10_000, 1) / 10_000
    assert shares == pytest.approx([0.3**2, 2 * 0.3 * 0.7, 0.7**2], abs=0.02)


@pytest.mark.parametrize("dark", [0.1, 0.5])
def test_a_neutral_allele_is_fixed_as_often_as_its_frequency(dark):
    scenario = textbook.beetles(6, dark)
    fixed = sum(textbook.dark_is_fixed(scenario, seed) for seed in range(500, 600))
    assert fits([fixed, 100 - fixed], [dark, 1 - dark])


@pytest.mark.parametrize("size", [10, 40])
def test_heterozygosity_falls_by_one_in_twice_the_population_each_generation(size):
    rate, _ = textbook.loss_a_generation(textbook.heterozygosity(size, range(500, 580), 20))
    assert rate == pytest.approx(1 / (2 * size), rel=0.35)


def test_the_dark_allele_spreads_on_dark_ground_and_only_if_there_are_birds():
    hunted, safe = (
        textbook.course("camouflage", 500, "moth", "colour_dark_frequency", (0, 3000), changes)
        for changes in ({}, {"bird.start": 0})
    )
    assert hunted[0] < 0.1
    assert safe[1] < 0.5 < 0.8 < hunted[1]


def test_resistance_spreads_under_harm_and_then_recedes():
    before, dosed, after = textbook.course(
        "resistance", 500, "bacterium", "resistance_mean", (500, 2500, 5000)
    )
    assert 2 * max(before, after) < dosed


def test_islands_diverge_and_less_so_with_a_gap_in_the_barrier():
    parted, bridged = (
        np.mean([textbook.divergence(seed, 2000, gap)[0] for seed in (500, 501, 502)])
        for gap in (False, True)
    )
    assert bridged < parted
    assert parted == pytest.approx(0.8 - 0.2, abs=0.15)  # each comes to match its own ground


def test_half_the_food_carries_about_half_the_rabbits():
    full, half = (
        np.mean(textbook.course("capacity", 500, "rabbit", "population", range(3000, 4000, 100), changes))
        for changes in ({}, {"ground.meadow.fertility": 0.5})
    )
    assert half / full == pytest.approx(0.5, abs=0.12)


def test_there_is_more_grass_where_there_are_foxes():
    hunted, safe = (
        np.mean(textbook.course("cascade", 500, "grass", "population", range(2000, 3000, 100), deeds=deeds))
        for deeds in (None, Deeds(cull=Cull("fox")))
    )
    assert hunted > 1.5 * safe
