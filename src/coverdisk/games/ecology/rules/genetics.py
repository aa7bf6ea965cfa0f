"""Alleles: how they are passed on, and what they do.

A genotype is one integer. Each gene has six bits: three for the allele from either parent.
"""

from typing import Any, Final

from coverdisk.core.compiling import rule
from coverdisk.core.maths import clamp
from coverdisk.games.ecology.content.genes import GENES_EACH, MAX_ALLELES
from coverdisk.games.ecology.rules import lots
from coverdisk.games.ecology.rules.lots import luck
from coverdisk.games.ecology.rules.state import Creature, Expression, Habitat, Locus

ALLELE_BITS: Final = (MAX_ALLELES - 1).bit_length()
GENE_BITS: Final = 2 * ALLELE_BITS
PAIRS: Final = 1 << GENE_BITS
KNOWN: Final = 1 << GENE_BITS * GENES_EACH
"""Set in every genotype, to tell two first alleles from no genotype at all."""


@rule
def alleles(genotype: Any, shift: int) -> tuple[Any, Any]:
    """The two alleles of one gene, in one genotype or in an array of them."""
    return (genotype >> shift) % MAX_ALLELES, (genotype >> shift + ALLELE_BITS) % MAX_ALLELES


def with_alleles(genotypes: Any, shift: int, first: Any, second: Any) -> Any:
    return genotypes & ~(PAIRS - 1 << shift) | first << shift | second << shift + ALLELE_BITS


@rule
def conceive(habitat: Habitat, child: Creature, mother: int, father: int) -> int:
    """A genotype from two parents', from one's alone, or with neither from the founders' frequencies."""
    genotype = 0
    for gene in range(habitat.state.field.genes):
        locus = habitat.state.loci[gene]
        for side in range(2 if locus.kind == child.kind else 0):
            chance = luck(habitat, child, lots.again(lots.ALLELE, 2 * gene + side))
            if mother:
                first, second = alleles(father if father and side else mother, locus.shift)
                allele = second if (chance < 0.5 if father else side == 1) else first
                allele = mutated(
                    locus, allele, luck(habitat, child, lots.again(lots.MUTATION, 2 * gene + side))
                )
            else:
                allele = founding_allele(locus, chance)
            genotype |= KNOWN | allele << locus.shift + side * ALLELE_BITS
    return genotype


@rule
def founding_allele(locus: Locus, chance: float) -> int:
    for allele in range(locus.alleles - 1):
        chance -= locus.frequencies[allele]
        if chance < 0:
            return allele
    return locus.alleles - 1


@rule
def mutated(locus: Locus, allele: int, chance: float) -> int:
    """A mutation gives any of the other alleles, at even odds."""
    if chance >= locus.mutation:
        return allele
    return (allele + 1 + int(chance / locus.mutation * (locus.alleles - 1))) % locus.alleles


@rule
def added_by(expression: Expression, genotype: Any) -> Any:
    return expression.adds[(genotype >> expression.shift) % PAIRS]


@rule
def unexpress(habitat: Habitat, child: Creature, mother: int, father: int, from_father: int) -> None:
    """Take from the traits that a child has copied what its parents' alleles had added to them."""
    for number in range(habitat.state.field.expressions):
        expression = habitat.state.expressions[number]
        if expression.kind == child.kind:
            trait = expression.trait
            parent = habitat.genomes[father if from_father >> trait & 1 else mother]
            bare = habitat.values[child.genome, trait] - added_by(expression, parent.genotype)
            habitat.values[child.genome, trait] = (
                bare if expression.varies_too else habitat.values[child.kind, trait]
            )


@rule
def express(habitat: Habitat, child: Creature) -> None:
    """Add what its own alleles do. The scenario leaves room for that, so the clamp only undoes rounding."""
    for number in range(habitat.state.field.expressions):
        expression = habitat.state.expressions[number]
        if expression.kind == child.kind:
            value = habitat.values[child.genome, expression.trait]
            value += added_by(expression, habitat.genomes[child.genome].genotype)
            habitat.values[child.genome, expression.trait] = clamp(value, expression.least, expression.most)
