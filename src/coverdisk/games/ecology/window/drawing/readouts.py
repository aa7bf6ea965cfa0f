"""The two read-outs: counts along the top, and the evolving species' averages along the bottom."""

import math
from typing import Final

from pygame import FRect

from coverdisk.games.ecology.content.plots import counters, words_for
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.content.species import Species
from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.window.drawing import sprites
from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.theme import Face, Rgb

_AVERAGES: Final = 36
_ROW: Final = 62
_STEP_WIDTH: Final = 132
_TOTAL_WIDTH: Final = 104
_CLOCK_WIDTH: Final = 236
_CHIP_WIDTHS: Final = (92, 170)


def short(number: float) -> str:
    """At most five characters."""
    for unit, size in (("M", 1e6), ("k", 1e3)):
        if abs(number) >= 9.9995 * size or (unit == "M" and abs(number) >= 0.9995 * size):
            return f"{number / size:.3g}{unit}"
    return f"{number:.0f}" if abs(number) >= 100 else f"{number:.3g}"


class TopBar:
    """The top read-out, with the counters that the scenario asks for. Many species take a second row."""

    def __init__(self, whole: FRect, scenario: Scenario, keys: bool = True) -> None:
        """With `keys`, each species shows the letter that places one."""
        self._keys, wanted = keys, counters(scenario)
        self.total, self.clock = "animals" in wanted, "balance" in wanted
        names = [name for name in scenario.species if name in wanted]
        room = whole.width - _STEP_WIDTH - self.total * _TOTAL_WIDTH - self.clock * _CLOCK_WIDTH
        rows = max(1, math.ceil(len(names) / (room // _CHIP_WIDTHS[0])))
        across = max(1, math.ceil(len(names) / rows))
        width, left = min(_CHIP_WIDTHS[1], room / across), whole.x + _STEP_WIDTH
        self.area = FRect(whole.topleft, (whole.width, rows * _ROW + 6))
        self.chips = {
            name: FRect(left + n % across * width, whole.y + 6 + n // across * _ROW, width - 5, _ROW - 6)
            for n, name in enumerate(names)
        }
        self._after_chips = left + across * width

    def draw(
        self, canvas: Canvas, world: World, colours: list[Rgb], best: int = 0, lit: str = "", copy: str = ""
    ) -> None:
        """`lit` is the species in hand. In a fork, `copy` is the letter of the one that is counted."""
        area, scenario, populations, clock = self.area, world.scenario, world.populations, world.clock
        art.gradient(canvas, area, theme.DUSK, theme.PANEL)
        self._draw_figure(
            canvas, area.x + 16, f"Copy {copy}, step" if copy else "step", clock.tick, _STEP_WIDTH - 22
        )
        for (name, species), colour in zip(scenario.species.items(), colours, strict=True):
            if chip := self.chips.get(name):
                _draw_chip(canvas, chip, name, species, colour, populations[name], self._keys)
        if lit in self.chips:
            canvas.box(self.chips[lit], theme.WHITE, 10, outline=3)
        if self.total:
            total = sum(populations[name] for name in scenario.animals)
            self._draw_figure(canvas, self._after_chips + 10, "animals", total, _TOTAL_WIDTH - 18)
        if self.clock:
            dial = FRect(area.right - _CLOCK_WIDTH, area.y + 6, _CLOCK_WIDTH - 8, _ROW - 6)
            ink = theme.AMBER if clock.together else theme.MUTED
            canvas.box(dial, theme.NIGHT, 10)
            canvas.box(dial, (*ink, 150), 10, outline=1.5)
            self._draw_figure(canvas, dial.x + 14, "in balance", clock.together, 106, ink)
            self._draw_figure(canvas, dial.x + 130, "best", max(best, clock.best), 92)

    def _draw_figure(
        self, canvas: Canvas, left: float, label: str, count: int, room: float, ink: Rgb = theme.PAPER
    ) -> None:
        canvas.text(label, (left, self.area.y + 20), theme.SMALL, theme.MUTED)
        _draw_count(canvas, count, (left, self.area.y + 45), room, ink)


def _draw_chip(
    canvas: Canvas, chip: FRect, name: str, species: Species, colour: Rgb, count: int, keys: bool
) -> None:
    """In a narrow one, the name has the upper line to itself."""
    wide, lower = chip.width >= 130, chip.y + 39
    canvas.box(chip, theme.RAISED, 10)
    icon = (chip.x + 22, chip.centery) if wide else (chip.x + 15, lower)
    sprites.draw_icon(canvas, species.shape, colour, icon, 14 if wide else 9)
    left, right = chip.x + (44 if wide else 7), chip.right - 6
    if keys and species.key and canvas.text_width(name, theme.SMALL) < 1.2 * (right - left - 18):
        canvas.text(species.key.upper(), (right, chip.y + 14), theme.SMALL, colour, "midright")
        right -= 18
    canvas.text(name, (left, chip.y + 14), theme.SMALL, theme.MUTED, fit=right - left)
    left = chip.x + (44 if wide else 29)
    _draw_count(canvas, count, (left, lower), chip.right - left - 3, theme.PAPER if count else theme.MUTED)


def _draw_count(canvas: Canvas, count: int, at: tuple[float, float], room: float, ink: Rgb) -> None:
    """It is never cut: where it does not fit, it is rounded, and then made smaller."""
    for words in (f"{count:,}", short(count)):
        if (width := canvas.text_width(words, theme.BODY, Face.DISPLAY)) < 1.2 * room:
            break
    canvas.text(words, at, theme.BODY * min(1, room / width), ink, face=Face.DISPLAY)


def averages_height(scenario: Scenario) -> float:
    """A scenario that names its counters has no use for the averages."""
    return (
        _AVERAGES if not scenario.counters and any(each.mutate for each in scenario.species.values()) else 0
    )


def averages(world: World, plotted: tuple[str, ...] = ("", "")) -> tuple[str, str] | None:
    """A living species whose traits mutate, and the line of its averages.

    It follows the `plotted` species and trait. Otherwise it leaves out spin, as the original did.
    """
    populations = world.populations
    evolving = [
        name for name, species in world.scenario.species.items() if species.mutate and populations[name]
    ]
    if not evolving:
        return None
    name = plotted[0] if plotted[0] in evolving else evolving[0]
    figures = dict(zip(world.history.columns, world.measure().tolist(), strict=True))
    traits = [
        trait for trait in world.scenario.species[name].mutate if trait != "spin" or trait == plotted[1]
    ] or ["spin"]
    return name, "   ".join(f"{words_for(trait)} {figures[name, f'{trait}_mean']:.1f}" for trait in traits)


def draw_averages(
    canvas: Canvas, area: FRect, world: World, colours: list[Rgb], plotted: tuple[str, ...] = ("", "")
) -> None:
    canvas.box(area, theme.NIGHT)
    if area.height and (found := averages(world, plotted)):
        name, line = found
        colour = colours[world.scenario.kind(name)]
        sprites.draw_icon(canvas, world.scenario.species[name].shape, colour, (area.x + 26, area.centery), 10)
        left = area.x + 46
        if area.width > 0.75 * theme.WIDTH:
            left = canvas.text(f"Average {name}", (left, area.centery), 22, colour).right + 20
        canvas.text(line, (left, area.centery), 22, face=Face.TEXT, fit=area.right - left - 10)
