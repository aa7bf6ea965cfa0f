"""Sparks, ripples and floating words: short-lived decoration that the rules know nothing of."""

import math
import random
from dataclasses import dataclass
from typing import Literal

from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.theme import Face, Paint

_MOST = 400
_DRAG = 3.0  # a second


@dataclass(slots=True)
class _Particle:
    shape: Literal["spark", "ripple", "words"]
    x: float
    y: float
    size: float
    colour: Paint
    life: float
    across: float = 0
    down: float = 0
    text: str = ""
    age: float = 0


class Particles:
    """Positions are in stage units. When `calm`, for reduced motion, there are only still words."""

    def __init__(self, calm: bool) -> None:
        self.calm = calm
        self._live: list[_Particle] = []

    def burst(self, at: Point, colour: Paint, count: int = 14, speed: float = 260, size: float = 4) -> None:
        for _ in range(0 if self.calm else count):
            angle, pace = random.uniform(0, math.tau), speed * random.uniform(0.3, 1)
            life = random.uniform(0.3, 0.7)
            self._add(
                _Particle("spark", *at, size, colour, life, pace * math.cos(angle), pace * math.sin(angle))
            )

    def ripple(self, at: Point, colour: Paint, radius: float = 60, life: float = 0.45) -> None:
        if not self.calm:
            self._add(_Particle("ripple", *at, radius, colour, life))

    def words(self, at: Point, text: str, colour: Paint, size: float = theme.LARGE) -> None:
        self._add(_Particle("words", *at, size, colour, 1.1, down=0 if self.calm else -150, text=text))

    def _add(self, particle: _Particle) -> None:
        if len(self._live) < _MOST:
            self._live.append(particle)

    def animate(self, seconds: float) -> None:
        kept = math.exp(-_DRAG * seconds)
        for each in self._live:
            each.age += seconds
            each.x += each.across * seconds
            each.y += each.down * seconds
            each.across *= kept
            each.down *= kept
        self._live = [each for each in self._live if each.age < each.life]

    def draw(self, canvas: Canvas) -> None:
        for each in self._live:
            left, at = 1 - each.age / each.life, (each.x, each.y)
            if each.shape == "spark":
                canvas.circle(at, each.size * (0.3 + 0.7 * left), each.colour)
            elif each.shape == "ripple":
                left = round(left * 24) / 24  # so that every ripple reuses the same few pictures
                canvas.circle(at, each.size * (1 - 0.8 * left * left), theme.faded(each.colour, left), 3)
            else:
                for offset, colour in ((2, theme.BLACK), (0, each.colour)):
                    ink = theme.faded(colour, 3 * left)
                    canvas.text(each.text, (each.x, each.y + offset), each.size, ink, "center", Face.DISPLAY)
