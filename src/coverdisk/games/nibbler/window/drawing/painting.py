"""The river in full colour. Canvases here are in units of the field."""

import math
from typing import Final, NamedTuple

import numpy as np
import pygame
from pygame import Surface

from coverdisk.games.nibbler.options import Skin
from coverdisk.games.nibbler.rules import shapes
from coverdisk.games.nibbler.rules.constants import HEIGHT, LIP, SAFE_TIME, WATERFALL, WIDTH
from coverdisk.games.nibbler.window.drawing import bird, figures, floods, footbridge, glints, hud, snake
from coverdisk.games.nibbler.window.drawing.backdrop import Backdrop
from coverdisk.games.nibbler.window.drawing.fields import ease
from coverdisk.games.nibbler.window.drawing.frame import Drifter, RiverFrame
from coverdisk.games.nibbler.window.drawing.water import Water
from coverdisk.shell import art, pixels, theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.theme import Rgb

_LANTERN: Final = 44.0  # how far the light round Nibbles reaches
_FIREFLIES: Final = 22
_BUBBLE: Final = 10.0
_GO: Final = (170, 255, 190)


class Looks(NamedTuple):
    skin: Skin
    dazed_for: float | None
    """The seconds since he crashed, while he sinks."""


def paint(
    canvas: Canvas, backdrop: Backdrop, water: Water, frame: RiverFrame, gloom: Rgb, looks: Looks | None
) -> None:
    """Nibbles is left out unless his `looks` are given."""
    surface, pose, plus = canvas.surface, frame.pose, frame.plus
    below_bridge = (0, 0, WIDTH, canvas.bounds.bottom)
    with canvas.clipped(backdrop.wet):
        surface.blit(backdrop.bed)
        water.draw(canvas)
        if frame.flood:
            floods.draw(canvas, frame.flood, frame.hazards, backdrop.country.deeps, water.time)
    with canvas.clipped(below_bridge):
        for hazard in frame.hazards:
            wash, _ = backdrop.hazard(hazard.outline, hazard.radius)
            canvas.stamp(wash, hazard[:2], opacity=_afloat(hazard))
    if looks and looks.dazed_for is None:
        snake.draw_shadow(canvas, snake.beads_of(pose))
        if backdrop.bridge:
            footbridge.draw_alarm(canvas, pose.x, pose.y)
    _draw_land(canvas, backdrop)
    with canvas.clipped(below_bridge):
        draw_hazards(canvas, backdrop, frame.hazards)
    if frame.heron:
        bird.draw_mark(canvas, frame.heron)
    if looks:
        _draw_nibbles(canvas, frame, looks)
    if frame.heron:
        bird.draw(canvas, frame.heron)
    water.draw_spray(canvas)
    if gloom != theme.WHITE:
        _darken(
            surface, canvas.to_pixels((pose.x, pose.y)), _lantern(canvas.whole(2 * _LANTERN), gloom), gloom
        )
        if backdrop.stretch.scenery != "snow":
            _draw_fireflies(canvas, water.time)
    with canvas.clipped(below_bridge):
        for gap in frame.gaps[:1]:
            _draw_way_through(canvas, gap, water.time)
        if plus.y + plus.radius > 0:
            colour = figures.GOLD if plus.outline == shapes.PLUS else figures.ROSE
            pulse = _afloat(plus) * (95 + 30 * math.sin(5 * water.time))
            art.glow(canvas, plus[:2], (7.5, 7.5), (*colour, round(pulse)))
            hud.draw_token(canvas, plus.outline, plus[:2], plus.radius, _afloat(plus))
    if backdrop.bridge:
        surface.blit(*backdrop.bridge)


def paint_empty(canvas: Canvas, backdrop: Backdrop, water: Water) -> None:
    """With nothing afloat."""
    with canvas.clipped(backdrop.wet):
        canvas.surface.blit(backdrop.bed)
        water.draw(canvas)
    _draw_land(canvas, backdrop)
    water.draw_spray(canvas)


def _draw_land(canvas: Canvas, backdrop: Backdrop) -> None:
    canvas.surface.blits([(backdrop.land, area, area) for area in backdrop.dry], doreturn=False)


def _draw_way_through(canvas: Canvas, gap: Point, time: float) -> None:
    """Arrows that climb through the gap in a row of the jam."""
    art.glow(canvas, gap, (11, 9), (*_GO, 90))
    for arrow in range(3):
        rise = (1.4 * time + arrow / 3) % 1
        at = (gap[0], gap[1] + 6 - 12 * rise)
        canvas.stamp(canvas.sprite(_paint_chevron, (8, 4)), at, opacity=2 * math.sin(math.pi * rise))


def _paint_chevron(canvas: Canvas) -> None:
    canvas.lines([(0.8, 3.3), (4, 0.8), (7.2, 3.3)], _GO, 1)


def draw_hazards(canvas: Canvas, backdrop: Backdrop, hazards: list[Drifter]) -> None:
    for hazard in hazards:
        canvas.stamp(backdrop.hazard(hazard.outline, hazard.radius)[1], hazard[:2], opacity=_afloat(hazard))


def _afloat(thing: Drifter) -> float:
    """Its opacity: it fades into the spray as it goes over the lip."""
    return min(1.0, max(0.0, 1 - (thing.y - LIP) / thing.radius))


def _draw_nibbles(canvas: Canvas, frame: RiverFrame, looks: Looks) -> None:
    state, pose, (skin, dazed) = frame.state, frame.pose, looks
    if dazed is not None:
        if state.cause == WATERFALL:
            pose = pose._replace(y=pose.y + 20 * dazed + 90 * dazed * dazed)
        if pose.y < HEIGHT:
            with canvas.clipped((0, 0, WIDTH, HEIGHT)):
                snake.draw(canvas, snake.beads_of(pose), skin, None)
            for star in range(3):
                turn = 5 * min(dazed, 1.5) + math.tau * star / 3
                hud.draw_star(
                    canvas, (pose.x + 3.6 * math.cos(turn), pose.y - 1 + 2 * math.sin(turn)), 2.6, True
                )
        return
    snake.draw(canvas, snake.beads_of(pose), skin, frame.plus[:2])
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
