"""The table itself, painted once for each camera, set of colours and size of window."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

import pygame
from pygame import Surface

from coverdisk.games.slam.content.personality import Room
from coverdisk.games.slam.options import MONOCHROME
from coverdisk.games.slam.rules.constants import (
    CORNER_RADIUS,
    CORNER_X,
    CORNER_Y,
    HALF_GOAL,
    HALF_LENGTH,
    HALF_WIDTH,
    POST_RADIUS,
    POST_X,
    POST_Y,
)
from coverdisk.games.slam.window.drawing.perspective import FACE_DEPTH, RAIL_HEIGHT, RAIL_WIDTH, Perspective
from coverdisk.games.slam.window.drawing.rooms import Colours, paint_room
from coverdisk.shell import art, pixels
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.theme import BLACK, WHITE, Rgb, blend

_FINE_BELOW = 2_500_000  # pixels: a smaller picture is painted at twice the size, for smooth edges
_LINE = 0.009  # metres
_EDGE = 0.007


class Facet(NamedTuple):
    option: str
    """The name of its colour."""
    corners: list[Point]
    shade: float = 0
    """Toward white if positive, and toward black if negative."""


def shaded(colour: Rgb, shade: float) -> Rgb:
    return blend(colour, WHITE if shade > 0 else BLACK, abs(shade))


def _rim(outward: float) -> list[Point]:
    """The outline of the surface, grown by `outward`: anticlockwise from the right of the near end."""
    reach, points = CORNER_RADIUS + outward, []
    for quarter, (x, y) in enumerate(((1, -1), (1, 1), (-1, 1), (-1, -1))):
        for step in range(13):
            turn = (quarter - 1 + step / 12) * math.pi / 2
            points.append((x * CORNER_X + reach * math.cos(turn), y * CORNER_Y + reach * math.sin(turn)))
    return [*points, points[0]]


def _band(
    perspective: Perspective, first: tuple[float, float], second: tuple[float, float]
) -> Iterator[tuple[Point, list[Point]]]:
    """The pieces that face the camera of a strip between two rims, each given as (outward, height).

    With each comes the direction in which that part of the rim faces, away from the table.
    """
    one, other = (
        [perspective.to_screen(x, y, z) for x, y in _rim(outward)] for outward, z in (first, second)
    )
    for (a, b), (c, d), (start, end) in zip(pairwise(one), pairwise(other), pairwise(_rim(0)), strict=True):
        corners = [a, b, d, c]
        if (d[0] - a[0]) * (c[1] - b[1]) - (d[1] - a[1]) * (c[0] - b[0]) < 0:
            size = math.dist(start, end)
            yield ((end[1] - start[1]) / size, (start[0] - end[0]) / size), corners


def _floor(perspective: Perspective, outward: float, z: float = 0) -> list[Point]:
    return [perspective.to_screen(x, y, z) for x, y in _rim(outward)]


def _stroke(perspective: Perspective, path: Sequence[tuple[Point, Point]]) -> Facet:
    """A painted line, from points on its middle, each with the direction across it."""
    edges = (
        [perspective.to_screen(x + dx * half, y + dy * half) for (x, y), (dx, dy) in path]
        for half in (_LINE / 2, -_LINE / 2)
    )
    return Facet("table_line_color", [*next(edges), *reversed(next(edges))])


def _arc(perspective: Perspective, y: float, radius: float, start: int, end: int) -> Facet:
    ways = [(math.cos(turn), math.sin(turn)) for turn in map(math.radians, range(start, end + 1, 5))]
    return _stroke(perspective, [((radius * dx, y + radius * dy), (dx, dy)) for dx, dy in ways])


def _surface(perspective: Perspective) -> Iterator[Facet]:
    for step in range(12):  # darker toward the rails
        yield Facet(
            "table_surface_color", _floor(perspective, -0.004 * step), -0.42 * (1 - step / 11) ** 2 - 0.08
        )


def _markings(perspective: Perspective) -> Iterator[Facet]:
    for y in (-0.36, 0, 0.36):
        line = _stroke(perspective, [((x, y), (0, 0.45 if y else 1.3)) for x in (-HALF_WIDTH, HALF_WIDTH)])
        yield line._replace(shade=-0.25 if y else 0)
    yield _arc(perspective, 0, 0.16, 0, 360)
    yield _arc(perspective, -HALF_LENGTH, 0.24, 0, 180)
    yield _arc(perspective, HALF_LENGTH, 0.24, 180, 360)


def _walls(perspective: Perspective) -> Iterator[Facet]:
    for (x, y), corners in _band(perspective, (0, RAIL_HEIGHT), (0, 0)):
        name = "inside_rear_wall_color" if y > 0.7 else "inside_lr_wall_color"
        yield Facet(name, corners, -0.1 - 0.3 * x * x if y > 0.7 else 0.08 * x)


def _rails(perspective: Perspective) -> Iterator[Facet]:
    lip = RAIL_WIDTH - 0.012
    for step in range(8):
        top, bottom = (
            RAIL_HEIGHT - 0.01 - (RAIL_HEIGHT + FACE_DEPTH - 0.01) * n / 8 for n in (step, step + 1)
        )
        for (x, _), corners in _band(perspective, (RAIL_WIDTH, bottom), (RAIL_WIDTH, top)):
            yield Facet("face_color", corners, -0.06 * step - 0.3 * x * x - 0.1 * x - 0.05)
    for (x, y), corners in _band(perspective, (RAIL_WIDTH, RAIL_HEIGHT - 0.01), (lip, RAIL_HEIGHT)):
        yield Facet("top_wall_color", corners, -0.2 * (x + y) - 0.1)
    for step, shade in enumerate((0.12, 0.05, 0, 0.03)):
        outer, inner = (lip - (lip - _EDGE) * n / 4 for n in (step, step + 1))
        for _, corners in _band(perspective, (outer, RAIL_HEIGHT), (inner, RAIL_HEIGHT)):
            yield Facet("top_wall_color", corners, shade)
    for _, corners in _band(perspective, (_EDGE, RAIL_HEIGHT), (0, RAIL_HEIGHT)):
        yield Facet("table_edge_color", corners)


def part_at(perspective: Perspective, point: Point) -> str:
    """The name of the colour of what is painted at `point`, or within a few units of it if that is a line."""
    probe = pixels.opaque((7, 7))
    name = "background_color"
    for facet in (
        *_surface(perspective),
        *_markings(perspective),
        *_walls(perspective),
        *_rails(perspective),
    ):
        probe.fill(BLACK)
        pygame.draw.polygon(probe, WHITE, [(x - point[0] + 3, y - point[1] + 3) for x, y in facet.corners])
        thin = facet.option in ("table_line_color", "table_edge_color")
        if any(probe.get_at(at).r for at in (product((1, 3, 5), repeat=2) if thin else [(3, 3)])):
            name = facet.option
    return name


def _fill(canvas: Canvas, corners: Sequence[Point], colour: Rgb) -> None:
    pygame.draw.polygon(canvas.surface, colour, [canvas.to_pixels(corner) for corner in corners])


def _paint(canvas: Canvas, perspective: Perspective, colours: Colours) -> None:
    by_name = dict(zip(MONOCHROME, colours, strict=False))

    def lay(facets: Iterator[Facet]) -> None:
        for option, corners, shade in facets:
            _fill(canvas, corners, shaded(by_name[option], shade))

    lay(_surface(perspective))
    lamp = perspective.scale(-0.1) * 0.46
    art.glow(
        canvas,
        perspective.to_screen(0, -0.1),
        (lamp, lamp * 1.7 * perspective.squash(0.3)),
        (*shaded(colours.surface, 0.4), 110),
    )
    hole = shaded(colours.surface, -0.4)
    for x, y in product(range(-8, 9), range(-17, 18)):
        across, down = canvas.to_pixels(perspective.to_screen(x * 0.05, y * 0.05))
        size = 0.0055 * perspective.scale(y * 0.05) * canvas.scale
        height = max(1, size * perspective.squash(y * 0.05))
        pygame.draw.ellipse(canvas.surface, hole, (across - size / 2, down - height / 2, size, height))
    lay(_markings(perspective))
    lay(_walls(perspective))
    _paint_slot(canvas, perspective, HALF_LENGTH, 0, 0.8 * RAIL_HEIGHT)
    lay(_rails(perspective))
    if perspective.eye[0] < -HALF_LENGTH - RAIL_WIDTH:
        _paint_slot(canvas, perspective, -HALF_LENGTH - RAIL_WIDTH, -0.045, 0)
    for end in (-1, 1):
        _paint_goal(canvas, perspective, end, colours)


def _paint_slot(canvas: Canvas, perspective: Perspective, y: float, bottom: float, top: float) -> None:
    ends = ((-HALF_GOAL, bottom), (HALF_GOAL, bottom), (HALF_GOAL, top), (-HALF_GOAL, top))
    _fill(canvas, [perspective.to_screen(x, y, z) for x, z in ends], (6, 6, 10))


def _paint_goal(canvas: Canvas, perspective: Perspective, end: int, colours: Colours) -> None:
    """A dark plate across the rail, between two bright posts."""
    inner, outer = end * HALF_LENGTH, end * (HALF_LENGTH + 0.038)
    plate = ((-POST_X, inner), (POST_X, inner), (POST_X, outer), (-POST_X, outer))
    _fill(canvas, [perspective.to_screen(x, y, RAIL_HEIGHT) for x, y in plate], shaded(colours.rail, -0.8))
    y = end * POST_Y
    for x, step in product((-POST_X, POST_X), range(0 if end > 0 else 10, 13)):
        size = POST_RADIUS * perspective.scale(y)
        centre = perspective.to_screen(x, y, RAIL_HEIGHT * step / 10)
        canvas.ellipse(
            centre, (size, size * perspective.squash(y)), shaded(WHITE, -0.05 if step == 12 else -0.45)
        )


@pixels.cached
def _table(
    size: tuple[int, int], stage: Point, perspective: Perspective, colours: Colours, room: Room | None
) -> Surface:
    fine = 2 if size[0] * size[1] < _FINE_BELOW else 1
    if room:
        paint_room(lit := pixels.opaque(size), room)
    else:
        glow = Canvas(pixels.opaque((128, max(1, 128 * size[1] // size[0]))), stage)
        glow.fill(colours.background)
        reach = perspective.area[2] * 0.75, perspective.area[3] * 0.75
        art.glow(
            glow, perspective.to_screen(0, -0.3), reach, (*blend(colours.surface, colours.line, 0.3), 70)
        )
        lit = pygame.transform.smoothscale(glow.surface, size)
    canvas = Canvas(pygame.transform.scale_by(lit, fine), stage)
    _paint(canvas, perspective, colours)
    return pygame.transform.smoothscale(canvas.surface, size) if fine > 1 else canvas.surface


@pixels.cached
def _near_rail(
    size: tuple[int, int], stage: Point, perspective: Perspective, colours: Colours, room: Room | None
) -> Surface:
    """The strip of the table's picture in which the near rail can hide a piece, and clear elsewhere."""
    table = Canvas(_table(size, stage, perspective, colours, room), stage)
    rim = _floor(perspective, 0, RAIL_HEIGHT)
    outline = [table.to_pixels(point) for point in (*rim[39:], *rim[:13])]
    strip = _strip(table, perspective)
    mask = pixels.clear(strip.size)
    inside = [(x - strip.x, y - strip.y) for x, y in outline]
    pygame.draw.polygon(mask, WHITE, [(0, 0), *inside, (strip.width, 0), strip.size, (0, strip.height)])
    mask.blit(table.surface, (0, 0), strip, pygame.BLEND_RGB_MULT)
    return mask


def _strip(canvas: Canvas, perspective: Perspective) -> pygame.Rect:
    left, top = perspective.to_screen(-HALF_WIDTH, -CORNER_Y, RAIL_HEIGHT)
    right = perspective.to_screen(HALF_WIDTH, -CORNER_Y, RAIL_HEIGHT)[0]
    bottom = perspective.to_screen(0, -HALF_LENGTH - 3 * RAIL_WIDTH)[1]
    return canvas.pixel_rect((left, top, right - left, bottom - top)).inflate(2, 0)


def _frame_of(canvas: Canvas) -> tuple[tuple[int, int], Point]:
    """The sizes of a canvas's surface and stage, from which another like it can be made."""
    return canvas.surface.size, (round(2 * canvas.bounds.centerx), round(2 * canvas.bounds.centery))


def draw_table(canvas: Canvas, perspective: Perspective, colours: Colours, room: Room | None) -> None:
    canvas.surface.blit(_table(*_frame_of(canvas), perspective, colours, room))


def draw_near_rail(canvas: Canvas, perspective: Perspective, colours: Colours, room: Room | None) -> None:
    canvas.surface.blit(
        _near_rail(*_frame_of(canvas), perspective, colours, room), _strip(canvas, perspective)
    )
