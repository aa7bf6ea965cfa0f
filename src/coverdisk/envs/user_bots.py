"""Users' own bots: `module:function`, where the function takes an observation and gives an action."""

from __future__ import annotations

import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from operator import attrgetter
from pathlib import Path
from runpy import run_path
from types import SimpleNamespace
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from coverdisk.core.errors import InputError, naming, unknown
from coverdisk.core.options import Schema, convert
from coverdisk.core.records import Records
from coverdisk.envs import kernels
from coverdisk.envs.arcade import ArcadeTask
from coverdisk.envs.frames import FrameStack
from coverdisk.envs.task import AnyTask, Settings, kind_of

_ATTRIBUTES: Final = ("observation", "image_size", "frame_skip", "frame_stack")
_SOUND_DRIVER: Final = "SDL_AUDIODRIVER"
_ONLY_GAME: Final = np.arange(1)


class UserBot:
    """Plays one seat as an agent plays the environment. The function's attributes are its `Settings`."""

    def __init__(self, game: str, options: Schema, name: str, seat: int) -> None:
        kind = kind_of(game)
        assert issubclass(kind, ArcadeTask)
        self._name, self._seat = name, seat
        self._policy = _find(name, kind)
        with naming(f"bot {name}"):
            given = {key: getattr(self._policy, key) for key in _ATTRIBUTES if hasattr(self._policy, key)}
            task = self._task = kind(options, convert(given, Settings), kind.game.seats)
        self._games, self._books = task.allocate(1), kernels.blank_books(task, task.setup(), 1)
        self._stack = FrameStack(task, 1) if task.settings.frame_stack > 1 else None
        self._actions = task.actions.blank(1)
        self._ticks = 0

    def __call__(self, states: Records, tunings: Records, moves: Records) -> None:
        """Write the seat's move into the one-tick `moves`."""
        task = self._task
        if self._ticks % task.settings.frame_skip == 0:
            observation = self._observe(states)[self._seat]
            with _blaming(self._name):
                task.actions.put(self._policy(observation), 0, self._actions)
        self._ticks += 1
        arguments = self._books.setups, self._actions, moves, self._seat
        kernels.compiled(_mover, task, *arguments)(*arguments)

    def _observe(self, states: Records) -> NDArray[Any]:
        frames = kernels.frames_of(self._task, self._games._replace(states=states), self._books, _ONLY_GAME)
        if not self._stack:
            return frames
        if self._ticks:
            self._stack.push(frames)
        else:
            self._stack.fill(_ONLY_GAME, frames)
        return self._stack.of(_ONLY_GAME)


def _mover(task: AnyTask) -> kernels.Loop:
    act = task.rules.act

    def make_move(setups: Records, actions: NDArray[Any], moves: Records, seat: int) -> None:
        act(setups[0], actions[0], moves[0, seat])

    return make_move


def _find(name: str, kind: type[ArcadeTask[Any]]) -> Callable[[Any], Any]:
    """A module is sought in the current folder too, but there last, so that it shadows nothing."""
    source, _, function_name = name.rpartition(":")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    is_file, top = source.endswith(".py"), source.partition(".")[0]
    if not (is_file or (top and (top in sys.modules or find_spec(top)))):
        with naming("no module here or installed has that name"):
            raise unknown("bot", source, kind.game.bots)
    with _blaming(name), _keeping_sound():
        module = _run_file(Path(source).resolve()) if is_file else import_module(source)
        policy: Callable[[Any], Any] = attrgetter(function_name)(module)
        if not callable(policy):
            raise InputError(f"{function_name} is not a function")
    return policy


@cache
def _run_file(path: Path) -> SimpleNamespace:
    return SimpleNamespace(**run_path(str(path)))


@contextmanager
def _keeping_sound() -> Iterator[None]:
    """Importing PettingZoo names a sound driver that few machines have, which would silence the window."""
    before = os.environ.get(_SOUND_DRIVER)
    try:
        yield
    finally:
        os.environ.pop(_SOUND_DRIVER, None)
        if before is not None:
            os.environ[_SOUND_DRIVER] = before


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    """Report a failure in a user's code in one line, with its place."""
    try:
        yield
    except InputError as error:
        raise InputError(f"bot {name}: {error}") from error
    except Exception as error:
        theirs = [frame for frame in traceback.extract_tb(error.__traceback__) if _is_theirs(frame.filename)]
        place = f" (at {Path(theirs[0].filename).name}, line {theirs[0].lineno})" if theirs else ""
        raise InputError(f"bot {name}: {type(error).__name__}: {error}{place}") from error


def _is_theirs(filename: str) -> bool:
    return filename != __file__ and not any(loader in filename for loader in ("importlib", "runpy"))
