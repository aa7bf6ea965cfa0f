"""Choosing the ground to paint, and the size of the brush."""

from collections.abc import Sequence
from functools import partial

from coverdisk.games.ecology.content.land import Ground
from coverdisk.games.ecology.content.plots import words_for
from coverdisk.games.ecology.window.drawing.ground import colour_of
from coverdisk.games.ecology.window.lab.commands import LabCommands
from coverdisk.games.ecology.window.lab.state import Focus, Tool
from coverdisk.shell.widgets.menus import Dialog
from coverdisk.shell.widgets.rows import Row, Slider, Swatch


class BrushChooser(Dialog):
    def __init__(self, commands: LabCommands) -> None:
        super().__init__(commands.app, "Paint the ground", width=620)
        self._state = commands.state

    def rows(self) -> Sequence[Row]:
        state = self._state
        grounds = [
            Swatch(
                words_for(name).capitalize(),
                partial(colour_of, ground),
                self.then(partial(self._take, name)),
                help=_about(ground),
            )
            for name, ground in state.world.scenario.palette.items()
        ]
        resize, about = partial(setattr, state, "brush"), "Edit, The land, changes a ground or adds one."
        return [*grounds, Slider("Size of the brush", 5, 150, lambda: state.brush, resize, 5, help=about)]

    def _take(self, ground: str) -> None:
        self._state.tool, self._state.focus = Tool("paint", ground), Focus.FIELD
        self._state.crosshair = self.app.devices.using_pad or not self.app.devices.held("mouse_left")


def _about(ground: Ground) -> str:
    facts = [
        f"Shade {ground.shade:g}.",
        f"Bars {', '.join(ground.bars)}." if ground.bars else "",
        f"Grows {ground.fertility:.0%} of the food." if ground.fertility < 1 else "",
        f"Kills with a chance of {ground.harm:g} a step." if ground.harm else "",
    ]
    return " ".join(filter(None, facts))
