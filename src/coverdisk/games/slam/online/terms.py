"""What a match is played by: the host's options, and the delay and top speed that suit the ping."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Final

import msgspec

from coverdisk.core.errors import InputError
from coverdisk.core.options import (
    Schema,
    about,
    convert,
    parse_assignments,
    personal,
    snake_case,
)
from coverdisk.games.slam.options import Options, table_of
from coverdisk.games.slam.rules.constants import HALF_LENGTH, TICK
from coverdisk.net.packets import MAX_DELAY, Terms
from coverdisk.net.timeline import Timeline

FRAME: Final = 1 / 60  # seconds
LOCAL: Final = 1.25 * FRAME  # the most that a perfect link shows, since a packet waits to be read
DELAYS: Final = ((LOCAL, 0), (0.07, 1), (0.11, 2), (0.22, 3), (math.inf, 4))
"""Ticks of input delay, for a ping of up to so many seconds."""
ROOM: Final = 2.0  # seconds added to a shot's flight for each second by which news of it is late
SLOWEST: Final = 3.0  # m/s

_SOLITARY: Final = {"opponent", "opp_quickness", "opp_aggression", "bracing"}
"""Options about the computer, which has no part here."""


class Overrides(Schema, frozen=True):
    """The host's own choices. What is unset follows the ping."""

    input_delay: Annotated[int, about("Ticks before an input is used", 0, MAX_DELAY)] | None = None
    top_speed: Annotated[float, about("The puck's top speed, in m/s", 2, 30)] | None = None


def split_assignments(assignments: Iterable[str]) -> tuple[Overrides, list[str]]:
    """The overrides among some `KEY=VALUE`, and the rest of them."""
    pairs = {snake_case(key): value for key, value in parse_assignments(assignments).items()}
    own = {key: pairs.pop(key) for key in Overrides.__struct_fields__ if key in pairs}
    return convert(own, Overrides), [f"{key}={value}" for key, value in pairs.items()]


def delay_for(ping: float) -> int:
    return next(ticks for limit, ticks in DELAYS if ping <= limit)


def top_speed_for(ping: float, delay: int, usual: float) -> float:
    """The speed at which a shot from the centre line leaves time to answer, though it is seen late."""
    late = max(0.0, (ping - LOCAL) / 2 - delay * TICK)
    speed = HALF_LENGTH / (HALF_LENGTH / usual + ROOM * late)
    return min(usual, max(SLOWEST, round(2 * speed) / 2))


def terms_for(options: Options, overrides: Overrides, ping: float, seed: int) -> Terms:
    delay = delay_for(ping) if overrides.input_delay is None else overrides.input_delay
    shared = {key: getattr(options, key) for key in _shared_keys()}
    shared["table"] = msgspec.structs.replace(table_of(options), blurb="")
    shared["top_speed"] = overrides.top_speed or top_speed_for(ping, delay, options.top_speed)
    return Terms(seed, delay, msgspec.to_builtins(shared))


def admit(shared: Mapping[str, Any]) -> Options:
    """A host's options, validated like a file's. A table must come whole, since a name could be a path."""
    if not isinstance(shared.get("table"), dict) or shared.keys() - _shared_keys():
        raise InputError("its options are not those of a network match")
    return convert(shared, Options)


def describe(timeline: Timeline) -> str:
    delay, speed = milliseconds(timeline.delay * TICK), timeline.match.options.top_speed
    return f"input delay {delay}, top speed {speed:g} m/s"


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms"


def _shared_keys() -> list[str]:
    private = personal(Options()).keys() | _SOLITARY
    return [key for key in Options.__struct_fields__ if key not in private]
