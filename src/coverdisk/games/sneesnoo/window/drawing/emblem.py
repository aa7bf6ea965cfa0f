"""Snee and Snoo as yin and yang, each after the other's tail."""

import math

from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.constants import SNAKE_LENGTH
from coverdisk.games.sneesnoo.window.drawing import scenery
from coverdisk.games.sneesnoo.window.drawing.view import palette_for
from coverdisk.shell.cabinet import Presentation
from coverdisk.shell.canvas import Canvas, Point


def draw(
    canvas: Canvas, presentation: Presentation[Options], centre: Point, radius: float, time: float
) -> None:
    palette = palette_for(presentation)
    time = 0 if presentation.preferences.reduced_motion else time
    for venomous in (False, True):
        path = []
        for back in range(SNAKE_LENGTH):
            turn = 0.5 * time + math.pi * venomous - 0.21 * back
            reach = radius * (1 + 0.07 * math.sin(6 * turn))
            path.append((centre[0] + reach * math.cos(turn), centre[1] + reach * math.sin(turn)))
        scenery.draw_body(canvas, path, palette, radius / 80)
        scenery.draw_head(canvas, path[0], venomous, palette, radius / 72)
