"""What stands over a network game: the lobby, which also gives the result, and the pause menu."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pygame import FRect

from coverdisk.core.replay import Replay
from coverdisk.games.slam.online.meeting import Meeting
from coverdisk.games.slam.online.plan import host_rows
from coverdisk.games.slam.online.terms import milliseconds
from coverdisk.games.slam.options import table_of
from coverdisk.games.slam.rules.constants import TICK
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


class _Fact(Button):
    """A term of the match, which the guest can only read."""

    focusable = False

    def __init__(self, label: str, value: str) -> None:
        super().__init__(label, lambda: None, value, height=42)

    def draw(self, canvas: Canvas, area: FRect, ink: theme.Rgb, accent: theme.Rgb) -> None:
        super().draw(canvas, area, theme.MUTED, ink)


class Lobby(Dialog):
    def __init__(self, meeting: Meeting, hang_up: Callable[[], None]) -> None:
        super().__init__(meeting.context.app, "", width=760)
        self.meeting, self.session, self._hang_up = meeting, meeting.session, hang_up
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
        focused, self._shown, self.title = self.list.focused, self._news, self.meeting.headline
        super().refresh()
        labels = [row.label for row in self.list.rows]
        if focused and focused.label in labels:
            self.list.focus = labels.index(focused.label)

    def rows(self) -> Sequence[Row]:
        meeting, session, rows = self.meeting, self.session, list[Row]()
        if session.ending:
            rows.append(Note(meeting.farewell))
        else:
            rows += [
                Picture("", self._draw_standing, height=46),
                Button(self._verb, self._get_ready, lambda: "Waiting…" if session.ready else ""),
                *(
                    host_rows(meeting.context, meeting.plan, session)
                    if session.seat == HOST
                    else self._terms()
                ),
                Button("Controls", self._show_controls),
            ]
        if match := meeting.finished:
            rows.append(
                Button(
                    "Watch the replay", lambda: self.app.open(ReplayViewer(meeting.context, Replay.of(match)))
                )
            )
        return [*rows, Button("Leave", self._hang_up)]

    @property
    def _verb(self) -> str:
        return "Rematch" if self.meeting.finished else "Start"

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
        ping = canvas.text(self.meeting.ping, right, colour=theme.MUTED, anchor="midright", face=Face.TEXT)
        wish = "wants a rematch" if self.meeting.finished else "is ready"
        words = self.meeting.silence or f"{session.peer_name} {wish if session.peer_ready else 'is here'}"
        colour = self.app.accent if session.peer_ready else theme.MUTED
        left = area.x + MARGIN
        canvas.text(words, (left, area.centery), colour=colour, face=Face.TEXT, fit=ping.x - left - MARGIN)

    def _show_controls(self) -> None:
        app, context = self.app, self.meeting.context
        change = Button("Change the controls…", lambda: app.open(ControlsMenu(context)))
        app.open(Dialog(app, "Controls", lambda: [*control_rows(context), change], width=900))

    def back(self) -> None:
        if self.session.ending:
            self._hang_up()
        else:
            confirm_leaving(self.meeting, self._hang_up)


class NetworkPause(Dialog):
    def __init__(self, meeting: Meeting, hang_up: Callable[[], None]) -> None:
        super().__init__(meeting.context.app, "Paused for both", width=520)
        self.meeting, self._hang_up = meeting, hang_up

    def rows(self) -> Sequence[Row]:
        app, meeting = self.app, self.meeting
        return [
            Button("Resume", self.close),
            Button("Controls", lambda: app.open(ControlsMenu(meeting.context))),
            Button("Settings", lambda: app.open(PreferencesMenu(app))),
            Button("Leave", lambda: confirm_leaving(meeting, self._hang_up)),
        ]

    def handle(self, event: Event) -> None:
        if asks_for_pause(self.meeting.context, event):
            self.close()
        else:
            super().handle(event)


def confirm_leaving(meeting: Meeting, hang_up: Callable[[], None]) -> None:
    words = f"This ends the game for {meeting.session.peer_name} too."
    meeting.context.app.open(Confirm(meeting.context.app, "Leave?", words, "Leave", hang_up))
