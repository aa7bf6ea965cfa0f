"""Each claim in the teacher's answers, as the words that make it and a check of them.

`follow` does a lesson's own tasks. A claim about one run is checked on each seed. A claim about how runs
differ is checked on each seed's "class": itself and the 20 seeds after it.
"""

from dataclasses import dataclass, field

import numpy as np
from scipy import signal, stats

from coverdisk.games.ecology.game import Run
from coverdisk.games.ecology.lessons import library
from coverdisk.games.ecology.lessons.luck import figures, judge
from coverdisk.games.ecology.lessons.measures import Measure
from coverdisk.games.ecology.lessons.repeats import REPEATS
from coverdisk.games.ecology.lessons.set_up import carry_out
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.rules.individuals import phenotypes, trait_values


class Copy:
    """One copy's history, read by keys such as `rabbit.population`."""

    def __init__(self, world):
        self.world = world

    def __call__(self, key, tick=None):
        return Measure.named([key]).at(self.world.history, [self.world.tick if tick is None else tick])[0]

    def over(self, key, start=0, end=None):
        ticks = np.arange(start, (end or self.world.tick) + 1, 10)
        return Measure.named([key]).at(self.world.history, ticks)

    def level(self, key, end=None):
        """Where a wobbling line stands, as the eye would judge it."""
        end = end or self.world.tick
        return self.over(key, end - 500, end).mean()

    def gained(self, key, start, end=None):
        return self(key, end) - self(key, start)

    def peaks(self, species, end=5000):
        """The step and height of each that a reader would call one."""
        counts = self.over(f"{species}.population", 0, end)
        return [
            (10 * at, counts[at])
            for at in signal.find_peaks(counts, prominence=counts.max() / 5, distance=60)[0]
        ]


@dataclass
class Followed:
    lesson: object
    after: list
    """The worlds before the first task, and after each."""
    others: list = field(default_factory=list)

    def __post_init__(self):
        self.a, self.b = map(Copy, self.after[-1])

    def luck(self):
        """What Was it luck? shows."""
        own, *others = ([world.history for world in each.after[-1]] for each in (self, *self.others))
        return judge(Measure.named(self.lesson.result), own, others, self.lesson.result_at, False)

    def share(self, holds):
        return np.mean([holds(each) for each in (self, *self.others)])


def follow(name, seed):
    lesson = library.load(name)
    runs = [Run(Options(lesson.world()), seed)]
    after = [[runs[0].snapshot()]]
    for task in lesson.tasks:
        carry_out(task, runs, lambda: runs.append(runs[0].fork()))
        after.append([run.snapshot() for run in runs])
    return Followed(lesson, after)


def as_classes(followed):
    for number, each in enumerate(followed):
        each.others = (followed[number + 1 :] + followed[:number])[:REPEATS]
    return followed


def of_a_class(check):
    check.needs_class = True
    return check


def by_chance(holds, low=0.2, high=0.8):
    return of_a_class(lambda run: low <= run.share(holds) <= high)


AGREE = ("repeats nearly all agree", of_a_class(lambda run: run.luck().same >= 17))
RABBITS, GRASS, FOXES = "rabbit.population", "grass.population", "fox.population"
DARK, RESISTANCE = "moth.colour_dark_frequency", "bacterium.resistance_mean"
BACTERIA, BEETLES = "bacterium.population", "beetle.colour_dark_frequency"
WEST, EAST = "snail.shade_mean_on_west", "snail.shade_mean_on_east"


def s_shaped(run):
    counts, level = run.a.over(RABBITS, 0, 3000), run.a.level(RABBITS, 3000)
    rises = counts[20:] - counts[:-20]
    return rises.max() > 2 * rises[0] and abs(run.a.level(RABBITS, 2500) / level - 1) < 0.2


def rabbit_deaths(copy, start, end):
    return sum(copy.gained(f"rabbit.{cause}", start, end) for cause in ("starved", "old_age"))


