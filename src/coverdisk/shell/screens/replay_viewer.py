"""Watching a replay, with pause, seeking and speed."""

from pathlib import Path
from typing import Any

from pygame import FRect

from coverdisk.core.errors import naming
from coverdisk.core.replay import Replay
from coverdisk.shell import theme
from coverdisk.shell.app import App
from coverdisk.shell.cabinet import cabinet_of
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.devices import Event, Kind, Nav
from coverdisk.shell.playback import Playback
from coverdisk.shell.screen import Screen
from coverdisk.shell.screens.compile_wait import compiled_first
from coverdisk.shell.screens.entrance import Entrance
from coverdisk.shell.theme import Face
from coverdisk.shell.widgets.menus import draw_back, wants_back
from coverdisk.store import replays

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
_JUMP = 5  # seconds
_DECK = 712  # the top of the controls
_PLAY = FRect(218, 734, 60, 48)
_TRACK = FRect(306, 745, 640, 10)
_SLOWER = FRect(1062, 734, 48, 48)
_FASTER = FRect(1186, 734, 48, 48)


def watch_replay(app: App, replay: Replay) -> None:
    app.open(
        Entrance(
            GameContext(app, cabinet_of(replay.game)),
            compiled_first(lambda context: ReplayViewer(context, replay)),
        )
    )


def watch_file(app: App, path: Path) -> None:
    """A file may have been edited, so it is checked first."""
    replay = replays.load(path)

    def checked(context: GameContext[Any, Any]) -> ReplayViewer:
        with naming(path):
            replay.verify(context.game)
        return ReplayViewer(context, replay)

    with naming(path):
        app.open(Entrance(GameContext(app, cabinet_of(replay.game)), compiled_first(checked)))


def clock_time(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


class ReplayViewer(Screen):
    moving = True

    def __init__(self, context: GameContext[Any, Any], replay: Replay) -> None:
        super().__init__(context.app)
        self.playback = Playback(context.cabinet, replay, context.presentation)
        self.paused = False
        self.speed: float = 1
        self._scrubbing = False
        self._wanted: float | None = None

    def interrupt(self) -> None:
        self.paused = True

    def handle(self, event: Event) -> None:
        def clicked(area: FRect) -> bool:
            return event.clicked and area.collidepoint(event.position)

        self._scrubbing = clicked(_TRACK.inflate(24, 40)) or (
            self._scrubbing and event.kind is not Kind.RELEASE
        )
        if wants_back(event):
            self.close()
        elif self._scrubbing:
            self._wanted = (event.position[0] - _TRACK.x) / _TRACK.width * self.playback.duration
        elif event.nav is Nav.ACCEPT or event.pressed("letter_p") or clicked(_PLAY):
            self.paused = not self.paused and not self.playback.ended
            self._wanted = 0 if self.playback.ended else None
        elif event.nav in (Nav.LEFT, Nav.RIGHT):
            self._wanted = self.playback.position + (_JUMP if event.nav is Nav.RIGHT else -_JUMP)
        elif event.nav is Nav.UP or clicked(_FASTER):
            self.speed = SPEEDS[min(SPEEDS.index(self.speed) + 1, len(SPEEDS) - 1)]
        elif event.nav is Nav.DOWN or clicked(_SLOWER):
            self.speed = SPEEDS[max(SPEEDS.index(self.speed) - 1, 0)]

    def update(self, seconds: float) -> None:
        if self._wanted is not None:  # once a frame, however many events asked
            self.playback.seek(self._wanted)
            self._wanted = None
        elif not self.paused and not self._scrubbing:
            self.playback.advance(seconds * self.speed)

    def draw(self, canvas: Canvas) -> None:
        playback, accent, whole = self.playback, self.app.accent, canvas.bounds
        playback.draw(canvas.inset((whole.x, whole.y, whole.width, _DECK - whole.y)))
        canvas.box((whole.x, _DECK, whole.width, whole.bottom - _DECK), theme.NIGHT)
        draw_back(canvas, self.app)
        for area, sign in (
            (_PLAY, "▶" if self.paused or playback.ended else "I I"),
            (_SLOWER, "−"),
            (_FASTER, "+"),
        ):
            canvas.box(area, theme.LINE if area.collidepoint(self.app.devices.position) else theme.RAISED, 12)
            canvas.text(sign, area.center, anchor="center")
        filled = _TRACK.width * playback.position / (playback.duration or 1)
        canvas.box(_TRACK, theme.RAISED, 5)
        canvas.box((*_TRACK.topleft, filled, _TRACK.height), accent, 5)
        canvas.circle((_TRACK.x + filled, _TRACK.centery), 11, theme.PAPER)
        hint = f"{'A' if self.app.devices.using_pad else 'Space'} pauses    ← → seek    ↑ ↓ speed"
        canvas.text(hint, (_TRACK.x, 779), theme.SMALL, theme.MUTED, face=Face.TEXT)
        canvas.text(
            f"of {clock_time(playback.duration)}", (972, 779), theme.SMALL, theme.MUTED, face=Face.TEXT
        )
        canvas.text(clock_time(playback.position), (972, _TRACK.centery))
        canvas.text(f"{self.speed:g}×", ((_SLOWER.right + _FASTER.x) / 2, _FASTER.centery), anchor="center")
