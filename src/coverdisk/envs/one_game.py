"""What Gymnasium's single environment and PettingZoo's have in common."""

from __future__ import annotations

from collections.abc import Mapping
from os import PathLike
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from coverdisk.core.chance import choose_seed
from coverdisk.core.match import Match
from coverdisk.envs.batch import Batch, Handling
from coverdisk.envs.kernels import blank_results
from coverdisk.envs.saved_states import Saved, StateSaver
from coverdisk.envs.spectator import Spectator, metadata_for
from coverdisk.envs.task import AnyTask

RENDER_MODES: Final = ["human", "rgb_array"]


class OneGame:
    def __init__(self, task: AnyTask, render_mode: str | None, record: bool) -> None:
        self.metadata = metadata_for(task, RENDER_MODES, render_mode)
        self.render_mode = render_mode
        self.features = list(task.features)
        """The name of each number in the vector observation."""
        self._batch = Batch(task, Handling(record=record or render_mode is not None))
        self._spectator, self._saver = Spectator(self._batch), StateSaver(self._batch)
        self._put, self._actions = task.actions.put, task.actions.blank(task.agents)
        self._results = blank_results(task.agents)
        self._outcomes = self._batch.outcomes.tolist()

    @property
    def match(self) -> Match[Any, Any]:
        """The episode so far, to read: its `seed`, `state`, `score`, `outcome` and `checksum`."""
        return self._spectator.match

    def save_replay(self, path: str | PathLike[str]) -> None:
        """Save the episode so far, for `coverdisk replay`."""
        self._spectator.save_replay(path)

    def save_state(self) -> Saved:
        """The game as an array of bytes, for `restore_state`."""
        saved: Saved = self._saver.save(self._batch.every_game)[0]
        return saved

    def render(self) -> NDArray[np.uint8] | None:
        return self._spectator.render(self.render_mode)

    def close(self) -> None:
        self._spectator.close()

    def _reset(self, seed: int | None, options: Mapping[str, Any], generator: np.random.Generator) -> Any:
        batch, seeds = self._batch, [] if seed is None else [choose_seed(seed)]
        batch.change_options(batch.every_game, options)
        batch.seed(seeds, batch.every_game, generator)
        observations = batch.reset(batch.every_game)
        if self.render_mode == "human":
            self.render()
        return observations

    def _step(self) -> NDArray[Any]:
        """Play the actions that were put."""
        observations, _ = self._batch.step(self._actions, self._results)
        if self.render_mode == "human":
            self.render()
        return observations

    def _info(self, seat: int) -> dict[str, Any]:
        """For every step, since a wrapper may cut the episode at any."""
        score, outcome, seed = self._batch.endings.item(0)
        return {
            "score": 0.0 - score if seat else score,
            "outcome": self._outcomes[seat][outcome],
            "seed": seed,
        }
