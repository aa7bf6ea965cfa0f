"""Genes. A creature has two alleles of each gene of its species."""

from itertools import combinations_with_replacement
from typing import Annotated, Final, TypeAlias

from msgspec import Meta, field
from msgspec.structs import force_setattr

from coverdisk.core.errors import InputError
from coverdisk.core.options import Schema, about, snake_case
from coverdisk.games.ecology.content.names import by_plain_name, check_known, check_words, number_of
from coverdisk.games.ecology.content.species import INHERITED

MAX_GENES: Final = 16
GENES_EACH: Final = 8
"""The most that one species has."""
MAX_ALLELES: Final = 8
MAX_EFFECTS: Final = 24
"""Pairs of a gene and a trait that it changes."""
ROUNDING: Final = 1e-9
_TYPED: Final = 0.011  # thirds typed as 0.33 still add up to 1

_Share: TypeAlias = Annotated[float, Meta(ge=0, le=1)]


class Allele(Schema, frozen=True):
    frequency: Annotated[_Share | None, about("Its share among founders; those with none split the rest")] = (
        None
    )
    dominance: Annotated[float, about("Its weight beside another allele: 0 is recessive", 0, 100)] = 1
    adds: Annotated[dict[str, float], about("What two copies add to each trait")] = field(
        default_factory=dict
    )

    def __post_init__(self) -> None:
        force_setattr(self, "adds", by_plain_name(self.adds))


class Gene(Schema, frozen=True):
    species: Annotated[str, about("The species that has it")]
    alleles: Annotated[dict[str, Allele], about("Each allele, under its name")]
    mutation: Annotated[float, about("The chance that a copy is passed on as another allele", 0, 1)] = 0

    def __post_init__(self) -> None:
        force_setattr(self, "species", snake_case(self.species))
        if len({name.lower() for name in self.alleles}) == len(self.alleles):  # A and a keep their case
            force_setattr(self, "alleles", by_plain_name(self.alleles))

    @property
    def traits(self) -> list[str]:
        """Those that it changes."""
        return list(dict.fromkeys(trait for allele in self.alleles.values() for trait in allele.adds))

    @property
    def frequencies(self) -> list[float]:
        """Each allele's share among founders."""
        given = [allele.frequency for allele in self.alleles.values()]
        rest = max(1 - _total(given), 0) / max(given.count(None), 1)
        shares = [rest if share is None else share for share in given]
        return [share / _total([*shares]) for share in shares]

    @property
    def genotypes(self) -> list[tuple[int, int]]:
        """Every pair of alleles, by their numbers."""
        return list(combinations_with_replacement(range(len(self.alleles)), 2))

    def adds(self, trait: str, first: int, second: int) -> float:
        """What a pair of alleles adds to a trait: the mean of the two, weighted by dominance."""
        one, other = (list(self.alleles.values())[number] for number in sorted((first, second)))
        weight = one.dominance / both if (both := one.dominance + other.dominance) else 0.5
        return weight * one.adds.get(trait, 0) + (1 - weight) * other.adds.get(trait, 0)

    def genotype(self, first: int, second: int) -> str:
        """A pair of alleles in words, such as `pale/dark`."""
        return "/".join(list(self.alleles)[number] for number in sorted((first, second)))

    def phenotype(self, first: int, second: int) -> str:
        """The allele that shows, or both if neither hides the other."""
        pair = [list(self.alleles)[number] for number in sorted({first, second})]
        return "/".join([name for name in pair if self.alleles[name].dominance] or pair)

    def pair(self, genotype: str) -> tuple[int, int]:
        """The alleles' numbers in `pale/dark`, or in `dark` for two of the same."""
        first, _, second = genotype.partition("/")
        return number_of("allele", first, self.alleles), number_of("allele", second or first, self.alleles)

    def check(self) -> None:
        if len(self.alleles) < 2:
            raise InputError("a gene needs at least two alleles")
        check_words("allele", self.alleles, MAX_ALLELES)
        check_known("trait", self.traits, INHERITED)
        given = [allele.frequency for allele in self.alleles.values()]
        if _total(given) > 1 + _TYPED or (None not in given and _total(given) < 1 - _TYPED):
            raise InputError(
                f"the frequencies add up to {_total(given):g}, not 1; leave one out to take the rest"
            )


def _total(shares: list[float | None]) -> float:
    total = 0.0
    for share in shares:  # `sum` rounds differently from one version of Python to the next
        total += share or 0
    return total
