"""What stands over a network game: the lobby, which also gives the result, and the pause menu."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pygame import FRect

from coverdisk.core.replay import Replay
from coverdisk.games.slam.online.plan import host_rows
from coverdisk.games.slam.online.terms import milliseconds
from coverdisk.games.slam.options import table_of
from coverdisk.games.slam.state import TICK
from coverdisk.net.session import HOST
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.devices import Event
from coverdisk.shell.screens.briefing import control_rows
from coverdisk.shell.screens.play import asks_for_pause
from coverdisk.shell.screens.replay_viewer import ReplayViewer
from coverdisk.shell.screens.settings import ControlsMenu, PreferencesMenu
from coverdisk.shell.theme import Face
from coverdisk.shell.widgets.dialogs import Confirm
from coverdisk.shell.widgets.menus import Dialog
from coverdisk.shell.widgets.rows import MARGIN, Button, Note, Picture, Row

if TYPE_CHECKING:
    from coverdisk.games.slam.online.screen import NetworkPlay


class _Fact(Button):
    """A term of the match, which the guest can only read."""

    focusable = False

    def __init__(self, label: str, value: str) -> None:
        super().__init__(label, lambda: None, value, height=42)

    def draw(self, canvas: Canvas, area: FRect, ink: theme.Rgb, accent: theme.Rgb) -> None:
        super().draw(canvas, area, theme.MUTED, ink)


class Lobby(Dialog):
    def __init__(self, play: NetworkPlay) -> None:
        super().__init__(play.app, "", width=760)
        self.play, self.session = play, play.player.session
        self._shown = self._news

    @property
    def _news(self) -> object:
        session = self.session
        return session.terms, session.ready, session.ending, session.peer_name

    def update(self, seconds: float) -> None:
        if self._shown != self._news:
            self.refresh()

    def refresh(self) -> None:
        """The focus stays on its row, though others come and go."""
        focused, self._shown, self.title = self.list.focused, self._news, self.play.headline
        super().refresh()
        labels = [row.label for row in self.list.rows]
        if focused and focused.label in labels:
            self.list.focus = labels.index(focused.label)

    def rows(self) -> Sequence[Row]:
        play, session, rows = self.play, self.session, list[Row]()
        if session.ending:
            rows.append(Note(play.farewell))
        else:
            rows += [
                Picture("", self._draw_standing, height=46),
                Button(self._verb, self._get_ready, lambda: "Waiting…" if session.ready else ""),
                *(host_rows(play.context, play.plan, session) if session.seat == HOST else self._terms()),
                Button("Controls", self._show_controls),
            ]
        if match := play.finished:
            rows.append(
                Button(
                    "Watch the replay", lambda: self.app.open(ReplayViewer(play.context, Replay.of(match)))
                )
            )
        return [*rows, Button("Leave", play.close)]

    @property
    def _verb(self) -> str:
        return "Rematch" if self.play.finished else "Start"

    def _get_ready(self) -> None:
        self.session.ready = True

    def _terms(self) -> list[Row]:
        terms, options = self.session.terms, self.session.options
        if not (terms and options):
            return [_Fact(label, "…") for label in ("Table", "Points to win", "Input delay", "Top speed")]
        return [
            _Fact("Table", table_of(options).name),
            _Fact("Points to win", str(options.points_to_win)),
            _Fact("Input delay", milliseconds(terms.delay * TICK)),
            _Fact("Top speed", f"{options.top_speed:g} m/s"),
        ]

    def _draw_standing(self, canvas: Canvas, area: FRect) -> None:
        session, right = self.session, (area.right - MARGIN, area.centery)
        ping = canvas.text(self.play.ping, right, colour=theme.MUTED, anchor="midright", face=Face.TEXT)
        wish = "wants a rematch" if self.play.finished else "is ready"
        words = self.play.silence or f"{session.peer_name} {wish if session.peer_ready else 'is here'}"
        colour = self.app.accent if session.peer_ready else theme.MUTED
        left = area.x + MARGIN
        canvas.text(words, (left, area.centery), colour=colour, face=Face.TEXT, fit=ping.x - left - MARGIN)

    def _show_controls(self) -> None:
        app, context = self.app, self.play.context
        change = Button("Change the controls…", lambda: app.open(ControlsMenu(context)))
        app.open(Dialog(app, "Controls", lambda: [*control_rows(context), change], width=900))

    def back(self) -> None:
        if self.session.ending:
            self.play.close()
        else:
            confirm_leaving(self.play)


class NetworkPause(Dialog):
    def __init__(self, play: NetworkPlay) -> None:
        super().__init__(play.app, "Paused for both", width=520)
        self.play = play

    def rows(self) -> Sequence[Row]:
        app, play = self.app, self.play
        return [
            Button("Resume", self.close),
            Button("Controls", lambda: app.open(ControlsMenu(play.context))),
            Button("Settings", lambda: app.open(PreferencesMenu(app))),
            Button("Leave", lambda: confirm_leaving(play)),
        ]

    def handle(self, event: Event) -> None:
        if asks_for_pause(self.play.context, event):
            self.close()
        else:
            super().handle(event)


def confirm_leaving(play: NetworkPlay) -> None:
    words = f"This ends the game for {play.player.session.peer_name} too."
    play.app.open(Confirm(play.app, "Leave?", words, "Leave", play.close))
