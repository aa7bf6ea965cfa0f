"""Rows for a narrow panel, whose words wrap."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from pygame import FRect

from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.theme import Rgb
from coverdisk.shell.widgets.rows import MARGIN, Row
from coverdisk.shell.widgets.textfield import TextField

SIZE: Final = 21
_INDENT: Final = 30


@dataclass(eq=False)
class Press(Row):
    """Looks like a button even without the focus, since a pupil is told to press it."""

    action: Callable[[], object]
    done: bool = False

    def measure(self, canvas: Canvas, width: float) -> float:
        return 50

    def accept(self) -> None:
        self.action()

    def draw(self, canvas: Canvas, area: FRect, ink: Rgb, accent: Rgb) -> None:
        if ink != theme.INK:
            face = area.inflate(-12, -8)
            canvas.box(face, theme.LINE if self.done else accent, 12, outline=1.5)
            ink = theme.MUTED if self.done else ink
        words = f"✓ {self.label}" if self.done else self.label
        canvas.text(words, area.center, 23, ink, "center", fit=area.width - 2 * MARGIN)


@dataclass(eq=False)
class AnswerChoice(Row):
    """One of several answers."""

    action: Callable[[], object]
    chosen: bool

    def measure(self, canvas: Canvas, width: float) -> float:
        return canvas.paragraph_height(self.label, width - 2 * MARGIN - _INDENT, SIZE) + 14

    def accept(self) -> None:
        self.action()

    def draw(self, canvas: Canvas, area: FRect, ink: Rgb, accent: Rgb) -> None:
        centre = (area.x + MARGIN + 9, area.y + 20)
        canvas.circle(centre, 10, ink, outline=2)
        if self.chosen:
            canvas.circle(centre, 6, accent)
        at = (area.x + MARGIN + _INDENT, area.y + 6)
        canvas.paragraph(self.label, at, area.width - 2 * MARGIN - _INDENT, SIZE, ink)


@dataclass(eq=False)
class AnswerBox(Row):
    """`label` shows while it is empty."""

    field: TextField
    action: Callable[[], object]
    is_typing: Callable[[], bool]

    def accept(self) -> None:
        self.action()

    def draw(self, canvas: Canvas, area: FRect, ink: Rgb, accent: Rgb) -> None:
        box = self.field.area = area.inflate(-12, -16)
        self.field.draw(canvas, accent, self.is_typing())
        if not self.field.text:
            canvas.text(self.label, (box.x + 22, box.y + 23), SIZE, theme.LINE, fit=box.width - 30)
