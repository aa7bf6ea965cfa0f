"""Rows of small buttons for the mouse. Each shows the key or pad button that does the same."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from pygame import FRect

from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.theme import Rgb


@dataclass(frozen=True)
class Key:
    label: str
    action: Callable[[], object] | None
    """None makes it a plain label."""
    hint: str = ""
    width: float = 1
    """Its share of the row."""
    lit: bool = False


def places(area: FRect, keys: Sequence[Key]) -> Iterator[tuple[Key, FRect]]:
    unit, left = (area.width - 10) / sum(key.width for key in keys), area.x + 8
    for key in keys:
        yield key, FRect(left, area.y + 7, key.width * unit - 6, area.height - 14)
        left += key.width * unit


def draw(canvas: Canvas, placed: Sequence[tuple[Key, FRect]], pointer: Point, accent: Rgb) -> None:
    for key, area in placed:
        if key.action:
            canvas.box(
                area, accent if key.lit else theme.LINE if area.collidepoint(pointer) else theme.RAISED, 10
            )
        label, hint = canvas.text_width(key.label, 21), canvas.text_width(key.hint, theme.SMALL) + 7
        ink = theme.INK if key.lit else theme.PAPER
        if key.hint and label + hint < area.width - 8:
            left = area.centerx - (label + hint) / 2
            canvas.text(key.label, (left, area.centery), 21, ink)
            canvas.text(
                key.hint,
                (left + label + 7, area.centery),
                theme.SMALL,
                theme.blend(ink, accent, 0.4) if key.lit else accent,
            )
        else:
            canvas.text(key.label, area.center, 21, ink, "center", fit=area.width - 8)
