"""Figures and banners. They lie below the lip of the fall, and hide nothing. Canvases are in stage units."""

import math
from typing import Final

from pygame import FRect

from coverdisk.games.nibbler.rules import river, shapes
from coverdisk.games.nibbler.rules.constants import MAX_LIVES, MAX_WORTH, RUN_STEP, WIDTH
from coverdisk.games.nibbler.rules.state import StageTally, State, Tuning
from coverdisk.games.nibbler.rules.step import share_done, stars_for, worth_of_next
from coverdisk.games.nibbler.window.drawing import figures
from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.theme import Face, Rgb
from coverdisk.shell.widgets.menus import face_for

UNIT: Final = theme.WIDTH / WIDTH
"""Stage units to a unit of the field."""

_UPPER, _LOWER = 742, 778  # the middles of the two rows of signs
_SIGN: Final = (*theme.NIGHT, 215)


def draw_token(canvas: Canvas, outline: int, at: Point, radius: float, opacity: float = 1) -> None:
    """A plus or a heart."""
    canvas.stamp(figures.body(outline, radius * canvas.scale, theme.WHITE, theme.WHITE), at, opacity=opacity)


def draw_star(
    canvas: Canvas, at: Point, size: float, earned: bool, ink: Rgb = theme.MUTED, opacity: float = 1
) -> None:
    """One that is not earned is an outline, in `ink`."""
    canvas.stamp(canvas.sprite(_paint_star, (size, size), size, earned, ink), at, opacity=opacity)


def _paint_star(canvas: Canvas, size: float, earned: bool, ink: Rgb) -> None:
    spokes = (((0.22 if n % 2 else 0.44) * size, math.pi * n / 5) for n in range(10))
    points = [
        (size / 2 + out * math.sin(angle), 0.54 * size - out * math.cos(angle)) for out, angle in spokes
    ]
    canvas.lines(points, (214, 140, 20) if earned else ink, size * (0.1 if earned else 0.05), True)
    if earned:
        canvas.polygon(points, figures.GOLD)


def _sign(canvas: Canvas, left: float, middle: float, width: float, colour: theme.Paint = _SIGN) -> FRect:
    area = FRect(left, middle - 16, width, 32)
    canvas.box(area, colour, 10)
    return area


def draw_figures(canvas: Canvas, state: State, tuning: Tuning, name: str) -> None:
    """`name` is that of the stage, or of a classic game's level."""
    sign = _sign(canvas, 10, _LOWER if tuning.classic else _UPPER, 190)
    canvas.text("SCORE", (sign.x + 12, sign.centery), theme.SMALL, theme.MUTED)
    canvas.text(
        str(state.score), (sign.right - 12, sign.centery), 27, theme.PAPER, "midright", Face.DISPLAY, 100
    )
    slow = state.nibbles.slow
    sign = _sign(canvas, 1098, _LOWER, 172, theme.PAPER if slow else _SIGN)
    label = "Precision on" if slow else "Precision off" if tuning.precision else "No precision"
    canvas.text(label, sign.center, 21, theme.INK if slow else theme.MUTED, "center")
    if tuning.classic:
        canvas.text(name, _sign(canvas, 560, _LOWER, 160).center, 23, anchor="center")
        return
    _draw_run(canvas, _sign(canvas, 10, _LOWER, 190), state, tuning)
    _draw_goal(canvas, _sign(canvas, 390, _LOWER, 500), state, tuning, name)
    sign = _sign(canvas, 1098, _UPPER, 172)
    for life in range(MAX_LIVES):
        at = (sign.x + 24 + 31 * life, sign.centery)
        if life < state.lives:
            draw_token(canvas, shapes.HEART, at, 14)
        else:
            canvas.circle(at, 3, theme.LINE)


def _draw_run(canvas: Canvas, sign: FRect, state: State, tuning: Tuning) -> None:
    """The worth of the next plus, and pips that count toward its next rise."""
    worth, y = worth_of_next(state, tuning), sign.centery
    canvas.text("RUN", (sign.x + 12, y), theme.SMALL, theme.MUTED)
    for pip in range(RUN_STEP):
        lit = worth == MAX_WORTH or pip < state.run % RUN_STEP
        canvas.circle((sign.x + 68 + 18 * pip, y), 6, figures.GOLD if lit else theme.MUTED, 0 if lit else 1.5)
    colour = figures.GOLD if worth > 1 else theme.PAPER
    canvas.text(f"×{worth}", (sign.right - 12, y), 27, colour, "midright", Face.DISPLAY)


