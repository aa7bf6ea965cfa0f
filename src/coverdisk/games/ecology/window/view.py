"""A world on show, with its sounds: in the laboratory, in a replay, or in the launcher."""

from typing import Final

import numpy as np
from pygame import FRect

from coverdisk.core.match import Match
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.rules.state import EATEN, EATING, OLD_AGE, STARVED
from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.window import sounds
from coverdisk.games.ecology.window.drawing import field, readouts, sprites
from coverdisk.games.ecology.window.drawing.ground import GroundPicture
from coverdisk.games.ecology.window.drawing.viewport import Projection, Viewport
from coverdisk.shell.audio import Recipe
from coverdisk.shell.cabinet import Presentation, View
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.theme import Rgb

_READABLE: Final = 0.44  # pixels to a unit, below which the read-outs are left off
_QUIET: Final = 0.45  # seconds before a sound may repeat, so that a busy world murmurs
_MILESTONE: Final = 1000
_MOST_SPLASHES: Final = 3


class WorldView(View[Options, World]):
    """It draws the live world, and works out where things were from their velocities."""

    def __init__(self, match: Match[Options, World], presentation: Presentation[Options]) -> None:
        super().__init__(match, presentation)
        self.before = self.now = match.state
        self.viewport = Viewport()
        self._projection: Projection | None = None
        self._ground = GroundPicture()
        self._totals = self._count()
        self._heard: dict[Recipe, float] = {}

    @property
    def colours(self) -> list[Rgb]:
        return sprites.colours(self.match.state.scenario, self.presentation.preferences.colour_blind)

    def follow(self) -> None:
        self.before, self.now = self.now, self.match.state
        before, self._totals = self._totals, self._count()
        if self.now is not self.before:  # it was killed, or brought back
            return
        for sound, total in self._totals.items():
            if total > before[sound] and self.time >= self._heard.get(sound, 0):
                self._heard[sound] = self.time + (4 if sound is sounds.milestone else 1) * _QUIET
                self.presentation.speaker.play(sound)
        if self._totals[sounds.chomp] > before[sounds.chomp]:
            self._splash()

    def _count(self) -> dict[Recipe, int]:
        """How often the event behind each sound has happened."""
        world = self.match.state
        clock, tallies = world.clock, world.tallies
        animals = [tallies[name] for name in world.scenario.animals]
        return {
            sounds.birth: sum(each.births for each in animals),
            sounds.chomp: sum(each.deaths[EATEN] for each in animals),
            sounds.passing: sum(each.deaths[STARVED] + each.deaths[OLD_AGE] for each in animals),
            sounds.extinction: clock.extinctions,
            sounds.milestone: clock.together // _MILESTONE,
        }

    def _splash(self) -> None:
        """Mark where animals have just been caught."""
        world, projection = self.now, self._projection
        if projection is None or projection.scale < 0.5:
            return
        animals = set(world.scenario.animals)
        hunts = np.array([bool(animals & set(each.eats)) for each in world.scenario.species.values()])
        hunters = world.creatures[(world.creatures["aim"] == EATING) & hunts[world.creatures["kind"]]]
        places = zip(*projection.to_stage(hunters["x"], hunters["y"]), hunters["kind"], strict=True)
        for x, y, kind in [each for each in places if projection.area.collidepoint(each[:2])][
            :_MOST_SPLASHES
        ]:
            self.particles.ripple((x, y), self.colours[kind], 40)
            self.particles.burst((x, y), self.colours[kind], 6, 130, 2.5)

    def draw(self, canvas: Canvas, blend: float) -> None:
        whole, world = canvas.bounds, self.match.state
        if canvas.scale < _READABLE:
            shape = whole.width / whole.height * world.scenario.height / world.scenario.width
            self.viewport.zoom = max(shape, 1 / shape)  # fill the picture
            self.draw_field(canvas, whole, blend)
            return
        counts = readouts.TopBar(whole, world.scenario)
        top = counts.area
        height = readouts.averages_height(world.scenario)
        bottom = FRect(whole.x, whole.bottom - height, whole.width, height)
        self.draw_field(canvas, FRect(top.bottomleft, (whole.width, bottom.y - top.bottom)), blend)
        counts.draw(canvas, world, self.colours)
        readouts.draw_averages(canvas, bottom, world, self.colours)

    def draw_field(self, canvas: Canvas, area: FRect, blend: float) -> None:
        world = self.match.state
        self._projection = self.viewport.projection(world.scenario, area)
        calm = self.presentation.preferences.reduced_motion
        field.draw(canvas, world, self._projection, blend, self.colours, calm, self._ground)
        with canvas.clipped(area):
            self.particles.draw(canvas)
