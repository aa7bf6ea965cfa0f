"""A match that bots play beside a menu, so that each choice can be seen at once."""

from typing import Any, Generic

from pygame import FRect

from coverdisk.core.errors import InputError, sentence
from coverdisk.core.game import OptionsT, StateT
from coverdisk.shell import art, theme
from coverdisk.shell.cabinet import Presentation
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.context import GameContext
from coverdisk.shell.playback import Demo, NewMatch
from coverdisk.shell.widgets.menus import Menu, Rows

_SETTLING = 0.15  # seconds for which a choice must stand, so that scrolling past many stays quick
_BORDER = 8


class Preview:
    """Plays the cabinet's demonstration until it is told to `show` another match.

    It follows the context's personal options. Its view is laid out on a `stage` of that many units.
    """

    def __init__(self, context: GameContext[Any, Any], stage: Point = (theme.WIDTH, theme.HEIGHT)) -> None:
        self.demo: Demo | None = None
        """What is playing now, with its `match` and `view`."""
        self._context, self._stage = context, stage
        self._presentation = Presentation(context.options)
        self._wanted: NewMatch | None = context.cabinet.demo
        self._wait = 0.0
        self._problem = ""
        self._picture = FRect()

    def show(self, new_match: NewMatch) -> None:
        """Change to the matches that `new_match(seed)` makes. An `InputError` from it shows in the frame."""
        self._wanted, self._wait = new_match, _SETTLING if self.demo or self._problem else 0

    def update(self, seconds: float) -> None:
        self._presentation.look = self._context.options
        self._presentation.preferences = self._context.app.preferences
        self._wait -= seconds
        try:
            if self._wanted and self._wait <= 0 and self._context.compiler.poll():
                wanted, self._wanted, self._problem = self._wanted, None, ""
                self.demo = Demo(self._context.cabinet, self._presentation, wanted)
            if self.demo:
                self.demo.advance(seconds)
        except InputError as error:
            self.demo, self._problem = None, sentence(error)

    def draw(self, canvas: Canvas, area: FRect) -> FRect:
        """Draw it in a frame at the top of `area`. Returns the part of `area` that is left below."""
        height = (area.width - 2 * _BORDER) * self._stage[1] / self._stage[0] + 2 * _BORDER
        frame = FRect(area.topleft, (area.width, min(height, area.height)))
        art.panel(canvas, frame, theme.RAISED, 14)
        self._picture = frame.inflate(-2 * _BORDER, -2 * _BORDER)
        if self.demo:
            self.demo.draw(canvas.inset(self._picture, self._stage))
        elif not self._problem:
            art.poster(canvas, self._picture, self._context.cabinet.poster)
        else:
            with canvas.clipped(self._picture):
                canvas.paragraph(self._problem, frame.move(24, 20).topleft, frame.width - 48, 23, theme.AMBER)
        return FRect(area.x, frame.bottom + 14, area.width, area.bottom - frame.bottom - 14)

    def point_at(self, position: Point) -> Point | None:
        """The point of the view's own stage that lies under `position`, if the picture does."""
        if not self._picture.collidepoint(position):
            return None
        canvas = self._context.app.display.canvas
        (x, y), corner = canvas.to_pixels(position), canvas.pixel_rect(self._picture)
        return canvas.inset(self._picture, self._stage).to_units((x - corner.x, y - corner.y))


class PreviewMenu(Menu, Generic[OptionsT, StateT]):
    """A page of rows beside a preview, which plays on under a dialog."""

    def __init__(
        self,
        context: GameContext[OptionsT, StateT],
        title: str,
        rows: Rows = (),
        *,
        width: float | None = None,
        stage: Point = (theme.WIDTH, theme.HEIGHT),
    ) -> None:
        super().__init__(context.app, title, rows, width=width, aside=self._draw_aside)
        self.context = context
        self.preview = Preview(context, stage)

    def update(self, seconds: float) -> None:
        self.preview.update(seconds)

    def update_covered(self, seconds: float) -> None:
        if all(screen.overlay for screen in self.covered_by):
            self.update(seconds)

    def draw_caption(self, canvas: Canvas, area: FRect) -> None:
        """Fill the space below the preview."""

    def _draw_aside(self, canvas: Canvas, area: FRect) -> None:
        self.draw_caption(canvas, self.preview.draw(canvas, area))