def first_peaks(run):
    (blue_at, blues), (harry_at, harrys) = run.a.peaks("blue")[0], run.a.peaks("harry")[0]
    return (
        400 <= blue_at <= 800
        and 600 <= blues <= 800
        and 400 <= harry_at - blue_at <= 900
        and 120 <= harrys <= 180
    )


def share_of_deaths(copy, species, cause):
    return copy(f"{species}.{cause}") / sum(
        copy(f"{species}.{each}") for each in ("starved", "old_age", "eaten", "lost")
    )


def risk_to_a_red(copy):
    return copy.gained("red.eaten", 500) / copy.over("red.population", 500).sum()


def dark_moths(world):
    counts = phenotypes(world, "moth")
    return counts.get("dark", 0) / sum(counts.values())


def peas(run):
    counts = phenotypes(run.a.world, "pea")
    return np.array(
        [
            counts.get(f"{colour} {shape}", 0)
            for colour in ("yellow", "green")
            for shape in ("round", "wrinkled")
        ]
    )


def band_widths(run):
    return [figures(band.high)[-1] - figures(band.low)[-1] for band in run.luck().bands]


def lost_for_good(run):
    fixed = run.a.over(BEETLES) % 1 == 0
    return (np.diff(fixed.astype(int)) >= 0).all()


def two_groups(run):
    shades, middle = trait_values(run.a.world, "snail", "shade"), (run.a(WEST) + run.a(EAST)) / 2
    return np.mean(abs(shades - middle) < 0.05) < 0.05


