"""The Foetid Forest, the snake and the bag, as pictures."""

import math
import random
from dataclasses import dataclass
from itertools import pairwise

from pygame import FRect, Vector2

from coverdisk.games.sneesnoo.rules.constants import BAG_HEIGHT, BAG_WIDTH, COLUMNS, ROWS, STRIKE_MARGIN
from coverdisk.games.sneesnoo.rules.state import Cell
from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.theme import Rgb

CELL_WIDTH, CELL_HEIGHT = 15.5, 31.0
FIELD = FRect(35.5, 24, COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT)
BAG_SIZE = (BAG_WIDTH * CELL_WIDTH, BAG_HEIGHT * CELL_HEIGHT)


@dataclass(frozen=True)
class Palette:
    floor: Rgb
    leaf: Rgb
    border: Rgb
    body: Rgb
    snee: Rgb
    snoo: Rgb
    bag: Rgb
    alert: Rgb = theme.AMBER

    def head(self, venomous: bool) -> Rgb:
        return self.snoo if venomous else self.snee


COLOUR = Palette(
    (9, 26, 22), (26, 78, 50), (46, 178, 170), (92, 208, 88), (240, 64, 52), (238, 70, 236), (226, 186, 116)
)
COLOUR_BLIND = Palette(
    (10, 22, 30),
    (24, 62, 76),
    (86, 180, 233),
    (0, 178, 130),
    (240, 160, 20),
    (236, 170, 255),
    (222, 214, 190),
)
MONOCHROME = Palette(
    (14, 14, 14),
    (50, 50, 50),
    (170, 170, 170),
    (150, 150, 150),
    (205, 205, 205),
    (255, 255, 255),
    (200, 200, 200),
    theme.WHITE,
)


def centre_of(cell: Cell) -> Point:
    return FIELD.x + (cell.x + 0.5) * CELL_WIDTH, FIELD.y + (cell.y + 0.5) * CELL_HEIGHT


def bag_area(bag: Cell) -> FRect:
    return FRect((FIELD.x + bag.x * CELL_WIDTH, FIELD.y + bag.y * CELL_HEIGHT), BAG_SIZE)


def paint_forest(canvas: Canvas, palette: Palette) -> None:
    """The floor is dim and the ferns keep to the edge, so that nothing competes with the snake."""
    dice, whole = random.Random(1987), canvas.bounds
    canvas.fill(theme.blend(palette.floor, theme.BLACK, 0.45))
    for _ in range(round(min(400, whole.width * whole.height / 9000))):
        root = (dice.uniform(whole.left, whole.right), dice.uniform(whole.top, whole.bottom))
        if not FRect(0, 0, theme.WIDTH, theme.HEIGHT).collidepoint(root):
            _fern(
                canvas,
                root,
                dice.uniform(0, 360),
                170,
                theme.blend(palette.floor, palette.leaf, dice.uniform(0.1, 0.6)),
            )
    canvas.box(
        (whole.x, FIELD.bottom, whole.width, theme.HEIGHT - FIELD.bottom),
        theme.blend(palette.floor, theme.BLACK, 0.45),
    )
    art.halo(canvas, FIELD, (*palette.border, 90), 10, 26)
    canvas.box(FIELD.inflate(14, 14), palette.border, 14)
    canvas.box(FIELD.inflate(4, 4), palette.floor, 9)
    with canvas.clipped(FIELD):
        art.glow(canvas, FIELD.center, (760, 460), (*palette.leaf, 96))
        for _ in range(130):
            at = Vector2(dice.uniform(FIELD.left, FIELD.right), dice.uniform(FIELD.top, FIELD.bottom))
            tip = at + Vector2(dice.uniform(16, 34), 0).rotate(dice.uniform(0, 360))
            _leaf(canvas, at, tip, theme.blend(palette.floor, palette.leaf, dice.uniform(0.15, 0.4)))
        for turn in range(0, 360, 12):
            outward = Vector2(1, 0).rotate(turn)
            reach = outward / max(abs(outward.x), abs(outward.y))
            root = (
                FIELD.centerx + reach.x * (FIELD.width / 2 + 20),
                FIELD.centery + reach.y * (FIELD.height / 2 + 20),
            )
            colour = theme.blend(palette.floor, palette.leaf, dice.uniform(0.35, 0.8))
            _fern(canvas, root, turn + 180 + dice.uniform(-50, 50), dice.uniform(100, 190), colour)


def _leaf(canvas: Canvas, base: Vector2, tip: Vector2, colour: Rgb) -> None:
    side = (tip - base).rotate(90) * 0.2
    shares = [step / 6 for step in range(7)]
    edge = [base.lerp(tip, share) + side * math.sin(math.pi * share) for share in shares]
    edge += [tip.lerp(base, share) - side * math.sin(math.pi * share) for share in shares[1:-1]]
    canvas.polygon([(point.x, point.y) for point in edge], colour)


def _fern(canvas: Canvas, root: Point, degrees: float, length: float, colour: Rgb) -> None:
    at, pairs = Vector2(root), 10
    for pair in range(pairs):
        along = Vector2(length / pairs, 0).rotate(degrees + 4 * pair)
        canvas.line((at.x, at.y), (at.x + along.x, at.y + along.y), colour, 1.5)
        at += along
        for side in (-58, 58):
            _leaf(canvas, at, at + along.rotate(side) * (3.1 - 0.24 * pair), colour)


