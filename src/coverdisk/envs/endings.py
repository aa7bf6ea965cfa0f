"""What a batch's `info` says of the episodes that have just ended."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from coverdisk.core.compiling import Kernel
from coverdisk.core.memo import memo
from coverdisk.core.records import Records, blank
from coverdisk.envs.batch import Batch
from coverdisk.envs.kernels import Episode, Flags, Loop


def endings(batch: Batch, done: Flags) -> dict[str, Any]:
    """In Gymnasium's form: a column for each key, and under `_key` a mask of the rows that have one."""
    words = batch.outcomes
    scores, outcomes, seeds = _blank_columns(len(done), words.dtype)
    _filler(words.dtype)(batch.books.episodes, words, done, scores, outcomes, seeds)
    return {
        "score": scores,
        "outcome": outcomes,
        "seed": seeds,
        "_score": done,
        "_outcome": done,
        "_seed": done,
    }


def _blank_columns(rows: int, word: np.dtype[np.str_]) -> tuple[NDArray[Any], ...]:
    return np.zeros(rows), np.zeros(rows, word), np.zeros(rows, np.int64)


@memo
def _filler(word: np.dtype[np.str_]) -> Loop:
    """It is compiled because NumPy's calls for so few rows took a tenth of a step of Nibbler."""

    def fill_columns(
        episodes: Records, words: Records, done: Flags, scores: Records, outcomes: Records, seeds: Records
    ) -> None:
        agents = len(done) // len(episodes)
        for row in range(len(done)):
            if done[row]:
                episode, seat = episodes[row // agents], row % agents
                scores[row] = 0.0 - episode.score if seat else episode.score
                outcomes[row], seeds[row] = words[seat, episode.outcome], episode.seed

    example = blank(Episode), np.zeros((2, 2), word), np.zeros(1, np.bool_), *_blank_columns(1, word)
    return Kernel(fill_columns, lambda: example).run_unchecked
