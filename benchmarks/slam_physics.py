"""Whether Slam's puck can be lost: violent play on every table, judged by independent geometry.

Run: python -m benchmarks.slam_physics [MILLIONS_OF_TICKS]
"""

import sys
from collections import Counter
from itertools import cycle, product

from coverdisk.games.slam.content.table import TABLES
from rigs.slam.referee import film, judge

CHUNK = 100_000
RULES = ({}, {}, {"top_speed": 30.0, "paddle_speed": 24.0}, {"top_speed": 5.0, "fly_off": True})

millions = float(sys.argv[1]) if len(sys.argv) > 1 else 100
faults, pinches = Counter(), Counter()
for seed, (rules, table) in zip(range(round(millions * 1e6 / CHUNK)), cycle(product(RULES, TABLES.paths()))):
    found, pinched = judge(*film(CHUNK, seed, table=table, **rules))
    faults += found
    pinches += pinched
    if found:
        print(f"seed {seed}, {table}, {rules}: {dict(found)}")
print(f"{millions:g} million ticks; faults: {dict(faults) or 'none'}")
print(f"ticks with the puck pinched between a paddle and: {dict(pinches)}")
sys.exit(bool(faults))
