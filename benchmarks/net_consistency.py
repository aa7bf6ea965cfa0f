"""Whether both sides always end alike on a bad link, and as an offline replay of the inputs does.

Each match has its own seed, table, bots and round trip (half at 250 ms, the rest anywhere below it), with
50 ms of jitter either way, 20% loss, and 10% duplicates.
Run: python -m benchmarks.net_consistency [MATCHES]
"""

import random
import sys
from dataclasses import replace

from coverdisk.games.slam.content.table import TABLES
from rigs.slam.rehearsal import AWFUL, Rehearsal, options_for

MATCHES = int(sys.argv[1]) if sys.argv[1:] else 1000

agreed = ticks = 0
for seed in range(MATCHES):
    chance = random.Random(seed)
    conditions = replace(AWFUL, round_trip=AWFUL.round_trip * min(1, chance.uniform(0, 2)))
    options = options_for(
        chance.randint(1, 3), table=chance.choice(sorted(TABLES.paths())), fly_off=seed % 3 == 0
    )
    bots = chance.sample(["opponent", "expert", "random"], 2)
    rehearsal = Rehearsal(conditions, seed, options, bots).run()
    if len(set(rehearsal.checksums())) == 1:
        agreed += 1
    else:
        print(f"seed {seed} ends in {rehearsal.checksums()}")
    ticks += rehearsal.robots[0].smoothed.timeline.confirmed
print(f"{agreed} of {MATCHES} matches agree, over {ticks:,} ticks")
sys.exit(agreed != MATCHES)
