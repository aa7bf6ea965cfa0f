"""The plots that a world can show, on the screen or on paper, and the words that name them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from coverdisk.core.errors import naming, unknown
from coverdisk.core.options import snake_case
from coverdisk.games.ecology.content.names import check_known
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.content.species import TRAITS

KINDS: Final = {
    "populations": "Populations",
    "trait": "A trait over time",
    "histogram": "A histogram",
    "alleles": "Allele frequencies",
    "genotypes": "Genotype frequencies",
    "phenotypes": "Phenotypes now",
    "chase": "Predator against prey",
    "deaths": "Causes of death",
}
NAMED: Final = {
    "trait": ("Species", "Trait"),
    "histogram": ("Species", "Trait"),
    "alleles": ("Gene",),
    "genotypes": ("Gene",),
    "phenotypes": ("Species",),
}
"""What the names after a kind of plot are, where it takes a fixed number."""
CAUSE_COLOURS: Final = {
    "starved": (240, 228, 66),
    "old_age": (86, 180, 233),
    "eaten": (230, 120, 60),
    "lost": (150, 158, 190),
    "removed": (204, 121, 167),
    "harmed": (0, 190, 140),
}
OTHER_COUNTERS: Final = ("animals", "balance")
_WORDS: Final = {"breed_above": "breeding size", "form": "second form"}


def words_for(trait: str) -> str:
    return _WORDS.get(trait, trait.replace("_", " "))


class Plot(NamedTuple):
    kind: str
    names: tuple[str, ...] = ()
    """The species whose populations or deaths it shows, or else as in `NAMED`."""

    @classmethod
    def parse(cls, words: str) -> Plot:
        """From the way that a scenario names it, such as `trait purpler fear`."""
        kind, *names = [snake_case(word) for word in words.replace(",", " ").split()] or [""]
        return cls(kind, tuple(names))

    @property
    def title(self) -> str:
        match self:
            case "trait", (species, trait):
                return f"{species.capitalize()}: average {words_for(trait)}"
            case "histogram", (species, trait):
                return f"{species.capitalize()}: {words_for(trait)} now"
            case "alleles" | "genotypes" | "phenotypes", (name,):
                return f"{words_for(name).capitalize()}: {KINDS[self.kind].lower()}"
        return KINDS[self.kind]

    def __str__(self) -> str:
        return " ".join((self.kind, *self.names))

    def suits(self, scenario: Scenario) -> bool:
        if self.kind not in ("populations", "deaths") or not self.names:
            return self in choices(scenario, self.kind)
        return set(self.names) <= set(scenario.species)

    def species(self, scenario: Scenario) -> Sequence[str]:
        """Those whose populations or deaths it shows."""
        with_genes = {gene.species for gene in scenario.genes.values()}
        main = [name for name, each in scenario.species.items() if each.animal or name in with_genes]
        return self.names or main or list(scenario.species)

    def lines(self, scenario: Scenario) -> dict[str, tuple[str, str]]:
        """What it draws over time: each line's words, and its column of the history."""
        places = {f" on {name}": f"_on_{name}" for name, ground in scenario.ground.items() if ground.surveyed}
        match self:
            case "populations", _:
                return {
                    name: (name, "population") for name in self.species(scenario) if name in scenario.species
                }
            case "trait", (species, trait) if species in scenario.species:
                return {
                    f"average{on}": (species, f"{trait}_mean{end}")
                    for on, end in (places or {"": ""}).items()
                }
            case "alleles", (name,) if gene := scenario.genes.get(name):
                alleles = list(gene.alleles)[bool(places) :]  # the first is what the others leave
                return {
                    f"{allele}{on}": (gene.species, f"{name}_{allele}_frequency{end}")
                    for allele in alleles
                    for on, end in (places or {"": ""}).items()
                }
            case "genotypes", (name,) if gene := scenario.genes.get(name):
                pairs = (gene.genotype(*pair) for pair in gene.genotypes)
                return {pair: (gene.species, f"{name}_{pair.replace('/', '_')}_share") for pair in pairs}
        return {}


def choices(scenario: Scenario, kind: str) -> list[Plot]:
    """The plots of a kind that a scenario can show. Those of traits that evolve come first."""
    everyone = sorted(
        scenario.species, key=lambda name: not (scenario.species[name].mutate or scenario.genes_of(name))
    )
    evolving = [
        (name, trait) for name in everyone if _evolves(scenario, name) for trait in scenario.heritable(name)
    ]
    names: list[tuple[str, ...]]
    match kind:
        case "trait":
            names = [*evolving, *((name, trait) for name in everyone for trait in scenario.heritable(name))]
        case "histogram":
            names = [*evolving, *((name, trait) for name in everyone for trait in ("size", "age", *TRAITS))]
        case "alleles" | "genotypes":
            names = [(name,) for name in scenario.genes]
        case "phenotypes":
            names = [(gene.species,) for gene in scenario.genes.values()]
        case "chase":
            names = [()] if scenario.chase else []
        case _:
            names = [()] if kind in KINDS else []
    return [Plot(kind, each) for each in dict.fromkeys(names)]


def _evolves(scenario: Scenario, name: str) -> bool:
    return scenario.species[name].animal or bool(scenario.species[name].mutate or scenario.genes_of(name))


def check(scenario: Scenario) -> None:
    """Refuse a plot or a counter that the scenario names, and cannot show."""
    with naming("counters"):
        check_known("counter", counters(scenario), [*scenario.species, *OTHER_COUNTERS])
    with naming("plots"):
        for plot in map(Plot.parse, scenario.plots):
            if plot.kind not in KINDS:
                raise unknown("plot", plot.kind, KINDS)
            if not plot.suits(scenario):
                offered = [
                    *choices(scenario, plot.kind),
                    *(Plot(plot.kind, (name,)) for name in scenario.species),
                ]
                raise unknown("plot", str(plot), (str(each) for each in offered if each.suits(scenario)))


def shown(scenario: Scenario) -> list[Plot]:
    """Those that the scenario names, or else all that suit it. An edit may have left one nothing to show."""
    if named := [plot for plot in map(Plot.parse, scenario.plots) if plot.suits(scenario)]:
        return named
    traits = [plot for plot in choices(scenario, "trait") if _evolves(scenario, plot.names[0])]
    changing = [*choices(scenario, "alleles"), *traits]
    return [Plot("populations"), *changing[:1], *choices(scenario, "chase"), Plot("deaths"), *changing[1:]]


def counters(scenario: Scenario) -> list[str]:
    return list(map(snake_case, scenario.counters)) or [*scenario.species, *OTHER_COUNTERS]
