"""The rivals' rooms, and the colours in which the table is seen."""

from typing import Final, NamedTuple

import pygame
from pygame import Surface

from coverdisk.games.slam.content.personality import Room
from coverdisk.games.slam.options import MONOCHROME, Options
from coverdisk.games.slam.window.drawing import svg
from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.theme import BLACK, WHITE, Rgb, blend

_SHARPEST: Final = 1.5  # pixels to a unit: a backdrop for a larger window is enlarged


class Colours(NamedTuple):
    """The first eleven are in the order of `MONOCHROME`, which has the options' names for them."""

    rail: Rgb
    sides: Rgb
    rear: Rgb
    surface: Rgb
    edge: Rgb
    line: Rgb
    face: Rgb
    puck: Rgb
    paddle: Rgb
    score: Rgb
    background: Rgb
    far_paddle: Rgb


# In every room the puck is far lighter or darker than the surface, and the near paddle is blue.
_TABLES: Final[dict[Room, str]] = {
    #             rail   sides  rear   surface edge  line   face   puck   paddle score  backgr far paddle
    "arcade":    "2a2458 5a2a90 ff5fa2 16204a 5fd4e8 5fd4e8 3a2a78 ffe95a 3f9bff ffffff 120e2a ff5fa2",
    "classroom": "a37543 6b4728 e9e0c8 2f5f52 f1ead2 e8f0e8 7a5230 fff3c4 3f9bff fff8e6 2a2016 f6b032",
    "bedroom":   "8f78c4 4a3a86 f6d9ec 2c3480 fff3c4 aab8f0 62509a ffe98a 5fb8ff fff8e6 1c1840 f08ab4",
    "vault":     "5a2a1c 3a1a12 ffd75a 175c3c e9b92e e9d48a 4a2216 fff3c4 3f9bff fff3c4 10241f e9a21e",
    "yard":      "f2b81c 5a5560 e8722c c9c6bc 3a3640 e8722c 4a4650 24202c 2a66e0 fff8e6 2e2420 d9481e",
    "garage":    "d0343a 7a1a20 f4f1e6 30333e f4f1e6 ffd23c 9a2228 ffffff 3f9bff ffffff 16262e ffa02e",
    "club":      "2c1c34 4a1430 e0b04a 4e2070 e0b04a e9c8f0 1f1426 fff4e2 3f9bff fff3c4 1a0e20 ff8a3c",
    "wreck":     "4a3a2c 2a2018 c99a2e 0e4660 7fe0d8 7fe0d8 33281e fff6d8 5fb0ff e6fbf8 08202c e83a44",
}  # fmt: skip
_COLOUR_BLIND: Final = {
    "table_surface_color": (14, 58, 104),
    "table_edge_color": theme.SAFE_COLOURS[1],
    "puck_color": theme.SAFE_COLOURS[3],
    "paddle_color": theme.SAFE_COLOURS[0],
}
_USUAL: Final = Options()
_PALETTES: Final = {
    room: Colours(*((red, green, blue) for red, green, blue in map(bytes.fromhex, codes.split())))
    for room, codes in _TABLES.items()
}


def colours_of(look: Options, room: Room | None, colour_blind: bool) -> Colours:
    """The colour-blind palette gives way to a player's own colours, with which it might clash."""
    if room:
        return _PALETTES[room]
    chosen = {name: look.colour(name) for name in MONOCHROME}
    if colour_blind and all(chosen[name] == getattr(_USUAL, name) for name in _COLOUR_BLIND):
        chosen |= _COLOUR_BLIND
    paddle = chosen["paddle_color"]
    far_paddle = blend(paddle, WHITE, 0.8) if sum(paddle) < 3 * 140 else blend(paddle, BLACK, 0.85)
    return Colours(*[*chosen.values(), far_paddle])


def paint_room(surface: Surface, room: Room) -> None:
    """Cover `surface`. It is cropped at the sides or the foot, and dimmed toward the viewer."""
    scale = max(surface.width / theme.WIDTH, surface.height / theme.HEIGHT)
    width, height = surface.width / scale, surface.height / scale
    box = ((theme.WIDTH - width) / 2, 0, width, height)
    picture = svg.render(svg.markup(*svg.parts("rooms", room)[""]), box, min(scale, _SHARPEST))
    surface.blit(pygame.transform.smoothscale(picture, surface.size))
    canvas = Canvas(surface)
    art.gradient(canvas, canvas.bounds, (*theme.NIGHT, 10), (*theme.NIGHT, 170))
