"""The figures on the footbridge, and the cards between stages. Canvases here are in stage units."""

import math
from typing import Final

from pygame import FRect

from coverdisk.games.nibbler.options import Options
from coverdisk.games.nibbler.rules import shapes
from coverdisk.games.nibbler.rules.constants import MAX_LIVES, MAX_WORTH, RUN_STEP, TOP, WIDTH
from coverdisk.games.nibbler.rules.state import State, Tuning
from coverdisk.games.nibbler.rules.step import worth_of_next
from coverdisk.games.nibbler.saves import progress
from coverdisk.games.nibbler.window.drawing import figures
from coverdisk.games.nibbler.window.drawing.stretches import Stretch
from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.theme import Face, Rgb
from coverdisk.shell.widgets.menus import face_for

UNIT: Final = theme.WIDTH / WIDTH
"""Stage units to a unit of the field."""

_MIDDLE: Final = 24
_SIGN: Final = (34, 24, 20, 215)


def draw_token(canvas: Canvas, outline: int, at: Point, radius: float, opacity: float = 1) -> None:
    """A plus or a heart."""
    canvas.stamp(figures.body(outline, radius * canvas.scale, theme.WHITE, theme.WHITE), at, opacity=opacity)


def draw_star(canvas: Canvas, at: Point, size: float, earned: bool, ink: Rgb = theme.MUTED) -> None:
    """One that is not earned is an outline, in `ink`."""
    canvas.stamp(canvas.sprite(_paint_star, (size, size), size, earned, ink), at)


def _paint_star(canvas: Canvas, size: float, earned: bool, ink: Rgb) -> None:
    spokes = (((0.22 if n % 2 else 0.44) * size, math.pi * n / 5) for n in range(10))
    points = [
        (size / 2 + out * math.sin(angle), 0.54 * size - out * math.cos(angle)) for out, angle in spokes
    ]
    canvas.lines(points, (214, 140, 20) if earned else ink, size * (0.1 if earned else 0.05), True)
    if earned:
        canvas.polygon(points, figures.GOLD)


def _sign(canvas: Canvas, left: float, width: float, colour: theme.Paint = _SIGN) -> FRect:
    area = FRect(left, _MIDDLE - 18, width, 36)
    canvas.box(area, colour, 11)
    return area


def draw_figures(canvas: Canvas, state: State, tuning: Tuning, options: Options, stretch: Stretch) -> None:
    sign = _sign(canvas, 12, 172)
    canvas.text("SCORE", (sign.x + 12, _MIDDLE), theme.SMALL, theme.MUTED)
    canvas.text(str(state.score), (sign.right - 12, _MIDDLE), 28, theme.PAPER, "midright", Face.DISPLAY, 86)
    slow = state.nibbles.slow
    sign = _sign(canvas, 1118, 150, theme.PAPER if slow else _SIGN)
    label = "Precision on" if slow else "Precision off" if tuning.precision else "No precision"
    canvas.text(label, sign.center, 21, theme.INK if slow else theme.MUTED, "center")
    if tuning.classic:
        canvas.text(options.level.capitalize(), _sign(canvas, 560, 160).center, 23, anchor="center")
        return
    _draw_run(canvas, _sign(canvas, 194, 190), state, tuning)
    _draw_goal(canvas, _sign(canvas, 420, 480), state, stretch)
    sign = _sign(canvas, 936, 172)
    for life in range(MAX_LIVES):
        at = (sign.x + 24 + 31 * life, _MIDDLE)
        if life < state.lives:
            draw_token(canvas, shapes.HEART, at, 15)
        else:
            canvas.circle(at, 3, theme.LINE)


def _draw_run(canvas: Canvas, sign: FRect, state: State, tuning: Tuning) -> None:
    """The worth of the next plus, and pips that count toward its next rise."""
    worth = worth_of_next(state, tuning)
    canvas.text("RUN", (sign.x + 12, _MIDDLE), theme.SMALL, theme.MUTED)
    for pip in range(RUN_STEP):
        lit = worth == MAX_WORTH or pip < state.run % RUN_STEP
        canvas.circle(
            (sign.x + 68 + 18 * pip, _MIDDLE), 6, figures.GOLD if lit else theme.MUTED, 0 if lit else 1.5
        )
    colour = figures.GOLD if worth > 1 else theme.PAPER
    canvas.text(f"×{worth}", (sign.right - 12, _MIDDLE), 28, colour, "midright", Face.DISPLAY)


def _draw_goal(canvas: Canvas, sign: FRect, state: State, stretch: Stretch) -> None:
    got, goal = state.tally.pluses, stretch.reach.goal
    canvas.text(stretch.name, (sign.x + 14, _MIDDLE), 23, fit=200)
    bar = FRect(sign.x + 226, _MIDDLE - 5, 130, 10)
    canvas.box(bar, theme.LINE, 5)
    canvas.box((*bar.topleft, bar.width * got / goal, bar.height), figures.GOLD, 5)
    draw_token(canvas, shapes.PLUS, (bar.right + 20, _MIDDLE), 11)
    canvas.text(f"{got} / {goal}", (sign.right - 12, _MIDDLE), 23, anchor="midright", fit=78)


def draw_warning(canvas: Canvas, x: float, half_width: float, nearness: float) -> None:
    """A hazard of this width is about to come from under the bridge."""
    top = TOP * UNIT
    canvas.box((x - half_width, top - 7, 2 * half_width, 7), theme.faded(theme.WHITE, 0.3 + nearness), 3)
    canvas.stamp(canvas.sprite(_paint_arrow, (30, 20)), (x, top - 2), "midtop", 0.3 + nearness)


def _paint_arrow(canvas: Canvas) -> None:
    canvas.polygon([(1, 0), (29, 0), (15, 19)], theme.INK)
    canvas.polygon([(5, 0), (25, 0), (15, 14)], theme.WHITE)


def draw_title(canvas: Canvas, stretch: Stretch, opacity: float) -> None:
    width = (
        min(1100, max(canvas.text_width(stretch.hint), canvas.text_width(stretch.name, 56, Face.DISPLAY)))
        + 70
    )
    canvas.box(
        (640 - width / 2, 104, width, 132 if stretch.hint else 92),
        theme.faded(theme.NIGHT, 0.7 * opacity),
        22,
    )
    ink = theme.faded(theme.PAPER, opacity)
    canvas.text(stretch.name, (640, 150), 56, ink, "center", face_for(stretch.name), 1100)
    canvas.text(stretch.hint, (640, 204), colour=ink, anchor="center", fit=1100)


def draw_cheer(canvas: Canvas, state: State, shown: float) -> None:
    """`shown` rises from 0 to 1, and the stars come one by one."""
    art.panel(canvas, (400, 150, 480, 250), (*theme.PANEL, 235))
    canvas.text("Stage clear!", (640, 202), theme.TITLE, anchor="center", face=Face.DISPLAY)
    for index, (label, earned) in enumerate(progress.stars(state.tally).items()):
        x, lit = 500 + 140 * index, earned and shown > 0.12 * (index + 1)
        draw_star(canvas, (x, 292), 84, lit)
        canvas.text(label, (x, 358), 23, theme.PAPER if lit else theme.MUTED, "center")
