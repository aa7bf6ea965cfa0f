"""Many games of one task, moved on together by one compiled call. A single environment is a batch of one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import Any, Final, NamedTuple

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from coverdisk.core.chance import MAX_SEED
from coverdisk.core.errors import InputError
from coverdisk.core.inputs import Log
from coverdisk.core.match import MAX_TICKS
from coverdisk.core.records import Records
from coverdisk.envs import kernels
from coverdisk.envs.frames import FrameStack
from coverdisk.envs.kernels import Indices, Loop, StepPlan, StepResults, compiled
from coverdisk.envs.task import AnyTask, Vector
from coverdisk.envs.threads import Threads
from coverdisk.envs.variants import Variant, change_options, setups_of

NO_LIMIT: Final = 2**62
LARGE: Final = 256  # games, which repay a longer wait for the compiler
UNFINISHED: Final = "cut"
"""The outcome of an episode that the rules have not ended, as `coverdisk sim` gives it."""
_FIRST_LOG: Final = 1024  # turns
_KEPT_HEAP: Final = 31 * 2**20  # bytes: just under the largest block that glibc takes note of


class Handling(NamedTuple):
    """How a batch is run."""

    games: int = 1
    max_steps: int = NO_LIMIT
    autoreset: bool = False
    """The step after an episode's last starts the next."""
    record: bool = True
    """Each episode's moves are kept."""
    threads: int = 1


