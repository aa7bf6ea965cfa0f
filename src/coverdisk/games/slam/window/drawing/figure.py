"""The rival who stands at the far end.

Each is a file in `figures/`, 400 by 340 units, with the table's rail along its foot. Its `body`, `head`
and `muzzle` are layers that slide over each other as it turns. `eye`, `mouth` and `shoulder` mark where
those go, and `hand` is drawn about the origin. Clothes are in `currentColor`.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Final

import pygame
from pygame import Vector2

from coverdisk.games.slam.content.personality import Figure, Outfit, Personality
from coverdisk.games.slam.window.drawing import faces, svg
from coverdisk.games.slam.window.drawing.faces import CALM, INK, Arms, FacialExpression
from coverdisk.shell.canvas import Canvas, Point

HEIGHT: Final = 340  # units
_WHOLE: Final = (-200, 0, 400, HEIGHT)
_OUTFITS: Final[dict[Outfit, str]] = {
    "red": "#d8383e", "orange": "#e8722c", "yellow": "#f2c230", "green": "#3f9a5f", "blue": "#3f6fd0",
    "purple": "#7b3fb0", "white": "#e9edf2", "black": "#30293c",
}  # fmt: skip


@dataclass(frozen=True)
class FigurePose:
    expression: FacialExpression = CALM
    gaze: Point = (0, 0.3)
    """To the right and down, each from -1 to 1."""
    nod: float = 0
    """Units by which the head has sunk."""
    arms: tuple[Arms, Arms, float] | None = None
    """On the way from one way of holding them to another: the two, and the share that is done."""


def draw(
    canvas: Canvas, who: Personality, foot: Point, height: float, pose: FigurePose, grey: bool = False
) -> None:
    """`foot` is the middle of the line along which the figure is cut off."""
    parts, unit = svg.parts("figures", who.figure), height / HEIGHT
    scale, turn = round(unit * canvas.scale, 3), pose.gaze[0]

    def place(x: float, y: float) -> Point:
        return foot[0] + x * unit, foot[1] + (y - HEIGHT) * unit

    def stamp(shapes: str, box: svg.Box, x: float, y: float) -> None:
        picture = svg.picture(f'<g stroke="{INK}" stroke-width="4">{shapes}</g>', box, scale, grey)
        canvas.stamp(picture, place(x + box[0], y + box[1]), "topleft")

    def layer(name: str) -> str:
        return _layer(who.figure, who.outfit, name)

    def centre(name: str) -> Vector2:
        return Vector2(float(parts[name].attrib["cx"]), float(parts[name].attrib["cy"]))

    stamp(layer("body"), _WHOLE, 0, 0)
    sleeve = pygame.Color(_dressed(parts["shoulder"].attrib["fill"], who.figure, who.outfit))
    girth, hands = 2 * float(parts["shoulder"].attrib["r"]), []
    for side in (-1, 1):
        joints = [(side * x, y) for x, y in _arm(centre("shoulder"), centre("mouth"), side, pose)]
        for colour, width in ((pygame.Color(INK), girth + 8), (sleeve, girth)):
            shade = tuple(colour.grayscale() if grey else colour)
            canvas.lines([place(*joint) for joint in joints], shade, width * unit)
        hands.append(joints[-1])
    stamp(layer("head"), _WHOLE, 8 * turn, pose.nod)
    face = Vector2(14 * turn, pose.nod + 2 * pose.gaze[1])
    gaze_x, gaze_y = (round(3 * each) / 3 for each in pose.gaze)  # in steps, so that few pictures serve
    for side in (-1, 1):
        eye = faces.eye(parts["eye"], pose.expression, side * gaze_x, gaze_y)
        at = face + centre("eye").elementwise() * Vector2(side, 1)
        stamp(f'<g transform="scale({side} 1)">{eye}</g>', (-36, -46, 72, 72), *at)
    stamp(_mouth(who.figure, pose.expression.mouth), (-80, -30, 160, 80), *(face + centre("mouth")))
    stamp(layer("muzzle"), (-110, 60, 220, 250), *face)
    for x, y in hands:
        raised = f'<g transform="rotate({180 * (y < HEIGHT - 60)})">{layer("hand")}</g>'
        stamp(raised, (-36, -36, 72, 72), x, y + (5 if y > HEIGHT - 20 else 0))


def _arm(shoulder: Vector2, mouth: Vector2, side: int, pose: FigurePose) -> list[Vector2]:
    """The shoulder, elbow and hand, as if on the right."""
    x, y = shoulder
    resting = Vector2(x + 26, (y + HEIGHT) / 2 + 4), Vector2(x + 14, HEIGHT - 4)
    raised = Vector2(x + 42, y - 30), Vector2(x + 50, y - 104)
    held = {
        "rest": resting,
        "cheer": raised,
        "clutch": (Vector2(x + 44, y - 44), Vector2(0.45 * x + 50, mouth.y - 36)),
        "wave": raised if side < 0 else resting,
        "ponder": (Vector2(x + 10, HEIGHT - 22), mouth + Vector2(30, 46)) if side > 0 else resting,
    }
    was, now, share = pose.arms or (pose.expression.arms, pose.expression.arms, 1)
    return [shoulder, *(old.lerp(new, share) for old, new in zip(held[was], held[now], strict=True))]


def _dressed(shapes: str, figure: Figure, outfit: Outfit) -> str:
    usual = svg.parts("figures", figure)[""].attrib["color"]
    return shapes.replace("currentColor", _OUTFITS.get(outfit, usual))


@lru_cache(maxsize=64)
def _layer(figure: Figure, outfit: Outfit, name: str) -> str:
    return _dressed(svg.markup(svg.parts("figures", figure)[name]), figure, outfit)


@lru_cache(maxsize=64)
def _mouth(figure: Figure, kind: faces.Mouth) -> str:
    return faces.mouth(svg.parts("figures", figure)["mouth"], kind)
