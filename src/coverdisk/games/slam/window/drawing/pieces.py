"""The puck, paddles and bumpers: shapes turned on a lathe, lit from above the table."""

import math
from typing import Final, NamedTuple

import numpy as np
import pygame
from pygame import Surface

from coverdisk.games.slam.window.drawing.perspective import Perspective
from coverdisk.shell import art, pixels, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.theme import Rgb

_SLICES = 64
_TILT_STEP = 4  # degrees between the views of a shape that are painted
_LAMP = np.array([-0.45, -0.35, 0.82], np.float32)


class Shape(NamedTuple):
    outline: tuple[tuple[float, float, float], ...]
    """From the foot to the top: radius and height, as shares of the widest radius, and paleness."""

    @property
    def height(self) -> float:
        return self.outline[-1][1]


PUCK: Final = Shape((
    (0.96, 0, -0.3), (1, 0.05, 0), (1, 0.22, 0.05), (0.94, 0.29, 0.75), (0.84, 0.3, 0.75), (0.8, 0.3, 0.12),
    (0.5, 0.3, 0.1), (0.46, 0.3, 0.4), (0.42, 0.3, 0.1), (0, 0.3, 0.15),
))  # fmt: skip
PADDLE: Final = Shape((
    (0.96, 0, -0.5), (1, 0.05, -0.1), (1, 0.28, 0.05), (0.96, 0.37, 0.4), (0.86, 0.41, 0.4), (0.78, 0.41, 0),
    (0.5, 0.43, -0.35), (0.38, 0.52, -0.2), (0.34, 0.7, 0), (0.41, 0.88, 0.1), (0.44, 1.02, 0.15),
    (0.39, 1.17, 0.2), (0.24, 1.29, 0.25), (0, 1.33, 0.3),
))  # fmt: skip
BUMPER: Final = Shape((
    (0.9, 0, -0.6), (1, 0.1, 0.8), (1, 0.26, 0.9), (0.86, 0.34, 0.8), (0.84, 0.36, -0.3), (0.8, 0.5, 0),
    (0.6, 0.66, 0), (0.32, 0.74, 0.1), (0.28, 0.75, 0.7), (0, 0.78, 0.8),
))  # fmt: skip


def draw(
    canvas: Canvas,
    perspective: Perspective,
    shape: Shape,
    place: tuple[float, float, float],
    radius: float,
    colour: Rgb,
    opacity: float = 1,
) -> None:
    x, y, z = place
    size = radius * perspective.scale(y)
    tilt = _TILT_STEP * round(math.degrees(math.asin(perspective.squash(y))) / _TILT_STEP)
    picture = _sized(shape, colour, min(90, tilt), canvas.whole(2 * size))
    left, foot = perspective.to_screen(x, y, z)
    canvas.stamp(picture, (left, foot + size * math.sin(math.radians(tilt))), "midbottom", opacity)


def draw_shadow(canvas: Canvas, perspective: Perspective, x: float, y: float, radius: float) -> None:
    draw_glow(canvas, perspective, x + 0.18 * radius, y - 0.05 * radius, 1.6 * radius, (*theme.BLACK, 200))


def draw_glow(
    canvas: Canvas, perspective: Perspective, x: float, y: float, radius: float, colour: theme.Paint
) -> None:
    """A soft patch on the surface. Its size moves in steps, so that few pictures serve."""
    size = 1.1 ** round(math.log(radius * perspective.scale(y), 1.1))
    art.glow(
        canvas, perspective.to_screen(x, y), (size, size * max(0.1, round(perspective.squash(y), 1))), colour
    )


@pixels.cached
def _sized(shape: Shape, colour: Rgb, tilt: int, width: int) -> Surface:
    master = _turned(shape, colour, tilt, min(128, max(16, 1 << int(0.6 * width).bit_length())))
    return pygame.transform.smoothscale(master, (width, max(1, round(master.height * width / master.width))))


@pixels.cached
def _turned(shape: Shape, colour: Rgb, tilt: int, radius: int) -> Surface:
    """Stack thin slices to find which is seen in each pixel, then light the pixel by that slice's slope."""
    outline = np.array(shape.outline, np.float32)
    run = np.cumsum(np.hypot(*np.diff(outline[:, :2], axis=0, prepend=outline[:1, :2]).T))
    wide, high, pale = (np.interp(np.linspace(0, run[-1], _SLICES), run, each) for each in outline.T)
    rise, inward = np.gradient(high), -np.gradient(wide)
    out, up = np.array([rise, inward], np.float32) / np.hypot(rise, inward).astype(np.float32)
    sine, cosine = math.sin(math.radians(tilt)), math.cos(math.radians(tilt))
    centres = radius * (np.max(high * cosine + wide * sine) - high * cosine)

    slices = Surface((2 * radius, math.ceil(centres[0] + radius * sine)), 0, 8)
    for index, (centre, reach) in enumerate(zip(centres, radius * wide, strict=True), 1):
        oval = (radius - reach, centre - reach * sine, 2 * reach, max(2, 2 * reach * sine))
        pygame.draw.ellipse(slices, index, [round(each) for each in oval])
    seen = pygame.surfarray.array2d(slices).astype(np.intp) - 1

    x = np.arange(slices.width, dtype=np.float32)[:, None] - (radius - 0.5)
    y = (centres.astype(np.float32)[seen] - np.arange(slices.height, dtype=np.float32)) / max(sine, 0.1)
    outward = out[seen] / (np.hypot(x, y) + 1e-3)
    normal = np.stack((x * outward, y * outward, up[seen]), axis=-1)
    halfway = _LAMP + np.array([0, -cosine, sine], np.float32)
    shine = np.clip(normal @ (halfway / np.linalg.norm(halfway)), 0, 1) ** 40
    paint = np.array([theme.blend(colour, theme.WHITE if p > 0 else theme.BLACK, abs(p)) for p in pale])
    light = 0.45 + 0.7 * np.clip(normal @ _LAMP, 0, 1)
    return pixels.from_arrays(
        paint.astype(np.float32)[seen] * light[..., None] + 130 * shine[..., None], seen >= 0
    )
