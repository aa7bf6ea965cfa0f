"""Drawing the field and what lives on it: a sprite each from near, and a few pixels each from afar."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Final

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import FRect, Surface

from coverdisk.games.ecology.rules.state import RESTING
from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.window.drawing import sprites
from coverdisk.games.ecology.window.drawing.ground import GroundPicture
from coverdisk.games.ecology.window.drawing.shapes import SHAPES
from coverdisk.games.ecology.window.drawing.viewport import Projection
from coverdisk.shell import art, pixels, theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.theme import Rgb

_BEYOND: Final = (7, 14, 22)
_RULED: Final = (17, 52, 62)
_RING: Final = (24, 74, 76)
_MOST_SPRITES: Final = 4000
_MOST_MARKS: Final = 60_000  # beyond this, an even sample is drawn
_MOST_RINGS: Final = 120
_MOST_STRAYS: Final = 60
_LEAST_SCALE: Final = 0.28  # pixels to a unit of the world, below which sprites are only smudges
_WIDEST_SPRITE: Final = 1024
_SEED_RADIUS: Final = 4.0
_ARROW: Final = ((0, 20), (35, 12), (-35, 12))  # each corner's angle and reach
_GROWING: Final = 4  # ticks in which the newborn swell to their size
_TINTS: Final = 4
_WELL_HIDDEN: Final = 0.5  # the camouflage from which a shaded creature has no shadow or shine
_SHADES: Final = 21
_TONES: Final = _TINTS + _SHADES
_FORMS: Final = 3  # the first, the second, and a seed


@dataclass(frozen=True)
class _Seen:
    """The creatures in view."""

    rows: NDArray[Any]
    x: NDArray[Any]
    y: NDArray[Any]
    """In pixels."""


def places(creatures: Any, blend: float) -> tuple[Any, Any]:
    """Where creatures are `blend` of the way through their last move."""
    behind = (1 - blend) * ((creatures["aim"] != RESTING) & (creatures["age"] > 0))
    return creatures["x"] - behind * creatures["vx"], creatures["y"] - behind * creatures["vy"]


def radii(world: World, rows: Any) -> Any:
    creatures = world.creatures
    bodies = creatures["mass"][rows] / world.genomes["density"][creatures["genome"][rows]]
    return np.where(creatures["seed"][rows], _SEED_RADIUS, bodies)


def creature_at(world: World, projection: Projection, point: Point, reach: float = 22) -> int | None:
    """The id of what is under a point of the stage, or within `reach` of it. Animals come first."""
    creatures, (x, y) = world.creatures, projection.to_world(point)
    gaps = (np.hypot(creatures["x"] - x, creatures["y"] - y) - radii(world, slice(None))) * projection.scale
    near = np.flatnonzero(gaps <= reach)
    order = np.maximum(gaps[near], -reach) + reach * ~_is_animal(world)[creatures["kind"][near]]
    return int(creatures["id"][near[order.argmin()]]) if len(near) else None


def draw(
    canvas: Canvas,
    world: World,
    projection: Projection,
    blend: float,
    colours: list[Rgb],
    calm: bool,
    ground: GroundPicture,
) -> None:
    scenario, area = world.scenario, projection.area
    field = FRect(
        projection.to_stage(0, 0), (scenario.width * projection.scale, scenario.height * projection.scale)
    )
    window, scale = canvas.pixel_rect(area).clip(canvas.surface.get_clip()), projection.scale * canvas.scale
    x, y = np.array(canvas.to_pixels(projection.to_stage(*places(world.creatures, blend))))
    with canvas.clipped(area):
        if not field.contains(area):
            canvas.box(area, _BEYOND)
        if scenario.ground:
            ground.draw(canvas, field, world.tiles, list(scenario.ground.values()))
        else:
            _draw_water(canvas, projection, field)

        def within(margin: Any) -> Any:
            across, down = (
                abs(x - window.centerx) - window.width / 2,
                abs(y - window.centery) - window.height / 2,
            )
            return np.maximum(across, down) < margin

        rows = np.flatnonzero(within(0))
        with canvas.clipped(field if scenario.wraps else area):
            if scale < _LEAST_SCALE or len(rows) > _MOST_SPRITES:
                rows = rows[world.creatures["id"][rows] % (1 + len(rows) // _MOST_MARKS) == 0]
                _draw_marks(canvas, world, _Seen(rows, x[rows], y[rows]), colours)
            else:
                rows = np.flatnonzero(within(scale * radii(world, slice(None))))
                if not scenario.ground:
                    _draw_rings(canvas, world, projection)
                _draw_sprites(canvas, world, _Seen(rows, x[rows], y[rows]), scale, blend, colours, calm)
        if not scenario.wraps:
            _draw_strays(canvas, world, projection, colours)


def _is_animal(world: World) -> NDArray[np.bool_]:
    return np.array([species.animal for species in world.scenario.species.values()])


def _draw_water(canvas: Canvas, projection: Projection, field: FRect) -> None:
    area, shown = projection.area, field.clip(projection.area)
    with canvas.clipped(shown):
        canvas.surface.blit(_water(canvas.pixel_rect(area).size), canvas.pixel_rect(area))
        pitch = 40 * 4 ** max(0, math.ceil(math.log(1 / projection.scale, 4) - 0.1)) * projection.scale
        for x in np.arange(shown.x + (field.x - shown.x) % pitch, shown.right, pitch).tolist():
            canvas.box((x, shown.y, 1 / canvas.scale, shown.height), _RULED)
        for y in np.arange(shown.y + (field.y - shown.y) % pitch, shown.bottom, pitch).tolist():
            canvas.box((shown.x, y, shown.width, 1 / canvas.scale), _RULED)
    edge = canvas.pixel_rect(field.clip(area.inflate(20, 20)).inflate(4, 4))
    pygame.draw.rect(canvas.surface, (52, 112, 116), edge, canvas.whole(2), canvas.whole(4))


@pixels.cached
def _water(size: tuple[int, int]) -> Surface:
    small = Canvas(pixels.opaque((320, 200)))
    art.gradient(small, small.bounds, (12, 44, 56), (8, 26, 40))
    for centre, spread in (((380, 220), (620, 420)), ((1000, 560), (480, 340))):
        art.glow(small, centre, spread, (26, 92, 92, 70))
    return pygame.transform.smoothscale(small.surface, size)


def _draw_rings(canvas: Canvas, world: World, projection: Projection) -> None:
    """A faint circle where each fountain puts its young."""
    creatures = world.creatures
    rings = world.genomes["ring"][creatures["genome"]] * projection.scale
    rows = np.flatnonzero(rings)
    x, y = projection.to_stage(creatures["x"][rows], creatures["y"][rows])
    near = (
        np.hypot(x - projection.area.centerx, y - projection.area.centery)
        < rings[rows] + math.hypot(*projection.area.size) / 2
    )
    if near.sum() <= _MOST_RINGS:
        for *centre, ring in zip(x[near].tolist(), y[near].tolist(), rings[rows][near].tolist(), strict=True):
            middle = canvas.to_pixels((centre[0], centre[1]))
            pygame.draw.aacircle(canvas.surface, _RING, middle, ring * canvas.scale, 1)


def _looks(world: World, rows: Any) -> Any:
    """A number for each creature's species and form."""
    creatures = world.creatures
    second = world.genomes["form"][creatures["genome"][rows]] != 0
    return creatures["kind"][rows] * _FORMS + np.where(creatures["seed"][rows], 2, second)


