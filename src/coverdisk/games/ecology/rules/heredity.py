"""What a creature is born with."""

from coverdisk.core.compiling import rare_rule, rule
from coverdisk.core.maths import clamp
from coverdisk.games.ecology.content.species import MAX_SPECIES
from coverdisk.games.ecology.rules import genetics, lots
from coverdisk.games.ecology.rules.lots import luck
from coverdisk.games.ecology.rules.state import (
    INHERITED_COUNT,
    NOBODY,
    TRAIT_COUNT,
    Creature,
    Habitat,
    Nature,
)


@rule
def between(low: float, high: float, chance: float) -> float:
    """A whole number if both ends are whole, and otherwise any number between them."""
    if low == int(low) and high == int(high):
        return low + int(chance * (high - low + 1))
    return low + chance * (high - low)


@rule
def upkeep(habitat: Habitat, nature: Nature, row: int) -> float:
    total = 0.0
    for trait in range(TRAIT_COUNT):
        cost, value = nature.heredity[trait], abs(habitat.values[row, trait])
        total += cost.linear * value + cost.squared * value * value
    return total


@rule
def spare_genome(habitat: Habitat) -> int:
    state = habitat.state
    row = state.spare_genome
    if row:
        state.spare_genome = habitat.genomes[row].next_spare
        return row
    state.genomes_used += 1
    return state.genomes_used - 1


@rule
def release_genome(habitat: Habitat, creature: Creature) -> None:
    if creature.genome >= MAX_SPECIES:
        habitat.genomes[creature.genome].next_spare = habitat.state.spare_genome
        habitat.state.spare_genome = creature.genome


@rare_rule
def endow(habitat: Habitat, child: Creature, mother: int, mate: int, founder: bool) -> None:
    """Give `child` a genome from row `mother`: varied for a founder, and otherwise mutated.

    With a `mate`, which is a creature's index, each trait comes from either parent at even odds. To take
    their mean would halve the variation in every generation.
    """
    nature, values = habitat.state.natures[child.kind], habitat.values
    row = child.genome = spare_genome(habitat)
    genome = habitat.genomes[row]
    father = mother if mate == NOBODY else habitat.creatures[mate].genome
    from_father = lots.bits(habitat, child, lots.SIDES)
    for trait in range(INHERITED_COUNT):
        values[row, trait] = values[father if from_father >> trait & 1 else mother, trait]
    genome.father = 0 if mate == NOBODY else habitat.creatures[mate].id
    genome.mother_genotype = habitat.genomes[mother].genotype
    genome.father_genotype = 0 if mate == NOBODY else habitat.genomes[father].genotype
    genome.genotype = genetics.conceive(habitat, child, genome.mother_genotype, genome.father_genotype)
    if not founder:
        genetics.unexpress(habitat, child, mother, father, from_father)
    for trait in range(TRAIT_COUNT):
        law = nature.heredity[trait]
        if law.varies if founder else law.mutates:
            chance = luck(habitat, child, lots.for_trait(trait))
            if founder:
                values[row, trait] = between(law.low, law.high, chance)
                continue
            most = law.most if law.below < 0 else min(law.most, values[mother, law.below] - law.margin)
            mutant = values[row, trait] + between(-law.down, law.up, chance)
            values[row, trait] = clamp(mutant, law.least, max(most, law.least))
    if luck(habitat, child, lots.FORM) < (nature.other_share if founder else nature.switch):
        genome.form = 1 - genome.form
    genetics.express(habitat, child)
    genome.upkeep = upkeep(habitat, nature, row)
