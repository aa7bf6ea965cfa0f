"""How the simulated human's presets play, and whether the manual's advice holds for them.

Run: python -m benchmarks.sneesnoo_human [GAMES]
"""

import sys

import numpy as np

from coverdisk.games.sneesnoo.content.ranks import RANKS
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.constants import BITTEN, CAUGHT, COLUMNS, MISSED, ROWS, TICK
from coverdisk.games.sneesnoo.study.games import simulate

SEEDS = range(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
CLOSED = CAUGHT | BITTEN | MISSED


def games(preset):
    return (simulate(f"human:{preset}", seed, Options()) for seed in SEEDS)


def outcomes(preset):
    """A death counts as a score of 0, and its DELAY is left out."""
    played = [(game.match.outcome == "died", game.match.score, game.match.details) for game in games(preset)]
    low, score, high = np.quantile([0 if died else score for died, score, _ in played], [0.25, 0.5, 0.75])
    delays = [details["settled_delay"] for died, _, details in played if not died]
    delay = f"{np.median(delays):4.0f}" if delays else "   -"
    deaths = 1 - len(delays) / len(played)
    print(
        f"  {preset:30} median {score:5.2f} (quartiles {low:5.2f}, {high:5.2f}), DELAY {delay}, dies "
        f"{deaths:6.1%}"
    )


def situations(trace):
    """Ticks by where the head is and how it moves. A corner or the centre is a quarter of each side."""
    across, down = trace["shown"]["across"], trace["shown"]["down"]
    x, y = (abs((course["place"] + 0.5) / cells - 0.5) for course, cells in ((across, COLUMNS), (down, ROWS)))
    return {
        "in a corner": (x > 0.25) & (y > 0.25),
        "in the centre": (x < 0.125) & (y < 0.125),
        "moving horizontally": down["heading"] == 0,
        "moving vertically": across["heading"] == 0,
        "moving diagonally": (across["heading"] != 0) & (down["heading"] != 0),
    }


def ease(preset):
    """Only time with the bag near the head counts, or a new snake's corner would be charged for the trip."""
    totals = {}
    for game in games(preset):
        trace, shown = game.trace, game.trace["shown"]
        near = shown["quarry"] & (abs(shown["across"]["place"] - trace["bag"]["x"] - 2.5) < 12)
        near &= abs(shown["down"]["place"] - trace["bag"]["y"] - 1.5) < 6
        for name, ticks in situations(trace).items():
            events = trace["events"][near & ticks]
            counts = [len(events), np.count_nonzero(events & CLOSED), np.count_nonzero(events & CAUGHT)]
            totals[name] = totals.get(name, 0) + np.array(counts)
    for name, (ticks, closings, catches) in totals.items():
        rate = catches / (ticks * TICK / 1000)
        print(
            f"  {preset:9} {name:20} {rate:.2f} catches a second, {catches / closings:.1%} of {closings} "
            "closings"
        )


print(f"Presets, over {len(SEEDS)} games each")
for preset in [rank.preset for rank in RANKS]:
    outcomes(preset)
print("Anticipation")
for share in (0, 0.3, 0.6, 0.9):
    outcomes(f"champion,anticipation={share}")
print("Snatching against being selective")
for preset in ("champion", "casual"):
    for caution in (-0.5, 0, 0.5, 1, 1.5):
        outcomes(f"{preset},caution={caution}")
print("Place and motion")
for preset in ("champion", "casual"):
    ease(preset)
