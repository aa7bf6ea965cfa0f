"""A scrolling column of rows, one of which has the focus."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import accumulate, takewhile

from pygame import FRect

from coverdisk.shell import chimes, theme
from coverdisk.shell.app import App
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.devices import Event, Kind, Nav
from coverdisk.shell.widgets.rows import Button, Row

_BAR = 18  # the width kept for the scroll bar
_NOTCH = 60
_PAGE = 8  # rows
_STEPS = {Nav.UP: -1, Nav.DOWN: 1, Nav.PAGE_UP: -_PAGE, Nav.PAGE_DOWN: _PAGE}


class RowList:
    """With several `columns`, the buttons that end the list stand side by side, and read downward."""

    def __init__(self, app: App, area: FRect, rows: Sequence[Row] = (), columns: int = 1) -> None:
        self.app = app
        self.area = area
        self.columns = columns
        self.rows: Sequence[Row] = ()
        self.focus = 0
        self.height = 0.0
        """Of all the rows, whether or not they are in view."""
        self._scroll = 0.0
        self._places: list[FRect] = []
        """Of each row: down in units from the first, and across in shares of the width."""
        self._stops: list[int] = []
        """The rows that can take the focus."""
        self._held: tuple[Row, FRect] | None = None
        """The row that is being dragged. It may have had the list replaced since."""
        self._on_bar = False
        self.set_rows(rows)

    @property
    def focused(self) -> Row | None:
        return self.rows[self.focus] if self.rows and self.rows[self.focus].focusable else None

    def set_rows(self, rows: Sequence[Row]) -> None:
        """Replace the rows. The focus stays as near as it can to where it was."""
        self.rows = rows
        self._stops = [index for index, row in enumerate(rows) if row.focusable]
        self._lay_out(self.app.display.canvas)
        self.focus = min(self._stops, key=lambda stop: abs(stop - self.focus), default=0)

    def measure(self, canvas: Canvas) -> None:
        """Follow changes in the heights of the rows in view."""
        width = self.area.width - _BAR
        if any(
            abs(self.rows[n].measure(canvas, width) - self._places[n].height) > 0.1 for n in self._in_view()
        ):
            self._lay_out(canvas)
        self._scroll_to(self._scroll)

    def area_of(self, index: int) -> FRect:
        place, width = self._places[index], self.area.width - (_BAR if self._overflow else 0)
        top = self.area.y + place.y - self._scroll
        return FRect(self.area.x + place.x * width, top, place.width * width, place.height)

    def move_to(self, index: int) -> None:
        """Give a row the focus, and bring it into view with its neighbours."""
        self._set_focus(index)
        place = self._places[index]
        self._scroll_to(min(max(self._scroll, place.bottom + _NOTCH - self.area.height), place.top - _NOTCH))

    def _lay_out(self, canvas: Canvas) -> None:
        heights = [row.measure(canvas, self.area.width - _BAR) for row in self.rows]
        buttons = sum(1 for _ in takewhile(lambda row: isinstance(row, Button), reversed(self.rows)))
        first, lines = len(heights) - buttons, max(1, math.ceil(buttons / self.columns))
        self._places = _stacked(heights[:first], 0, 0, 1)
        top, share = sum(heights[:first]), 1 / self.columns
        for column, start in enumerate(range(first, len(heights), lines)):
            self._places += _stacked(heights[start : start + lines], column * share, top, share)
        self.height = max((place.bottom for place in self._places), default=0)
        self._scroll_to(self._scroll)

    def _in_view(self) -> list[int]:
        return FRect(0, self._scroll, 1, self.area.height).collidelistall(self._places)

    def handle(self, event: Event) -> bool:
        """Returns whether the event was for the list."""
        for index, row in enumerate(self.rows if event.pressed(event.button) else ()):
            if isinstance(row, Button) and (row.shortcut or row.key) and event.pressed(*row.buttons):
                self.move_to(index)
                return self._accept(row)
        if event.pressed("home", "end") and self._stops:
            self.move_to(self._stops[0 if event.button == "home" else -1])
            return True
        if event.nav in _STEPS:
            self._step(_STEPS[event.nav], wrap=not event.repeat)
            return True
        if event.nav in (Nav.LEFT, Nav.RIGHT) and self.focused:
            way = -1 if event.nav is Nav.LEFT else 1
            used = self.focused.adjust(way)
            if used:
                self.app.speaker.play(chimes.move)
            return used or self._cross(way)
        if event.nav is Nav.ACCEPT and self.focused:
            return self._accept(self.focused)
        return self._point(event)

    def _cross(self, way: int) -> bool:
        """Go to the nearest row of the next column, if there is one."""
        here = self._places[self.focus]
        beside = [n for n in self._in_view() if round((self._places[n].x - here.x) * self.columns) == way]
        if beside := [n for n in beside if self._places[n].width == here.width]:
            self.move_to(min(beside, key=lambda n: abs(self._places[n].y - here.y)))
        return bool(beside)

    def _accept(self, row: Row) -> bool:
        self.app.speaker.play(chimes.accept)
        row.accept()
        return True

    def _point(self, event: Event) -> bool:
        x, y = event.position
        if event.kind is Kind.RELEASE and event.button == "mouse_left":
            self._held, self._on_bar = None, False
        inside = self.area.collidepoint(x, y)
        if event.clicked:
            self._held = None
            self._on_bar = inside and bool(self._overflow) and x > self.area.right - _BAR
        dragging = event.kind is Kind.MOTION and self.app.devices.held("mouse_left")
        if self._on_bar and (dragging or event.clicked):
            self._scroll_to((y - self.area.y) / self.area.height * self.height - self.area.height / 2)
        elif dragging and self._held:
            row, area = self._held
            row.drag(x, area)
        elif event.kind is Kind.WHEEL and inside:
            self._scroll_to(self._scroll - event.delta[1] * _NOTCH)
        elif (event.kind is Kind.MOTION or event.clicked) and (index := self._under((x, y))) is not None:
            self._set_focus(index)
            if event.clicked:
                self._held = self.rows[index], self.area_of(index)
                self.app.speaker.play(chimes.accept)
                self.rows[index].click(x, self.area_of(index))
        else:
            return False
        return True

    def _under(self, point: Point) -> int | None:
        if not self.area.collidepoint(point):
            return None
        under = (n for n in self._in_view() if self.rows[n].focusable and self.area_of(n).collidepoint(point))
        return next(under, None)

    def _step(self, by: int, wrap: bool) -> None:
        """Text between and beyond the focusable rows scrolls past before the focus leaves it behind."""
        stops, before = self._stops, self._scroll
        place = stops.index(self.focus) + by if stops else -1
        if 0 <= place < len(stops):
            self.move_to(stops[place])
            return
        self._scroll_to(before + by * _NOTCH)
        if stops and abs(by) > 1:
            self.move_to(stops[0 if by < 0 else -1])
        elif stops and wrap and self._scroll == before:
            self.move_to(stops[place % len(stops)])

    def _set_focus(self, index: int) -> None:
        if index != self.focus:
            self.focus = index
            self.app.speaker.play(chimes.move)
            if on_focus := self.rows[index].on_focus:
                on_focus()

    @property
    def _overflow(self) -> float:
        return max(0.0, round(self.height - self.area.height))

    def _scroll_to(self, scroll: float) -> None:
        self._scroll = min(max(0.0, scroll), self._overflow)

    def draw(self, canvas: Canvas, active: bool = True) -> None:
        """When not `active`, no row shows the focus."""
        accent = self.app.accent
        with canvas.clipped(self.area):
            for index in self._in_view():
                row, area = self.rows[index], self.area_of(index)
                if self._places[index].width < 1:
                    area.inflate_ip(-8, 0)
                    canvas.box(area.inflate(0, -6), theme.RAISED, 12)
                if active and row is self.focused:
                    canvas.box(area.inflate(0, -2 if area.height < 40 else -6), accent, 12)
                    row.draw(canvas, area, theme.INK, theme.blend(theme.INK, accent, 0.22))
                else:
                    row.draw(canvas, area, theme.PAPER, accent)
        if self._overflow:
            bar = FRect(self.area.right - 9, self.area.y, 7, self.area.height)
            share = self.area.height / self.height
            canvas.box(bar, (*theme.WHITE, 24), 4)
            canvas.box(
                (bar.x, bar.y + self._scroll * share, bar.width, max(8, bar.height * share)), theme.MUTED, 4
            )


def _stacked(heights: Sequence[float], left: float, top: float, width: float) -> list[FRect]:
    return [
        FRect(left, y, width, height)
        for y, height in zip(accumulate(heights, initial=top), heights, strict=False)
    ]
