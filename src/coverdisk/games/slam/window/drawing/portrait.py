"""An opponent's face, drawn from their attributes, so that those which players make have one too."""

import colorsys
import zlib

from coverdisk.games.slam.content.personality import MAX_REACTION, Personality
from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas, Point


def draw(
    canvas: Canvas, who: Personality, centre: Point, size: float, smile: float = 0.3, grey: bool = False
) -> None:
    hue = zlib.crc32(who.name.encode()) % 360 / 360
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(hue, 0 if grey else 0.5, 1))
    features = who.aggression // 10 / 10, round(who.reaction / MAX_REACTION, 1), who.patience >= 60, smile
    canvas.stamp(canvas.sprite(_paint, (size, size), (red, green, blue), *features), centre)


def _paint(canvas: Canvas, skin: theme.Rgb, scowl: float, droop: float, glasses: bool, smile: float) -> None:
    face = Canvas(canvas.surface, (100, 100))
    art.ball(face, (50, 50), 47, skin, 0.25)
    for side in (-1, 1):
        x = 50 + 17 * side
        opening = 10 - 6 * droop * droop
        face.ellipse((x, 46), (9, opening), theme.WHITE)
        face.circle((x - side, 47), min(4.5, opening - 0.5), theme.INK)
        slant = 12 * scowl - 4
        face.line((x - 10 * side, 29 + slant), (x + 9 * side, 30 - slant / 2), theme.INK, 4)
        if glasses:
            face.circle((x, 46), 14, theme.INK, 2.5)
    if glasses:
        face.line((47, 45), (53, 45), theme.INK, 2.5)
    face.lines([(50 + 3 * n, 73 + smile * (5 - n * n / 3.6)) for n in range(-6, 7)], theme.INK, 4)
