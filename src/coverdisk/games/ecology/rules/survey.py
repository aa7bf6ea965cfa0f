"""The figures that a world's history records."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from coverdisk.core.records import Records, dtype_of
from coverdisk.games.ecology.content.genes import MAX_ALLELES
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.content.species import INHERITED
from coverdisk.games.ecology.rules import kernels
from coverdisk.games.ecology.rules.history import Column, Figures
from coverdisk.games.ecology.rules.kernels import ANYWHERE, HEAD_COUNT, STATISTICS
from coverdisk.games.ecology.rules.state import CAUSES, Tally

COUNTS: Final = ("population", "births", *CAUSES, "seeds", "placed")
"""The measures that every species has. Its population and seeds are those placed and born, less the dead."""


def _counts(tallies: Records) -> NDArray[np.int64]:
    alive, births, deaths, seeds = (tallies[field] for field in ("alive", "births", "deaths", "seeds"))
    return np.column_stack((alive, births, deaths, seeds, alive + seeds + deaths.sum(axis=1) - births))


_WORDS: Final = dtype_of(Tally).itemsize // 8
_TO_COUNTS: Final = _counts(np.eye(_WORDS, dtype=np.int64).view(dtype_of(Tally)).ravel())
"""`_counts` as a matrix on the words of a tally. One product is quick enough to do every ten ticks."""


class Survey:
    """Measures a scenario's worlds. It lays all that it finds in a row, and picks the columns from that."""

    def __init__(self, scenario: Scenario, earlier: Sequence[Column] = ()) -> None:
        self._scenario = scenario
        self._blank = kernels.blank_survey(len(scenario.species), len(scenario.genes))
        varying = {trait for name in scenario.species for trait in scenario.heritable(name)}
        self._traits = np.array(sorted(map(INHERITED.index, varying)), np.int64)
        surveyed = {
            number: name for number, (name, each) in enumerate(scenario.ground.items()) if each.surveyed
        }
        self._grounds = {ANYWHERE: "", **surveyed}
        counts = [(name, count) for name in scenario.species for count in COUNTS]
        places = {column: place for place, column in enumerate([*counts, *self._labels()]) if column}
        own = []
        for name in scenario.species:
            spreads = [f"{trait}_{each}" for trait in scenario.heritable(name) for each in STATISTICS]
            own += [(name, measure) for measure in (*COUNTS, *spreads)]
            own += [column for column in places if column[0] == name]
        self.columns: list[Column] = list(dict.fromkeys([*earlier, *own]))
        """`earlier` ones keep their places, and are NaN if they no longer mean anything."""
        self._picks = np.array([places.get(column, -1) for column in self.columns])

    def measure(self, arrays: kernels.Arrays) -> Figures:
        tallies = arrays[0]["tallies"].view(np.int64).reshape(-1, _WORDS)
        found: list[NDArray[Any]] = [tallies[: len(self._scenario.species)] @ _TO_COUNTS]
        for ground in self._grounds:
            sums, pairs = self._blank[0].copy(), self._blank[1].copy()
            kernels.SURVEY.run(arrays, ground, self._traits, sums, pairs)
            found.append(sums)
            if len(pairs):
                heads = pairs.sum(axis=(1, 2))[:, np.newaxis]
                heads[heads == 0] = np.nan
                found += [
                    (pairs.sum(axis=1) + pairs.sum(axis=2)) / (2 * heads),
                    pairs / heads[..., np.newaxis],
                ]
        figures: Figures = np.concatenate((*found, [np.nan]), axis=None)[self._picks]
        return figures

    def _labels(self) -> Iterator[Column | None]:
        """The column of each figure that `measure` finds after the counts, or None if it is not recorded."""
        scenario = self._scenario
        for ground in self._grounds.values():
            on = f"_on_{ground}" if ground else ""
            for name in scenario.species:
                figures: list[Column | None] = [None] * self._blank[0][0].size
                for trait in scenario.heritable(name):
                    for step, statistic in enumerate(STATISTICS[:1] if ground else STATISTICS):
                        figures[INHERITED.index(trait) * len(STATISTICS) + step] = (
                            name,
                            f"{trait}_{statistic}{on}",
                        )
                if ground:
                    figures[HEAD_COUNT * len(STATISTICS)] = name, f"population{on}"
                yield from figures
            for name, gene in scenario.genes.items():
                yield from ((gene.species, f"{name}_{allele}_frequency{on}") for allele in gene.alleles)
                yield from [None] * (MAX_ALLELES - len(gene.alleles))
            for name, gene in scenario.genes.items():
                figures = [None] * MAX_ALLELES**2
                for first, second in () if ground else gene.genotypes:
                    genotype = gene.genotype(first, second).replace("/", "_")
                    figures[first * MAX_ALLELES + second] = gene.species, f"{name}_{genotype}_share"
                yield from figures
