"""The editor's pages for a species."""

from functools import partial
from typing import Any, Final

from msgspec.structs import replace

from coverdisk.core.options import describe
from coverdisk.games.ecology.content.events import Cull, Deeds, Hunt, Placement
from coverdisk.games.ecology.content.species import TRAITS, Cost, Mutation, Species
from coverdisk.games.ecology.window.lab.state import Tool
from coverdisk.games.ecology.window.screens.editor.events import EventPages
from coverdisk.games.ecology.window.screens.editor.pages import Pages, label_for
from coverdisk.shell.widgets.rows import Button, Row, Toggle

SECTIONS: Final = {
    "Food and fear": "eats meal meal_share rest digestion sight fears fear",
    "Body": "birth_size full_size density hunger starve_below lifespan resistance",
    "Movement": "speed acceleration wander confined",
    "Breeding": "breed_above breed_cost pays_birth_size breed_every breed_rest litter territory crowd",
    "Mates": "pairs maturity mate_within mate_like suitors",
    "Young": "young ring turn scatter throw carry flight root_beside root_beyond root_clear",
    "Looks and forms": "colour shape shade camouflage tint spin other_shape other_share other_rest switch",
    "Key and start": "key start start_near start_on start_age",
}
_TABLES: Final = {"mutate": "mutates", "vary": "varies", "cost": "costs"}
_FREE_KEYS: Final = "nijmoqvxyz"  # letters that the laboratory does not use
_NEW_COLOURS: Final = ((245, 235, 90), (90, 235, 235), (255, 140, 200), (240, 240, 240))


class SpeciesPages(Pages):
    def species(self, name: str) -> list[Row]:
        commands, deed = self.commands, EventPages(self.commands).deed
        alive = commands.world.populations[name]
        return [
            Button(
                "Place one",
                partial(commands.place, name),
                lambda: f"{commands.world.populations[name]:,} alive",
            ),
            Button("Remove them all", partial(commands.do, Deeds(cull=Cull(name)))),
            self.link(
                "Place many, cull or hunt",
                lambda: [
                    self.link("Place many", deed("place", Placement(name, 10))),
                    self.link("Cull to a number", deed("cull", Cull(name, min(10, alive)))),
                    self.link("Send a simulated predator", deed("hunt", Hunt(name, 10))),
                ],
            ),
            *(
                self.link(title, partial(self._section, name, keys.split()))
                for title, keys in SECTIONS.items()
            ),
            self.link(
                "Evolution", partial(self._traits, name), about="Which traits mutate, and what each costs."
            ),
        ]

    def _section(self, name: str, keys: list[str]) -> list[Row]:
        def predators() -> list[Row]:
            return [
                self.membership(label_for(other), f"species.{other}.eats", name)
                for other in self.scenario.species
            ]

        rows = self.fields(f"species.{name}", keys)
        if "eats" in keys:
            rows.insert(1, self.link("Is eaten by", predators))
        return rows

    def _traits(self, name: str) -> list[Row]:
        species = self.scenario.species[name]
        states = {
            trait: ", ".join(word for table, word in _TABLES.items() if trait in getattr(species, table))
            for trait in TRAITS
        }
        return [
            self.link(label_for(trait), partial(self._trait, name, trait), states[trait] or "▶")
            for trait in sorted(TRAITS, key=lambda trait: not states[trait])
        ]

    def _trait(self, name: str, trait: str) -> list[Row]:
        species = f"species.{name}"

        def has(table: str) -> bool:
            return trait in self.get(f"{species}.{table}")

        def switch(label: str, table: str, first: Any) -> Toggle:
            def flip(wanted: bool) -> None:
                if wanted:
                    self.put(f"{species}.{table}.{trait}", first)
                else:
                    entries = self.get(f"{species}.{table}")
                    self.put(f"{species}.{table}", {each: entries[each] for each in entries if each != trait})
                self.refresh()

            return Toggle(label, partial(has, table), flip, help=describe(Species)[table].help)

        def end(label: str, index: int) -> Row:
            path = f"{species}.vary.{trait}"
            shown = f"{self.get(path)[index]:g}"

            def done(text: str) -> None:
                self.put(path, [text if n == index else old for n, old in enumerate(self.get(path))])

            return Button(label, partial(self.ask_number, label, shown, done), shown)

        value = self.get(f"{species}.{trait}")
        step = round(max(abs(value) / 10, 0.1), 1)
        return [
            switch("Mutates", "mutate", Mutation(step, step)),
            *(self.fields(f"{species}.mutate.{trait}") if has("mutate") else ()),
            switch("Has a cost", "cost", Cost()),
            *(self.fields(f"{species}.cost.{trait}") if has("cost") else ()),
            switch("Founders vary", "vary", (value, value)),
            *((end("Lowest", 0), end("Highest", 1)) if has("vary") else ()),
        ]

    def templates(self) -> list[Row]:
        about = "It starts as a copy, eaten by the same species. Then change what you like."
        species = self.scenario.species
        return [
            Button(
                f"Start from {name}",
                partial(self.ask_name, "species", species, partial(self._add, name)),
                help=about,
            )
            for name in sorted(species, key=lambda name: name not in self.scenario.animals)
        ]

    def _add(self, model: str, name: str) -> None:
        species = self.scenario.species
        keys = [key for key in (*name[:1], *_FREE_KEYS) if key in _FREE_KEYS]
        key = next((key for key in keys if all(each.key != key for each in species.values())), "")
        colour = _NEW_COLOURS[(len(species) + 2) % len(_NEW_COLOURS)]
        copy = replace(species[model], key=key, colour=colour, shape="star", other_shape="star", start=0)
        diets = {
            f"species.{other}.eats": [*each.eats, name]
            for other, each in species.items()
            if model in each.eats
        }
        counters = {"counters": [*self.scenario.counters, name]} if self.scenario.counters else {}
        self.commands.edit({f"species.{name}": copy, **diets, **counters})
        self.commands.state.tool = Tool("place", name)
        self.go_back()
        self.open(label_for(name), partial(self.species, name))
