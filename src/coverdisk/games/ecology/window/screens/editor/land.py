"""The editor's pages for the field and its kinds of ground."""

import string
from functools import partial

from coverdisk.games.ecology.content.land import Ground, letters_of
from coverdisk.games.ecology.window.screens.editor.pages import Pages, label_for
from coverdisk.shell.widgets.rows import Button, Row


class LandPages(Pages):
    def grounds(self) -> list[Row]:
        grounds = self.scenario.ground
        if not grounds:
            about = "Soil, with sand, water, rock and poison to paint on it."
            return [Button("Give this world land", self._adopt, help=about)]
        return [
            *(self.link(label_for(name), partial(self._ground, name)) for name in grounds),
            Button("Make a new ground", partial(self.ask_name, "ground", grounds, self._add)),
        ]

    def _adopt(self) -> None:
        self.put("ground", self.scenario.palette)
        self.refresh()

    def _ground(self, name: str) -> list[Row]:
        return self.fields(
            f"ground.{name}", ("look", "shade", "fertility", "bars", "harm", "harms", "surveyed")
        )

    def _add(self, name: str) -> None:
        taken = letters_of(self.scenario.ground)
        letter = next(letter for letter in name[0] + string.ascii_lowercase if letter not in taken)
        self.put(f"ground.{name}", Ground(letter=letter, look="grass", shade=0.6))
        self.open(label_for(name), partial(self._ground, name))
