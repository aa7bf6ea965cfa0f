"""The title screen, and the menu of seven."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from coverdisk.games.sneesnoo.content.ranks import RANKS, RECORD, rank_after, rank_of
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.state import State
from coverdisk.games.sneesnoo.window.drawing import emblem, ladder, scenery
from coverdisk.games.sneesnoo.window.drawing.view import palette_for
from coverdisk.games.sneesnoo.window.screens import pages
from coverdisk.games.sneesnoo.window.screens.contest_list import ContestList
from coverdisk.games.sneesnoo.window.screens.ending import Ending
from coverdisk.games.sneesnoo.window.screens.play import PracticeSetup, RankRace, SnakePlay
from coverdisk.games.sneesnoo.window.screens.rivals import Rivals
from coverdisk.games.sneesnoo.window.screens.skill import SkillScreen
from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.devices import Event, Kind
from coverdisk.shell.preferences import Preferences
from coverdisk.shell.screen import Screen
from coverdisk.shell.screens.compile_wait import compiled_first
from coverdisk.shell.screens.players import ask_for_player
from coverdisk.shell.screens.settings import ControlsMenu
from coverdisk.shell.screens.stored_games import Scoreboard, reset_scores_button
from coverdisk.shell.theme import Face
from coverdisk.shell.widgets.menus import Menu
from coverdisk.shell.widgets.rows import MARGIN, Button, Picture, Row
from coverdisk.store import scores
from coverdisk.store.files import noting_failure


class Title(Screen):
    def __init__(self, context: GameContext[Options, State]) -> None:
        super().__init__(context.app)
        self.context = context
        self._time = 0.0

    def handle(self, event: Event) -> None:
        if event.kind is Kind.PRESS and not event.repeat:
            self.close()

    def update(self, seconds: float) -> None:
        self._time += seconds

    def draw(self, canvas: Canvas) -> None:
        palette = palette_for(self.context.presentation)
        canvas.backdrop(scenery.paint_forest, palette)
        left = 640 - canvas.text_width("SneeSnoo Snake", 112, Face.DISPLAY) / 2
        for word, colour in (("Snee", palette.snee), ("Snoo", palette.snoo), (" Snake", palette.body)):
            canvas.text(word, (left + 3, 157), 112, (0, 0, 0, 170), face=Face.DISPLAY)
            left = canvas.text(word, (left, 150), 112, colour, face=Face.DISPLAY).right
        emblem.draw(canvas, self.context.presentation, (640, 420), 138, self._time)
        canvas.text(f"After {self.context.cabinet.credit}", (640, 640), anchor="center", face=Face.TEXT)
        canvas.text("Press any key", (640, 757), theme.LARGE, anchor="center", face=Face.DISPLAY)


def _draw_rule(canvas: Canvas, area: FRect) -> None:
    canvas.box((area.x + MARGIN, area.centery - 1, area.width - 2 * MARGIN, 2), theme.LINE)


class SnakeHome(Menu):
    """The original's seven items, with the focus on Play, beside the player's best and the ladder."""

    def __init__(self, context: GameContext[Options, State]) -> None:
        super().__init__(context.app, context.game.title, aside=self._draw_aside)
        self.context = context
        self.best: scores.Entry | None = None
        self._time = 0.0
        self._greeted = context.direct
        self.list.focus = 3

    def enter(self) -> None:
        with noting_failure():
            self.best = scores.best(
                self.context.game.name, self.context.options.board, self.app.preferences.name
            )
        super().enter()
        if not self._greeted:
            self._greeted = True
            self.app.open(Title(self.context))

    def rows(self) -> Sequence[Row]:
        context, show = self.context, self.app.open
        items = {
            "Title screen": lambda: show(Title(context)),
            "Instructions": lambda: show(pages.instructions(context)),
            "Further information": lambda: show(pages.further_information(context)),
            "Play": lambda: show(SnakePlay(context)),
            "Options": lambda: show(Menu(self.app, "Options", self._options)),
            "Scores": lambda: show(Scoreboard(context, context.options.board)),
            "Exit": self.close,
        }
        numbered = [
            Button(label, action, shortcut=str(n), height=62 if label == "Play" else 45)
            for n, (label, action) in enumerate(items.items(), 1)
        ]
        if not context.options.standard:
            numbered[3].value, numbered[3].help = "unranked", "A rule has been changed under Options."
        more = (
            ("Practice", PracticeSetup, "Play at a fixed DELAY, with the strike zone on show."),
            ("Rivals", Rivals, "Shape a simulated person, watch it play, or race its ghost."),
            (
                "Your skill",
                compiled_first(SkillScreen),
                "Your progress, advice, and measurements of how you track.",
            ),
            ("Contests", ContestList, "Take turns at this machine, or qualify by post."),
        )
        return [
            *numbered,
            Picture("", _draw_rule, height=16),
            self._goal(),
            *(
                Button(label, partial(self._open, screen), "▶", help=about, height=45)
                for label, screen, about in more
            ),
        ]

    def _goal(self) -> Button:
        best, show = self.best, self.app.open
        if best and best.score >= RECORD:
            return Button("See your ending", lambda: show(Ending(self.context, best)), height=45)
        rank = rank_after(best.score if best else 0) or RANKS[-1]
        return Button(
            f"Race the {rank.title} ghost",
            lambda: show(RankRace(self.context, rank)),
            key="letter_g",
            help=f"It will score {rank.mark:.2f}. Score as much in any ranked game to earn its rank.",
            height=45,
        )

    def _open(self, screen: Callable[[GameContext[Options, State]], Screen]) -> None:
        self.app.open(screen(self.context))

    def _options(self) -> Sequence[Row]:
        context = self.context
        return [
            Button("Who is playing", lambda: ask_for_player(self.app), self.app.preferences.name),
            *context.form("sound", "colour", "mouse", "repeat_after", "repeat_every"),
            Button("Controls", lambda: self.app.open(ControlsMenu(context)), "▶"),
            Button("Every option", lambda: self.app.open(Menu(self.app, "Every option", context.form)), "▶"),
            reset_scores_button(context),
        ]

    def update(self, seconds: float) -> None:
        self._time += seconds

    def _draw_aside(self, canvas: Canvas, area: FRect) -> None:
        art.panel(canvas, area)
        best, left = self.best.score if self.best else 0.0, area.x + 32
        emblem.draw(canvas, self.context.presentation, (area.right - 116, area.y + 108), 72, self._time)
        whose = "Your best" + " with the mouse" * self.context.options.mouse
        if (name := self.app.preferences.name) != Preferences().name:
            whose += f", {name}"
        canvas.text(whose, (left, area.y + 44), colour=theme.MUTED, fit=area.width - 250)
        canvas.text(f"{best:.2f}", (left, area.y + 108), 88, self.app.accent, face=Face.DISPLAY)
        rank = rank_of(best)
        canvas.text(f"Rank: {rank.title}" if rank else "No rank yet", (left, area.y + 176), theme.LARGE)
        rungs = FRect(area.x + 16, area.y + 220, area.width - 32, area.height - 236)
        ladder.draw_upright(canvas, rungs, best, self.app.accent)
