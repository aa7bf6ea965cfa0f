"""A scenario: the field and its land, the species and their genes, and what happens when."""

from __future__ import annotations

import copy
import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from msgspec import field, to_builtins
from msgspec.structs import force_setattr

from coverdisk.core.errors import InputError, naming, unknown
from coverdisk.core.options import Schema, about, change, describe, snake_case
from coverdisk.games.ecology.content.events import MAX_EVENTS, Deeds, TimedEvent
from coverdisk.games.ecology.content.genes import GENES_EACH, MAX_EFFECTS, MAX_GENES, ROUNDING, Gene
from coverdisk.games.ecology.content.land import (
    EVERYONE,
    MAX_GROUNDS,
    STANDARD_GROUNDS,
    Ground,
    Tiles,
    read_map,
    write_map,
)
from coverdisk.games.ecology.content.names import by_plain_name, check_known, check_words, number_of
from coverdisk.games.ecology.content.species import MAX_CREATURES, MAX_SIDE, MAX_SPECIES, Species, told_apart


class Scenario(Schema, frozen=True):
    title: Annotated[str, about("Its name in the window")] = "Untitled"
    summary: Annotated[str, about("A line about it")] = ""
    question: Annotated[str, about("For a lesson: what to find out")] = ""
    steps: Annotated[tuple[str, ...], about("For a lesson: what to do")] = ()
    width: Annotated[int, about("The width of the field", 50, MAX_SIDE, step=20)] = 320
    height: Annotated[int, about("The height of the field", 50, MAX_SIDE, step=20)] = 200
    wraps: Annotated[bool, about("Opposite edges join; if not, only a map has a wall")] = False
    limit: Annotated[int, about("The most creatures, seeds included", 1, MAX_CREATURES, step=1000)] = 20_000
    species: Annotated[dict[str, Species], about("Each species, under its name")] = field(
        default_factory=dict
    )
    plots: Annotated[tuple[str, ...], about("The plots that it shows, such as 'trait purpler fear'")] = ()
    counters: Annotated[
        tuple[str, ...], about("Its counters: species, 'animals', 'balance'; none is all")
    ] = ()
    map: Annotated[str, about("Rows of the grounds' letters, stretched over the field")] = ""
    ground: Annotated[dict[str, Ground], about("Each kind of ground, under its name")] = field(
        default_factory=dict
    )
    genes: Annotated[dict[str, Gene], about("Each gene, under its name")] = field(default_factory=dict)
    events: Annotated[dict[str, TimedEvent], about("Each event, under its name")] = field(
        default_factory=dict
    )

    def __post_init__(self) -> None:
        for key in ("species", "ground", "genes", "events"):
            force_setattr(self, key, by_plain_name(getattr(self, key)))
        force_setattr(self, "species", told_apart(self.species))
        _check_species(self)
        _check_land(self)
        _check_genes(self)
        _check_events(self)

    @property
    def animals(self) -> list[str]:
        return [name for name, species in self.species.items() if species.animal]

    @property
    def chase(self) -> tuple[str, list[str]] | None:
        """The predator and prey to plot against each other: the last animal that eats animals, if any."""
        diets = [(name, list(self.species[name].eats)) for name in reversed(self.animals)]
        hunts = [(name, prey) for name, diet in diets if (prey := [p for p in diet if p in self.animals])]
        return next(iter(hunts or diets), None)

    @property
    def palette(self) -> dict[str, Ground]:
        """The grounds that can be painted."""
        return self.ground or STANDARD_GROUNDS

    def kind(self, name: str) -> int:
        """The number by which the rules and the inputs know a species."""
        return number_of("species", name, self.species)

    def gene(self, name: str) -> Gene:
        return list(self.genes.values())[number_of("gene", name, self.genes)]

    def genes_of(self, species: str) -> dict[str, Gene]:
        return {name: gene for name, gene in self.genes.items() if gene.species == species}

    def expressed(self, species: str) -> list[str]:
        """The traits that a species' genes change."""
        return list(dict.fromkeys(trait for gene in self.genes_of(species).values() for trait in gene.traits))

    def heritable(self, species: str) -> list[str]:
        """Every trait in which one of a species may differ from another."""
        return list(dict.fromkeys([*self.species[species].heritable, *self.expressed(species)]))

    def shaded(self, species: str) -> bool:
        """Whether a species has a shade, which is drawn and can hide it."""
        return self.species[species].shade > 0 or "shade" in self.heritable(species)

    def bounds(self, species: str, trait: str) -> tuple[float, float]:
        """The range of a trait before genes add to it. It leaves room for all that they can add."""
        least, most = self.species[species].bounds(trait)
        for gene in self.genes_of(species).values():
            amounts = [0, *(allele.adds.get(trait, 0) for allele in gene.alleles.values())]
            least, most = least - min(amounts), most - max(amounts)
        return least, most

    def path(self, key: str) -> str:
        """A dotted key in full: `harry.speed` is short for `species.harry.speed`."""
        first, second, *_ = map(snake_case, f"{key}.".split("."))
        # A species may be named like a key of the scenario's, such as `ground`. What follows tells which.
        if first in self.species and (first not in describe(Scenario) or second in describe(Species)):
            return f"species.{key}"
        if first not in describe(Scenario):
            raise unknown("key", first, [*self.species, *describe(Scenario)])
        return key

    def changed(self, changes: dict[str, Any]) -> Scenario:
        return change(self, {self.path(key): value for key, value in changes.items()}) if changes else self

    def after(self, deeds: Deeds) -> Scenario:
        """The scenario once the edit among `deeds` is made. It refuses deeds that could not be done."""
        edited = self
        if deeds.edit:
            tables = to_builtins(self)
            edited = self.changed(dict(_dotted(deeds.edit, tables["species"] | tables)))
        for aimed in (deeds.place, deeds.cull, deeds.hunt):
            if aimed:
                edited.kind(aimed.species)
        if deeds.paint:
            number_of("ground", deeds.paint.ground, edited.palette)
        if deeds.introduce:
            number_of("allele", deeds.introduce.allele, edited.gene(deeds.introduce.gene).alleles)
        if deeds.place:
            for gene, genotype in deeds.place.genotype.items():
                number_of("gene", gene, edited.genes_of(snake_case(deeds.place.species)))
                edited.gene(gene).pair(genotype)
        return edited

    def tiled(self, tiles: Tiles) -> Scenario:
        """The same scenario with these tiles of its palette for a map."""
        return _unchecked(self, ground=self.palette, map=write_map(tiles, self.palette))

    def scaled(self, factor: float) -> Scenario:
        """The same world at the same density, with `factor` times the area."""
        if factor == 1:
            return self
        stretch = math.sqrt(factor)
        changes: dict[str, Any] = {side: round(getattr(self, side) * stretch) for side in ("width", "height")}
        changes["limit"] = min(math.ceil(self.limit * factor), MAX_CREATURES)
        for name, species in self.species.items():
            changes[f"species.{name}.start"] = round(species.start * factor)
        for name, event in self.events.items():
            changes |= {f"events.{name}.{key}": value for key, value in _scaled(event, factor, stretch)}
        return self.changed(changes)


