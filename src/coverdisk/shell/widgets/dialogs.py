"""Small dialogs that any screen may open."""

from __future__ import annotations

import colorsys
from collections.abc import Callable, Sequence

from pygame import FRect

from coverdisk.shell import theme
from coverdisk.shell.app import App
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.theme import Rgb
from coverdisk.shell.widgets.menus import Dialog
from coverdisk.shell.widgets.rows import MARGIN, Button, Note, Picture, Row, Slider


class Notice(Dialog):
    def __init__(self, app: App, title: str, text: str) -> None:
        super().__init__(app, title, [Note(text), Button("OK", self.close)], width=760)


class Confirm(Dialog):
    """The focus starts on Cancel, so that a second press of Enter does no harm."""

    def __init__(self, app: App, title: str, text: str, verb: str, action: Callable[[], object]) -> None:
        rows = [Note(text), Button("Cancel", self.close), Button(verb, self.then(action))]
        super().__init__(app, title, rows, width=680)


def _shade(hue: float, saturation: float, value: float) -> Rgb:
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(hue, saturation, value))
    return red, green, blue


class _Palette(Row):
    """A strip of ready colours."""

    def __init__(self, colours: Sequence[Rgb], picker: ColourPicker) -> None:
        super().__init__("Palette", height=46)
        self._colours, self._picker = colours, picker

    def accept(self) -> None:
        self.adjust(1)

    def adjust(self, way: int) -> bool:
        colours, now = self._colours, self._picker.colour
        self._picker.pick(colours[(colours.index(now) + way) % len(colours) if now in colours else 0])
        return True

    def click(self, x: float, area: FRect) -> None:
        place = int((x - area.x - MARGIN) / (area.width - 2 * MARGIN) * len(self._colours))
        self._picker.pick(self._colours[min(max(place, 0), len(self._colours) - 1)])

    drag = click

    def draw(self, canvas: Canvas, area: FRect, ink: Rgb, accent: Rgb) -> None:
        width = (area.width - 2 * MARGIN) / len(self._colours)
        for place, colour in enumerate(self._colours):
            patch = FRect(area.x + MARGIN + place * width + 2, area.centery - 14, width - 4, 28)
            canvas.box(patch, colour, 6)
            if colour == self._picker.colour:
                canvas.box(patch.inflate(4, 4), ink, 8, outline=3)


class ColourPicker(Dialog):
    """Calls `apply` at every change, so that the screen below shows it. Cancel puts the first colour back."""

    def __init__(
        self, app: App, title: str, colour: Rgb, apply: Callable[[Rgb], object], at: Point = (1010, 400)
    ) -> None:
        super().__init__(app, title, width=500, at=at, dim=False)
        self.colour = self._first = colour
        self._apply = apply

    def pick(self, colour: Rgb) -> None:
        self.colour = colour
        self._apply(colour)

    def rows(self) -> Sequence[Row]:
        hues = [step / 12 for step in range(12)]
        tones = [(0.35, 1), (0.9, 1), (0.9, 0.5)]
        return [
            Picture("", self._draw_sample, height=60),
            *(_Palette([_shade(hue, *tone) for hue in hues], self) for tone in tones),
            _Palette([_shade(0, 0, step / 11) for step in range(12)], self),
            *(self._channel(index, name) for index, name in enumerate(("Red", "Green", "Blue"))),
            Button("Done", self.close),
            Button("Cancel", self.then(lambda: self.pick(self._first))),
        ]

    def _channel(self, index: int, name: str) -> Slider:
        def set_level(level: int) -> None:
            red, green, blue = (level if n == index else old for n, old in enumerate(self.colour))
            self.pick((red, green, blue))

        return Slider(name, 0, 255, lambda: self.colour[index], set_level, height=46)

    def _draw_sample(self, canvas: Canvas, area: FRect) -> None:
        patch = area.inflate(-2 * MARGIN, -12)
        canvas.box(patch, self.colour, 10)
        canvas.box(patch, theme.LINE, 10, outline=2)
