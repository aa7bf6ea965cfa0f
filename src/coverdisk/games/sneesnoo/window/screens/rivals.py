"""Simulated players in the window: choosing and shaping one, watching it, and racing its ghost."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pygame import FRect

from coverdisk.core.options import change
from coverdisk.games.sneesnoo.content import traits
from coverdisk.games.sneesnoo.content.traits import PLAYERS, Traits, bot_name
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.state import State
from coverdisk.games.sneesnoo.window.drawing.view import SnakeView
from coverdisk.games.sneesnoo.window.screens.play import SnakePlay
from coverdisk.shell import art, theme
from coverdisk.shell.cabinet import Presentation
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.playback import Demo
from coverdisk.shell.screen import Screen
from coverdisk.shell.widgets.dialogs import Confirm
from coverdisk.shell.widgets.forms import form
from coverdisk.shell.widgets.menus import Menu
from coverdisk.shell.widgets.prompt import Prompt
from coverdisk.shell.widgets.rows import Button, Choice, Row
from coverdisk.store.names import slug


class BotGame(SnakePlay):
    def __init__(self, context: GameContext[Options, State], player: Traits) -> None:
        super().__init__(context, context.game.new(context.options, context.seed, [bot_name(player)]))
        self.player = player

    def again(self) -> Screen:
        return BotGame(self.context, self.player)


class Race(SnakePlay):
    """The ghost plays a game of its own on the same seed, tick for tick beside the player's."""

    def __init__(self, context: GameContext[Options, State], rival: Traits) -> None:
        super().__init__(context, context.game.new(context.options, context.seed))
        self.rival = rival
        self.ghost = context.game.new(self.match.options, self.match.seed, [bot_name(rival)])
        self._show_ghost()

    def again(self) -> Screen:
        return Race(self.context, self.rival)

    def pause_rows(self) -> Sequence[Row]:
        return self.context.form("ghost_snake")

    def tick(self, progress: float) -> None:
        super().tick(progress)
        self.ghost.step()
        self._show_ghost()

    def _show_ghost(self) -> None:
        assert isinstance(self.view, SnakeView)
        self.view.ghost = self.ghost.snapshot()

    def verdict(self) -> tuple[str, str]:
        mine, its, words = self.match.score, self.ghost.score, super().verdict()[1]
        if self.ghost.outcome == "died":
            return f"You outlive the ghost, with {mine:.2f}", words
        ending = "You beat the ghost" if mine > its else "The ghost wins" if mine < its else "A dead heat"
        return f"{ending}: {max(mine, its):.2f} to {min(mine, its):.2f}", words


def ask_to_save(screen: Screen, player: Traits) -> None:
    app = screen.app

    def save(name: str) -> None:
        app.toasts.show(f"Saved among the rivals as {traits.save(name, player)}")

    def named(name: str) -> None:
        name = slug(name)
        if (PLAYERS.folder / f"{name}.toml").exists():
            app.open(
                Confirm(app, "Replace it?", f"There is a {name} already.", "Replace it", lambda: save(name))
            )
        else:
            save(name)

    app.open(Prompt(app, "A name for this player", app.preferences.name, named, limit=40))


class Rivals(Menu):
    """A simulated player's traits, beside a live game that shows what they do."""

    def __init__(self, context: GameContext[Options, State]) -> None:
        super().__init__(context.app, "Rivals", width=620, aside=self._draw_aside)
        self.context = context
        self._choose("casual")

    def rows(self) -> Sequence[Row]:
        app, context = self.app, self.context
        names = dict.fromkeys([*traits.PRESETS, *PLAYERS.paths()])
        titles = {name: name.replace("-", " ").capitalize() for name in names}
        rows = [
            Choice(
                "Player", titles, lambda: self.name, self._choose, help="A preset, or one that you saved."
            ),
            Button(
                "Race its ghost",
                lambda: app.open(Race(context, self.player)),
                help="You meet the same snakes.",
            ),
            Button("Watch it play", lambda: app.open(BotGame(context, self.player))),
            *form(app, lambda: self.player, self._change),
            Button("Save as…", lambda: ask_to_save(self, self.player)),
        ]
        for row in rows:
            row.height = 41
        return rows

    def _choose(self, name: str) -> None:
        self.name = name  # first, so that the choice can pass over a damaged file
        self.player = PLAYERS.load(name)
        self._change({})

    def _change(self, changes: Mapping[str, object]) -> None:
        self.player = change(self.player, changes)
        context, bot = self.context, bot_name(self.player)
        cabinet = replace(context.cabinet, demo=lambda seed: context.game.new(Options(), seed, [bot]))
        self._demo = Demo(cabinet, Presentation(context.options, self.app.preferences))

    def update(self, seconds: float) -> None:
        self._demo.advance(seconds)

    def _draw_aside(self, canvas: Canvas, area: FRect) -> None:
        screen = FRect(
            area.x + 10, area.y + 10, area.width - 20, (area.width - 20) * theme.HEIGHT / theme.WIDTH
        )
        art.panel(canvas, screen.inflate(20, 20))
        self._demo.draw(canvas.inset(screen))
        words = (
            "In 1987 the author dared programmers to simulate a person playing his game. This player is "
            "built on his model of a human operator. It sees only what you see, sees it late, and taps the "
            "same keys.\n\nTo get one that plays like you, go to Your skill."
        )
        canvas.paragraph(words, (screen.x, screen.bottom + 30), screen.width, 23, theme.MUTED)