def _shapes(world: World) -> list[str]:
    """The shape for each of `_looks`."""
    return [
        name for each in world.scenario.species.values() for name in (each.shape, each.other_shape, "seed")
    ]


def _draw_marks(canvas: Canvas, world: World, seen: _Seen, colours: list[Rgb]) -> None:
    grain, window = canvas.whole(1), canvas.surface.get_clip()
    window = window.inflate(-6 * grain, -6 * grain)
    x, y = seen.x.astype(np.intp), seen.y.astype(np.intp)
    inside = (x >= window.left) & (x < window.right) & (y >= window.top) & (y < window.bottom)
    looks, screen = np.where(inside, _looks(world, seen.rows), -1), pygame.surfarray.pixels2d(canvas.surface)
    camouflage = [species.camouflage for species in world.scenario.species.values()]
    for look, shape in enumerate(_shapes(world)):
        chosen = np.flatnonzero(looks == look)
        if len(chosen):
            across, down = _mark(shape, grain)
            kind = look // _FORMS
            colour = theme.blend(colours[kind], _RULED, 0.45 * SHAPES[shape].scenery)
            shaded = world.scenario.shaded(world.name_of(kind))
            tones = [_toned(colour, tone, camouflage[kind]) for tone in range(_TONES)] if shaded else [colour]
            inks = np.array([canvas.surface.map_rgb(tone) & 0xFFFFFFFF for tone in tones])
            screen[x[chosen] + across, y[chosen] + down] = inks[
                _tones(world, seen.rows[chosen]) if shaded else 0
            ]


