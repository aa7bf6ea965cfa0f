"""A native batch behind Stable-Baselines3's `VecEnv`. Only this module needs that library."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from coverdisk.core.errors import InputError
from coverdisk.envs.vector import GameVectorEnv

Indices = int | Sequence[int] | None


class GameVecEnv(VecEnv):  # type: ignore[misc]
    """Takes what `gymnasium.make_vec` does. `envs` is the batch itself, for `set_options` and the rest."""

    def __init__(self, env_id: str, num_envs: int = 1, **keywords: Any) -> None:
        envs = gymnasium.make_vec(env_id, num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **keywords)
        assert isinstance(envs, GameVectorEnv)
        self.envs = envs
        super().__init__(num_envs, envs.single_observation_space, envs.single_action_space)
        self.metadata["render_fps"] = envs.metadata["render_fps"]

    def reset(self) -> NDArray[Any]:
        """Game `k` takes the seed and the options that were set for sub-environment `k`."""
        games = range(self.envs.num_games)
        alike: dict[str, list[int]] = {}
        for at in games:
            alike.setdefault(repr(self._options[at]), []).append(at)
        for chosen in alike.values():
            self.envs.set_options(chosen, **self._options[chosen[0]])
        observations, _ = self.envs.reset(seed=[self._seeds[at] for at in games])
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any], list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, info = self.envs.step(self._actions)
        dones = terminated | truncated
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for row in np.flatnonzero(dones).tolist():
            infos[row] = {
                key: column[row].item() for key, column in info["final_info"].items() if key[0] != "_"
            }
            infos[row]["terminal_observation"] = info["final_obs"][row]
            infos[row]["TimeLimit.truncated"] = not terminated[row]
        return observations, rewards.astype(np.float32), dones, infos

    def get_images(self) -> Sequence[NDArray[np.uint8] | None]:
        return self.envs.render() or [None] * self.num_envs

    def close(self) -> None:
        self.envs.close()

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        return [getattr(self.envs, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        raise InputError(f"cannot set {attr_name}: change a batch's options with envs.set_options")

    def env_method(
        self, method_name: str, *arguments: Any, indices: Indices = None, **keywords: Any
    ) -> list[Any]:
        """Calls a method of the batch, once."""
        if indices is not None:
            raise InputError(f"{method_name} is a method of the whole batch, so it takes no indices")
        return [getattr(self.envs, method_name)(*arguments, **keywords)] * int(self.num_envs)

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
