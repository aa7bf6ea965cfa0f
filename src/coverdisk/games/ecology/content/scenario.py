"""A scenario: the field, and every species on it. No species is known to the code."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Final, Literal, TypeAlias

from msgspec import field
from msgspec.structs import force_setattr

from coverdisk.core.errors import InputError, naming, unknown
from coverdisk.core.options import Colour, Schema, about, change, describe, snake_case
from coverdisk.games.ecology.rules.state import MAX_SPECIES, TRAITS
from coverdisk.store.shelf import Shelf

MAX_CREATURES: Final = 4_000_000
MAX_SIDE: Final = 1_000_000
FAR: Final = 100_000
"""The top of the range of a distance or a time."""
OFF_AT_ZERO: Final = frozenset({"full_size", "lifespan", "hunger", "acceleration", "sight", "breed_every"})
"""Traits whose 0 means no limit or never. Mutation stops short of it, so nothing evolves immortality."""
_LEAST_ON: Final = 1.0

Shape: TypeAlias = Literal["circle", "wheel", "flower", "fish", "jaws", "star", "dot", "fountain"]


class Mutation(Schema, frozen=True):
    """The change is a whole number if `down` and `up` both are, and otherwise any number between."""

    down: Annotated[float, about("The most that it falls at a birth", 0, FAR, step=0.1)] = 1
    up: Annotated[float, about("The most that it rises at a birth", 0, FAR, step=0.1)] = 1
    least: Annotated[float | None, about("It never mutates below this")] = None
    most: Annotated[float | None, about("It never mutates above this")] = None
    below: Annotated[str, about("Another trait of the parent's, which it must stay under")] = ""
    margin: Annotated[float, about("How far under that trait it must stay", 0, FAR)] = 0


class Cost(Schema, frozen=True):
    linear: Annotated[float, about("Size lost a tick for each unit of it", 0, 10, step=0.00005)] = 0
    squared: Annotated[float, about("Size lost a tick for each unit of its square", 0, 10, step=0.0001)] = 0


class Species(Schema, frozen=True):
    start: Annotated[int, about("How many there are at the start", 0, MAX_CREATURES)] = 0
    start_near: Annotated[str, about("They start beside this species, or else anywhere")] = ""
    start_age: Annotated[int, about("A founder's age is drawn from 0 up to this", 0, FAR, step=10)] = 0
    key: Annotated[str, about("The letter that places one")] = ""
    colour: Annotated[Colour, about("Red, green and blue, each from 0 to 255")] = (230, 230, 230)
    shape: Annotated[Shape, about("How it is drawn")] = "circle"
    tint: Annotated[str, about("A trait that lightens its colour")] = ""
    spin: Annotated[float, about("Degrees that it turns a tick: only for show", -90, 90)] = 0

    birth_size: Annotated[float, about("Its size at birth", 1, 1000)] = 10
    full_size: Annotated[float, about("At this size it stops eating; 0 is never", 0, FAR)] = 0
    density: Annotated[float, about("Its radius is its size divided by this", 0.1, 100, step=0.1)] = 1
    hunger: Annotated[float, about("Ticks in which it loses 1 size; 0 is never", 0, FAR)] = 16
    starve_below: Annotated[float, about("It starves below this size", 0, 1000)] = 2
    lifespan: Annotated[float, about("Ticks that it lives; 0 is for ever", 0, FAR, step=10)] = 250

    eats: Annotated[tuple[str, ...], about("The species that it eats")] = ()
    meal: Annotated[float, about("Size that a meal adds", 0, 1000, step=0.5)] = 2
    meal_share: Annotated[float, about("The share of its prey's size that a meal adds", 0, 1, step=0.05)] = 0
    rest: Annotated[float, about("Ticks that it rests after a meal", 0, FAR)] = 0
    digestion: Annotated[float, about("More ticks of rest for each unit gained", 0, 1000, step=0.5)] = 0
    fears: Annotated[tuple[str, ...], about("The species that it flees")] = ()
    fear: Annotated[float, about("It flees them within this distance", 0, FAR)] = 0
    sight: Annotated[float, about("How far it sees food; 0 is any distance", 0, FAR, step=10)] = 0

    speed: Annotated[float, about("The most that it moves a tick on each axis", 0, 100, step=0.1)] = 2
    acceleration: Annotated[float, about("Change of speed a tick; 0 is at once", 0, 100, step=0.1)] = 0
    wander: Annotated[float, about("The chance a tick of turning, with no aim", 0, 1, step=0.01)] = 0
    confined: Annotated[bool, about("It vanishes if it would leave an open field")] = False

    breed_above: Annotated[float, about("It breeds when larger than this", 0, FAR)] = 24
    breed_cost: Annotated[float, about("Size that breeding costs", 0, FAR)] = 8
    pays_birth_size: Annotated[bool, about("Breeding also costs its own birth size")] = False
    breed_every: Annotated[float, about("Ticks between chances to breed; 0 is never", 0, FAR)] = 1
    breed_rest: Annotated[float, about("Ticks that it rests after breeding", 0, FAR)] = 0
    territory: Annotated[float, about("How far it looks for its own kind; 0 is not at all", 0, FAR)] = 0
    crowd: Annotated[float, about("It breeds while fewer than this are in its territory", 1, 1000)] = 1

    young: Annotated[str, about("The species of its young, if not its own")] = ""
    ring: Annotated[float, about("How far away its young appear", 0, 1000)] = 0
    turn: Annotated[float, about("Degrees from the direction of one young to the next", 0, 359)] = 0
    scatter: Annotated[bool, about("Each young leaves in a random direction")] = False
    throw: Annotated[float, about("The speed at which young leave; below 0 is inward", -100, 100)] = 0
    carry: Annotated[float, about("The share of its velocity that young add", -1, 1, step=0.1)] = 0
    flight: Annotated[float, about("Ticks that it spends as a seed", 0, FAR)] = 0
    root_beside: Annotated[tuple[str, ...], about("Its seed roots only if one of these is nearest")] = ()
    root_beyond: Annotated[float, about("How far its seed must fly before it roots", 0, FAR)] = 0
    root_clear: Annotated[float, about("Its seed roots only with no predator this near", 0, FAR)] = 0

    other_shape: Annotated[Shape, about("How its second form is drawn")] = "circle"
    other_share: Annotated[float, about("The share of founders in the second form", 0, 1, step=0.05)] = 0
    other_rest: Annotated[bool, about("The second form rests after a meal too")] = True
    switch: Annotated[float, about("The share of births that switch form", 0, 1, step=0.025)] = 0

    vary: Annotated[dict[str, tuple[float, float]], about("Traits that each founder draws from a range")] = (
        field(default_factory=dict)
    )
    mutate: Annotated[dict[str, Mutation], about("Traits that mutate at birth")] = field(default_factory=dict)
    cost: Annotated[dict[str, Cost], about("Traits that cost size each tick")] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for key in ("start_near", "key", "tint", "young"):
            force_setattr(self, key, snake_case(getattr(self, key)))
        for key in ("eats", "fears", "root_beside"):
            force_setattr(self, key, tuple(map(snake_case, getattr(self, key))))
        for key in ("vary", "mutate", "cost"):
            force_setattr(self, key, _by_plain_name(getattr(self, key)))

    @property
    def animal(self) -> bool:
        """Whether it eats. The total and the balance clock count animals alone."""
        return bool(self.eats)

    @property
    def heritable(self) -> list[str]:
        """The traits in which one may differ from another."""
        forms = ["form"] if self.other_share or self.switch else []
        return [*dict.fromkeys([*self.mutate, *self.vary]), *forms]

    def bounds(self, trait: str) -> tuple[float, float]:
        """The range that `trait` keeps to, from one generation to the next."""
        least, most = trait_range(trait)
        if trait in OFF_AT_ZERO:
            least = min(_LEAST_ON, getattr(self, trait) or _LEAST_ON)
        mutation = self.mutate.get(trait, Mutation())
        return (
            least if mutation.least is None else max(least, mutation.least),
            most if mutation.most is None else min(most, mutation.most),
        )


class Scenario(Schema, frozen=True):
    title: Annotated[str, about("Its name in the window")] = "Untitled"
    summary: Annotated[str, about("A line about it")] = ""
    question: Annotated[str, about("For a lesson: what to find out")] = ""
    steps: Annotated[tuple[str, ...], about("For a lesson: what to do")] = ()
    width: Annotated[int, about("The width of the field", 50, MAX_SIDE, step=20)] = 320
    height: Annotated[int, about("The height of the field", 50, MAX_SIDE, step=20)] = 200
    wraps: Annotated[bool, about("Opposite edges join; if not, the field is open")] = False
    limit: Annotated[int, about("The most creatures, seeds included", 1, MAX_CREATURES, step=1000)] = 20_000
    species: Annotated[dict[str, Species], about("Each species, under its name")] = field(
        default_factory=dict
    )

    def __post_init__(self) -> None:
        force_setattr(self, "species", _by_plain_name(self.species))
        if not 1 <= len(self.species) <= MAX_SPECIES:
            raise InputError(f"a scenario needs from 1 to {MAX_SPECIES} [species.NAME] tables")
        if (start := sum(species.start for species in self.species.values())) > self.limit:
            raise InputError(f"{start:,} creatures start, but limit is {self.limit:,}")
        keys = {"k": "Kill"}
        for name, species in self.species.items():
            if not re.fullmatch(r"[^\W\d_]\w{0,23}", name):
                raise InputError(f"the species name {name[:60]!r} must be a word of up to 24 letters")
            _check_names(f"species.{name}", species, list(self.species))
            _check_heredity(f"species.{name}", species)
            if not re.fullmatch("[a-z]?", species.key):
                raise InputError(f"species.{name}.key must be one letter, not {species.key[:60]!r}")
            if species.key and keys.setdefault(species.key, name) != name:
                raise InputError(f"species.{name}.key: {species.key!r} is the key for {keys[species.key]}")

    @property
    def animals(self) -> list[str]:
        return [name for name, species in self.species.items() if species.animal]

    @property
    def chase(self) -> tuple[str, list[str]] | None:
        """The predator and prey to plot against each other: the last animal that eats animals, if any."""
        diets = [(name, list(self.species[name].eats)) for name in reversed(self.animals)]
        hunts = [(name, prey) for name, diet in diets if (prey := [p for p in diet if p in self.animals])]
        return next(iter(hunts or diets), None)

    def kind(self, name: str) -> int:
        """The number by which the rules and the inputs know a species."""
        if snake_case(name) not in self.species:
            raise unknown("species", name, self.species)
        return list(self.species).index(snake_case(name))

    def path(self, key: str) -> str:
        """A dotted key in full: `harry.speed` is short for `species.harry.speed`."""
        first = snake_case(key.partition(".")[0])
        if first in describe(Scenario):
            return key
        if first not in self.species:
            raise unknown("key", first, [*self.species, *describe(Scenario)])
        return f"species.{key}"

    def changed(self, changes: dict[str, Any]) -> Scenario:
        return change(self, {self.path(key): value for key, value in changes.items()}) if changes else self

    def scaled(self, factor: float) -> Scenario:
        """The same world at the same density, with `factor` times the area."""
        if factor == 1:
            return self
        starts = {f"{name}.start": round(each.start * factor) for name, each in self.species.items()}
        sides = {side: round(getattr(self, side) * math.sqrt(factor)) for side in ("width", "height")}
        return self.changed(starts | sides | {"limit": min(math.ceil(self.limit * factor), MAX_CREATURES)})


def trait_range(trait: str) -> tuple[float, float]:
    declared: Any = describe(Species)[trait].type
    return declared.ge, declared.le


def _by_plain_name(table: dict[str, Any]) -> dict[str, Any]:
    plain = {snake_case(name): item for name, item in table.items()}
    if len(plain) < len(table):
        raise InputError(f"a name is given twice among {', '.join(table)[:200]}")
    return plain


def _references(species: Species, names: list[str]) -> Iterator[tuple[str, str, str, list[str]]]:
    """Each name that `species` mentions: the key, the name, what it should name, and the choices."""
    for key in ("eats", "fears", "root_beside"):
        yield from ((key, name, "species", names) for name in getattr(species, key))
    for key in ("vary", "mutate", "cost"):
        yield from ((key, trait, "trait", TRAITS) for trait in getattr(species, key))
    optional = [
        ("young", species.young, "species", names),
        ("start_near", species.start_near, "species", names),
        ("tint", species.tint, "trait", TRAITS),
        *((f"mutate.{t}.below", snake_case(m.below), "trait", TRAITS) for t, m in species.mutate.items()),
    ]
    yield from (reference for reference in optional if reference[1])


def _check_names(place: str, species: Species, names: list[str]) -> None:
    for key, name, noun, choices in _references(species, names):
        if name not in choices:
            with naming(f"{place}.{key}"):
                raise unknown(noun, name, choices)


def _check_heredity(place: str, species: Species) -> None:
    for trait in species.mutate:
        least, most = species.bounds(trait)
        if least > most:
            raise InputError(f"{place}.mutate.{trait} leaves no room: from {least:g} to {most:g}")
        if trait in OFF_AT_ZERO and not getattr(species, trait):
            raise InputError(f"{place}.{trait} is 0, which turns it off, so it cannot mutate")
    for trait, (low, high) in species.vary.items():
        least, most = species.bounds(trait)
        if not least <= low <= high <= most:
            raise InputError(f"{place}.vary.{trait} must be [low, high], within {least:g} to {most:g}")


SCENARIOS: Final = Shelf("scenario", Scenario, Path(__file__).with_name("scenarios"), "ecology/scenarios")
