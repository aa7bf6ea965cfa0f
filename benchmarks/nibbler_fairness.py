"""How the bot with a 200 ms reaction fares: on each stage at each level, and along the endless river.

Each game on a stage starts with three lives. Run: python -m benchmarks.nibbler_fairness [SEEDS]
"""

import sys
from collections import Counter
from statistics import fmean, median

from coverdisk.games.nibbler.content import stages
from coverdisk.games.nibbler.game import GAME
from coverdisk.games.nibbler.options import LEVELS, Options
from coverdisk.games.nibbler.rules.constants import SINKING, SINKING_TIME
from coverdisk.games.nibbler.trial import trial

BAND = 8  # reaches of the endless river to a line


def journey(seeds: range) -> None:
    print(f"{'cleared; lives lost':20}", *(f"{level:>12}" for level in LEVELS), " seconds at medium")
    table = []
    for stage in stages.journey().values():
        table.append(row := [trial(stage, level, seeds) for level in LEVELS])
        cells = (f"{each.cleared:7.0%} {each.crashes:4.2f}" for each in row)
        print(f"{stage.name:20}", *cells, f"{row[1].seconds:8.0f}", flush=True)
    means = (map(fmean, zip(*column, strict=True)) for column in zip(*table, strict=True))
    print(f"{'mean':20}", *(f"{cleared:7.1%} {crashes:4.2f}" for cleared, crashes, _ in means))


def endless(seeds: range) -> None:
    entered, crashes, ends = Counter(), Counter(), []
    for seed in seeds:
        match = GAME.new(Options(mode="endless"), seed, ["human"])
        while not match.outcome:
            match.autoplay(match.ticks + SINKING_TIME)
            crashes[match.state.stage // BAND] += match.state.interlude == SINKING
        entered.update(reach // BAND for reach in range(match.state.stage + 1))
        ends.append(match.state.stage + 1)
    print(
        f"\nThe endless river at medium ends at reach {median(ends):.0f} (median; {min(ends)} to {max(ends)})"
    )
    for band, count in sorted(entered.items()):
        print(f"reaches {band * BAND + 1:3} on: {crashes[band] / count:.2f} lives lost in each of {count}")


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 100
    journey(range(count))
    endless(range(count // 2))