def draw_body(canvas: Canvas, path: list[Point], palette: Palette, size: float = 1) -> None:
    """`path` runs from the head to the tail. Corners are rounded off, and the ends stay where they are."""
    points = [Vector2(point) for point in path]
    for _ in range(2):
        cut = (a.lerp(b, share) for a, b in pairwise(points) for share in (0.25, 0.75))
        points = [points[0], *cut, points[-1]]
    beads = [
        (point, size * (3 + 8.5 * min(1, 2.2 * (1 - n / len(points))))) for n, point in enumerate(points)
    ][::-1]
    for point, radius in beads[::2]:
        shadow = canvas.sprite(_paint_shadow, (3.4 * radius, 3.4 * radius))
        canvas.stamp(shadow, (point.x + 3 * size, point.y + 7 * size))
    band = theme.blend(palette.body, palette.floor, 0.3)
    for place, (point, radius) in enumerate(beads):
        art.ball(canvas, (point.x, point.y), radius, band if place % 8 < 2 else palette.body, 0.25)


def _paint_shadow(canvas: Canvas) -> None:
    """As a sprite, its opacity is baked in, which makes it several times quicker to draw."""
    whole = canvas.bounds
    art.glow(canvas, whole.center, (whole.width / 2, whole.height / 2), (*theme.BLACK, 110))


def draw_head(
    canvas: Canvas, at: Point, venomous: bool, palette: Palette, size: float = 1, opacity: float = 1
) -> None:
    picture = canvas.sprite(_paint_head, (56 * size, 56 * size), venomous, palette.head(venomous))
    canvas.stamp(picture, at, opacity=opacity)


def _paint_head(large: Canvas, venomous: bool, colour: Rgb) -> None:
    """Snee is round and beaming. Snoo is spiked, and its smile has fangs."""
    canvas = Canvas(large.surface, (56, 56))
    if venomous:
        spikes = [Vector2(0, -24 if point % 2 == 0 else -14).rotate(point * 22.5) for point in range(16)]
        canvas.polygon(
            [(28 + spike.x, 28 + spike.y) for spike in spikes], theme.blend(colour, theme.BLACK, 0.2)
        )
    art.ball(canvas, (28, 28), 16, colour, 0.45)
    smile = [
        (28 + 9.5 * math.cos(turn), 29 + 8.5 * math.sin(turn))
        for turn in (0.35 + n * 0.305 for n in range(9))
    ]
    canvas.lines(smile, theme.INK, 2.2)
    for side in (-1, 1):
        canvas.circle((28 + 6.2 * side, 23.5), 4.6, theme.WHITE)
        canvas.ellipse((28 + 5.8 * side, 24), (1.2, 3.6) if venomous else (2.4, 2.4), theme.INK)
        if venomous:
            canvas.line((28 + 2 * side, 21), (28 + 11.5 * side, 16.5), theme.INK, 2.6)
            canvas.polygon(
                [(28 + 7.4 * side, 35), (28 + 2.8 * side, 37.4), (28 + 5.6 * side, 44)], theme.WHITE
            )


def draw_strike_zone(canvas: Canvas, bag: FRect, palette: Palette) -> None:
    zone = bag.inflate(2 * STRIKE_MARGIN * CELL_WIDTH, 2 * STRIKE_MARGIN * CELL_HEIGHT)
    with canvas.clipped(FIELD):
        canvas.box(zone, (*palette.snee, 30), 14)
        canvas.box(zone, (*palette.snee, 150), 14, outline=2)


def draw_bag(canvas: Canvas, area: FRect, colour: Rgb, shut: bool) -> None:
    """The rim lies outside `area`, so all that shows inside it is a catch."""
    canvas.stamp(canvas.sprite(_paint_bag, (area.width + 16, area.height + 16), colour, shut), area.center)


def _paint_bag(canvas: Canvas, colour: Rgb, shut: bool) -> None:
    rim = canvas.bounds.inflate(-6, -6)
    mouth, dark = rim.inflate(-10, -10), theme.blend(colour, theme.BLACK, 0.4)
    canvas.box(rim, colour if shut else (*colour, 34), 10)
    if shut:
        art.gradient(canvas, mouth, (*theme.WHITE, 120), (*theme.WHITE, 0))
        for turn in range(15, 360, 30):
            fold = Vector2(1, 0).rotate(turn)
            ends = [
                (rim.centerx + fold.x * rim.width * share, rim.centery + fold.y * rim.height * share)
                for share in (0.07, 0.4)
            ]
            canvas.lines(ends, theme.blend(colour, theme.BLACK, 0.22), 2)
        art.ball(canvas, rim.center, 9, dark, 0.2)
    else:
        for column in range(1, BAG_WIDTH):
            canvas.box(
                (mouth.x + mouth.width * column / BAG_WIDTH - 0.5, mouth.y, 1, mouth.height),
                (*colour, 50),
            )
        for row in range(1, 2 * BAG_HEIGHT):
            canvas.box(
                (mouth.x, mouth.y + mouth.height * row / 2 / BAG_HEIGHT - 0.5, mouth.width, 1),
                (*colour, 50),
            )
    canvas.box(rim.inflate(3, 3), dark, 11, outline=6.5)
    canvas.box(rim, theme.blend(colour, theme.WHITE, 0.6 * shut), 10, outline=4)
