"""Playing a match: the briefing, the countdown, the ticks, pausing, and what follows the end."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic, Literal

from coverdisk.core.game import OptionsT, StateT
from coverdisk.core.match import Match
from coverdisk.core.replay import Replay
from coverdisk.shell import art, chimes, theme
from coverdisk.shell.audio import Speaker
from coverdisk.shell.cabinet import Hands
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.clock import Ticker
from coverdisk.shell.context import GameContext
from coverdisk.shell.devices import Event
from coverdisk.shell.display import Pointer
from coverdisk.shell.preferences import Preferences
from coverdisk.shell.screen import Screen
from coverdisk.shell.screens.briefing import Briefing
from coverdisk.shell.screens.compile_wait import CompileWait
from coverdisk.shell.screens.players import ask_for_player
from coverdisk.shell.screens.replay_viewer import ReplayViewer
from coverdisk.shell.screens.settings import ControlsMenu, PreferencesMenu
from coverdisk.shell.screens.stored_games import Scoreboard
from coverdisk.shell.theme import Face
from coverdisk.shell.widgets.menus import Dialog
from coverdisk.shell.widgets.rows import Button, Note, Row
from coverdisk.store import scores
from coverdisk.store.files import noting_failure

_COLUMN = 350  # the narrowest column of buttons on the result card
_COUNT_AT = (640, 260)
_COUNT = 0.6  # seconds for each number of a countdown


class Countdown:
    """The numbers before play starts, each with its sound."""

    def __init__(self, at: Point = _COUNT_AT) -> None:
        self.number = 0
        self._at = at

    def show(self, seconds_left: float, speaker: Speaker) -> None:
        before, self.number = self.number, max(0, math.ceil(seconds_left / _COUNT - 1e-9))
        if self.number != before:
            speaker.play(chimes.count if self.number else chimes.go)

    def draw(self, canvas: Canvas) -> None:
        if self.number:
            art.glow(canvas, self._at, (190, 190), (*theme.NIGHT, 220))
            canvas.text(str(self.number), self._at, 150, anchor="center", face=Face.DISPLAY)


class Play(Screen, Generic[OptionsT, StateT]):
    """A game subclasses this, and gives at least its `aim`, `hands_for` and `verdict`."""

    aim: str
    """What the player is to do, for the briefing."""
    countdown: ClassVar[int] = 0
    """The number to count down from, before the start and after a pause."""
    countdown_at: ClassVar[Point] = _COUNT_AT
    outro: ClassVar[float] = 1.2
    """Seconds between the end of the match and the result."""
    result_width: ClassVar[float] = 720
    result_at: Point = (theme.WIDTH / 2, theme.HEIGHT / 2)
    """The middle of the result card. Put it aside, and it leaves the last scene undimmed."""

    def __init__(
        self, context: GameContext[OptionsT, StateT], match: Match[OptionsT, StateT] | None = None
    ) -> None:
        super().__init__(context.app)
        self.context = context
        self.match = match or context.game.new(context.options, context.seed, [context.bot])
        self.view = context.view(self.match)
        self.by_person = None in self.match.players
        self.hands = self.hands_for() if self.by_person else None
        self.ticker = Ticker(context.game.tick_rate)
        self.entry: scores.Entry | None = None
        """The stored game, once it has ended."""
        self.count_left = 0.0
        """Seconds of the countdown."""
        self._numbers = Countdown(self.countdown_at)
        self._since_end = 0.0

    @abstractmethod
    def hands_for(self) -> Hands: ...

    @abstractmethod
    def verdict(self) -> tuple[str, str]:
        """A headline and a sentence or two on the finished match."""

    def again(self) -> Screen:
        """The screen for another game like this one."""
        return type(self)(self.context)

    def pause_rows(self) -> Sequence[Row]:
        """The game's own entries in the pause menu."""
        return ()

    def result_rows(self) -> Sequence[Row]:
        """The game's own entries under the verdict."""
        return ()

    def finish(self) -> None:
        """Store the match. This runs in the tick that ends it, before the player is asked anything."""
        if self.by_person:
            with noting_failure():
                self.entry = scores.add(self.match, self.app.preferences.name[: scores.MAX_NAME])

    def is_new_best(self) -> bool:
        """Whether the stored game is its player's best on its table."""
        if not ((entry := self.entry) and entry.board and entry.score > 0):
            return False
        best = scores.best(entry.game, entry.board, entry.name)
        return best is not None and best.id == entry.id

    def conclude(self) -> None:
        self.app.open(Result(self))

    @property
    def pointer(self) -> Pointer:
        return self.hands.pointer if self.hands and not self.match.outcome else Pointer.FREE

    @property
    def tune(self) -> Literal[False] | None:
        return None if self.match.outcome or self.context.cabinet.music_in_play else False

    @property
    def in_play(self) -> bool:
        return not self.match.outcome

    def enter(self) -> None:
        compiler = self.context.compiler
        if compiler.loading or (
            compiler.postponed and not self.context.game.plays_uncompiled(self.match.options)
        ):
            self.app.open(CompileWait(self.context, instead=self.close))
        elif (people := self.match.players.count(None)) > self.context.briefed:
            self.app.open(Briefing(self.context, self.aim, self.close, people))
        elif self.by_person and not self.match.outcome:
            self.count_left = self.countdown * _COUNT

    def interrupt(self) -> None:
        if not self.match.outcome:
            self.pause()

    def pause(self) -> None:
        if self.hands:
            self.hands.release()
        self.app.open(Pause(self))

    def handle(self, event: Event) -> None:
        if self.match.outcome:
            return
        if asks_for_pause(self.context, event):
            self.pause()
        elif self.hands:
            self.hands.handle(event)

    def update(self, seconds: float) -> None:
        if self.count_left > 0:
            self.count_left -= seconds
            self._numbers.show(self.count_left, self.context.presentation.speaker)
        elif self.match.outcome:
            self._since_end += seconds
            if self._since_end >= self.outro:
                self.conclude()
        else:
            ticks = self.ticker.ticks(seconds)
            self.begin_ticks(seconds, ticks)
            for tick in range(1, ticks + 1):
                self.tick(tick / ticks)
                if self.match.outcome:
                    self.finish()
                    break
        self.view.animate(seconds)

    def begin_ticks(self, seconds: float, ticks: int) -> None:
        """A frame of play is about to have `ticks` ticks, which may be none."""

    def tick(self, progress: float) -> None:
        self.match.step(*(self.hands.sample(progress) if self.hands else ()))
        self.view.follow()

    def draw(self, canvas: Canvas) -> None:
        self.view.draw(canvas, 1 if self.match.outcome else self.ticker.blend)
        if self.on_top:
            self._numbers.draw(canvas)


