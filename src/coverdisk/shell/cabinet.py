"""What a game brings to the window: a view, hands to play it with, and its own front screen."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from coverdisk import catalogue
from coverdisk.core.game import Game, OptionsT, StateT
from coverdisk.core.inputs import Input
from coverdisk.core.match import Match
from coverdisk.core.replay import Replay
from coverdisk.shell.audio import Recipe, Speaker
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.controls import Control, Controls
from coverdisk.shell.devices import Event
from coverdisk.shell.display import Pointer
from coverdisk.shell.particles import Particles
from coverdisk.shell.preferences import Preferences
from coverdisk.shell.screen import Screen
from coverdisk.shell.theme import Rgb
from coverdisk.store.scores import Entry

ContextT = TypeVar("ContextT")
"""What a game's screens are opened with: a `GameContext`, which itself holds the cabinet."""


@dataclass
class Presentation(Generic[OptionsT]):
    """Where a view is shown. The shell keeps it up to date, so read it afresh in each frame."""

    look: OptionsT
    """The viewer's options: take the personal ones from here, and the rest from the match."""
    preferences: Preferences = field(default_factory=Preferences)
    speaker: Speaker = field(default_factory=Speaker)


class View(ABC, Generic[OptionsT, StateT]):
    """Draws and sounds a match: in play, in a replay, in the launcher, or with no window at all."""

    def __init__(self, match: Match[OptionsT, StateT], presentation: Presentation[OptionsT]) -> None:
        self.match = match
        self.presentation = presentation
        self.before = self.now = match.snapshot()
        """The states at the last two ticks."""
        self.time = 0.0
        """Seconds for which the view has been animated."""
        self.particles = Particles(calm=presentation.preferences.reduced_motion)

    def follow(self) -> None:
        """Take in the tick that the match has just played."""
        self.observe(self.match.snapshot(), self.match.events)

    def observe(self, state: StateT, events: int) -> None:
        self.before, self.now = self.now, state
        if events:
            self.react(events)

    def react(self, events: int) -> None:
        """Start the sounds and effects for a tick's events."""

    def animate(self, seconds: float) -> None:
        """Move the decoration on. It is called once a frame, and not while paused."""
        self.time += seconds
        self.particles.calm = self.presentation.preferences.reduced_motion
        self.particles.animate(seconds)

    @abstractmethod
    def draw(self, canvas: Canvas, blend: float) -> None:
        """Cover the whole canvas with the moment that is `blend` of the way from `before` to `now`."""


class Hands(ABC):
    """Turns what people do with their devices into inputs for the rules."""

    def __init__(self, controls: Controls, view: View[Any, Any]) -> None:
        self.controls = controls
        self.view = view

    @property
    def pointer(self) -> Pointer:
        return Pointer.HIDDEN

    def handle(self, event: Event) -> None:
        """Hear an event, before the ticks of the frame in which it came."""

    def release(self) -> None:
        """Forget what is pending, because play has paused."""

    @abstractmethod
    def sample(self, progress: float) -> Sequence[Input | None]:
        """Each seat's input for one tick, with None for a bot's.

        A frame may hold several ticks, and `progress` rises to 1 over them: use it to spread the
        frame's pointer motion.
        """


@dataclass(frozen=True, kw_only=True)
class Cabinet(Generic[OptionsT, StateT, ContextT]):
    game: Game[OptionsT, StateT]
    blurb: str
    """A sentence or two for the launcher."""
    credit: str
    """The original's author, machine and year."""
    accent: Rgb
    controls: Sequence[Control]
    view: Callable[[Match[OptionsT, StateT], Presentation[OptionsT]], View[OptionsT, StateT]]
    home: Callable[[ContextT], Screen]
    """The game's front screen, which the launcher opens."""
    play: Callable[[ContextT], Screen]
    """A game under the context's options, which `coverdisk play` opens over the front screen."""
    demo: Callable[[int], Match[OptionsT, StateT]]
    """A match from a seed that plays itself, for the launcher."""
    sounds: Sequence[Recipe] = ()
    tune: Recipe | None = None
    music_in_play: bool = True
    poster: Path | None = None
    """A picture that stands in for `demo` until it can run. `scripts/make_gifs.py` draws it."""
    audible: Callable[[OptionsT], bool] = lambda options: True
    board_title: Callable[[str], str] = lambda board: board.replace("_", " ").capitalize()
    score_columns: Sequence[tuple[str, str]] = ()
    """More columns for the score table: a heading, and a key of the match's details."""
    in_words: Callable[[Entry, Replay], str] = lambda entry, replay: entry.outcome.replace(
        "_", " "
    ).capitalize()
    """Where a stored game was played and how it ended, such as "Beat Hasty Hana 11–9 on Pinball"."""
    open_file: Callable[[ContextT, Path], bool] = lambda context, path: False
    """Is offered a file dropped on the window, and returns whether it took it."""
    suffixes: Sequence[str] = ()
    """The kinds of file that are this game's alone, so that opening one enters the game."""


def cabinet_of(name: str) -> Cabinet[Any, Any, Any]:
    cabinet: Cabinet[Any, Any, Any] = catalogue.part(name, "cabinet").CABINET
    return cabinet
