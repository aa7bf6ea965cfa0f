"""How land looks. Each ground's texture is a few levels of one colour, whose lightness is its shade."""

import math
from collections.abc import Sequence
from functools import cache, partial
from typing import Any, Final

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import FRect, Rect, Surface

from coverdisk.games.ecology.content.land import Ground, Look, Tiles
from coverdisk.shell import pixels, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.theme import Rgb

_SIDE: Final = 1024  # texels along the longer side of the field
_PATCH: Final = 256  # texels after which a texture repeats
_LEVELS: Final = (
    16  # for each ground, so that a texel is one byte and a change of shade is only a new palette
)
_MIDDLE, _BRIGHTEST, _WARNING = 7, 14, 15
_RAGGED: Final = 4  # texels by which a border may stray from the tiles
_RIM: Final = 3
_MARGIN: Final = _RAGGED + 2 * _RIM
_COARSEST: Final = 64  # pixels to a texel, beyond which each is drawn flat
_WARNING_COLOUR: Final = (235, 70, 200)
_HUES: Final[dict[Look, tuple[float, float, float]]] = {
    "soil": (1.2, 0.97, 0.72),
    "grass": (0.78, 1.16, 0.62),
    "sand": (1.1, 1.0, 0.74),
    "bark": (1.05, 1.0, 0.93),
    "rock": (0.97, 1.0, 1.07),
    "water": (0.38, 1.1, 1.7),
}
_CONTRASTS: Final[dict[Look, float]] = {"soil": 2.6, "grass": 4, "sand": 3, "bark": 5, "rock": 8, "water": 6}


def lightness(shade: float) -> float:
    """From 0 to 255. Creatures use it too, so that one that matches its ground is hard to see."""
    return 238 - 214 * shade


def colour_of(ground: Ground, level: int = _MIDDLE) -> Rgb:
    if level == _WARNING:
        return theme.blend(colour_of(ground), _WARNING_COLOUR, 0.75 * bool(ground.harm))
    light = lightness(ground.shade) + (level - _MIDDLE) * _CONTRASTS[ground.look]
    red, green, blue = (round(min(255, max(0, light * share))) for share in _HUES[ground.look])
    return red, green, blue


class GroundPicture:
    """The whole field's texels. Painting redraws only those that it touches."""

    def __init__(self) -> None:
        self._texels = Surface((0, 0), 0, 8)
        self._tiles: Tiles = np.zeros((0, 0), np.uint8)
        self._grounds: Sequence[Ground] = ()
        self._place = Rect()
        self._shown: Surface | None = None
        self._smooth = False

    def draw(self, canvas: Canvas, field: FRect, tiles: Tiles, grounds: Sequence[Ground]) -> None:
        """`field` is where the whole of it would fall on the stage. It is drawn within the canvas's clip."""
        self._update(field, tiles, grounds)
        (left, top), clip = canvas.to_pixels(field.topleft), canvas.surface.get_clip()
        wide, tall = (field.size[n] * canvas.scale / self._texels.size[n] for n in (0, 1))

        def place_of(texels: Rect) -> Rect:
            x, y = round(left + texels.x * wide), round(top + texels.y * tall)
            return Rect(x, y, round(left + texels.right * wide) - x, round(top + texels.bottom * tall) - y)

        corner = math.floor((clip.x - left) / wide), math.floor((clip.y - top) / tall)
        seen = Rect(corner, (clip.width / wide + 2, clip.height / tall + 2)).clip(self._texels.get_rect())
        if max(wide, tall) > _COARSEST:
            for x, y in np.ndindex(seen.size):
                texel = Rect(seen.x + x, seen.y + y, 1, 1)
                canvas.surface.fill(self._texels.get_at(texel.topleft), place_of(texel).clip(clip))
        elif seen:
            canvas.surface.blit(self._scaled(seen, place_of(seen)), self._place)

    def _scaled(self, seen: Rect, place: Rect) -> Surface:
        """Quickly while it changes, and smoothly once it has stood still for a frame."""
        changed = self._shown is None or place != self._place
        if self._shown is None or changed or not self._smooth:
            part = pixels.opaque(seen.size)
            part.blit(self._texels, (0, 0), seen)
            scale = pygame.transform.scale if changed else pygame.transform.smoothscale
            self._shown, self._place, self._smooth = scale(part, place.size), place, not changed
        return self._shown

    def _update(self, field: FRect, tiles: Tiles, grounds: Sequence[Ground]) -> None:
        size = tuple(max(1, round(_SIDE * side / max(field.size))) for side in field.size)
        looks = [ground.look for ground in grounds]
        if size != self._texels.size or looks != [ground.look for ground in self._grounds]:
            self._texels, self._grounds, self._tiles = Surface(size, 0, 8), (), np.zeros((1, 1), np.uint8)
            pygame.surfarray.blit_array(self._texels, _repeated(_texture(looks[0]), Rect((0, 0), size)))
        if tiles is not self._tiles and (stale := _changed(self._tiles, tiles, self._texels.get_rect())):
            texels = _texels(stale, self._texels.size, tiles, looks)
            pygame.surfarray.blit_array(self._texels.subsurface(stale), texels)
            self._shown = None
        if grounds != self._grounds:
            self._texels.set_palette([colour_of(each, level) for each in grounds for level in range(_LEVELS)])
            self._shown = None
        self._tiles, self._grounds = tiles, grounds


