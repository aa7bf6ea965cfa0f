"""A game for two, behind PettingZoo's parallel interface. What one agent gains, the other loses."""

from __future__ import annotations

from collections.abc import Mapping
from os import PathLike
from typing import Any, Final

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from coverdisk import catalogue
from coverdisk.core.chance import choose_seed
from coverdisk.core.errors import InputError
from coverdisk.core.match import Match
from coverdisk.envs.batch import Batch
from coverdisk.envs.task import pose
from coverdisk.envs.watching import RENDER_MODES, Shadow, metadata_for

AGENTS: Final = ("player_0", "player_1")


class Duel(ParallelEnv):  # type: ignore[misc]
    """Each agent sees the game from its own seat, so one policy can play both.

    An episode is truncated after `max_cycles` steps, by default as many as in Gymnasium. Other keywords
    are the environment's `Settings` and the game's options.
    """

    def __init__(
        self, game: str, render_mode: str | None = None, max_cycles: int | None = None, **options: Any
    ) -> None:
        task = pose(game, options, len(AGENTS))
        self.metadata = metadata_for(task, RENDER_MODES, render_mode) | {"name": f"{game}_v0"}
        self.render_mode = render_mode
        self.max_cycles = max_cycles or catalogue.ENVIRONMENTS[game][1]
        self.possible_agents = list(AGENTS)
        self.agents: list[str] = []
        self.action_spaces = {agent: task.actions.space() for agent in AGENTS}
        self.observation_spaces = {agent: task.observation_space() for agent in AGENTS}
        self.features = list(task.features)
        """The name of each number in the vector observation."""
        self._batch = Batch(task)
        self._batch.sow(np.random.default_rng())
        self._shadow = Shadow(self._batch)
        self._actions, self._results = task.actions.blank(len(AGENTS)), self._batch.blank_results()
        self._cycles = 0

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        observations = self._batch.reset([seed if seed is None else choose_seed(seed)])
        self.agents, self._cycles = list(AGENTS), 0
        return self._publish(observations)

    def step(self, actions: Mapping[str, Any]) -> tuple[dict[str, Any], ...]:
        if self._batch.started and not self.agents:
            return {}, {}, {}, {}, {}
        if not isinstance(actions, Mapping) or actions.keys() != set(AGENTS):
            raise InputError(f"a step takes an action for each of {' and '.join(AGENTS)}")
        for seat, agent in enumerate(AGENTS):
            self._batch.task.actions.put(actions[agent], seat, self._actions)
        observations, infos = self._publish(self._batch.step(self._actions, self._results))
        self._cycles += 1
        reward, terminated = self._results[0].item(), self._results[1].item()
        truncated = self._cycles == self.max_cycles
        if terminated or truncated:
            self.agents = []
        rewards = dict(zip(AGENTS, (reward, 0.0 - reward), strict=True))
        return (
            observations,
            rewards,
            dict.fromkeys(AGENTS, terminated),
            dict.fromkeys(AGENTS, truncated),
            infos,
        )

    def render(self) -> NDArray[np.uint8] | None:
        return self._shadow.render(self.render_mode)

    def close(self) -> None:
        self._shadow.close()

    @property
    def match(self) -> Match[Any, Any]:
        """The episode so far, to read."""
        return self._shadow.match

    def save_replay(self, path: str | PathLike[str]) -> None:
        """Save the episode so far, for `coverdisk replay`."""
        self._shadow.save_replay(path)

    def _publish(self, observations: NDArray[Any]) -> tuple[dict[str, Any], dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        return dict(zip(AGENTS, observations, strict=True)), {agent: {} for agent in AGENTS}
