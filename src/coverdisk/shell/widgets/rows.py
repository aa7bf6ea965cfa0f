"""The rows that menus are made of. Each works by keys, pad and mouse."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Generic, TypeVar

from pygame import FRect

from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.controls import label_of
from coverdisk.shell.theme import Face, Rgb
from coverdisk.shell.widgets.scale import Scale

T = TypeVar("T")

MARGIN = 18
_FIGURE = 72  # the width of a slider's number
_KNOB = 11  # a slider's radius
_VALUE_SHARE = 0.52  # of a row's width


@dataclass(eq=False)
class Row:
    label: str
    _: KW_ONLY
    help: str = ""
    height: float = 54
    on_focus: Callable[[], object] | None = None

    focusable: ClassVar[bool] = True

    def measure(self, canvas: Canvas, width: float) -> float:
        return self.height

    def accept(self) -> None:
        """Enter, or the pad's A."""

    def adjust(self, way: int) -> bool:
        """Left or right. Returns whether the row has a use for it."""
        return False

    def click(self, x: float, area: FRect) -> None:
        self.accept()

    def drag(self, x: float, area: FRect) -> None:
        """The pointer has moved since a click on this row, with the button still down."""

    def draw(self, canvas: Canvas, area: FRect, ink: Rgb, accent: Rgb) -> None:
        """`ink` and `accent` suit the row's background, which differs when it has the focus."""
        room = area.width * (1 - _VALUE_SHARE) - MARGIN - 6
        canvas.text(self.label, (area.x + MARGIN, area.centery), colour=ink, fit=room)


def _value_area(area: FRect) -> FRect:
    width = area.width * _VALUE_SHARE - MARGIN
    return FRect(area.right - MARGIN - width, area.y, width, area.height)


@dataclass(eq=False)
class Note(Row):
    """Wrapped text that takes no focus."""

    colour: Rgb = theme.PAPER
    size: float = theme.BODY

    focusable = False

    def measure(self, canvas: Canvas, width: float) -> float:
        self._width = width - 2 * MARGIN  # it is drawn as measured, whether or not the list has a scroll bar
        return canvas.paragraph_height(self.label, self._width, self.size) + 16

    def draw(self, canvas: Canvas, area: FRect, ink: Rgb, accent: Rgb) -> None:
        canvas.paragraph(self.label, (area.x + MARGIN, area.y + 4), self._width, self.size, self.colour)


@dataclass(eq=False)
class Heading(Row):
    focusable = False

    def draw(self, canvas: Canvas, area: FRect, ink: Rgb, accent: Rgb) -> None:
        at = (area.x + MARGIN, area.bottom - 20)
        canvas.text(self.label, at, 27, accent, face=Face.DISPLAY, fit=area.width - 2 * MARGIN)


@dataclass(eq=False)
class Picture(Row):
    """Whatever `paint(canvas, area)` draws. It takes no focus."""

    paint: Callable[[Canvas, FRect], None]

    focusable = False

    def draw(self, canvas: Canvas, area: FRect, ink: Rgb, accent: Rgb) -> None:
        self.paint(canvas, area)


@dataclass(eq=False)
class Button(Row):
    action: Callable[[], object]
    value: str | Callable[[], str] = ""
    """Shown at the right."""
    shortcut: str = ""
    """A key that chooses this row at once. It is shown before the label."""
    key: str = ""
    """The same, for a key that is shown on its cap at the right. Named as in `devices`."""

    @property
    def buttons(self) -> list[str]:
        """Those that choose it at once."""
        shortcut = f"letter_{self.shortcut}" if self.shortcut.isalpha() else self.shortcut
        return [button for button in (shortcut, self.key) if button]

    def accept(self) -> None:
        self.action()

    def draw(self, canvas: Canvas, area: FRect, ink: Rgb, accent: Rgb) -> None:
        left, right = area.x + MARGIN, area.right - MARGIN
        if self.shortcut:
            canvas.text(self.shortcut.upper(), (left + 10, area.centery), 27, accent, "center", Face.DISPLAY)
            left += 42
        if self.key:
            right = art.keycap(canvas, label_of(self.key), (right - 31, area.centery - 1)).x - 14
        if value := self.value() if callable(self.value) else self.value:
            room = max(_value_area(area).width, right - left - canvas.text_width(self.label) - 24)
            right = (
                canvas.text(value, (right, area.centery), colour=accent, anchor="midright", fit=room).x - 12
            )
        canvas.text(self.label, (left, area.centery), colour=ink, fit=right - left)


@dataclass(eq=False)
class Cells(Row):
    """A row of a table. Each column is (share of the width, whether it is set to the right)."""

    cells: Sequence[str | Callable[[], str]]
    columns: Sequence[tuple[float, bool]]
    action: Callable[[], object] = lambda: None
    size: float = theme.BODY

    def accept(self) -> None:
        self.action()

    def draw(self, canvas: Canvas, area: FRect, ink: Rgb, accent: Rgb) -> None:
        left, size = area.x + MARGIN, min(self.size, area.height - 4)
        for cell, (share, to_right) in zip(self.cells, self.columns, strict=True):
            text = cell() if callable(cell) else cell
            width = share * (area.width - 2 * MARGIN)
            if to_right:
                canvas.text(text, (left + width - 14, area.centery), size, ink, "midright", fit=width - 14)
            else:
                canvas.text(text, (left + 6, area.centery), size, ink, fit=width - 14)
            left += width


