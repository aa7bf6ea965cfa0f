"""Water in motion: light on the bed, flecks that ride the current, the wake and the waterfall.

Canvases here are in units of the field. Most of these pictures are light, which adds to what is there.
"""

import math
from functools import lru_cache
from typing import Final

import numpy as np
import pygame
from pygame import Surface

from coverdisk.games.nibbler import river
from coverdisk.games.nibbler import state as the
from coverdisk.games.nibbler.state import Tuning
from coverdisk.games.nibbler.window import figures
from coverdisk.games.nibbler.window.fields import LATTICE, Field, depth, ease, floats, noise, sample
from coverdisk.games.nibbler.window.places import Place
from coverdisk.shell import art, pixels
from coverdisk.shell.canvas import Canvas, Point

FOOT: Final = 100.0  # of the waterfall
_ADD: Final = pygame.BLEND_RGB_ADD
_COARSE: Final = 5  # units between the points at which the rules are asked about the current
_SPEEDS: Final = (8, 70)  # units a second: the water is drawn no slower or faster than these
_TILE: Final = 48.0
_FLECKS: Final = 340
_FLECK_LIFE: Final = 1.5  # seconds
_ANGLES, _LENGTHS, _LEVELS = 24, 4, 6  # of the pictures of flecks
_CREST: Final = (9.0, 5.0)  # its size
_CREST_LEVELS: Final = 14
_RING_AGES: Final = 16
_RING_LIFE: Final = 0.9
_MARGIN: Final = 20  # units of the survey beyond each side of the field
SURVEYED: Final = range(-_MARGIN, int(the.WIDTH) + _MARGIN + 1, _COARSE)
_CRESTS: Final = 150  # of the flecks, how many are wavelets that lie across the current


def _light(strength: Field, tint: tuple[int, int, int] = (235, 250, 255)) -> Surface:
    picture = pixels.opaque(strength.shape)
    pygame.surfarray.pixels3d(picture)[...] = np.clip(strength, 0, 1)[..., None] * floats(tint)
    return picture


@lru_cache(maxsize=2 * len(SURVEYED))
def flow_along(place: Place, x: int) -> list[tuple[float, float]]:
    """The rules' push on a floating thing down one line of the field, where a plain current gives 1."""
    floating = Tuning()
    floating.snake_drift, floating.x_rate, floating.y_rate = 1, 5, 5
    return [river.push(place.reach, floating, x, y, 0) for y in range(0, int(the.HEIGHT) + 1, _COARSE)]


class Current:
    """The depth and the water's velocity at each whole unit of a place."""

    def __init__(self, place: Place) -> None:
        self.reach = place.reach
        self.speed = min(max(place.rates.plus_drift, _SPEEDS[0]), _SPEEDS[1])
        x = np.arange(-_MARGIN, the.WIDTH + _MARGIN, dtype=np.float32)[:, None]
        y = np.arange(the.HEIGHT + 1, dtype=np.float32)[None, :]
        self.depth = depth(self.reach, x, y)
        table = self.speed * floats([flow_along(place, column) for column in SURVEYED])
        across, down = (sample(table[..., axis], (x + _MARGIN) / _COARSE, y / _COARSE) for axis in (0, 1))
        # Near land, what would run ashore slides along it.
        out_x, out_y = np.gradient(self.depth)
        ashore = np.minimum(across * out_x + down * out_y, 0) * ease(1.2 - self.depth / 8)
        self.across, self.down = across - ashore * out_x, down - ashore * out_y
        self.odds = np.cumsum((self.depth > 1) * (y < the.LIP - 4) * (self.down**2 + 1), dtype=float)
        """Running totals, by cell, of the chance that a fleck starts there."""

    def depth_at(self, x: float, y: float) -> float:
        columns, rows = self.depth.shape
        return float(
            self.depth[min(max(round(x) + _MARGIN, 0), columns - 1), min(max(round(y), 0), rows - 1)]
        )

    def cells(self, x: Field, y: Field) -> tuple[Field, Field]:
        columns, rows = self.depth.shape
        return np.clip(x + _MARGIN, 0, columns - 1).astype(np.intp), np.clip(y, 0, rows - 1).astype(np.intp)


