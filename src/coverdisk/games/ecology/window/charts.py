"""The live plots. Given its `peers`, a world is plotted on scales that suit them all."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Final, TypeAlias

import numpy as np
import pygame
from pygame import FRect, Surface

from coverdisk.games.ecology.rules.history import EVERY, RECENT, Figures
from coverdisk.games.ecology.rules.state import CAUSES
from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.window import sprites
from coverdisk.games.ecology.window.readouts import short, words_for
from coverdisk.shell import pixels, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.theme import Face, Rgb

_LATELY: Final = EVERY * RECENT
_MOST_POINTS: Final = 400
_GRID: Final = (44, 51, 84)
_CAUSE_COLOURS: Final = ((240, 228, 66), (86, 180, 233), (230, 120, 60), (150, 158, 190), (204, 121, 167))
_REDRAW_AFTER: Final = 0.15  # seconds


@dataclass(frozen=True)
class Subject:
    world: World
    peers: Sequence[World]
    colours: list[Rgb]
    lately: bool
    """Whether to leave out all but the latest ticks."""
    fork: int | None = None
    """The tick at which the peers parted."""

    @property
    def span(self) -> tuple[float, float]:
        end = max(10 * EVERY, *(peer.tick // EVERY * EVERY for peer in self.peers))
        return max(0, end - _LATELY) if self.lately else 0, end

    def series(self, name: str, measure: str, world: World | None = None) -> Figures:
        """A column within the span, thinned to what can be drawn. The measure `tick` gives the times."""
        history = (world or self.world).history
        first = int(np.searchsorted(history.ticks, self.span[0]))
        values = (history.ticks if measure == "tick" else history.series(name, measure))[first:]
        stride = 1 + len(values) // _MOST_POINTS
        return np.append(values[:-1:stride], values[-1:])

    def extent(self, values_of: Callable[[World], Any], from_zero: bool = True) -> tuple[float, float]:
        """Round limits that hold every peer's values."""
        values = np.concatenate([np.ravel(values_of(peer)) for peer in self.peers])
        low, high = np.nanmin(values, initial=0), np.nanmax(values, initial=0)
        if not from_zero and high > 0:
            least = np.nanmin(values)
            step = math.ceil(_round_up((high - least) / 4 + 0.5))
            return least // step * step, (high // step + 1) * step
        return -_round_up(-low) if low < 0 else 0, _round_up(high) if high > 0 else 1

    def colour(self, name: str) -> Rgb:
        return self.colours[self.world.scenario.kind(name)]

    def draw_icon(self, canvas: Canvas, name: str, at: tuple[float, float]) -> None:
        sprites.draw_icon(canvas, self.world.scenario.species[name].shape, self.colour(name), at, 8)


def _round_up(value: float) -> float:
    unit = 10 ** math.floor(math.log10(max(value, 1e-6)))
    return float(
        next(step * unit for step in (1, 1.5, 2, 3, 4, 5, 6, 8, 10) if step * unit >= value * 0.999999)
    )


class _Axes:
    def __init__(self, canvas: Canvas, area: FRect, across: Any, up: Any, unit: str) -> None:
        self.canvas, self.across, self.up = canvas, across, up
        self.box = box = FRect(area.x + 50, area.y + 8, area.width - 66, area.height - 32)
        for share in (0, 0.5, 1):
            y = box.bottom - share * box.height
            canvas.box((box.x, y, box.width, 1 / canvas.scale), _GRID if share else theme.LINE)
            if share != 0.5 or box.height > 110:
                _label(canvas, short(up[0] + share * (up[1] - up[0])), (box.x - 6, y - 2), "midright")
        _label(canvas, short(across[0]), (box.x, box.bottom + 13), "midleft")
        _label(canvas, short(across[1]), (box.right + 8, box.bottom + 13), "midright")
        _label(canvas, unit, (box.centerx, box.bottom + 13), "center", box.width - 90)

    def place(self, x: Any, y: Any) -> tuple[Any, Any]:
        box, across, up = self.box, self.across, self.up
        return (
            box.x + (x - across[0]) / (across[1] - across[0]) * box.width,
            box.bottom - (y - up[0]) / (up[1] - up[0]) * box.height,
        )

    def _pixels(self, x: Figures, y: Figures) -> Any:
        return np.column_stack(self.canvas.to_pixels(self.place(x, y)))

    def line(self, x: Figures, y: Figures, colour: Rgb, width: float = 2) -> None:
        for part in _unbroken(y):
            points, thickness = self._pixels(x[part], y[part]), self.canvas.whole(width)
            for step in range(thickness):
                shifted = points + (step - (thickness - 1) / 2) * np.array([0.4, 0.8])
                pygame.draw.aalines(self.canvas.surface, colour, False, shifted.tolist())

    def band(self, x: Figures, low: Figures, high: Figures, colour: Rgb) -> None:
        for part in _unbroken(low):
            outline = np.vstack([self._pixels(x[part], low[part]), self._pixels(x[part], high[part])[::-1]])
            pygame.draw.polygon(self.canvas.surface, colour, outline.tolist())

    def mark_fork(self, tick: int | None) -> None:
        if tick is not None and self.across[0] <= tick <= self.across[1]:
            for y in np.arange(self.box.top, self.box.bottom - 4, 9).tolist():
                self.canvas.box((self.place(tick, 0)[0] - 1, y, 2, 5), theme.AMBER)


