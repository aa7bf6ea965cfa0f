"""Whether the teacher's answers are true: each claim, on 40 seeds, by following the lesson's own tasks.

A claim must hold on 85% of them. The lessons were written on seeds below 1,000.
Run: python -m benchmarks.ecology_lessons [LESSON...] [--first SEED] [--seeds N]
With --repeats, it times Was it luck? instead.
"""

import argparse
import os
import sys
import time

from coverdisk.games.ecology.game import Run
from coverdisk.games.ecology.lessons import library
from coverdisk.games.ecology.lessons.repeats import Repeats
from coverdisk.games.ecology.lessons.set_up import carry_out
from coverdisk.games.ecology.options import Options
from rigs.ecology.lesson_claims import CLAIMS, as_classes, follow


def check(name, seeds):
    runs = as_classes([follow(name, seed) for seed in seeds])
    held = {words: sum(bool(holds(run)) for run in runs) for words, holds in CLAIMS[name]}
    for words, count in held.items():
        print(f"{name:11} {count:3} of {len(runs)}  {words}", flush=True)
    return min(held.values()) >= 0.85 * len(runs)


def time_repeats(name):
    lesson = library.load(name)
    runs = [Run(Options(lesson.world()), 1)]
    for task in lesson.tasks:
        carry_out(task, runs, lambda: runs.append(runs[0].fork()))
    start, used = time.perf_counter(), sum(os.times()[:4])
    repeats = Repeats(runs, workers=2)
    repeats.wait()
    seconds, used = time.perf_counter() - start, sum(os.times()[:4]) - used
    print(f"{name:11} {len(repeats.finished)} repeats in {seconds:.1f} s, of {used:.1f} s of CPU", flush=True)
    return not repeats.failure


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("lessons", nargs="*", default=library.COURSE)
    parser.add_argument("--first", type=int, default=70_000)
    parser.add_argument("--seeds", type=int, default=40)
    parser.add_argument("--repeats", action="store_true")
    given = parser.parse_args()
    seeds = range(given.first, given.first + given.seeds)
    passed = [time_repeats(name) if given.repeats else check(name, seeds) for name in given.lessons]
    sys.exit(not all(passed))
