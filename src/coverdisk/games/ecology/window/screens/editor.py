"""Editing a world as it runs: any parameter, and new species. Each change is a step of the run."""

import string
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Final

from msgspec.structs import replace

from coverdisk.core.errors import InputError
from coverdisk.core.options import Schema, change, describe, snake_case
from coverdisk.games.ecology.content.plots import words_for
from coverdisk.games.ecology.content.scenario import SCENARIOS, Scenario
from coverdisk.games.ecology.content.species import TRAITS, Cost, Mutation, Species
from coverdisk.games.ecology.game import Action
from coverdisk.games.ecology.window.lab.commands import Commands
from coverdisk.games.ecology.window.lab.state import Tool
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.widgets.forms import form
from coverdisk.shell.widgets.menus import Dialog
from coverdisk.shell.widgets.prompt import NumberPrompt, Prompt
from coverdisk.shell.widgets.rows import Button, Choice, Row, Toggle
from coverdisk.shell.widgets.saving import save_under_name

SECTIONS: Final = {
    "Food and fear": "eats meal meal_share rest digestion sight fears fear",
    "Body": "birth_size full_size density hunger starve_below lifespan shade camouflage resistance",
    "Movement": "speed acceleration wander confined",
    "Breeding": "breed_above breed_cost pays_birth_size breed_every breed_rest territory crowd",
    "Mating": "maturity litter pairs mate_within mate_like suitors",
    "Young": "young ring turn scatter throw carry flight root_beside root_beyond root_clear",
    "Looks and forms": "colour shape tint spin other_shape other_share other_rest switch",
    "Key and start": "key start start_near start_on start_age",
}
_WIDTH: Final = 560
_ROW: Final = 48
_FREE_KEYS: Final = "nijmoqvxyz"  # letters that the laboratory does not use
_NEW_COLOURS: Final = ((245, 235, 90), (90, 235, 235), (255, 140, 200), (240, 240, 240))


class _Page(Dialog):
    """It stands to one side, so that the world and its plots can be watched as they change."""

    def __init__(self, commands: Commands, title: str, rows: Callable[[], Sequence[Row]]) -> None:
        covers_b = commands.session.active is not commands.session.copies[-1]
        at = (theme.WIDTH if covers_b else 0, theme.HEIGHT / 2)
        super().__init__(commands.app, title, rows, width=_WIDTH, at=at, dim=False)
        self.commands = commands

    def rows(self) -> Sequence[Row]:
        rows = super().rows()
        for row in rows:
            row.height = _ROW
        return rows

    def interrupt(self) -> None:
        self.commands.session.paused = True

    def draw(self, canvas: Canvas) -> None:
        if self.on_top:
            super().draw(canvas)


