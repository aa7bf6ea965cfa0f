"""Draw the README's GIFs: a few seconds of each game, played by its bot."""

import random
from collections.abc import Iterator
from pathlib import Path

from pygame import Surface

from coverdisk import catalogue
from coverdisk.shell import pixels
from coverdisk.shell.cabinet import Presentation, cabinet_of
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.capture import save_gif
from coverdisk.shell.playback import Demo

FOLDER = Path(__file__).parents[1] / "docs" / "images"
SIZE = (400, 250)
FRAME = 0.06
LEAD_IN, SECONDS = 5, 3


def frames(name: str) -> Iterator[Surface]:
    cabinet, surface = cabinet_of(name), pixels.opaque(SIZE)
    demo = Demo(cabinet, Presentation(cabinet.game.options()))
    for frame in range(round((LEAD_IN + SECONDS) / FRAME)):
        demo.advance(FRAME)
        demo.draw(Canvas(surface))
        if frame * FRAME >= LEAD_IN:
            yield surface


if __name__ == "__main__":
    for name in catalogue.NAMES:
        random.seed(1)
        save_gif(FOLDER / f"{name}.gif", frames(name), FRAME)
