"""How each shape is painted: facing right, on a canvas of 100 x 100, with a body of about radius 40."""

import math
from collections.abc import Callable
from typing import Final, Literal, NamedTuple

from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.theme import Rgb

MIDDLE: Final = (50, 50)


def _round(degrees: float, reach: float) -> Point:
    return 50 + reach * math.cos(math.radians(degrees)), 50 + reach * math.sin(math.radians(degrees))


def _dark(colour: Rgb, share: float = 0.35) -> Rgb:
    return theme.blend(colour, theme.BLACK, share)


def _light(colour: Rgb, share: float = 0.45) -> Rgb:
    return theme.blend(colour, theme.WHITE, share)


def _eyes(canvas: Canvas, x: float, apart: float, radius: float) -> None:
    for y in (50 - apart, 50 + apart):
        canvas.circle((x, y), radius, theme.WHITE)
        canvas.circle((x + radius / 3, y), radius * 0.55, theme.INK)


def _circle(canvas: Canvas, colour: Rgb) -> None:
    art.ball(canvas, MIDDLE, 40, colour, 0.45)
    canvas.circle(MIDDLE, 40, _light(colour), outline=4)


def _wheel(canvas: Canvas, colour: Rgb) -> None:
    canvas.circle(MIDDLE, 38, (*_dark(colour, 0.7), 170))
    for spoke in range(6):
        canvas.line(MIDDLE, _round(60 * spoke, 35), colour, 7)
    canvas.circle(MIDDLE, 40, colour, outline=9)
    canvas.circle(MIDDLE, 40, _light(colour), outline=3)
    art.ball(canvas, MIDDLE, 12, _light(colour, 0.3))


def _flower(canvas: Canvas, colour: Rgb) -> None:
    for petal in range(7):
        art.ball(canvas, _round(360 * petal / 7, 26), 14.5, colour, 0.2)
    canvas.circle(MIDDLE, 19, _dark(colour, 0.45))
    art.ball(canvas, MIDDLE, 12, _light(colour, 0.55), 0.3)


def _fish(canvas: Canvas, colour: Rgb) -> None:
    canvas.polygon([(34, 50), (7, 27), (14, 50), (7, 73)], _light(colour, 0.2))
    canvas.polygon([(66, 50), (40, 12), (44, 50), (40, 88)], _dark(colour, 0.15))
    for step in range(5):
        canvas.ellipse((59 + step, 50), (35 - 4 * step, 26 - 4.5 * step), _light(colour, 0.09 * step))
    _eyes(canvas, 75, 13, 8)


def _jaws(canvas: Canvas, colour: Rgb) -> None:
    for spine in range(90, 271, 30):
        canvas.polygon(
            [_round(spine - 13, 36), _round(spine, 49), _round(spine + 13, 36)], _dark(colour, 0.2)
        )
    art.ball(canvas, MIDDLE, 40, colour, 0.35)
    canvas.polygon([(52, 50), *(_round(angle, 40) for angle in range(-36, 37, 9))], (50, 8, 14))
    for side in (-1, 1):
        for x in (63, 73):
            lip = 50 + side * (x - 52) * 0.78
            canvas.polygon([(x, lip), (x + 9, lip + side * 7), (x + 8, lip - side * 6)], theme.WHITE)
    _eyes(canvas, 47, 19, 10)


def _star(canvas: Canvas, colour: Rgb) -> None:
    for tip in range(0, 360, 72):
        for side, shade in ((-36, _light(colour, 0.25)), (36, _dark(colour, 0.2))):
            canvas.polygon([MIDDLE, _round(tip, 47), _round(tip + side, 21)], shade)
    art.ball(canvas, MIDDLE, 10, _light(colour))


def _dot(canvas: Canvas, colour: Rgb) -> None:
    art.glow(canvas, MIDDLE, (50, 50), (*colour, 255))
    art.ball(canvas, MIDDLE, 32, _light(colour, 0.15))


def _fountain(canvas: Canvas, colour: Rgb) -> None:
    for radius, opacity in ((44, 60), (28, 100)):
        canvas.circle(MIDDLE, radius, (*colour, opacity), outline=6)
    canvas.circle(MIDDLE, 11, (*colour, 170))


def _seed(canvas: Canvas, colour: Rgb) -> None:
    canvas.ellipse((40, 50), (38, 12), (*colour, 120))
    art.ball(canvas, (66, 50), 24, _light(colour))


def _mirrored(canvas: Canvas, outline: list[Point], colour: Rgb) -> None:
    """A polygon whose `y` is measured from the spine, on both sides of it."""
    for side in (-1, 1):
        canvas.polygon([(x, 50 + side * y) for x, y in outline], colour)


def _moth(canvas: Canvas, colour: Rgb) -> None:
    _mirrored(canvas, [(58, 0), (34, 32), (16, 26), (14, 10), (30, 0)], _dark(colour, 0.15))
    _mirrored(canvas, [(74, 2), (66, 26), (46, 46), (32, 38), (34, 16), (52, 0)], colour)
    _mirrored(canvas, [(78, 1), (95, 15), (93, 18), (76, 4)], _dark(colour))
    for side in (-1, 1):
        canvas.circle((50, 50 + side * 26), 5, _dark(colour, 0.3))
    canvas.ellipse((54, 50), (28, 7), _dark(colour, 0.3))


def _bird(canvas: Canvas, colour: Rgb) -> None:
    _mirrored(canvas, [(36, 4), (4, 15), (14, 0), (36, 0)], _dark(colour, 0.2))
    _mirrored(canvas, [(68, 4), (62, 26), (30, 48), (42, 24), (42, 4)], _dark(colour, 0.1))
    _mirrored(canvas, [(82, 5), (98, 0), (82, 0)], theme.AMBER)
    canvas.ellipse((54, 50), (28, 11), _light(colour, 0.2))
    art.ball(canvas, (76, 50), 11, _light(colour, 0.2), 0.2)
    _eyes(canvas, 78, 6, 4)


