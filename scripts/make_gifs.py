"""Draw each game, played by its bot: a GIF for the README, and the poster that the launcher starts with.

With the argument `posters`, draw only those.
"""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

import pygame
from pygame import Surface

from coverdisk import catalogue
from coverdisk.shell import pixels
from coverdisk.shell.cabinet import Presentation, cabinet_of
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.gif import save_gif
from coverdisk.shell.playback import Demo

FOLDER = Path(__file__).parents[1] / "docs" / "images"
GIF_SIZE, POSTER_SIZE = (400, 250), (560, 364)  # a poster has the shape of a tile of the launcher
FRAME = 0.06
LEAD_IN, SECONDS = 5, 3


def frames(name: str, size: tuple[int, int]) -> Iterator[Surface]:
    random.seed(1)
    cabinet, surface = cabinet_of(name), pixels.opaque(size)
    demo = Demo(cabinet, Presentation(cabinet.game.options()))
    for frame in range(round((LEAD_IN + SECONDS) / FRAME)):
        demo.advance(FRAME)
        demo.draw(Canvas(surface))
        if frame * FRAME >= LEAD_IN:
            yield surface


if __name__ == "__main__":
    for name in catalogue.NAMES:
        pygame.image.save(next(frames(name, POSTER_SIZE)), cabinet_of(name).poster)
        if sys.argv[1:] != ["posters"]:
            save_gif(FOLDER / f"{name}.gif", frames(name, GIF_SIZE), FRAME)
