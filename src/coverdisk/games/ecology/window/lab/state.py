"""What the laboratory holds: a session, the tool in hand, and what has been chosen to look at."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Final, Literal, NamedTuple

from pygame import FRect

from coverdisk.games.ecology.content.plots import Plot, shown
from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.window.drawing.charts.cache import ChartCache
from coverdisk.games.ecology.window.lab.layout import Arrangement
from coverdisk.games.ecology.window.lab.session import LabSession
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.devices import Event
from coverdisk.shell.widgets.rows import Row


class Tool(NamedTuple):
    """What a click on the field does."""

    verb: Literal["look", "place", "hunt", "paint", "remove"]
    name: str = ""
    """The species that it places, or the ground that it paints."""


LOOK: Final = Tool("look")
HUNT: Final = Tool("hunt")
REMOVE: Final = Tool("remove")


class Focus(Enum):
    """What the arrows and the D-pad steer."""

    FIELD = auto()
    PLOTS = auto()
    PANEL = auto()


class SidePanel(ABC):
    """Something that stays beside the world, such as a lesson's steps."""

    @abstractmethod
    def draw(self, canvas: Canvas, area: FRect, focused: bool) -> None: ...

    @abstractmethod
    def handle(self, event: Event, area: FRect) -> bool:
        """Hear the pointer within `area`, and keys and pad while focused. Returns whether it used them."""

    def update(self, seconds: float) -> None:
        """Called in every frame, even under a dialog."""

    def menu_rows(self) -> Sequence[Row]:
        """Rows for the top of the laboratory's menu."""
        return ()

    def leave(self) -> None:
        """The panel is closing. The session is saved afterwards."""


@dataclass
class LabState:
    session: LabSession
    panel: SidePanel | None = None
    focus: Focus = Focus.FIELD

    in_hand: Tool = LOOK
    brush: int = 20
    """Its radius, in stage units."""
    caught: int = 0
    """How many the user has caught."""
    crosshair: bool = False
    """Whether the cross at the middle of the field stands in for the pointer."""
    chosen: int | None = None
    """The id of the creature in the inspector."""
    following: bool = False

    arrangement: Arrangement = Arrangement.SOME
    picked_plots: list[Plot] | None = None
    """None leaves the choice to the scenario."""
    enlarged: int | None = None
    """The number of a plot that is shown alone."""
    lately: bool = False
    """Whether the plots leave out all but the latest ticks."""
    focused_plot: int = 0
    cursor: int | None = None
    """The sample of that plot that keys have moved the read-out to, or None for the latest."""
    charts: ChartCache = field(default_factory=ChartCache)

    @property
    def world(self) -> World:
        return self.session.active.world

    @property
    def creature(self) -> Any:
        """The chosen creature's record, or None if it has died."""
        return None if self.chosen is None else self.world.find(self.chosen)

    @property
    def tools(self) -> list[Tool]:
        scenario = self.world.scenario
        brushes = (Tool("paint", name) for name in scenario.palette)
        return [LOOK, *(Tool("place", name) for name in scenario.species), *brushes, REMOVE, HUNT]

    @property
    def tool(self) -> Tool:
        return self.in_hand if self.in_hand in self.tools else LOOK  # the other copy may lack a species

    @tool.setter
    def tool(self, tool: Tool) -> None:
        self.in_hand = tool

    @property
    def plots(self) -> list[Plot]:
        return self.picked_plots or shown(self.world.scenario)

    @plots.setter
    def plots(self, plots: list[Plot]) -> None:
        self.picked_plots, self.enlarged = plots, None
