"""Writing a scenario into the tables that the rules read. An edit does this again, and compiles nothing."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from coverdisk.core.options import snake_case
from coverdisk.core.records import Records, fill
from coverdisk.games.ecology.content.scenario import Scenario, Species
from coverdisk.games.ecology.rules.state import MAX_SPECIES, TRAITS, Nature, State


def write_laws(state: State, scenario: Scenario) -> None:
    fill(state.field, scenario)
    state.field.kinds = len(scenario.species)
    natures: Any = state.natures
    natures.view(np.uint8)[:] = 0
    for kind, name in enumerate(scenario.species):
        _write_nature(natures[kind], scenario, name)
        _write_heredity(natures[kind], scenario.species[name])


def _write_nature(nature: Nature, scenario: Scenario, name: str) -> None:
    def bits(names: Iterable[str]) -> int:
        return sum(1 << scenario.kind(each) for each in set(names))

    species = scenario.species[name]
    fill(nature, species)
    nature.eats, nature.fears = bits(species.eats), bits(species.fears)
    nature.root_beside = bits(species.root_beside)
    nature.predators = bits(other for other, hunter in scenario.species.items() if name in hunter.eats)
    nature.young = scenario.kind(species.young or name)
    nature.individual = bool(species.heritable)
    minds = any(getattr(species, trait) or trait in species.heritable for trait in ("territory", "wander"))
    nature.decides = bool(species.eats or species.fears or species.breed_rest or minds)


def _write_heredity(nature: Nature, species: Species) -> None:
    for trait, (low, high) in species.vary.items():
        law = nature.heredity[TRAITS.index(trait)]
        law.varies, law.low, law.high = True, low, high
    for trait, mutation in species.mutate.items():
        law = nature.heredity[TRAITS.index(trait)]
        fill(law, mutation)
        law.mutates, (law.least, law.most) = True, species.bounds(trait)
        law.below = TRAITS.index(snake_case(mutation.below)) if mutation.below else -1
    for trait, cost in species.cost.items():
        fill(nature.heredity[TRAITS.index(trait)], cost)


def write_genomes(genomes: Records, creatures: Records, old: Scenario, new: Scenario) -> None:
    """Set each species' own genome, and bring its living members' into line.

    In a trait where they may differ, each moves by as much as the species' value did.
    """
    own = creatures["genome"] >= MAX_SPECIES
    for kind, (name, species) in enumerate(new.species.items()):
        members = creatures["genome"][own & (creatures["kind"] == kind)]
        for trait in TRAITS if len(members) else ():
            value, column = getattr(species, trait), genomes[trait]
            if trait not in species.heritable:
                column[members] = value
            elif shift := value - getattr(old.species[name], trait):
                column[members] = np.clip(column[members] + shift, *species.bounds(trait))
        fill(genomes[kind], species)
        write_upkeep(genomes, np.append(members, kind), species)


def write_upkeep(genomes: Records, rows: Any, species: Species) -> None:
    total = np.zeros(len(rows))
    for trait in sorted(species.cost, key=TRAITS.index):  # the rules' order, so that it rounds the same
        cost, value = species.cost[trait], np.abs(genomes[trait][rows])
        total += cost.linear * value + cost.squared * value * value
    genomes["upkeep"][rows] = total
