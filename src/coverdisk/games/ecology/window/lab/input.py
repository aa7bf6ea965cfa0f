"""Turns keys, mouse and pad into the laboratory's commands."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Final, TypeAlias

from coverdisk.games.ecology.window.controls import CLASSIC_KEYS
from coverdisk.games.ecology.window.lab.commands import LabCommands
from coverdisk.games.ecology.window.lab.state import HUNT, LOOK, REMOVE, Focus, LabState, Tool
from coverdisk.shell import chimes
from coverdisk.shell.canvas import Point
from coverdisk.shell.devices import Event, Kind, Nav

Actions: TypeAlias = Mapping[str, Callable[[], object]]
"""What each control, and each button of the toolbar, does."""

_PAN_SPEED: Final = 420  # stage units a second
_ZOOM_SPEED: Final = 3.0  # times a second
_NOT_BESIDE_A_PANEL: Final = ("kill", "undo", "classic")
_NOTCH: Final = 1.2
_DRAG: Final = 6  # stage units that turn a click into a drag
_SWEEP: Final = 80  # repeats of a held key that take the read-out across a plot


class LabInput:
    def __init__(self, commands: LabCommands, dialogs: Actions) -> None:
        """`dialogs` are the actions that open a screen."""
        self.commands, self.app, self.controls = commands, commands.app, commands.context.controls
        self.actions: Actions = {
            "kill": commands.kill,
            "undo": commands.undo,
            "classic": commands.start_classic,
            "pause": lambda: commands.session.toggle_pause(),
            "step": lambda: commands.session.step(),
            "slower": lambda: commands.session.shift_speed(-1),
            "faster": lambda: commands.session.shift_speed(1),
            "zoom_in": partial(commands.zoom, _NOTCH),
            "zoom_out": partial(commands.zoom, 1 / _NOTCH),
            "fit": commands.fit,
            "last_tool": partial(commands.next_tool, -1),
            "next_tool": partial(commands.next_tool, 1),
            "take_remove": partial(commands.take, REMOVE),
            "take_hunt": partial(commands.take, HUNT),
            "use": self._use,
            "follow": commands.toggle_following,
            "remove": lambda: commands.remove(self.state.chosen),
            "plots": commands.next_arrangement,
            "trait": commands.next_trait,
            "focus": commands.next_focus,
            **dialogs,
        }
        self._pressed_at: Point | None = None
        self._dragged = False
        self._painting = False

    @property
    def state(self) -> LabState:
        return self.commands.state

    def release(self) -> None:
        """Forget a press whose release another screen may have had."""
        self._pressed_at, self._painting = None, False

    def update(self, seconds: float) -> None:
        """Act on what is held down."""
        held = self.app.devices.held("mouse_left") or self.controls.held("use")
        self._painting &= held and self.state.tool.verb == "paint"
        if self._painting:
            self.commands.use_tool(None if self.state.crosshair else self.app.devices.position)
        else:
            self.commands.lift_brush()
        if self.state.focus is not Focus.FIELD:
            return
        typed = self.state.world.scenario.species.values()
        placing = any(self.app.devices.held(f"letter_{species.key}") for species in typed)
        if any(way := self.controls.direction()) and not placing:
            self.state.crosshair = True
            self.commands.pan((way[0] * _PAN_SPEED * seconds, way[1] * _PAN_SPEED * seconds))
        if closer := self.controls.held("zoom_in") - self.controls.held("zoom_out"):
            self.commands.zoom(_ZOOM_SPEED ** (closer * seconds))

    def handle(self, event: Event) -> None:
        control = self.controls.named_by(event) or ""
        if event.kind in (Kind.MOTION, Kind.WHEEL) or event.button.startswith("mouse_"):
            self._point(event)
        elif control == "focus" or not self._steer(event):
            self._press(event, control)

    def _use(self, point: Point | None = None) -> None:
        self.commands.lift_brush()
        self.commands.use_tool(point)
        self._painting = True

    # Keys and pad

    def _steer(self, event: Event) -> bool:
        """Offer a press to the panel or the plots, whichever has the focus."""
        state = self.state
        if state.focus is Focus.PANEL and state.panel and (area := self.commands.scene().layout.panel):
            return state.panel.handle(event, area)
        return state.focus is Focus.PLOTS and self._steer_plots(event)

    def _steer_plots(self, event: Event) -> bool:
        state, scene = self.state, self.commands.scene()
        areas = {number: area for number, _, area in scene.chart_areas(state.session.active)}
        if state.focused_plot not in areas:
            state.focus = Focus.FIELD
        elif event.nav in (Nav.UP, Nav.DOWN):
            numbers, way = list(areas), 1 if event.nav is Nav.DOWN else -1
            state.focused_plot = numbers[(numbers.index(state.focused_plot) + way) % len(numbers)]
            state.cursor = None
            return True
        elif event.nav in (Nav.LEFT, Nav.RIGHT):
            last = state.charts.samples(areas[state.focused_plot]) - 1
            stride = (1 + event.repeat * last // _SWEEP) * (1 if event.nav is Nav.RIGHT else -1)
            moved = max(0, (last if state.cursor is None else state.cursor) + stride)
            state.cursor = moved if moved < last else None
            return True
        elif self.controls.pressed(event) == "use":
            self.actions["choose_plot"]()
            return True
        return False

    def _press(self, event: Event, control: str) -> None:
        state, pressed = self.state, event.pressed(event.button)
        if state.panel and (control in _NOT_BESIDE_A_PANEL or self._species_for(event, control)):
            return  # a pupil may be typing an answer, unaware that the panel has lost the focus
        if pressed and (species := self._species_for(event, control)):
            self.commands.place(species)
        elif control in self.actions and (pressed or (event.repeat and control == "step")):
            self.actions[control]()
        elif event.nav is Nav.BACK and (state.enlarged is not None or state.focus is Focus.PLOTS):
            state.enlarged, state.focus = None, Focus.FIELD
        elif event.nav is Nav.BACK and (state.tool != LOOK or state.chosen is not None):
            self.commands.put_down()
        elif event.nav is Nav.BACK or event.pressed("pad_start"):
            self.actions["menu"]()

    def _species_for(self, event: Event, control: str) -> str | None:
        """The species that a press places. The classic five keys are controls, so they can be rebound."""
        letter = event.letter.removeprefix("letter_")
        if letter in CLASSIC_KEYS or control.startswith("place_"):
            letter = control.removeprefix("place_")
        keys = {species.key: name for name, species in self.state.world.scenario.species.items()}
        return keys.get(letter) if letter else None

    # The mouse

    def _point(self, event: Event) -> None:
        state, commands, scene = self.state, self.commands, self.commands.scene()
        panel = scene.layout.panel
        if event.kind is Kind.MOTION:
            state.crosshair = False
            if state.focus is Focus.PLOTS and scene.chart_at(event.position):
                state.focus = Focus.FIELD  # the pointer takes the read-out over
        if self._pressed_at:
            self._drag(event, self._pressed_at)
        elif state.panel and panel and panel.collidepoint(event.position):
            state.focus = Focus.PANEL if event.clicked else state.focus
            state.panel.handle(event, panel)
        elif event.kind is Kind.WHEEL:
            for column in scene.columns.values():
                if column.field and column.field.collidepoint(event.position):
                    commands.zoom(_NOTCH ** event.delta[1], event.position, column.field)
        elif event.pressed("mouse_right"):
            commands.put_down()
        elif event.clicked:
            self._click(event.position)
        else:
            self._press(event, self.controls.named_by(event) or "")

    def _drag(self, event: Event, start: Point) -> None:
        if event.kind is Kind.MOTION and (self._dragged or math.dist(start, event.position) > _DRAG):
            self._dragged = True
            self.commands.pan((-event.delta[0], -event.delta[1]))
        elif event.kind is Kind.RELEASE and event.button == "mouse_left":
            self._pressed_at = None
            if not self._dragged:
                self.commands.use_tool(start)

    def _press_field(self, at: Point) -> None:
        """Prey does not wait, and a brush is dragged. With another tool, a drag pans."""
        if self.state.tool.verb in ("hunt", "paint"):
            self._use(at)
        else:
            self._pressed_at = at

    def _click(self, at: Point) -> None:
        state, scene = self.state, self.commands.scene()
        for button, area in scene.buttons():
            if button.action and area.collidepoint(at):
                self.app.speaker.play(chimes.move)
                self.actions[button.action]()
                return
        for name, chip in scene.counts.chips.items():
            if chip.collidepoint(at):
                self.app.speaker.play(chimes.move)
                self.commands.take(Tool("place", name))
        for copy, column in scene.columns.items():
            if column.whole.collidepoint(at) and not (scene.card and scene.card.collidepoint(at)):
                state.session.active, state.focus, self._dragged = copy, Focus.FIELD, False
                if column.field and column.field.collidepoint(at):
                    self._press_field(at)
        if chart := scene.chart_at(at):
            state.focused_plot = chart[0]
            self.actions["choose_plot"]()
