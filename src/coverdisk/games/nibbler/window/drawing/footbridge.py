"""The upriver limit: a low footbridge, with a striped boom along the edge that Nibbles must not touch."""

from typing import Final

import numpy as np
from pygame import Rect, Surface

from coverdisk.games.nibbler.rules import river
from coverdisk.games.nibbler.rules.constants import TOP
from coverdisk.games.nibbler.rules.state import Reach
from coverdisk.games.nibbler.window.drawing.fields import ease, floats, noise, pixel_centres
from coverdisk.shell import art, pixels, theme
from coverdisk.shell.canvas import Canvas

BOOM: Final = 1.7  # its width
DANGER: Final = (226, 48, 44)
_PLANK: Final = (176, 130, 82)
_LANDING: Final = 9.0  # by which the deck reaches over each bank
_POSTS: Final = 14.0  # apart
_TOO_NEAR: Final = 15.0  # from his head to the boom, at which it begins to glow


def paint(canvas: Canvas, reach: Reach) -> tuple[Surface, Rect]:
    """Its picture, and where that goes on `canvas`."""
    left, right = river.banks(reach, TOP / 2)
    area = canvas.pixel_rect((left - _LANDING, -1, right - left + 2 * _LANDING, TOP + 1))
    x, y = (
        axis.flat[0] + np.arange(start, end, dtype=np.float32) / canvas.scale
        for axis, start, end in zip(pixel_centres(canvas), area.topleft, area.bottomright, strict=True)
    )
    x, y = x[:, None] - (left + right) / 2, y[None, :]
    arch = x / ((right - left) / 2 + _LANDING)
    plank, across = np.divmod(x / 2.6, 1)
    seam = 0.4 + 0.6 * ease(12 * np.minimum(across, 1 - across))
    light = (0.95 + 0.14 * noise(plank, y / 30) + 0.07 * noise(x * 3, y / 4)) * seam
    rail = np.minimum(abs(y + 0.3), abs(y - (TOP - BOOM - 0.5)))
    light = np.where(rail < 0.6, 1.05 - 1.3 * rail**2, light * (0.55 + 0.45 * ease(rail - 0.6)))
    post = np.hypot((x + _POSTS / 2) % _POSTS - _POSTS / 2, rail)
    light = np.where(post < 1, 1.3 - 0.8 * post**4, light) * (1 - 0.12 * arch - 0.22 * arch**4)
    colour = floats(_PLANK) * light[..., None]
    stripes = ease(0.5 + 5 * np.sin((x + y) * 0.8))[..., None]
    round_ = 0.55 + 0.5 * np.sin(np.clip((TOP - y) / BOOM, 0, 1) * 2.5)
    boom = (floats(DANGER) + (floats(theme.PAPER) - floats(DANGER)) * stripes) * round_[..., None]
    on_boom = y > TOP - BOOM
    opacity = np.where(on_boom & (abs(x) > (right - left) / 2 + 4), 0.0, 1.0)
    return pixels.from_arrays(np.where(on_boom[..., None], boom, colour), opacity), area


def draw_alarm(canvas: Canvas, x: float, y: float) -> None:
    """The water under the boom glows as his head, at (x, y), comes near it."""
    if (near := 1 - (y - TOP) / _TOO_NEAR) > 0:
        art.glow(canvas, (x, TOP), (22, 8), theme.faded(DANGER, 1.6 * near))
