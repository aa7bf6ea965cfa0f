"""A world's field as a small picture, which is how a notebook shows it."""

import io
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from coverdisk.games.ecology.content.land import Tiles
from coverdisk.games.ecology.content.scenario import Scenario

_SIDE: Final = 720  # pixels
_FINER: Final = 2  # it is drawn this much larger, and shrunk, for smooth edges
_MOST_DRAWN: Final = 50_000
_BARE: Final = (16, 20, 36)
_TINTS: Final = {"water": (0.55, 0.8, 1.25), "grass": (0.8, 1.15, 0.7), "rock": (1, 1, 1)}
_EARTH: Final = (1.1, 1, 0.8)


def png(scenario: Scenario, tiles: Tiles, creatures: NDArray[Any], genomes: NDArray[Any]) -> bytes:
    """`genomes` has a row for each of `creatures`. Of a crowd, an even sample is drawn."""
    from PIL import Image, ImageDraw

    scale = _FINER * _SIDE / max(scenario.width, scenario.height)
    size = max(_FINER, round(scenario.width * scale)), max(_FINER, round(scenario.height * scale))
    grounds: list[Any] = [
        np.clip(np.multiply(_TINTS.get(each.look, _EARTH), 235 - 205 * each.shade), 0, 255)
        for each in scenario.ground.values()
    ]
    picture = Image.fromarray(np.array(grounds or [_BARE], np.uint8)[tiles]).resize(
        size, Image.Resampling.NEAREST
    )
    pen, stride = ImageDraw.Draw(picture), 1 + len(creatures) // _MOST_DRAWN
    looks = [(species.colour, scenario.shaded(name)) for name, species in scenario.species.items()]
    for (kind, x, y, mass), (density, shade) in zip(
        creatures[["kind", "x", "y", "mass"]][::stride].tolist(),
        genomes[["density", "shade"]][::stride].tolist(),
        strict=True,
    ):
        colour, shaded = looks[kind]
        fill = (round(235 - 205 * shade),) * 3 if shaded else colour
        pen.circle((x * scale, y * scale), max(1.5, mass / density * scale), fill, colour, _FINER)
    file = io.BytesIO()
    picture.reduce(_FINER).save(file, "png")
    return file.getvalue()
