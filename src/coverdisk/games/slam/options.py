"""Slam's options. Those that `wslam.ini` had keep its names, in snake case."""

import re
from typing import Annotated, Any, Final, Literal

from msgspec import Meta
from msgspec.structs import replace

from coverdisk.core.errors import InputError
from coverdisk.core.options import Colour, Schema, about
from coverdisk.games.slam.content.ladder import POINTS, Rung
from coverdisk.games.slam.content.personality import CLASSIC, OPPONENTS, Personality, Room, classic
from coverdisk.games.slam.content.table import TABLES, Table
from coverdisk.store.names import slug

Pixels = Annotated[int, Meta(ge=0, le=32767)]

MONOCHROME: Final = {
    "top_wall_color": 51,
    "inside_lr_wall_color": 34,
    "inside_rear_wall_color": 187,
    "table_surface_color": 68,
    "table_edge_color": 136,
    "table_line_color": 238,
    "face_color": 119,
    "puck_color": 204,
    "paddle_color": 187,
    "score_color": 255,
    "background_color": 0,
}
"""Each colour's grey in the monochrome scheme."""

PHYSICS: Final = (
    "top_speed", "paddle_speed", "drag", "rail_bounce", "paddle_bounce", "bumper_kick", "stall_seconds",
)  # fmt: skip


def _own(text: str, *limits: float, **form: Any) -> Meta:
    return about(text, *limits, personal=True, **form)


def _paint(thing: str) -> Meta:
    return _own(f"The colour of the {thing}", label=thing.capitalize())


class Options(Schema, frozen=True):
    points_to_win: Annotated[int, about("Goals that win the game", 1, 32767)] = 11
    table: Annotated[str | Table, about("A table's name, or its file")] = "classic"
    opponent: Annotated[str | Personality, about("An opponent's name, or their file")] = CLASSIC
    opp_quickness: Annotated[int, about("The classic opponent's speed", 1, 100, label="Quickness")] = 50
    opp_aggression: Annotated[int, about("The classic opponent's attack", 1, 100, label="Aggression")] = 50
    varied_serve: Annotated[
        bool, about("Serve from a spot that the seed picks, and not always the same one", formerly=False)
    ] = True
    bracing: Annotated[
        bool, about("Opponents play harder against a player who is not looking", formerly=False)
    ] = True
    fly_off: Annotated[bool, about("A very hard hit can leave the table, and is served again")] = False

    top_speed: Annotated[float, about("The puck's top speed, in m/s", 2, 30, step=0.5)] = 15.0
    paddle_speed: Annotated[float, about("A paddle's top speed, in m/s", 1, 24, step=0.5)] = 12.0
    drag: Annotated[float, about("The share of its speed that the puck loses a second", 0, 2, step=0.05)] = (
        0.3
    )
    rail_bounce: Annotated[float, about("The share of speed that a rail returns", 0.5, 1, step=0.01)] = 0.88
    paddle_bounce: Annotated[float, about("The share that a paddle returns", 0.1, 1, step=0.05)] = 0.6
    bumper_kick: Annotated[float, about("The speed that a bumper adds, in m/s", 0, 5, step=0.1)] = 0.8
    stall_seconds: Annotated[int, about("How long the puck may stay in one half", 2, 60)] = 7

    two_players: Annotated[bool, _own("A second person at this machine takes the far end")] = False
    learning: Annotated[bool, _own("In the window, the opponent learns your game and remembers it")] = False
    pointer: Annotated[
        Literal["captured", "free"], _own("A free pointer, for touchpads and tablets, is never grabbed")
    ] = "captured"
    sensitivity: Annotated[float, _own("How far a captured pointer moves the paddle", 0.2, 4, step=0.1)] = 1.0
    goal_replays: Annotated[bool, _own("Show each goal again in slow motion")] = True
    table_angle: Annotated[int, _own("0 is just above the rail, and 90 straight down", 0, 90)] = 30
    theme: Annotated[
        Literal["original", "opponent", Room],
        _own("A room and its table, the opponent's own room, or the original's colours as set below"),
    ] = "original"
    monochrome: Annotated[bool, _own("Use the monochrome scheme in place of the colours")] = False

    top_wall_color: Annotated[Colour, _paint("rail tops")] = (128, 0, 0)
    inside_lr_wall_color: Annotated[Colour, _paint("side walls")] = (64, 0, 128)
    inside_rear_wall_color: Annotated[Colour, _paint("rear wall")] = (255, 255, 0)
    table_surface_color: Annotated[Colour, _paint("surface")] = (0, 128, 0)
    table_edge_color: Annotated[Colour, _paint("table's edge")] = (0, 255, 64)
    table_line_color: Annotated[Colour, _paint("lines")] = (128, 255, 255)
    face_color: Annotated[Colour, _paint("front face")] = (128, 128, 0)
    puck_color: Annotated[Colour, _paint("puck")] = (128, 0, 128)
    paddle_color: Annotated[Colour, _paint("paddles")] = (0, 0, 255)
    score_color: Annotated[Colour, _paint("score")] = (255, 255, 255)
    background_color: Annotated[Colour, _paint("background")] = (0, 0, 0)

    sound: Annotated[bool | None, _own("Play Slam's sounds. Unset, it follows the collection")] = None
    maximize: Annotated[bool | None, _own("Maximise the window for Slam")] = None
    window_width: Annotated[Pixels | None, _own("The window's width for Slam")] = None
    window_height: Annotated[Pixels | None, _own("The window's height for Slam")] = None
    regis_id: Annotated[str, _own("A registration code of 16 digits", label="Registration code")] = ""
    time_increment: Annotated[int, _own("Kept for wslam.ini. It has no effect")] = 0

    def __post_init__(self) -> None:
        if not re.fullmatch(r"([0-9]{16})?", self.regis_id):
            raise InputError(f"regis_id must be 16 digits, not {self.regis_id[:60]!r}")

    def colour(self, name: str) -> Colour:
        """One of the eleven colours, in the scheme that is in use."""
        grey = MONOCHROME[name]
        return (grey, grey, grey) if self.monochrome else getattr(self, name)


def table_of(options: Options) -> Table:
    return TABLES.load(options.table) if isinstance(options.table, str) else options.table


def opponent_of(options: Options, name: str = "") -> Personality:
    """The opponent called `name`, or else the one that the options choose."""
    chosen = name or options.opponent
    if isinstance(chosen, Personality):
        return chosen
    if slug(chosen) == CLASSIC:
        return classic(options.opp_quickness, options.opp_aggression)
    return OPPONENTS.load(chosen)


def options_on(rung: Rung) -> Options:
    """A rung is always played under the standard rules, in its rival's room."""
    return Options(points_to_win=POINTS, table=rung.table, opponent=rung.rival, theme="opponent")


def resolve(options: Options) -> Options:
    return replace(options, table=table_of(options), opponent=opponent_of(options))
