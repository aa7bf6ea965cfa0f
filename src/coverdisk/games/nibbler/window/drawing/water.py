"""Water in motion: light on the bed, flecks that ride the current, the wake and the waterfall.

Canvases here are in units of the field.
"""

import math
from functools import lru_cache
from typing import Final

import numpy as np
import pygame
from pygame import Surface

from coverdisk.games.nibbler.rules import river
from coverdisk.games.nibbler.rules.constants import HEIGHT, LIP, TOP, WIDTH
from coverdisk.games.nibbler.rules.state import Tuning
from coverdisk.games.nibbler.window.drawing import figures, glints
from coverdisk.games.nibbler.window.drawing.fields import LATTICE, Field, ease, floats, noise, sample
from coverdisk.games.nibbler.window.drawing.stretches import SPRING, SPRING_POOL, Stretch
from coverdisk.shell import art, pixels
from coverdisk.shell.canvas import Canvas, Point

FOOT: Final = 100.0  # of the waterfall
LIP_ABOVE: Final = TOP - (FOOT - LIP)  # of the fall at the head of a pool
_COARSE: Final = 5  # units between the points at which the rules are asked about the current
_SPEEDS: Final = (8, 70)  # units a second: the water is drawn no slower or faster than these
_TILE: Final = 48.0
_FLECKS: Final = 340
_DROPS: Final = 80
_FLECK_LIFE: Final = 1.5  # seconds
_RING_LIFE: Final = 0.9
_BRINK: Final = (
    (-5, 5, (0, 30, 60, 0), (0, 30, 60, 90)),
    (0, 4, (10, 84, 130, 190), (60, 150, 190, 0)),
    (0, 0.9, (*figures.FOAM, 255), (*figures.FOAM, 0)),
)
"""Bands of shade and shine at the lip: each one's distance below it, height, and two colours."""
_MARGIN: Final = 20  # units of the survey beyond each side of the field
SURVEYED: Final = range(-_MARGIN, int(WIDTH) + _MARGIN + 1, _COARSE)
_CRESTS: Final = 150  # of the flecks, how many are wavelets that lie across the current


@lru_cache(maxsize=2 * len(SURVEYED))
def flow_along(stretch: Stretch, x: int) -> list[tuple[float, float]]:
    """The rules' push on a floating thing down one line of the field, where a plain current gives 1."""
    floating = Tuning()
    floating.snake_drift, floating.x_rate, floating.y_rate = 1, 5, 5
    return [river.push(stretch.reach, floating, x, y, 0) for y in range(0, int(HEIGHT) + 1, _COARSE)]


class Current:
    """The depth and the water's velocity at each whole unit of a stretch."""

    def __init__(self, stretch: Stretch) -> None:
        self.reach, self.head = stretch.reach, stretch.head
        self.speed = min(max(stretch.rates.plus_drift, _SPEEDS[0]), _SPEEDS[1])
        x = np.arange(-_MARGIN, WIDTH + _MARGIN, dtype=np.float32)[:, None]
        y = np.arange(HEIGHT + 1, dtype=np.float32)[None, :]
        self.depth = stretch.depth(x, y)
        table = self.speed * floats([flow_along(stretch, column) for column in SURVEYED])
        across, down = (sample(table[..., axis], (x + _MARGIN) / _COARSE, y / _COARSE) for axis in (0, 1))
        if stretch.head == "spring":
            away = np.arctan2(y - SPRING[1], x - SPRING[0])
            calm = 0.85 * ease(2 - np.hypot(x - SPRING[0], y - SPRING[1]) / (0.7 * SPRING_POOL))
            across = across + (0.35 * self.speed * np.cos(away) - across) * calm
            down = down + (0.35 * self.speed * np.sin(away) - down) * calm
        # Near land, what would run ashore slides along it.
        out_x, out_y = np.gradient(self.depth)
        ashore = np.minimum(across * out_x + down * out_y, 0) * ease(1.2 - self.depth / 8)
        self.across, self.down = across - ashore * out_x, down - ashore * out_y
        self.odds = np.cumsum((self.depth > 1) * (y < LIP - 4) * (self.down**2 + 1), dtype=float)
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
def current_of(stretch: Stretch) -> Current:
    return Current(stretch)


