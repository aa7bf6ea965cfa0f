"""Any game as a `gymnasium.vector.VectorEnv`, which steps the whole batch in one compiled call."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from typing import Annotated, Any, TypeAlias

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from coverdisk.core.errors import InputError
from coverdisk.core.match import Match
from coverdisk.core.options import Schema, about, convert
from coverdisk.envs.batch import NO_LIMIT, Batch, Handling
from coverdisk.envs.endings import endings
from coverdisk.envs.kernels import Indices, blank_results
from coverdisk.envs.saved_states import Saved, StateSaver
from coverdisk.envs.spectator import Spectator, metadata_for
from coverdisk.envs.task import kind_of, make_task
from coverdisk.envs.variants import per_game

Column: TypeAlias = NDArray[Any]
"""A value for each sub-environment."""
Selection: TypeAlias = int | Sequence[int] | NDArray[Any] | None
"""A game's number, several numbers, a mask over the sub-environments, or None for all."""


class BatchSettings(Schema, frozen=True):
    num_envs: Annotated[int, about("How many sub-environments", 1, 2**22)]
    max_episode_steps: Annotated[int, about("Steps until truncation. 0 and -1 are never", -1, NO_LIMIT)]
    record: Annotated[bool, about("Keep each episode's moves")]
    self_play: Annotated[bool, about("Agents take every seat, and each seat is a sub-environment")]
    threads: Annotated[int, about("The most threads that share a step", 1, 256)]


class GameVectorEnv(VectorEnv[Column, Column, Column]):
    """Game `k` plays just as a `GameEnv` would, if reset with the seed plus `k`.

    With `record`, or a `render_mode`, it keeps each episode's moves for `match` and `save_replay`. With
    `self_play`, the two seats of game `k` are the sub-environments `2k` and `2k + 1`. An option of the game
    may be a list, with a value for each game.
    """

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        record: bool = False,
        self_play: bool = False,
        threads: int = 1,
        **options: Any,
    ) -> None:
        given = num_envs, max_episode_steps or 0, record or render_mode is not None, self_play, threads
        ours = convert(dict(zip(BatchSettings.__struct_fields__, given, strict=True)), BatchSettings)
        mode, self._agents = _mode_of(autoreset_mode), 2 if ours.self_play else 1
        listed = {key: options[key] for key in per_game(kind_of(game), options)}
        first = {key: values[0] for key, values in listed.items() if len(values)}
        task = make_task(game, options | first, self._agents)
        if ours.num_envs % self._agents:
            raise InputError(f"in self-play num_envs counts seats, so it must be even, not {ours.num_envs}")
        self.metadata = metadata_for(task, ["rgb_array"], render_mode) | {"autoreset_mode": mode}
        self.render_mode = render_mode
        self.num_envs, self.num_games = ours.num_envs, ours.num_envs // self._agents
        self.single_action_space = task.actions.space()
        self.single_observation_space = task.observation_space()
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.features = list(task.features)
        """The name of each number in the vector observation."""
        limit = ours.max_episode_steps if ours.max_episode_steps > 0 else NO_LIMIT
        handling = Handling(self.num_games, limit, mode is AutoresetMode.NEXT_STEP, ours.record, ours.threads)
        self._batch = Batch(task, handling)
        self._batch.change_options(self._batch.every_game, listed)
        self._saver = StateSaver(self._batch)
        self._check = task.actions.check
        self._same_step = mode is AutoresetMode.SAME_STEP
        self._spectators: dict[int, Spectator] = {}

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Column, dict[str, Any]]:
        """`options` are as for `set_options`, but that a `reset_mask` among them restarts only some games."""
        batch, changes = self._batch, dict(options or {})
        mask = changes.pop("reset_mask", None)
        if mask is not None and np.asarray(mask).dtype != np.bool_:
            raise InputError(f"reset_mask must be {self.num_envs} booleans")
        chosen = self._select(mask)
        if not batch.started and len(chosen) < self.num_games:
            raise InputError("the first reset must start every game")
        seeds = self._seeds(seed)
        batch.change_options(chosen, changes)
        batch.seed(seeds, chosen, self.np_random)
        observations = batch.reset(chosen)
        return observations if mask is None else batch.observe(batch.every_game), {}

    def step(self, actions: Column) -> tuple[Column, Column, Column, Column, dict[str, Any]]:
        rewards, terminated, truncated = results = blank_results(self.num_envs)
        observations, ended = self._batch.step(self._check(actions, self.num_envs), results)
        if not ended:
            return observations, rewards, terminated, truncated, {}
        done = terminated | truncated
        info = endings(self._batch, done)
        if self._same_step:
            rows, final = done.nonzero()[0], np.empty(self.num_envs, object)
            for row, observation in zip(rows.tolist(), observations[rows], strict=True):
                final[row] = observation
            info = {"final_obs": final, "_final_obs": done, "final_info": info, "_final_info": done}
            observations[rows] = self._batch.reset(rows[:: self._agents] // self._agents)
        return observations, rewards, terminated, truncated, info

    def set_options(self, games: Selection = None, **options: Any) -> None:
        """Change the game's options in some games or all, from the next episode of each."""
        self._batch.change_options(self._select(games), options)

    def save_state(self, games: Selection = None) -> Saved:
        """Some games or all, as an array with a row of bytes for each."""
        return self._saver.save(self._select(games))

    def restore_state(self, saved: Saved, games: Selection = None) -> Column:
        """Put a saved row into each of some games or all, or one into them all. Gives every observation."""
        return self._saver.restore(saved, self._select(games))

    def match(self, at: int) -> Match[Any, Any]:
        """The episode so far in game `at`, to read."""
        return self._spectator(at).match

    def save_replay(self, at: int, path: str | PathLike[str]) -> None:
        """Save the episode so far in game `at`, for `coverdisk replay`."""
        self._spectator(at).save_replay(path)

    def render(self) -> tuple[Any, ...] | None:
        if self.render_mode is None:
            return None
        pictures = [self._spectator(at).render(self.render_mode) for at in range(self.num_games)]
        return tuple(picture for picture in pictures for _ in range(self._agents))

    def close_extras(self, **kwargs: Any) -> None:
        self._batch.close()

    def _spectator(self, at: int) -> Spectator:
        self._select(at)
        return self._spectators.setdefault(at, Spectator(self._batch, at))

    def _select(self, games: Selection) -> Indices:
        if games is None:
            return self._batch.every_game
        given = np.atleast_1d(games)
        if given.dtype == np.bool_ and given.shape == (self.num_envs,):
            return np.flatnonzero(given.reshape(self.num_games, -1).any(axis=1))
        if given.ndim > 1 or (given.size and given.dtype.kind not in "iu"):
            raise InputError(f"choose games by their numbers, or by a mask of {self.num_envs} booleans")
        for number in given[(given < 0) | (given >= self.num_games)]:
            raise InputError(f"there is no game number {number}; the last is {self.num_games - 1}")
        return given.astype(np.int64)

    def _seeds(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None:
            return ()
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            return range(int(seed), int(seed) + self.num_games)
        if np.shape(np.array(seed, object)) != (self.num_games,) or not all(
            each is None or (isinstance(each, int | np.integer) and each >= 0) for each in seed
        ):
            raise InputError(f"the seed must be a whole number from 0, or a list of {self.num_games} of them")
        return [each if each is None else int(each) for each in seed]


def _mode_of(given: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(given)
    except ValueError:
        modes = ", ".join(each.value for each in AutoresetMode)
        raise InputError(f"autoreset_mode must be one of {modes}, not {given!r}") from None
