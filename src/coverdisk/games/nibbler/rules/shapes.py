"""The outline of everything that can touch. The rules test these shapes, and the view fills them.

Nibbles is a string of round beads. Any other thing is a few strokes of a round pen.
"""

from typing import Final, NamedTuple

import numpy as np

from coverdisk.core.compiling import rule
from coverdisk.core.maths import clamp, sine
from coverdisk.games.nibbler.rules.constants import MAX_ISLANDS
from coverdisk.games.nibbler.rules.state import Nibbles

PLUS: Final = 0
HEART: Final = 1
FIRST_ROCK: Final = 2
ROCK_SHAPES: Final = 4
FIRST_LOG: Final = FIRST_ROCK + ROCK_SHAPES
LOG_SHAPES: Final = 3
FIRST_ISLAND: Final = FIRST_LOG + LOG_SHAPES
FIRST_RAFT: Final = FIRST_ISLAND + MAX_ISLANDS
RAFT_SHAPES: Final = 3
DISC: Final = FIRST_RAFT + RAFT_SHAPES
RAFT_GIRTH: Final = 0.38  # half a raft's thickness, for a size of 1
ISLAND_GIRTH: Final = 0.66  # half an island's width, for a size of 1
PLUS_SIZE: Final = 3.4

# fmt: off
_OUTLINES: Final[tuple[list[tuple[float, ...]], ...]] = (
    [(-.72, 0, .72, 0, .28), (0, -.72, 0, .72, .28)],
    [(-.38, -.26, 0, .24, .52), (.38, -.26, 0, .24, .52), (-.58, .02, 0, .74, .24), (.58, .02, 0, .74, .24)],

    [(-.52, -.30, .18, -.56, .39), (.18, -.56, .58, .14, .39), (.58, .14, -.24, .54, .39),
     (-.44, -.22, -.2, .42, .48), (0, 0, .05, 0, .6)],
    [(-.66, .10, -.20, -.62, .32), (-.20, -.62, .52, -.38, .32), (.52, -.38, .46, .48, .32),
     (.46, .48, -.60, .24, .34), (-.1, -.05, .08, -.05, .64)],
    [(-.40, -.48, .42, -.42, .37), (.42, -.42, .62, .18, .34), (.62, .18, -.02, .66, .33),
     (-.02, .62, -.56, .08, .38), (-.16, -.14, .04, .04, .64)],
    [(-.62, -.18, .02, -.66, .33), (.02, -.66, .64, -.04, .33), (.58, 0, .26, .54, .38),
     (.26, .54, -.48, .42, .35), (-.2, 0, .1, -.02, .66)],

    [(-.83, -.10, .83, .10, .16), (.22, 0, .40, -.22, .06)],
    [(-.82, .17, .82, -.17, .16), (-.30, .08, -.42, .32, .06)],
    [(-.84, .02, .84, -.02, .15), (-.36, 0, -.52, -.22, .055), (.40, 0, .52, .2, .055)],

    [(-.08, -.46, .06, .06, .52), (.06, .1, -.08, .70, .28), (-.26, -.10, -.18, .30, .38),
     (.3, -.2, .2, .36, .33)],
    [(.08, -.50, -.06, .02, .48), (-.04, .1, .10, .68, .30), (.24, -.14, .2, .24, .40),
     (-.32, -.22, -.2, .30, .32)],

    [(-.74, -.24, .80, -.16, .13), (-.82, .16, .66, .24, .14), (-.84, -.08, .85, .04, .14),
     (-.42, .26, .36, -.27, .1)],
    [(-.80, -.14, .62, -.25, .13), (-.68, .25, .83, .13, .13), (-.85, .06, .82, -.08, .14),
     (-.20, -.27, .56, .26, .1)],
    [(-.62, -.25, .84, -.10, .13), (-.84, .10, .74, .24, .13), (-.80, -.16, .80, .10, .14),
     (-.66, .26, .10, -.27, .1)],

    [(0, 0, .001, 0, .999)],
)
BEAD_RADII: Final = np.array(
    [1.8, 1.9, 1.45, 1.2, 1.25, 1.3, 1.3, 1.28, 1.22, 1.14, 1.05, .94, .82, .7, .57, .44]
)
BEAD_PLACES: Final = np.array(
    [0, .8, 1.9, 2.8, 3.65, 4.5, 5.35, 6.2, 7.0, 7.8, 8.55, 9.25, 9.9, 10.5, 11.0, 11.4]
)
# fmt: on

