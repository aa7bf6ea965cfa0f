"""Smooth drawing in stage units, at whatever resolution the window has."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, TypeAlias

import pygame
from pygame import FRect, Rect, Surface

from coverdisk.shell import lettering, pixels, theme
from coverdisk.shell.theme import Face, Paint

Point: TypeAlias = tuple[float, float]
Area: TypeAlias = FRect | tuple[float, float, float, float]
Anchor: TypeAlias = Literal[
    "topleft", "midtop", "topright", "midleft", "center", "midright", "bottomleft", "midbottom", "bottomright"
]
Painter: TypeAlias = Callable[..., None]
"""`paint(canvas, *arguments)`. It is part of a cache key, so make it a plain function and no closure."""

_OVERSAMPLING = 3
_TIGHTEST = 0.8  # text shrinks this far to fit before it is cut


class Canvas:
    """A surface with the stage of 1280 x 800 units fitted into its middle.

    A window of another shape shows more than the stage: `bounds` is all that can be seen.
    """

    def __init__(self, surface: Surface, size: Point = (theme.WIDTH, theme.HEIGHT)) -> None:
        self.surface = surface
        self.scale = max(1e-3, min(surface.width / size[0], surface.height / size[1]))
        """Pixels to a unit."""
        self._left = (surface.width - size[0] * self.scale) / 2
        self._top = (surface.height - size[1] * self.scale) / 2
        self.bounds = FRect(self.to_units((0, 0)), (surface.width / self.scale, surface.height / self.scale))

    def to_pixels(self, point: Point) -> Point:
        return self._left + point[0] * self.scale, self._top + point[1] * self.scale

    def to_units(self, pixel: Point) -> Point:
        return (pixel[0] - self._left) / self.scale, (pixel[1] - self._top) / self.scale

    def pixel_rect(self, area: Area) -> Rect:
        x, y, width, height = area
        (left, top), (right, bottom) = self.to_pixels((x, y)), self.to_pixels((x + width, y + height))
        return Rect(round(left), round(top), round(right) - round(left), round(bottom) - round(top))

    def whole(self, length: float) -> int:
        """A length as whole pixels, and at least one."""
        return max(1, round(length * self.scale))

    def inset(self, area: Area, stage: Point = (theme.WIDTH, theme.HEIGHT)) -> Canvas:
        """A canvas with a whole stage of its own inside `area`."""
        return Canvas(self.surface.subsurface(self.pixel_rect(area).clip(self.surface.get_rect())), stage)

    @contextmanager
    def clipped(self, area: Area) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixel_rect(area).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    # Shapes. Boxes, circles and ellipses may be translucent; lines and polygons are opaque.

    def fill(self, colour: Paint) -> None:
        self.box(self.bounds, colour)

    def box(self, area: Area, colour: Paint, radius: float = 0, outline: float = 0) -> None:
        rect = self.pixel_rect(area)
        if rect.width <= 0 or rect.height <= 0:
            return
        if len(colour) == 3 and not radius and not outline:
            self.surface.fill(colour, rect.clip(self.surface.get_rect()))
        else:
            corner = min(round(radius * self.scale), min(rect.size) // 2)
            self.surface.blit(pixels.rounded(*rect.size, corner, colour, self._stroke(outline), 0), rect)

    def circle(self, centre: Point, radius: float, colour: Paint, outline: float = 0) -> None:
        self.ellipse(centre, (radius, radius), colour, outline)

    def ellipse(self, centre: Point, radii: Point, colour: Paint, outline: float = 0) -> None:
        size = self.whole(2 * radii[0]), self.whole(2 * radii[1])
        self.stamp(pixels.oval(*size, colour, self._stroke(outline)), centre)

    def line(self, start: Point, end: Point, colour: Paint, width: float = 1) -> None:
        self.lines((start, end), colour, width)

    def lines(self, points: Sequence[Point], colour: Paint, width: float = 1, closed: bool = False) -> None:
        """A path with round ends and joints."""
        path = [self.to_pixels(point) for point in points]
        half = width * self.scale / 2
        if len(path) < 2:
            return
        if half < 0.75:
            pygame.draw.aalines(self.surface, colour, closed, path)
            return
        for start, end in zip(path, path[1:] + path[:closed], strict=False):
            along = pygame.Vector2(end) - start
            if along:
                side = along.normalize().rotate(90) * (half - 0.5)
                self._polygon([start + side, end + side, end - side, start - side], colour)
        if half > 1.5:
            for joint in path:
                pygame.draw.aacircle(self.surface, colour, joint, half)

    def polygon(self, points: Sequence[Point], colour: Paint) -> None:
        self._polygon([self.to_pixels(point) for point in points], colour)

    def _polygon(self, path: Sequence[Point | pygame.Vector2], colour: Paint) -> None:
        pygame.draw.aalines(self.surface, colour, True, path)
        pygame.draw.polygon(self.surface, colour, [(round(x), round(y)) for x, y in path])

    def _stroke(self, width: float) -> float:
        return max(1.0, round(width * self.scale, 1)) if width else 0.0

    # Text

    def text(
        self,
        text: str,
        at: Point,
        size: float = theme.BODY,
        colour: Paint = theme.PAPER,
        anchor: Anchor = "midleft",
        face: Face = Face.BOLD,
        fit: float | None = None,
    ) -> FRect:
        """One line, shrunk and then cut if it is wider than `fit`. Returns the area that it covers."""
        points = self.whole(size)
        if fit is not None:
            text, points = _fitted(text[:300], face, points, fit * self.scale)
        picture = lettering.render(text, face, points, colour[:3], 0, pygame.FONT_LEFT)
        return self.stamp(picture, at, anchor, pixels.opacity_of(colour))

    def text_width(self, text: str, size: float = theme.BODY, face: Face = Face.BOLD) -> float:
        return lettering.measure(text, face, self.whole(size)) / self.scale

    def paragraph(
        self,
        text: str,
        at: Point,
        width: float,
        size: float = theme.BODY,
        colour: Paint = theme.PAPER,
        centred: bool = False,
    ) -> FRect:
        """Wrapped text, with `at` its top left corner. Returns the area that it covers."""
        picture = self._wrapped(text, width, size, colour, centred)
        if centred:
            return self.stamp(picture, (at[0] + width / 2, at[1]), "midtop")
        return self.stamp(picture, at, "topleft")

    def paragraph_height(self, text: str, width: float, size: float = theme.BODY) -> float:
        return self._wrapped(text, width, size, theme.PAPER, False).height / self.scale

    def _wrapped(self, text: str, width: float, size: float, colour: Paint, centred: bool) -> Surface:
        align = pygame.FONT_CENTER if centred else pygame.FONT_LEFT
        return lettering.render(
            text[:4000], Face.TEXT, self.whole(size), colour[:3], self.whole(width), align
        )

    # Pictures that are painted once for each size of window

    def stamp(self, picture: Surface, at: Point, anchor: Anchor = "center", opacity: float = 1) -> FRect:
        """Place a surface that is already at this canvas's resolution."""
        place = picture.get_frect(**{anchor: self.to_pixels(at)})
        if opacity < 1:
            picture.set_alpha(round(255 * max(0, opacity)))
        self.surface.blit(picture, (round(place.x), round(place.y)))
        if opacity < 1:
            picture.set_alpha(255)
        return FRect(self.to_units(place.topleft), (place.width / self.scale, place.height / self.scale))

    def sprite(self, paint: Painter, size: Point, *arguments: Hashable) -> Surface:
        """What `paint` draws on a clear canvas of `size` units, with smooth edges. Pass it to `stamp`."""
        return _sprite(paint, (self.whole(size[0]), self.whole(size[1])), size, arguments)

    def backdrop(self, paint: Painter, *arguments: Hashable) -> None:
        """Cover the whole canvas with what `paint` draws on one just like it."""
        self.surface.blit(_backdrop(paint, self.surface.size, arguments))


@pixels.cached
def _sprite(paint: Painter, size: tuple[int, int], units: Point, arguments: tuple[Hashable, ...]) -> Surface:
    large = pixels.clear((size[0] * _OVERSAMPLING, size[1] * _OVERSAMPLING))
    paint(Canvas(large, units), *arguments)
    return pixels.shrink(large, size)


@pixels.cached
def _backdrop(paint: Painter, size: tuple[int, int], arguments: tuple[Hashable, ...]) -> Surface:
    surface = pixels.opaque(size)
    paint(Canvas(surface), *arguments)
    return surface


def _fitted(text: str, face: Face, points: int, room: float) -> tuple[str, int]:
    if (width := lettering.measure(text, face, points)) > max(room, 0):
        points = max(1, int(points * max(_TIGHTEST, 0.98 * room / width)))
    while len(text) > 1 and (width := lettering.measure(text, face, points)) > max(room, 0):
        text = text[: max(0, min(len(text) - 2, int(len(text) * room / width)))].rstrip() + "…"
    return text, points
