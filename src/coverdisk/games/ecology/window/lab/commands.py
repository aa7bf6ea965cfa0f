"""What the user can do in the laboratory, by whatever key, button or menu."""

from __future__ import annotations

import copy
import math
from collections.abc import Callable, Mapping
from typing import Any, Final, TypeAlias

from pygame import FRect

from coverdisk.core.maths import clamp
from coverdisk.games.ecology.content import plots
from coverdisk.games.ecology.content.events import Deeds
from coverdisk.games.ecology.content.plots import words_for
from coverdisk.games.ecology.game import Action, Run
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.saves.autosave import Autosave
from coverdisk.games.ecology.saves.work_file import Work
from coverdisk.games.ecology.window import sounds
from coverdisk.games.ecology.window.drawing import ground
from coverdisk.games.ecology.window.drawing.field import creature_at, places
from coverdisk.games.ecology.window.drawing.viewport import Projection
from coverdisk.games.ecology.window.lab.layout import Arrangement
from coverdisk.games.ecology.window.lab.scene import Scene
from coverdisk.games.ecology.window.lab.session import LabSession
from coverdisk.games.ecology.window.lab.state import LOOK, Focus, LabState, SidePanel, Tool
from coverdisk.shell import chimes
from coverdisk.shell.audio import Recipe
from coverdisk.shell.canvas import Point
from coverdisk.shell.context import GameContext

PanelMaker: TypeAlias = Callable[["LabCommands"], SidePanel]

_BITE: Final = 8  # stage units by which a hunter may miss