class Editor(_Page):
    """The first page. The others open in its place."""

    def __init__(self, commands: Commands) -> None:
        session = commands.session
        which = "the world" if len(session.copies) == 1 else f"copy {session.active.letter}"
        super().__init__(commands, f"Edit {which}", self._contents)

    @property
    def scenario(self) -> Scenario:
        return self.commands.world.scenario

    def apply(self, changes: Mapping[str, Any]) -> None:
        self.commands.edit(changes)

    def _contents(self) -> list[Row]:
        field = ("title", "width", "height", "wraps", "limit")
        return [
            *(self._link(name.capitalize(), partial(self._species, name)) for name in self.scenario.species),
            self._link("The field", lambda: self._form(lambda: self.scenario, self.apply, field)),
            self._link("Make a new species", self._templates),
            Button("Save as a scenario", self._ask_title, help="It then appears among the worlds to start."),
        ]

    def _link(
        self, title: str, rows: Callable[[], Sequence[Row]], value: Any = "▶", about: str = ""
    ) -> Button:
        return Button(title, partial(self._open, title, rows), value, help=about)

    def _open(self, title: str, rows: Callable[[], Sequence[Row]]) -> None:
        self.app.open(_Page(self.commands, title, rows))

    def _form(self, values: Callable[[], Schema], apply: Any, keys: Sequence[str] | None = None) -> list[Row]:
        return form(self.app, values, apply, keys)

    def _species(self, name: str) -> list[Row]:
        commands, kind = self.commands, self.scenario.kind(name)
        return [
            *(
                self._link(title, partial(self._section, name, keys.split()))
                for title, keys in SECTIONS.items()
            ),
            self._link(
                "Evolution", partial(self._traits, name), about="Which traits mutate, and what each costs."
            ),
            Button(
                "Place one",
                partial(commands.place, name),
                lambda: f"{commands.world.populations[name]:,} alive",
            ),
            Button("Remove them all", lambda: commands.act(action=Action.CULL, which=kind)),
        ]

    def _section(self, name: str, keys: list[str]) -> list[Row]:
        return [row for key in keys for row in self._rows_for(name, key)]

    def _rows_for(self, name: str, key: str) -> list[Row]:
        option, names = describe(Species)[key], list(self.scenario.species)

        def get() -> Any:
            return getattr(self.scenario.species[name], key)

        def put(changes: Mapping[str, Any]) -> None:
            self.apply({f"species.{name}.{each}": value for each, value in changes.items()})

        if isinstance(get(), tuple) and key != "colour":
            members = self.scenario.ground if key == "start_on" else names

            def toggles() -> list[Row]:
                return [self._membership(other.capitalize(), name, key, other) for other in members]

            def predators() -> list[Row]:
                return [self._membership(other.capitalize(), other, "eats", name) for other in names]

            link = self._link(option.label, toggles, lambda: ", ".join(get()) or "nothing", option.help)
            return [link, self._link("Is eaten by", predators)] if key == "eats" else [link]
        words = {
            "young": names,
            "start_near": names,
            "tint": TRAITS,
            "mate_like": TRAITS,
            "key": string.ascii_lowercase,
        }
        if key not in words:
            return self._form(lambda: self.scenario.species[name], put, [key])
        taken = {"k", *(each.key for other, each in self.scenario.species.items() if other != name)}
        choices = {"": "–"} | {
            word: words_for(word) for word in words[key] if key != "key" or word not in taken
        }
        return [Choice(option.label, choices, get, lambda value: put({key: value}), help=option.help)]

    def _membership(self, label: str, name: str, key: str, member: str) -> Toggle:
        """Whether `member` is in one of the lists of species `name`."""

        def members() -> Any:
            return getattr(self.scenario.species[name], key)

        def put(wanted: bool) -> None:
            others = [each for each in members() if each != member]
            self.apply({f"species.{name}.{key}": [*others, member] if wanted else others})

        return Toggle(label, lambda: member in members(), put)

    def _traits(self, name: str) -> list[Row]:
        species = self.scenario.species[name]
        tables: dict[str, Mapping[str, object]] = {
            "mutates": species.mutate,
            "varies": species.vary,
            "costs": species.cost,
        }
        states = {trait: ", ".join(word for word in tables if trait in tables[word]) for trait in TRAITS}
        return [
            self._link(words_for(trait).capitalize(), partial(self._trait, name, trait), states[trait] or "▶")
            for trait in sorted(TRAITS, key=lambda trait: not states[trait])
        ]

    def _trait(self, name: str, trait: str) -> list[Row]:
        def entry(table: str) -> Any:
            return getattr(self.scenario.species[name], table).get(trait)

        def put(table: str, value: Any) -> None:
            if value is None:
                kept = {t: v for t, v in getattr(self.scenario.species[name], table).items() if t != trait}
                self.apply({f"species.{name}.{table}": kept})
            else:
                self.apply({f"species.{name}.{table}.{trait}": value})

        def switch(label: str, table: str, first: Any) -> Toggle:
            def flip(wanted: bool) -> None:
                put(table, first if wanted else None)
                page = self.covered_by[-1]
                assert isinstance(page, Dialog)
                page.refresh()

            return Toggle(label, lambda: entry(table) is not None, flip, help=describe(Species)[table].help)

        def fields(table: str) -> list[Row]:
            if entry(table) is None:
                return []
            return self._form(
                partial(entry, table), lambda changes: put(table, change(entry(table), changes))
            )

        def end(label: str, index: int) -> Row:
            def done(text: str) -> None:
                put("vary", [text if n == index else old for n, old in enumerate(entry("vary"))])

            def shown() -> str:
                return f"{entry('vary')[index]:g}"

            return Button(label, lambda: self.app.open(NumberPrompt(self.app, label, shown(), done)), shown)

        value = getattr(self.scenario.species[name], trait)
        step = round(max(abs(value) / 10, 0.1), 1)
        return [
            switch("Mutates", "mutate", Mutation(step, step)),
            *fields("mutate"),
            switch("Has a cost", "cost", Cost()),
            *fields("cost"),
            switch("Founders vary", "vary", (value, value)),
            *((end("Lowest", 0), end("Highest", 1)) if entry("vary") else ()),
        ]

    def _templates(self) -> list[Row]:
        def ask(model: str) -> None:
            self.app.open(
                Prompt(self.app, "Its name", "", partial(self._add, model), help="One word.", limit=24)
            )

        about = "It starts as a copy, eaten by the same species. Then change what you like."
        models = sorted(self.scenario.species, key=lambda name: name not in self.scenario.animals)
        return [Button(f"Start from {name}", partial(ask, name), help=about) for name in models]

    def _add(self, model: str, typed: str) -> None:
        name, species = snake_case(typed), self.scenario.species
        if name in species:
            raise InputError(f"there is a {name} already")
        keys = [key for key in (*name[:1], *_FREE_KEYS) if key in _FREE_KEYS]
        key = next((key for key in keys if all(each.key != key for each in species.values())), "")
        colour = _NEW_COLOURS[(len(species) + 2) % len(_NEW_COLOURS)]
        copy = replace(species[model], key=key, colour=colour, shape="star", other_shape="star", start=0)
        Scenario(species={**species, name: copy}, limit=self.scenario.limit)  # a dot in a name is no path
        diets = {
            f"species.{other}.eats": [*each.eats, name]
            for other, each in species.items()
            if model in each.eats
        }
        self.apply({f"species.{name}": copy, **diets})
        self.commands.state.tool = Tool("place", name)
        self.uncover()
        self._open(name.capitalize(), partial(self._species, name))

    def _ask_title(self) -> None:
        about = "It starts with the numbers that are under each species' Key and start."
        self.app.open(
            Prompt(
                self.app,
                "The scenario's name",
                f"My {self.scenario.title.lower()}",
                self._save,
                help=about,
                limit=40,
            )
        )

    def _save(self, title: str) -> None:
        from coverdisk.games.ecology.content.scenario_text import commented  # tomlkit is slow to import

        populations = self.commands.world.populations
        # A species made here has no starting number, and would be missing from the scenario.
        starts = {
            f"{n}.start": populations[n] for n in self.scenario.animals if not self.scenario.species[n].start
        }
        scenario = self.scenario.changed({"title": title, **starts})
        save_under_name(self.app, SCENARIOS, title, scenario, dumps=commented)
