"""The living, one by one: their parents, places, traits and genes. Seeds are not among them."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coverdisk.core.records import Records
from coverdisk.games.ecology.content.genes import MAX_ALLELES, Gene
from coverdisk.games.ecology.content.species import INHERITED
from coverdisk.games.ecology.rules.genetics import PAIRS
from coverdisk.games.ecology.rules.laws import shift_of
from coverdisk.games.ecology.rules.world_state import WorldState


def individuals(world: WorldState) -> dict[str, NDArray[Any]]:
    """A row for each living creature. A parent that there never was has the id 0.

    There is a column for each trait in which any species varies, and `GENE_genotype` for each gene.
    """
    scenario, creatures = world.scenario, world.living()
    rows = creatures["genome"]
    table = {
        "id": creatures["id"],
        "species": np.array(list(scenario.species))[creatures["kind"]],
        "mother": creatures["parent"],
        "father": world.genomes["father"][rows],
        "x": creatures["x"],
        "y": creatures["y"],
    }
    if scenario.ground:
        table["ground"] = np.array(list(scenario.ground))[world.tiles[world.tiles_under(creatures)]]
    table |= {"age": creatures["age"], "size": creatures["mass"]}
    varying = {trait for name in scenario.species for trait in scenario.heritable(name)}
    table |= {trait: world.genomes[trait][rows] for trait in INHERITED if trait in varying}
    for name, gene in scenario.genes.items():
        words = _in_words(world, name, world.genomes["genotype"][rows], Gene.genotype)
        table[f"{name}_genotype"] = np.where(table["species"] == gene.species, words, "")
    return table


def genotypes(world: WorldState, identity: int) -> dict[str, tuple[str, str, str]]:
    """For each gene of one creature: its genotype, its mother's and its father's, or "" if it had none."""
    if (creature := world.find(identity)) is None:
        return {}
    genome, found = world.genomes[creature["genome"]], {}
    family = np.array([genome["genotype"], genome["mother_genotype"], genome["father_genotype"]])
    for name in world.scenario.genes_of(list(world.scenario.species)[creature["kind"]]):
        own, mother, father = np.where(family, _in_words(world, name, family, Gene.genotype), "").tolist()
        found[name] = own, mother, father
    return found


def phenotypes(world: WorldState, species: str) -> dict[str, int]:
    """How many show each combination of their species' genes, such as `yellow round`, commonest first."""
    packed = world.genomes["genotype"][world.living(species)["genome"]]
    shown = [
        _in_words(world, name, packed, Gene.phenotype).tolist() for name in world.scenario.genes_of(species)
    ]
    return dict(Counter(map(" ".join, zip(*shown, strict=True))).most_common())


def phenotypes_beside(world: WorldState, peers: Iterable[WorldState], species: str) -> dict[str, int]:
    """With each that any of `peers` shows, in one order for them all, so that their bars can be compared."""
    counts = {peer: phenotypes(peer, species) for peer in peers if species in peer.scenario.species}
    pooled = sum(map(Counter, counts.values()), Counter[str]())
    return {words: counts[world].get(words, 0) for words, _ in pooled.most_common()}


def trait_values(world: WorldState, species: str, trait: str) -> NDArray[np.float64]:
    values: NDArray[np.float64] = world.genomes[trait][world.living(species)["genome"]]
    return values


def _in_words(world: WorldState, name: str, packed: Records, say: Callable[[Gene, int, int], str]) -> Any:
    gene = world.scenario.genes[name]
    pairs = (divmod(bits, MAX_ALLELES) for bits in range(PAIRS))
    words = np.array([say(gene, *pair) if max(pair) < len(gene.alleles) else "" for pair in pairs])
    return words[(packed >> shift_of(world.scenario, name)) % PAIRS]