@dataclass(eq=False)
class ColumnHeadings(Cells):
    focusable = False

    def draw(self, canvas: Canvas, area: FRect, ink: Rgb, accent: Rgb) -> None:
        super().draw(canvas, area, accent, accent)


@dataclass(eq=False)
class Toggle(Row):
    get: Callable[[], bool]
    set: Callable[[bool], object]

    def accept(self) -> None:
        self.set(not self.get())

    def adjust(self, way: int) -> bool:
        self.accept()
        return True

    def draw(self, canvas: Canvas, area: FRect, ink: Rgb, accent: Rgb) -> None:
        on = self.get()
        track = FRect(area.right - MARGIN - 58, area.centery - 14, 58, 28)
        canvas.text(self.label, (area.x + MARGIN, area.centery), colour=ink, fit=area.width - 160)
        canvas.text("On" if on else "Off", (track.x - 12, area.centery), colour=ink, anchor="midright")
        canvas.box(track, accent if on else (*ink, 60), 14)
        canvas.circle((track.right - 14 if on else track.x + 14, area.centery), 10, theme.WHITE)


@dataclass(eq=False)
class Choice(Row, Generic[T]):
    choices: Mapping[T, str]
    """Each value, with the words for it."""
    get: Callable[[], T]
    set: Callable[[T], object]

    def accept(self) -> None:
        self.adjust(1)

    def adjust(self, way: int) -> bool:
        if values := list(self.choices):
            now = self.get()
            self.set(values[(values.index(now) + way) % len(values) if now in values else 0])
        return True

    def click(self, x: float, area: FRect) -> None:
        value = _value_area(area)
        self.adjust(-1 if value.x - 12 <= x < value.x + value.width / 3 else 1)

    def draw(self, canvas: Canvas, area: FRect, ink: Rgb, accent: Rgb) -> None:
        super().draw(canvas, area, ink, accent)
        value, now = _value_area(area), self.get()
        words = next((words for choice, words in self.choices.items() if choice == now), str(now))
        canvas.text("◀", value.midleft, 18, accent)
        canvas.text("▶", value.midright, 18, accent, "midright")
        canvas.text(words, value.center, colour=ink, anchor="center", fit=value.width - 52)


@dataclass(eq=False)
class Slider(Row):
    low: float
    high: float
    get: Callable[[], float]
    set: Callable[[Any], object]
    """Is given whole numbers if `low` and `step` are whole."""
    step: float = 1
    type_in: Callable[[], object] = lambda: None
    """Asks for an exact value."""
    _grip: float | None = None
    """While the knob is held: how far from its middle the pointer took it."""

    def accept(self) -> None:
        self.type_in()

    def adjust(self, way: int) -> bool:
        self._move_to(self._scale.next_to(self.get(), way))
        return True

    def click(self, x: float, area: FRect) -> None:
        track = self._track(area)
        off_centre = x - track.x - track.width * self._scale.share_of(self.get())
        if abs(off_centre) <= _KNOB:
            self._grip = off_centre
        elif track.x - 14 <= x <= track.right + 14:
            self._grip = 0
            self.drag(x, area)
        else:
            self._grip = None
            if x > track.right:
                self.type_in()

    def drag(self, x: float, area: FRect) -> None:
        if self._grip is not None:
            track = self._track(area)
            self._move_to(self._scale.value_at((x - self._grip - track.x) / track.width))

    @property
    def _scale(self) -> Scale:
        return Scale(self.low, self.high, self.step)

    def _move_to(self, value: float) -> None:
        if value != self.get():
            self.set(value)

    def _track(self, area: FRect) -> FRect:
        value = _value_area(area)
        return FRect(value.x + 10, area.centery - 4, value.width - 20 - _FIGURE, 8)

    def draw(self, canvas: Canvas, area: FRect, ink: Rgb, accent: Rgb) -> None:
        super().draw(canvas, area, ink, accent)
        track, value = self._track(area), self.get()
        filled = track.width * self._scale.share_of(value)
        canvas.box(track, (*ink, 60), 4)
        canvas.box((track.x, track.y, filled, track.height), accent, 4)
        canvas.circle((track.x + filled, track.centery), _KNOB, ink)
        canvas.text(
            f"{value:.7g}",
            (area.right - MARGIN, area.centery),
            colour=ink,
            anchor="midright",
            fit=_FIGURE,
        )


@dataclass(eq=False)
class Swatch(Row):
    get: Callable[[], Rgb]
    action: Callable[[], object]

    def accept(self) -> None:
        self.action()

    def draw(self, canvas: Canvas, area: FRect, ink: Rgb, accent: Rgb) -> None:
        patch = FRect(area.right - MARGIN - 72, area.centery - 15, 72, 30)
        canvas.text(self.label, (area.x + MARGIN, area.centery), colour=ink, fit=area.width - 130)
        canvas.box(patch, self.get(), 8)
        canvas.box(patch, ink, 8, outline=2)
