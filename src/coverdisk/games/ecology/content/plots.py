"""The plots that a world can show, on the screen or on paper, and the words that name them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from coverdisk.core.errors import InputError, naming, unknown
from coverdisk.core.options import snake_case
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.content.species import TRAITS

KINDS: Final = {
    "populations": "Populations",
    "trait": "A trait over time",
    "histogram": "A histogram",
    "chase": "Predator against prey",
    "deaths": "Causes of death",
}
NAMED: Final = {"trait": ("Species", "Trait"), "histogram": ("Species", "Trait")}
"""What the names after a kind of plot are, where it takes a fixed number."""
CAUSE_COLOURS: Final = {
    "starved": (240, 228, 66),
    "old_age": (86, 180, 233),
    "eaten": (230, 120, 60),
    "lost": (150, 158, 190),
    "removed": (204, 121, 167),
    "harmed": (0, 190, 140),
}
_WORDS: Final = {"breed_above": "breeding size", "form": "second form"}


def words_for(trait: str) -> str:
    return _WORDS.get(trait, trait.replace("_", " "))


class Plot(NamedTuple):
    kind: str
    names: tuple[str, ...] = ()
    """The species whose populations it shows, or a species and a trait."""

    @classmethod
    def parse(cls, words: str) -> Plot:
        """From the way that a scenario names it, such as `trait purpler fear`."""
        kind, *names = [snake_case(word) for word in words.replace(",", " ").split()] or [""]
        if kind not in KINDS:
            raise unknown("plot", kind, KINDS)
        return cls(kind, tuple(names))

    @property
    def title(self) -> str:
        match self:
            case "trait", (species, trait):
                return f"{species.capitalize()}: average {words_for(trait)}"
            case "histogram", (species, trait):
                return f"{species.capitalize()}: {words_for(trait)} now"
        return KINDS[self.kind]

    def species(self, scenario: Scenario) -> Sequence[str]:
        """Those whose populations or deaths it shows."""
        return self.names or scenario.animals or list(scenario.species)


def choices(scenario: Scenario, kind: str) -> list[Plot]:
    """The plots of a kind that a scenario can show. Those of traits that evolve come first."""
    everyone = sorted(scenario.species.items(), key=lambda pair: not pair[1].mutate)
    evolving = [
        (name, trait) for name, each in everyone if each.animal or each.mutate for trait in each.heritable
    ]
    match kind:
        case "trait":
            others = [(name, trait) for name, each in everyone for trait in each.heritable]
        case "histogram":
            others = [(name, trait) for name, _ in everyone for trait in ("size", "age", *TRAITS)]
        case _:
            return [Plot(kind)] if kind != "chase" or scenario.chase else []
    return [Plot(kind, names) for names in dict.fromkeys([*evolving, *others])]


def check(plot: Plot, scenario: Scenario) -> None:
    if plot.kind in ("populations", "deaths"):
        for name in plot.names:
            scenario.kind(name)
    elif plot not in (offered := choices(scenario, plot.kind)):
        if not offered:
            raise InputError(f"this scenario has nothing to show in a {plot.kind} plot")
        known = (" ".join((each.kind, *each.names)) for each in offered)
        raise unknown("plot", " ".join((plot.kind, *plot.names)), known)


def shown(scenario: Scenario) -> list[Plot]:
    """Those that the scenario names, or else all that suit it, the most telling first."""
    if named := getattr(scenario, "plots", ()):
        with naming("plots"):
            wanted = [Plot.parse(words) for words in named]
            for plot in wanted:
                check(plot, scenario)
        return wanted
    species = scenario.species
    traits = [
        plot for plot in choices(scenario, "trait") if (of := species[plot.names[0]]).animal or of.mutate
    ]
    return [Plot("populations"), *traits[:1], *choices(scenario, "chase"), Plot("deaths"), *traits[1:]]
