"""Matches that play with nobody at the controls: replays and demonstrations."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from pygame import Surface

from coverdisk.core.errors import InputError
from coverdisk.core.match import Match
from coverdisk.core.replay import Replay
from coverdisk.shell import pixels, theme
from coverdisk.shell.cabinet import Cabinet, Presentation, cabinet_of
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.clock import Ticker
from coverdisk.shell.gif import FRAME
from coverdisk.store.settings import settings_of

NewMatch: TypeAlias = Callable[[int], Match[Any, Any]]
"""Makes a match that plays itself, from a seed."""

_DEMO_SECONDS = 180
_DEMO_REST = 2  # seconds for which an ending stays on show


class Playback:
    """A replay at some point in its course."""

    def __init__(
        self, cabinet: Cabinet[Any, Any, Any], replay: Replay, presentation: Presentation[Any]
    ) -> None:
        self._cabinet, self._replay, self._presentation = cabinet, replay, presentation
        self._log = replay.log(cabinet.game)
        self._rate = cabinet.game.tick_rate
        self._match = replay.begin(cabinet.game, presentation.look)
        self.duration = replay.ticks / self._rate
        self.seek(0)

    @property
    def position(self) -> float:
        """In seconds."""
        return self._match.ticks / self._rate

    @property
    def ended(self) -> bool:
        return self._match.ticks >= len(self._log) or self._match.outcome is not None

    def seek(self, seconds: float) -> None:
        tick = min(max(0, round(seconds * self._rate)), len(self._log))
        if tick < self._match.ticks:
            self._match = self._replay.begin(self._cabinet.game, self._presentation.look)
        self._match.run(self._log[self._match.ticks : tick])
        self._view = self._cabinet.view(self._match, self._presentation)
        self._ticker = Ticker(self._rate)

    def advance(self, seconds: float) -> None:
        for _ in range(self._ticker.ticks(seconds)):
            if not self.ended:
                self._match.run(self._log[self._match.ticks : self._match.ticks + 1])
                self._view.follow()
        self._view.animate(seconds)

    def draw(self, canvas: Canvas) -> None:
        self._view.draw(canvas, 1 if self.ended else self._ticker.blend)


class Film:
    """The frames of part of a replay, drawn with no window. Each reuses the surface of the last."""

    def __init__(self, replay: Replay, start: float, seconds: float | None, width: int) -> None:
        cabinet = cabinet_of(replay.game)
        self._playback = Playback(cabinet, replay, Presentation(settings_of(cabinet.game).load()))
        if not start <= self._playback.duration:
            raise InputError(
                f"the replay lasts only {self._playback.duration:.1f} s, so cannot start at {start:g}"
            )
        self._playback.seek(start)
        self._frames = 1 + math.ceil(min(self._playback.duration - start, seconds or math.inf) / FRAME)
        self._surface = pixels.opaque((width, round(width * theme.HEIGHT / theme.WIDTH)))

    def __len__(self) -> int:
        return self._frames

    def __iter__(self) -> Iterator[Surface]:
        for _ in range(self._frames):
            self._playback.draw(Canvas(self._surface))
            yield self._surface
            self._playback.advance(FRAME)


class Demo:
    """A game played by bots, over and over, in silence: the cabinet's own, or those of `new_match`."""

    def __init__(
        self,
        cabinet: Cabinet[Any, Any, Any],
        presentation: Presentation[Any],
        new_match: NewMatch | None = None,
    ) -> None:
        self._cabinet, self._new_match = cabinet, new_match or cabinet.demo
        self.presentation = presentation
        self._ticker = Ticker(cabinet.game.tick_rate)
        self._restart()

    def _restart(self) -> None:
        self.match = self._new_match(random.randrange(10**9))
        self.view = self._cabinet.view(self.match, self.presentation)
        self._rested = 0.0

    def advance(self, seconds: float) -> None:
        for _ in range(self._ticker.ticks(seconds)):
            if self.match.outcome is None:
                self.match.step()
                self.view.follow()
        self.view.animate(seconds)
        if self.match.outcome is not None:
            self._rested += seconds
        if self._rested > _DEMO_REST or self.view.time > _DEMO_SECONDS:
            self._restart()

    def draw(self, canvas: Canvas) -> None:
        self.view.draw(canvas, self._ticker.blend if self.match.outcome is None else 1)