class Water:
    """The moving surface of one stretch."""

    def __init__(self, current: Current) -> None:
        self.current = current
        self.time = self.travel = 0.0
        self._chance = np.random.default_rng()
        self.x, self.y = self._scatter(_FLECKS)
        self._ages = self._chance.uniform(0, 1, _FLECKS)
        self._rings = np.zeros((0, 4))
        """Each has an x, a y, what is left of its life, and its shape."""

    def _scatter(self, count: int) -> tuple[Field, Field]:
        """More start where the water is fast, because there they soon leave."""
        odds, chance = self.current.odds, self._chance
        cells = odds.searchsorted(chance.uniform(0, odds[-1], count))
        columns, rows = np.divmod(cells, self.current.depth.shape[1])
        return columns - _MARGIN + chance.random(count), rows + chance.random(count)

    def disturb(self, at: Point, strong: bool) -> None:
        """Start a ring, which spreads as it drifts."""
        self._rings = np.vstack([self._rings[self._rings[:, 2] > 0], (*at, 1, strong)])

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
        self._rings += (0, drift, -seconds / _RING_LIFE, 0)

    def draw(self, canvas: Canvas) -> None:
        self._draw_caustics(canvas)
        self._draw_flecks(canvas)
        self._draw_eddies(canvas)
        x, y, youth, shapes = self._rings.T
        glints.rings(canvas.scale).draw(canvas, x, y, youth, shapes.astype(np.intp))
        self._draw_fall(canvas, LIP)
        if self.current.head == "fall":
            self._draw_fall(canvas, LIP_ABOVE)

    def _draw_caustics(self, canvas: Canvas) -> None:
        """Two nets of light slide over each other, and shimmer where they cross."""
        tile = _caustics(canvas.whole(_TILE))
        area = canvas.surface.get_clip()
        for pace, sway in ((0.62, 1.2 * math.sin(0.9 * self.time)), (0.4, 21 + math.cos(0.7 * self.time))):
            left = area.x + round(sway * canvas.scale) % tile.width - tile.width
            top = round(pace * self.travel * canvas.scale) % tile.height - tile.height
            columns, rows = range(left, area.right, tile.width), range(top, area.bottom, tile.height)
            canvas.surface.fblits([(tile, (x, y)) for x in columns for y in rows], pygame.BLEND_RGB_ADD)

    def _draw_flecks(self, canvas: Canvas) -> None:
        """Each lies along the current, and is longer and brighter where that is faster."""
        current = self.current
        cells = current.cells(self.x, self.y)
        across, down = current.across[cells], current.down[cells]
        pace = np.hypot(0.5 * across, down) / current.speed
        strength = (
            np.sin(np.pi * self._ages) * np.clip(0.62 * pace**1.5, 0.3, 1.3) * (current.depth[cells] > 0)
        )
        x, y, first, rest = self.x, self.y, np.s_[:_CRESTS], np.s_[_CRESTS:]
        foam, shapes = (
            strength * np.clip(pace - 0.3, 0.5, 1.5) / 1.6,
            np.arange(_CRESTS) % glints.CREST_SHAPES,
        )
        glints.crests(canvas.scale).draw(canvas, x[first], y[first], foam[first], shapes)
        shapes = glints.streak_shapes(np.arctan2(down, across), (pace - 0.4) / 1.6)
        glints.streaks(canvas.scale).draw(canvas, x[rest], y[rest], 0.8 * strength[rest], shapes[rest])

    def _draw_eddies(self, canvas: Canvas) -> None:
        """Each has five spiral arms of twelve streaks."""
        if eddies := list(self.current.reach.eddies)[: self.current.reach.eddy_count]:
            x, y, radius, spin = np.repeat(
                [(each.x, each.y, each.radius, each.spin) for each in eddies], 60, 0
            ).T
            arm, out = np.divmod(np.arange(x.size), 12)
            out, way = (out + 1.5) / 13.5, np.sign(spin)
            angle = math.tau * arm / 5 + 2.4 * spin * self.time - way * 3.4 * out
            x, y = x + 0.9 * radius * out * np.cos(angle), y + 0.9 * radius * out * np.sin(angle)
            shapes = glints.streak_shapes(angle - way * np.arctan(3.4 * out), out)
            glints.streaks(canvas.scale).draw(canvas, x, y, 1.25 - out, shapes)

    def _draw_fall(self, canvas: Canvas, lip: float) -> None:
        left, right = river.banks(self.current.reach, lip + 5)
        area = canvas.pixel_rect((left - 12, lip, right - left + 24, FOOT - LIP))
        curtain = _curtain(canvas.whole(WIDTH), canvas.whole(_TILE))
        top = -round(self.time * 46 * canvas.scale) % (curtain.height // 2)
        canvas.surface.blit(curtain, area, (0, top, *area.size))
        for below_lip, height, upper, lower in _BRINK:
            art.gradient(canvas, (left - 12, lip + below_lip, right - left + 24, height), upper, lower)

    def draw_spray(self, canvas: Canvas) -> None:
        """Mist rolls at the foot of each fall, and drops leap out of it."""
        for foot in (FOOT, TOP) if self.current.head == "fall" else (FOOT,):
            left, right = river.banks(self.current.reach, foot)
            x = np.arange(left, right + 4, 6.5)
            roll = self.time * (1.3 + 0.2 * (np.arange(x.size) % 3)) + 1.3 * x
            mist = glints.glows(canvas.scale, 18, 12, (120, 100, 88))
            mist.draw(canvas, x + 1.5 * np.cos(roll), foot + 0.8 + 1.3 * np.sin(roll), np.ones(x.size))
            drops = np.arange(_DROPS)
            leaps, ages = np.divmod(self.time * 1.1 + drops * 0.618, 1)
            x = left + (right - left) * ((drops * 0.377 + leaps * 0.239) % 1) + 4 * ages * np.sin(drops)
            y = foot - (6 + drops % 6) * 4 * ages * (1 - ages)
            glints.glows(canvas.scale, 1, 1).draw(canvas, x, y, np.ones(_DROPS))


@pixels.cached
def _caustics(side: int) -> Surface:
    x, y = (axis / side for axis in pixels.grid(side, side))
    ripples = noise(8 * x, 8 * y, (8, 8)) + 0.45 * noise(16 * x + 3.5, 16 * y + 5.5, (16, 16))
    return glints.light(0.075 * ease(1 - abs(ripples) / 0.3) ** 2, (190, 255, 240))


@pixels.cached
def _curtain(width: int, height: int) -> Surface:
    """Falling water, twice over so that any part of its loop is one piece."""
    x, y = pixels.grid(width, height)
    x *= WIDTH / width
    y /= height
    white = 0.55 + 0.32 * noise(x / 1.6, 4 * y, (LATTICE, 4)) + 0.26 * noise(x * 1.7, 8 * y, (LATTICE, 8))
    colour = floats((70, 156, 198)) + floats((185, 99, 57)) * ease(white)[..., None]
    picture = pixels.opaque((width, 2 * height))
    pygame.surfarray.pixels3d(picture)[...] = np.tile(colour, (1, 2, 1))
    return picture
