"""The front screen, and the pages that it leads to."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from coverdisk.core.chance import choose_seed
from coverdisk.core.errors import InputError
from coverdisk.games.nibbler.options import WITHOUT_PRECISION, Mode, Options, Rates
from coverdisk.games.nibbler.rules.constants import HEART_RUN, LIVES, MAX_WORTH, RUN_STEP
from coverdisk.games.nibbler.rules.state import State
from coverdisk.games.nibbler.window.screens.play import RiverPlay
from coverdisk.games.nibbler.window.screens.stage_menu import StageMenu, Window
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.screens.briefing import control_rows
from coverdisk.shell.screens.settings import ControlsMenu
from coverdisk.shell.screens.stored_games import Scoreboard, reset_scores_button
from coverdisk.shell.widgets.forms import form
from coverdisk.shell.widgets.menus import Dialog, Menu
from coverdisk.shell.widgets.prompt import Prompt
from coverdisk.shell.widgets.rows import MARGIN, Button, Heading, Note, Picture, Row


class Home(Menu):
    def __init__(self, context: GameContext[Options, State]) -> None:
        super().__init__(context.app, context.game.title, aside=self._draw_aside)
        self.context = context
        self._window = Window(context)

    def rows(self) -> Sequence[Row]:
        context, show = self.context, self.app.open
        return [
            Button(
                "Journey",
                lambda: show(StageMenu(context)),
                "▶",
                help="Stage by stage to the river's source, with three lives.",
            ),
            Button(
                "Classic", partial(self._play, "classic"), help="The original: one rock, one plus, one life."
            ),
            Button(
                "Endless river",
                self._choose_river,
                "▶",
                help="Made from a number that you can share. It keeps getting harder.",
            ),
            *context.form("level"),
            Button(
                "Custom level", lambda: show(Custom(context)), "▶", help="Set the six values for yourself."
            ),
            *context.form("calculator"),
            Button("How to play", lambda: show(instructions(context)), "▶"),
            Button("Scores", self._show_scores, "▶"),
            Button("Controls", lambda: show(ControlsMenu(context)), "▶"),
            reset_scores_button(context),
        ]

    def _play(self, mode: Mode, seed: int | None = None) -> None:
        self.app.open(RiverPlay(self.context, replace(self.context.options, mode=mode), seed))

    def _show_scores(self) -> None:
        level = self.context.options.level
        self.app.open(Scoreboard(self.context, None if level == "custom" else level))

    def _choose_river(self) -> None:
        def swim(text: str) -> None:
            if not text.strip().isdecimal():
                raise InputError("A river's number is made of digits.")
            seed = choose_seed(int(text))
            dialog.close()
            self._play("endless", seed)

        ask = Prompt(
            self.app, "Which river?", "", swim, help="Its number is shown when a game ends.", limit=19
        )
        dialog: Dialog = Dialog(
            self.app,
            "Endless river",
            lambda: [
                Button("A new river", dialog.then(partial(self._play, "endless"))),
                Button("A river by its number…", lambda: self.app.open(ask)),
            ],
        )
        self.app.open(dialog)

    def update(self, seconds: float) -> None:
        self._window.advance(seconds)

    def _draw_aside(self, canvas: Canvas, area: FRect) -> None:
        below = self._window.draw(canvas, area)
        rates = self.context.options.rates
        rows = (
            ("Nibbles swims", f"{rates.x_rate} across, {rates.y_rate} up and down"),
            (
                "Carried downriver",
                f"Nibbles {rates.snake_drift}, rock {rates.rock_drift}, plus {rates.plus_drift}",
            ),
            ("Precision", "Unavailable" if rates.difficulty == WITHOUT_PRECISION else "Available"),
        )
        for line, (label, value) in enumerate(rows):
            y = below.y + 26 + 40 * line
            canvas.text(label, (below.x + 4, y), 23, theme.MUTED)
            canvas.text(value, (below.right - 4, y), 23, anchor="midright")
        credit = f"After {self.context.cabinet.credit}"
        canvas.text(credit, (below.x + 4, below.bottom - 14), theme.SMALL, theme.MUTED)


class Custom(Menu):
    """Changing a value chooses the Custom level."""

    def __init__(self, context: GameContext[Options, State]) -> None:
        super().__init__(context.app, "Custom level")
        self.context = context

    def rows(self) -> Sequence[Row]:
        context = self.context
        defaults = {name: getattr(Options(), name) for name in Rates._fields}
        return [
            *form(
                self.app,
                lambda: context.options,
                lambda changes: context.change({**changes, "level": "custom"}),
                Rates._fields,
            ),
            Button("Restore the defaults", lambda: context.change(defaults)),
            Button(
                "Play",
                lambda: self.app.open(
                    RiverPlay(context, replace(context.options, mode="classic", level="custom"))
                ),
            ),
            Picture("", self._draw_warning, height=70),
        ]

    def _draw_warning(self, canvas: Canvas, area: FRect) -> None:
        if warning := replace(self.context.options, level="custom").warning:
            canvas.text(
                f"Warning: {warning}", (area.x + MARGIN, area.centery), colour=theme.AMBER, fit=area.width
            )


def instructions(context: GameContext[Options, State]) -> Menu:
    rows = [
        Note(
            "The current carries Nibbles, the pluses and the rocks toward the waterfall. Collect the pluses. "
            "Four things cost a life: a rock or log, the waterfall, the shore, and the footbridge at the "
            "top. What you see is what touches, from his nose to the tip of his tail."
        ),
        Note(
            "Precision halves his speed, and not the current's. Hold it, or tap it to slow the next stroke. "
            "Tough, which is difficulty 3, has none."
        ),
        *control_rows(context),
        Heading("Journey and the endless river"),
        Note(
            f"You have {LIVES} lives, and a bubble keeps you safe for a moment after losing one. Every "
            f"{RUN_STEP} pluses in a row raise the worth of the next, up to {MAX_WORTH} points, and "
            f"every {HEART_RUN}th is a heart that gives a life. A miss or a crash ends the run."
        ),
    ]
    return Menu(context.app, "How to play", rows)
