"""Chance, and what a creature is born with."""

from typing import Final

from coverdisk.core.chance import SPAN, mix
from coverdisk.core.compiling import rule
from coverdisk.core.maths import clamp
from coverdisk.games.ecology.rules.state import GENE_COUNT, MAX_SPECIES, TRAIT_COUNT, Creature, Land, Nature

# What a creature draws lots for. The numbers below these are its traits.
FORM: Final = TRAIT_COUNT
ACROSS: Final = FORM + 1
DOWN: Final = FORM + 2
BESIDE_ACROSS: Final = FORM + 3
TURNING: Final = FORM + 4
HEADING: Final = FORM + 5
THROWING: Final = FORM + 6
AGE: Final = FORM + 7
BESIDE_DOWN: Final = FORM + 8


@rule
def luck(land: Land, creature: Creature, purpose: int) -> float:
    """From 0 up to 1. It depends on the seed, the creature's id, the tick and the purpose alone."""
    clock = land.state.clock
    return mix(mix(mix(clock.key, creature.id), clock.tick), purpose) / SPAN


@rule
def between(low: float, high: float, chance: float) -> float:
    """A whole number if both ends are whole, and otherwise any number between them."""
    if low == int(low) and high == int(high):
        return low + int(chance * (high - low + 1))
    return low + chance * (high - low)


@rule
def upkeep(land: Land, nature: Nature, row: int) -> float:
    total = 0.0
    for trait in range(TRAIT_COUNT):
        cost, value = nature.heredity[trait], abs(land.genes[row, trait])
        total += cost.linear * value + cost.squared * value * value
    return total


@rule
def spare_genome(land: Land) -> int:
    state = land.state
    row = state.spare_genome
    if row:
        state.spare_genome = land.genomes[row].next_spare
        return row
    state.genomes_used += 1
    return state.genomes_used - 1


@rule
def release_genome(land: Land, creature: Creature) -> None:
    if creature.genome >= MAX_SPECIES:
        land.genomes[creature.genome].next_spare = land.state.spare_genome
        land.state.spare_genome = creature.genome


@rule
def endow(land: Land, child: Creature, source: int, founder: bool) -> None:
    """Give `child` the genome in row `source`: varied for a founder, and otherwise mutated."""
    nature, genes = land.state.natures[child.kind], land.genes
    row = child.genome = spare_genome(land)
    for gene in range(GENE_COUNT):
        genes[row, gene] = genes[source, gene]
    for trait in range(TRAIT_COUNT):
        law = nature.heredity[trait]
        if law.varies if founder else law.mutates:
            chance = luck(land, child, trait)
            if founder:
                genes[row, trait] = between(law.low, law.high, chance)
                continue
            most = law.most if law.below < 0 else min(law.most, genes[source, law.below] - law.margin)
            mutant = genes[row, trait] + between(-law.down, law.up, chance)
            genes[row, trait] = clamp(mutant, law.least, max(most, law.least))
    genome = land.genomes[row]
    if luck(land, child, FORM) < (nature.other_share if founder else nature.switch):
        genome.form = 1 - genome.form
    genome.upkeep = upkeep(land, nature, row)
