"""The two read-outs: counts along the top, and the evolving species' averages along the bottom."""

from typing import Final

from pygame import FRect

from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.window import sprites
from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.theme import Face, Rgb

TOP: Final = 68
BOTTOM: Final = 36
"""Their heights."""
_STEP_WIDTH: Final = 124
_TOTAL_WIDTH: Final = 104
_CLOCK_WIDTH: Final = 236
_WIDEST_CHIP: Final = 170
_WORDS: Final = {"breed_above": "breeding size", "form": "second form"}


def words_for(trait: str) -> str:
    return _WORDS.get(trait, trait.replace("_", " "))


def short(number: float) -> str:
    """At most five characters."""
    for unit, size in (("M", 1e6), ("k", 1e3)):
        if abs(number) >= 9.9995 * size or (unit == "M" and abs(number) >= 0.9995 * size):
            return f"{number / size:.3g}{unit}"
    return f"{number:.0f}" if abs(number) >= 100 else f"{number:.3g}"


def chips(area: FRect, count: int) -> list[FRect]:
    """Where each species' count stands in the top read-out."""
    room = area.width - _STEP_WIDTH - _TOTAL_WIDTH - _CLOCK_WIDTH
    width = min(_WIDEST_CHIP, room / count)
    return [FRect(area.x + _STEP_WIDTH + n * width, area.y + 6, width - 5, TOP - 12) for n in range(count)]


def draw_counts(canvas: Canvas, area: FRect, world: World, colours: list[Rgb], best: int = 0) -> None:
    scenario, populations, clock = world.scenario, world.populations, world.clock
    art.gradient(canvas, area, theme.DUSK, theme.PANEL)
    _draw_figure(canvas, area.x + 16, area, "step", f"{clock.tick:,}", _STEP_WIDTH - 22)
    places = chips(area, len(colours))
    for chip, (name, species), colour in zip(places, scenario.species.items(), colours, strict=True):
        canvas.box(chip, theme.RAISED, 10)
        count, ink = short(populations[name]), theme.PAPER if populations[name] else theme.MUTED
        if chip.width < 100:
            sprites.draw_icon(canvas, species.shape, colour, (chip.centerx, chip.y + 16), 11)
            canvas.text(count, (chip.centerx, chip.y + 42), 22, ink, "center", fit=chip.width - 4)
            continue
        sprites.draw_icon(canvas, species.shape, colour, (chip.x + 22, chip.centery), 14)
        canvas.text(name, (chip.x + 44, chip.y + 14), theme.SMALL, theme.MUTED, fit=chip.width - 48)
        canvas.text(
            count, (chip.x + 44, chip.y + 39), theme.BODY, ink, face=Face.DISPLAY, fit=chip.width - 72
        )
        canvas.text(species.key.upper(), (chip.right - 7, chip.y + 40), theme.SMALL, colour, "midright")
    total = sum(populations[name] for name in scenario.animals)
    _draw_figure(canvas, places[-1].right + 16, area, "animals", f"{total:,}", _TOTAL_WIDTH - 18)

    dial = FRect(area.right - _CLOCK_WIDTH, area.y + 6, _CLOCK_WIDTH - 8, TOP - 12)
    ink = theme.AMBER if clock.together else theme.MUTED
    canvas.box(dial, theme.NIGHT, 10)
    canvas.box(dial, (*ink, 150), 10, outline=1.5)
    _draw_figure(canvas, dial.x + 14, area, "in balance", f"{clock.together:,}", 106, ink)
    _draw_figure(canvas, dial.x + 130, area, "best", f"{max(best, clock.best):,}", 92)


def _draw_figure(
    canvas: Canvas, left: float, area: FRect, label: str, figure: str, room: float, ink: Rgb = theme.PAPER
) -> None:
    canvas.text(label, (left, area.y + 20), theme.SMALL, theme.MUTED)
    canvas.text(figure, (left, area.y + 45), theme.BODY, ink, face=Face.DISPLAY, fit=room)


def averages(world: World, plotted: tuple[str, str] = ("", "")) -> tuple[str, str] | None:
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
    canvas: Canvas, area: FRect, world: World, colours: list[Rgb], plotted: tuple[str, str] = ("", "")
) -> None:
    canvas.box(area, theme.NIGHT)
    if found := averages(world, plotted):
        name, line = found
        colour = colours[world.scenario.kind(name)]
        sprites.draw_icon(canvas, world.scenario.species[name].shape, colour, (area.x + 26, area.centery), 10)
        left = area.x + 46
        if area.width > 0.75 * theme.WIDTH:
            left = canvas.text(f"Average {name}", (left, area.centery), 22, colour).right + 20
        canvas.text(line, (left, area.centery), 22, face=Face.TEXT, fit=area.right - left - 10)
