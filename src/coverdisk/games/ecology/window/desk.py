"""The laboratory at one moment: where everything is, what a click there does, and the picture."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING, Final

from pygame import FRect

from coverdisk.games.ecology.window import charts, inspector, readouts, sprites, toolbar
from coverdisk.games.ecology.window.bench import Tank
from coverdisk.games.ecology.window.camera import Lens
from coverdisk.games.ecology.window.layout import Column, lay_out
from coverdisk.games.ecology.window.toolbar import Key
from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas

if TYPE_CHECKING:
    from coverdisk.games.ecology.window.lab import Lab

LOOK: Final = -1
REMOVE: Final = -2
"""The tools that are not species."""
_MOST_TRAITS: Final = 9
_EMPTY: Final = "Nothing is alive. Press the letter on a species above, or click it and then the field."


class Desk:
    def __init__(self, lab: Lab) -> None:
        self.lab, self.bench, self.world = lab, lab.bench, lab.world
        whole, tanks = lab.app.display.canvas.bounds, lab.bench.tanks
        self.layout = lay_out(whole, lab.plots, len(tanks), 3 + len(self.traits))
        self.columns = dict(zip(tanks, self.layout.columns, strict=True))
        self.field = self.columns[lab.bench.active].field
        """The active run's."""
        self.chips = readouts.chips(self.layout.counts, len(self.world.scenario.species))

    @cached_property
    def traits(self) -> list[tuple[str, str]]:
        """The traits that can evolve, each with its species, from the one that is being shown."""
        species = self.world.scenario.species.items()
        pairs = [
            (name, trait) for name, each in species if each.animal or each.mutate for trait in each.heritable
        ]
        first = self.lab.trait % (len(pairs) or 1)
        return [*pairs[first:], *pairs[:first]][:_MOST_TRAITS]

    @property
    def lens(self) -> Lens:
        return self.bench.camera.lens(self.world.scenario, self.field or self.lab.app.display.canvas.bounds)

    @cached_property
    def card(self) -> FRect | None:
        if self.lab.creature is None or not self.field:
            return None
        return inspector.card(self.field, len(inspector.facts(self.world, self.lab.creature)))

    def targets(self) -> Iterator[tuple[FRect, Callable[[], object]]]:
        """What can be clicked, apart from the fields."""
        yield from ((area, key.action) for key, area in self.buttons() if key.action)
        yield from ((chip, partial(self.lab.take, kind)) for kind, chip in enumerate(self.chips))
        for chart, area, _ in self._charts():
            if isinstance(chart, charts.Spread) and chart.hint:
                yield area, self.lab.next_trait

    def _charts(self) -> list[tuple[charts.Chart, FRect, charts.Subject]]:
        lab, peers = self.lab, [tank.world for tank in self.columns]
        hint = f"{lab.context.controls.hint('trait')} ▶" if len(self.traits) > 1 else ""
        spreads = [charts.Spread(*pair, hint if pair == self.traits[0] else "") for pair in self.traits]
        wanted: list[charts.Chart] = [charts.Populations(), *spreads[:1], charts.Chase(), charts.Deaths()]
        return [
            (
                chart,
                area,
                charts.Subject(tank.world, peers, tank.view.colours, lab.lately, lab.bench.forked_at),
            )
            for tank, column in self.columns.items()
            for chart, area in zip([*wanted, *spreads[1:]], column.charts, strict=False)
        ]

    def buttons(self) -> list[tuple[Key, FRect]]:
        lab, bench, actions = self.lab, self.bench, self.lab.actions

        def key(label: str, control: str, width: float = 1, lit: bool = False) -> Key:
            return Key(label, actions[control], lab.context.controls.hint(control), width, lit)

        can_undo = bench.active.run.killed and not len(self.world.creatures)
        row = [
            Key("Menu", lab.open_menu, "Start" if lab.app.devices.using_pad else "Esc", 1.2),
            key("Go" if bench.paused else "Pause", "pause", 1.45, bench.paused),
            key("Step", "step", 0.85),
            Key("◀", actions["slower"], width=0.5),
            Key("flat out" if bench.speed == math.inf else f"{bench.speed} a second", None, width=1.4),
            Key("▶", actions["faster"], width=0.5),
            Key("−", actions["zoom_out"], width=0.5),
            Key("Fit", actions["fit"], width=0.6),
            Key("+", actions["zoom_in"], width=0.5),
            Key("Remove", partial(lab.take, REMOVE), width=1.1, lit=lab.tool == REMOVE),
            key("Plots", "plots"),
            key("Edit", "edit", 0.9),
            Key("Fork" if len(bench.tanks) == 1 else "Forked…", lab.fork),
            key("Undo", "undo", 1.15, lit=True) if can_undo else key("Kill all", "kill", 1.15),
        ]
        placed = list(toolbar.places(self.layout.toolbar, row))
        if self.card:
            row = [key("Follow", "follow", lit=lab.following), key("Remove", "remove", 1.2)]
            placed += toolbar.places(inspector.footer(self.card), row)
        return placed

    def draw(self, canvas: Canvas) -> None:
        lab, layout, active = self.lab, self.layout, self.bench.active
        if len(self.columns) > 1 or not self.traits:  # only then are there gaps
            canvas.fill(theme.NIGHT)
        for tank, column in self.columns.items():
            self._draw_column(canvas, tank, column)
        lab.easel.draw(canvas, self._charts(), active.view.time)
        readouts.draw_counts(canvas, layout.counts, self.world, active.view.colours, active.best_before)
        if lab.tool >= 0:
            canvas.box(self.chips[lab.tool], theme.WHITE, 10, outline=3)
        if self.field and lab.on_top:
            with canvas.clipped(self.field):
                self._draw_tool(canvas, self.field)
        if self.card:
            inspector.draw_marks(canvas, self.lens, self.world, lab.creature, self.bench.blend)
            inspector.draw_card(canvas, self.card, self.world, lab.creature, active.view.colours)
        art.gradient(canvas, layout.toolbar, theme.PANEL, theme.DUSK)
        toolbar.draw(canvas, self.buttons(), lab.app.devices.position, lab.app.accent)

    def _draw_column(self, canvas: Canvas, tank: Tank, column: Column) -> None:
        if field := column.field:
            tank.view.draw_field(canvas, field, self.bench.blend)
            if not len(tank.world.creatures):
                width = min(560, field.width - 40)
                canvas.paragraph(_EMPTY, (field.centerx - width / 2, field.centery - 90), width, centred=True)
        shown = self.traits[0] if self.traits else ("", "")
        readouts.draw_averages(canvas, column.averages, tank.world, tank.view.colours, shown)
        if caption := column.caption:
            lit = tank is self.bench.active
            words = f"{'▶ ' if lit else ''}{'AB'[self.bench.tanks.index(tank)]}:  {tank.changes}"
            canvas.box(caption.inflate(0, -4), self.lab.app.accent if lit else theme.RAISED, 8)
            ink = theme.INK if lit else theme.PAPER
            canvas.text(words, (caption.x + 12, caption.centery), 21, ink, fit=caption.width - 24)

    def _draw_tool(self, canvas: Canvas, field: FRect) -> None:
        lab = self.lab
        x, y = at = field.center if lab.crosshair else lab.app.devices.position
        if lab.tool >= 0:
            shape = list(self.world.scenario.species.values())[lab.tool].shape
            sprites.draw_icon(canvas, shape, self.bench.active.view.colours[lab.tool], at, 11)
            canvas.circle(at, 19, theme.WHITE, outline=2)
        elif lab.tool == REMOVE:
            for side in (-11, 11):
                canvas.line((x - side, y - 11), (x + side, y + 11), theme.ALARM, 4)
        elif lab.crosshair and not lab.following:
            for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                canvas.line((x + 6 * across, y + 6 * down), (x + 18 * across, y + 18 * down), theme.WHITE, 2)
