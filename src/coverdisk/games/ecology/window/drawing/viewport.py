"""Which part of the field is in view."""

from dataclasses import dataclass
from typing import Any, Final

from pygame import FRect

from coverdisk.core.maths import clamp
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.shell.canvas import Point

_WIDEST: Final = 0.4  # of the zoom that fits the field: room to see what has strayed
_CLOSEST: Final = 7.0  # stage units to one of the world's


@dataclass(frozen=True)
class Projection:
    """The mapping between the world and one area of the stage. Coordinates may be arrays."""

    area: FRect
    centre: Point
    scale: float

    def to_stage(self, x: Any, y: Any) -> tuple[Any, Any]:
        return (
            self.area.centerx + (x - self.centre[0]) * self.scale,
            self.area.centery + (y - self.centre[1]) * self.scale,
        )

    def to_world(self, point: Point) -> Point:
        return (
            self.centre[0] + (point[0] - self.area.centerx) / self.scale,
            self.centre[1] + (point[1] - self.area.centery) / self.scale,
        )


@dataclass
class Viewport:
    centre: Point | None = None
    """In the world, or None for the middle of the field."""
    zoom: float = 1
    """1 fits the whole field."""

    def projection(self, scenario: Scenario, area: FRect) -> Projection:
        fit = min(area.width / scenario.width, area.height / scenario.height)
        return Projection(area, self.centre or (scenario.width / 2, scenario.height / 2), fit * self.zoom)

    def fit(self) -> None:
        self.centre, self.zoom = None, 1

    def pan(self, scenario: Scenario, area: FRect, by: Point) -> None:
        """Move by stage units. Over an open field it may go as far again beyond each edge."""
        x, y = self.projection(scenario, area).to_world((area.centerx + by[0], area.centery + by[1]))
        beyond, width, height = 0.0 if scenario.wraps else 1.0, scenario.width, scenario.height
        self.centre = (
            clamp(x, -beyond * width, (1 + beyond) * width),
            clamp(y, -beyond * height, (1 + beyond) * height),
        )

    def magnify(self, scenario: Scenario, area: FRect, factor: float, about: Point) -> None:
        """Zoom, keeping still what is at the stage point `about`."""
        projection = self.projection(scenario, area)
        self.zoom = clamp(self.zoom * factor, _WIDEST, max(1, self.zoom * _CLOSEST / projection.scale))
        x, y = self.projection(scenario, area).to_stage(*projection.to_world(about))
        self.pan(scenario, area, (x - about[0], y - about[1]))