def _label(canvas: Canvas, text: str, at: tuple[float, float], anchor: Any, fit: float | None = None) -> None:
    canvas.text(text, at, theme.SMALL, theme.MUTED, anchor, Face.TEXT, fit)


def _unbroken(values: Figures) -> list[slice]:
    """The stretches with something to draw."""
    edges = np.flatnonzero(np.diff(np.isfinite(values), prepend=False, append=False)).reshape(-1, 2)
    return [slice(start, end) for start, end in edges.tolist() if end - start > 1]


def _heading(canvas: Canvas, area: FRect, title: str) -> FRect:
    """Draw a title, and return the room under it."""
    canvas.text(title, (area.x + 12, area.y + 17), 21, fit=area.width - 24)
    return FRect(area.x, area.y + 32, area.width, area.height - 34)


@dataclass(frozen=True)
class Populations:
    def draw(self, canvas: Canvas, area: FRect, subject: Subject) -> None:
        names = subject.world.scenario.animals or list(subject.world.scenario.species)
        up = subject.extent(lambda peer: [subject.series(name, "population", peer) for name in names])
        axes = _Axes(canvas, _heading(canvas, area, "Populations"), subject.span, up, "ticks")
        ticks, counts = (
            subject.series("", "tick"),
            {name: subject.series(name, "population") for name in names},
        )
        axes.mark_fork(subject.fork)
        for name in names:
            axes.line(ticks, counts[name], subject.colour(name))
        for name in names:
            if len(ticks) and counts[name][-1] > 0:
                subject.draw_icon(canvas, name, axes.place(ticks[-1], counts[name][-1]))


@dataclass(frozen=True)
class Chase:
    def draw(self, canvas: Canvas, area: FRect, subject: Subject) -> None:
        if not (chase := subject.world.scenario.chase):
            _heading(canvas, area, "Nothing here eats")
            return
        predator, prey = chase

        def hunted(world: World) -> Any:
            return np.nansum([subject.series(name, "population", world) for name in prey], axis=0)

        up = subject.extent(lambda peer: subject.series(predator, "population", peer), from_zero=False)
        room = _heading(canvas, area, f"Predator ({predator}) against prey")
        axes = _Axes(
            canvas,
            room,
            subject.extent(hunted, from_zero=False),
            up,
            " + ".join(prey) if len(prey) < 4 else "all prey",
        )
        x, y, colour = hunted(subject.world), subject.series(predator, "population"), subject.colour(predator)
        axes.line(x, y, theme.blend(colour, theme.PANEL, 0.6), 1)
        axes.line(x[-40:], y[-40:], colour)
        if len(y) and np.isfinite(y[-1]):
            subject.draw_icon(canvas, predator, axes.place(x[-1], y[-1]))


@dataclass(frozen=True)
class Spread:
    """A trait's mean, within a band of one standard deviation, within its whole range."""

    name: str
    trait: str
    hint: str = ""

    def draw(self, canvas: Canvas, area: FRect, subject: Subject) -> None:
        def series(statistic: str, world: World | None = None) -> Figures:
            return subject.series(self.name, f"{self.trait}_{statistic}", world)

        room = _heading(canvas, area, f"{self.name.capitalize()}: {words_for(self.trait)}")
        _label(canvas, self.hint, (area.right - 12, area.y + 17), "midright")
        if self.name not in subject.world.scenario.species:
            return
        up = subject.extent(lambda peer: [series("min", peer), series("max", peer)])
        axes = _Axes(canvas, room, subject.span, up, "mean, sd and range")
        ticks, colour = subject.series("", "tick"), subject.colour(self.name)
        mean, sd, least, most = map(series, ("mean", "sd", "min", "max"))
        axes.band(ticks, least, most, theme.blend(theme.PANEL, colour, 0.2))
        inner = theme.blend(theme.PANEL, colour, 0.45)
        axes.band(ticks, np.maximum(mean - sd, least), np.minimum(mean + sd, most), inner)
        axes.mark_fork(subject.fork)
        axes.line(ticks, mean, theme.blend(colour, theme.WHITE, 0.55))


