"""An episode as an ordinary match, which is what replays and the real views need."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import numpy as np
from numpy.typing import NDArray

from coverdisk.core.errors import unknown
from coverdisk.core.match import Match
from coverdisk.core.replay import Replay
from coverdisk.envs.batch import Batch
from coverdisk.envs.task import AnyTask
from coverdisk.store import replays

if TYPE_CHECKING:
    from coverdisk.envs.renderer import Renderer

AGENT: Final = "agent"
"""The name of an environment's player, in a replay."""


def metadata_for(task: AnyTask, modes: list[str], mode: str | None) -> dict[str, Any]:
    if mode is not None and mode not in modes:
        raise unknown("render mode", str(mode), modes)
    return {"render_modes": modes, "render_fps": task.step_rate}


class Spectator:
    """Follows game `at` of a batch on a match of its own, which catches up whenever it is asked for."""

    def __init__(self, batch: Batch, at: int = 0) -> None:
        self._batch, self._at = batch, at
        self._episode: int | None = None
        self._renderer: Renderer | None = None

    @property
    def match(self) -> Match[Any, Any]:
        batch, task, episode = (
            self._batch,
            self._batch.task_of(self._at),
            self._batch.books.episodes[self._at],
        )
        batch.require_start()
        if self._episode != episode["number"]:
            self._match, self._turns, self._episode = task.begin(int(episode["seed"])), 0, episode["number"]
            self._match.players[: task.agents] = [AGENT] * task.agents
        turns = batch.moves(self._at, self._turns)
        self._turns += len(turns)
        if self._renderer and self._renderer.shows(self._match) and len(turns) <= task.settings.frame_skip:
            for turn in turns:  # one at a time, so that the view sees every event
                task.follow(self._match, turn[np.newaxis])
                self._renderer.follow(task.turn_ticks)
        else:
            task.follow(self._match, turns)
        return self._match

    def save_replay(self, path: str | PathLike[str]) -> None:
        replays.save(Path(path), Replay.of(self.match))

    def render(self, mode: str | None) -> NDArray[np.uint8] | None:
        if mode is None:
            return None
        if self._renderer is None:
            from coverdisk.envs.renderer import Renderer

            self._renderer = Renderer()
        if mode == "human":
            self._renderer.show(self.match, self._batch.task.step_rate)
            return None
        return self._renderer.picture(self.match)

    def close(self) -> None:
        if self._renderer:
            self._renderer.close()
        self._renderer = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Spectator, (self._batch, self._at)
