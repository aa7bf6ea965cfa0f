"""From keys, pad and mouse to moves of the bag."""

from collections import deque
from collections.abc import Sequence

from coverdisk.core.inputs import Input
from coverdisk.core.maths import clamp, sign
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.constants import BAG_HEIGHT, BAG_WIDTH, COLUMNS, ROWS, TICK
from coverdisk.games.sneesnoo.rules.state import State
from coverdisk.games.sneesnoo.window.drawing.scenery import CELL_HEIGHT, CELL_WIDTH, FIELD
from coverdisk.shell.cabinet import Hands, View
from coverdisk.shell.canvas import Point
from coverdisk.shell.controls import DIRECTIONS, PAUSE, Control, Controls
from coverdisk.shell.devices import Event, Kind

CONTROLS = (
    *DIRECTIONS,
    Control("up_left", "Up and left", ("home", "kp_7"), "Diagonals"),
    Control("up_right", "Up and right", ("pageup", "kp_9"), "Diagonals"),
    Control("down_left", "Down and left", ("end", "kp_1"), "Diagonals"),
    Control("down_right", "Down and right", ("pagedown", "kp_3"), "Diagonals"),
    Control("close", "Close the bag", ("space", "mouse_left", "f10", "kp_5", "kp_0", "pad_a")),
    PAUSE,
)
_WAYS = {
    "up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0),
    "up_left": (-1, -1), "up_right": (1, -1), "down_left": (-1, 1), "down_right": (1, 1),
}  # fmt: skip


class BagHands(Hands):
    """Presses queue up, one a tick, so none is lost however quickly they come."""

    def __init__(self, controls: Controls, view: View[Options, State]) -> None:
        super().__init__(controls, view)
        self._mouse = view.match.options.mouse
        self._queue: deque[dict[str, int]] = deque()
        self._until_repeat = 0
        self._pointer: Point | None = None

    def handle(self, event: Event) -> None:
        if self._mouse and (event.kind is Kind.MOTION or event.clicked):
            self._pointer = event.position
        control = self.controls.pressed(event)
        if control == "close":
            self._queue.append({"close": 1})
        elif control in _WAYS:
            self._press(*_WAYS[control])
            self._until_repeat = self.view.presentation.look.repeat_after

    def _press(self, across: int, down: int) -> None:
        """Two arrows that come together are one diagonal move."""
        last = self._queue[-1] if self._queue else {}
        if "across" in last and not (last["across"] and across) and not (last["down"] and down):
            last["across"] += across
            last["down"] += down
        else:
            self._queue.append({"across": across, "down": down})

    def release(self) -> None:
        self._queue.clear()

    def sample(self, progress: float) -> Sequence[Input | None]:
        held = [way for name, way in _WAYS.items() if self.controls.held(name)]
        if held and self._until_repeat <= 0 and not self._queue:
            self._press(sign(sum(x for x, _ in held)), sign(sum(y for _, y in held)))
            self._until_repeat = self.view.presentation.look.repeat_every
        self._until_repeat -= TICK
        move = self._queue.popleft() if self._queue else {}
        if self._pointer:
            column = (self._pointer[0] - FIELD.x) / CELL_WIDTH - BAG_WIDTH / 2
            row = (self._pointer[1] - FIELD.y) / CELL_HEIGHT - BAG_HEIGHT / 2
            move["column"] = 1 + clamp(round(column), 0, COLUMNS - BAG_WIDTH)
            move["row"] = 1 + clamp(round(row), 0, ROWS - BAG_HEIGHT)
            self._pointer = None
        return [move]
