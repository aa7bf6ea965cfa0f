"""How the bots fare: on each stage at each level, and along the endless river.

Each game on a stage starts with three lives. Run: python -m benchmarks.nibbler_fairness [SEEDS]
"""

import sys
from collections import Counter
from statistics import median

from coverdisk.games.nibbler.content import stages
from coverdisk.games.nibbler.game import GAME
from coverdisk.games.nibbler.options import LEVELS, Options
from coverdisk.games.nibbler.rules.constants import SINKING, SINKING_TIME
from coverdisk.games.nibbler.trial import trial

BAND = 8  # reaches of the endless river to a line
FIRST_SEED = 100_000  # the stages were tuned on seeds below 100


def journey(count: int) -> None:
    """Easy and Medium, which are compared, have `count` seeds. The others have fewer."""
    runs = [("expert", "medium", count // 2)]
    runs += [("human", level, count if level in ("easy", "medium") else count // 8) for level in LEVELS]
    print("Cleared, three stars, lives lost")
    print(f"{'':20}", *(f"{f'{bot}, {level}':>19}" for bot, level, _ in runs))
    for stage in stages.journey().values():
        row = (trial(stage, level, range(FIRST_SEED, FIRST_SEED + games), bot) for bot, level, games in runs)
        cells = (f"{each.cleared:8.0%} {each.three_stars:4.0%} {each.crashes:5.3f}" for each in row)
        print(f"{stage.name:20}", *cells, flush=True)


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
    count = int(sys.argv[1]) if sys.argv[1:] else 200
    journey(count)
    endless(range(count // 8))
