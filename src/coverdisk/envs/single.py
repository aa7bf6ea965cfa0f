"""Any game as a `gymnasium.Env`."""

from __future__ import annotations

from os import PathLike
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from coverdisk.core.match import Match
from coverdisk.envs.batch import Batch
from coverdisk.envs.task import pose
from coverdisk.envs.watching import RENDER_MODES, Shadow, metadata_for


class GameEnv(gymnasium.Env[NDArray[Any], Any]):
    """Other keywords are the environment's `Settings` and the game's options.

    Each game's `env.py` describes its actions, observations, rewards and endings.
    """

    metadata: dict[str, Any] = {"render_modes": RENDER_MODES}  # noqa: RUF012

    def __init__(self, game: str, render_mode: str | None = None, **options: Any) -> None:
        task = pose(game, options)
        self.metadata = metadata_for(task, RENDER_MODES, render_mode)
        self.render_mode = render_mode
        self.action_space = task.actions.space()
        self.observation_space = task.observation_space()
        self.features = list(task.features)
        """The name of each number in the vector observation."""
        self._batch = Batch(task)
        self._shadow = Shadow(self._batch)
        self._put, self._actions = task.actions.put, task.actions.blank(1)
        self._results = self._batch.blank_results()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        """With a seed, the episode is the game that `coverdisk.new` starts from that seed."""
        super().reset(seed=seed)
        if not self._batch.started:
            self._batch.sow(self.np_random)
        observation = self._batch.reset([seed])[0]
        if self.render_mode == "human":
            self.render()
        return observation, {}

    def step(self, action: Any) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        """An episode that has ended stays as it is."""
        self._put(action, 0, self._actions)
        observation = self._batch.step(self._actions, self._results)[0]
        if self.render_mode == "human":
            self.render()
        rewards, terminated, _ = self._results
        return observation, rewards.item(), terminated.item(), False, {}

    def render(self) -> NDArray[np.uint8] | None:
        return self._shadow.render(self.render_mode)

    def close(self) -> None:
        self._shadow.close()

    @property
    def match(self) -> Match[Any, Any]:
        """The episode so far, to read: its `seed`, `state`, `score`, `outcome` and `checksum`."""
        return self._shadow.match

    def save_replay(self, path: str | PathLike[str]) -> None:
        """Save the episode so far, for `coverdisk replay`."""
        self._shadow.save_replay(path)