@lru_cache
def _mark(shape: str, grain: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The offsets of a mark's pixels, as two columns."""
    cell = np.indices((grain, grain)).reshape(2, -1).T
    offsets = (np.array(SHAPES[shape].mark)[:, None] * grain + cell).reshape(-1, 2)
    return offsets[:, :1], offsets[:, 1:]


def _draw_sprites(
    canvas: Canvas, world: World, seen: _Seen, scale: float, blend: float, colours: list[Rgb], calm: bool
) -> None:
    creatures, shapes = world.creatures.take(seen.rows), _shapes(world)
    looks, age = _looks(world, seen.rows), np.maximum(creatures["age"] - 1 + blend, 0)
    young = np.where((creatures["parent"] > 0) & ~creatures["seed"], np.minimum((age + 1) / _GROWING, 1), 1)
    widths = np.clip(sprites.SPAN * scale * young * radii(world, seen.rows), 3, _WIDEST_SPRITE)
    widths = np.round(2 ** (np.round(np.log2(widths) * 12) / 12)).astype(np.intp)  # so that few are needed

    facing = np.array([SHAPES[shape].turns == "ahead" for shape in shapes])[looks]
    spinning = np.array([SHAPES[shape].turns == "spinning" for shape in shapes])[looks]
    spun = 40 * creatures["id"] + (0 if calm else world.genomes["spin"][creatures["genome"]] * age)
    still = (creatures["vx"] == 0) & (creatures["vy"] == 0)
    heading = np.where(still, 137 * creatures["id"], np.degrees(np.arctan2(creatures["vy"], creatures["vx"])))
    degrees = facing * heading + spinning * spun
    # Six spokes look the same every 60 degrees, so three poses make a whole turn.
    wheels = np.array([shape == "wheel" for shape in shapes])[looks]
    poses = np.round(np.where(wheels, degrees % 60, degrees) * sprites.POSES / 360).astype(np.intp)

    sizes = (len(shapes), _TONES, _WIDEST_SPRITE + 1, sprites.POSES)
    keys = np.ravel_multi_index((looks, _tones(world, seen.rows), widths, poses % sprites.POSES), sizes)
    distinct, which = np.unique(keys, return_inverse=True)
    pictures = np.empty(len(distinct), object)
    camouflage = [species.camouflage for species in world.scenario.species.values()]

    def picture(look: int, tone: int, width: int, pose: int) -> Surface:
        colour, hides = colours[look // _FORMS], camouflage[look // _FORMS]
        matt = tone >= _TINTS and hides > _WELL_HIDDEN
        return sprites.sprite(shapes[look], _toned(colour, tone, hides), width, pose, matt)

    pictures[:] = [picture(*key) for key in np.transpose(np.unravel_index(distinct, sizes)).tolist()]
    order = np.argsort(creatures["kind"], kind="stable")
    corners = (np.round(middle - widths / 2).astype(np.intp)[order].tolist() for middle in (seen.x, seen.y))
    # No list: thousands of live tuples would wake the garbage collector, and cost several frames.
    canvas.surface.fblits(zip(pictures[which[order]].tolist(), zip(*corners, strict=True), strict=True))


def _tones(world: World, rows: Any) -> Any:
    """1 is the species' own colour, darker below and paler above with its `tint` trait. Shades follow."""
    kinds, genomes = world.creatures["kind"][rows], world.creatures["genome"][rows]
    tones = np.ones(len(kinds), np.intp)
    for kind, (name, species) in enumerate(world.scenario.species.items()):
        if world.scenario.shaded(name):
            shades = np.clip(world.genomes["shade"][genomes[kinds == kind]], 0, 1)
            tones[kinds == kind] = _TINTS + np.round(shades * (_SHADES - 1))
        elif species.tint:
            share = world.genomes[species.tint][genomes[kinds == kind]] / (
                getattr(species, species.tint) or 1
            )
            tones[kinds == kind] = np.digitize(share, (0.7, 1.25, 1.7))
    return tones


@lru_cache(maxsize=1024)
def _toned(colour: Rgb, tone: int, camouflage: float) -> Rgb:
    if tone >= _TINTS:
        return sprites.in_shade(colour, (tone - _TINTS) / (_SHADES - 1), camouflage)
    return theme.blend(colour, theme.WHITE if tone else theme.BLACK, 0.27 * abs(tone - 1))


def _draw_strays(canvas: Canvas, world: World, projection: Projection, colours: list[Rgb]) -> None:
    """Animals that have left both the field and the view show as marks on the edge."""
    creatures, inner = world.creatures, projection.area.inflate(-44, -44)
    x, y = projection.to_stage(creatures["x"], creatures["y"])
    unseen = (abs(x - inner.centerx) > projection.area.width / 2) | (
        abs(y - inner.centery) > projection.area.height / 2
    )
    strays = np.flatnonzero(
        unseen & world.astray(creatures) & _is_animal(world)[creatures["kind"]] & ~creatures["seed"]
    )
    for row in strays[:_MOST_STRAYS].tolist():
        kind = creatures["kind"][row]
        at = pygame.Vector2(
            np.clip(x[row], inner.left, inner.right), np.clip(y[row], inner.top, inner.bottom)
        )
        way = (pygame.Vector2(x[row], y[row]) - at).normalize()
        tips = (at + way.rotate(turn) * reach for turn, reach in _ARROW)
        canvas.polygon([(tip.x, tip.y) for tip in tips], colours[kind])
        sprites.draw_icon(canvas, _shapes(world)[kind * _FORMS], colours[kind], (at.x, at.y), 7)
