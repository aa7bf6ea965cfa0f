"""The perspective in which the table is seen."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Final

from coverdisk.games.slam.rules.constants import HALF_LENGTH, HALF_WIDTH
from coverdisk.shell.canvas import Point

# In metres
RAIL_WIDTH: Final = 0.055
RAIL_HEIGHT: Final = 0.03
FACE_DEPTH: Final = 0.1  # below the surface
_FIGURE: Final = 0.85  # above the rail
_DISTANCE: Final = 2.5  # from the centre spot
_LOWEST: Final = 0.36  # the eye's height at an angle of 0: enough to see the puck beyond a paddle


@dataclass(frozen=True)
class Perspective:
    """Looks at the centre spot from behind the near goal, and fits the whole table into `area`.

    Places on the table are in the viewer's own coordinates, and those on screen in stage units.
    """

    angle: int
    area: tuple[float, float, float, float]
    with_figure: bool = False
    """Whether to leave room for someone who stands at the far end."""

    @cached_property
    def eye(self) -> tuple[float, float]:
        """Its y and its height."""
        angle = math.radians(self.angle)
        height = _DISTANCE * math.sin(angle) + _LOWEST * max(0.0, 1 - self.angle / 45)
        return -_DISTANCE * math.cos(angle), height

    @cached_property
    def _gaze(self) -> tuple[float, float]:
        """The cosine and sine of the angle by which it looks down."""
        y, height = self.eye
        return -y / math.hypot(y, height), height / math.hypot(y, height)

    def _depth(self, y: float, z: float) -> float:
        return (y - self.eye[0]) * self._gaze[0] - (z - self.eye[1]) * self._gaze[1]

    def _film(self, x: float, y: float, z: float) -> Point:
        depth = self._depth(y, z)
        return x / depth, -((y - self.eye[0]) * self._gaze[1] + (z - self.eye[1]) * self._gaze[0]) / depth

    @cached_property
    def _lens(self) -> tuple[float, float, float]:
        """The magnification, and where the centre spot appears."""
        x, y = HALF_WIDTH + RAIL_WIDTH, HALF_LENGTH + RAIL_WIDTH
        corners = [self._film(x, *corner) for corner in product((-y, y), (-FACE_DEPTH, 2 * RAIL_HEIGHT))]
        across, down = zip(*corners, strict=True)
        left, top, width, height = self.area
        highest = min(down) - self._figure
        zoom = min(width / (2 * max(across)), height / (max(down) - highest))
        spare = height - zoom * (max(down) - highest)
        return zoom, left + width / 2, top + 0.65 * spare - zoom * highest

    @property
    def _figure(self) -> float:
        """Its height on the film. From high above, it gives up some to the table."""
        metres = _FIGURE * (1 - 0.5 * (self.angle / 90) ** 2)
        return metres / self._depth(HALF_LENGTH, 0) if self.with_figure else 0

    @property
    def figure_height(self) -> float:
        return self._lens[0] * self._figure

    def to_screen(self, x: float, y: float, z: float = 0) -> Point:
        (across, down), (zoom, left, top) = self._film(x, y, z), self._lens
        return left + zoom * across, top + zoom * down

    def to_table(self, point: Point) -> Point:
        """The place on the surface that appears at `point`. The sky counts as far up the table."""
        (zoom, left, top), (cosine, sine) = self._lens, self._gaze
        across, down = (point[0] - left) / zoom, (point[1] - top) / zoom
        depth = self.eye[1] / max(sine + down * cosine, 0.01)
        return across * depth, self.eye[0] + depth * (cosine - down * sine)

    def scale(self, y: float) -> float:
        """Stage units to the metre, across the table at `y`."""
        return self._lens[0] / self._depth(y, 0)

    def squash(self, y: float) -> float:
        """The height of a circle on the surface at `y`, as a share of its width."""
        return min(1.0, self.eye[1] / self._depth(y, 0))
