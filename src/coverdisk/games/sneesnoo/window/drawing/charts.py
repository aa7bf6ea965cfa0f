"""Charts of a game, of a player's progress, and of a frequency response."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from pygame import FRect, Surface

from coverdisk.games.sneesnoo.rules.constants import COLUMNS, ROWS
from coverdisk.games.sneesnoo.study.fitting import FITTED_BOT, MODEL, PLAYER
from coverdisk.games.sneesnoo.study.games import counted
from coverdisk.games.sneesnoo.study.report import PLURALS, ClosingResult, Report
from coverdisk.games.sneesnoo.study.response import FREQUENCIES, TRACKING_LIMIT, Response
from coverdisk.games.sneesnoo.window.drawing.scenery import Palette
from coverdisk.shell import art, pixels, theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.charts import Axes, Marks, Range
from coverdisk.shell.theme import Face, Rgb

_HARD = (80, 60)  # by the manual, play gets hard at the first DELAY, and few can cope at the second
_ORANGE, _BLUE, *_ = theme.SAFE_COLOURS


class Still:
    """Charts on a panel, painted once for each size at which they are shown."""

    def __init__(self, paint: Callable[[Canvas, FRect], None]) -> None:
        self._paint = paint
        self._picture: Surface | None = None

    def __call__(self, canvas: Canvas, area: FRect) -> None:
        size = canvas.whole(area.width), canvas.whole(area.height)
        if self._picture is None or self._picture.size != size:
            self._picture = pixels.opaque(size)
            self._picture.fill(theme.PANEL)
            self._paint(Canvas(self._picture, area.size), FRect((0, 0), area.size))
        canvas.stamp(self._picture, area.center)


def _axes(canvas: Canvas, area: FRect, title: str, across: Range | Marks, up: Range | Marks) -> Axes:
    canvas.text(title, (area.x, area.y + 14), 22, fit=area.width)
    return Axes.within(FRect(area.x, area.y + 30, area.width, area.height - 30), across, up)


def _delay_axes(canvas: Canvas, area: FRect, title: str, across: Range, most: int) -> Axes:
    """With the band in which the manual says that play is hard."""
    axes = _axes(canvas, area, title, across, Range(0, max(most, 100), whole=True))
    axes.draw(canvas)
    top, bottom = (axes.place(0, delay)[1] for delay in _HARD)
    canvas.box((axes.box.x, top, axes.box.width, bottom - top), (*theme.AMBER, 36))
    canvas.text("hard", (axes.box.x + 8, (top + bottom) / 2), theme.SMALL, theme.AMBER, face=Face.TEXT)
    return axes


def draw_delays(canvas: Canvas, area: FRect, report: Report, seconds: int, palette: Palette) -> None:
    times, delays = zip(*report.delays or [(0, 0)], strict=True)
    title = "DELAY, second by second: lower is faster"
    axes = _delay_axes(canvas, area, title, Range(0, seconds, exact=True), max(delays))
    axes.line(canvas, times, delays, palette.body, 3)


def draw_field(canvas: Canvas, area: FRect, report: Report, palette: Palette) -> None:
    """Where each closing of the bag fell, with a key that counts them."""
    canvas.text(f"Accuracy {report.accuracy:.0%}", (area.x, area.y + 14), 22)
    field = FRect(area.x + 2, area.y + 38, area.width - 4, area.height - 68)
    canvas.box(field, palette.floor, 10)
    canvas.box(field, palette.border, 10, outline=2)
    inner = field.inflate(-22, -22)
    for each in report.closings[-400:]:
        at = (
            inner.x + inner.width * each.x / (COLUMNS - 1),
            inner.y + inner.height * each.y / (ROWS - 1),
        )
        _mark(canvas, at, each.result, each.venomous, palette)
    left, line = area.x + 12, area.bottom - 14
    key: list[tuple[ClosingResult, bool, str]] = [
        (result, False, counted(report.count(result), result, plural)) for result, plural in PLURALS.items()
    ]
    for result, venomous, words in [*key, ("catch", True, "Snoo")]:
        _mark(canvas, (left, line), result, venomous, palette)
        left = canvas.text(words, (left + 18, line), theme.SMALL, theme.MUTED, face=Face.TEXT).right + 28


def _mark(canvas: Canvas, at: Point, result: ClosingResult, venomous: bool, palette: Palette) -> None:
    """A ball for a catch, a cross for a bite and a dot for a miss. Snoo's have a ring."""
    x, y = at
    if venomous:
        canvas.circle(at, 12, palette.snoo, 2.5)
    if result == "catch":
        art.ball(canvas, at, 7, palette.body)
    elif result == "bite":
        canvas.line((x - 6, y - 6), (x + 6, y + 6), palette.snee, 3)
        canvas.line((x - 6, y + 6), (x + 6, y - 6), palette.snee, 3)
    else:
        canvas.circle(at, 3, theme.MUTED)


def draw_progress(
    canvas: Canvas, area: FRect, delays: Sequence[int], ratings: Sequence[int], colour: Rgb
) -> None:
    """A ball for each of the latest games, and a line for the rating after it."""
    games = np.arange(len(delays))[-60:]
    across = Range(games[0] + 1, max(games[-1], games[0] + 4) + 1, whole=True, exact=True)
    title = "Settled DELAY in each game, and the rating after it"
    axes = _delay_axes(canvas, area, title, across, max(delays[games[0] :]))
    axes.line(canvas, games + 1, ratings[games[0] :], theme.PAPER, 3)
    for game in games.tolist():
        art.ball(canvas, axes.place(game + 1, delays[game]), 6, colour)


def draw_responses(canvas: Canvas, area: FRect, responses: Mapping[str, Response], colour: Rgb) -> None:
    """Gain above and phase below. The player's line has balls and its 90% band, and the bot's has rings."""
    across = {math.log(hertz): f"{hertz:g}" for hertz in (0.2, 0.3, 0.4, TRACKING_LIMIT, 0.8, 1)}
    half = FRect(area.x, area.y, area.width, (area.height - 36) / 2)
    most = max(max(each.gains_high) for each in responses.values())
    earliest = max(0, *(max(each.phases_high) for each in responses.values()))
    latest = min(min(each.phases_low) for each in responses.values())
    gain = _axes(canvas, half, "Gain by cycles a second, and its 90% band", across, Range(0, most))
    phase = _axes(canvas, half.move(0, half.height), "Phase, in degrees", across, Range(latest, earliest))
    x, shade = np.log(FREQUENCIES), theme.blend(theme.PANEL, colour, 0.25)
    if player := responses.get(PLAYER):
        gain.band(canvas, x, player.gains_low, player.gains_high, shade)
        phase.band(canvas, x, player.phases_low, player.phases_high, shade)
    gain.draw(canvas)
    phase.draw(canvas)
    styles = {PLAYER: (colour, 6, 0), FITTED_BOT: (_BLUE, 7, 2), MODEL: (_ORANGE, 0, 0)}
    left, line = area.x + 8, area.bottom - 14
    for name, response in responses.items():
        ink, radius, outline = styles[name]
        canvas.line((left, line), (left + 32, line), ink, 3)
        points = [(left + 16, line)]
        for axes, values in ((gain, response.gains), (phase, response.phases)):
            axes.line(canvas, x, values, ink, 3)
            points += zip(*axes.place(x, values), strict=True)
        for point in points if radius else ():
            canvas.circle(point, radius, ink, outline)
        left = canvas.text(name, (left + 40, line), theme.SMALL, face=Face.TEXT).right + 24
