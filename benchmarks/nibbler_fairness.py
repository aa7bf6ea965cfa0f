"""How often the bot with a 200 ms reaction clears each stage on three lives, at each level.

Run: python benchmarks/nibbler_fairness.py [SEEDS]
"""

import sys

from coverdisk.games.nibbler import stages
from coverdisk.games.nibbler.options import LEVELS
from coverdisk.games.nibbler.trial import trial

seeds = range(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
print(f"{'cleared, and lives lost a game':32}", *(f"{level:>12}" for level in LEVELS), "  seconds at medium")
table = {
    stage.name: {level: trial(stage, level, seeds) for level in LEVELS} for stage in stages.journey().values()
}
for name, row in table.items():
    cells = (f"{each.cleared:7.0%} {each.crashes:4.2f}" for each in row.values())
    print(f"{name:32}", *cells, f"{row['medium'].seconds:8.0f}")
columns = ([row[level] for row in table.values()] for level in LEVELS)
means = (
    f"{sum(each.cleared for each in column) / len(table):7.1%} "
    f"{sum(each.crashes for each in column) / len(table):4.2f}"
    for column in columns
)
print(f"{'mean':32}", *means)
