"""Stage files: what they may say, what makes one unplayable, and the order of the Journey."""

from hashlib import blake2b
from itertools import combinations
from pathlib import Path
from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta, json, to_builtins

from coverdisk.core.errors import InputError
from coverdisk.core.memo import memo
from coverdisk.core.options import Schema, about
from coverdisk.core.records import blank, fill, unpack
from coverdisk.games.nibbler.rules import classic, jam, river, shapes
from coverdisk.games.nibbler.rules.constants import (
    BOULDERS,
    HEIGHT,
    JAM_PLACES,
    MAX_EDDIES,
    MAX_HAZARDS,
    MAX_ISLANDS,
    MAX_POINTS,
    MAX_RAPIDS,
    STEEPEST,
    WIDTH,
)
from coverdisk.games.nibbler.rules.launching import FAIRWAY, SIZE_STEP
from coverdisk.games.nibbler.rules.state import Reach
from coverdisk.store import documents
from coverdisk.store.names import slug
from coverdisk.store.shelf import Shelf

NARROWEST: Final = 20.0  # the least water that Nibbles can hold his place in
LEAST_BANK: Final = 4.0  # between the water and the side of the field
FASTEST: Final = 2.4  # beyond this he could not swim upriver at Frustrating

Scenery: TypeAlias = Literal["meadow", "forest", "marsh", "canyon", "autumn", "snow"]
Light: TypeAlias = Literal["day", "dusk", "night"]
_Points: TypeAlias = tuple[Annotated[float, Meta(ge=1, le=WIDTH)], ...]
_Row: TypeAlias = Annotated[float, about("How far down the field", 0, HEIGHT)]


class IslandPlan(Schema, frozen=True):
    y: _Row
    lane: Annotated[float, about("How far across the river, from the left bank", 0.1, 0.9)] = 0.5
    radius: Annotated[float, about("Half its length", 5, 25)] = 12.0


class EddyPlan(Schema, frozen=True):
    x: Annotated[float, about("How far across the field", 0, WIDTH)]
    y: _Row
    radius: Annotated[float, about("How far its pull is felt", 6, 30)] = 14.0
    spin: Annotated[float, about("Its strength. Positive is clockwise", -1, 1)] = 0.8


class RapidPlan(Schema, frozen=True):
    top: _Row
    bottom: _Row
    boost: Annotated[float, about("The extra speed, as a share of the current", 0, 1.4)] = 0.6


class Stage(Schema, frozen=True):
    name: Annotated[str, about("Its title"), Meta(min_length=1, max_length=40)]
    hint: Annotated[str, about("A line under the title"), Meta(max_length=100)] = ""
    scenery: Annotated[Scenery, about("What grows on the banks")] = "meadow"
    light: Annotated[Light, about("After day, only the water near Nibbles is bright")] = "day"
    goal: Annotated[int, about("Pluses to collect", 1, 200)] = 10
    start: Annotated[float, about("How far down the field Nibbles starts", 30, 70)] = 56.0

    middle: Annotated[_Points, about("The middle of the river, evenly spaced from top to bottom")] = (80.0,)
    width: Annotated[_Points, about("Its width, likewise")] = (108.0,)
    current: Annotated[float, about("Multiplies the level's three downriver rates", 0.3, 2)] = 1.0
    midstream: Annotated[float, about("How much faster midstream is, and slower the edges", 0, 0.7)] = 0.0
    surge: Annotated[float, about("How much the current swells and ebbs, every 6 seconds", 0, 0.7)] = 0.0
    weave: Annotated[float, about("How far the pluses swing from side to side", 0, 1)] = 0.0

    rocks: Annotated[int, about("Rocks in the river at once", 0, MAX_HAZARDS)] = 1
    rock_size: Annotated[float, about("A rock's radius", 2, 16)] = 5.5
    logs: Annotated[int, about("Logs in the river at once", 0, MAX_HAZARDS)] = 0
    log_size: Annotated[float, about("Half a log's length", 6, 24)] = 12.0
    rock_pace: Annotated[float, about("Multiplies the speed of rocks and logs", 0.3, 2)] = 1.0
    aim: Annotated[float, about("The share of them that head for Nibbles or the plus", 0, 0.9)] = 0.3

    heron: Annotated[bool, about("A heron stalks Nibbles, and strikes")] = False
    jams: Annotated[int, about("Log jams that form and break, the last at the stage's end", 0, 9)] = 0
    falls: Annotated[int, about("Falls to climb after the goal, up to the source", 0, 9)] = 0

    islands: Annotated[tuple[IslandPlan, ...], about("Land in the river")] = ()
    eddies: Annotated[tuple[EddyPlan, ...], about("Whirls that turn Nibbles about")] = ()
    rapids: Annotated[tuple[RapidPlan, ...], about("Bands of faster water")] = ()

    def __post_init__(self) -> None:
        for key, count, least, most in (
            ("middle", len(self.middle), 1, MAX_POINTS),
            ("width", len(self.width), 1, MAX_POINTS),
            ("islands", len(self.islands), 0, MAX_ISLANDS),
            ("eddies", len(self.eddies), 0, MAX_EDDIES),
            ("rapids", len(self.rapids), 0, MAX_RAPIDS),
            ("rocks and logs together, with any heron,", self.rocks + self.logs + self.heron, 0, MAX_HAZARDS),
        ):
            if not least <= count <= most:
                raise InputError(f"{key} must number from {least} to {most}, not {count}")


