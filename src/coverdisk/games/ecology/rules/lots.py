"""Chance. A draw depends on the seed, the creature's id, the tick and its purpose, and on nothing else."""

from typing import Any, Final

from coverdisk.core.chance import SPAN, mix
from coverdisk.core.compiling import rule
from coverdisk.games.ecology.rules.state import FIRST_TRAITS, Creature, Habitat

# Purposes. Stored replays depend on these numbers. Those below `FORM` belong to the first traits.
FORM: Final = 27
ACROSS: Final = 28
DOWN: Final = 29
BESIDE_ACROSS: Final = 30
TURNING: Final = 31
HEADING: Final = 32
THROWING: Final = 33
AGE: Final = 34
BESIDE_DOWN: Final = 35
SIDES: Final = 36
ALLELE: Final = 37
MUTATION: Final = 38
SUITOR: Final = 39
HARM: Final = 40
SPROUTING: Final = 41
CULLING: Final = 42
PICKING: Final = 43
EVENT: Final = 44
_LATER_TRAITS: Final = 100
_PURPOSES: Final = 256


@rule
def for_trait(trait: int) -> int:
    return trait if trait < FIRST_TRAITS else _LATER_TRAITS + trait


@rule
def again(purpose: int, time: int) -> int:
    """The purpose of a further draw for the same thing in the same tick. Time 0 is the first."""
    return purpose + _PURPOSES * time


@rule
def draw(key: int, identity: Any, tick: int, purpose: int) -> Any:
    """32 random bits for one id, or for each in an array."""
    return mix(mix(mix(key, identity), tick), purpose)


@rule
def bits(habitat: Habitat, creature: Creature, purpose: int) -> int:
    return int(draw(habitat.state.clock.key, creature.id, habitat.state.clock.tick, purpose))


@rule
def luck(habitat: Habitat, creature: Creature, purpose: int) -> float:
    """From 0 up to 1."""
    return bits(habitat, creature, purpose) / SPAN
