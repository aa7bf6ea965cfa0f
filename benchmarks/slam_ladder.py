"""Whether a person can climb Slam's ladder: each preset of the bot `human` on each rung.

The last columns are the share of the goals that the best-matched preset scores: as it is, with the best
single shot repeated, and following the rival's hint.
Run: python -m benchmarks.slam_ladder [GAMES]
"""

import sys

from coverdisk.games.slam.bots.human import SKILLS
from coverdisk.games.slam.content.ladder import rungs
from coverdisk.games.slam.options import options_on
from rigs.slam.people import SHOTS, record

FIRST_SEED = 10_000  # the ladder was tuned on seeds from 0
seeds = range(FIRST_SEED, FIRST_SEED + (int(sys.argv[1]) if len(sys.argv) > 1 else 300))

print(f"{'':17}{''.join(f'{skill:17}' for skill in SKILLS)}matched   plain  one shot  hint")
for rung in rungs():
    options = options_on(rung)
    records = {skill: record(skill, options, seeds) for skill in SKILLS}
    matched = min(records, key=lambda skill: abs(records[skill].goal_share - 0.5))
    one_shot = max(record(matched, options, seeds, shot).goal_share for shot in SHOTS)
    hinted = record(matched, options, seeds, "hint").goal_share
    cells = "".join(f"{each.wins:4.0%} in {each.median_minutes:.1f} min  " for each in records.values())
    print(
        f"{rung.rival.name:17}{cells}{matched:10}{records[matched].goal_share:<7.0%}{one_shot:<10.0%}{hinted:.0%}"
    )
