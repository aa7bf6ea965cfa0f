"""The river in full colour. Canvases here are in units of the field."""

import math
from typing import Final

import numpy as np
import pygame
from pygame import Surface

from coverdisk.games.nibbler.rules import shapes
from coverdisk.games.nibbler.rules.constants import HEIGHT, LIP, SAFE_TIME, WATERFALL, WIDTH
from coverdisk.games.nibbler.window.drawing import figures, glints, hud
from coverdisk.games.nibbler.window.drawing.backdrop import Backdrop
from coverdisk.games.nibbler.window.drawing.fields import ease
from coverdisk.games.nibbler.window.drawing.frame import Drifter, RiverFrame
from coverdisk.games.nibbler.window.drawing.stretches import GLOOM
from coverdisk.games.nibbler.window.drawing.water import Water
from coverdisk.shell import art, pixels, theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.theme import Rgb

_LANTERN: Final = 44.0  # how far the light round Nibbles reaches
_FIREFLIES: Final = 22
_BUBBLE: Final = 10.0


def paint(canvas: Canvas, backdrop: Backdrop, water: Water, frame: RiverFrame, dazed: float) -> None:
    """`dazed` is the seconds since Nibbles crashed, or negative while he swims."""
    surface, pose, plus = canvas.surface, frame.pose, frame.plus
    below_bridge = (0, 0, WIDTH, canvas.bounds.bottom)
    with canvas.clipped(backdrop.wet):
        surface.blit(backdrop.bed)
        water.draw(canvas)
    with canvas.clipped(below_bridge):
        for hazard in frame.hazards:
            canvas.stamp(
                backdrop.hazard(hazard.outline, hazard.radius)[0], hazard[:2], opacity=_afloat(hazard)
            )
    if dazed < 0:
        figures.draw_shadow(canvas, pose)
    surface.blits([(backdrop.land, area, area) for area in backdrop.dry], doreturn=False)
    with canvas.clipped(below_bridge):
        draw_hazards(canvas, backdrop, frame.hazards)
    _draw_nibbles(canvas, frame, dazed)
    water.draw_spray(canvas)
    if gloom := GLOOM[backdrop.stretch.light]:
        _darken(
            surface, canvas.to_pixels((pose.x, pose.y)), _lantern(canvas.whole(2 * _LANTERN), gloom), gloom
        )
        if backdrop.stretch.scenery != "snow":
            _draw_fireflies(canvas, water.time)
    with canvas.clipped(below_bridge):
        colour = figures.GOLD if plus.outline == shapes.PLUS else figures.ROSE
        pulse = _afloat(plus) * (95 + 30 * math.sin(5 * water.time))
        art.glow(canvas, plus[:2], (7.5, 7.5), (*colour, round(pulse)))
        hud.draw_token(canvas, plus.outline, plus[:2], plus.radius, _afloat(plus))
    surface.blit(*backdrop.bridge)


def draw_hazards(canvas: Canvas, backdrop: Backdrop, hazards: list[Drifter]) -> None:
    for hazard in hazards:
        canvas.stamp(backdrop.hazard(hazard.outline, hazard.radius)[1], hazard[:2], opacity=_afloat(hazard))


def _afloat(thing: Drifter) -> float:
    """Its opacity: it fades into the spray as it goes over the lip."""
    return min(1.0, max(0.0, 1 - (thing.y - LIP) / thing.radius))


def _draw_nibbles(canvas: Canvas, frame: RiverFrame, dazed: float) -> None:
    state, pose = frame.state, frame.pose
    if dazed >= 0:
        if state.cause == WATERFALL:
            pose = pose._replace(y=pose.y + 20 * dazed + 90 * dazed * dazed)
        if pose.y < HEIGHT:
            with canvas.clipped((0, 0, WIDTH, HEIGHT)):
                figures.draw_nibbles(canvas, pose, None)
            for star in range(3):
                turn = 5 * min(dazed, 1.5) + math.tau * star / 3
                hud.draw_star(
                    canvas, (pose.x + 3.6 * math.cos(turn), pose.y - 1 + 2 * math.sin(turn)), 2.6, True
                )
        return
    figures.draw_nibbles(canvas, pose, frame.plus[:2])
    middle = (pose.x + 2 * pose.lean, pose.y + (shapes.LENGTH - shapes.NOSE) / 2)
    if state.safe_left:
        _draw_bubble(canvas, middle, state.safe_left / SAFE_TIME)
    if state.nibbles.slow:
        for x, y in ((1, 0), (-1, 0), (0, -1)):
            ends = [(pose.x + out * x, pose.y + out * y) for out in (3.4, 4.8)]
            canvas.lines(ends, theme.WHITE, 0.4)


def _draw_bubble(canvas: Canvas, centre: Point, share: float) -> None:
    """The rim is a clock, which unwinds as the safe time runs out."""
    canvas.circle(centre, _BUBBLE, (255, 255, 255, 36))
    canvas.circle(centre, _BUBBLE, (255, 255, 255, 110), 0.2)
    angles = np.linspace(0, math.tau * share, 2 + round(30 * share)).tolist()
    rim = [(centre[0] + _BUBBLE * math.sin(angle), centre[1] - _BUBBLE * math.cos(angle)) for angle in angles]
    canvas.lines(rim, theme.WHITE, 0.55)


def _darken(surface: Surface, centre: Point, lantern: Surface, gloom: Rgb) -> None:
    lit, whole = lantern.get_rect(center=centre), surface.get_rect()
    surface.blit(lantern, lit, special_flags=pygame.BLEND_RGB_MULT)
    for part in (
        (0, 0, whole.width, max(0, lit.top)),
        (0, lit.bottom, *whole.size),
        (0, lit.top, max(0, lit.left), lit.height),
        (lit.right, lit.top, whole.width, lit.height),
    ):
        surface.fill(gloom, whole.clip(part), pygame.BLEND_RGB_MULT)


@pixels.cached
def _lantern(side: int, gloom: Rgb) -> Surface:
    x, y = pixels.grid(128, 128)
    light = ease(1.15 - 1.15 * np.hypot(x, y) / 63)[..., None]
    small = pixels.from_arrays(gloom + light * np.subtract((255, 246, 226), gloom), np.ones((128, 128)))
    return pygame.transform.smoothscale(small, (side, side))


def _draw_fireflies(canvas: Canvas, time: float) -> None:
    """They keep to the sides, where none can be taken for a plus."""
    fly = np.arange(_FIREFLIES)
    inset = 3 + 7.3 * fly % 17 + 3 * np.sin(0.5 * time + fly)
    x, y = (
        np.where(fly % 2, inset, WIDTH - inset),
        12 + 31.7 * fly % 72 + 4 * np.cos(0.37 * time + 2 * fly),
    )
    for size, tint in ((4.0, (90, 110, 30)), (1.2, (226, 255, 130))):
        glints.glows(canvas.scale, size, size, tint, 12).draw(
            canvas, x, y, np.sin(1.1 * time + 1.7 * fly) ** 2
        )
