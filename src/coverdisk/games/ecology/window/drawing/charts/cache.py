"""The plots' pictures, kept from frame to frame, and the read-outs that are drawn over them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Final

import numpy as np
import pygame
from pygame import FRect, Surface

from coverdisk.games.ecology.content.plots import Plot
from coverdisk.games.ecology.window.drawing.charts import bars, lines
from coverdisk.games.ecology.window.drawing.charts.plotted import PlottedWorld, Samples
from coverdisk.shell import pixels, theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.charts import label

_REDRAW_AFTER: Final = 0.15  # seconds
_PAINTERS: Final = {
    "populations": lines.populations,
    "trait": lines.average,
    "alleles": lines.compared,
    "genotypes": lines.compared,
    "chase": lines.chase,
    "histogram": bars.histogram,
    "phenotypes": bars.phenotype_counts,
    "deaths": bars.deaths,
}


@dataclass
class _Drawn:
    picture: Surface
    what: object
    """When this changes, the picture is wrong."""
    figures: object = None
    """When this changes, the picture is only behind."""
    time: float = 0
    samples: Samples | None = None

    def paint(self, plot: Plot, area: FRect, plotted: PlottedWorld, time: float) -> None:
        canvas, card = Canvas(self.picture, area.size), FRect((0, 0), area.size).inflate(-8, -6)
        self.picture.fill(theme.NIGHT)
        pygame.draw.rect(self.picture, theme.PANEL, canvas.pixel_rect(card), 0, canvas.whole(10))
        self.figures, self.time = _figures(plot, plotted), time
        if samples := _draw(canvas, card, plot, plotted):
            samples = replace(samples, axes=replace(samples.axes, box=samples.axes.box.move(area.topleft)))
        self.samples = samples if samples and len(samples.x) else None


def _draw(canvas: Canvas, area: FRect, plot: Plot, plotted: PlottedWorld) -> Samples | None:
    canvas.text(plot.title, (area.x + 12, area.y + 17), 21, fit=area.width - 50)
    canvas.polygon(
        [(area.right - 20 + x, area.y + 17 + y) for x, y in ((-6, -3), (6, -3), (0, 5))], theme.MUTED
    )
    room = FRect(area.x, area.y + 28, area.width, area.height - 28)
    if (samples := _PAINTERS[plot.kind](canvas, room, plot, plotted)) is None:
        label(canvas, "Nothing to show here", room.center, "center")
    return samples


def _figures(plot: Plot, plotted: PlottedWorld) -> object:
    latest = [peer.history.rows[-1:].tobytes() for peer in plotted.peers]
    living = [
        (peer.tick, len(peer.creatures)) for peer in plotted.peers if plot.kind in ("histogram", "phenotypes")
    ]
    return latest, living, plotted.events[-2:], id(plotted.repeats)


class ChartCache:
    """It brings at most one picture up to date in a frame. A chart is known by its area."""

    def __init__(self) -> None:
        self._drawn: dict[tuple[float, ...], _Drawn] = {}

    def draw(self, canvas: Canvas, wanted: Iterable[tuple[Plot, FRect, PlottedWorld]], time: float) -> None:
        kept, self._drawn, behind = self._drawn, {}, []
        for plot, area, plotted in wanted:
            place = canvas.pixel_rect(area)
            what = (plot, plotted.world, place, plotted.lately, plotted.colours)
            drawn = kept.get(tuple(area))
            if drawn is None or drawn.what != what:
                drawn = _Drawn(pixels.opaque(place.size), what)
                drawn.paint(plot, area, plotted, time)
            elif abs(time - drawn.time) > _REDRAW_AFTER and drawn.figures != _figures(plot, plotted):
                behind.append((drawn, plot, area, plotted))
            self._drawn[tuple(area)] = drawn
            canvas.surface.blit(drawn.picture, place)
        if behind:
            drawn, plot, area, plotted = min(behind, key=lambda job: job[0].time)
            drawn.paint(plot, area, plotted, time)

    def samples(self, area: FRect) -> int:
        """How many places of a chart can be read out."""
        return len(samples.x) if (samples := self._samples(area)) else 0

    def sample_near(self, area: FRect, point: Point) -> int | None:
        samples = self._samples(area)
        if not samples or not samples.axes.box.inflate(24, 12).collidepoint(point):
            return None
        x, y = samples.axes.place(samples.x, 0 if samples.y is None else samples.y)
        return int(np.hypot(x - point[0], 0 if samples.y is None else y - point[1]).argmin())

    def read_out(self, canvas: Canvas, area: FRect, sample: int | None) -> None:
        """With no `sample`, of the last."""
        if samples := self._samples(area):
            sample = len(samples.x) - 1 if sample is None else min(sample, len(samples.x) - 1)
            samples.axes.read_out(canvas, samples.x[sample], samples.readings(sample))

    def _samples(self, area: FRect) -> Samples | None:
        return drawn.samples if (drawn := self._drawn.get(tuple(area))) else None
