"""Writing a scenario into the tables that the rules read. An edit does this again, and compiles nothing.

Whatever a scenario does not use stays zero, so that it adds nothing to a checksum.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from coverdisk.core.options import snake_case
from coverdisk.core.records import Records, fill
from coverdisk.games.ecology.content.genes import MAX_ALLELES, Gene
from coverdisk.games.ecology.content.land import EVERYONE, Tiles
from coverdisk.games.ecology.content.names import number_of
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.content.species import INHERITED, MAX_SPECIES, TRAITS, Species, trait_range
from coverdisk.games.ecology.rules.genetics import GENE_BITS, KNOWN, PAIRS
from coverdisk.games.ecology.rules.state import Nature, State
from coverdisk.games.ecology.rules.terrain import EDGE


def write_laws(state: State, scenario: Scenario, tiles: Tiles) -> None:
    tables: Any = state
    for table in ("natures", "terrains", "loci", "expressions"):
        tables[table].view(np.uint8)[:] = 0
    fill(state.field, scenario)
    state.field.kinds = len(scenario.species)
    state.field.twins = max(species.litter for species in scenario.species.values()) - 1
    for kind, name in enumerate(scenario.species):
        _write_nature(state.natures[kind], scenario, name)
        _write_heredity(state.natures[kind], scenario, name)
    _write_genes(state, scenario)
    write_land(state, scenario, tiles)


def _bits(scenario: Scenario, names: Iterable[str]) -> int:
    return sum(1 << kind for kind, name in enumerate(scenario.species) if name in names)


def _write_nature(nature: Nature, scenario: Scenario, name: str) -> None:
    species, heritable = scenario.species[name], scenario.heritable(name)
    fill(nature, species)
    nature.eats, nature.fears = _bits(scenario, species.eats), _bits(scenario, species.fears)
    nature.root_beside = _bits(scenario, species.root_beside)
    nature.predators = _bits(
        scenario, [other for other, hunter in scenario.species.items() if name in hunter.eats]
    )
    nature.young = scenario.kind(species.young or name)
    nature.individual = bool(species.heritable or species.pairs or scenario.genes_of(name))
    minds = any(getattr(species, trait) or trait in heritable for trait in ("territory", "wander"))
    nature.decides = bool(species.eats or species.fears or species.breed_rest or minds)
    nature.twins = species.litter - 1
    if species.mate_like:
        nature.rivals, nature.likeness = species.suitors - 1, TRAITS.index(species.mate_like)


def _write_heredity(nature: Nature, scenario: Scenario, name: str) -> None:
    species = scenario.species[name]
    for trait, (low, high) in species.vary.items():
        law = nature.heredity[TRAITS.index(trait)]
        law.varies, law.low, law.high = True, low, high
    for trait, mutation in species.mutate.items():
        law = nature.heredity[TRAITS.index(trait)]
        fill(law, mutation)
        law.mutates, (law.least, law.most) = True, scenario.bounds(name, trait)
        law.below = TRAITS.index(snake_case(mutation.below)) if mutation.below else -1
    for trait, cost in species.cost.items():
        fill(nature.heredity[TRAITS.index(trait)], cost)


def shift_of(scenario: Scenario, gene: str) -> int:
    """Where a gene lies in its species' genotypes."""
    return GENE_BITS * number_of("gene", gene, scenario.genes_of(scenario.gene(gene).species))


def _additions(gene: Gene, trait: str) -> Any:
    """What each pair of alleles adds to a trait, by the pair's bits."""
    adds = np.zeros((MAX_ALLELES, MAX_ALLELES))
    for first, second in gene.genotypes:
        adds[first, second] = adds[second, first] = gene.adds(trait, first, second)
    return adds.ravel()


def _write_genes(state: State, scenario: Scenario) -> None:
    state.field.genes, state.field.expressions = len(scenario.genes), 0
    for number, (name, gene) in enumerate(scenario.genes.items()):
        locus: Any = state.loci[number]
        locus.kind, locus.shift = scenario.kind(gene.species), shift_of(scenario, name)
        locus.alleles, locus.mutation = len(gene.alleles), gene.mutation
        locus.frequencies[: len(gene.alleles)] = gene.frequencies
        for trait in gene.traits:
            expression: Any = state.expressions[state.field.expressions]
            state.field.expressions += 1
            expression.kind, expression.shift, expression.trait = (
                locus.kind,
                locus.shift,
                INHERITED.index(trait),
            )
            expression.varies_too = trait in scenario.species[gene.species].heritable
            expression.least, expression.most = trait_range(trait)
            expression.adds[:] = _additions(gene, trait)


