"""How often each piece of advice goes to a simulated player with that fault, and to one with none.

Run: python -m benchmarks.sneesnoo_advice [GAMES]
"""

import sys

import numpy as np

from coverdisk.games.sneesnoo.study.advice import PlayCounts, advise
from rigs.sneesnoo.faults import FAULTS, game_with

SEEDS = range(10_000, 10_000 + (int(sys.argv[1]) if len(sys.argv) > 1 else 300))


def played(fault):
    """Each game's counts, and the mean score with a death as 0."""
    games = (game_with(fault, seed) for seed in SEEDS)
    counts, scores = zip(
        *((PlayCounts.of(game), game.match.score * (game.match.outcome == "time")) for game in games),
        strict=True,
    )
    return counts, np.mean(scores)


def told(fault, counts, games):
    batches = (counts[first : first + games] for first in range(0, len(counts), games))
    return f"{np.mean([fault in dict(advise(batch)) for batch in batches]):5.0%}"


sound, sound_score = played(None)
print(f"The sound player scores {sound_score:.1f}. The share told, after one game and after five:")
print("fault        with it       without it    score with it")
for fault in FAULTS:
    faulty, score = played(fault)
    shares = (told(fault, counts, games) for counts in (faulty, sound) for games in (1, 5))
    print(f"{fault:11}", *shares, f"{score:9.1f}", sep="  ")
