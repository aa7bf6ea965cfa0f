"""The parts of a stretch that never move, painted a little at a time while the one before is played."""

import math
import random
import time
from collections.abc import Iterator
from functools import lru_cache
from typing import Final

import numpy as np
import pygame
from pygame import FRect, Rect, Surface

from coverdisk.games.nibbler.rules import jam, shapes
from coverdisk.games.nibbler.rules.constants import HEIGHT, LIP, TOP, WIDTH
from coverdisk.games.nibbler.rules.launching import SIZE_STEP
from coverdisk.games.nibbler.window.drawing import figures, floods, footbridge, plants
from coverdisk.games.nibbler.window.drawing.fields import (
    Field,
    ease,
    floats,
    noise,
    pixel_centres,
    strokes_of,
)
from coverdisk.games.nibbler.window.drawing.stretches import COUNTRIES, Stretch
from coverdisk.games.nibbler.window.drawing.water import FOOT, LIP_ABOVE, SURVEYED, current_of, flow_along
from coverdisk.shell import art, pixels, theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.theme import Rgb

FIELD: Final = (WIDTH, HEIGHT)
_STRIP: Final = 24_000  # pixels painted in one step
_REACH: Final = 24.0  # the distance from the shore at which colours stop changing
_STEPS: Final = 512  # of distance, in a table of colours
_TONES: Final = 64
_SHADED: Final = (130, 136, 156)
_SOWING: Final = {"pebble": 4000, "reeds": 14}  # these grow only by the water, so most seeds are wasted


@lru_cache(maxsize=3)
def backdrop_of(stretch: Stretch, size: tuple[int, int]) -> "Backdrop":
    return Backdrop(stretch, size)


