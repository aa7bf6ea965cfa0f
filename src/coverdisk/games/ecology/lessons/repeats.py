"""Doing again, on other seeds and in other processes, all that a user did."""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import wait
from contextlib import suppress
from typing import Final, NamedTuple

import numpy as np

from coverdisk.core.chance import MAX_SEED
from coverdisk.core.errors import CheckError, InputError
from coverdisk.core.inputs import Log
from coverdisk.core.jobs import executor
from coverdisk.games.ecology.experiments.tables import spread
from coverdisk.games.ecology.game import Run, hunted_by_hand, repeat
from coverdisk.games.ecology.lessons.luck import Luck, judge, ticks_to
from coverdisk.games.ecology.lessons.measures import Measure, choices, history_to_now
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.rules.history import Column, Figures, History

REPEATS: Final = 20
_NICENESS: Final = 5  # so that the window comes first
_LOOK_EVERY: Final = 0.1  # seconds


class Doings(NamedTuple):
    options: Options
    log: Log


def repeat_all(copies: Sequence[Doings], seed: int) -> list[History]:
    """The copies of a fork share the seed, and so share their past up to the fork."""
    return [history_to_now(repeat(options, log, seed).world) for options, log in copies]


def _repeat_gently(copies: Sequence[Doings], seed: int) -> list[History]:
    with suppress(AttributeError):  # Windows has no `nice`, and favours the window in front by itself
        os.nice(max(0, _NICENESS - os.nice(0)))
    return repeat_all(copies, seed)


class Repeats:
    """It starts at once. `finished` grows as the repeats come in, until `stop`."""

    def __init__(self, runs: Sequence[Run], count: int = REPEATS, workers: int | None = None) -> None:
        copies = [Doings(run.options, run.log.copy()) for run in runs]
        seeds = [(runs[0].seed + step) % (MAX_SEED + 1) for step in range(1, count + 1)]
        self.count = count
        self.own = [history_to_now(run.world) for run in runs]
        self.finished: list[list[History]] = []
        self.spreads: list[dict[Column, tuple[Figures, Figures, Figures, Figures]]] = []
        """At the end: for each copy and each column worth comparing, its ticks and its `spread`."""
        self.failure: Exception | None = None
        self.measures = choices(runs[-1].world)
        self._stand_in = any(hunted_by_hand(copy.log) for copy in copies)
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._work, args=(copies, seeds, workers), name="repeats")
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def luck(self, measure: Measure, end: int = 0) -> Luck:
        """By the repeats so far, at tick `end` if the world has got there."""
        now = int(min(history.ticks[-1] for history in self.own))
        return judge(measure, self.own, self.finished[:], min(end or now, now), self._stand_in)

    def wait(self) -> None:
        self._thread.join()

    def stop(self) -> None:
        self._stopping.set()

    def _work(self, copies: list[Doings], seeds: list[int], workers: int | None) -> None:
        try:
            with executor(workers=workers or min(len(seeds), os.cpu_count() or 1)) as pool:
                waiting = {pool.submit(_repeat_gently, copies, seed) for seed in seeds}
                while waiting:
                    done, waiting = wait(waiting, _LOOK_EVERY)
                    self.finished += [future.result() for future in done]
                    if self._stopping.is_set():
                        raise InterruptedError  # which ends the workers, where returning would wait for them
            self.spreads = [self._spreads(copy) for copy in range(len(copies))]
        except (InputError, CheckError, OSError) as error:
            self.failure = error

    def _spreads(self, copy: int) -> dict[Column, tuple[Figures, Figures, Figures, Figures]]:
        ticks = ticks_to(int(self.own[copy].ticks[-1]))
        return {
            measure.columns[0]: (
                ticks,
                *spread(np.array([measure.at(each[copy], ticks) for each in self.finished])),
            )
            for measure in self.measures
        }
