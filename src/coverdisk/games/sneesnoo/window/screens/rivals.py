"""Simulated players in the window: choosing and shaping one, watching it, and racing its ghost."""

from collections.abc import Callable, Mapping, Sequence

from pygame import FRect

from coverdisk.core.options import change
from coverdisk.games.sneesnoo.content.ranks import RANKS
from coverdisk.games.sneesnoo.content.traits import PLAYERS, Traits, bot_name
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.state import State
from coverdisk.games.sneesnoo.window.screens.play import Race, SnakePlay
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.screen import Screen
from coverdisk.shell.screens.preview import PreviewMenu
from coverdisk.shell.widgets.dialogs import Confirm
from coverdisk.shell.widgets.forms import form
from coverdisk.shell.widgets.prompt import Prompt
from coverdisk.shell.widgets.rows import Button, Choice, Row
from coverdisk.shell.widgets.saving import save_under_name


class BotGame(SnakePlay):
    def __init__(self, context: GameContext[Options, State], player: Traits) -> None:
        super().__init__(context, context.game.new(context.options, context.seed, [bot_name(player)]))
        self.player = player

    def again(self) -> Screen:
        return BotGame(self.context, self.player)


def ask_to_save(screen: Screen, player: Traits, saved: Callable[[str], object] = lambda name: None) -> None:
    app = screen.app

    def save(name: str) -> None:
        save_under_name(app, PLAYERS, name, player, saved)

    app.open(Prompt(app, "A name for this player", app.preferences.name, save, limit=40))


class Rivals(PreviewMenu[Options, State]):
    """A simulated player's traits, beside a live game that shows what they do."""

    def __init__(self, context: GameContext[Options, State]) -> None:
        super().__init__(context, "Rivals", width=620)
        self._reshaped: dict[str, Traits] = {}
        """Changes that have not been saved, by the name of the player that they began from."""
        self._choose("casual")

    @property
    def player(self) -> Traits:
        return self._reshaped.get(self.name) or self._loaded

    def rows(self) -> Sequence[Row]:
        app, context = self.app, self.context
        names = dict.fromkeys([*(rank.preset for rank in RANKS), *PLAYERS.paths()])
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
            Button("Save as…", lambda: ask_to_save(self, self.player, self._saved)),
        ]
        for row in rows:
            row.height = 41
        return rows

    def back(self) -> None:
        if self._reshaped:
            text = f"Your changes to {', '.join(self._reshaped)} are not saved."
            self.app.open(Confirm(self.app, "Leave without saving?", text, "Leave", self.close))
        else:
            self.close()

    def _choose(self, name: str) -> None:
        self.name = name  # first, so that the choice can pass over a damaged file
        self._loaded = PLAYERS.load(name)
        self._change({})

    def _change(self, changes: Mapping[str, object]) -> None:
        self._reshaped[self.name] = player = change(self.player, changes)
        if player == self._loaded:
            del self._reshaped[self.name]
        self.preview.show(lambda seed: self.context.game.new(Options(), seed, [bot_name(player)]))

    def _saved(self, name: str) -> None:
        for saved in (self.name, name):
            self._reshaped.pop(saved, None)
        self._choose(name)
        self.refresh()

    def draw_caption(self, canvas: Canvas, area: FRect) -> None:
        words = (
            "In 1987 the author dared programmers to simulate a person playing his game. This player is "
            "built on his model of a human operator. It sees only what you see, sees it late, and taps the "
            "same keys.\n\nTo get one that plays like you, go to Your skill."
        )
        canvas.paragraph(words, (area.x + 10, area.y + 6), area.width - 20, 23, theme.MUTED)
