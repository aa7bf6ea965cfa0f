"""A game for two, behind PettingZoo's parallel interface. What one agent gains, the other loses."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Final

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from coverdisk import catalogue
from coverdisk.core.errors import InputError, whole
from coverdisk.envs.one_game import OneGame
from coverdisk.envs.saved_states import Saved
from coverdisk.envs.task import Vector, make_task

AGENTS: Final = ("player_0", "player_1")
_CHECKER_S_OPTIONS: Final = {"options": 1}  # which PettingZoo's own tests pass to `reset`


class Duel(OneGame, ParallelEnv):  # type: ignore[misc]
    """Each agent sees the game from its own seat, so one policy can play both.

    An episode is truncated after `max_cycles` steps, by default as many as in Gymnasium. Other keywords
    are the environment's `Settings` and the game's options.
    """

    def __init__(
        self,
        game: str,
        render_mode: str | None = None,
        max_cycles: int | None = None,
        record: bool = True,
        **options: Any,
    ) -> None:
        task = make_task(game, options, len(AGENTS))
        super().__init__(task, render_mode, record)
        self.metadata["name"] = f"{game}_v0"
        self.max_cycles = whole(max_cycles or 0, "max_cycles") or catalogue.ENVIRONMENTS[game][1]
        self.possible_agents = list(AGENTS)
        self.agents: list[str] = []
        self.action_spaces = {agent: task.actions.space() for agent in AGENTS}
        self.observation_spaces = {agent: task.observation_space() for agent in AGENTS}
        self.state_space = spaces.Box(-1, 1, (len(self.features),), np.float32)

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """`options` change those of the game, for this episode and the later ones."""
        changes = {} if options is None or options == _CHECKER_S_OPTIONS else options
        observations = self._reset(seed, changes, np.random.default_rng())
        self.agents = list(AGENTS)
        return _by_agent(observations), {agent: {} for agent in AGENTS}

    def step(self, actions: Mapping[str, Any]) -> tuple[dict[str, Any], ...]:
        if self._batch.started and not self.agents:
            return {}, {}, {}, {}, {}
        if not isinstance(actions, Mapping) or actions.keys() != set(AGENTS):
            raise InputError(f"a step takes an action for each of {' and '.join(AGENTS)}")
        for seat, agent in enumerate(AGENTS):
            self._put(actions[agent], seat, self._actions)
        observations = self._step()
        terminated, truncated = self._results.terminated.item(0), self._out_of_cycles
        if terminated or truncated:
            self.agents = []
        return (
            _by_agent(observations),
            _by_agent(self._results.rewards.tolist()),
            dict.fromkeys(AGENTS, terminated),
            dict.fromkeys(AGENTS, truncated),
            _by_agent([self._info(0), self._info(1)]),
        )

    def state(self) -> Vector:
        """The whole game, as the first agent's vector shows it."""
        vector: Vector = self._batch.vectors()[0]
        return vector

    def restore_state(self, saved: Saved) -> dict[str, Any]:
        """Go on from a saved state, and give its observations."""
        observations = self._saver.restore(saved, self._batch.every_game)
        self.agents = [] if self._batch.endings["outcome"].item() or self._out_of_cycles else list(AGENTS)
        return _by_agent(observations)

    @property
    def _out_of_cycles(self) -> bool:
        steps: int = self._batch.books.progress["steps"].item()
        return self.max_cycles is not None and steps >= self.max_cycles


def _by_agent(rows: NDArray[Any] | list[Any]) -> dict[str, Any]:
    return dict(zip(AGENTS, rows, strict=True))