CLAIMS = {
    "capacity": [
        ("rises slowly, then fast, and then levels off", s_shaped),
        ("Between 100 and 170", lambda run: 100 <= run.a.level(RABBITS, 3000) <= 170),
        ("less than half of its peak", lambda run: run.a.level(GRASS, 3000) < run.a.over(GRASS).max() / 2),
        (
            "Deaths now match births",
            lambda run: (
                0.8 < rabbit_deaths(run.a, 2000, 3000) / run.a.gained("rabbit.births", 2000, 3000) < 1.25
            ),
        ),
        (
            "They level off at a lower number",
            lambda run: (
                0.7 < run.b.level(RABBITS) / run.b.level(RABBITS, 5000) < 1.4
                and run.b(RABBITS) < run.b(RABBITS, 3000)
            ),
        ),
        ("about half as many as A", lambda run: 0.35 < run.b.level(RABBITS) / run.a.level(RABBITS) < 0.65),
        AGREE,
    ],
    "cycles": [
        (
            "Both rise and fall again and again",
            lambda run: min(len(run.a.peaks("blue")), len(run.a.peaks("harry"))) >= 2,
        ),
        (
            "between steps 400 and 800, at 600 to 800. The Harrys peak 400 to 900 steps later, at 120 to 180",
            first_peaks,
        ),
        (
            "Between 1,200 and 2,000 steps",
            lambda run: 1200 <= run.a.peaks("blue")[1][0] - run.a.peaks("blue")[0][0] <= 2000,
        ),
        ("most of them starve", lambda run: share_of_deaths(run.a, "harry", "starved") > 0.5),
        (
            "the Harrys in B die out, while those in A go on cycling",
            lambda run: run.b("harry.population") == 0 and run.a.peaks("harry", 8000)[-1][0] > 6000,
        ),
        (
            "They ate nearly every blue, and then starved",
            lambda run: (
                run.b.over("blue.population", 5000).min() < 20
                and run.b.gained("harry.starved", 5000) > 3 * run.b.gained("harry.old_age", 5000)
            ),
        ),
        (
            "Whether any blues survive is a matter of chance",
            by_chance(lambda run: run.b("blue.population") > 0, 0.05, 0.95),
        ),
        AGREE,
    ],
    "cascade": [
        (
            "more grass than rabbits, and there are more rabbits than foxes",
            lambda run: run.a(GRASS, 1000) > run.a(RABBITS, 1000) > run.a(FOXES, 1000),
        ),
        (
            "The rabbits increase, and the grass decreases",
            lambda run: run.b.gained(RABBITS, 1000) > 0 > run.b.gained(GRASS, 1000),
        ),
        ("B has more rabbits than A", lambda run: run.b.level(RABBITS) > 1.2 * run.a.level(RABBITS)),
        ("less than half as much grass", lambda run: run.b.level(GRASS) < run.a.level(GRASS) / 2),
        (
            "More rabbits starve in B than in A, where more are eaten",
            lambda run: (
                run.b("rabbit.starved") > run.a("rabbit.starved")
                and run.a("rabbit.eaten") > run.b("rabbit.eaten")
            ),
        ),
        AGREE,
    ],
    "invader": [
        (
            "between 15 and 100 of each",
            lambda run: all(
                15 <= run.a(f"{name}.population", 500) <= 100 for name in ("red", "blue", "purpler")
            ),
        ),
        ("the sprigs pass 500", lambda run: run.a("sprig.population") > 500),
        (
            "all fall to a few or none",
            lambda run: all(run.a(f"{name}.population") <= 20 for name in ("red", "blue", "purpler")),
        ),
        (
            "In B the reds and blues survive",
            lambda run: min(run.b("red.population"), run.b("blue.population")) > 20,
        ),
        (
            "less than half of what there had been",
            lambda run: run.a.level("dot.population") < run.a("dot.population", 500) / 2,
        ),
        (
            "then had fewer young",
            lambda run: (
                run.a.gained("purpler.births", 1500, 2000) < run.a.gained("purpler.births", 500, 1000)
            ),
        ),
        (
            "more of them starved than were eaten",
            lambda run: run.a("purpler.starved") > run.a("purpler.eaten"),
        ),
        (
            "most reds are eaten, and few starve",
            lambda run: (
                share_of_deaths(run.a, "red", "eaten") > 0.5
                and share_of_deaths(run.a, "red", "starved") < 0.15
            ),
        ),
        ("B still has over 400 sprigs", lambda run: run.b("sprig.population") > 400),
        ("B keeps over 40 reds", lambda run: run.b("red.population") > 40),
        (
            "most of its meals are sprigs",
            lambda run: (
                run.b("sprig.eaten")
                > sum(run.b.gained(f"{name}.eaten", 500) for name in ("red", "blue", "purpler"))
            ),
        ),
        ("each red is less likely to be eaten", lambda run: risk_to_a_red(run.b) < risk_to_a_red(run.a)),
        AGREE,
    ],
    "camouflage": [
        ("The dark ones", lambda run: dark_moths(run.after[1][0]) < dark_moths(run.after[0][0])),
        ("Most of the moths are pale", lambda run: dark_moths(run.after[0][0]) < 0.5),
        (
            "Nearly all of A's moths end up pale, and nearly all of B's end up dark",
            lambda run: dark_moths(run.a.world) < 0.05 and dark_moths(run.b.world) > 0.95,
        ),
        ("Under 0.05 in A, and over 0.8 in B", lambda run: run.a(DARK) < 0.05 and run.b(DARK) > 0.8),
        ("Some were dark before the soot came", lambda run: dark_moths(run.after[1][0]) > 0),
        (
            "Most of the pale alleles that are left are in dark moths",
            lambda run: run.b("moth.colour_pale_dark_share") > 2 * run.b("moth.colour_pale_pale_share"),
        ),
        AGREE,
    ],
    "resistance": [
        ("They already vary", lambda run: run.a("bacterium.resistance_sd", 500) > 0.03),
        ("The average is low, under 0.25", lambda run: run.a(RESISTANCE, 500) < 0.25),
        (
            "The number drops at first, and then starts to recover as resistance rises",
            lambda run: (
                run.b.over(BACTERIA, 500, 2500).min() < 0.8 * min(run.b(BACTERIA, 500), run.b(BACTERIA, 2500))
            ),
        ),
        (
            "over 0.5 in B, and still under 0.25 in A",
            lambda run: run.b(RESISTANCE, 2500) > 0.5 and run.a(RESISTANCE, 2500) < 0.25,
        ),
        ("It falls back to under 0.25", lambda run: run.b(RESISTANCE) < 0.25),
        AGREE,
    ],
    "fear": [
        (
            "It rises in A, and does not in B",
            lambda run: run.a("purpler.fear_mean") > 12 and run.b("purpler.fear_mean") < 11,
        ),
        (
            "Between 14 and 40 in A, and under 12 in B",
            lambda run: 14 <= run.a("purpler.fear_mean") <= 40 and run.b("purpler.fear_mean") < 12,
        ),
        (
            "spin goes up for some pupils, and down for others",
            by_chance(lambda run: run.a("purpler.spin_mean") > 10),
        ),
        AGREE,
    ],
    "mendel": [
        (
            "All 32 are yellow, and round",
            lambda run: phenotypes(run.after[1][0], "pea") == {"yellow round": 32},
        ),
        (
            "Every one has a yellow allele and a green allele",
            lambda run: run.a("pea.colour_yellow_green_share", 100) == 1,
        ),
        ("in about a quarter", lambda run: 0.2 < run.a("pea.colour_green_green_share") < 0.3),
        (
            "About 3 to 1: accept 2.4 to 3.8",
            lambda run: 2.4 <= peas(run)[:2].sum() / peas(run)[2:].sum() <= 3.8,
        ),
        ("512 plants to B's 32", lambda run: (run.a("pea.population"), run.b("pea.population")) == (512, 32)),
        ("over twice as wide", of_a_class(lambda run: band_widths(run)[1] > 2 * band_widths(run)[0])),
        (
            "more green than A or less is a matter of chance",
            by_chance(
                lambda run: run.b("pea.colour_green_green_share") > run.a("pea.colour_green_green_share")
            ),
        ),
        ("yellow wrinkled and green round plants too", lambda run: peas(run).all()),
        (
            "The counts fit 9 : 3 : 3 : 1",
            lambda run: (
                stats.chisquare(peas(run), np.array([9, 3, 3, 1]) / 16 * peas(run).sum()).pvalue > 0.01
            ),
        ),
    ],
    "drift": [
        (
            "A loses one of its alleles, and B keeps both",
            lambda run: run.a(BEETLES) in (0, 1) and 0 < run.b(BEETLES) < 1,
        ),
        ("Dark wins in about half of the runs", by_chance(lambda run: run.a(BEETLES) == 1, 0.25, 0.75)),
        ("Only about half of the repeats agree", of_a_class(lambda run: 5 <= run.luck().same <= 14)),
        (
            "B stays nearer to where it began",
            lambda run: abs(run.b.gained(BEETLES, 0)) < abs(run.a.gained(BEETLES, 0)),
        ),
        ("a lost allele does not come back", lost_for_good),
    ],
    "islands": [
        (
            "from 0.3 to 0.7, and the two islands' averages are nearly the same",
            lambda run: (
                0.3 <= run.a("snail.shade_min", 0) < run.a("snail.shade_max", 0) <= 0.7
                and abs(run.a(EAST, 0) - run.a(WEST, 0)) < 0.03
            ),
        ),
        (
            "the west snails get paler, and the east snails get darker",
            lambda run: run.a.gained(WEST, 0) < -0.05 and run.a.gained(EAST, 0) > 0.05,
        ),
        ("Between 0.45 and 0.7", lambda run: 0.45 < run.a(EAST) - run.a(WEST) < 0.7),
        ("The gap is smaller in B", lambda run: abs(run.b(EAST) - run.b(WEST)) < run.a(EAST) - run.a(WEST)),
        ("now form two groups", two_groups),
        AGREE,
    ],
}
