"""Choosing a skin for Nibbles, from those that the player's stars have opened."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from pygame import FRect

from coverdisk.games.nibbler.options import Options, Skin
from coverdisk.games.nibbler.rules.shapes import Pose
from coverdisk.games.nibbler.rules.state import State
from coverdisk.games.nibbler.saves.progress import SKINS
from coverdisk.games.nibbler.window.drawing import snake
from coverdisk.games.nibbler.window.screens.stage_menu import StarMenu
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.widgets.rows import Button, Heading, Row

_PORTRAIT: Final = (11, 17)  # units of the field


class LooksMenu(StarMenu):
    def __init__(self, context: GameContext[Options, State]) -> None:
        super().__init__(context, "Looks")
        self._time = 0.0

    def rows(self) -> Sequence[Row]:
        how = "Each stage of the Journey has three stars, and counts at the level where you earned most."
        return [
            *(
                Button(skin.capitalize(), partial(self._wear, skin), partial(self._remark, skin), help=how)
                for skin in SKINS
            ),
            Heading("The river"),
            *self.context.form("calculator"),
        ]

    def _remark(self, skin: Skin) -> str:
        if skin == self.context.options.skin:
            return "Worn"
        return "" if skin in self.progress.skins else f"Opens at {SKINS[skin]} stars"

    def _wear(self, skin: Skin) -> None:
        if skin in self.progress.skins:
            self.context.change({"skin": skin})
        else:
            self.app.toasts.show(f"That takes {SKINS[skin]} stars, and you have {self.progress.stars}.")

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._time += 0 if self.app.preferences.reduced_motion else seconds

    def draw_caption(self, canvas: Canvas, area: FRect) -> None:
        """All the skins side by side. Those that are not open are dim."""
        width = area.width / len(SKINS)
        for place, skin in enumerate(SKINS):
            cell = FRect(area.x + place * width, area.y, width, area.height).inflate(-8, 0)
            canvas.box(cell, (30, 104, 152), 14)
            pose = Pose(_PORTRAIT[0] / 2, 3.4, 0, round(400 * self._time) + 70 * place)
            snake.draw(canvas.inset(cell, _PORTRAIT), snake.beads_of(pose), skin, (pose.x, 0))
            if skin not in self.progress.skins:
                canvas.box(cell, (*theme.NIGHT, 150), 14)
            if place == self.list.focus:
                canvas.box(cell, self.app.accent, 14, outline=3)
