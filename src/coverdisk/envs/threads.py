"""Sharing a batch's step among threads. Compiled code releases the interpreter lock, so they run at once."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from time import perf_counter
from typing import Final

WORTH_SHARING: Final = 150e-6  # seconds of work for each thread. With less, waking it costs what it saves
_SHARES_EACH: Final = 4


class Threads:
    """The caller works too. Each takes shares as it comes free, so one that wakes late holds nobody up."""

    def __init__(self, threads: int, count: int) -> None:
        self._threads, self._count = min(threads, count), count
        self._helpers = ThreadPoolExecutor(threads - 1, thread_name_prefix="coverdisk")
        self._seconds = 0.0
        """Of work in the last step, in all threads together."""

    def run(self, work: Callable[[slice], int]) -> int:
        """Do `work` on slices that cover the games, and add up what it returns."""
        threads = max(1, min(self._threads, int(self._seconds / WORTH_SHARING)))
        start = perf_counter()
        total = self._share(work, threads) if threads > 1 else work(slice(0, self._count))
        self._seconds = (perf_counter() - start) * threads
        return total

    def close(self) -> None:
        self._threads = 1
        self._helpers.shutdown()

    def _share(self, work: Callable[[slice], int], threads: int) -> int:
        shares = min(threads * _SHARES_EACH, self._count)
        edges = [self._count * share // shares for share in range(shares + 1)]
        waiting = iter([slice(*ends) for ends in pairwise(edges)])

        def take_shares() -> int:
            return sum(map(work, waiting))

        helpers = [self._helpers.submit(take_shares) for _ in range(threads - 1)]
        return take_shares() + sum(helper.result() for helper in helpers if not helper.cancel())