class LabCommands:
    def __init__(
        self, context: GameContext[Options, World], autosave: Autosave, panel: PanelMaker | None
    ) -> None:
        self.context, self.app = context, context.app
        self.state = LabState(LabSession(autosave, context.presentation))
        self.replaced: LabState | None = None
        """What a new world took the place of, for `undo`."""
        self._told_of_limit = False
        self._brush_at: Point | None = None
        if panel:
            self.session.paused, self.state.focus = True, Focus.PANEL
            self.state.panel = panel(self)

    @property
    def session(self) -> LabSession:
        return self.state.session

    @property
    def run(self) -> Run:
        return self.session.active.run

    @property
    def world(self) -> World:
        return self.run.world

    def scene(self) -> Scene:
        return Scene(self.state, self.context)

    # The world

    def place(self, species: str, at: Point | None = None) -> None:
        last = self.world.clock.last_id
        self.run.place(species, at)
        self.session.look()
        if (founder := self.world.find(last + 1)) is None:
            self._report_limit()
        else:
            self._splash(founder, sounds.plop)

    def remove(self, identity: int | None) -> None:
        if identity is not None and (creature := self.world.find(identity)) is not None:
            self._splash(creature, sounds.pluck)
            self.run.remove(identity)
            self.session.look()

    def catch(self, identity: int | None) -> None:
        if identity is not None and (creature := self.world.find(identity)) is not None:
            self._splash(creature, sounds.snap)
            self.state.caught += self.run.catch(identity)
            self.session.look()

    def do(self, deeds: Deeds) -> None:
        self.run.do(deeds)
        self.session.look()

    def kill(self) -> None:
        """Undo reaches only the last living world, so one that it would no longer reach is kept apart."""
        alive = len(self.world.creatures)
        if (dropped := self.run.killed if alive else self.world) and _has_lived(dropped):
            apart = self.run.fork()
            if alive:
                apart.step(action=Action.UNDO)
            self.session.keep_apart(apart)
        self.run.step(action=Action.KILL)
        self.session.look()
        self.context.presentation.speaker.play(sounds.wipe)

    def edit(self, changes: Mapping[str, Any]) -> None:
        self.run.edit(dict(changes))
        self.session.look()

    def fork(self) -> None:
        if len(self.session.copies) == 1:
            self.session.fork()
            self.session.paused = True

    def live(self, seconds: float) -> None:
        """Let time pass, and say what the user should not miss."""
        state, world = self.state, self.world
        if state.tool.verb == "paint":
            ground.prepare()
        before, living = world.clock, [name for name in world.scenario.animals if world.lives(name)]
        start = world.tick
        if not self.session.paused and self.session.limit == world.tick:
            self.app.toasts.show("The world waits here. Follow the lesson to go on.")
        self.session.update(seconds)
        for mark in world.history.marks[-4:]:
            if mark.tick > start and (event := world.scenario.events.get(mark.event)) and not event.every:
                self.app.toasts.show(f"Step {mark.tick:,}: {words_for(mark.event)}")
        for name in living:
            if not world.lives(name):
                self.app.toasts.show(f"The last {name} has died.")
        if world.clock.refused > before.refused and not self._told_of_limit:
            self._told_of_limit = True
            self._report_limit()
        if state.creature is None:
            state.chosen, state.following = None, False
        elif state.following:
            x, y = places(state.creature, self.session.blend)
            self.session.viewport.centre = float(x), float(y)

    def _splash(self, creature: Any, sound: Recipe) -> None:
        view, at = self.session.active.view, self.scene().projection.to_stage(creature.x, creature.y)
        view.particles.ripple(at, view.colours[creature.kind])
        self.context.presentation.speaker.play(sound)

    def _report_limit(self) -> None:
        limit = self.world.scenario.limit
        self.app.toasts.show(
            f"The world is at its limit of {limit:,} creatures. Raise it under Edit, The field."
        )

    # Other worlds

    def start(self, options: Options, seed: int | None = None) -> None:
        """Put a new world beside the same panel. The old one is kept."""
        before, work = self.state, Work([Run(options, seed)], notes=copy.deepcopy(self.session.notes))
        self.session.keep()  # first, so that the new one knows this one's best time
        self._switch(LabState(LabSession(Autosave(work), self.context.presentation)))
        self.replaced = before

    def start_classic(self) -> None:
        """A second press leaves the empty world as it is, so that `undo` still leads back."""
        if self.run.interventions or len(self.world.creatures) or not self.replaced:
            self.start(Options("classic", empty=True))
        self.app.toasts.show(f"{self.context.controls.hint('undo')} goes back to the world before.")

    def undo(self) -> None:
        """Bring back what was killed, or else the world that this one replaced."""
        if self.run.killed:
            self.run.step(action=Action.UNDO)
            self.session.look()
        elif self.replaced:
            self._switch(self.replaced)
            self.replaced = None
        else:
            return
        self.context.presentation.speaker.play(sounds.revive)

    def leave(self) -> None:
        try:
            if self.state.panel:
                self.state.panel.leave()
        finally:
            self.session.keep()

    def _switch(self, state: LabState) -> None:
        self.session.keep()
        if self.state.panel:
            state.panel, state.focus, state.session.paused = self.state.panel, self.state.focus, True
        self.state = state

    # Tools

    def take(self, tool: Tool) -> None:
        """Pick a tool up, or put it down if it is in hand."""
        self.state.tool = LOOK if tool == self.state.tool else tool

    def next_tool(self, way: int) -> None:
        state, tools = self.state, self.state.tools
        state.tool = tools[(tools.index(state.tool) + way) % len(tools)]
        state.crosshair, state.focus = True, Focus.FIELD

    def put_down(self) -> None:
        self.state.tool, self.state.chosen = LOOK, None

    def use_tool(self, point: Point | None = None) -> None:
        """At a point of the stage, or else at the cross."""
        state, scene = self.state, self.scene()
        if not scene.field:
            return
        projection = scene.projection
        point, state.crosshair = point or projection.area.center, point is None
        match state.tool.verb:
            case "look":
                state.chosen = creature_at(self.world, projection, point)
                self.app.speaker.play(chimes.move)
            case "remove":
                self.remove(creature_at(self.world, projection, point))
            case "hunt":
                self.catch(creature_at(self.world, projection, point, _BITE))
            case "paint":
                self._paint(projection, point)
            case "place":
                self.place(state.tool.name, projection.to_world(point))

    def lift_brush(self) -> None:
        self._brush_at = None

    def _paint(self, projection: Projection, point: Point) -> None:
        """Carry the stroke on to a point of the stage. Each part is a step of the run, so none is tiny."""
        scenario, radius = self.world.scenario, self.state.brush / projection.scale
        x, y = projection.to_world(point)
        end = (
            round(clamp(x, -radius, scenario.width + radius)),
            round(clamp(y, -radius, scenario.height + radius)),
        )
        if self._brush_at is None or math.dist(self._brush_at, end) > radius / 3:
            stroke = {
                "ground": self.state.tool.name,
                "along": [self._brush_at or end, end],
                "radius": round(radius, 1),
            }
            self.run.do(paint=stroke)
            self.session.look()
            self._brush_at = end

    # The view

    def toggle_following(self) -> None:
        self.state.following = not self.state.following and self.state.chosen is not None
        if self.state.following:
            self.zoom(max(1, 2 / self.scene().projection.scale))

    def fit(self) -> None:
        self.state.following = False
        self.session.viewport.fit()

    def zoom(self, factor: float, about: Point | None = None, area: FRect | None = None) -> None:
        area = area or self.scene().projection.area
        self.session.viewport.magnify(self.world.scenario, area, factor, about or area.center)

    def pan(self, by: Point) -> None:
        self.state.following = False
        self.session.viewport.pan(self.world.scenario, self.scene().projection.area, by)

    def next_focus(self) -> None:
        state, scene = self.state, self.scene()
        present = {Focus.FIELD: True, Focus.PLOTS: scene.plots, Focus.PANEL: state.panel}
        stops = [focus for focus in Focus if present[focus] or focus is state.focus]
        state.focus = stops[(stops.index(state.focus) + 1) % len(stops)]
        state.crosshair = state.focus is Focus.FIELD
        if scene.plots and state.focused_plot not in dict(scene.plots):
            state.focused_plot, state.cursor = scene.plots[0][0], None

    def next_arrangement(self) -> None:
        state, order = self.state, list(Arrangement)
        if state.enlarged is None:
            state.arrangement = order[(order.index(state.arrangement) + 1) % len(order)]
        state.enlarged = None
        if state.focus is Focus.PLOTS:
            state.focus = Focus.FIELD

    def next_trait(self) -> None:
        """Move the first plot of a trait on to the next trait that evolves."""
        shown, traits = list(self.state.plots), plots.choices(self.world.scenario, "trait")
        slot = next((slot for slot, plot in enumerate(shown) if plot in traits), None)
        if slot is not None:
            old, new = shown[slot], traits[(traits.index(shown[slot]) + 1) % len(traits)]
            self.state.plots = [{old: new, new: old}.get(plot, plot) for plot in shown]
        elif traits:
            self.state.plots = [shown[0], traits[0], *shown[1:]]


def _has_lived(world: World) -> bool:
    """Whether time has passed in it with anything alive."""
    return bool(world.tick) and any(
        each.alive or each.seeds or sum(each.deaths) for each in world.tallies.values()
    )
