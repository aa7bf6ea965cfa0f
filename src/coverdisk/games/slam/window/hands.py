"""Moving a paddle with the pointer, keys or a pad."""

from collections.abc import Sequence
from typing import Final

from pygame import Vector2

from coverdisk.core.inputs import Input
from coverdisk.games.slam.rules.constants import PADDLE_START, TICK
from coverdisk.games.slam.rules.geometry import confine
from coverdisk.games.slam.rules.state import Move
from coverdisk.games.slam.rules.step import aim_at
from coverdisk.games.slam.window.drawing.view import TableView
from coverdisk.games.slam.window.pointer_path import PointerPath
from coverdisk.shell.cabinet import Hands
from coverdisk.shell.controls import DIRECTIONS, Control, Controls
from coverdisk.shell.devices import Event, Kind
from coverdisk.shell.display import Pointer

CONTROLS: Final = (
    Control("grab", "Grab with the mouse", ("mouse_left",)),
    *DIRECTIONS,
    Control("slam", "Slam", ("space", "lshift", "pad_a", "pad_righttrigger")),
    *(
        Control(f"far_{way}", f"Player 2 {way}", (key, f"pad_{way}", f"stick_{way}"), "Player 2 moves", 2)
        for way, key in (("up", "i"), ("left", "j"), ("down", "k"), ("right", "l"))
    ),
    Control("far_slam", "Player 2 slams", ("semicolon", "rshift", "pad_a", "pad_righttrigger"), player=2),
    Control("pause", "Pause", ("letter_p", "pad_start")),
)

_GLIDE = 2.2  # m/s, by keys or a stick
_SLAM = 5.5  # m/s, with the slam button down
_BRISKNESS = 0.16  # of the way to that speed, each tick
_LUNGE = 0.3  # metres within which the slam button, with no direction, goes for the puck
_LEAST_SQUASH = 0.35  # from a lower view, a captured pointer's motion up the table is geared down
_NO_PAD = -1


class Steering:
    """One player's keys and pad. Directions are those of the screen."""

    def __init__(self, view: TableView, seat: int, prefix: str) -> None:
        self.view, self.seat, self.prefix = view, seat, prefix
        self._speed = Vector2()

    def target(self, controls: Controls) -> Vector2 | None:
        """Where the paddle should be after this tick, in the viewer's coordinates, if it is being moved."""
        view, now = self.view, self.view.now
        across, down = controls.direction(self.prefix)
        paddle, way = view.own(now.paddles[self.seat]) + view.lead, Vector2(across, -down)
        slamming = controls.held(f"{self.prefix}slam")
        if (
            slamming
            and not way
            and not now.wait
            and 0 < (gap := view.own(now.puck) - paddle).length() < _LUNGE
        ):
            way = gap.normalize()
        wanted = way * (_SLAM if slamming else _GLIDE)
        self._speed = self._speed.lerp(wanted, _BRISKNESS if way and not slamming else 3 * _BRISKNESS)
        if not way and self._speed.length() < 0.02:
            return None
        return paddle + self._speed * TICK


class PaddleHands(Hands):
    """The viewer plays with any device. A `far_player` has keys of their own, and the last pad.

    Call `begin_frame` before each frame's ticks.
    """

    view: TableView

    def __init__(self, controls: Controls, view: TableView, far_player: bool = False) -> None:
        super().__init__(controls, view)
        self.grabbed = False
        self._near = Steering(view, view.seat, "")
        self._far = Steering(view, 1 - view.seat, "far_") if far_player else None
        self._stroke: PointerPath | None = None
        """None while the pointer has no say."""
        self._ticks = 1

    @property
    def free(self) -> bool:
        return self.view.presentation.look.pointer == "free"

    @property
    def pointer(self) -> Pointer:
        return Pointer.CAPTURED if self.grabbed and not self.free else Pointer.FREE

    def release(self) -> None:
        self._stroke = None

    def handle(self, event: Event) -> None:
        if self.controls.pressed(event) == "grab":
            self.grabbed = True
        if event.kind is Kind.MOTION and (self.grabbed or self.free):
            view, perspective = self.view, self.view.perspective
            self._stroke = self._stroke or PointerPath(view.own(view.now.paddles[view.seat]) + view.lead)
            point = event.position
            if not self.free:
                gain = self.view.presentation.look.sensitivity
                gearing = min(1, perspective.squash(-PADDLE_START / 2) / _LEAST_SQUASH)
                x, y = perspective.to_screen(*self._stroke.end)
                point = x + gain * event.delta[0], y + gain * gearing * event.delta[1]
            self._stroke.extend(Vector2(confine(*perspective.to_table(point))))

    def begin_frame(self, seconds: float, ticks: int, blend: float) -> None:
        """`ticks` and `blend` are what the ticker made of `seconds`."""
        self._ticks = ticks
        if self._stroke:
            self._stroke.close_frame(seconds, (1 - blend) * TICK)

    def sample(self, progress: float) -> Sequence[Input | None]:
        near = self.controls
        moves: list[Input | None] = [None, None]
        if self._far:
            pads = [_NO_PAD, _NO_PAD, *self.controls.devices.pads]
            near = near.for_pad(pads[-2])
            target = self._far.target(self.controls.for_pad(pads[-1]))
            moves[self._far.seat] = _move(target and -target)
        if (target := self._near.target(near)) is not None:
            self._stroke = None
        elif self._stroke:
            target = self._stroke.at(round(self._ticks * (1 - progress)))
        moves[self._near.seat] = _move(target)
        return moves


def _move(target: Vector2 | None) -> Input:
    if target is None:
        return 0, 0
    move = Move()
    aim_at(move, target.x, target.y)
    return move.x, move.y