CLASSIC: Final = Stage(
    "River Nibbler",
    middle=(classic.MIDDLE,),
    width=(classic.WIDTH,),
    start=classic.START,
    rock_size=classic.ROCK_SIZE,
    aim=classic.AIM,
)
POOL: Final = Stage("The last climb", width=(112.0,), rocks=BOULDERS, rock_size=6.5)
"""Each of those between the falls of a climb."""


@memo
def chart(stage: Stage) -> Reach:
    """The record that the rules read. Change only a copy of it."""
    reach: Reach = blank(Reach)[0]
    fill(reach, stage)
    for curve, points in ((reach.middle, stage.middle), (reach.width, stage.width)):
        curve.count = len(points)
        for index, point in enumerate(points):
            curve.points[index] = point
    reach.island_count, reach.eddy_count = len(stage.islands), len(stage.eddies)
    reach.rapid_count = len(stage.rapids)
    for records, features in (
        (reach.islands, stage.islands),
        (reach.eddies, stage.eddies),
        (reach.rapids, stage.rapids),
    ):
        for index, feature in enumerate(features):
            fill(records[index], feature)
    river.survey(reach)
    return reach


def charted(stage: Stage) -> Reach:
    return unpack(Reach, chart(stage))


@memo
def check(stage: Stage) -> None:
    check_reach(charted(stage))


def check_reach(reach: Reach) -> None:
    """Refuse a river that no seed could make fair, naming the key and the place."""
    if reach.fastest > FASTEST:
        raise InputError(
            f"current, midstream, surge and rapids multiply to {reach.fastest:.2f}; "
            f"above {FASTEST} Nibbles cannot swim upriver"
        )
    rapids = [reach.rapids[index] for index in range(reach.rapid_count)]
    for index, rapid in enumerate(rapids):
        if rapid.bottom <= rapid.top:
            raise InputError(f"rapids[{index}].bottom must be greater than its top, {rapid.top:g}")
    for one, other in combinations(rapids, 2):
        if (top := max(one.top, other.top)) < min(one.bottom, other.bottom):
            raise InputError(f"rapids overlap at y = {top:g}")
    sizes = (reach.rock_size if reach.rocks else 0.0, reach.log_size if reach.logs else 0.0)
    widest = 2 * (1 + SIZE_STEP) * max(sizes)
    _check_banks(reach, widest)
    _check_islands(reach, widest)
    if reach.jams:
        _check_jams(reach)


