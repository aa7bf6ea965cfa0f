"""How a network match feels, on a simulated link, to bots with a 200 ms reaction that see what is drawn.

Saves are compared with those of the same bots offline, at the same top speed. The last two reports show what
each way of hiding the lag is worth. None of the figures depends on this machine's speed.
Run: python -m benchmarks.net_playability [MATCHES]
"""

import sys
from statistics import median
from unittest.mock import patch

import numpy as np
from msgspec.structs import replace

from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.online import smoothing
from coverdisk.games.slam.rules.constants import PUCK_RADIUS
from rigs.slam import rehearsal as rig

MATCHES = int(sys.argv[1]) if sys.argv[1:] else 20
OPTIONS = rig.options_for(7)


def offline(top_speed, seed):
    match = GAME.new(replace(OPTIONS, top_speed=top_speed), seed, ["opponent", "opponent"])
    match.autoplay(500_000)
    return match


def saved(matches):
    shots, saves = np.sum([rig.shots_and_saves(match) for match in matches], axis=0)
    return saves / shots, f"{saves / shots:.1%} of {shots}"


def report(title, conditions):
    seen, matches, delays = rig.Smoothness(), [], set()
    for seed in range(MATCHES):
        rehearsal = rig.Rehearsal(conditions, seed, OPTIONS)
        seen.watch(rehearsal)
        matches.append(rehearsal.robots[0].result())
        delays.add(rehearsal.robots[0].session.terms.delay)
    speeds = [match.options.top_speed for match in matches]
    here, here_words = saved(matches)
    there, there_words = saved(offline(match.options.top_speed, match.seed) for match in matches)
    sizes = np.array(seen.corrections or [0])
    large = np.count_nonzero(sizes >= 2 * PUCK_RADIUS)
    answer = max(rig.answer_time(conditions, seed) for seed in range(MATCHES))
    print(
        f"{title}\n"
        f"  input delay {sorted(delays)} ticks, median top speed {median(speeds)} m/s\n"
        f"  own paddle answers within {1000 * answer:.1f} ms\n"
        f"  waited in {seen.waits} of {seen.frames} frames\n"
        f"  of {seen.rollbacks} rollbacks, {len(seen.corrections)} moved the drawn puck, {large} by its "
        f"diameter or more before smoothing; the largest by {100 * sizes.max():.1f} cm\n"
        f"  longest step of the drawn puck in a frame {100 * seen.longest_step:.1f} cm\n"
        f"  saved {here_words} shots, against {there_words} offline: ratio {here / there:.2f}\n"
        f"  busiest second {seen.peak_traffic / 1000:.1f} kB one way, with IPv6 and UDP headers",
        flush=True,
    )


report("30 ms", rig.NEARBY)
report("150 ms, 5% loss", rig.DISTANT)
with patch.object(smoothing, "MOMENTUM", 0):
    report("150 ms, 5% loss, without predicting the paddle's motion", rig.DISTANT)
with patch.object(smoothing, "LONGEST_LAG", 0):
    report("150 ms, 5% loss, without drawing the far half in the past", rig.DISTANT)
