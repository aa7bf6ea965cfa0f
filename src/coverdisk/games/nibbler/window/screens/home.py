"""The front screen, and the pages that it leads to."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from pygame import FRect

from coverdisk.core.chance import choose_seed
from coverdisk.core.errors import InputError
from coverdisk.core.rulebook import Played
from coverdisk.games.nibbler.content import stages
from coverdisk.games.nibbler.game import GAME
from coverdisk.games.nibbler.options import Mode, Options, Rates, resolve
from coverdisk.games.nibbler.rules.constants import HEART_RUN, LIVES, MAX_WORTH, RUN_STEP
from coverdisk.games.nibbler.rules.state import State
from coverdisk.games.nibbler.window.screens.looks import LooksMenu
from coverdisk.games.nibbler.window.screens.play import RiverPlay, play_stage
from coverdisk.games.nibbler.window.screens.stage_menu import StageMenu, StarMenu
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.screens.briefing import control_rows
from coverdisk.shell.screens.settings import ControlsMenu
from coverdisk.shell.screens.stored_games import Scoreboard, reset_scores_button, score_text
from coverdisk.shell.theme import Face
from coverdisk.shell.widgets.forms import form
from coverdisk.shell.widgets.menus import Dialog, Menu
from coverdisk.shell.widgets.prompt import NumberPrompt
from coverdisk.shell.widgets.rows import MARGIN, Button, Heading, Note, Picture, Row
from coverdisk.store import scores
from coverdisk.store.files import noting_failure
from coverdisk.store.scores import Entry


class Home(StarMenu):
    def __init__(self, context: GameContext[Options, State]) -> None:
        super().__init__(context, context.game.title)
        self.bests: dict[str, Entry | None] = {}

    def rows(self) -> Sequence[Row]:
        context, show = self.context, self.app.open
        journey = list(stages.journey().items())
        number = self.progress.cleared % len(journey)
        name, stage = journey[number]
        self._look_up_bests()
        return [
            Button(
                "Play",
                partial(play_stage, context, name),
                f"{number + 1}  {stage.name}",
                help="The Journey: stage by stage to the river's source, with three lives.",
            ),
            Button(
                "Journey", lambda: show(StageMenu(context)), "▶", help="Choose a stage, or make your own."
            ),
            Button(
                "River of the day",
                partial(self._play, "endless", day="today"),
                help="An endless river that is the same for everyone today.",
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
            *form(self.app, lambda: context.options, self._change_level, ["level"]),
            Button(
                "Looks", lambda: show(LooksMenu(context)), "▶", help="Your stars open new looks for Nibbles."
            ),
            Button("Scores", lambda: show(Scoreboard(context, self._board("journey"))), "▶"),
            Button("How to play", lambda: show(instructions(context)), "▶"),
            Button(
                "Options",
                lambda: show(options_menu(context)),
                "▶",
                help="The Custom level, and the controls.",
            ),
        ]

    def _play(self, mode: Mode, seed: int | None = None, day: str = "") -> None:
        self.app.open(RiverPlay(self.context, replace(self.context.options, mode=mode, day=day), seed))

    def _change_level(self, changes: Mapping[str, Any]) -> None:
        self.context.change(changes)
        self._look_up_bests()

    def _board(self, mode: Mode, day: str = "") -> str | None:
        route = tuple(stages.journey().values())
        options = resolve(Options(mode, self.context.options.level, day=day, route=route))
        return GAME.board(Played(options, [None], ""))

    def _look_up_bests(self) -> None:
        boards = {
            "Journey": self._board("journey"),
            "River of the day": self._board("endless", "today"),
            "Classic": self._board("classic"),
            "Endless river": self._board("endless"),
        }
        name = self.app.preferences.name[: scores.MAX_NAME]
        with noting_failure():
            self.bests = {
                title: scores.best(GAME.name, board, name) for title, board in boards.items() if board
            }

    def _choose_river(self) -> None:
        def swim(text: str) -> None:
            if not text.strip().isdecimal():
                raise InputError("A river's number is made of digits.")
            seed = choose_seed(int(text))
            dialog.close()
            self._play("endless", seed)

        ask = NumberPrompt(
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

    def draw_caption(self, canvas: Canvas, area: FRect) -> None:
        level = self.context.options.level.capitalize()
        title = f"Your best on {level}" if self.bests else "Custom is not ranked"
        canvas.text(title, (area.x + 4, area.y + 18), 27, self.app.accent, face=Face.DISPLAY)
        width = area.width / 4
        for place, (mode, best) in enumerate(self.bests.items()):
            tile = FRect(area.x + place * width, area.y + 44, width, 94).inflate(-8, 0)
            canvas.box(tile, theme.RAISED, 12)
            figure, ink = (score_text(best), theme.PAPER) if best else ("–", theme.MUTED)
            canvas.text(figure, (tile.centerx, tile.y + 34), 40, ink, "center", Face.DISPLAY, tile.width - 12)
            canvas.text(
                mode, (tile.centerx, tile.y + 73), theme.SMALL, theme.MUTED, "center", fit=tile.width - 8
            )
        credit = f"After {self.context.cabinet.credit}"
        canvas.text(credit, (area.x + 4, area.bottom - 14), theme.SMALL, theme.MUTED)


def options_menu(context: GameContext[Options, State]) -> Dialog:
    show = context.app.open
    rows = [
        Button(
            "Custom level",
            lambda: show(Custom(context)),
            "▶",
            help="Set the speeds for yourself. It is not ranked.",
        ),
        Button("Controls", lambda: show(ControlsMenu(context)), "▶"),
        reset_scores_button(context),
    ]
    return Dialog(context.app, "Options", rows)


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
            "Keep the whole of him clear of rocks, logs, the waterfall, the shore and the footbridge."
        ),
        Note("Precision halves his speed, and not the current's. Hold it, or tap it. Tough turns it off."),
        *control_rows(context),
        Heading("Journey and the endless river"),
        Note(
            f"You have {LIVES} lives, and a bubble keeps you safe for a moment after losing one. Every "
            f"{RUN_STEP} pluses in a row raise the worth of the next, up to {MAX_WORTH} points, and "
            f"every {HEART_RUN}th is a heart that gives a life. A miss or a crash ends the run."
        ),
        Note(
            "The heron strikes where its red ring closes. A log jam breaks a row at a time, and each row has "
            "a gap. On the last climb, shelter from each flood behind a boulder."
        ),
    ]
    return Menu(context.app, "How to play", rows)
