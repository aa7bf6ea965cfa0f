"""Frame stacking, for a whole batch at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from coverdisk.envs.kernels import Indices
from coverdisk.envs.task import AnyTask


class FrameStack:
    """Each agent's latest observations, oldest first. An episode starts with copies of its first."""

    def __init__(self, task: AnyTask, count: int) -> None:
        space = task.observation_space()
        self.frames = np.zeros((count, task.agents, *space.shape), space.dtype)

    def push(self, frames: NDArray[Any]) -> None:
        """Take a frame for each agent of every game."""
        newest, flat = self.frames[:, :, -1], self.frames.reshape(-1)
        size = newest[0, 0].size
        flat[:-size] = flat[size:]  # one move for the whole batch. What spills over is overwritten next
        newest[...] = frames.reshape(newest.shape)

    def fill(self, chosen: Indices, frames: NDArray[Any]) -> None:
        """Take the first frames of the `chosen` games' episodes."""
        _, agents, _, *shape = self.frames.shape
        self.frames[chosen] = frames.reshape(len(chosen), agents, 1, *shape)

    def of(self, chosen: Indices) -> NDArray[Any]:
        """A copy, with a row for each agent."""
        return self.frames.take(chosen, axis=0).reshape(-1, *self.frames.shape[2:])
