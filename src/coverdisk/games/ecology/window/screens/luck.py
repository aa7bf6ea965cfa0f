"""Was it luck? The repeats as they come in, behind one's own line."""

from collections.abc import Callable, Sequence
from typing import Final

import numpy as np
from pygame import FRect, Surface

from coverdisk.core.errors import InputError, sentence
from coverdisk.games.ecology.lessons import luck
from coverdisk.games.ecology.lessons.luck import Luck, figures
from coverdisk.games.ecology.lessons.measures import Measure
from coverdisk.games.ecology.lessons.repeats import Repeats
from coverdisk.games.ecology.window.lab.session import LabSession
from coverdisk.shell import pixels, theme
from coverdisk.shell.app import App
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.charts import Axes, Range, label
from coverdisk.shell.widgets.menus import Dialog
from coverdisk.shell.widgets.rows import MARGIN, Button, Choice, Note, Picture, Row

_COLOURS: Final = ((86, 180, 233), (255, 150, 60))


class LuckCheck:
    """Repeats what was done in a session. At the end, the session's plots show them, and `found` hears."""

    def __init__(
        self,
        session: LabSession,
        measure: Measure | None = None,
        end: int = 0,
        found: Callable[[Luck], object] = lambda luck: None,
    ) -> None:
        if not session.active.world.tick:
            raise InputError("there is nothing to repeat yet; let the world run first")
        self._session, self.end, self._found = session, end, found
        self._steps = [run.ticks for run in session.work.runs]
        self.repeats = Repeats(session.work.runs)
        self.measure = measure or self.repeats.measures[0]
        self._told = False

    @property
    def is_current(self) -> bool:
        return self._steps == [run.ticks for run in self._session.work.runs] and not self.repeats.failure

    def update(self) -> None:
        if self.repeats.spreads and not self._told:
            self._told = True
            for copy, spreads in zip(self._session.copies, self.repeats.spreads, strict=False):
                copy.repeats = spreads
            self._found(self.repeats.luck(self.measure, self.end))

    def stop(self) -> None:
        self.repeats.stop()


class LuckDialog(Dialog):
    def __init__(self, app: App, check: LuckCheck, names: Sequence[str], *, stops_it: bool = False) -> None:
        """Unless it `stops_it`, the check goes on when the dialog closes."""
        super().__init__(app, "Was it luck?", width=1000)
        self._check, self._names, self._stops_it = check, names, stops_it
        self._measure = check.measure
        self._luck: Luck | None = None
        self._chart: Surface | None = None
        self._shown: object = None

    def rows(self) -> Sequence[Row]:
        repeats, self._chart = self._check.repeats, None
        self._shown = len(repeats.finished), repeats.running
        found = self._luck = repeats.luck(self._measure, self._check.end) if repeats.finished else None
        if repeats.failure:
            words = "", f"The repeats stopped. {sentence(repeats.failure)}"
        elif repeats.running or not found:
            done = f"{len(repeats.finished)} of {repeats.count} done…"
            words = "All that you did is being done again, each time with different luck.", done
        else:
            words = found.finding, f"{found.count} {found.verdict}"
        measures = {each: each.name for each in (self._check.measure, *repeats.measures)}
        stand_in = f" {luck.STAND_IN}" if found and found.stand_in else ""
        return [
            Picture("", self._draw_chart, height=330),
            Note(luck.KEY + stand_in, theme.MUTED, theme.SMALL),
            Note(words[0], size=23),
            Note(words[1], theme.AMBER, 23),
            Button("Close", self.close, height=46),
            Choice("Compare", measures, lambda: self._measure, self._compare, height=46),
        ]

    def _compare(self, measure: Measure) -> None:
        self._measure = measure
        self.refresh()

    def update(self, seconds: float) -> None:
        self._check.update()
        if self._shown != (len(self._check.repeats.finished), self._check.repeats.running):
            self.refresh()

    def leave(self) -> None:
        if self._stops_it:
            self._check.stop()

    def _draw_chart(self, canvas: Canvas, area: FRect) -> None:
        place = canvas.pixel_rect(area)
        if not self._chart or self._chart.size != place.size:
            self._chart = pixels.opaque(place.size)
            self._chart.fill(theme.PANEL)
            if self._luck:
                _paint(Canvas(self._chart, area.size), FRect((0, 0), area.size), self._luck, self._names)
        canvas.surface.blit(self._chart, place)
        if not self._luck and self._check.repeats.running:
            label(canvas, "The plot comes with the first repeat.", area.center, "center")


def _paint(canvas: Canvas, area: FRect, found: Luck, names: Sequence[str]) -> None:
    ticks, right = figures(found.ticks), area.right - MARGIN
    values = figures([value for band in found.bands for value in (*band.own, *band.low, *band.high)])
    up = Range(np.nanmin(values, initial=0), np.nanmax(values, initial=0))
    room = FRect(area.x + 8, area.y + 30, area.width - 24, area.height - 30)
    axes = Axes.within(room, Range(0, ticks[-1], whole=True, exact=True), up, "step")
    copies = list(zip(found.bands, _COLOURS, strict=False))
    for band, colour in sorted(
        copies, key=lambda pair: np.nansum(figures(pair[0].low) - figures(pair[0].high))
    ):
        axes.band(
            canvas, ticks, figures(band.low), figures(band.high), theme.blend(theme.PANEL, colour, 0.25)
        )
    axes.draw(canvas)
    for band, colour in reversed(copies):  # so that their shared past is in A's colour
        axes.line(canvas, ticks, figures(band.median), theme.blend(theme.PANEL, colour, 0.75), 1)
        axes.line(canvas, ticks, figures(band.own), colour, 3)
    for name, colour in reversed(list(zip(names, _COLOURS, strict=False))):
        right = canvas.text(name, (right, area.y + 14), 22, colour, "midright", fit=280).x - 24
    label(canvas, found.measure, (area.x + MARGIN, area.y + 14), "midleft", right - MARGIN)


def ask_luck(app: App, session: LabSession) -> None:
    """For a world that is in no lesson."""
    names = [f"{copy.letter}: {copy.changes}" for copy in session.copies if session.work.fork]
    app.open(LuckDialog(app, LuckCheck(session), names, stops_it=True))
