"""Whether a player follows the snake at all. This assumes nothing about how they do it."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from coverdisk.games.sneesnoo.rules.constants import STRIDE_ACROSS, STRIDE_DOWN
from coverdisk.games.sneesnoo.study.games import TracedGame

CONVINCING: Final = 5.5  # standard deviations
_LATENESSES = (0, 20, 40)  # ticks by which a player may trail the head
_REACH = (2.5 * STRIDE_ACROSS, 2.5 * STRIDE_DOWN)  # a far head draws long runs of one key, which say little
_DECOYS = 200


def tracking_evidence(games: Sequence[TracedGame]) -> float:
    """How much more often the moves head for the snake than for a decoy, in standard deviations.

    A decoy is the same snake at another time. It draws as many moves as the real one from a player who
    favours some keys, sweeps to and fro or keeps to the middle, but does not look.
    """
    in_sight = np.concatenate([game.trace["shown"]["quarry"] for game in games])
    heads, bags, ways = (
        np.concatenate(rows)[in_sight]
        for rows in zip(*((game.heads, game.bags, game.ways) for game in games), strict=True)
    )
    moves = np.flatnonzero(ways.any(axis=1))
    bags, ways = bags[moves], ways[moves]

    def agreement(shift: int) -> float:
        errors = heads.take(moves - shift, axis=0, mode="wrap") - bags
        return float(np.sum((ways * np.sign(errors))[(abs(errors) < _REACH).all(axis=1)]))

    decoys = [agreement(int(share * len(heads))) for share in np.linspace(0.1, 0.9, _DECOYS)]
    return (max(map(agreement, _LATENESSES)) - float(np.mean(decoys))) / max(float(np.std(decoys)), 1.0)
