"""The time for a rollback of 30 ticks, and for all of a frame's network work at 150 ms with 5% loss.

Run: python -m benchmarks.net_rollback
"""

from time import perf_counter

import numpy as np

from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.online.smoothing import predict
from coverdisk.games.slam.online.terms import FRAME
from coverdisk.net.timeline import Timeline
from rigs.slam.rehearsal import DISTANT, Rehearsal, options_for

DEPTH = 30


def report(title, seconds):
    middle, worst = 1000 * np.percentile(seconds, [50, 99])
    print(f"{title}: median {middle:.3f} ms, 99% within {worst:.3f} ms")


for table in ("classic", "pinball"):
    options = options_for(99, table=table)
    played = GAME.new(options, 1, ["expert", "opponent"])
    played.autoplay(10_000)
    line, times = Timeline(GAME.new(options, 1, [None, None]), 0, 0, predict), []
    for moves in played.log:
        line.advance(moves[0])
        if line.tick - line.heard == DEPTH:
            start = perf_counter()
            line.hear(played.log[line.heard : line.heard + 2, 1])
            times.append(perf_counter() - start)
    report(f"Rollback of {DEPTH} ticks on {table}, with prediction and checksums", times)

times = []
for robot in Rehearsal(DISTANT, 1, options_for(3)).turns():
    start = perf_counter()
    if list(robot.frame(FRAME)):
        times.append(perf_counter() - start)
report("A frame: packets, rollback, smoothing and a bot", times)
