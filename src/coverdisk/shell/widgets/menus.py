"""Screens made of rows: a whole page, and a dialog over another screen."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

from pygame import FRect

from coverdisk.shell import art, chimes, theme
from coverdisk.shell.app import App
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.devices import Event, Nav
from coverdisk.shell.screen import Screen
from coverdisk.shell.theme import Face
from coverdisk.shell.widgets.rowlist import RowList
from coverdisk.shell.widgets.rows import MARGIN, Row

Rows: TypeAlias = Sequence[Row] | Callable[[], Sequence[Row]]
"""Rows, or a function that makes them afresh each time that the screen comes to the top."""

BACK = FRect(48, 734, 150, 48)


def draw_heading(canvas: Canvas, app: App, title: str) -> None:
    """The background, title and Back button of a page. `wants_back` reads the button."""
    art.night(canvas, app.accent)
    canvas.text(title, (52, 66), theme.TITLE, theme.PAPER, face=face_for(title), fit=1170)
    draw_back(canvas, app)


def draw_back(canvas: Canvas, app: App) -> None:
    hovered = BACK.collidepoint(app.devices.position)
    canvas.box(BACK, theme.LINE if hovered else theme.RAISED, 12)
    pad = app.devices.using_pad
    cap = art.keycap(canvas, "B" if pad else "Esc", (BACK.x + 14, BACK.centery - 1), round_=pad)
    canvas.text("Back", ((cap.right + BACK.right) / 2, BACK.centery), anchor="center")


def wants_back(event: Event) -> bool:
    return event.nav is Nav.BACK or (event.clicked and BACK.collidepoint(event.position))


def face_for(title: str) -> Face:
    """The display face, unless the title has letters that it lacks."""
    return Face.DISPLAY if all(letter < "\u0100" or letter in "…–’" for letter in title) else Face.BOLD


class _Rows(Screen):
    def __init__(self, app: App, title: str, rows: Rows, area: FRect) -> None:
        super().__init__(app)
        self.title = title
        self.list = RowList(app, area)
        self._rows = rows

    def rows(self) -> Sequence[Row]:
        return self._rows() if callable(self._rows) else self._rows

    def refresh(self) -> None:
        self.list.set_rows(self.rows())

    def enter(self) -> None:
        self.refresh()

    def back(self) -> None:
        self.close()

    def handle(self, event: Event) -> None:
        if self._wants_back(event):
            self.app.speaker.play(chimes.back)
            self.back()
        else:
            self.list.handle(event)

    def _wants_back(self, event: Event) -> bool:
        return wants_back(event)

    @property
    def _help(self) -> str:
        return self.list.focused.help if self.list.focused else ""


class Menu(_Rows):
    """A page of rows. Pass the rows, or override `rows`. `aside` fills the space that they leave."""

    def __init__(
        self,
        app: App,
        title: str,
        rows: Rows = (),
        *,
        width: float | None = None,
        aside: Callable[[Canvas, FRect], None] | None = None,
    ) -> None:
        self._panel = FRect(48, 118, width or (540 if aside else 1184), 600)
        self._aside = aside
        super().__init__(app, title, rows, self._panel.inflate(-24, -24))

    def draw(self, canvas: Canvas) -> None:
        draw_heading(canvas, self.app, self.title)
        art.panel(canvas, self._panel)
        self.list.measure(canvas)
        self.list.draw(canvas)
        if self._aside:
            left = self._panel.right + 28
            self._aside(canvas, FRect(left, self._panel.y, 1232 - left, self._panel.height))
        top = BACK.centery - canvas.paragraph_height(self._help, 1000, 22) / 2
        canvas.paragraph(self._help, (BACK.right + 28, top), 1000, 22, theme.MUTED)


class Dialog(_Rows):
    """A panel of rows over the screen below. Place it `at` one side, not `dim`, for a live preview."""

    overlay = True
    badge = ""
    """A word or two that stands out beside the title."""

    def __init__(
        self,
        app: App,
        title: str,
        rows: Rows = (),
        *,
        width: float = 600,
        at: Point = (theme.WIDTH / 2, theme.HEIGHT / 2),
        dim: bool = True,
    ) -> None:
        super().__init__(app, title, rows, FRect(0, 0, width - 32, 0))
        self._at, self._dim = at, dim
        self._panel = FRect(0, 0, width, 0)

    def refresh(self) -> None:
        super().refresh()
        self._lay_out(self.app.display.canvas)

    def then(self, action: Callable[[], object]) -> Callable[[], None]:
        """An action for a button that closes this dialog first."""

        def close_and_act() -> None:
            self.close()
            action()

        return close_and_act

    def covers(self, point: Point) -> bool:
        return self._panel.collidepoint(point)

    @property
    def _cross(self) -> FRect:
        return FRect(self._panel.right - 62, self._panel.y + 22, 44, 44)

    def _wants_back(self, event: Event) -> bool:
        return event.nav is Nav.BACK or self._on_cross(event)

    def _on_cross(self, event: Event) -> bool:
        return event.clicked and self._cross.collidepoint(event.position)

    def _lay_out(self, canvas: Canvas) -> None:
        head, foot = 84, 76 if any(row.help for row in self.list.rows) else 18
        self.list.measure(canvas)
        self._panel.height = min(theme.HEIGHT - 40, head + self.list.height + foot)
        self._panel.center = self._at
        self._panel.clamp_ip((20, 20, theme.WIDTH - 40, theme.HEIGHT - 40))
        self.list.area.topleft = (self._panel.x + 16, self._panel.y + head)
        self.list.area.height = self._panel.height - head - foot
        self.list.measure(canvas)

    def draw(self, canvas: Canvas) -> None:
        self._lay_out(canvas)
        panel, left = self._panel, self.list.area.x + MARGIN
        if self._dim:
            canvas.fill((*theme.NIGHT, 150))
        art.panel(canvas, panel)
        right = self._cross.x - 8
        if self.badge:
            pill = FRect(0, 0, canvas.text_width(self.badge, 27, Face.DISPLAY) + 36, 44)
            pill.midright = (right - 6, self._cross.centery)
            canvas.box(pill, theme.AMBER, 22)
            canvas.text(self.badge, pill.center, 27, theme.INK, "center", Face.DISPLAY)
            right = pill.x - 12
        canvas.text(self.title, (left, panel.y + 46), 36, face=face_for(self.title), fit=right - left)
        hovered = self._cross.collidepoint(self.app.devices.position)
        canvas.circle(self._cross.center, 20, theme.LINE if hovered else theme.RAISED)
        canvas.text("×", self._cross.move(0, -2).center, 32, anchor="center")
        self.list.draw(canvas)
        with canvas.clipped(panel):
            canvas.paragraph(
                self._help, (left, panel.bottom - 68), panel.width - 68, theme.SMALL, theme.MUTED
            )
