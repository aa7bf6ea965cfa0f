"""The editor's first page. The others open in its place."""

from functools import partial

from coverdisk.games.ecology.content.plots import Plot
from coverdisk.games.ecology.content.shelf import SCENARIOS
from coverdisk.games.ecology.window.lab.commands import LabCommands
from coverdisk.games.ecology.window.screens.editor.events import EventPages
from coverdisk.games.ecology.window.screens.editor.genes import GenePages
from coverdisk.games.ecology.window.screens.editor.land import LandPages
from coverdisk.games.ecology.window.screens.editor.pages import Page, label_for
from coverdisk.games.ecology.window.screens.editor.species import SpeciesPages
from coverdisk.shell.widgets.prompt import Prompt
from coverdisk.shell.widgets.rows import Button, Row
from coverdisk.shell.widgets.saving import save_under_name


class Editor(Page):
    def __init__(self, commands: LabCommands) -> None:
        session = commands.session
        which = "the world" if len(session.copies) == 1 else f"copy {session.active.letter}"
        super().__init__(commands, f"Edit {which}", self._contents)

    def _contents(self) -> list[Row]:
        commands, pages = self._commands, SpeciesPages(self._commands)
        return [
            *(pages.link(label_for(name), partial(pages.species, name)) for name in pages.scenario.species),
            pages.link(
                "The field", partial(pages.fields, "", ("title", "width", "height", "wraps", "limit"))
            ),
            pages.link("The land", LandPages(commands).grounds),
            pages.link("Genes", GenePages(commands).genes),
            pages.link("Events", EventPages(commands).events),
            pages.link("Make a new species", pages.templates),
            Button("Save as a scenario", self._ask_title, help="It then appears among the other worlds."),
        ]

    def _ask_title(self) -> None:
        offered = f"My {self._commands.world.scenario.title.lower()}"
        about = "It starts with the numbers that are under each species' Key and start."
        self.app.open(Prompt(self.app, "The scenario's name", offered, self._save, help=about, limit=40))

    def _save(self, title: str) -> None:
        from coverdisk.games.ecology.content.scenario_text import commented  # tomlkit is slow to import

        world, picked = self._commands.world, self._commands.state.picked_plots
        # A species made here has no starting number, and would be missing from the scenario.
        unstarted = [name for name in world.scenario.animals if not world.scenario.species[name].start]
        changes: dict[str, object] = {f"species.{name}.start": world.populations[name] for name in unstarted}
        wanted = picked or map(Plot.parse, world.scenario.plots)
        changes["plots"] = [str(plot) for plot in wanted if plot.suits(world.scenario)]
        scenario = world.scenario.changed({"title": title, **changes})
        save_under_name(self.app, SCENARIOS, title, scenario, dumps=commented)