class Backdrop:
    """`bed` goes under the water and `land` over it. Call `finish` before using either."""

    def __init__(self, stretch: Stretch, size: tuple[int, int]) -> None:
        self.stretch = stretch
        self.size = size
        self.country = COUNTRIES[stretch.scenery]
        self._chance = random.Random(stretch.name)
        self._steps = self._paint()

    def work(self, seconds: float) -> None:
        """Paint for about this long, if any is left to do."""
        deadline = time.perf_counter() + seconds
        for _ in self._steps:
            if time.perf_counter() > deadline:
                return

    def finish(self) -> None:
        self.work(math.inf)

    def hazard(self, outline: int, radius: float) -> tuple[Surface, Surface]:
        """Its wash and its body."""
        scale, country = self._canvas.scale, self.country
        radius = self._pixels(radius)
        return figures.wash(outline, radius, scale), figures.body(
            outline, radius, country.stone, country.moss
        )

    def _paint(self) -> Iterator[None]:
        self.bed = pixels.opaque(self.size)
        yield
        self.land = pixels.clear(self.size)
        self._canvas = Canvas(self.land, FIELD)
        for x in SURVEYED:
            flow_along(self.stretch, x)
            yield
        self.current = current_of(self.stretch)
        yield
        cover = np.empty(self.size, np.uint8, order="F")
        yield from self._paint_ground(cover)
        yield from self._strew_bed()
        yield from self._plant()
        yield from self._paint_cliff(LIP)
        if self.stretch.head == "fall":
            yield from self._paint_cliff(LIP_ABOVE)
        self._paint_beyond()
        yield
        # Whatever was painted over the water is rubbed out, so the shore is where the rules have it.
        pygame.surfarray.pixels_alpha(self.land)[...] = cover
        yield
        self._mark_out(cover)
        yield
        self.bridge = (
            footbridge.paint(self._canvas, self.stretch.reach) if self.stretch.head == "footbridge" else None
        )
        yield from self._paint_hazards()
        if self.stretch.head == "fall":
            yield
            floods.white_water(self._canvas.scale)
            yield
            floods.lee(self.stretch.reach.rock_size, self._canvas.scale, self.country.deeps)

    def _mark_out(self, cover: Field) -> None:
        """Only the `wet` area of the bed and the `dry` areas of the land need drawing in each frame."""
        canvas, height = self._canvas, self.size[1]
        wet = np.flatnonzero(cover.min(axis=1) < 255)
        left, right = (
            canvas.to_units((edge, 0))[0] for edge in (wet.min(initial=self.size[0]), wet.max(initial=0) + 1)
        )
        self.wet = FRect(left, canvas.bounds.y, right - left, canvas.bounds.height)
        edges = np.flatnonzero(np.diff(cover.any(axis=1), prepend=False, append=False)).reshape(-1, 2)
        self.dry = [Rect(start, 0, end - start, height) for start, end in edges.tolist()]

    def _paint_ground(self, cover: Field) -> Iterator[None]:
        country, scale = self.country, self._canvas.scale
        surf, damp = (
            theme.blend(country.shallows, theme.WHITE, 0.75),
            theme.blend(country.sand, (40, 30, 20), 0.5),
        )
        waters = _colours({0: surf, 0.3: surf, 0.8: country.shallows, 2: country.shallows, 17: country.deeps})
        yield
        verge, far = (
            theme.blend(country.turf, (10, 30, 20), 0.4),
            theme.blend(country.turf, (10, 40, 30), 0.2),
        )
        grounds = _colours(
            {0: damp, 0.25: damp, 1: country.sand, 2.5: country.sand, 2.9: verge, 3.5: country.turf, 24: far}
        )
        x, all_y = pixel_centres(self._canvas)
        rows, shift = max(1, _STRIP // x.size), self._chance.uniform(0, 64)
        for top in range(0, all_y.size, rows):
            yield
            y, strip = all_y[:, top : top + rows], np.s_[:, top : top + rows]
            water = self.stretch.depth(x, y)
            cover[strip] = np.clip(0.5 - water * scale, 0, 1) * 255
            broad, fine = noise(x / 11 + shift, y / 13), noise(x / 1.7, y / 1.7)
            away = np.abs(water) * (1 + 0.3 * broad + 0.09 * fine)
            step = np.minimum(away * (_STEPS / _REACH), _STEPS - 1).astype(np.intp) * _TONES
            tone = 0.22 * broad + 0.08 * fine + 0.12 * noise(x * 2.6, y * 1.9)
            pygame.surfarray.pixels2d(self.land)[strip] = grounds.take(step + _tone(tone))
            shade = 0.5 * ease(1 - (y - TOP) / 4) * (y > 0) * (self.stretch.head != "spring")
            pygame.surfarray.pixels2d(self.bed)[strip] = waters.take(step + _tone(0.3 * tone - shade))

    def _sow(self, count: float, least: float, most: float) -> list[Point]:
        """Random spots that are between two distances inland, from the top down."""
        bounds, chance = self._canvas.bounds.inflate(12, 12), self._chance
        spots = []
        for _ in range(round(count * bounds.width * bounds.height / (WIDTH * HEIGHT))):
            x, y = chance.uniform(bounds.left, bounds.right), chance.uniform(bounds.top, bounds.bottom)
            if least <= -self.current.depth_at(x, y) <= most:
                spots.append((x, y))
        return sorted(spots, key=lambda spot: spot[1])

    def _on_islands(self) -> Iterator[Point]:
        """A spot in each half of an island, where chance alone would seldom sow."""
        reach = self.stretch.reach
        for island in list(reach.islands)[: reach.island_count]:
            for way in (-1, 1):
                yield island.x + way, island.y + (0.18 * way - 0.14) * island.radius

    def _strew_bed(self) -> Iterator[None]:
        bed, reach = Canvas(self.bed, FIELD), self.stretch.reach
        for x, y in self._sow(900, -13, -1):
            deep, variant = self.current.depth_at(x, y), self._chance.randrange(plants.VARIANTS)
            kind = "stone" if deep > 4 and self._chance.random() < 0.3 else "pebble"
            pebble = plants.picture_of(kind, variant, self.stretch.scenery, bed.scale)
            bed.stamp(pebble, (x, y), opacity=0.36 * (1 - deep / 15))
            yield
        for index in range(reach.eddy_count):
            eddy = reach.eddies[index]
            art.glow(bed, (eddy.x, eddy.y), (eddy.radius, eddy.radius), (2, 24, 48, 170))
            yield
        for index in range(reach.rapid_count):
            rapid = reach.rapids[index]
            middle, half = (rapid.top + rapid.bottom) / 2, (rapid.bottom - rapid.top) / 2 + 2
            for top, opacities in ((middle - half, (0, 70)), (middle, (70, 0))):
                art.gradient(bed, (0, top, WIDTH, half), *((*figures.FOAM, each) for each in opacities))
                yield

    def _plant(self) -> Iterator[None]:
        canvas, chance = self._canvas, self._chance
        for name, kind in plants.PLANTS.items():
            count = self.country.growth.get(name, name == "pebble") * _SOWING.get(name, 1)
            taken: list[Point] = []
            spots = self._sow(count, *kind.inland)
            for x, y in [*spots, *self._on_islands()] if name == "bush" else spots:
                if kind.radius > 3 and any(math.dist((x, y), spot) < kind.radius for spot in taken):
                    continue
                taken.append((x, y))
                variant = chance.randrange(plants.VARIANTS)
                radius = plants.radius_of(name, variant)
                if kind.shadow:
                    at = (x + 0.3 * radius, y + 0.42 * radius)
                    art.glow(canvas, at, (1.45 * radius, 1.45 * radius), (4, 18, 28, kind.shadow))
                canvas.stamp(plants.picture_of(name, variant, self.stretch.scenery, canvas.scale), (x, y))
                yield

    def _paint_cliff(self, lip: float) -> Iterator[None]:
        """A step in the land over which the river falls."""
        canvas, stone = self._canvas, floats(self.country.stone)
        all_x, y = pixel_centres(canvas)
        band = canvas.pixel_rect((0, lip - 2, 1, FOOT - LIP + 8)).clip(self.land.get_rect())
        y = y[:, band.top : band.bottom]
        columns = max(1, _STRIP // max(1, y.size))
        for left in range(0, all_x.size if y.size else 0, columns):
            x = all_x[left : left + columns]
            drop = y - lip - 1.1 * noise(x / 3.2, y / 40) - 0.4 * noise(x / 0.9, y / 40)
            across = x / 5 + 0.3 * noise(x / 6, y / 5)
            pillar = np.floor(across)
            down = drop / 4.6 + 3 * np.sin(7 * pillar) + 0.3 * np.sin(3 * pillar) * (across - pillar)
            block = np.floor(down)
            across, down = across - pillar, down - block
            face = (
                0.8 + 0.12 * np.sin(12.9 * pillar + 7.3 * block) - 0.25 * across + 0.05 * noise(2 * x, 2 * y)
            )
            face = (face + 0.3 * (down < 0.16)) * (
                0.4 + 0.6 * ease(np.minimum(16 * (1 - across), 11 * (1 - down)))
            )
            light = face * (1 - 0.035 * drop) * (0.45 + 0.55 * ease(drop / 1.8))
            opacity = ease(drop * canvas.scale) * ease((FOOT - LIP + 4 - drop) / 4)
            self.land.blit(pixels.from_arrays(stone * light[..., None], opacity), (left, band.top))
            yield

    def _paint_beyond(self) -> None:
        """A tall window shows more: a shaded river above the bridge, and a foaming pool below the fall."""
        bounds = self._canvas.bounds
        upriver = self._canvas.pixel_rect((*bounds.topleft, bounds.width, -bounds.top))
        for layer in (self.bed, self.land) if upriver and self.stretch.head != "spring" else ():
            layer.fill(_SHADED, upriver, pygame.BLEND_RGB_MULT)
        art.gradient(Canvas(self.bed, FIELD), (0, FOOT, WIDTH, 22), (*figures.FOAM, 230), (*figures.FOAM, 0))

    def _paint_hazards(self) -> Iterator[None]:
        reach = self.stretch.reach
        for outline in range(shapes.FIRST_ROCK, shapes.FIRST_ISLAND):
            count, size = (
                (reach.rocks, reach.rock_size) if outline < shapes.FIRST_LOG else (reach.logs, reach.log_size)
            )
            for step in (-1, 0, 1) if count else ():
                yield
                self.hazard(outline, size * (1 + SIZE_STEP * step))
        for outline in range(shapes.FIRST_RAFT, shapes.DISC) if reach.jams else ():
            for log in range(len(strokes_of(outline))):
                yield
                figures.timber(outline, log, self._pixels(jam.raft_radius(reach)))
            yield
            self.hazard(outline, jam.raft_radius(reach))

    def _pixels(self, radius: float) -> float:
        return round(radius * self._canvas.scale, 2)


def _colours(stops: dict[float, Rgb]) -> Field:
    """Opaque pixels for each distance from the shore and each tone, through the colours at `stops`."""
    distances = np.linspace(0, _REACH, _STEPS)
    tones = np.linspace(0.4, 1.6, _TONES)
    packed: Field = np.full((_STEPS, _TONES), 0xFF000000, np.uint32)
    for shift, levels in zip((16, 8, 0), zip(*stops.values(), strict=True), strict=True):
        channel = np.interp(distances, list(stops), levels)[:, None] * tones
        packed |= np.minimum(channel, 255).astype(np.uint32) << shift
    return packed


def _tone(light: Field) -> Field:
    """The column of a table of colours for a light from -1 to 1."""
    column: Field = np.clip((light + 1) * (_TONES / 2), 0, _TONES - 1).astype(np.intp)
    return column
