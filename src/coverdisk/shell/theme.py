"""The collection's look: a paper disk label on midnight blue."""

from enum import Enum
from typing import Final, TypeAlias

import font_fredoka_one
import font_source_sans_pro

Rgb: TypeAlias = tuple[int, int, int]
Paint: TypeAlias = tuple[int, ...]
"""Red, green and blue, and perhaps opacity."""

WIDTH: Final = 1280
HEIGHT: Final = 800
"""The stage on which everything is laid out, whatever the size of the window."""

NIGHT: Final = (13, 16, 32)
DUSK: Final = (30, 35, 66)
PANEL: Final = (26, 31, 56)
RAISED: Final = (43, 50, 86)
LINE: Final = (74, 83, 128)
PAPER: Final = (247, 241, 226)
MUTED: Final = (168, 176, 208)
INK: Final = (24, 24, 40)
AMBER: Final = (255, 194, 71)
ALARM: Final = (255, 122, 110)
WHITE: Final = (255, 255, 255)
BLACK: Final = (0, 0, 0)

SAFE_COLOURS: Final = (
    (213, 94, 0),
    (86, 180, 233),
    (204, 121, 167),
    (240, 228, 66),
    (0, 158, 115),
    (230, 159, 0),
    (0, 114, 178),
)
"""Okabe and Ito's palette, which stays distinct with any common colour blindness."""

# Sizes of type. SMALL is 10 pixels in a window of 640 x 400, so nothing should be smaller.
SMALL: Final = 20
BODY: Final = 25
LARGE: Final = 32
TITLE: Final = 52


class Face(Enum):
    TEXT = font_source_sans_pro.font_files_ttf["SourceSansPro"]
    BOLD = font_source_sans_pro.font_files_ttf["SourceSansProSemibold"]
    DISPLAY = font_fredoka_one.FredokaOne
    """For titles and scores. It has few accents and no arrows, so not for users' text."""


def blend(first: Paint, second: Paint, share: float) -> Rgb:
    """The colour `share` of the way from `first` to `second`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first[:3], second[:3], strict=True))
    return red, green, blue


def faded(colour: Paint, opacity: float) -> Paint:
    """Opacity moves in 32 steps, so that a fade reuses its cached pictures."""
    return (*colour[:3], min(255, 8 * round(32 * max(0.0, opacity))))