def _check_banks(reach: Reach, widest_hazard: float) -> None:
    rows = range(int(HEIGHT) + 1)
    y = min(rows, key=lambda row: river.along(reach.width, row))
    width, needed = river.along(reach.width, y), max(NARROWEST, widest_hazard + 3 * FAIRWAY)
    if width < needed:
        beside = " beside its largest rock or log" if needed > NARROWEST else ""
        raise InputError(
            f"width: the river is too narrow to pass at y = {y}: {width:.0f} wide, "
            f"and Nibbles needs {needed:.0f}{beside}"
        )
    for y in rows:
        for side, x, below in zip(
            ("left", "right"), river.banks(reach, y), river.banks(reach, y + 1), strict=True
        ):
            if not LEAST_BANK <= x <= WIDTH - LEAST_BANK:
                raise InputError(f"middle and width put the {side} bank off the field at y = {y}")
            if abs(below - x) > STEEPEST:
                raise InputError(f"middle and width turn the {side} bank too sharply at y = {y}")


def _check_islands(reach: Reach, widest_hazard: float) -> None:
    islands = [reach.islands[index] for index in range(reach.island_count)]
    if islands and reach.weave:
        raise InputError("weave must be 0 in a river with islands, or a plus would run aground")
    for one, other in combinations(islands, 2):
        if abs(one.y - other.y) < (apart := one.radius + other.radius + river.PARTING):
            raise InputError(f"islands of these sizes must be {apart:g} apart in y, for the water to part")
    needed = max(NARROWEST, widest_hazard)
    for index, island in enumerate(islands):
        top, bottom = island.y - island.radius, island.y + island.radius
        if top - shapes.LENGTH - 2 < reach.start < bottom + shapes.NOSE + 2:
            raise InputError(
                f"islands[{index}] is in the way at start = {reach.start:g}, where he must cross"
            )
        girth = island.radius * shapes.ISLAND_GIRTH
        for y in range(max(0, round(top)), round(bottom) + 1):
            left, right = river.banks(reach, y)
            for side, gap in (("left", island.x - girth - left), ("right", right - island.x - girth)):
                if gap < needed:
                    raise InputError(
                        f"islands[{index}]: the channel to its {side} is too narrow to pass at y = {y}: "
                        f"{max(gap, 0):.0f} wide, and it needs {needed:.0f}"
                    )


def _check_jams(reach: Reach) -> None:
    if reach.island_count:
        raise InputError("jams must be 0 in a river with islands, which a row of logs could not pass")
    if reach.jams > reach.goal:
        raise InputError(f"jams must be no more than the goal, {reach.goal}, since a plus brings on each")
    raft, narrowest = 2 * jam.raft_radius(reach), river.extremes(reach.width)[0]
    gap = 2 * (narrowest - raft) / (JAM_PLACES - 1) - raft
    if gap < NARROWEST:
        raise InputError(
            f"jams need a wider or more even river: where it is {narrowest:g} wide, "
            f"a gap is {max(gap, 0):.0f} wide, and Nibbles needs {NARROWEST:.0f}"
        )


def fingerprint(*route: Stage) -> str:
    """It differs between stages that differ. A key that a later release adds leaves it as it is."""
    unset = to_builtins(Stage("?"))
    said = [
        {key: value for key, value in to_builtins(stage).items() if value != unset[key]} for stage in route
    ]
    return blake2b(json.encode(said, order="sorted"), digest_size=4).hexdigest()


SHELF: Final = Shelf("stage", Stage, Path(__file__).with_name("journey"), "nibbler/stages", check)


@memo
def journey() -> dict[str, Stage]:
    """The stages that we ship, in order, by name."""
    return {slug(path.stem): documents.load(path, Stage) for path in sorted(SHELF.shipped.glob("*.toml"))}


def onward(first: str) -> list[str]:
    """The Journey from the stage with this name or number. Any other stage stands alone."""
    names = list(journey())
    if slug(first) not in names and slug(first) in SHELF.paths():
        return [first]
    for index, name in enumerate(names):
        if slug(first) in (name, str(index + 1), name.partition("-")[2]):
            return names[index:]
    return [first]
