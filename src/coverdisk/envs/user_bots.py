"""Users' own bots: `module:function`, where the function takes an observation and gives an action."""

from __future__ import annotations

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
from coverdisk.envs.arcade import ArcadeTask
from coverdisk.envs.batch import compiled
from coverdisk.envs.task import Settings, Task, Vector, kind_of, normalise

_ATTRIBUTES: Final = ("observation", "image_size", "frame_skip")


class UserBot:
    """Plays one seat as an agent plays the environment. The function's attributes are its `Settings`."""

    def __init__(self, game: str, options: Schema, name: str, seat: int) -> None:
        kind = kind_of(game)
        assert issubclass(kind, ArcadeTask)
        self._name, self._seat = name, seat
        self._policy = _find(name, kind)
        with naming(f"bot {name}"):
            given = {key: getattr(self._policy, key) for key in _ATTRIBUTES if hasattr(self._policy, key)}
            self._task = kind(options, convert(given, Settings))
        self._space = self._task.observation_space()
        self._units = self._task.units()
        self._actions = self._task.actions.blank(1)
        self._held = 0
        """Ticks for which the last action still stands."""

    def __call__(self, states: Records, tunings: Records, moves: Records) -> None:
        """Write the seat's move into the one-tick `moves`."""
        task = self._task
        if not self._held:
            observation = np.zeros(self._space.shape, self._space.dtype)
            look = _looker if observation.ndim == 1 else _sketcher
            self._run(look, (states, tunings), self._seat, observation, self._units)
            with _blaming(self._name):
                task.actions.put(self._policy(observation), 0, self._actions)
            self._held = task.settings.frame_skip
        self._held -= 1
        self._run(_mover, self._actions, moves, self._seat)

    def _run(self, factory: Callable[[Task[Any]], Callable[..., None]], *arguments: Any) -> None:
        compiled(factory, self._task, *arguments)(*arguments)


def _looker(task: Task[Any]) -> Callable[..., None]:
    observe = task.rules.observe

    def look(games: Any, seat: int, vector: Vector, units: Vector) -> None:
        observe(games, 0, seat, vector)
        normalise(vector, units)

    return look


def _sketcher(task: Task[Any]) -> Callable[..., None]:
    paint = task.rules.paint

    def sketch(games: Any, seat: int, image: NDArray[np.uint8], units: Vector) -> None:
        paint(games, 0, seat, image[:, :, 0])

    return sketch


def _mover(task: Task[Any]) -> Callable[..., None]:
    act = task.rules.act

    def make_move(actions: NDArray[Any], moves: Records, seat: int) -> None:
        act((), actions[0], moves[0, seat])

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
    with _blaming(name):
        module = _run_file(Path(source).resolve()) if is_file else import_module(source)
        policy: Callable[[Any], Any] = attrgetter(function_name)(module)
        if not callable(policy):
            raise InputError(f"{function_name} is not a function")
    return policy


@cache
def _run_file(path: Path) -> SimpleNamespace:
    return SimpleNamespace(**run_path(str(path)))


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
