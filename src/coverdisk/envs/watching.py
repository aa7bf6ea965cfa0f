"""An episode as an ordinary match, which is what replays and the real views need."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from coverdisk.core.errors import unknown
from coverdisk.core.match import Match
from coverdisk.core.replay import Replay
from coverdisk.envs.batch import Batch
from coverdisk.envs.task import Task
from coverdisk.store import replays

if TYPE_CHECKING:
    from coverdisk.envs.viewer import Viewer

RENDER_MODES: Final = ["human", "rgb_array"]
AGENT: Final = "agent"
"""The name of an environment's player, in a replay."""


def metadata_for(task: Task[Any], modes: list[str], mode: str | None) -> dict[str, Any]:
    if mode is not None and mode not in modes:
        raise unknown("render mode", str(mode), modes)
    return {"render_modes": modes, "render_fps": task.step_rate}


class Shadow:
    """A match that catches up with game `at` of a batch, whenever it is asked for."""

    def __init__(self, batch: Batch, at: int = 0) -> None:
        self._batch, self._at = batch, at
        self._episode: tuple[int, int] | None = None
        self._viewer: Viewer | None = None

    @property
    def match(self) -> Match[Any, Any]:
        batch, task = self._batch, self._batch.task
        if not batch.started:
            raise ResetNeeded("call reset() first")
        if self._episode != (episode := batch.episode(self._at)):
            self._match, self._turns, self._episode = task.begin(episode[1]), 0, episode
            self._match.players[: task.agents] = [AGENT] * task.agents
        turns = batch.moves(self._at, self._turns)
        self._turns += len(turns)
        if self._viewer and self._viewer.shows(self._match) and len(turns) <= task.settings.frame_skip:
            for turn in turns:  # one at a time, so that the view sees every event
                task.follow(self._match, turn[np.newaxis])
                self._viewer.follow(task.turn_ticks)
        else:
            task.follow(self._match, turns)
        return self._match

    def save_replay(self, path: str | PathLike[str]) -> None:
        replays.save(Path(path), Replay.of(self.match))

    def render(self, mode: str | None) -> NDArray[np.uint8] | None:
        if mode is None:
            return None
        if self._viewer is None:
            from coverdisk.envs.viewer import Viewer

            self._viewer = Viewer()
        if mode == "human":
            self._viewer.show(self.match, self._batch.task.step_rate)
            return None
        return self._viewer.picture(self.match)

    def close(self) -> None:
        if self._viewer:
            self._viewer.close()
        self._viewer = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Shadow, (self._batch, self._at)
