"""Table files: where the bumpers and barriers stand, and whether a game can be played among them."""

from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Final, NamedTuple, TypeAlias

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from coverdisk.core.errors import InputError
from coverdisk.core.maths import cosine, sine
from coverdisk.core.memo import memo
from coverdisk.core.options import Schema, about
from coverdisk.games.slam.rules.constants import (
    BARRIER_RADIUS,
    CORNER_RADIUS,
    CORNER_X,
    CORNER_Y,
    HALF_LENGTH,
    HALF_WIDTH,
    MAX_BARRIERS,
    MAX_BUMPERS,
    PADDLE_RADIUS,
    PADDLE_START,
    PUCK_RADIUS,
    TICK_RATE,
    TOUCHING,
    VARIED_SPOTS,
)
from coverdisk.games.slam.rules.geometry import unit
from coverdisk.games.slam.rules.state import Tuning
from coverdisk.games.slam.rules.step import SERVE_ROOM
from coverdisk.store.shelf import Shelf

Place: TypeAlias = tuple[
    Annotated[float, Meta(ge=-HALF_WIDTH, le=HALF_WIDTH)],
    Annotated[float, Meta(ge=-HALF_LENGTH, le=HALF_LENGTH)],
]
Grid: TypeAlias = NDArray[Any]

CELL: Final = 0.005  # metres: the side of a cell in the survey of a table
GOAL_ROOM: Final = 0.28  # round the middle of a goal line, kept for its defender
SERVE_FROM: Final = 0.5  # from the centre line, where nothing is in the way
ENDS: Final = (("near", -1), ("far", 1))


class Bumper(Schema, frozen=True):
    at: Annotated[Place, about("Its centre: metres right of the centre spot, and away from the player")]
    radius: Annotated[float, about("In metres", 0.02, 0.2)] = 0.05


class Barrier(Schema, frozen=True):
    at: Annotated[Place, about("Its middle")]
    to: Annotated[Place | None, about("Where its middle slides to. Without this it is fixed")] = None
    length: Annotated[float, about("In metres", 0.02, 1)] = 0.2
    angle: Annotated[int, about("Degrees anticlockwise from straight across the table", -360, 360)] = 0
    seconds: Annotated[float, about("The time for a trip there and back", 1, 60)] = 4.0


class Table(Schema, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=40)] = "My table"
    blurb: Annotated[str, Meta(max_length=200)] = ""
    bumpers: Annotated[tuple[Bumper, ...], Meta(max_length=MAX_BUMPERS)] = ()
    barriers: Annotated[tuple[Barrier, ...], Meta(max_length=MAX_BARRIERS)] = ()

    @property
    def obstacles(self) -> tuple[Bumper | Barrier, ...]:
        return *self.bumpers, *self.barriers


class Solid(NamedTuple):
    """An obstacle in one position: all that lies within `radius` of a straight spine."""

    name: str
    x: float
    y: float
    radius: float
    half_length: float = 0.0
    angle: int = 0

    def gap(self, x: Any, y: Any) -> Any:
        """The distance from its surface to a place, or to each of an array of places."""
        x, y, across, up = x - self.x, y - self.y, cosine(self.angle), sine(self.angle)
        along = np.clip(x * across + y * up, -self.half_length, self.half_length)
        return np.sqrt((x - along * across) ** 2 + (y - along * up) ** 2) - self.radius


def solids(table: Table, share: float) -> Iterator[Solid]:
    """The obstacles, with each barrier `share` of the way along its track."""
    for number, bumper in enumerate(table.bumpers, 1):
        yield Solid(f"bumper {number}", *bumper.at, bumper.radius)
    for number, barrier in enumerate(table.barriers, 1):
        x, y = (a + (b - a) * share for a, b in zip(barrier.at, barrier.to or barrier.at, strict=True))
        yield Solid(f"barrier {number}", x, y, BARRIER_RADIUS, barrier.length / 2, barrier.angle)


def _swept(table: Table) -> list[Solid]:
    """Every obstacle in every position that it takes, to within 2 cm."""
    return list(dict.fromkeys(solid for step in range(65) for solid in solids(table, step / 64)))