def write_land(state: State, scenario: Scenario, tiles: Tiles) -> None:
    """A ground that is nowhere on the map bars nobody, and nobody starts on it."""
    state.field.grounds = len(scenario.ground)
    for number, ground in enumerate(scenario.ground.values()):
        fill(state.terrains[number], ground)
        harmed = scenario.species if EVERYONE in ground.harms else ground.harms or scenario.animals
        state.terrains[number].harms = _bits(scenario, harmed) if ground.harm else 0
    areas = np.bincount(tiles.ravel(), minlength=len(scenario.ground))
    laid = {1 << number: each for number, each in enumerate(scenario.ground.items()) if areas[number]}
    for kind, (name, species) in enumerate(scenario.species.items()):
        nature = state.natures[kind]
        nature.camouflage = species.camouflage if scenario.ground and scenario.shaded(name) else 0
        nature.barred_by = sum(bit for bit, (_, ground) in laid.items() if {name, EVERYONE} & {*ground.bars})
        chosen = sum(bit for bit, (ground, _) in laid.items() if ground in species.start_on)
        nature.barred_by |= EDGE if scenario.map and not scenario.wraps else 0
        nature.start_on = chosen & ~nature.barred_by or sum(laid) & ~nature.barred_by


def write_genomes(genomes: Records, creatures: Records, old: Scenario, new: Scenario) -> None:
    """Set each species' own genome, and bring its living members' into line.

    In a trait where they may differ, each moves by as much as the species' value did.
    """
    own = creatures["genome"] >= MAX_SPECIES
    for kind, (name, species) in enumerate(new.species.items()):
        members = creatures["genome"][own & (creatures["kind"] == kind)]
        if len(members):
            _unexpress(genomes, members, old, name)
            for trait in TRAITS:
                value, column = getattr(species, trait), genomes[trait]
                if trait not in species.heritable:
                    column[members] = value
                elif (shift := value - getattr(old.species[name], trait)) or trait in new.expressed(name):
                    column[members] = np.clip(column[members] + shift, *new.bounds(name, trait))
            genomes["genotype"][members] |= KNOWN if new.genes_of(name) else 0
            _express(genomes, members, new, name)
        fill(genomes[kind], species)
        write_upkeep(genomes, np.append(members, kind), species)


def write_genotypes(genomes: Records, rows: Any, genotypes: Any, scenario: Scenario, name: str) -> None:
    """Give some living members of a species other alleles, and the traits that go with them."""
    _unexpress(genomes, rows, scenario, name)
    genomes["genotype"][rows] = genotypes
    _express(genomes, rows, scenario, name)
    write_upkeep(genomes, rows, scenario.species[name])


def _added(genomes: Records, rows: Any, scenario: Scenario, name: str, trait: str) -> Any:
    total = np.zeros(len(rows))
    for gene_name, gene in scenario.genes_of(name).items():
        total += _additions(gene, trait)[(genomes["genotype"][rows] >> shift_of(scenario, gene_name)) % PAIRS]
    return total


def _unexpress(genomes: Records, rows: Any, scenario: Scenario, name: str) -> None:
    for trait in scenario.expressed(name):
        genomes[trait][rows] -= _added(genomes, rows, scenario, name, trait)


def _express(genomes: Records, rows: Any, scenario: Scenario, name: str) -> None:
    species = scenario.species[name]
    for trait in scenario.expressed(name):
        bare = genomes[trait][rows] if trait in species.heritable else getattr(species, trait, 0)
        genomes[trait][rows] = np.clip(
            bare + _added(genomes, rows, scenario, name, trait), *trait_range(trait)
        )


def write_upkeep(genomes: Records, rows: Any, species: Species) -> None:
    total = np.zeros(len(rows))
    for trait in sorted(species.cost, key=TRAITS.index):  # the rules' order, so that it rounds the same
        cost, value = species.cost[trait], np.abs(genomes[trait][rows])
        total += cost.linear * value + cost.squared * value * value
    genomes["upkeep"][rows] = total