def goal_count(state: State, tuning: Tuning) -> tuple[int, int]:
    """How many he has of how many: pluses or, on the climb, falls."""
    if state.climb.pool:
        return state.climb.pool, tuning.stages[state.stage].falls
    return state.tally.pluses, river.reach_of(state, tuning).goal


def _draw_goal(canvas: Canvas, sign: FRect, state: State, tuning: Tuning, name: str) -> None:
    (got, goal), y = goal_count(state, tuning), sign.centery
    canvas.text(name, (sign.x + 14, y), 23, fit=200)
    bar = FRect(sign.x + 226, y - 5, 130, 10)
    canvas.box(bar, theme.LINE, 5)
    canvas.box((*bar.topleft, bar.width * share_done(state, tuning), bar.height), figures.GOLD, 5)
    if state.climb.pool:
        canvas.text(f"Fall {got} of {goal}", (sign.right - 12, y), 23, anchor="midright")
    else:
        draw_token(canvas, shapes.PLUS, (bar.right + 28, y), 11)
        canvas.text(f"{got} / {goal}", (sign.right - 12, y), 23, anchor="midright", fit=88)


def draw_warning(canvas: Canvas, x: float, half_width: float, nearness: float) -> None:
    """A hazard of this width is about to come from under the bridge."""
    top = 1.3 * UNIT
    canvas.box((x - half_width, top, 2 * half_width, 8), theme.faded(theme.WHITE, 0.3 + nearness), 4)
    canvas.stamp(canvas.sprite(_paint_arrow, (30, 20)), (x, top + 8), "midtop", 0.3 + nearness)


def _paint_arrow(canvas: Canvas) -> None:
    canvas.polygon([(1, 0), (29, 0), (15, 19)], theme.INK)
    canvas.polygon([(5, 0), (25, 0), (15, 14)], theme.WHITE)


def draw_banner(canvas: Canvas, title: str, hint: str, raised: float) -> None:
    """`raised` falls from 1 to 0 as it sinks out of sight."""
    width = min(1200, max(450, canvas.text_width(hint, 23), canvas.text_width(title, 34, Face.DISPLAY))) + 60
    top = theme.HEIGHT - 80 * raised
    with canvas.clipped((0, 0, theme.WIDTH, theme.HEIGHT)):
        canvas.box((640 - width / 2, top, width, 76), theme.NIGHT, 16)
        canvas.text(
            title, (640, top + (23 if hint else 38)), 34, figures.GOLD, "center", face_for(title), 1200
        )
        canvas.text(hint, (640, top + 57), 23, anchor="center", fit=1200)


def draw_cheer(canvas: Canvas, tally: StageTally, shown: float, news: str) -> None:
    art.panel(canvas, (400, 150, 480, 300 if news else 250), (*theme.PANEL, 235))
    canvas.text(news, (640, 410), 27, figures.GOLD, "center", Face.DISPLAY, 450)
    canvas.text("Stage clear!", (640, 202), theme.TITLE, anchor="center", face=Face.DISPLAY)
    draw_stars(canvas, tally, (640, 292), shown)


def draw_stars(canvas: Canvas, tally: StageTally, middle: Point, shown: float, opacity: float = 1) -> None:
    """`shown` rises from 0 to 1, and the stars come one by one."""
    for index, (label, earned) in enumerate(
        zip(("Cleared", "No crash", "No miss"), stars_for(tally), strict=True)
    ):
        x, lit = middle[0] + 140 * (index - 1), earned and shown > 0.12 * (index + 1)
        draw_star(canvas, (x, middle[1]), 84, lit, opacity=opacity)
        ink = theme.faded(theme.PAPER if lit else theme.MUTED, opacity)
        canvas.text(label, (x, middle[1] + 66), 23, ink, "center")
