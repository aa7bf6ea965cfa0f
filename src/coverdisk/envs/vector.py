"""Any game as a `gymnasium.vector.VectorEnv`, which steps the whole batch in one compiled call."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from typing import Annotated, Any, Final, TypeAlias

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from coverdisk.core.errors import InputError
from coverdisk.core.match import Match
from coverdisk.core.options import Schema, about, convert
from coverdisk.envs.batch import NO_LIMIT, Batch
from coverdisk.envs.task import pose
from coverdisk.envs.watching import Shadow, metadata_for

Column: TypeAlias = NDArray[Any]
"""A value for each game."""
LARGE: Final = 1024


class Size(Schema, frozen=True):
    num_envs: Annotated[int, about("How many games", 1, 2**22)]
    max_episode_steps: Annotated[int, about("Steps until truncation. 0 and -1 are never", -1, NO_LIMIT)]


class GameVectorEnv(VectorEnv[Column, Column, Column]):
    """Game `k` plays just as a `GameEnv` would, if reset with the seed plus `k`.

    With `record`, or a `render_mode`, it keeps each episode's moves for `match` and `save_replay`.
    """

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        record: bool = False,
        **options: Any,
    ) -> None:
        size = convert({"num_envs": num_envs, "max_episode_steps": max_episode_steps or 0}, Size)
        # The default options come up again and again, so for a large batch they repay their own machine code.
        task = pose(game, options or {"tailor": size.num_envs >= LARGE})
        try:
            mode = AutoresetMode(autoreset_mode)
        except ValueError:
            modes = ", ".join(each.value for each in AutoresetMode)
            raise InputError(f"autoreset_mode must be one of {modes}, not {autoreset_mode!r}") from None
        self.metadata = metadata_for(task, ["rgb_array"], render_mode) | {"autoreset_mode": mode}
        self.render_mode = render_mode
        self.num_envs = size.num_envs
        self.single_action_space = task.actions.space()
        self.single_observation_space = task.observation_space()
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.features = list(task.features)
        """The name of each number in the vector observation."""
        self._batch = Batch(
            task,
            self.num_envs,
            max(0, size.max_episode_steps),
            autoreset=mode is AutoresetMode.NEXT_STEP,
            record=record or render_mode is not None,
        )
        self._check = task.actions.check
        self._same_step = mode is AutoresetMode.SAME_STEP
        self._shadows: dict[int, Shadow] = {}

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Column, dict[str, Any]]:
        """`options={"reset_mask": mask}` restarts only some of the games."""
        seeds, chosen = self._seeds(seed), (options or {}).get("reset_mask")
        if chosen is not None:
            chosen = np.asarray(chosen)
            if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
                raise InputError(f"reset_mask must be {self.num_envs} booleans")
            if not (self._batch.started or chosen.all()):
                raise InputError("the first reset must start every game")
        if not self._batch.started:
            self._batch.sow(self.np_random)
        return self._batch.reset(seeds, chosen), {}

    def step(self, actions: Column) -> tuple[Column, Column, Column, Column, dict[str, Any]]:
        rewards, terminated, truncated = results = self._batch.blank_results()
        observations, info = self._batch.step(self._check(actions, self.num_envs), results), {}
        if self._same_step and (done := terminated | truncated).any():
            final = np.full(self.num_envs, None)
            for at in np.flatnonzero(done):
                final[at] = observations[at].copy()
            info = {"final_obs": final, "_final_obs": done, "final_info": {}, "_final_info": done.copy()}
            observations = self._batch.reset(None, done)
        return observations, rewards, terminated, truncated, info

    def render(self) -> tuple[Any, ...] | None:
        if self.render_mode is None:
            return None
        return tuple(self._shadow(at).render(self.render_mode) for at in range(self.num_envs))

    def match(self, at: int) -> Match[Any, Any]:
        """The episode so far in game `at`, to read."""
        return self._shadow(at).match

    def save_replay(self, at: int, path: str | PathLike[str]) -> None:
        """Save the episode so far in game `at`, for `coverdisk replay`."""
        self._shadow(at).save_replay(path)

    def _shadow(self, at: int) -> Shadow:
        if not 0 <= at < self.num_envs:
            raise InputError(f"there is no game number {at}; the last is {self.num_envs - 1}")
        return self._shadows.setdefault(at, Shadow(self._batch, at))

    def _seeds(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None] | None:
        if seed is None:
            return None
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            return range(int(seed), int(seed) + self.num_envs)
        if len(seed) != self.num_envs or not all(
            each is None or (isinstance(each, int | np.integer) and each >= 0) for each in seed
        ):
            raise InputError(f"the seed must be a whole number from 0, or a list of {self.num_envs} of them")
        return [each if each is None else int(each) for each in seed]