STROKES: Final = np.array([stroke for outline in _OUTLINES for stroke in outline], np.float64)
"""Each is (x, y) to (x, y) and the pen's radius, for a thing of size 1."""
FIRST_STROKE: Final = np.cumsum([0] + [len(outline) for outline in _OUTLINES], dtype=np.int64)
"""By shape. A shape's strokes end where the next one's begin."""

BEADS: Final = len(BEAD_RADII)
NOSE: Final = float(BEAD_RADII[0])
LENGTH: Final = float(BEAD_PLACES[-1] + BEAD_RADII[-1])  # from the centre of his head to the tip of his tail
_TRAIL: Final = 5.5  # how far to the side a full lean puts the tip
_SHORTENING: Final = 0.16  # at a full lean
_BEAD_TRAILS: Final = _TRAIL * BEAD_PLACES * (BEAD_PLACES + 8) / (LENGTH * (LENGTH + 8))
_BEAD_SWAYS: Final = np.minimum(0.26 * BEAD_PLACES, 1.1)
_BEAD_LAGS: Final = (42 * BEAD_PLACES).astype(np.int64)  # degrees
GIRTH: Final = float((BEAD_RADII + _BEAD_SWAYS).max())  # half his width, with no lean
SWEEP: Final = GIRTH + _TRAIL  # the furthest to the side of his head that any of him can be


class Pose(NamedTuple):
    """Everything that places Nibbles' beads."""

    x: float
    y: float
    lean: float
    phase: int


@rule
def pose_of(nibbles: Nibbles) -> Pose:
    return Pose(nibbles.x, nibbles.y, nibbles.lean, nibbles.phase)


@rule
def bead(pose: Pose, index: int) -> tuple[float, float]:
    """The centre of one bead, counted from the head."""
    aside = pose.lean * _BEAD_TRAILS[index] + _BEAD_SWAYS[index] * sine(pose.phase - _BEAD_LAGS[index])
    return pose.x + aside, pose.y + BEAD_PLACES[index] * (1 - _SHORTENING * pose.lean * pose.lean)


@rule
def tail_end(pose: Pose) -> float:
    return bead(pose, BEADS - 1)[1] + float(BEAD_RADII[BEADS - 1])


@rule
def flanks(was: Pose, now: Pose) -> tuple[float, float]:
    """Two values of x between which the whole of Nibbles stays, during a move."""
    left = min(was.x, now.x) + _TRAIL * min(was.lean, now.lean, 0.0)
    right = max(was.x, now.x) + _TRAIL * max(was.lean, now.lean, 0.0)
    return left - GIRTH, right + GIRTH


class Line(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float


@rule
def stroke_at(index: int) -> tuple[Line, float]:
    """A row of `STROKES`: its line, and the radius of its pen."""
    return Line(STROKES[index, 0], STROKES[index, 1], STROKES[index, 2], STROKES[index, 3]), STROKES[index, 4]


@rule
def extent(line: Line) -> float:
    """No less than its length, and quicker to find."""
    return abs(line.x1 - line.x0) + abs(line.y1 - line.y0)


@rule
def near_point(line: Line, x: float, y: float, distance: float) -> bool:
    dx, dy, x, y = line.x1 - line.x0, line.y1 - line.y0, x - line.x0, y - line.y0
    along = clamp((x * dx + y * dy) / max(dx * dx + dy * dy, 1e-12), 0.0, 1.0)
    x, y = x - along * dx, y - along * dy
    return x * x + y * y <= distance * distance


@rule
def straddles(line: Line, other: Line) -> bool:
    """Whether the ends of `other` lie on opposite sides of `line`."""
    dx, dy = line.x1 - line.x0, line.y1 - line.y0
    first = dx * (other.y0 - line.y0) - dy * (other.x0 - line.x0)
    second = dx * (other.y1 - line.y0) - dy * (other.x1 - line.x0)
    return first * second < 0


@rule
def near_line(line: Line, other: Line, distance: float) -> bool:
    """Whether any point of one segment is within `distance` of the other."""
    return (
        near_point(line, other.x0, other.y0, distance)
        or near_point(line, other.x1, other.y1, distance)
        or near_point(other, line.x0, line.y0, distance)
        or near_point(other, line.x1, line.y1, distance)
        or (straddles(line, other) and straddles(other, line))
    )
