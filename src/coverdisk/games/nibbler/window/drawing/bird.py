"""The heron from above, and the mark that it aims at. Canvases here are in units of the field."""

import math
from functools import cache
from typing import Final

import pygame
from pygame import Vector2

from coverdisk.games.nibbler.window.drawing.footbridge import DANGER
from coverdisk.games.nibbler.window.drawing.frame import HeronPose
from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.theme import Rgb

_SLATE: Final = (40, 48, 68)
_GREYS: Final = ((92, 108, 136), (124, 142, 168), (156, 172, 194))
_WHITE: Final = (238, 240, 244)
_BILL: Final = (246, 184, 52)
_LEG: Final = (176, 142, 70)
_BILL_LENGTH: Final = 7.0
_AT_EASE: Final = 16.5  # from the middle of its body to its head
_LUNGE: Final = 0.18  # the share of a strike's length that its body goes
_NECK_JOINTS: Final = 16
_VANE: Final = ((0.1, 0.6), (0.35, 1), (0.65, 0.85), (0.88, 0.45))
_FEATHER: Final = ((0, 0), *_VANE, (1, 0), *((along, -aside) for along, aside in reversed(_VANE)))


def joints(pose: HeronPose) -> tuple[Vector2, Vector2, list[Vector2]]:
    """The middle of its body, the way that it faces, and its neck from the shoulders to the head."""
    sight = Vector2(pose.focus) - pose.at
    ahead = sight.normalize() if sight else Vector2(0, -1)
    drawn_back = _AT_EASE - 3 * pose.tension
    head = pose.at + ahead * (drawn_back + (sight.length() - 0.7 * _BILL_LENGTH - drawn_back) * pose.thrust)
    body = pose.at + sight * _LUNGE * pose.thrust
    shoulders, coil = body + 4 * ahead, ahead.rotate(90) * (1.3 + 1.2 * pose.tension) * (1 - pose.thrust)
    shares = (joint / _NECK_JOINTS for joint in range(_NECK_JOINTS + 1))
    return body, ahead, [shoulders.lerp(head, each) + coil * math.sin(math.tau * each) for each in shares]


def draw(canvas: Canvas, pose: HeronPose) -> None:
    body, ahead, neck = joints(pose)
    right = ahead.rotate(90)
    for along in (-5, 0, 5):
        art.glow(canvas, _point(body + along * ahead + (3.5, 5.5)), (7, 7), (0, 16, 30, 80))
    stride = math.sin(0.45 * (pose.at[0] + pose.at[1]))
    for side in (-1, 1):
        foot = pose.at + side * 5.6 * right + (1.5 + side * 3 * stride) * ahead + (0.8, 1.4)
        canvas.circle(_point(foot), 2.3, (255, 255, 255, 120), 0.25)
        canvas.line(_point(body + side * right - 2 * ahead), _point(foot), _LEG, 0.55)
        for toe in (-40, 0, 40):
            canvas.line(_point(foot), _point(foot + 1.9 * ahead.rotate(toe)), _LEG, 0.18)
    for turn in (-14, 14, 0):
        _feather(canvas, body - 4 * ahead, -ahead.rotate(turn), 8.5, 1.5, _GREYS[0])
    spread = max(0.25 * pose.tension, pose.thrust)
    for side in (-1, 1):
        _wing(canvas, body + 3.2 * ahead + side * 1.9 * right, -ahead, -side, spread)
    _neck(canvas, neck)
    _feather(canvas, body + 6 * ahead, -ahead, 14.5, 2.7, _GREYS[1])
    for turn in (-13, 13, 0):
        _feather(
            canvas, body + 4.5 * ahead, -ahead.rotate(turn), 9.5, 0.7, theme.blend(_GREYS[2], _WHITE, 0.5)
        )
    _head(canvas, neck[-1], ahead)


def _neck(canvas: Canvas, joints: list[Vector2]) -> None:
    """One ribbon, which is far quicker to draw than a thick line."""
    spans = zip([joints[0], *joints], [*joints[1:], joints[-1]], strict=False)
    sides = [Vector2(0, 0.9).rotate((after - before).as_polar()[1]) for before, after in spans]
    left, right = ([joint + way * side for joint, side in zip(joints, sides, strict=True)] for way in (-1, 1))
    _fill(canvas, [canvas.to_pixels(_point(corner)) for corner in left + right[::-1]], _WHITE)


def _wing(canvas: Canvas, shoulder: Vector2, back: Vector2, outward: int, spread: float) -> None:
    """Two ranks of feathers on an arm, which lies along the body or reaches out from it."""
    arm = back.rotate(outward * (8 + 92 * spread)) * (4 + 8 * spread)
    for length, colour, count in ((9.5, _SLATE, 7), (6.5, _GREYS[1], 6)):
        for feather in reversed(range(count)):
            out = feather / (count - 1)
            way = back.rotate(outward * (-6 + 12 * spread + 80 * spread * out * out))
            _feather(canvas, shoulder + arm * out, way, length, 1.5, colour)
    _feather(canvas, shoulder - 0.1 * arm, arm.normalize(), arm.length() + 3.5, 1.4, _GREYS[2])


def _head(canvas: Canvas, at: Vector2, ahead: Vector2) -> None:
    right = ahead.rotate(90)
    bill = [at + ahead + 0.8 * right, at + (1 + _BILL_LENGTH) * ahead, at + ahead - 0.8 * right]
    canvas.polygon([_point(corner) for corner in bill], _BILL)
    canvas.line(_point(at + ahead), _point(bill[1]), _shaded(_BILL), 0.1)
    _feather(canvas, at - 2.2 * ahead, ahead, 5.2, 1.6, _WHITE)
    for side in (-1, 1):
        _feather(canvas, at + side * 1.05 * right + 0.8 * ahead, -ahead.rotate(5 * side), 7, 0.42, _SLATE)
        eye = _point(at + side * 1.05 * right + 1.1 * ahead)
        canvas.circle(eye, 0.55, (255, 226, 70))
        canvas.circle(eye, 0.26, theme.INK)


def _feather(canvas: Canvas, root: Vector2, way: Vector2, length: float, half: float, colour: Rgb) -> None:
    (x, y), (dx, dy) = canvas.to_pixels(_point(root)), way * canvas.scale
    corners = [
        (x + dx * length * along - dy * half * aside, y + dy * length * along + dx * half * aside)
        for along, aside in _FEATHER
    ]
    _fill(canvas, corners, colour)


def _fill(canvas: Canvas, corners: list[tuple[float, float]], colour: Rgb) -> None:
    """With a darker edge. `corners` are in pixels."""
    pygame.draw.polygon(canvas.surface, colour, corners)
    pygame.draw.aalines(canvas.surface, _shaded(colour), True, corners)


@cache
def _shaded(colour: Rgb) -> Rgb:
    return theme.blend(colour, _SLATE, 0.45)


def draw_mark(canvas: Canvas, pose: HeronPose) -> None:
    """A red patch of exactly the size that the strike touches, and a ring that closes on it."""
    if mark := pose.mark:
        canvas.circle(mark[:2], mark.radius, theme.faded(DANGER, 0.25 + 0.3 * pose.tension))
        centre = canvas.to_pixels(mark[:2])
        for colour, size, width in ((DANGER, 1.0, 0.6), (theme.WHITE, 2 - pose.tension, 0.4)):
            pygame.draw.aacircle(
                canvas.surface, colour, centre, size * mark.radius * canvas.scale, canvas.whole(width)
            )


def _point(vector: Vector2) -> tuple[float, float]:
    return vector.x, vector.y
