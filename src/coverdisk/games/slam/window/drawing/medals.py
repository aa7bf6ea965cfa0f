"""The medals of the ladder."""

from typing import Final

from pygame import Vector2

from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas, Point

_METALS: Final = {"bronze": (205, 127, 66), "silver": (206, 214, 226), "gold": (255, 208, 56)}


def draw_medal(canvas: Canvas, medal: str, centre: Point, size: float) -> None:
    canvas.stamp(canvas.sprite(_paint, (size, size), medal), centre)


def _paint(canvas: Canvas, medal: str) -> None:
    canvas, metal, middle = Canvas(canvas.surface, (100, 100)), _METALS[medal], Vector2(50, 63)
    dark = theme.blend(metal, theme.BLACK, 0.4)
    canvas.polygon([(18, 1), (42, 1), (62, 40), (42, 44)], (63, 111, 208))
    canvas.polygon([(82, 1), (58, 1), (38, 40), (58, 44)], (216, 56, 62))
    canvas.circle((middle.x, middle.y), 35, dark)
    canvas.circle((middle.x, middle.y), 30, metal)
    star = [middle + Vector2(0, -9 if point % 2 else -22).rotate(36 * point) for point in range(10)]
    canvas.polygon([(x, y) for x, y in star], dark)