class Batch:
    """Actions, observations and results have a row for each agent of each game."""

    def __init__(self, task: AnyTask, handling: Handling) -> None:
        self.task, self.handling = task, handling
        count, settings = handling.games, task.settings
        self.started = False
        self.every_game = np.arange(count)
        self.games = task.allocate(count)
        variant = Variant(task)
        self.books = kernels.blank_books(task, variant.setup, count, _FIRST_LOG * handling.record)
        self._use([variant])
        self.stack = FrameStack(task, count) if settings.frame_stack > 1 else None
        self.endings = self.books.episodes[["score", "outcome", "seed"]]
        """As the first seat has them. The second's score is the opposite."""
        self.outcomes = np.array([[UNFINISHED, *task.outcomes], [UNFINISHED, *reversed(task.outcomes)]])
        """The words for an ending's outcome, by seat."""
        self._safe_steps = 0
        """How many more steps are sure to fit in the log."""
        sticky = float(settings.sticky)
        self._plan = StepPlan(settings.frame_skip, sticky, handling.max_steps, handling.autoreset, count == 1)
        self._vectors = count * task.agents, len(task.features)
        self._images = (count * task.agents, *task.frame_shape) if settings.observation == "image" else None
        self._threads = Threads(handling.threads, count) if handling.threads > 1 else None
        if count >= LARGE:
            # glibc keeps spare memory in proportion to the largest block that it has freed. With too little,
            # each step's results are new pages, and faulting them in adds half to a step of 65,536 games.
            np.empty(_KEPT_HEAP, np.uint8)

    def change_options(self, chosen: Indices, changes: Mapping[str, Any]) -> None:
        """The `chosen` games take them up with their next episodes. A list gives a value to each."""
        if changes:
            self._use(change_options(self._variants, self.books, chosen, changes))

    def seed(self, seeds: Sequence[int | None], chosen: Indices, generator: np.random.Generator) -> None:
        """Set the `chosen` games' next seeds. At the first reset, a game with none draws one."""
        coming = self.books.episodes["next_seed"]
        if not self.started:
            coming[:] = generator.integers(MAX_SEED, size=len(coming))
        for at in chosen.tolist() if seeds else ():
            if (seed := seeds[at]) is not None:
                coming[at] = seed & MAX_SEED

    def reset(self, chosen: Indices) -> NDArray[Any]:
        """Start the next episodes of the `chosen` games, and give those games' observations."""
        self._start(self.games, self.books, chosen)
        self.started = True
        if self.stack:
            self.stack.fill(chosen, self._frames(chosen))
        return self.observe(chosen)

    def observe(self, chosen: Indices) -> NDArray[Any]:
        return self.stack.of(chosen) if self.stack else self._frames(chosen)

    def vectors(self) -> Vector:
        """The present vector observations, whatever the settings."""
        self.require_start()
        return kernels.vectors_of(self.task, self.games, self.books, self.every_game)

    def step(self, actions: NDArray[Any], results: StepResults) -> tuple[NDArray[Any], int]:
        """Take checked actions and fill in `results`. Gives the observations, and how many games ended."""
        if not self._safe_steps:
            self.require_start()
            self.widen_log()
        self._safe_steps -= 1
        frames = vectors = np.empty(self._vectors, np.float32)
        if self._images:
            frames = np.zeros(self._images, np.uint8)
        if self._threads and self._threads.take_step():
            ended = self._threads.run(partial(self._step_some, actions, vectors, frames, results))
        else:
            ended = self._step_some(actions, vectors, frames, results, None)
        if not self.stack:
            return frames, ended
        self.stack.push(frames)
        if len(fresh := np.flatnonzero(self.books.progress["steps"] == 0)):
            self.stack.fill(fresh, self._frames(fresh))
        return self.stack.of(self.every_game), ended

    def require_start(self) -> None:
        if not self.started:
            raise ResetNeeded("call reset() first")

    def task_of(self, at: int) -> AnyTask:
        """With the options of the present episode of game `at`."""
        variant: Variant = self._variants[self.books.progress["setup"][at]]
        return variant.task

    def moves(self, at: int, since: int) -> Log:
        """The moves of game `at`, from one turn of its present episode until now."""
        log, now = self.books.log, int(self.books.progress["turns"][at])
        if not self.handling.record:
            raise InputError("an environment keeps its episodes only if made with record=True")
        if self.books.episodes["moves_lost"][at]:
            raise InputError("this episode was restored from a state that was saved without record=True")
        if now - since > log.shape[1]:
            raise InputError(f"this episode is longer than the {MAX_TICKS:,} ticks that a replay holds")
        turns: Records = log[at].take(np.arange(since, now), axis=0, mode="wrap")
        return turns[..., np.newaxis].view(np.int64)

    def widen_log(self) -> None:
        """Make room for another step. Past the longest replay, the log is a ring of the latest turns."""
        log, self._safe_steps = self.books.log, NO_LIMIT
        if not self.handling.record:
            return
        longest, each = max(self.books.progress["turns"].tolist()), self._plan.turns
        count, length, seats = log.shape
        while length < min(longest + each, MAX_TICKS):
            length *= 2
        if length > log.shape[1]:
            self.books = self.books._replace(log=np.zeros((count, length, seats), log.dtype))
            self.books.log[:, : log.shape[1]] = log
        if length < MAX_TICKS:
            self._safe_steps = (length - longest) // each

    def close(self) -> None:
        if self._threads:
            self._threads.close()
        self._threads = None

    def arrays(self) -> list[NDArray[Any]]:
        """All that changes as the games are played, but for the log. Each has a row for every game."""
        books, frames = self.books, [self.stack.frames] if self.stack else []
        return [books.progress, books.episodes, books.moves, *self.task.lasting(self.games), *frames]

    def __reduce__(self) -> tuple[Any, ...]:
        state = self.started, self._variants, self.arrays(), self.books.log
        return Batch, (self.task, self.handling), state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        """Copy into new arrays: Numba is slow to recognise a record type that has been unpickled."""
        self.started, variants, arrays, log = state
        for ours, theirs in zip(self.arrays(), arrays, strict=True):
            ours[...] = theirs
        self.books = self.books._replace(log=log.astype(self.books.log.dtype))
        self._use(variants)

    def _use(self, variants: list[Variant]) -> None:
        self._variants, self.books = variants, self.books._replace(setups=setups_of(variants))
        self.keys = np.array([variant.key for variant in variants])
        """Of each setup."""

    def _frames(self, chosen: Indices) -> NDArray[Any]:
        return kernels.frames_of(self.task, self.games, self.books, chosen)

    def _step_some(
        self,
        actions: NDArray[Any],
        vectors: Vector,
        frames: NDArray[Any],
        results: StepResults,
        some: slice | None,
    ) -> int:
        games, books, chosen = self.games, self.books, self.every_game
        if some:
            rows = slice(some.start * self.task.agents, some.stop * self.task.agents)
            games, books, chosen = (
                games._make([array[some] for array in games]),
                books.part(some),
                chosen[some],
            )
            actions, vectors, frames = actions[rows], vectors[rows], frames[rows]
            results = StepResults._make([column[rows] for column in results])
        ended: int = self._step(games, books, actions, vectors, results, self._plan)
        if self._images:
            self._paint(self.games, self.books, chosen, frames)
        return ended

    @cached_property
    def _start(self) -> Loop:
        return compiled(kernels.starter, self.task, self.games, self.books, self.every_game)

    @cached_property
    def _paint(self) -> Loop:
        images = np.empty((1, 1, 1, 1), np.uint8)
        return compiled(kernels.painter, self.task, self.games, self.books, self.every_game, images)

    @cached_property
    def _step(self) -> Loop:
        task, plan, tailor = self.task, self._plan, self.task.settings.tailor
        rows = task.actions.blank(1), np.empty((1, 1), np.float32), kernels.blank_results(1)
        example = self.games, self.books, *rows, plan
        if not (self.handling.games >= LARGE if tailor is None else tailor):
            return compiled(kernels.stepper, task, *example)
        # Both are made at once, so that no later change of a setting waits for the compiler.
        general = compiled(kernels.stepper, task, *example, effort=3)
        simple = compiled(kernels.simple_stepper, task, *example, effort=3)
        return (
            general if plan.turns > 1 or plan.sticky or plan.always_score or self.handling.record else simple
        )
