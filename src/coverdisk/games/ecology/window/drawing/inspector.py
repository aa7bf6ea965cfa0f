"""The card that describes the chosen creature, and the marks on it in the field."""

import math
from collections.abc import Iterator
from typing import Any, Final

import pygame
from pygame import FRect

from coverdisk.games.ecology.content.plots import words_for
from coverdisk.games.ecology.rules.individuals import genotypes
from coverdisk.games.ecology.rules.state import AIMS, FLEEING
from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.window.drawing import sprites
from coverdisk.games.ecology.window.drawing.field import places
from coverdisk.games.ecology.window.drawing.readouts import short
from coverdisk.games.ecology.window.drawing.viewport import Projection
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.theme import Face, Rgb

_WIDTH: Final = 290
_NARROWEST: Final = 210
_LINE: Final = 24
_HEAD: Final = 46
_FOOT: Final = 52
_ALWAYS: Final = ("speed", "fear", "sight", "breed_above")


def facts(world: World, creature: Any) -> list[tuple[str, str]]:
    names = list(world.scenario.species)
    species, genes = world.scenario.species[names[creature.kind]], world.genomes[creature.genome]
    target, aim = world.find(creature.target), AIMS[creature.aim]
    traits = dict.fromkeys(
        [
            *world.scenario.heritable(names[creature.kind]),
            *(trait for trait in _ALWAYS if species.animal and genes[trait]),
        ]
    )
    traits.pop("form", None)  # the picture shows it
    return [
        *_family(world, creature),
        ("aim", aim if target is None else f"{aim} a {names[target.kind]}"),
        (
            "age",
            f"{creature.age:,}"
            + (f" of {genes.lifespan:,.0f}" if genes.lifespan and not creature.seed else ""),
        ),
        ("size", short(creature.mass)),
        *((words_for(trait), short(genes[trait])) for trait in traits),
    ]


def _family(world: World, creature: Any) -> Iterator[tuple[str, str]]:
    """For each gene, what it has and what its parents had. Then who they are."""
    father = world.genomes[creature.genome].father
    parents = {"mother": creature.parent, "father": father} if father else {"parent": creature.parent}
    for name, (own, *theirs) in genotypes(world, creature.id).items():
        yield words_for(name), own
        yield from ((f"   {role}’s", pair) for role, pair in zip(parents, theirs, strict=False) if pair)
    for role, identity in parents.items():
        dead = ", dead" if world.find(identity) is None else ""
        yield role, f"no. {identity}{dead}" if identity else "none: a founder"


def card(field: FRect, lines: int) -> FRect:
    """In a low field the facts stand in columns, as many as there is room for."""
    down = max(1, int((field.height - 16 - _HEAD - _FOOT) // _LINE))
    across = max(1, min(math.ceil(lines / down), int((field.width - 16) // _NARROWEST)))
    width, down = min(across * _WIDTH, field.width - 16), min(down, math.ceil(lines / across))
    return FRect(field.x + 8, field.y + 8, width, _HEAD + down * _LINE + _FOOT)


def footer(area: FRect) -> FRect:
    """Where the card's buttons go."""
    return FRect(area.x, area.bottom - _FOOT, min(area.width, _WIDTH), _FOOT)


def draw_card(canvas: Canvas, area: FRect, world: World, creature: Any, colours: list[Rgb]) -> None:
    name, species = list(world.scenario.species.items())[creature.kind]
    shape = species.other_shape if world.genomes[creature.genome].form else species.shape
    canvas.box(area, theme.PANEL, 12)
    canvas.box(area, colours[creature.kind], 12, outline=1.5)
    sprites.draw_icon(canvas, shape, colours[creature.kind], (area.x + 28, area.y + 25), 14)
    canvas.text(f"{name.capitalize()} no. {creature.id}", (area.x + 54, area.y + 25), 23, fit=area.width - 64)
    down, across = round((area.height - _HEAD - _FOOT) / _LINE), max(1, math.ceil(area.width / _WIDTH - 0.01))
    width = area.width / across
    for line, (label, value) in enumerate(facts(world, creature)[: down * across]):
        x, y = area.x + line // down * width, area.y + _HEAD + (line % down + 0.5) * _LINE
        left = canvas.text(label, (x + 14, y), theme.SMALL, theme.MUTED, face=Face.TEXT, fit=width / 2).right
        canvas.text(value, (x + width - 14, y), theme.SMALL, anchor="midright", fit=x + width - left - 24)


def draw_marks(canvas: Canvas, projection: Projection, world: World, creature: Any, blend: float) -> None:
    """A ring on the creature, its reach of fear, and a line to what it chases or flees."""
    at, genes = (
        projection.to_stage(*map(float, places(creature, blend))),
        world.genomes[creature.genome],
    )
    rings = [
        (genes.fear * projection.scale, (150, 84, 84), 1),
        (creature.mass / genes.density * projection.scale + 8, theme.WHITE, 2),
    ]
    with canvas.clipped(projection.area):
        if (target := world.find(creature.target)) is not None:
            there = projection.to_stage(*map(float, places(target, blend)))
            if line := projection.area.clipline(at, there):
                canvas.line(line[0], line[1], theme.ALARM if creature.aim == FLEEING else theme.PAPER, 1.5)
        for radius, colour, width in rings:
            if 0 < radius < 2 * theme.WIDTH and projection.area.inflate(2 * radius, 2 * radius).collidepoint(
                at
            ):
                middle = canvas.to_pixels(at)
                pygame.draw.aacircle(
                    canvas.surface, colour, middle, radius * canvas.scale, canvas.whole(width)
                )
