"""Kinds of ground, and the map that lays them over the field as tiles."""

import math
from collections.abc import Mapping, Sequence
from typing import Annotated, Final, Literal, TypeAlias

import numpy as np
from msgspec.structs import force_setattr
from numpy.typing import NDArray

from coverdisk.core.errors import InputError
from coverdisk.core.options import Schema, about, snake_case

MAX_GROUNDS: Final = 16
MAX_TILES: Final = 256
"""Along either side of a map."""
BRUSH_TILES: Final = 120
"""About how many tiles a painted map has along the longer side of the field."""
EVERYONE: Final = "all"

Look: TypeAlias = Literal["soil", "grass", "sand", "bark", "rock", "water"]
Tiles: TypeAlias = NDArray[np.uint8]
"""The number of each tile's ground, by row and column."""
Point: TypeAlias = tuple[float, float]


class Ground(Schema, frozen=True):
    letter: Annotated[str, about("What stands for it in the map, if not its initial")] = ""
    look: Annotated[Look, about("How it is drawn")] = "soil"
    shade: Annotated[float, about("From white at 0 to black at 1", 0, 1, step=0.05)] = 0.8
    fertility: Annotated[float, about("The share of food that comes up on it", 0, 1, step=0.05)] = 1
    bars: Annotated[tuple[str, ...], about('The species that cannot enter it, or "all"')] = ()
    harm: Annotated[float, about("The chance a tick that it kills", 0, 1, step=0.001)] = 0
    harms: Annotated[tuple[str, ...], about('Whom it harms, or "all"; with none, every animal')] = ()
    surveyed: Annotated[bool, about("The history has separate figures for those on it")] = False

    def __post_init__(self) -> None:
        for key in ("bars", "harms"):
            force_setattr(self, key, tuple(map(snake_case, getattr(self, key))))


STANDARD_GROUNDS: Final = {
    "soil": Ground(letter="."),
    "sand": Ground(letter=":", look="sand", shade=0.15, fertility=0.2),
    "water": Ground(letter="~", look="water", shade=0.6, bars=(EVERYONE,)),
    "rock": Ground(letter="#", look="rock", shade=0.5, bars=(EVERYONE,)),
    "poison": Ground(letter="x", look="grass", shade=0.5, harm=0.01),
}
"""What there is to paint with, in a scenario that has no grounds of its own."""


def letters_of(grounds: Mapping[str, Ground]) -> list[str]:
    owners: dict[str, str] = {}
    for name, ground in grounds.items():
        letter = (ground.letter or name[0]).lower()
        if len(letter) != 1 or letter.isspace() or not letter.isprintable():
            raise InputError(f"ground.{name}.letter must be one letter or sign, not {letter[:60]!r}")
        if owners.setdefault(letter, name) != name:
            raise InputError(f"ground.{name} needs a letter of its own: {letter!r} is for {owners[letter]}")
    return list(owners)


def read_map(text: str, grounds: Mapping[str, Ground]) -> Tiles:
    """Spaces, blank lines and letter case mean nothing. An empty map is all of the first ground."""
    letters = letters_of(grounds)
    rows = [row for line in text.lower().splitlines() if (row := "".join(line.split()))]
    if not rows:
        return np.zeros((1, 1), np.uint8)
    if max(len(rows), len(rows[0])) > MAX_TILES:
        raise InputError(f"map has at most {MAX_TILES} rows of {MAX_TILES} letters")
    for number, row in enumerate(rows, 1):
        if strays := set(row).difference(letters):
            known = " ".join(letters) or "none"
            raise InputError(f"map: row {number} has {min(strays)!r}, but the grounds' letters are {known}")
        if len(row) != len(rows[0]):
            raise InputError(f"map: row {number} has {len(row)} letters, but row 1 has {len(rows[0])}")
    numbers = "".join(rows).translate({ord(letter): number for number, letter in enumerate(letters)})
    return np.array(bytearray(numbers, "ascii"), np.uint8).reshape(len(rows), -1)


def write_map(tiles: Tiles, grounds: Mapping[str, Ground]) -> str:
    letters = dict(enumerate(letters_of(grounds)))
    return "".join(row.tobytes().decode("ascii").translate(letters) + "\n" for row in tiles)


def painted(tiles: Tiles, size: Point, ground: int, along: Sequence[Point], radius: float) -> Tiles:
    """`tiles` after one stroke of a round brush. Coarse tiles are first cut into finer ones."""
    for axis, side in enumerate(reversed(size)):
        tiles = tiles.repeat(max(1, round(BRUSH_TILES * side / max(size) / tiles.shape[axis])), axis)
    rows, columns = tiles.shape
    wide, tall = size[0] / columns, size[1] / rows
    xs, ys = (np.arange(columns) + 0.5) * wide, (np.arange(rows)[:, np.newaxis] + 0.5) * tall
    radius = max(radius, math.sqrt(wide * wide + tall * tall) / 2)  # any thinner could leave gaps
    for (x, y), (end_x, end_y) in zip(along, along[1:] or along, strict=False):
        across, down = end_x - x, end_y - y
        share = np.clip(((xs - x) * across + (ys - y) * down) / (across * across + down * down or 1), 0, 1)
        tiles[np.square(xs - x - share * across) + np.square(ys - y - share * down) <= radius * radius] = (
            ground
        )
    return tiles
