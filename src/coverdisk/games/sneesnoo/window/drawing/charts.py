"""Charts of a game, of a player's progress, and of a frequency response."""

import math
from collections.abc import Callable, Mapping, Sequence

from pygame import FRect, Surface

from coverdisk.games.sneesnoo.rules.constants import COLUMNS, ROWS
from coverdisk.games.sneesnoo.saves.progress import FEW_COPE, HARD
from coverdisk.games.sneesnoo.study.report import PLURALS, ClosingResult, Report
from coverdisk.games.sneesnoo.study.response import TRACKING_LIMIT, Response
from coverdisk.games.sneesnoo.window.drawing.scenery import Palette
from coverdisk.shell import art, pixels, theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.theme import Face, Rgb

_GRID = theme.blend(theme.NIGHT, theme.LINE, 0.5)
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


class Chart:
    """A titled frame. Each axis runs from its first mark to its last."""

    def __init__(
        self, canvas: Canvas, area: FRect, title: str, across: Mapping[float, str], up: Mapping[float, str]
    ) -> None:
        self.plot = plot = FRect(area.x + 52, area.y + 44, area.width - 72, area.height - 80)
        self._low, self._high = (min(across), min(up)), (max(across), max(up))
        canvas.text(title, (area.x, area.y + 14), 22, fit=area.width)
        canvas.box(plot.inflate(12, 16), theme.NIGHT, 10)
        for x, label in across.items():
            canvas.text(
                label, (self.at(x, 0)[0], plot.bottom + 22), theme.SMALL, theme.MUTED, "center", Face.TEXT
            )
        for y, label in up.items():
            height = self.at(0, y)[1]
            canvas.box((plot.x, height - 1, plot.width, 2), _GRID)
            canvas.text(label, (plot.x - 12, height), theme.SMALL, theme.MUTED, "midright", Face.TEXT)

    def at(self, x: float, y: float) -> Point:
        """A value beyond an axis is drawn at its end."""
        across, up = (
            min(max((value - low) / (high - low), 0), 1)
            for value, low, high in zip((x, y), self._low, self._high, strict=True)
        )
        return self.plot.x + across * self.plot.width, self.plot.bottom - up * self.plot.height


def _delay_chart(canvas: Canvas, area: FRect, title: str, across: Mapping[float, str], most: int) -> Chart:
    """With the band in which the manual says that play is hard."""
    step = 20 * math.ceil(max(most, 100) / 120)
    chart = Chart(canvas, area, title, across, {y: str(y) for y in range(0, max(most, 100) + step, step)})
    top, bottom = chart.at(0, HARD)[1], chart.at(0, FEW_COPE)[1]
    canvas.box((chart.plot.x, top, chart.plot.width, bottom - top), (*theme.AMBER, 36))
    canvas.text("hard", (chart.plot.x + 8, (top + bottom) / 2), theme.SMALL, theme.AMBER, face=Face.TEXT)
    return chart


def draw_delays(canvas: Canvas, area: FRect, report: Report, seconds: int, palette: Palette) -> None:
    marks = {seconds * quarter / 4: f"{seconds * quarter / 4:g}" for quarter in range(5)}
    most = max((delay for _, delay in report.delays), default=0)
    chart = _delay_chart(canvas, area, "DELAY, second by second", marks, most)
    stride = 1 + len(report.delays) // 150
    canvas.lines(
        [chart.at(*change) for change in (*report.delays[:-1:stride], *report.delays[-1:])], palette.body, 3
    )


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
        (result, False, f"{word} {report.count(result)}") for result, word in PLURALS.items()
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
    games = range(len(delays))[-60:]
    first, last = games[0], max(games[-1], games[0] + 4)
    marks: dict[float, str] = {game: str(game + 1) for game in (first, (first + last) // 2, last)}
    title = "Settled DELAY in each game, and the rating after it"
    chart = _delay_chart(canvas, area, title, marks, max(delays[first:]))
    canvas.lines([chart.at(game, ratings[game]) for game in games], theme.PAPER, 3)
    for game in games:
        art.ball(canvas, chart.at(game, delays[game]), 6, colour)


def draw_responses(canvas: Canvas, area: FRect, responses: Mapping[str, Response], colour: Rgb) -> None:
    """Gain above and phase below. The player's line has balls, the bot's rings, and the model's neither."""
    across = {math.log(hertz): f"{hertz:g}" for hertz in (0.2, 0.3, 0.4, TRACKING_LIMIT, 0.8, 1)}
    half = FRect(area.x, area.y, area.width, (area.height - 36) / 2)
    gain = Chart(canvas, half, "Gain, by cycles a second", across, {y: f"{y:g}" for y in (0, 0.4, 0.8, 1.2)})
    phase = Chart(
        canvas,
        half.move(0, half.height),
        "Phase, in degrees",
        across,
        {y: str(y) for y in range(-180, 1, 60)},
    )
    left, line = area.x + 52, area.bottom - 14
    for place, ((name, response), ink) in enumerate(
        zip(responses.items(), (colour, _BLUE, _ORANGE), strict=True)
    ):
        paths = [
            [chart.at(math.log(hertz), y) for hertz, y in zip(response.frequencies, values, strict=True)]
            for chart, values in ((gain, response.gains), (phase, response.phases))
        ]
        for path in (*paths, [(left, line), (left + 36, line)]):
            canvas.lines(path, ink, 3)
        for point in (*paths[0], *paths[1], (left + 18, line)):
            if place < 2:
                canvas.circle(point, 6 + place, ink, 2 * place)
        left = canvas.text(name, (left + 46, line), theme.SMALL, face=Face.TEXT).right + 30