def _beetle(canvas: Canvas, colour: Rgb) -> None:
    for hip, foot in ((32, 18), (48, 48), (60, 76)):
        _mirrored(canvas, [(hip - 4, 20), (foot - 2, 42), (foot + 3, 42), (hip + 4, 20)], _dark(colour, 0.4))
    art.ball(canvas, (78, 50), 14, _dark(colour, 0.3), 0.2)
    art.ball(canvas, (44, 50), 31, colour, 0.5)
    canvas.line((14, 50), (74, 50), _dark(colour, 0.55), 3)


def _rabbit(canvas: Canvas, colour: Rgb) -> None:
    art.ball(canvas, (14, 50), 10, theme.WHITE, 0.1)
    art.ball(canvas, (42, 50), 26, _dark(colour, 0.08), 0.15)
    for side in (-1, 1):
        ear = (70, 50 + side * 9), (44, 50 + side * 26)
        canvas.line(*ear, _light(colour), 14)
        canvas.line(*ear, (240, 150, 160), 6)
    art.ball(canvas, (74, 50), 18, _light(colour, 0.25), 0.15)
    _eyes(canvas, 80, 9, 5)


def _fox(canvas: Canvas, colour: Rgb) -> None:
    canvas.ellipse((19, 50), (17, 11), _dark(colour, 0.12))
    _mirrored(canvas, [(1, 0), (10, 9), (14, 0)], theme.WHITE)
    canvas.ellipse((50, 50), (22, 15), colour)
    _mirrored(canvas, [(72, 4), (54, 28), (76, 18)], _dark(colour, 0.45))
    _mirrored(canvas, [(62, 0), (66, 15), (77, 18), (97, 0)], _light(colour, 0.2))
    canvas.circle((95, 50), 4, theme.INK)
    _eyes(canvas, 79, 8, 4)


def _snail(canvas: Canvas, colour: Rgb) -> None:
    flesh = (190, 170, 130)
    _mirrored(canvas, [(84, 2), (96, 17), (92, 19), (80, 6)], flesh)
    canvas.ellipse((50, 50), (42, 12), flesh)
    art.ball(canvas, MIDDLE, 30, colour, 0.4)
    canvas.lines([_round(turn, turn / 28) for turn in range(40, 800, 20)], _dark(colour, 0.5), 4)


def _tuft(canvas: Canvas, colour: Rgb) -> None:
    for lean in (-44, 44, -24, 24, 0):
        tip = 50 + lean, 4 + abs(lean) * 0.7
        canvas.polygon([(40 + lean / 4, 92), tip, (60 + lean / 4, 92)], _dark(colour, abs(lean) / 150))


def _rod(canvas: Canvas, colour: Rgb) -> None:
    canvas.box((4, 28, 92, 44), _dark(colour, 0.25), 22)
    canvas.box((10, 33, 80, 34), colour, 17)
    canvas.box((24, 38, 44, 8), _light(colour), 4)


def _wrinkled(canvas: Canvas, colour: Rgb) -> None:
    rim = [_round(turn, 33 + 7 * math.sin(math.radians(7 * turn))) for turn in range(0, 360, 6)]
    canvas.polygon(rim, colour)
    canvas.lines(rim, _dark(colour), 3, closed=True)
    for turn in range(38, 360, 103):
        canvas.lines([_round(turn, 26), _round(turn + 25, 15), _round(turn, 5)], _dark(colour, 0.45), 4)


_DOT: Final = ((0, 0),)
_SQUARE: Final = ((0, 0), (1, 0), (0, 1), (1, 1))
_LARGE: Final = tuple((x, y) for x in (-1, 0, 1) for y in (-1, 0, 1))
_CORNERS: Final = ((-1, -1), (1, -1), (-1, 1), (1, 1))


class ShapeArt(NamedTuple):
    paint: Callable[[Canvas, Rgb], None]
    turns: Literal["never", "ahead", "spinning"] = "ahead"
    mark: tuple[tuple[int, int], ...] = _SQUARE
    """The pixels that stand for it from far away."""
    scenery: bool = False
    """Whether it is faint from far away, and has no shadow."""


SHAPES: Final = {
    "circle": ShapeArt(_circle, "never"),
    "wheel": ShapeArt(_wheel, "spinning"),
    "flower": ShapeArt(_flower, "spinning", ((0, 0), (-1, 0), (1, 0), (0, -1), (0, 1))),
    "fish": ShapeArt(_fish, mark=((-1, 0), (0, 0), (1, 0), (2, 0), (0, 1), (1, 1))),
    "jaws": ShapeArt(_jaws, mark=_LARGE),
    "star": ShapeArt(_star, "spinning", ((0, 0), *_CORNERS)),
    "dot": ShapeArt(_dot, "never", _DOT, scenery=True),
    "fountain": ShapeArt(_fountain, "never", _CORNERS, scenery=True),
    "moth": ShapeArt(_moth),
    "bird": ShapeArt(_bird, mark=_LARGE),
    "beetle": ShapeArt(_beetle),
    "rabbit": ShapeArt(_rabbit),
    "fox": ShapeArt(_fox, mark=_LARGE),
    "snail": ShapeArt(_snail),
    "tuft": ShapeArt(_tuft, "never", _DOT, scenery=True),
    "rod": ShapeArt(_rod),
    "wrinkled": ShapeArt(_wrinkled, "never"),
    "seed": ShapeArt(_seed, mark=_DOT),
}
