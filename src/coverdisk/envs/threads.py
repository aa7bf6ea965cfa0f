"""Sharing a batch's step among threads. Compiled code releases the interpreter lock, so they run at once."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from time import perf_counter
from typing import Final

_RETRY: Final = 256  # steps between trials of the way that was slower
_SMOOTHING: Final = 0.2


class Threads:
    """Waking a thread can cost more than a short step. So this times both ways, and takes the quicker."""

    def __init__(self, threads: int, games: int) -> None:
        self._threads = threads
        self._helpers = ThreadPoolExecutor(threads - 1, thread_name_prefix="coverdisk")
        self._shares = _shares(games, threads)
        self._seconds = {False: 0.0, True: 0.0}
        """For a step, by whether it is shared."""
        self._steps = 0

    def run(self, work: Callable[[slice | None], int]) -> int:
        """Do `work` on slices that cover the games, or on None for them all. Adds up what it returns."""
        self._steps += 1
        on_trial = self._steps % _RETRY == 0 or self._steps.bit_count() == 1  # more often at first
        shared = (self._seconds[True] < self._seconds[False]) != on_trial
        start = perf_counter()
        total = self._share(work) if shared else work(None)
        self._seconds[shared] += (perf_counter() - start - self._seconds[shared]) * (
            1 if on_trial else _SMOOTHING
        )
        return total

    def close(self) -> None:
        self._helpers.shutdown()

    def _share(self, work: Callable[[slice], int]) -> int:
        """The caller works too. Each takes shares as it comes free, so a late one holds nobody up."""
        waiting = iter(self._shares)

        def take_shares() -> int:
            return sum(map(work, waiting))

        helpers = [self._helpers.submit(take_shares) for _ in range(self._threads - 1)]
        return take_shares() + sum(helper.result() for helper in helpers if not helper.cancel())


def _shares(games: int, threads: int) -> list[slice]:
    """Large ones first, which cost few calls. Then small ones, so that the threads finish together."""
    edges = [0]
    while (left := games - edges[-1]) > 0:
        edges.append(edges[-1] + min(left, max(left // (threads + 1), games // (12 * threads), 1)))
    return [slice(*ends) for ends in pairwise(edges)]
