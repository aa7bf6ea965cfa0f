"""A game posed as something to learn: its actions, its rewards and what the agent sees."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, TypeAlias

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
from coverdisk.envs.actions import Actions

Games: TypeAlias = tuple[Any, ...]
"""The arrays that hold a batch of games."""
Vector: TypeAlias = NDArray[np.float32]


class Settings(Schema, frozen=True):
    """The options of an environment that are no part of the game's rules."""

    observation: Annotated[Literal["vector", "image"], about("What the agent is given")] = "vector"
    image_size: Annotated[int, about("The side of the image, in pixels", 8, 512)] = 84
    frame_skip: Annotated[int, about("Turns for which each action is repeated", 1, 1000)] = 1
    sticky: Annotated[float, about("The chance, each turn, that the last turn's move is kept", 0, 1)] = 0
    tailor: Annotated[bool, about("Compile for these very options: a wait once, for quicker steps")] = False


class Rules(NamedTuple):
    """How compiled code runs game number `at` of a batch. A turn is one tick in an arcade game."""

    uses: Sequence[Callable[..., Any]]
    """The game's own rules, an edit of which calls for compiling again."""
    restart: Callable[[Games, int, int], None]
    """`restart(games, at, seed)`."""
    act: Callable[[Games, Any, Any], None]
    """`act(games, action, move)` overwrites an agent's last move."""
    play: Callable[[Games, int, Any], int]
    """`play(games, at, moves)` plays a turn, and gives the first seat's reward. It may amend `moves`."""
    ended: Callable[[Games, int], bool]
    observe: Callable[[Games, int, int, Vector], None]
    """`observe(games, at, seat, vector)`, in the game's own units."""
    paint: Callable[[Games, int, int, Any], None]
    """`paint(games, at, seat, image)`, given a black image."""
    fixed: Settings | None = None
    """The settings that tailored code takes as constants."""


class Task(ABC, Generic[OptionsT]):
    """One game under given options. Agents take the first `agents` seats."""

    game: ClassVar[Game[Any, Any]]
    schema: ClassVar[type[Settings]] = Settings
    defaults: ClassVar[Mapping[str, Any]] = {}
    """Where an environment's options differ from the game's own defaults."""
    turn_ticks: ClassVar[int] = 1

    def __init__(self, options: OptionsT, settings: Settings, agents: int = 1) -> None:
        if agents > self.game.seats:
            raise InputError(f"{self.game.title} has {self.game.seats} seat(s), not {agents}")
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
    def rules(self) -> Rules:
        """The same object for every task that can share machine code."""

    @abstractmethod
    def allocate(self, count: int) -> Games:
        """Room for `count` games, ready for `restart`."""

    def begin(self, seed: int) -> Match[OptionsT, Any]:
        """An ordinary match that starts as the episode with this seed does."""
        return self.game.new(self.options, seed)

    def follow(self, match: Match[OptionsT, Any], turns: Log) -> None:
        """Play on `match` the moves of an episode's turns."""
        match.run(turns)

    @property
    def step_rate(self) -> float:
        """Steps in a second of the game's time."""
        return self.game.tick_rate / (self.turn_ticks * self.settings.frame_skip)

    def units(self, rows: int = 1) -> Vector:
        """What `normalise` needs, for this many vectors at a time."""
        return np.tile(np.array(list(self.features.values()), np.float32), rows)

    def observation_space(self) -> spaces.Box:
        if self.settings.observation == "image":
            side = self.settings.image_size
            return spaces.Box(0, 255, (side, side, 1), np.uint8)
        return spaces.Box(-1, 1, (len(self.features),), np.float32)


def kind_of(game: str) -> type[Task[Any]]:
    kind: type[Task[Any]] = catalogue.part(game, "env").TASK
    return kind


def pose(game: str, given: Mapping[str, Any], agents: int = 1) -> Task[Any]:
    """The task for the keywords of `gymnasium.make`: the environment's settings and the game's options."""
    kind = kind_of(game)
    ours, theirs = describe(kind.schema), describe(kind.game.options)
    settings: dict[str, Any] = {}
    options = dict(kind.defaults)
    for key, value in given.items():
        name = snake_case(key)
        if name not in ours and name not in theirs:
            raise unknown("option", key, [*ours, *theirs])
        (settings if name in ours else options)[name] = value
    return kind(convert(options, kind.game.options), convert(settings, kind.schema), agents)


def numbered(thing: str, count: int, features: Mapping[str, float]) -> dict[str, float]:
    """Features that come once for each of several things."""
    return {f"{thing}_{n}_{name}": unit for n in range(1, count + 1) for name, unit in features.items()}


@rule
def normalise(values: Vector, units: Vector) -> None:
    """Bring vectors that lie end to end within -1 to 1. Done apart from `observe`, it takes many at once."""
    for start in range(0, len(values), len(units)):
        some = values[start : start + len(units)]
        for place in range(len(some)):
            some[place] = min(max(some[place] / units[place], np.float32(-1)), np.float32(1))


@rule
def write(vector: Vector, start: int, values: tuple[float, ...]) -> None:
    """Compiled, this recursion is a plain run of stores. A loop would reach each value by a jump."""
    vector[start] = values[0]
    if len(values) > 1:
        write(vector, start + 1, values[1:])
