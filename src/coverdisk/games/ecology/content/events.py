"""What can be done to a world: by a user at once, or by a scenario at set ticks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Final, TypeAlias

from msgspec import Meta, field
from msgspec.structs import force_setattr

from coverdisk.core.options import Schema, about
from coverdisk.games.ecology.content.species import MAX_CREATURES, MAX_SIDE

MAX_EVENTS: Final = 64
MAX_POINTS: Final = 1000
"""In one stroke of paint."""
LAST_TICK: Final = 10**12

_Coordinate: TypeAlias = Annotated[float, Meta(ge=-MAX_SIDE, le=2 * MAX_SIDE)]
_Point: TypeAlias = tuple[_Coordinate, _Coordinate]


class Placement(Schema, frozen=True):
    species: Annotated[str, about("The species to add")]
    count: Annotated[int, about("How many", 0, MAX_CREATURES)] = 1
    at: Annotated[_Point | None, about("Where, as [x, y]; or else as at the start")] = None
    genotype: Annotated[dict[str, str], about('Their alleles, such as { colour = "pale/dark" }')] = field(
        default_factory=dict
    )

    def __str__(self) -> str:
        alleles = f" ({', '.join(self.genotype.values())})" if self.genotype else ""
        return f"Placed {self.count} {self.species}{alleles}"


class Stroke(Schema, frozen=True):
    ground: Annotated[str, about("The ground to paint")]
    along: Annotated[
        tuple[_Point, ...],
        Meta(min_length=1, max_length=MAX_POINTS),
        about("The brush's path, as [[x, y], ...]"),
    ]
    radius: Annotated[float, about("The radius of the brush", 0, 2 * MAX_SIDE)] = 20

    def __str__(self) -> str:
        return f"Painted {self.ground}"


class Introduction(Schema, frozen=True):
    gene: Annotated[str, about("The gene")]
    allele: Annotated[str, about("The allele to bring in")]
    count: Annotated[int, about("How many creatures, at random, gain one copy", 0, MAX_CREATURES)] = 1

    def __str__(self) -> str:
        return f"Gave {self.count} the {self.gene} allele {self.allele}"


class Cull(Schema, frozen=True):
    species: Annotated[str, about("The species to cull, at random")]
    to: Annotated[int, about("How many are left, seeds included", 0, MAX_CREATURES)] = 0

    def __str__(self) -> str:
        return f"Culled {self.species} to {self.to}"


class Hunt(Schema, frozen=True):
    species: Annotated[str, about("The prey of a simulated predator, which takes those that stand out")]
    count: Annotated[int, about("How many it takes", 0, MAX_CREATURES)] = 1

    def __str__(self) -> str:
        return f"A simulated predator took {self.count} {self.species}"


class Deeds(Schema, frozen=True):
    """Any of these, done in this order."""

    edit: Annotated[dict[str, Any], about("Changes to the scenario, such as { harry.speed = 3 }")] = field(
        default_factory=dict
    )
    paint: Annotated[Stroke | None, about("Paint ground")] = None
    place: Annotated[Placement | None, about("Add founders")] = None
    introduce: Annotated[Introduction | None, about("Bring in an allele")] = None
    cull: Annotated[Cull | None, about("Cull to a number")] = None
    hunt: Annotated[Hunt | None, about("Hunt by sight")] = None

    def __post_init__(self) -> None:
        force_setattr(self, "edit", _nested(self.edit))

    def __str__(self) -> str:
        others = filter(None, (self.paint, self.place, self.introduce, self.cull, self.hunt))
        return "; ".join([*([edit_in_words(self.edit)] if self.edit else []), *map(str, others)])


class TimedEvent(Deeds, frozen=True):
    at: Annotated[int, about("The tick at which it first happens", 0, LAST_TICK, step=100)] = 0
    every: Annotated[int, about("Ticks until it happens again; 0 is never", 0, LAST_TICK, step=10)] = 0
    until: Annotated[int, about("The last tick at which it may happen again; 0 is none", 0, LAST_TICK)] = 0
    chance: Annotated[float, about("The chance that it happens, each time", 0, 1, step=0.05)] = 1
    marked: Annotated[bool, about("The plots mark it")] = True

    def next_from(self, tick: int) -> int | None:
        """The first tick, from `tick` on, at which it is due."""
        if tick <= self.at:
            return self.at
        if not self.every:
            return None
        due = tick + (self.at - tick) % self.every
        return None if 0 < self.until < due else due


def edit_in_words(changes: Mapping[str, Any]) -> str:
    def settings(table: Mapping[str, Any], path: str) -> Iterator[str]:
        for key, value in table.items():
            if isinstance(value, Mapping) and value:
                yield from settings(value, f"{path}{key}.")
            else:
                yield f"{path}{key} = {f'{value:g}' if isinstance(value, float) else value}"

    return f"Set {', '.join(each.removeprefix('species.') for each in settings(changes, ''))}"


def _nested(changes: Mapping[str, Any]) -> dict[str, Any]:
    """`"harry.speed" = 3` as TOML reads it without the quotes, so that a sweep can reach the number."""
    nested: dict[str, Any] = {}
    for key, value in changes.items():
        first, dot, rest = key.partition(".")
        inner, earlier = {rest: value} if dot else value, nested.get(first)
        if isinstance(inner, Mapping):
            inner = _nested({**(earlier if isinstance(earlier, dict) else {}), **inner})
        nested[first] = inner
    return nested