def asks_for_pause(context: GameContext[OptionsT, StateT], event: Event) -> bool:
    return event.pressed("escape") or context.controls.pressed(event) == "pause"


class Pause(Dialog, Generic[OptionsT, StateT]):
    def __init__(self, play: Play[OptionsT, StateT], at: Point = (640, 400), dim: bool = True) -> None:
        super().__init__(play.app, "Paused", width=520, at=at, dim=dim)
        self.play = play

    def rows(self) -> Sequence[Row]:
        app, play = self.app, self.play
        return [
            Button("Resume", self.close),
            *play.pause_rows(),
            Button("Start again", lambda: app.swap(play, play.again())),
            Button("Controls", lambda: app.open(ControlsMenu(play.context))),
            Button("Settings", lambda: app.open(PreferencesMenu(app))),
            Button("Quit", play.close),
        ]

    def handle(self, event: Event) -> None:
        if asks_for_pause(self.play.context, event):
            self.close()
        else:
            super().handle(event)


class Result(Dialog, Generic[OptionsT, StateT]):
    """The card after a game. It may stand over `play`, or over the menu once `play` has closed.

    It asks for a name until it has one. That row never has the focus at first, so that a player who is
    still pressing keys opens no keyboard over a victory.
    """

    def __init__(self, play: Play[OptionsT, StateT]) -> None:
        headline, _ = play.verdict()
        centred = play.result_at == Play.result_at
        super().__init__(play.app, headline, width=play.result_width, at=play.result_at, dim=centred)
        self.play = play
        self.list.columns = max(1, int(play.result_width // _COLUMN))

    def enter(self) -> None:
        was_best, self.badge = bool(self.badge), "New best!" if self.play.is_new_best() else ""
        if self.badge and not was_best:
            self.app.speaker.play(chimes.record)
        super().enter()

    def rows(self) -> Sequence[Row]:
        app, play = self.app, self.play
        onward = [*play.result_rows(), Button("Play again", self._again)]
        shown = [row for row in onward if not row.focusable]
        choices = [row for row in onward if row.focusable]
        choices += [
            *self._name_rows(),
            Button("Watch the replay", lambda: app.open(ReplayViewer(play.context, Replay.of(play.match)))),
            Button("Scores", lambda: app.open(Scoreboard(play.context, mine=play.entry))),
            Button("Quit", self.back),
        ]
        return [Note(play.verdict()[1]), *shown, *choices]

    def back(self) -> None:
        self.close()
        self.play.close()

    def _again(self) -> None:
        sequel = self.play.again()
        self.back()
        self.app.open(sequel)

    def _name_rows(self) -> list[Row]:
        if not (entry := self.play.entry):
            return []
        place = scores.place(entry)
        label = "Your name?" if entry.name == Preferences().name else f"Name: {entry.name}"
        standing = f"No. {place}" if place and entry.score > 0 else ""
        return [Button(label, lambda: ask_for_player(self.app, self._sign), standing, key="letter_n")]

    def _sign(self, name: str) -> None:
        if self.play.entry:
            self.play.entry = scores.rename(self.play.entry, name)