@memo
def serving_spots(table: Table) -> list[tuple[float, float]]:
    """For each end: the two places of a fixed serve, and then those among which a varied one is drawn."""
    spots, swept = [], _swept(table)

    def clear(steps: Iterable[tuple[int, int]], side: int) -> Grid:
        """Of some places, given in steps of 5 cm from the usual one, those that no obstacle comes near."""
        places = np.array([(side * x / 20, side * (SERVE_FROM + y / 20)) for x, y in steps])
        for solid in swept:
            places = places[solid.gap(*places.T) > PUCK_RADIUS + 0.03]
        return places

    nearest_first = sorted(product(range(-7, 8), range(-7, 6)), key=lambda step: step[0] ** 2 + step[1] ** 2)
    for end, side in ENDS:
        places = clear(nearest_first, side)
        spares = places[((places - places[:1]) ** 2).sum(axis=1) > (2 * SERVE_ROOM + 0.01) ** 2]
        if not len(spares):
            raise InputError(f"there is no room to serve in the {end} half, round (0, {side * SERVE_FROM})")
        varied = clear(product(range(-7, 8, 2), range(-3, 4, 2)), side)
        varied = np.resize(varied if len(varied) else places, (VARIED_SPOTS, 2))
        spots += [(x, y) for x, y in np.vstack((places[0], spares[0], varied)).tolist()]
    return spots


@memo
def check(table: Table) -> None:
    """Refuse a table on which a goal is blocked, or on which the puck can be trapped."""
    for solid, (end, side) in product(_swept(table), ENDS):
        if solid.gap(0, side * HALF_LENGTH) < GOAL_ROOM:
            raise InputError(
                f"{solid.name} blocks the {end} goal at {_where(solid.x, solid.y)}; "
                f"keep it {GOAL_ROOM} m from (0, {side})"
            )
    if table.obstacles:
        for layout in dict.fromkeys(tuple(solids(table, share)) for share in (0, 0.25, 0.5, 0.75, 1)):
            _survey(layout)
    serving_spots(table)


def _survey(layout: tuple[Solid, ...]) -> None:
    """Flood the table on a grid, once with the puck and once with the paddles."""
    from scipy import ndimage  # slow to import, and the plain table has no need of it

    x, y = np.meshgrid(*(np.arange(CELL / 2 - end, end, CELL) for end in (HALF_WIDTH, HALF_LENGTH)))
    past_corner = np.hypot(np.maximum(abs(x) - CORNER_X, 0), np.maximum(abs(y) - CORNER_Y, 0))
    room = np.minimum(CORNER_RADIUS - past_corner, np.min([solid.gap(x, y) for solid in layout], axis=0))
    homes = [int(np.argmin(np.hypot(x, y - side * PADDLE_START))) for _, side in ENDS]

    def beside(cell: Any) -> str:
        place = x.flat[cell], y.flat[cell]
        return f"{_where(*place)}, beside {min(layout, key=lambda solid: solid.gap(*place)).name}"

    regions: Grid = ndimage.label(room >= PUCK_RADIUS)[0]
    near, far = regions.flat[homes]
    if near != far:
        to_near, to_far = (ndimage.distance_transform_edt(regions != region) for region in (near, far))
        crossing = np.argmin(to_near**2 + to_far**2)
        raise InputError(f"the way between the goals is blocked; it is nearest to open at {beside(crossing)}")

    stands: Grid = ndimage.label((room >= PADDLE_RADIUS) & (abs(y) >= PADDLE_RADIUS))[0]
    from_paddle = CELL * ndimage.distance_transform_edt(~np.isin(stands, stands.flat[homes]))
    # Counting a closed pocket too: a barrier that moves can shut it with the puck inside.
    trapped = (regions > 0) & ((regions != near) | (from_paddle > TOUCHING))
    if trapped.any():
        raise InputError(
            f"the puck can be trapped out of reach at {beside(np.argmax(trapped * from_paddle))}"
        )


def _where(x: float, y: float) -> str:
    return f"({x:z.2f}, {y:z.2f})"


def lay_out(tuning: Tuning, table: Table) -> None:
    """Write a table into the record that the rules read."""
    check(table)
    obstacles = tuning.obstacles
    obstacles.bumper_count, obstacles.barrier_count = len(table.bumpers), len(table.barriers)
    for spot, place in zip(tuning.spots, serving_spots(table), strict=True):
        spot.x, spot.y = place
    for disc, bumper in zip(obstacles.bumpers, table.bumpers, strict=False):
        disc.x, disc.y, disc.radius = *bumper.at, bumper.radius
    depths = [abs(bumper.at[1]) + bumper.radius for bumper in table.bumpers]
    for track, barrier in zip(obstacles.tracks, table.barriers, strict=False):
        track.start.x, track.start.y = barrier.at
        track.end.x, track.end.y = barrier.to or barrier.at
        across, up = cosine(barrier.angle), sine(barrier.angle)
        track.axis.x, track.axis.y = unit(across, up)
        track.half_length = barrier.length / 2
        track.period = round(barrier.seconds * TICK_RATE)
        depths.append(
            max(abs(track.start.y), abs(track.end.y)) + abs(track.axis.y) * track.half_length + BARRIER_RADIUS
        )
    obstacles.depth = max(depths, default=0.0)


TABLES: Final = Shelf("table", Table, Path(__file__).with_name("tables"), "slam/tables", check)