@dataclass(frozen=True)
class Deaths:
    """Each cause's share, in a bar for each animal. The initial on a part names it."""

    def draw(self, canvas: Canvas, area: FRect, subject: Subject) -> None:
        room, names = _heading(canvas, area, "Causes of death"), subject.world.scenario.animals
        counts = np.zeros((len(names), len(CAUSES)))
        for row, column in np.ndindex(counts.shape):
            totals = np.nan_to_num(subject.series(names[row], CAUSES[column]))
            counts[row, column] = totals[-1] - totals[0] if len(totals) else 0
        shown = [column for column in range(len(CAUSES)) if column < 3 or counts[:, column].any()]
        labels = [CAUSES[column].replace("_", " ").capitalize() for column in shown]
        squeeze = (room.width - 24) / max(
            room.width - 24, sum(canvas.text_width(f"{t}  ", 20) for t in labels)
        )
        left = room.x + 12
        for column, label in zip(shown, labels, strict=True):
            width = canvas.text_width(f"{label}  ", theme.SMALL) * squeeze
            canvas.text(label, (left, room.bottom - 12), theme.SMALL, _CAUSE_COLOURS[column], fit=width - 4)
            left += width
        height = min(44, (room.height - 26) / max(1, len(names)))
        for row, name in enumerate(names):
            bar = FRect(room.x + 40, room.y + row * height + 1, room.width - 102, height - 3)
            subject.draw_icon(canvas, name, (room.x + 22, bar.centery))
            _label(canvas, short(counts[row].sum()), (room.right - 8, bar.centery), "midright")
            self._draw_bar(canvas, bar, counts[row] / max(1, counts[row].sum()))

    def _draw_bar(self, canvas: Canvas, bar: FRect, shares: Figures) -> None:
        pygame.draw.rect(canvas.surface, theme.NIGHT, canvas.pixel_rect(bar), 0, canvas.whole(4))
        left = bar.x
        for cause, colour, share in zip(CAUSES, _CAUSE_COLOURS, shares.tolist(), strict=True):
            part = FRect(left, bar.y, share * bar.width - 1, bar.height)
            if part.width > 0:
                pygame.draw.rect(canvas.surface, colour, canvas.pixel_rect(part), 0, canvas.whole(4))
            if part.width > 14 and part.height > 15:
                canvas.text(cause[0].upper(), part.center, theme.SMALL, theme.INK, "center")
            left += share * bar.width


Chart: TypeAlias = Populations | Chase | Spread | Deaths


@dataclass
class _Drawn:
    picture: Surface
    state: object
    time: float


class Easel:
    """Keeps each chart's picture, and brings at most one up to date in a frame."""

    def __init__(self) -> None:
        self._drawn: dict[object, _Drawn] = {}

    def draw(self, canvas: Canvas, charts: Sequence[tuple[Chart, FRect, Subject]], time: float) -> None:
        kept, self._drawn, jobs = self._drawn, {}, []
        for chart, area, subject in charts:
            place = canvas.pixel_rect(area)
            key = (chart, id(subject.world), tuple(place), subject.lately, tuple(subject.colours))
            state = [peer.history.rows[-1:].tobytes() for peer in subject.peers]
            if key not in kept:
                kept[key] = _Drawn(pixels.opaque(place.size), state, time)
                _paint(kept[key].picture, chart, area, subject)
            drawn = self._drawn[key] = kept[key]
            if drawn.state != state and time - drawn.time > _REDRAW_AFTER:
                jobs.append((drawn, chart, area, subject, state))
            canvas.surface.blit(drawn.picture, place)
        if jobs:
            drawn, chart, area, subject, state = min(jobs, key=lambda job: job[0].time)
            drawn.state, drawn.time = state, time
            _paint(drawn.picture, chart, area, subject)


def _paint(picture: Surface, chart: Chart, area: FRect, subject: Subject) -> None:
    canvas = Canvas(picture, area.size)
    card = FRect((0, 0), area.size).inflate(-8, -6)
    picture.fill(theme.NIGHT)
    pygame.draw.rect(picture, theme.PANEL, canvas.pixel_rect(card), 0, canvas.whole(10))
    chart.draw(canvas, card, subject)
