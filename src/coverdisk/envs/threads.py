"""Sharing a batch's step among threads. Compiled code releases the interpreter lock, so they run at once."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from statistics import median
from time import perf_counter
from typing import Final

_TRIAL: Final = 5  # steps that are timed in each way
_FIRST_WAIT: Final = 20  # steps between trials. It grows, since the machine's load seldom changes
_LONGEST_WAIT: Final = 1280
_WAKING: Final = 30e-6  # seconds that a helper takes to start on its first share


class Threads:
    """Waking a thread can cost more than a short step. So this times both ways, and takes the quicker."""

    def __init__(self, threads: int, games: int) -> None:
        self._threads, self._games = threads, games
        self._helpers = ThreadPoolExecutor(threads - 1, thread_name_prefix="coverdisk")
        self._shares: list[slice] = []
        self._sharing = False
        self._wait, self._until_trial = _FIRST_WAIT, 0
        self._seconds: list[float] = []
        """Of the present trial's steps: first those taken alone, then those that were shared."""

    def take_step(self) -> bool:
        """Whether the coming step is for `run`. If not, the caller does it alone."""
        self._until_trial -= 1
        return self._sharing or self._until_trial < 0

    def run(self, work: Callable[[slice | None], int]) -> int:
        """Do `work` on slices that cover the games, or on None for them all. Adds up what it returns."""
        if self._until_trial >= 0:
            return self._share(work)
        seconds, start = self._seconds, perf_counter()
        total = work(None) if len(seconds) < _TRIAL else self._share(work)
        seconds.append(perf_counter() - start)
        if len(seconds) == _TRIAL:
            head_start = int(self._games * _WAKING / max(median(seconds), _WAKING))
            self._shares = _shares(self._games, self._threads, head_start)
        elif len(seconds) == 2 * _TRIAL:
            self._sharing, self._seconds = median(seconds[_TRIAL:]) < median(seconds[:_TRIAL]), []
            self._until_trial, self._wait = self._wait, min(4 * self._wait, _LONGEST_WAIT)
        return total

    def close(self) -> None:
        self._helpers.shutdown()

    def _share(self, work: Callable[[slice], int]) -> int:
        """The caller works too. Each takes shares as it comes free, so a late one holds nobody up."""
        waiting = iter(self._shares)
        first = next(waiting)

        def take_shares() -> int:
            return sum(map(work, waiting))

        helpers = [self._helpers.submit(take_shares) for _ in range(self._threads - 1)]
        return work(first) + take_shares() + sum(helper.result() for helper in helpers if not helper.cancel())


def _shares(games: int, threads: int, head_start: int) -> list[slice]:
    """Large ones first, which cost few calls. Then small ones, so that the threads finish together.

    The caller gets through `head_start` games while a helper wakes, so a smaller share is not worth its call.
    """
    edges = [0]
    while (left := games - edges[-1]) > 0:
        size = max(left // (threads + 1) + head_start, games // (12 * threads), 1)
        edges.append(games if left - size <= head_start // 2 else edges[-1] + size)
    return [slice(*ends) for ends in pairwise(edges)]
