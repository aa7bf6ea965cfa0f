"""Surfaces made pixel by pixel, and the cache that keeps them. Sizes here are in pixels."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray
from pygame import Surface

from coverdisk.shell.theme import Paint

F = TypeVar("F", bound=Callable[..., Surface])

_BUDGET = 40 * 2**20  # bytes, for small windows
_LARGEST_KEPT = 10  # in a large window, the budget is this many times the largest surface


class _Cache:
    """Keeps the most recently used surfaces, up to a number of bytes."""

    def __init__(self) -> None:
        self._kept: OrderedDict[Hashable, Surface] = OrderedDict()
        self._bytes = 0
        self._budget = _BUDGET

    def get(self, make: Callable[..., Surface], arguments: tuple[Any, ...]) -> Surface:
        key = (make, arguments)
        if key in self._kept:
            self._kept.move_to_end(key)
            return self._kept[key]
        surface = self._kept[key] = make(*arguments)
        self._bytes += _weight(surface)
        self._budget = max(self._budget, _LARGEST_KEPT * _weight(surface))
        while self._bytes > self._budget:
            self._bytes -= _weight(self._kept.popitem(last=False)[1])
        return surface


def _weight(surface: Surface) -> int:
    return surface.get_pitch() * surface.height + 1024  # the rest is the key and the object


_cache = _Cache()


def cached(make: F) -> F:
    """Keep what `make` returns for each set of positional arguments. Callers must not draw on it."""
    return cast(F, wraps(make)(lambda *arguments: _cache.get(make, arguments)))


def opaque(size: tuple[int, int]) -> Surface:
    return Surface(size, 0, 32)


def clear(size: tuple[int, int]) -> Surface:
    return Surface(size, pygame.SRCALPHA, 32)


def from_arrays(colour: ArrayLike, opacity: NDArray[Any]) -> Surface:
    """A surface from colours of 0 to 255 and opacities of 0 to 1, both indexed by x and then y."""
    surface = clear(opacity.shape)
    pygame.surfarray.pixels3d(surface)[...] = np.clip(colour, 0, 255)
    pygame.surfarray.pixels_alpha(surface)[...] = np.clip(opacity, 0, 1) * 255
    return surface


def grid(width: int, height: int) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Each pixel's offset from the centre, as a column of x and a row of y."""
    x, y = (np.arange(size, dtype=np.float32) - (size - 1) / 2 for size in (width, height))
    return x[:, None], y[None, :]


def opacity_of(colour: Paint) -> float:
    return colour[3] / 255 if len(colour) > 3 else 1.0


def shrink(surface: Surface, size: tuple[int, int]) -> Surface:
    """Scale down smoothly, with no dark fringe where the surface turns clear."""
    small = pygame.transform.smoothscale(surface.premul_alpha(), size)
    opacity = pygame.surfarray.array_alpha(small) / np.float32(255)
    return from_arrays(pygame.surfarray.array3d(small) / np.maximum(opacity, 1 / 255)[..., None], opacity)


def stretch(patch: Surface, width: int, height: int) -> Surface:
    """Grow a square `patch` by repeating its middle row and column, so its corners keep their shape."""
    edge = patch.width // 2
    surface = clear((width, height))

    def spans(size: int) -> list[tuple[int, int, int, int]]:
        near = min(edge, size // 2)
        return [
            (0, near, 0, near),
            (edge, 1, near, size - 2 * near),
            (patch.width - near, near, size - near, near),
        ]

    for from_x, from_width, x, to_width in spans(width):
        for from_y, from_height, y, to_height in spans(height):
            if to_width and to_height:
                part = patch.subsurface(from_x, from_y, from_width, from_height)
                pygame.transform.scale(
                    part, (to_width, to_height), surface.subsurface(x, y, to_width, to_height)
                )
    return surface


@cached
def rounded(width: int, height: int, radius: int, colour: Paint, outline: float, blur: int) -> Surface:
    """A rounded rectangle, filled or else in `outline`. With `blur` it fades out over that margin."""
    edge = radius + blur + int(outline) + 1
    x, y = grid(2 * edge + 1, 2 * edge + 1)
    flat = edge + 0.5 - blur - radius
    x, y = abs(x) - flat, abs(y) - flat
    outside = np.hypot(np.maximum(x, 0), np.maximum(y, 0)) + np.minimum(np.maximum(x, y), 0) - radius
    cover = np.clip(1 - outside / blur, 0, 1) ** 2.5 if blur else np.clip(0.5 - outside, 0, 1)
    if outline:
        cover *= np.clip(0.5 + outside + outline, 0, 1)
    return stretch(from_arrays(colour[:3], cover * opacity_of(colour)), width, height)


@cached
def oval(width: int, height: int, colour: Paint, outline: float) -> Surface:
    x, y = grid(width + 2, height + 2)
    x, y = x / (width / 2), y / (height / 2)
    reach = np.hypot(x, y) + 1e-6
    outside = (reach - 1) * reach / (np.hypot(x / (width / 2), y / (height / 2)) + 1e-9)
    cover = np.clip(0.5 - outside, 0, 1)
    if outline:
        cover *= np.clip(0.5 + outside + outline, 0, 1)
    return from_arrays(colour[:3], cover * opacity_of(colour))
