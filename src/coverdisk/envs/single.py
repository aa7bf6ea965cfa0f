"""Any game as a `gymnasium.Env`."""

from __future__ import annotations

from typing import Any

import gymnasium
from numpy.typing import NDArray

from coverdisk.envs.one_game import RENDER_MODES, OneGame
from coverdisk.envs.saved_states import Saved
from coverdisk.envs.task import make_task


class GameEnv(OneGame, gymnasium.Env[NDArray[Any], Any]):
    """Other keywords are the environment's `Settings` and the game's options.

    Each game's `env.py` describes its actions, observations, rewards and endings.
    """

    metadata: dict[str, Any] = {"render_modes": RENDER_MODES}  # noqa: RUF012

    def __init__(
        self, game: str, render_mode: str | None = None, record: bool = True, **options: Any
    ) -> None:
        task = make_task(game, options)
        super().__init__(task, render_mode, record)
        self.action_space = task.actions.space()
        self.observation_space = task.observation_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        """With a seed, the episode is the game that `coverdisk.new` starts from that seed.

        `options` change those of the game, for this episode and the later ones.
        """
        super().reset(seed=seed)
        return self._reset(seed, options or {}, self.np_random)[0], {}

    def step(self, action: Any) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        """An episode that has ended stays as it is."""
        self._put(action, 0, self._actions)
        observation = self._step()[0]
        rewards, terminated, _ = self._results
        return observation, rewards.item(), terminated.item(), False, self._info(0)

    def restore_state(self, saved: Saved) -> NDArray[Any]:
        """Go on from a saved state, and give its observation."""
        observation: NDArray[Any] = self._saver.restore(saved, self._batch.every_game)[0]
        return observation
