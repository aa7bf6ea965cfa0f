"""A page of rows beside a table on which bots are playing, so that each change can be seen at once."""

from msgspec.structs import replace
from pygame import FRect

from coverdisk.games.slam.bots.opponent import embody
from coverdisk.games.slam.content.personality import Personality
from coverdisk.games.slam.content.table import Table
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.options import opponent_of, table_of
from coverdisk.games.slam.window.drawing.view import TableView
from coverdisk.games.slam.window.screens.looks import SlamContext, open_picker
from coverdisk.shell import theme
from coverdisk.shell.cabinet import Presentation
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.clock import Ticker
from coverdisk.shell.devices import Event
from coverdisk.shell.widgets.menus import Menu, Rows

SPARRING = "opponent:banker-bill"


class PreviewMenu(Menu):
    """Shows the chosen table and opponent, unless `table` or `rival` is set."""

    def __init__(self, context: SlamContext, title: str, rows: Rows = ()) -> None:
        super().__init__(context.app, title, rows, aside=self._draw_table)
        self.context = context
        self.table: Table | None = None
        self.rival: Personality | None = None
        self._ticker = Ticker(GAME.tick_rate)
        self._area = FRect()
        self._options = context.options
        self._resolved = GAME.resolve(context.options)
        self._set_up(table_of(self._resolved))

    def _set_up(self, table: Table) -> None:
        self._match = GAME.new(replace(self._resolved, table=table), None, [SPARRING])
        self.view = TableView(self._match, Presentation(self.context.options))

    def update(self, seconds: float) -> None:
        options = self.context.options
        if options is not self._options:
            self._options, self._resolved = options, GAME.resolve(options)
        table, rival = self.table or table_of(self._resolved), self.rival or opponent_of(self._resolved)
        if table != self._match.options.table or self._match.outcome:
            self._set_up(table)
        view = self.view
        view.presentation.look, view.presentation.preferences = options, self.app.preferences
        if rival != view.people[1]:
            embody(self._match.seats[1].minds[0], rival)
            view.people[1], view.names[1] = rival, rival.name
        for _ in range(self._ticker.ticks(seconds)):
            self._match.step()
            view.follow()
        view.animate(seconds)

    def update_covered(self, seconds: float) -> None:
        above = self.covered_by
        if all(screen.overlay for screen in above):
            self.update(seconds)

    def handle(self, event: Event) -> None:
        if event.pressed("mouse_right") and self._area.collidepoint(event.position):
            canvas = self.app.display.canvas
            (x, y), corner = canvas.to_pixels(event.position), canvas.pixel_rect(self._area)
            point = self._inset(canvas).to_units((x - corner.x, y - corner.y))
            open_picker(self.context, self.view.colour_at(point), (0, 400))
        else:
            super().handle(event)

    def _inset(self, canvas: Canvas) -> Canvas:
        """Its stage is small, so that the names on the scoreboard can be read."""
        return Canvas(canvas.inset(self._area).surface, (760, 740))

    def _draw_table(self, canvas: Canvas, area: FRect) -> None:
        self._area = area.inflate(-10, -10)
        self.view.draw(self._inset(canvas), self._ticker.blend)
        canvas.box(area, theme.RAISED, 18, outline=7)
