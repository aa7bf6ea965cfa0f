"""Light and shadow, and the furniture that every screen shares."""

from pathlib import Path

import numpy as np
import pygame
from pygame import FRect, Rect, Surface

from coverdisk.shell import pixels, theme
from coverdisk.shell.canvas import Area, Canvas, Point
from coverdisk.shell.theme import Paint

_LIGHT = (-0.4, -0.55, 0.73)  # toward the lamp: above, left and in front
_SHINE = (-0.215, -0.296, 0.93)  # halfway between the lamp and the eye


def ball(canvas: Canvas, centre: Point, radius: float, colour: Paint, gloss: float = 0.6) -> None:
    canvas.stamp(lit_ball(canvas.whole(2 * radius), colour, gloss), centre)


@pixels.cached
def lit_ball(diameter: int, colour: Paint, gloss: float) -> Surface:
    radius = diameter / 2
    x, y = (offset / radius for offset in pixels.grid(diameter + 2, diameter + 2))
    reach = np.hypot(x, y)
    z = np.sqrt(np.clip(1 - reach**2, 0, 1))
    lit, shine = (np.clip(x * toward[0] + y * toward[1] + z * toward[2], 0, 1) for toward in (_LIGHT, _SHINE))
    shade = np.array(colour[:3]) * (0.42 + 0.68 * lit)[..., None] + (255 * gloss * shine**36)[..., None]
    return pixels.from_arrays(shade, np.clip((1 - reach) * radius + 0.5, 0, 1) * pixels.opacity_of(colour))


def glow(canvas: Canvas, centre: Point, radii: Point, colour: Paint) -> None:
    """A soft patch that fades to nothing at `radii`. In translucent black, it is a shadow."""
    picture = _glow(canvas.whole(2 * radii[0]), canvas.whole(2 * radii[1]), colour[:3])
    canvas.stamp(picture, centre, opacity=pixels.opacity_of(colour))


@pixels.cached
def _glow(width: int, height: int, colour: Paint) -> Surface:
    x, y = pixels.grid(min(width, 128), min(height, 128))
    fade = np.clip(1 - (2 * x / x.size) ** 2 - (2 * y / y.size) ** 2, 0, 1) ** 2
    return pygame.transform.smoothscale(pixels.from_arrays(colour, fade), (width, height))


def gradient(canvas: Canvas, area: Area, top: Paint, bottom: Paint) -> None:
    rect = canvas.pixel_rect(area)
    if rect.width > 0 and rect.height > 0:
        canvas.surface.blit(_gradient(rect.size, top, bottom), rect)


@pixels.cached
def _gradient(size: tuple[int, int], top: Paint, bottom: Paint) -> Surface:
    opacity = np.linspace(pixels.opacity_of(top), pixels.opacity_of(bottom), size[1])
    column = pixels.from_arrays(np.linspace(top[:3], bottom[:3], size[1]), opacity[None, :])
    return pygame.transform.scale(column, size)


def halo(canvas: Canvas, area: Area, colour: Paint, radius: float, blur: float) -> None:
    """A rounded box that fades out over `blur` units all round. In black, it is a drop shadow."""
    margin = canvas.whole(blur)
    rect = canvas.pixel_rect(area).inflate(2 * margin, 2 * margin)
    canvas.surface.blit(pixels.rounded(*rect.size, canvas.whole(radius), colour, 0, margin), rect)


def panel(canvas: Canvas, area: Area, colour: Paint = theme.PANEL, radius: float = 18) -> None:
    halo(canvas, FRect(area).move(0, 8), (*theme.BLACK, 130), radius, 26)
    canvas.box(area, colour, radius)
    canvas.box(area, (*theme.WHITE, 28), radius, outline=1.5)


def poster(canvas: Canvas, area: Area, file: Path | None) -> None:
    """Cover `area` with as much of a stored picture as fits its shape."""
    rect = canvas.pixel_rect(area)
    if file and rect.width > 0 and rect.height > 0:
        canvas.surface.blit(_poster(file, rect.size), rect)


@pixels.cached
def _poster(file: Path, size: tuple[int, int]) -> Surface:
    picture = pygame.image.load(file)
    return pygame.transform.smoothscale(picture.subsurface(Rect((0, 0), size).fit(picture.get_rect())), size)


def night(canvas: Canvas, accent: Paint = theme.AMBER) -> None:
    """The background of menus."""
    canvas.backdrop(_paint_night, accent)


def _paint_night(canvas: Canvas, accent: Paint) -> None:
    gradient(canvas, canvas.bounds, theme.DUSK, theme.NIGHT)
    glow(canvas, (160, 0), (760, 520), (*accent[:3], 30))
    for track in range(5):  # of a disk
        centre, radius = canvas.to_pixels((1240, 860)), (260 + 90 * track) * canvas.scale
        pygame.draw.aacircle(canvas.surface, (27, 32, 58), centre, radius, canvas.whole(2))


def keycap(canvas: Canvas, label: str, at: Point, size: float = theme.SMALL, round_: bool = False) -> FRect:
    """A key, or a `round_` pad button, with `at` the middle of its left edge."""
    height = size * 1.55
    cap = FRect(at[0], at[1] - height / 2, max(height, canvas.text_width(label, size) + size * 0.9), height)
    radius = height / 2 if round_ else 6
    canvas.box(cap.move(0, 3), (*theme.BLACK, 150), radius)
    canvas.box(cap, theme.LINE if round_ else theme.PAPER, radius)
    canvas.text(label, cap.center, size, theme.PAPER if round_ else theme.INK, "center")
    return cap


def paint_disk(canvas: Canvas) -> None:
    """The collection's emblem, on a canvas of 100 x 100."""
    canvas.box((4, 4, 80, 92), (52, 96, 214), 8)
    canvas.box((16, 20, 80, 76), (52, 96, 214), 8)
    canvas.polygon([(78, 4), (84, 4), (95.5, 16), (95.5, 30), (78, 30)], (52, 96, 214))
    canvas.box((26, 4, 48, 31), (203, 210, 226), 3)
    canvas.box((57, 9, 10, 21), (36, 62, 140), 2)
    canvas.box((15, 44, 70, 52), theme.PAPER, 4)
    for place, colour in enumerate([(110, 214, 112), (84, 190, 245), (200, 140, 255), (255, 132, 96)]):
        canvas.circle((37 + 26 * (place % 2), 59 + 22 * (place // 2)), 9, colour)
