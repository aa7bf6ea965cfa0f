"""The laboratory: a running world, its plots, and the keeper's tools."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Final

from pygame import FRect

from coverdisk.games.ecology.game import Action, Options, Run
from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.window import charts, pond, sounds
from coverdisk.games.ecology.window.bench import Bench
from coverdisk.games.ecology.window.controls import CLASSIC_KEYS
from coverdisk.games.ecology.window.desk import LOOK, REMOVE, Desk
from coverdisk.games.ecology.window.editor import Editor
from coverdisk.games.ecology.window.lab_menu import LabMenu, fork_dialog, lesson
from coverdisk.games.ecology.window.layout import Plots
from coverdisk.shell import chimes
from coverdisk.shell.audio import Recipe
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.context import GameContext
from coverdisk.shell.devices import Event, Kind, Nav
from coverdisk.shell.screen import Screen
from coverdisk.shell.screens.briefing import Briefing

_AIM: Final = "Keep every species of animal alive for as long as you can. Click a creature to meet it."
_PAN_SPEED: Final = 420  # stage units a second
_ZOOM_SPEED: Final = 3.0  # times a second
_NOTCH: Final = 1.2
_DRAG: Final = 6  # stage units that turn a click into a drag


class Lab(Screen):
    def __init__(self, context: GameContext[Options, World], run: Run, kept_at: Path | None = None) -> None:
        super().__init__(context.app)
        self.context = context
        self.bench = Bench(context, run, kept_at)
        self.plots = Plots.SOME
        self.lately = False
        self._tool = LOOK
        self.chosen: int | None = None
        """The id of the creature on the card."""
        self.following = False
        self.trait = 0
        self.easel = charts.Easel()
        self._taught = bool(run.ticks) or not run.world.scenario.question
        self.crosshair = False
        """Whether the cross at the middle of the field stands in for the pointer."""
        self._pressed_at: Point | None = None
        self._dragged = False
        self._full = False

    @property
    def world(self) -> World:
        return self.bench.active.world

    @property
    def creature(self) -> Any:
        """The chosen creature's record, or None if it has died."""
        return None if self.chosen is None else self.world.find(self.chosen)

    @property
    def tool(self) -> int:
        """`LOOK`, `REMOVE`, or the number of the species to place."""
        return self._tool if self._tool < len(self.world.scenario.species) else LOOK  # a fork may lack it

    @tool.setter
    def tool(self, tool: int) -> None:
        self._tool = tool

    def enter(self) -> None:
        self._pressed_at = None
        if not self.context.briefed:
            self.app.open(Briefing(self.context, _AIM, self.close))
        elif not self._taught:
            self._taught = True
            self.app.open(lesson(self.app, self.world.scenario))

    def leave(self) -> None:
        self.bench.keep()

    def interrupt(self) -> None:
        self.bench.paused = True

    # What the keeper can do

    def place(self, kind: int, at: Point | None = None) -> None:
        world, last = self.world, self.world.clock.last_id
        self.bench.active.run.place(list(world.scenario.species)[kind], at)
        if (founder := world.find(last + 1)) is None:
            self._report_limit()
            return
        self._splash(founder, sounds.plop)

    def remove(self, identity: int | None) -> None:
        if identity is not None and (creature := self.world.find(identity)) is not None:
            self._splash(creature, sounds.pluck)
            self.bench.active.run.step(action=Action.REMOVE, which=identity)
            self.bench.look()

    def kill(self) -> None:
        self.bench.active.run.step(action=Action.KILL)
        self.context.presentation.speaker.play(sounds.wipe)
        self.bench.look()

    def undo(self) -> None:
        if self.bench.active.run.killed:
            self.bench.active.run.step(action=Action.UNDO)
            self.context.presentation.speaker.play(sounds.revive)
            self.bench.look()

    def edit(self) -> None:
        self.app.open(Editor(self))

    def fork(self) -> None:
        """Fork the world and offer to change the copy. If it is forked already, offer what comes next."""
        if len(self.bench.tanks) > 1:
            self.app.open(fork_dialog(self))
            return
        self.bench.fork()
        self.bench.paused = True
        self.app.toasts.show("B is a copy of A. Change one thing in it, and then let both go.")
        self.edit()

    def open_menu(self) -> None:
        self.app.open(LabMenu(self))

    def start(self, options: Options) -> None:
        """Put a new world on the bench. This one is kept among the recent ones."""
        run = Run(options, None)
        self.close()  # first, so that the new one knows this one's best time
        self.app.open(Lab(self.context, run))

    def next_trait(self) -> None:
        self.trait += 1

    def _next_plots(self) -> None:
        self.plots = list(Plots)[(list(Plots).index(self.plots) + 1) % len(Plots)]

    def take(self, tool: int) -> None:
        self.tool = LOOK if tool == self.tool else tool

    def _next_tool(self, way: int) -> None:
        tools = [LOOK, *range(len(self.world.scenario.species)), REMOVE]
        self.tool, self.crosshair = tools[(tools.index(self.tool) + way) % len(tools)], True

    def _toggle_following(self) -> None:
        self.following = not self.following and self.chosen is not None
        if self.following:
            self._zoom(max(1, 2 / Desk(self).lens.scale))

    def _fit(self) -> None:
        self.following = False
        self.bench.camera.fit()

    def _zoom(self, factor: float, about: Point | None = None, area: FRect | None = None) -> None:
        area = area or Desk(self).lens.area
        self.bench.camera.magnify(self.world.scenario, area, factor, about or area.center)

    def _pan(self, by: Point) -> None:
        self.following = False
        self.bench.camera.pan(self.world.scenario, Desk(self).lens.area, by)

    def _use(self, point: Point | None = None) -> None:
        lens = Desk(self).lens
        point, self.crosshair = point or lens.area.center, point is None
        if self.tool == LOOK:
            self.chosen = pond.creature_at(self.world, lens, point)
            self.app.speaker.play(chimes.move)
        elif self.tool == REMOVE:
            self.remove(pond.creature_at(self.world, lens, point))
        else:
            self.place(self.tool, lens.to_world(point))

    def _splash(self, creature: Any, sound: Recipe) -> None:
        view = self.bench.active.view
        view.particles.ripple(Desk(self).lens.to_stage(creature.x, creature.y), view.colours[creature.kind])
        self.context.presentation.speaker.play(sound)

    def _report_limit(self) -> None:
        limit = self.world.scenario.limit
        self.app.toasts.show(
            f"The world is at its limit of {limit:,} creatures. Raise it under Edit, The field."
        )

    # Input

    @cached_property
    def actions(self) -> dict[str, Callable[[], object]]:
        """What each control does when it is pressed."""
        return {
            "kill": self.kill,
            "undo": self.undo,
            "pause": self.bench.toggle_pause,
            "step": self.bench.step,
            "slower": partial(self.bench.shift_speed, -1),
            "faster": partial(self.bench.shift_speed, 1),
            "zoom_in": partial(self._zoom, _NOTCH),
            "zoom_out": partial(self._zoom, 1 / _NOTCH),
            "fit": self._fit,
            "last_tool": partial(self._next_tool, -1),
            "next_tool": partial(self._next_tool, 1),
            "use": self._use,
            "follow": self._toggle_following,
            "remove": lambda: self.remove(self.chosen),
            "plots": self._next_plots,
            "trait": self.next_trait,
            "edit": self.edit,
            "classic": partial(self.start, Options("classic", empty=True)),
        }

    def handle(self, event: Event) -> None:
        name = self.context.controls.pressed(event) or ""
        if event.repeat and self.context.controls.named_by(event) == "step":
            name = "step"
        if (kind := self._kind_for(event, name)) is not None:
            self.place(kind)
        elif name in self.actions:
            self.actions[name]()
        elif event.nav is Nav.BACK and (self.tool != LOOK or self.chosen is not None):
            self.tool, self.chosen = LOOK, None
        elif event.nav is Nav.BACK or event.pressed("pad_start"):
            self.open_menu()
        else:
            self._point(event)

    def _kind_for(self, event: Event, control: str) -> int | None:
        """The species that a press places. The classic five keys are controls, so they can be rebound."""
        letter = event.letter.removeprefix("letter_") if event.pressed(event.button) else ""
        if letter in CLASSIC_KEYS or control.startswith("place_"):
            letter = control.removeprefix("place_")
        keys = [species.key for species in self.world.scenario.species.values()]
        return keys.index(letter) if letter and letter in keys else None

    def _point(self, event: Event) -> None:
        if event.kind is Kind.MOTION:
            self.crosshair = False
            if self._pressed_at and (self._dragged or math.dist(self._pressed_at, event.position) > _DRAG):
                self._dragged = True
                self._pan((-event.delta[0], -event.delta[1]))
        elif event.kind is Kind.WHEEL:
            for column in Desk(self).columns.values():
                if column.field and column.field.collidepoint(event.position):
                    self._zoom(_NOTCH ** event.delta[1], event.position, column.field)
        elif event.kind is Kind.RELEASE and event.button == "mouse_left":
            pressed_at, self._pressed_at = self._pressed_at, None
            if pressed_at and not self._dragged:
                self._use(pressed_at)
        elif event.pressed("mouse_right"):
            self.tool, self.chosen = LOOK, None
        elif event.clicked:
            self._click(event.position)

    def _click(self, at: Point) -> None:
        desk = Desk(self)
        for area, action in desk.targets():
            if area.collidepoint(at):
                self.app.speaker.play(chimes.move)
                action()
                return
        for tank, column in desk.columns.items():
            if column.whole.collidepoint(at) and not (desk.card and desk.card.collidepoint(at)):
                self.bench.active, self._dragged = tank, False
                self._pressed_at = at if column.field and column.field.collidepoint(at) else None

    # Time

    def update(self, seconds: float) -> None:
        controls, typed = self.context.controls, self.world.scenario.species.values()
        placing = any(self.app.devices.held(f"letter_{species.key}") for species in typed)
        if any(way := controls.direction()) and not placing:
            self.crosshair = True
            self._pan((way[0] * _PAN_SPEED * seconds, way[1] * _PAN_SPEED * seconds))
        if closer := controls.held("zoom_in") - controls.held("zoom_out"):
            self._zoom(_ZOOM_SPEED ** (closer * seconds))
        self.live(seconds)

    def update_covered(self, seconds: float) -> None:
        if self.app.screens.find(Editor):
            self.live(seconds)

    def live(self, seconds: float) -> None:
        world = self.world
        before, living = world.clock, [name for name in world.scenario.animals if world.lives(name)]
        self.bench.update(seconds)
        for name in living:
            if not world.lives(name):
                self.app.toasts.show(f"The last {name} has died.")
        if world.clock.refused > before.refused and not self._full:
            self._full = True
            self._report_limit()
        if self.creature is None:
            self.chosen, self.following = None, False
        elif self.following:
            x, y = pond.places(self.creature, self.bench.blend)
            self.bench.camera.centre = float(x), float(y)

    def draw(self, canvas: Canvas) -> None:
        Desk(self).draw(canvas)
