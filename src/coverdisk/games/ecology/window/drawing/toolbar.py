"""Rows of small buttons for the mouse. Each shows the key or pad button that does the same."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pygame import FRect

from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.theme import Rgb


@dataclass(frozen=True)
class ToolButton:
    label: str
    action: str
    """The name of what it does. With none, it is a plain label."""
    hint: str = ""
    width: float = 1
    """Its share of the row."""
    lit: bool = False


def places(area: FRect, buttons: Sequence[ToolButton]) -> Iterator[tuple[ToolButton, FRect]]:
    unit, left = (area.width - 10) / sum(button.width for button in buttons), area.x + 8
    for button in buttons:
        yield button, FRect(left, area.y + 7, button.width * unit - 6, area.height - 14)
        left += button.width * unit


def draw(canvas: Canvas, placed: Sequence[tuple[ToolButton, FRect]], pointer: Point, accent: Rgb) -> None:
    for button, area in placed:
        if button.action:
            canvas.box(
                area, accent if button.lit else theme.LINE if area.collidepoint(pointer) else theme.RAISED, 10
            )
        label, hint = canvas.text_width(button.label, 21), canvas.text_width(button.hint, theme.SMALL) + 7
        ink = theme.INK if button.lit else theme.PAPER
        if button.hint and label + hint < area.width - 8:
            left = area.centerx - (label + hint) / 2
            canvas.text(button.label, (left, area.centery), 21, ink)
            canvas.text(
                button.hint,
                (left + label + 7, area.centery),
                theme.SMALL,
                theme.blend(ink, accent, 0.4) if button.lit else accent,
            )
        else:
            canvas.text(button.label, area.center, 21, ink, "center", fit=area.width - 8)
