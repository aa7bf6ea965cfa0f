"""Many games of one task, moved on together by one compiled call. A single environment is a batch of one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Final

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from coverdisk.core.chance import MAX_SEED, Dice, happens, mix, seed_dice
from coverdisk.core.compiling import Kernel, rule
from coverdisk.core.errors import InputError
from coverdisk.core.inputs import Log
from coverdisk.core.match import MAX_TICKS
from coverdisk.core.records import Record, Records, blank
from coverdisk.envs.task import Games, Task, Vector, normalise

NO_LIMIT: Final = 2**62
STICKY_STREAM: Final = -64  # apart from the streams of the rules and the bots
_ROWS_AT_ONCE: Final = 64
_FIRST_LOG: Final = 1024  # turns. A log's length is always a power of two


class Episode(Record):
    due: bool
    """It starts on the next call, from `next_seed`."""
    steps: int
    turns: int
    number: int
    seed: int
    next_seed: int
    dice: Dice


@rule
def open_episode(episode: Episode, sticky: float) -> None:
    """Each seed gives the next, so that a game's episodes do not depend on the others in its batch."""
    seed = episode.seed = episode.next_seed
    low = mix(seed >> 32, seed)
    episode.next_seed = (mix(low, seed >> 32) >> 1) << 32 | low
    episode.due = False
    episode.number += 1
    episode.steps = episode.turns = 0
    if sticky:
        seed_dice(episode.dice, seed, STICKY_STREAM)


def _stepper(task: Task[Any]) -> Callable[..., None]:
    _, restart, act, play, ended, observe, _, fixed = task.rules
    tailored = fixed is not None
    fixed_turns, fixed_sticky = (fixed.frame_skip, float(fixed.sticky)) if fixed else (0, 0.0)
    agents, seats = task.agents, task.game.seats

    def step_batch(
        games: Games,
        episodes: Records,
        moves: Records,
        log: Records,
        units: Vector,
        actions: NDArray[Any],
        vectors: Vector,
        rewards: NDArray[np.float64],
        terminated: NDArray[np.bool_],
        truncated: NDArray[np.bool_],
        turns: int,
        sticky: float,
        max_steps: int,
        autoreset: bool,
    ) -> None:
        sticky = fixed_sticky if tailored else sticky
        for at in range(len(episodes)):
            episode, reward = episodes[at], 0
            latest = moves[at if sticky else 0]  # with no need to remember them, all can share one row
            if episode.due:
                open_episode(episode, sticky)
                restart(games, at, episode.seed)
            elif turns:
                episode.steps += 1
                for _ in range(fixed_turns if tailored else turns):
                    if ended(games, at):
                        break
                    for seat in range(agents):
                        if not (sticky and episode.turns and happens(episode.dice, sticky)):
                            act(games, actions[at * agents + seat], latest[seat])
                    reward += play(games, at, latest)
                    for seat in range(seats if log.shape[1] else 0):
                        log[at, episode.turns & (log.shape[1] - 1), seat] = latest[seat]
                    episode.turns += 1
            over, cut = ended(games, at), episode.steps >= max_steps
            rewards[at], terminated[at], truncated[at] = reward, over, cut
            episode.due = autoreset & (over | cut)
            for seat in range(agents):
                observe(games, at, seat, vectors[at * agents + seat])
        normalise(vectors.reshape(-1), units)

    return step_batch


