"""The picture is the hit box. Shapes are drawn as in a window of 1280 x 800, where a unit is 8 pixels."""

import math
import random

import numpy as np
import pygame
import pytest
from scipy import ndimage

import coverdisk
from coverdisk.core.records import blank, unpack
from coverdisk.games.nibbler.options import MAX_RATE, Options, resolve
from coverdisk.games.nibbler.rules import contact, shapes
from coverdisk.games.nibbler.rules.constants import (
    COLLECTED,
    CRASHED,
    LIP,
    ROCK,
    SHORE,
    TICK_RATE,
    UPRIVER,
    WATERFALL,
    WIDTH,
)
from coverdisk.games.nibbler.rules.shapes import Pose
from coverdisk.games.nibbler.rules.state import Thing
from coverdisk.games.nibbler.window.drawing import hud, painting, snake
from coverdisk.games.nibbler.window.drawing.backdrop import FIELD, backdrop_of
from coverdisk.games.nibbler.window.drawing.frame import Drifter
from coverdisk.games.nibbler.window.drawing.stretches import stretch_at
from coverdisk.shell import pixels
from coverdisk.shell.canvas import Canvas

SIZE = (1280, 800)
PIXEL = 1 / 8
AROUND = np.ones((3, 3), bool)
SHEET = Canvas(pixels.clear(SIZE), FIELD)


def painted(stage):
    found = backdrop_of(stretch_at(resolve(Options(mode="journey", stage=stage)), 0, 0), SIZE)
    found.finish()
    return found


def window_round(pose):
    return SHEET.pixel_rect((pose.x - 10, pose.y - 3, 20, 17)).clip(SHEET.surface.get_rect())


def covered(surface, window):
    return pygame.surfarray.array_alpha(surface.subsurface(window)) > 127


def drawn(window, draw):
    SHEET.surface.fill((0, 0, 0, 0), window)
    draw(SHEET)
    return covered(SHEET.surface, window)


def near_the_edge(chance, start, touching):
    """A pose within three pixels of where `touching` changes, on a random line from `start`."""
    angle, lean, phase = chance.uniform(0, math.tau), chance.uniform(-1, 1), chance.randrange(360)

    def pose(distance):
        return Pose(start[0] + distance * math.cos(angle), start[1] + distance * math.sin(angle), lean, phase)

    inner, step, first = 0.0, 4.0, touching(pose(0))
    while step > PIXEL / 2 and inner < 150:
        if touching(pose(inner + step)) == first:
            inner += step
        else:
            step /= 2
    return pose(inner + chance.uniform(-3, 3) * PIXEL)


def assert_agrees(pose, touching, other):
    nibbles = drawn(
        window_round(pose), lambda canvas: snake.draw(canvas, snake.beads_of(pose), "grass", (0, 0))
    )
    if touching:
        assert (ndimage.binary_dilation(nibbles, AROUND) & other).any(), f"touches unseen at {pose}"
    else:
        assert not (ndimage.binary_erosion(nibbles, AROUND) & other).any(), f"overlaps unfelt at {pose}"


@pytest.mark.parametrize("outline", [*range(shapes.FIRST_ISLAND), *range(shapes.FIRST_RAFT, shapes.DISC)])
def test_a_drifting_thing_touches_when_its_picture_does(outline):
    chance, backdrop, contacts = random.Random(outline), painted("1"), []
    for _ in range(300):
        radius = shapes.PLUS_SIZE if outline < shapes.FIRST_ROCK else chance.choice([2.0, 4.4, 7.2, 14.0])
        thing = Drifter(chance.uniform(60, 100), chance.uniform(40, 50), radius, outline)

        def touching(pose, thing=thing):
            return contact.touches(pose, pose, thing, 0.0, 0.0)

        def draw(canvas, thing=thing):
            if outline < shapes.FIRST_ROCK:
                hud.draw_token(canvas, outline, thing[:2], thing.radius)
            else:
                painting.draw_hazards(canvas, backdrop, [thing])

        pose = near_the_edge(chance, thing[:2], touching)
        contacts.append(touching(pose))
        assert_agrees(pose, contacts[-1], drawn(window_round(pose), draw))
    assert 0.3 < np.mean(contacts) < 0.7


@pytest.mark.parametrize("stage", ["3", "5", "13"])
def test_the_edges_of_the_water_touch_where_they_are_drawn(stage):
    chance, backdrop, causes = random.Random(stage), painted(stage), set()
    reach, solid = backdrop.stretch.reach, backdrop.land.copy()
    solid.blit(*backdrop.bridge)
    solid.fill("white", SHEET.pixel_rect((0, LIP, WIDTH, 11)))
    for _ in range(400):
        pose = near_the_edge(chance, (80, reach.start), lambda at: contact.boundary_met(at, at, reach) > 0)
        causes.add(cause := contact.boundary_met(pose, pose, reach))
        assert_agrees(pose, cause, covered(solid, window_round(pose)))
    assert causes == {0, SHORE, WATERFALL, UPRIVER}


def test_nothing_passes_through_anything_at_the_highest_rates():
    """Whenever a small step of a tick shows contact, the whole tick does."""
    chance, top_speed, passed_between_ticks = random.Random(0), MAX_RATE / TICK_RATE, 0
    thing = unpack(Thing, blank(Thing)[0])
    for _ in range(500):
        thing.radius, thing.outline = chance.choice([2.0, 3.4, 6.0]), chance.randrange(shapes.FIRST_ISLAND)
        x, y, fall = chance.uniform(-14, 14), chance.uniform(-30, 10), chance.uniform(0, 2.4) * top_speed
        dx, dy = chance.choice([-1, 1]) * top_speed, chance.choice([-1, 0, 1]) * top_speed
        glimpses = []
        for share in np.linspace(0, 1, 40):
            thing.x, thing.y = x, y + share * fall
            now = Pose(share * dx, share * dy, 0.5, 0)
            glimpses.append(contact.touches(now, now, thing, 0.0, 0.0))
        assert contact.touches(Pose(0, 0, 0.5, 0), now, thing, 0.0, fall) >= any(glimpses)
        passed_between_ticks += any(glimpses) and not (glimpses[0] or glimpses[-1])
    assert passed_between_ticks > 20


@pytest.mark.parametrize("offset", range(10))
def test_in_a_match_the_fastest_swimmer_meets_the_smallest_rock_the_plus_and_an_island(offset):
    def dash(stage, stretch):
        rates = {"x_rate": MAX_RATE, "snake_drift": 0, "rock_drift": 0, "plus_drift": 0}
        match = coverdisk.new("nibbler", 0, mode="journey", route=[stage], level="custom", **rates)
        while stage["rocks"] and match.state.hazards[0].y > 0:
            match.step()
        match.state.safe_left, match.state.nibbles.x, match.state.nibbles.y = 0, 45 + offset, 20
        if stretch:
            thing = stretch(match.state)
            thing.x, thing.y = 80, 20
        return next(filter(None, (match.step(across=100) for _ in range(5)))), match.state.cause

    pond = {"name": "Pond", "rocks": 0, "rock_size": 2}
    assert dash(pond | {"rocks": 1}, lambda state: state.hazards[0]) == (CRASHED, ROCK)
    assert dash(pond, lambda state: state.plus) == (COLLECTED, 0)
    assert dash(pond | {"islands": [{"y": 17, "radius": 5}]}, None) == (CRASHED, SHORE)
