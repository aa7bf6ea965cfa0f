"""A page of rows beside a table on which bots are playing, so that each change can be seen at once."""

from collections.abc import Callable

from pygame import FRect

from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.options import Options
from coverdisk.games.slam.rules.state import State
from coverdisk.games.slam.window.drawing.view import TableView
from coverdisk.games.slam.window.screens.looks import SlamContext, pick_colour
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.devices import Event
from coverdisk.shell.screens.preview import PreviewMenu
from coverdisk.shell.widgets.menus import Rows

SPARRING = "human:skilled"


class MenuBesideTable(PreviewMenu[Options, State]):
    """It shows a game of free play, until it is told to `show` another."""

    def __init__(self, context: SlamContext, title: str, rows: Rows = ()) -> None:
        super().__init__(context, title, rows, stage=(860, 660))
        self.caption = ""
        self.show(lambda: context.options)

    def show(self, options: Callable[[], Options]) -> None:
        """`options` is called only if the choice stands for a moment, so it may read files."""
        self.preview.show(lambda seed: GAME.new(options(), seed, [SPARRING]))

    def handle(self, event: Event) -> None:
        view = self.preview.demo.view if self.preview.demo else None
        point = self.preview.point_at(event.position) if event.pressed("mouse_right") else None
        if point and isinstance(view, TableView):
            pick_colour(self.context, view, point, (0, 400))
        else:
            super().handle(event)

    def draw_caption(self, canvas: Canvas, area: FRect) -> None:
        with canvas.clipped(area):
            canvas.paragraph(self.caption, (area.x + 8, area.y), area.width - 16, 23, theme.PAPER)