def _painter(task: Task[Any]) -> Callable[..., None]:
    paint, agents = task.rules.paint, task.agents

    def paint_batch(games: Games, images: NDArray[np.uint8]) -> None:
        for row in range(len(images)):
            paint(games, row // agents, row % agents, images[row, :, :, 0])

    return paint_batch


_kernels: dict[tuple[Any, ...], Callable[..., None]] = {}


def compiled(
    factory: Callable[[Task[Any]], Callable[..., None]], task: Task[Any], *example: Any
) -> Callable[..., None]:
    """What `factory` makes for a task, as machine code.

    Pass it exactly the types of `example`. It does not look: that would cost more than a whole step.
    """
    key = factory, task.rules.play
    if key not in _kernels:
        effort = 3 if task.rules.fixed else 1
        _kernels[key] = Kernel(factory(task), lambda: example, effort).run_unchecked
    return _kernels[key]


class Batch:
    """With `autoreset`, the step after an episode's last starts the next. With `record`, moves are kept."""

    def __init__(
        self,
        task: Task[Any],
        count: int = 1,
        max_steps: int | None = None,
        *,
        autoreset: bool = False,
        record: bool = True,
    ) -> None:
        self.task = task
        self.count = count
        self.record = record
        self.started = False
        layout, seats, settings = task.game.layout, task.game.seats, task.settings
        self._games = task.allocate(count)
        self._episodes = blank(Episode, count)
        self._moves = np.zeros((count, seats), layout.dtype)
        self._log = np.zeros((count, _FIRST_LOG if record else 0, seats), layout.dtype)
        self._safe_steps = 0 if record else NO_LIMIT
        """How many more steps are sure to fit in the log."""
        self._plan = settings.frame_skip, float(settings.sticky), max_steps or NO_LIMIT, autoreset
        self._vectors = count * task.agents, len(task.features)
        self._units = task.units(min(count, _ROWS_AT_ONCE))
        side = settings.image_size
        self._images = (count * task.agents, side, side, 1) if settings.observation == "image" else None

    def sow(self, generator: np.random.Generator) -> None:
        """Draw the seeds for games whose first reset gives them none."""
        self._episodes["next_seed"] = generator.integers(MAX_SEED, size=self.count)

    def reset(
        self, seeds: Sequence[int | None] | None, chosen: NDArray[np.bool_] | None = None
    ) -> NDArray[Any]:
        """Start new episodes in the `chosen` games or in all, and give every game's observation.

        A game with no seed goes on to the next in its own sequence.
        """
        for at, seed in enumerate(seeds or ()):
            if seed is not None and (chosen is None or chosen[at]):
                self._episodes["next_seed"][at] = seed & MAX_SEED
        due = self._episodes["due"]
        waiting = np.zeros_like(due) if chosen is None else due & ~chosen
        due[:] = True if chosen is None else chosen
        self.started = True
        actions = self.task.actions.blank(self._vectors[0])
        observations = self._call(actions, self.blank_results(), (0, *self._plan[1:3], False))
        due[:] = waiting
        return observations

    def blank_results(self) -> tuple[NDArray[Any], ...]:
        """Room for the first seat's rewards, and for which games were terminated and truncated."""
        return np.empty(self.count), np.empty(self.count, np.bool_), np.empty(self.count, np.bool_)

    def step(self, actions: NDArray[Any], results: tuple[NDArray[Any], ...]) -> NDArray[Any]:
        """Take checked actions, fill in `results`, and give new observations: a row for each agent."""
        if not self.started:
            raise ResetNeeded("call reset() before step()")
        if not self._safe_steps:
            self._widen_log()
        self._safe_steps -= 1
        return self._call(actions, results, self._plan)

    def episode(self, at: int) -> tuple[int, int]:
        """The number and the seed of the present episode of game `at`."""
        return int(self._episodes["number"][at]), int(self._episodes["seed"][at])

    def turns(self, at: int) -> int:
        return int(self._episodes["turns"][at])

    def moves(self, at: int, since: int) -> Log:
        """The moves of game `at`, from one turn of its present episode until now."""
        if not self.record:
            raise InputError("a vector environment keeps its episodes only if made with record=True")
        if self.turns(at) - since > self._log.shape[1]:
            raise InputError(f"this episode is longer than the {MAX_TICKS:,} ticks that a replay holds")
        turns: Records = self._log[at].take(np.arange(since, self.turns(at)), axis=0, mode="wrap")
        return turns[..., np.newaxis].view(np.int64)

    def __reduce__(self) -> tuple[Any, ...]:
        arrays = (*self._games, self._episodes, self._moves)
        kept = self._plan, self.started, arrays, self._log
        return Batch, (self.task, self.count), (self.record, *kept)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        """Copy into new arrays: Numba is slow to recognise a record type that has been unpickled."""
        self.record, self._plan, self.started, arrays, log = state
        for ours, theirs in zip((*self._games, self._episodes, self._moves), arrays, strict=True):
            ours[...] = theirs
        self._log = log.astype(self._moves.dtype)
        self._safe_steps = 0 if self.record else NO_LIMIT

    def _call(self, actions: NDArray[Any], results: tuple[Any, ...], plan: tuple[Any, ...]) -> NDArray[Any]:
        vectors = np.empty(self._vectors, np.float32)
        self._step(
            self._games,
            self._episodes,
            self._moves,
            self._log,
            self._units,
            actions,
            vectors,
            *results,
            *plan,
        )
        if self._images is None:
            return vectors
        images = np.zeros(self._images, np.uint8)
        self._paint(self._games, images)
        return images

    @cached_property
    def _step(self) -> Callable[..., None]:
        books = self._games, self._episodes, self._moves, self._log, self._units
        rows = self.task.actions.blank(1), np.empty((1, 1), np.float32)
        return compiled(_stepper, self.task, *books, *rows, *self.blank_results(), *self._plan)

    @cached_property
    def _paint(self) -> Callable[..., None]:
        return compiled(_painter, self.task, self._games, np.empty((1, 1, 1, 1), np.uint8))

    def _widen_log(self) -> None:
        """Past the length of the longest replay, the log is a ring of the latest turns."""
        longest, each = int(self._episodes["turns"].max()), self.task.settings.frame_skip
        count, length, seats = self._log.shape
        if longest + each > length and length < MAX_TICKS:
            log, self._log = self._log, np.zeros((count, 2 * length, seats), self._log.dtype)
            self._log[:, :length] = log
        self._safe_steps = NO_LIMIT if length >= MAX_TICKS else (self._log.shape[1] - longest) // each
