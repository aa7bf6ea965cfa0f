"""A species, as a scenario describes it."""

from itertools import cycle
from typing import Annotated, Any, Final, Literal, TypeAlias

from msgspec import field
from msgspec.structs import force_setattr, replace

from coverdisk.core.errors import InputError, naming
from coverdisk.core.options import Colour, Schema, about, describe, snake_case
from coverdisk.games.ecology.content.names import by_plain_name, check_known

MAX_SPECIES: Final = 16
MAX_CREATURES: Final = 4_000_000
MAX_SIDE: Final = 1_000_000
FAR: Final = 100_000
"""The top of the range of a distance or a time."""
# fmt: off
TRAITS: Final = [
    "birth_size", "full_size", "density", "hunger", "starve_below", "lifespan", "speed", "acceleration",
    "wander", "sight", "fear", "breed_above", "breed_every", "territory", "crowd", "meal", "meal_share",
    "rest", "digestion", "breed_cost", "breed_rest", "ring", "turn", "throw", "carry", "flight", "spin",
    "shade", "resistance",
]
"""The numbers in which creatures of one species may differ. Replays depend on the order."""
# fmt: on
INHERITED: Final = [*TRAITS, "form"]
OFF_AT_ZERO: Final = frozenset({"full_size", "lifespan", "hunger", "acceleration", "sight", "breed_every"})
"""Traits whose 0 means no limit or never. Mutation stops short of it, so nothing evolves immortality."""
_LEAST_ON: Final = 1.0
_UNCOLOURED: Final = (230, 230, 230)
_SPARE_COLOURS: Final = ((230, 159, 0), (86, 180, 233), (0, 158, 115), (204, 121, 167), (240, 228, 66))

Shape: TypeAlias = Literal[
    "circle", "wheel", "flower", "fish", "jaws", "star", "dot", "fountain",
    "moth", "bird", "beetle", "rabbit", "fox", "snail", "tuft", "rod", "wrinkled",
]  # fmt: skip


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
    start_on: Annotated[tuple[str, ...], about("The grounds that they start on, or else any")] = ()
    start_age: Annotated[int, about("A founder's age is drawn from 0 up to this", 0, FAR, step=10)] = 0
    key: Annotated[str, about("The letter that places one")] = ""
    colour: Annotated[Colour, about("Red, green and blue, each from 0 to 255")] = _UNCOLOURED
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

    shade: Annotated[
        float, about("From white, near 0, to black at 1; 0 keeps its colour", 0, 1, step=0.05)
    ] = 0
    camouflage: Annotated[
        float, about("How well a shade that matches the ground hides it", 0, 0.99, step=0.05)
    ] = 0.9
    resistance: Annotated[float, about("The share of the ground's harm that it escapes", 0, 1, step=0.05)] = 0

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
    maturity: Annotated[int, about("The age from which it can breed, or be a mate", 0, FAR)] = 0
    litter: Annotated[int, about("How many young it has at a time, each at the full cost", 1, 100)] = 1

    pairs: Annotated[bool, about("It needs a mate, and its young inherit from both")] = False
    mate_within: Annotated[
        float, about("How far off its mate may be; 0 is the whole field", 0, FAR, step=10)
    ] = 0
    mate_like: Annotated[str, about("A trait in which it prefers a mate like itself")] = ""
    suitors: Annotated[int, about("How many mates it compares in that trait", 1, 50)] = 5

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
        for key in ("start_near", "key", "tint", "young", "mate_like"):
            force_setattr(self, key, snake_case(getattr(self, key)))
        for key in ("eats", "fears", "root_beside", "start_on"):
            force_setattr(self, key, tuple(map(snake_case, getattr(self, key))))
        for key in ("vary", "mutate", "cost"):
            force_setattr(self, key, by_plain_name(getattr(self, key)))

    @property
    def animal(self) -> bool:
        """Whether it eats. The total and the balance clock count animals alone."""
        return bool(self.eats)

    @property
    def heritable(self) -> list[str]:
        """The traits in which one may differ from another, leaving genes aside."""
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

    def check(self, place: str, species: list[str], grounds: list[str]) -> None:
        """Refuse a name that means nothing, and heredity that has no room. `place` is its own key."""
        mentions = [
            ("species", species, ("eats", "fears", "root_beside", "young", "start_near")),
            ("trait", TRAITS, ("vary", "mutate", "cost", "tint", "mate_like")),
            ("ground", grounds, ("start_on",)),
        ]
        for noun, known, keys in mentions:
            for key in keys:
                with naming(f"{place}.{key}"):
                    check_known(noun, getattr(self, key), known)
        for trait, mutation in self.mutate.items():
            with naming(f"{place}.mutate.{trait}.below"):
                check_known("trait", snake_case(mutation.below), TRAITS)
            least, most = self.bounds(trait)
            if least > most:
                raise InputError(f"{place}.mutate.{trait} leaves no room: from {least:g} to {most:g}")
            if trait in OFF_AT_ZERO and not getattr(self, trait):
                raise InputError(f"{place}.{trait} is 0, which turns it off, so it cannot mutate")
        for trait, (low, high) in self.vary.items():
            least, most = self.bounds(trait)
            if not least <= low <= high <= most:
                raise InputError(f"{place}.vary.{trait} must be [low, high], within {least:g} to {most:g}")


def trait_range(trait: str) -> tuple[float, float]:
    if trait == "form":
        return 0, 1
    declared: Any = describe(Species)[trait].type
    return declared.ge, declared.le


def told_apart(species: dict[str, Species]) -> dict[str, Species]:
    """Of those that were given no colour, only the first stays white."""
    plain = [name for name, each in species.items() if each.colour == _UNCOLOURED][1:]
    taken = [each.colour for each in species.values()]
    spare = cycle(sorted(_SPARE_COLOURS, key=taken.count))
    return species | {name: replace(species[name], colour=next(spare)) for name in plain}