@lru_cache(maxsize=4)
def current_of(place: Place) -> Current:
    return Current(place)


class Water:
    """The moving surface of one place."""

    def __init__(self, current: Current) -> None:
        self.current = current
        self.time = self.travel = 0.0
        self._chance = np.random.default_rng()
        self.x, self.y = self._scatter(_FLECKS)
        self._ages = self._chance.uniform(0, 1, _FLECKS)
        self._rings: list[list[float]] = []

    def _scatter(self, count: int) -> tuple[Field, Field]:
        """More start where the water is fast, because there they soon leave."""
        odds, chance = self.current.odds, self._chance
        cells = odds.searchsorted(chance.uniform(0, odds[-1], count))
        columns, rows = np.divmod(cells, self.current.depth.shape[1])
        return columns - _MARGIN + chance.random(count), rows + chance.random(count)

    def disturb(self, at: Point, strong: bool) -> None:
        """Start a ring, which spreads as it drifts."""
        self._rings.append([*at, 0.0, strong])

    def animate(self, seconds: float, swell: float) -> None:
        current, flowed = self.current, seconds * swell
        drift = current.speed * current.reach.current * flowed
        self.time += seconds
        self.travel += drift
        cells = current.cells(self.x, self.y)
        self.x += current.across[cells] * flowed
        self.y += current.down[cells] * flowed
        self._ages += seconds / _FLECK_LIFE
        spent = self._ages >= 1
        self.x[spent], self.y[spent] = self._scatter(int(spent.sum()))
        self._ages[spent] -= 1
        self._rings = [
            [x, y + drift, age + seconds / _RING_LIFE, strong]
            for x, y, age, strong in self._rings
            if age + seconds / _RING_LIFE < 1
        ]

    def draw(self, canvas: Canvas) -> None:
        self._draw_caustics(canvas)
        self._draw_flecks(canvas)
        self._draw_eddies(canvas)
        rings = _rings(canvas.scale)
        blits = []
        for x, y, age, strong in self._rings:
            ring = rings[int(strong)][int(age * _RING_AGES)]
            blits.append((ring, ring.get_rect(center=canvas.to_pixels((x, y)))))
        canvas.surface.fblits(blits, _ADD)
        self._draw_fall(canvas)

    def _draw_caustics(self, canvas: Canvas) -> None:
        """Two nets of light slide over each other, and shimmer where they cross."""
        tile = _caustics(canvas.whole(_TILE))
        area = canvas.pixel_rect((0, canvas.bounds.y, the.WIDTH, canvas.bounds.height))
        for pace, sway in ((0.62, 1.2 * math.sin(0.9 * self.time)), (0.4, 21 + math.cos(0.7 * self.time))):
            left = area.x + round(sway * canvas.scale) % tile.width - tile.width
            top = round(pace * self.travel * canvas.scale) % tile.height - tile.height
            columns, rows = range(left, area.right, tile.width), range(top, area.bottom, tile.height)
            canvas.surface.fblits([(tile, (x, y)) for x in columns for y in rows], _ADD)

    def _draw_flecks(self, canvas: Canvas) -> None:
        """Each lies along the current, and is longer and brighter where that is faster."""
        current = self.current
        cells = current.cells(self.x, self.y)
        across, down = current.across[cells], current.down[cells]
        pace = np.hypot(0.5 * across, down) / current.speed
        strength = (
            np.sin(np.pi * self._ages) * np.clip(0.62 * pace**1.5, 0.3, 1.3) * (current.depth[cells] > 0)
        )
        angle, rest = np.arctan2(down, across), np.s_[_CRESTS:]
        _draw_streaks(
            canvas, self.x[rest], self.y[rest], angle[rest], (pace[rest] - 0.4) / 1.6, 0.8 * strength[rest]
        )
        self._draw_crests(canvas, (strength * np.clip(pace - 0.3, 0.5, 1.5))[:_CRESTS])

    def _draw_eddies(self, canvas: Canvas) -> None:
        reach = self.current.reach
        arm, out = np.divmod(np.arange(60), 12)
        out = (out + 1.5) / 13.5
        for index in range(reach.eddy_count):
            eddy = reach.eddies[index]
            way = math.copysign(1, eddy.spin)
            angle = math.tau * arm / 5 + 2.4 * eddy.spin * self.time - way * 3.4 * out
            x, y = (
                eddy.x + 0.9 * eddy.radius * out * np.cos(angle),
                eddy.y + 0.9 * eddy.radius * out * np.sin(angle),
            )
            _draw_streaks(canvas, x, y, angle - way * np.arctan(3.4 * out), out, 1.25 - out)

    def _draw_crests(self, canvas: Canvas, strength: Field) -> None:
        """They break white where the water is fast."""
        pictures, (left, top) = _crests(canvas.scale), canvas.to_pixels((-_CREST[0] / 2, -_CREST[1] / 2))
        levels = np.minimum(strength * _CREST_LEVELS / 1.6, _CREST_LEVELS).astype(np.intp).tolist()
        spots = zip(
            (left + self.x * canvas.scale).tolist(), (top + self.y * canvas.scale).tolist(), strict=True
        )
        blits = (
            (pictures[index % len(pictures)][level - 1], spot)
            for index, (level, spot) in enumerate(zip(levels, spots, strict=False))
            if level > 0
        )
        canvas.surface.fblits(blits, _ADD)

    def _draw_fall(self, canvas: Canvas) -> None:
        left, right = river.banks(self.current.reach, the.LIP + 5)
        area = canvas.pixel_rect((left - 8, the.LIP, right - left + 16, FOOT - the.LIP))
        curtain = _curtain(canvas.whole(the.WIDTH), canvas.whole(_TILE))
        top = -round(self.time * 46 * canvas.scale) % (curtain.height // 2)
        canvas.surface.blit(curtain, area, (0, top, *area.size))
        art.gradient(canvas, (left - 8, the.LIP - 5, right - left + 16, 5), (0, 30, 60, 0), (0, 30, 60, 90))
        art.gradient(canvas, (left - 8, the.LIP, right - left + 16, 4), (10, 84, 130, 190), (60, 150, 190, 0))
        art.gradient(
            canvas, (left - 8, the.LIP, right - left + 16, 0.9), (*figures.FOAM, 255), (*figures.FOAM, 0)
        )

    def draw_spray(self, canvas: Canvas) -> None:
        """Mist rolls at the foot of the fall, and drops leap out of it."""
        left, right = river.banks(self.current.reach, FOOT)
        for puff, x in enumerate(np.arange(left, right + 4, 6.5).tolist()):
            roll = self.time * (1.3 + 0.2 * (puff % 3)) + 2.4 * puff
            at = (x + 1.5 * math.cos(roll), FOOT + 0.8 + 1.3 * math.sin(roll))
            art.glow(canvas, at, (9, 6 + puff % 2), (255, 255, 255))
        drops = np.arange(round(9 * min(canvas.scale, 8)))
        leaps, ages = np.divmod(self.time * 1.1 + drops * 0.618, 1)
        x = left + (right - left) * ((drops * 0.377 + leaps * 0.239) % 1) + 4 * ages * np.sin(drops)
        y = FOOT - (6 + drops % 5) * 4 * ages * (1 - ages)
        drop, (x0, y0) = (
            pixels.oval(canvas.whole(0.5), canvas.whole(0.5), (255, 255, 255, 220), 0),
            canvas.to_pixels((0, 0)),
        )
        spots = zip((x0 + x * canvas.scale).tolist(), (y0 + y * canvas.scale).tolist(), strict=True)
        canvas.surface.fblits([(drop, spot) for spot in spots])


def _draw_streaks(canvas: Canvas, x: Field, y: Field, angle: Field, length: Field, strength: Field) -> None:
    """`length` and `strength` run from 0 to 1."""
    level = np.minimum(strength * _LEVELS, _LEVELS).astype(np.intp) - 1
    turn = np.round(angle * (_ANGLES / math.pi)).astype(np.intp) % _ANGLES
    size = np.clip(length * _LENGTHS, 0, _LENGTHS - 1).astype(np.intp)
    seen = level >= 0
    pictures, corners = _streaks(canvas.scale)
    chosen = ((turn * _LENGTHS + size) * _LEVELS + level)[seen]
    spots = np.column_stack((x[seen], y[seen])) * canvas.scale + canvas.to_pixels((0, 0)) + corners[chosen]
    canvas.surface.fblits(zip(map(pictures.__getitem__, chosen.tolist()), spots.tolist(), strict=True), _ADD)


@lru_cache(maxsize=3)
def _streaks(scale: float) -> tuple[list[Surface], Field]:
    """Every picture of a fleck, and the offset of its corner from its centre."""
    pictures = []
    for turn in range(_ANGLES):
        cos, sin = math.cos(math.pi * turn / _ANGLES), math.sin(math.pi * turn / _ANGLES)
        for size in range(_LENGTHS):
            long, wide = (1.6 + 1.1 * size) * scale, max(0.9, (0.26 + 0.05 * size) * scale)
            x, y = pixels.grid(*(math.ceil(2 * (long * abs(part) + wide)) for part in (cos, sin)))
            full = _light(1 - ((x * cos + y * sin) / long) ** 2 - ((y * cos - x * sin) / wide) ** 2)
            for level in range(1, _LEVELS + 1):
                pictures.append(full.copy())
                pictures[-1].fill((20 * level,) * 3, special_flags=pygame.BLEND_RGB_MULT)
    return pictures, np.array([picture.size for picture in pictures]) / -2


@lru_cache(maxsize=3)
def _crests(scale: float) -> list[list[Surface]]:
    """A few shapes of wavelet, each from faint to foaming."""
    x, y = (axis / scale for axis in pixels.grid(*(math.ceil(side * scale) for side in _CREST)))
    crests = []
    for shape in range(5):
        behind = 1.3 - 0.09 * x * x + 0.5 * noise(x / 2 + 9 * shape, y / 30) - y
        ends = ease(1.3 - 1.3 * abs(x) / (4.4 - 0.35 * shape)) * ease(behind / 0.25 + 1) * ease(y + 2.4)
        froth = 0.7 + 0.4 * noise(2.2 * x + 7 * shape, 1.4 * y)
        shares = np.linspace(1 / _CREST_LEVELS, 1, _CREST_LEVELS).tolist()
        crests.append(
            [_light(0.75 * share * ends * froth * ease(1 - behind / (0.6 + 3 * share))) for share in shares]
        )
    return crests


@lru_cache(maxsize=3)
def _rings(scale: float) -> list[list[Surface]]:
    """Faint ones and strong ones, by age. They are open downriver, so a string of them makes a V."""

    def ring(age: float, strength: float) -> Surface:
        radius = 2.3 + 5.5 * age
        x, y = (axis / scale for axis in pixels.grid(*(math.ceil(2 * (radius + 1) * scale),) * 2))
        reach = np.hypot(x, y)
        return _light(
            strength * (1 - age) ** 1.5 * ease(1 - abs(reach - radius) / 0.55) * ease(0.75 - y / radius)
        )

    return [[ring(age / _RING_AGES, strength) for age in range(_RING_AGES)] for strength in (0.2, 0.42)]


@pixels.cached
def _caustics(side: int) -> Surface:
    x, y = (axis / side for axis in pixels.grid(side, side))
    ripples = noise(8 * x, 8 * y, (8, 8)) + 0.45 * noise(16 * x + 3.5, 16 * y + 5.5, (16, 16))
    return _light(0.075 * ease(1 - abs(ripples) / 0.3) ** 2, (190, 255, 240))


@pixels.cached
def _curtain(width: int, height: int) -> Surface:
    """Falling water, twice over so that any part of its loop is one piece."""
    x, y = pixels.grid(width, height)
    x *= the.WIDTH / width
    y /= height
    white = 0.55 + 0.32 * noise(x / 1.6, 4 * y, (LATTICE, 4)) + 0.26 * noise(x * 1.7, 8 * y, (LATTICE, 8))
    colour = floats((70, 156, 198)) + floats((185, 99, 57)) * ease(white)[..., None]
    picture = pixels.opaque((width, 2 * height))
    pygame.surfarray.pixels3d(picture)[...] = np.tile(colour, (1, 2, 1))
    return picture