def _changed(before: Tiles, after: Tiles, whole: Rect) -> Rect:
    finer, left_over = np.divmod(after.shape, before.shape)  # a first stroke cuts the tiles up
    if left_over.any():
        return whole
    rows, columns = np.nonzero(before.repeat(finer[0], 0).repeat(finer[1], 1) != after)
    if not len(rows):
        return Rect()
    wide, tall = whole.width / after.shape[1], whole.height / after.shape[0]
    tiles = Rect(
        columns.min() * wide, rows.min() * tall, (np.ptp(columns) + 1) * wide, (np.ptp(rows) + 1) * tall
    )
    return tiles.inflate(2 * _MARGIN + 4, 2 * _MARGIN + 4).clip(whole)


def _texels(part: Rect, size: tuple[int, int], tiles: Tiles, looks: Sequence[Look]) -> NDArray[np.uint8]:
    """Each texel's place in the palette, by x and then y."""
    wider = part.inflate(4 * _RIM, 4 * _RIM)
    x, y = np.arange(wider.left, wider.right), np.arange(wider.top, wider.bottom)
    columns = np.clip(x[:, None] + _repeated(_wobble(0), wider), 0, size[0] - 1) * tiles.shape[1] // size[0]
    rows = np.clip(y + _repeated(_wobble(1), wider), 0, size[1] - 1) * tiles.shape[0] // size[1]
    grounds = tiles.take(rows * tiles.shape[1] + columns)
    levels = np.zeros_like(grounds)
    for number, look in enumerate(looks):
        if (here := grounds == number).any():
            np.copyto(levels, _repeated(_texture(look), wider), where=here)
    _draw_borders(levels, np.array(looks) == "water", np.array(looks) == "rock", grounds)
    texels: NDArray[np.uint8] = (grounds * _LEVELS + levels)[2 * _RIM : -2 * _RIM, 2 * _RIM : -2 * _RIM]
    return texels


def _repeated(patch: NDArray[Any], part: Rect) -> Any:
    x, y = np.arange(part.left, part.right), np.arange(part.top, part.bottom)
    return patch.take(y, 1, mode="wrap").take(x, 0, mode="wrap")


def _draw_borders(levels: Any, is_water: Any, is_rock: Any, grounds: Any) -> None:
    """Water has surf along its shore. Rock is lit from the top left, and casts a shadow."""
    water, rock = is_water[grounds], is_rock[grounds]
    for reach, level in ((2 * _RIM, _BRIGHTEST - 4), (_RIM - 1, _BRIGHTEST)):
        open_water = [np.roll(water, way * reach, axis) for way in (-1, 1) for axis in (0, 1)]
        levels[water & ~np.logical_and.reduce(open_water)] = level
    behind, ahead = np.roll(rock, (_RIM, _RIM), (0, 1)), np.roll(rock, (-_RIM, -_RIM), (0, 1))
    levels[rock & ~behind] = _BRIGHTEST
    levels[(rock & ~ahead) | (behind & ~rock)] = 0


@cache
def _noise(seed: int, across: float, down: float) -> Any:
    """Smooth over about so many texels each way, with a deviation of 1. It tiles."""
    waves = np.fft.rfft2(np.random.default_rng(seed).standard_normal((_PATCH, _PATCH)))
    spread = (np.fft.fftfreq(_PATCH)[:, None] * across) ** 2 + (np.fft.rfftfreq(_PATCH) * down) ** 2
    noise = np.fft.irfft2(waves * np.exp(-4 * spread))
    return (noise - noise.mean()) / noise.std()


@cache
def _wobble(axis: int) -> Any:
    return np.clip(np.round(1.8 * _noise(axis, 9, 9)), -_RAGGED, _RAGGED).astype(np.int32)


def _boulders() -> Any:
    """Flat faces, each with its own light, and cracks between them."""
    chance = np.random.default_rng(7)
    centres, lights = chance.uniform(0, _PATCH, (2, 1, 70)), chance.uniform(-2, 3, 70)
    across, down = (((np.arange(_PATCH)[:, None] - centres) % _PATCH - _PATCH / 2) ** 2).astype(np.float32)
    faces = np.array([(column + down).argmin(1) for column in across])
    cracks = faces != np.roll(faces, (-1, -1), (0, 1))
    return np.where(cracks, -5, lights[faces] + 2 * (faces != np.roll(faces, (1, 1), (0, 1))))


@cache
def _texture(look: Look) -> Any:
    grain, patches = _noise(2, 1.5, 1.5), _noise(3, 30, 30)
    match look:
        case "soil":
            relief = 1.2 * grain + patches + 3 * (_noise(4, 4, 4) > 2.3)
        case "grass":
            relief = 1.8 * _noise(4, 1.2, 6) + patches
        case "sand":
            relief = grain + 1.5 * np.sin(np.arange(_PATCH) * 2 * np.pi / 16 + 2.5 * patches)
        case "bark":
            relief = 0.8 * grain + _noise(5, 4, 14) + np.minimum(1, 9 * abs(_noise(4, 12, 60)) - 3.5)
        case "rock":
            relief = 0.5 * grain + _boulders()
        case "water":
            relief = 0.5 * patches + np.maximum(0, 3.5 * (_noise(4, 16, 3) - 1.4))
    levels = np.clip(np.round(_MIDDLE + relief), 0, _BRIGHTEST).astype(np.uint8)
    x, y = np.indices(levels.shape)
    levels[(abs((x + y) % 32 - 16) < 2) & (abs((x - y) % 32 - 16) < 3)] = _WARNING
    return levels


_UNMADE: Final = iter(
    [*(partial(_wobble, axis) for axis in (0, 1)), *(partial(_texture, look) for look in _HUES)]
)


def prepare() -> None:
    """Make one more texture. All at once, at the first stroke, they would cost several frames."""
    if make := next(_UNMADE, None):
        make()
