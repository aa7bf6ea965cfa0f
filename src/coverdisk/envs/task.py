"""A game posed as something to learn: its actions, its rewards and what the agent sees."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeAlias, TypeVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from coverdisk import catalogue
from coverdisk.core.compiling import rule
from coverdisk.core.errors import InputError, unknown
from coverdisk.core.game import Game, OptionsT
from coverdisk.core.inputs import Log
from coverdisk.core.match import Match
from coverdisk.core.options import Schema, about, convert, describe, snake_case
from coverdisk.core.records import Record, Records
from coverdisk.envs.actions import Actions

GamesT = TypeVar("GamesT", bound=Iterable[NDArray[Any]])
"""A named tuple of arrays, each with a row for every game of a batch."""
SetupT = TypeVar("SetupT", bound=Record)
"""A set of options, as the record that compiled code reads."""
Vector: TypeAlias = NDArray[np.float32]
Image: TypeAlias = NDArray[np.uint8]


class Settings(Schema, frozen=True):
    """The options of an environment that are no part of the game's rules."""

    observation: Annotated[Literal["vector", "image"], about("What the agent is given")] = "vector"
    image_size: Annotated[int, about("The side of the image, in pixels", 8, 512)] = 84
    frame_skip: Annotated[int, about("Turns for which each action is repeated", 1, 1000)] = 1
    frame_stack: Annotated[int, about("How many of the latest observations the agent is given", 1, 64)] = 1
    sticky: Annotated[float, about("The chance, each turn, that the last turn's move is kept", 0, 1)] = 0
    tailor: Annotated[bool | None, about("Compile for longer, for quicker steps. Unset: if large")] = None


class TaskRules(NamedTuple, Generic[GamesT, SetupT]):
    """How compiled code runs game number `at` of a batch. A turn is one tick in an arcade game."""

    restart: Callable[[GamesT, int, SetupT, int], None]
    """`restart(games, at, setup, seed)`."""
    act: Callable[[SetupT, Any, Any], None]
    """`act(setup, action, move)` overwrites an agent's last move."""
    play: Callable[[GamesT, int, SetupT, Any], int]
    """`play(games, at, setup, moves)` completes `moves`, plays them, and gives the first seat's reward."""
    outcome: Callable[[GamesT, int], int]
    """`outcome(games, at)` is 0 while the game goes on, and then a place from 1 in the task's `outcomes`."""
    score: Callable[[GamesT, int, SetupT], float]
    observe: Callable[[GamesT, int, SetupT, int, Vector], None]
    """`observe(games, at, setup, seat, vector)`, in the units of the task's `features`."""
    paint: Callable[[GamesT, int, SetupT, int, Image], None]
    """`paint(games, at, setup, seat, image)`, given a black image."""


class Task(ABC, Generic[OptionsT, GamesT, SetupT]):
    """One game under given options. Agents take the first `agents` seats."""

    game: ClassVar[Game[Any, Any]]
    schema: ClassVar[type[Settings]] = Settings
    defaults: ClassVar[Mapping[str, Any]] = {}
    """Where an environment's options differ from the game's own defaults."""
    turn_ticks: ClassVar[int] = 1

    def __init__(self, options: OptionsT, settings: Settings, agents: int = 1) -> None:
        if agents > self.game.seats:
            raise InputError(f"{self.game.title} has {self.game.seats} seat(s), not {agents}")
        self.given = options
        """The options as the user chose them, before names of files gave way to their content."""
        self.options: OptionsT = self.game.resolve(options)
        self.settings = settings
        self.agents = agents

    @property
    @abstractmethod
    def actions(self) -> Actions: ...

    @property
    @abstractmethod
    def features(self) -> Mapping[str, float]:
        """The name of each number that `observe` writes, and the value of it that the agent sees as 1."""

    @property
    @abstractmethod
    def rules(self) -> TaskRules[GamesT, SetupT]:
        """The same whatever the options, so that one build of machine code serves them all."""

    @abstractmethod
    def allocate(self, count: int) -> GamesT:
        """Room for `count` games, ready for `restart`."""

    @abstractmethod
    def setup(self) -> Records:
        """An array of the one setup for these options."""

    @property
    def outcomes(self) -> Sequence[str]:
        """In a game for two, from best to worst, so that the second seat has them in reverse."""
        return ()

    @property
    def moves_a_turn(self) -> int:
        return self.game.seats

    @property
    def idle_options(self) -> Mapping[str, str]:
        """The options that have no effect beside the others, each with the reason."""
        return {}

    def lasting(self, games: GamesT) -> Iterable[NDArray[Any]]:
        """The arrays that a saved state must hold."""
        return games

    def begin(self, seed: int) -> Match[OptionsT, Any]:
        """An ordinary match that starts as the episode with this seed does."""
        return self.game.new(self.options, seed)

    def follow(self, match: Match[OptionsT, Any], turns: Log) -> None:
        """Play on `match` the moves of an episode's turns."""
        match.run(turns)

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """This task under other options of the game. One that would be ignored is refused."""
        known, values = describe(self.game.options), {}
        for key, value in changes.items():
            name = snake_case(str(key))
            if name in describe(self.schema):
                raise InputError(f"{name} is fixed when the environment is made")
            if name not in known:
                raise unknown("option", str(key), [*describe(self.schema), *known])
            values[name] = value
        options = convert({name: getattr(self.given, name) for name in known} | values, self.game.options)
        task = type(self)(options, self.settings, self.agents)
        for name, reason in task.idle_options.items():
            if name in values and getattr(options, name) != known[name].default:
                raise InputError(f"{name} would have no effect: {reason}")
        return task

    @property
    def step_rate(self) -> float:
        """Steps in a second of the game's time."""
        return self.game.tick_rate / (self.turn_ticks * self.settings.frame_skip)

    @cached_property
    def frame_shape(self) -> tuple[int, ...]:
        side = self.settings.image_size
        return (side, side, 1) if self.settings.observation == "image" else (len(self.features),)

    def observation_space(self) -> spaces.Box:
        depth, shape = self.settings.frame_stack, self.frame_shape
        shape = shape if depth == 1 else (depth, *shape[:2])  # a stack of images has no need of a channel
        if self.settings.observation == "image":
            return spaces.Box(0, 255, shape, np.uint8)
        return spaces.Box(-1, 1, shape, np.float32)


AnyTask: TypeAlias = Task[Any, Any, Any]


def kind_of(game: str) -> type[AnyTask]:
    kind: type[AnyTask] = catalogue.part(game, "env").TASK
    return kind


def make_task(game: str, keywords: Mapping[str, Any], agents: int = 1) -> AnyTask:
    """The task for the keywords of `gymnasium.make`: the environment's settings and the game's options."""
    kind = kind_of(game)
    settings = {key: value for key, value in keywords.items() if snake_case(key) in describe(kind.schema)}
    usual = kind(convert(kind.defaults, kind.game.options), convert(settings, kind.schema), agents)
    return usual.changed({key: value for key, value in keywords.items() if key not in settings})


def numbered(thing: str, count: int, features: Mapping[str, float]) -> dict[str, float]:
    """Features that come once for each of several things."""
    return {f"{thing}_{n}_{name}": unit for n in range(1, count + 1) for name, unit in features.items()}


@rule
def write(vector: Vector, start: int, values: tuple[float, ...]) -> None:
    """Compiled, this recursion is a plain run of stores. A loop would reach each value by a jump."""
    vector[start] = values[0]
    if len(values) > 1:
        write(vector, start + 1, values[1:])
