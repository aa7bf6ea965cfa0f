"""What grows and lies on the banks, seen from above and lit from the top left."""

import math
import random
from collections.abc import Callable
from typing import Final, NamedTuple

import pygame
from pygame import Surface, Vector2

from coverdisk.games.nibbler.content.stages import Scenery
from coverdisk.games.nibbler.rules import shapes
from coverdisk.games.nibbler.window.drawing import figures
from coverdisk.games.nibbler.window.drawing.stretches import COUNTRIES, Country
from coverdisk.shell import pixels, theme
from coverdisk.shell.theme import Rgb

VARIANTS: Final = 6
_SHADE: Final = (8, 26, 34)
_SUN: Final = (255, 250, 190)
_CATTAIL: Final = (104, 66, 38)


def _toned(colour: Rgb, light: float) -> Rgb:
    """`light` runs from -1, in deep shade, to 1 in full sun."""
    return theme.blend(colour, _SUN, 0.45 * light) if light > 0 else theme.blend(colour, _SHADE, -0.6 * light)


def _foliage(picture: Surface, radius: float, country: Country, chance: random.Random) -> None:
    centre, colour = Vector2(picture.size) / 2, chance.choice(country.leaves)
    pygame.draw.aacircle(picture, _toned(colour, -0.9), centre, 0.74 * radius)
    for ring, count in ((0.62, 9), (0.33, 5), (0.0, 1)):
        for clump in range(count):
            away = Vector2(ring, 0).rotate(360 * (clump + chance.uniform(0, 0.6)) / count)
            sun = 0.25 - 0.45 * ring - 0.45 * (away.x + away.y)
            at = centre + away * radius
            pygame.draw.aacircle(picture, _toned(colour, max(-1, sun - 0.55)), at, 0.33 * radius)
            for _ in range(13):
                leaf = Vector2(0.26 * math.sqrt(chance.random()), 0).rotate(chance.uniform(0, 360))
                light = sun - 1.2 * (leaf.x + leaf.y) + chance.uniform(-0.1, 0.1)
                size = radius * chance.uniform(0.07, 0.12)
                pygame.draw.aacircle(
                    picture, _toned(colour, max(-1, min(1, light))), at + leaf * radius, size
                )


def _pine(picture: Surface, radius: float, country: Country, chance: random.Random) -> None:
    centre, colour = Vector2(picture.size) / 2, chance.choice(country.leaves)
    for tier, length in enumerate((1.0, 0.76, 0.52, 0.28)):
        turn, count = chance.uniform(0, 360), 13 - 2 * tier
        for branch in range(count):
            way = Vector2(1, 0).rotate(turn + 360 * branch / count)
            tip = way * radius * length * chance.uniform(0.86, 0.98)
            for side in (-1, 1):
                facing = way.rotate(70 * side)
                light = 0.2 * tier - 0.5 - 0.3 * (facing.x + facing.y)
                tint = theme.blend(_toned(colour, light), country.moss, max(0, 0.45 + light))
                corners = [centre, centre + tip, centre + 0.66 * tip.rotate(200 * side / count)]
                pygame.draw.polygon(picture, tint, corners)
                pygame.draw.aalines(picture, tint, True, corners)


def _blades(picture: Surface, radius: float, colour: Rgb, count: int, chance: random.Random) -> list[Vector2]:
    """A fan of leaves. Returns their tips."""
    root, tips = Vector2(picture.width / 2, picture.height / 2 + 0.6 * radius), []
    for _ in range(count):
        way = Vector2(0, -radius * chance.uniform(0.8, 1.4)).rotate(chance.uniform(-38, 38))
        foot, tint = root + Vector2(0.25 * way.x, 0), _toned(colour, chance.uniform(-0.6, 0.6))
        side = Vector2(0.35 * math.sqrt(radius) - 0.3, 0)
        corners = [foot - side, foot + side, root + way]
        pygame.draw.polygon(picture, tint, corners)
        pygame.draw.aalines(picture, tint, True, corners)
        tips.append(root + way)
    return tips


def _tuft(picture: Surface, radius: float, country: Country, chance: random.Random) -> None:
    _blades(picture, radius, country.turf, 6, chance)


def _reeds(picture: Surface, radius: float, country: Country, chance: random.Random) -> None:
    for tip in _blades(picture, radius, (104, 150, 62), 18, chance)[-4:]:
        pygame.draw.ellipse(picture, _CATTAIL, (tip - (0.07 * radius, 0), (0.16 * radius + 1, 0.4 * radius)))


def _flower(picture: Surface, radius: float, country: Country, chance: random.Random) -> None:
    centre, colour, turn = Vector2(picture.size) / 2, chance.choice(country.blooms), chance.uniform(0, 72)
    for petal in range(5):
        pygame.draw.aacircle(
            picture, colour, centre + Vector2(0.55 * radius, 0).rotate(turn + 72 * petal), 0.42 * radius
        )
    pygame.draw.aacircle(picture, (236, 170, 40), centre, 0.3 * radius)


def _stone(picture: Surface, radius: float, country: Country, chance: random.Random) -> None:
    outline = shapes.FIRST_ROCK + chance.randrange(shapes.ROCK_SHAPES)
    rock = figures.body(outline, radius, country.stone, country.moss)
    picture.blit(rock, rock.get_rect(center=picture.get_rect().center))


class Plant(NamedTuple):
    paint: Callable[[Surface, float, Country, random.Random], None]
    radius: float
    inland: tuple[float, float]
    """The least and greatest distance from the water."""
    shadow: int
    """Its opacity."""


PLANTS: Final = {
    "tuft": Plant(_tuft, 1.3, (3, math.inf), 0),
    "flower": Plant(_flower, 0.62, (4, math.inf), 0),
    "pebble": Plant(_stone, 0.8, (0.7, 3.2), 90),
    "stone": Plant(_stone, 1.9, (1.9, math.inf), 130),
    "reeds": Plant(_reeds, 3.0, (1.8, 4), 70),
    "bush": Plant(_foliage, 3.2, (4.2, math.inf), 150),
    "crag": Plant(_stone, 5.2, (6, math.inf), 170),
    "pine": Plant(_pine, 6.6, (7, math.inf), 150),
    "tree": Plant(_foliage, 8.0, (9, math.inf), 190),
}
"""From the ground up, which is the order of painting."""


def radius_of(kind: str, variant: int) -> float:
    return PLANTS[kind].radius * (1 - 0.07 * variant)


@pixels.cached
def picture_of(kind: str, variant: int, scenery: Scenery, scale: float) -> Surface:
    radius = radius_of(kind, variant) * scale
    picture = pixels.clear((2 * math.ceil(radius) + 4,) * 2)
    PLANTS[kind].paint(picture, radius, COUNTRIES[scenery], random.Random(f"{kind}{variant}"))
    return picture
