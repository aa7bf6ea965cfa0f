"""From keys, pad and mouse to strokes."""

import math
from collections.abc import Sequence
from typing import Final

from coverdisk.core.inputs import Input
from coverdisk.core.maths import clamp
from coverdisk.games.nibbler.options import Options
from coverdisk.games.nibbler.rules.constants import FULL
from coverdisk.games.nibbler.rules.state import State
from coverdisk.games.nibbler.window.drawing.hud import UNIT
from coverdisk.shell.cabinet import Hands, View
from coverdisk.shell.canvas import Point
from coverdisk.shell.controls import DIRECTIONS, PAUSE, Control, Controls
from coverdisk.shell.devices import Event, Kind
from coverdisk.shell.display import Pointer

CONTROLS = (
    *DIRECTIONS,
    Control("precision", "Precision", ("lshift", "z", "rshift", "pad_a", "pad_rightshoulder")),
    Control("follow", "Swim to the pointer", ("mouse_left",)),
    PAUSE,
)
_EASING: Final = 4.0  # he slows within this many units of the pointer


class SwimHands(Hands):
    """A press counts for a tick even if it is over before the tick comes."""

    def __init__(self, controls: Controls, view: View[Options, State]) -> None:
        super().__init__(controls, view)
        self._pressed: set[str] = set()
        self._pointing = False

    @property
    def pointer(self) -> Pointer:
        return Pointer.FREE if self._pointing else Pointer.HIDDEN

    def handle(self, event: Event) -> None:
        control = self.controls.pressed(event)
        if control and not event.button.startswith("stick_"):
            self._pressed.add(control)
        if event.kind is Kind.MOTION or control in ("up", "down", "left", "right"):
            self._pointing = event.kind is Kind.MOTION

    @property
    def stroking(self) -> bool:
        """Whether the next input will move him."""
        steered = self._pressed & {"up", "down", "left", "right", "follow"}
        return bool(steered) or any(self.controls.direction())

    def release(self) -> None:
        self._pressed.clear()

    def sample(self, progress: float) -> Sequence[Input | None]:
        pressed, self._pressed = self._pressed, set()
        x, y = self._toward_pointer() if self.controls.held("follow") else self._steering()
        x = x or ("right" in pressed) - ("left" in pressed)
        y = y or ("down" in pressed) - ("up" in pressed)
        precise = "precision" in pressed or self.controls.held("precision")
        return [(round(FULL * x), round(FULL * y), int(precise))]

    def _steering(self) -> Point:
        """The two rates are separate, so a diagonal gets the whole of each."""
        x, y = self.controls.direction()
        stretch = math.hypot(x, y) / (max(abs(x), abs(y)) or 1)
        return clamp(x * stretch, -1.0, 1.0), clamp(y * stretch, -1.0, 1.0)

    def _toward_pointer(self) -> Point:
        nibbles, (x, y) = self.view.now.nibbles, self.controls.devices.position
        x, y = x / UNIT - nibbles.x, y / UNIT - nibbles.y
        distance = max(_EASING, abs(x), abs(y))
        return x / distance, y / distance
