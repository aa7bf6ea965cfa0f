"""Genes, drift and selection against what theory expects, on seeds that chose none of the scenarios' numbers.

Run: python -m benchmarks.ecology_textbook [crosses] [equilibrium] [drift] [selection] [islands] [food]
"""

import sys

import numpy as np
from scipy import stats

from coverdisk.games.ecology.content.events import Cull, Deeds
from rigs.ecology import textbook

FIRST_SEED = 10_000


def seeds(count):
    return range(FIRST_SEED, FIRST_SEED + count)


def spread(values):
    return f"{np.mean(values):.3g} ± {np.std(values, ddof=1):.2g}"


def fit(counts, ratio, fitted=0):
    return stats.chisquare(counts, np.sum(counts) * np.divide(ratio, np.sum(ratio)), fitted).pvalue


def crosses():
    families = [textbook.second_generation(seed) for seed in seeds(200)]
    for counts, ratio in zip(zip(*families, strict=True), ([1, 2, 1], [3, 1], [9, 3, 3, 1]), strict=True):
        pooled, rejected = np.sum(counts, axis=0), sum(fit(each, ratio) < 0.05 for each in counts)
        print(f"{ratio}: {pooled}, p = {fit(pooled, ratio):.2f}; rejected at 5% on {rejected} of 200 seeds")


def equilibrium():
    for generations in (1, 20):
        samples, fits = [textbook.hardy_weinberg(seed, 10_000, generations) for seed in seeds(20)], []
        for counts in samples:
            p = (counts[0] + counts[1] / 2) / counts.sum()
            fits.append(fit(counts, [p * p, 2 * p * (1 - p), (1 - p) ** 2], fitted=1))
        shares = (np.mean(samples, axis=0) / 10_000).round(4)
        rejected = sum(each < 0.05 for each in fits)
        print(f"generation {generations}: {shares} for [0.09 0.42 0.49]; rejected on {rejected} of 20 seeds")


def drift():
    for dark in (0.1, 0.5):
        scenario = textbook.beetles(20, dark)
        fixed = sum(textbook.dark_is_fixed(scenario, seed) for seed in seeds(1000))
        print(f"from {dark}: fixed on {fixed} of 1000, p = {stats.binomtest(fixed, 1000, dark).pvalue:.2f}")
    for size in (20, 80):
        rate, explained = textbook.loss_a_generation(textbook.heterozygosity(size, seeds(500), 40))
        print(
            f"{size} beetles lose {rate:.4f} each time, for {1 / (2 * size):.4f}; r squared {explained:.3f}"
        )


def selection():
    for label, changes in (("birds", {}), ("no birds", {"bird.start": 0}), ("no soot", {"events": {}})):
        runs = [
            textbook.course("camouflage", seed, "moth", "colour_dark_frequency", (0, 3000), changes)
            for seed in seeds(100 if label != "no soot" else 20)
        ]
        first, last = np.transpose(runs)
        print(
            f"{label}: dark {spread(first)} to {spread(last)}; over 0.8 on {sum(last > 0.8)} of {len(last)}"
        )
    controls = {"drug": {}, "no cost": {"bacterium.cost": {}}, "no drug": {"events": {}}}
    for label, changes in controls.items():
        runs = [
            textbook.course("resistance", seed, "bacterium", "resistance_mean", (500, 2500, 5000), changes)
            for seed in seeds(40)
        ]
        before, dosed, after = np.transpose(runs)
        print(
            f"{label}: resistance {spread(before)}, {spread(dosed)}, {spread(after)}; "
            f"doubled on {sum(dosed > 2 * before)} of 40, then halved on {sum(after < dosed / 2)}"
        )


def islands():
    parted, bridged = (
        np.transpose([textbook.divergence(seed, 3000, gap) for seed in seeds(60)]) for gap in (False, True)
    )
    for label, apart, joined in zip(("shade", "neutral allele"), parted, bridged, strict=True):
        print(
            f"{label}: {spread(apart)} apart, {spread(joined)} bridged; less on {sum(joined < apart)} of 60, "
            f"Welch's p = {stats.ttest_ind(apart, joined, equal_var=False).pvalue:.1g}"
        )


def food():
    late = range(3000, 5001, 100)
    cases = [
        ("capacity", "as it is", {}, None),
        ("capacity", "half as fertile", {"ground.meadow.fertility": 0.5}, None),
        ("cascade", "as it is", {}, None),
        ("cascade", "without foxes", {}, Deeds(cull=Cull("fox"))),
    ]
    for name, label, changes, deeds in cases:
        for species in ("rabbit", "grass"):
            runs = [
                textbook.course(name, seed, species, "population", late, changes, deeds) for seed in seeds(20)
            ]
            print(f"{name}, {label}: {species} {spread(np.mean(runs, axis=1))}")


if __name__ == "__main__":
    for experiment in (crosses, equilibrium, drift, selection, islands, food):
        if experiment.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            experiment()