def _unchecked(scenario: Scenario, **values: Any) -> Scenario:
    twin = copy.copy(scenario)
    for key, value in values.items():
        force_setattr(twin, key, value)
    return twin


def _dotted(changes: Mapping[str, Any], existing: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Nested changes under dotted keys. A table that does not exist yet is one change."""
    for key, value in changes.items():
        inner = existing.get(key, existing.get(snake_case(key)))
        if isinstance(inner, tuple):
            inner = {str(index): item for index, item in enumerate(inner)}
        if value and isinstance(value, dict) and isinstance(inner, dict):
            yield from ((f"{key}.{rest}", leaf) for rest, leaf in _dotted(value, inner))
        else:
            yield key, value


def _scaled(deeds: Deeds, factor: float, stretch: float) -> Iterator[tuple[str, Any]]:
    for deed, key in (("place", "count"), ("introduce", "count"), ("cull", "to"), ("hunt", "count")):
        if count := getattr(getattr(deeds, deed), key, 0):
            yield f"{deed}.{key}", max(1, round(count * factor))
    if deeds.place and deeds.place.at:
        yield "place.at", [each * stretch for each in deeds.place.at]
    if deeds.paint:
        yield "paint.along", [[x * stretch, y * stretch] for x, y in deeds.paint.along]
        yield "paint.radius", deeds.paint.radius * stretch


def _check_species(scenario: Scenario) -> None:
    if not 1 <= len(scenario.species) <= MAX_SPECIES:
        raise InputError(f"a scenario needs from 1 to {MAX_SPECIES} [species.NAME] tables")
    if (start := sum(species.start for species in scenario.species.values())) > scenario.limit:
        raise InputError(f"{start:,} creatures start, but limit is {scenario.limit:,}")
    check_words("species", scenario.species, MAX_SPECIES)
    keys = {"k": "Kill"}
    for name, species in scenario.species.items():
        species.check(f"species.{name}", list(scenario.species), list(scenario.ground))
        if not re.fullmatch("[a-z]?", species.key):
            raise InputError(f"species.{name}.key must be one letter, not {species.key[:60]!r}")
        if species.key and keys.setdefault(species.key, name) != name:
            raise InputError(f"species.{name}.key: {species.key!r} is the key for {keys[species.key]}")


def _check_land(scenario: Scenario) -> None:
    check_words("ground", scenario.ground, MAX_GROUNDS)
    read_map(scenario.map, scenario.ground)
    for name, ground in scenario.ground.items():
        for key in ("bars", "harms"):
            with naming(f"ground.{name}.{key}"):
                check_known("species", getattr(ground, key), [*scenario.species, EVERYONE])


def _check_genes(scenario: Scenario) -> None:
    check_words("gene", scenario.genes, MAX_GENES)
    for name, gene in scenario.genes.items():
        with naming(f"genes.{name}"):
            scenario.kind(gene.species)
            gene.check()
    if sum(len(gene.traits) for gene in scenario.genes.values()) > MAX_EFFECTS:
        raise InputError(f"the genes have more than the limit of {MAX_EFFECTS} effects on traits")
    headings = Counter(f"{name}_{allele}" for name, gene in scenario.genes.items() for allele in gene.alleles)
    for heading in (heading for heading, count in headings.items() if count > 1):
        raise InputError(f"two genes would share the column {heading}_frequency; rename one")
    for name, species in scenario.species.items():
        if len(scenario.genes_of(name)) > GENES_EACH:
            raise InputError(f"{name} has more than the limit of {GENES_EACH} genes")
        for trait in scenario.expressed(name):
            if trait == "form" and trait in species.heritable:
                raise InputError(f"a gene sets {name}'s form, so other_share and switch must be 0")
            least, most = scenario.bounds(name, trait)
            values = (getattr(species, trait, 0), *species.vary.get(trait, ()))
            if not least - ROUNDING <= min(values) <= max(values) <= most + ROUNDING:
                low, high = species.bounds(trait)
                raise InputError(
                    f"with what its genes add, {name}'s {trait} must stay from {low:g} to {high:g}"
                )


def _check_events(scenario: Scenario) -> None:
    """Rehearse them in order, so that a mistake shows on opening, and not an hour into a run."""
    check_words("event", scenario.events, MAX_EVENTS)
    rehearsal = _unchecked(scenario, events={})
    for name, event in sorted(scenario.events.items(), key=lambda item: item[1].at):
        with naming(f"events.{name}"):
            if not str(event):
                raise InputError(f"it does nothing; give it one of {', '.join(describe(Deeds))}")
            rehearsal = rehearsal.after(event)
