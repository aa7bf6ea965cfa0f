"""The editor's pages for genes."""

from functools import partial

from coverdisk.games.ecology.content.events import Introduction
from coverdisk.games.ecology.content.genes import Allele, Gene
from coverdisk.games.ecology.content.species import INHERITED
from coverdisk.games.ecology.window.screens.editor.events import EventPages
from coverdisk.games.ecology.window.screens.editor.pages import Pages, label_for
from coverdisk.shell.widgets.rows import Button, Row


class GenePages(Pages):
    def genes(self) -> list[Row]:
        def carriers() -> list[Row]:
            return [
                Button(
                    f"For {name}",
                    partial(self.ask_name, "gene", self.scenario.genes, partial(self._add, name)),
                )
                for name in self.scenario.species
            ]

        about = "All have its allele normal. Give the allele mutant an effect, and bring it in."
        return [
            *(
                self.link(label_for(name), partial(self._gene, name), gene.species)
                for name, gene in self.scenario.genes.items()
            ),
            self.link("Make a new gene", carriers, about=about),
        ]

    def _add(self, species: str, name: str) -> None:
        self.put(f"genes.{name}", Gene(species, {"normal": Allele(), "mutant": Allele(frequency=0)}))
        self.go_back()
        self.open(label_for(name), partial(self._gene, name))

    def _gene(self, name: str) -> list[Row]:
        alleles = self.scenario.genes[name].alleles

        def add(allele: str) -> None:
            self.put(f"genes.{name}.alleles.{allele}", Allele(frequency=0))

        return [
            *(self.link(f"Allele {allele}", partial(self._allele, name, allele)) for allele in alleles),
            *self.fields(f"genes.{name}", ["mutation"]),
            Button("Add an allele", partial(self.ask_name, "allele", alleles, add)),
        ]

    def _allele(self, gene: str, allele: str) -> list[Row]:
        path, deed = f"genes.{gene}.alleles.{allele}", EventPages(self.commands).deed
        return [
            self.link("Bring it in", deed("introduce", Introduction(gene, allele, 5))),
            *self.fields(path, ("frequency", "dominance")),
            self.link(
                "Effects", partial(self._effects, f"{path}.adds"), ", ".join(self.get(path).adds) or "–"
            ),
        ]

    def _effects(self, path: str) -> list[Row]:
        adds, about = self.get(path), "What two copies of the allele add to it."

        def row(trait: str) -> Row:
            shown, done = f"{adds.get(trait, 0):g}", partial(self.put, f"{path}.{trait}")
            return Button(
                label_for(trait),
                partial(self.ask_number, label_for(trait), shown, done, about),
                shown,
                help=about,
            )

        return [row(trait) for trait in sorted(INHERITED, key=lambda trait: trait not in adds)]
