"""The laboratory at one moment: where everything is, and its picture."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Final

from pygame import FRect

from coverdisk.games.ecology.content.plots import Plot, words_for
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.rules.history import Mark
from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.window.drawing import ground, inspector, readouts, sprites, toolbar
from coverdisk.games.ecology.window.drawing.charts.plotted import PlottedWorld
from coverdisk.games.ecology.window.drawing.toolbar import ToolButton
from coverdisk.games.ecology.window.drawing.viewport import Projection
from coverdisk.games.ecology.window.lab.layout import Arrangement, Column, lay_out
from coverdisk.games.ecology.window.lab.session import Copy
from coverdisk.games.ecology.window.lab.state import HUNT, LOOK, REMOVE, Focus, LabState
from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.context import GameContext

_EMPTY: Final = "Nothing is alive. Press the letter on a species above, or click it and then the field."


class Scene:
    def __init__(self, state: LabState, context: GameContext[Options, World]) -> None:
        self.state, self.session, self.world = state, state.session, state.world
        self.app, self.controls = context.app, context.controls
        self.whole = self.app.display.canvas.bounds
        self.plots: list[tuple[int, Plot]] = list(enumerate(state.plots))
        arrangement = state.arrangement
        if state.enlarged is not None:
            self.plots, arrangement = self.plots[state.enlarged :][:1] or self.plots, Arrangement.PLOTS
        self.counts = readouts.TopBar(self.whole, self.world.scenario, keys=not state.panel)
        self.layout = lay_out(
            self.whole,
            arrangement,
            top=self.counts.area.height,
            bottom=max(readouts.averages_height(copy.world.scenario) for copy in self.session.copies),
            copies=len(self.session.copies),
            charts=len(self.plots),
            panel=state.panel is not None,
        )
        self.columns = dict(zip(self.session.copies, self.layout.columns, strict=True))
        self.field = self.columns[self.session.active].field
        """The active copy's."""
        del self.plots[len(self.layout.columns[0].charts) :]

    @property
    def projection(self) -> Projection:
        return self.session.viewport.projection(self.world.scenario, self.field or self.whole)

    @cached_property
    def card(self) -> FRect | None:
        if self.state.creature is None or not self.field:
            return None
        return inspector.card(self.field, len(inspector.facts(self.world, self.state.creature)))

    def chart_areas(self, copy: Copy) -> Iterator[tuple[int, Plot, FRect]]:
        """Each plot on show, with its number."""
        for (number, plot), area in zip(self.plots, self.columns[copy].charts, strict=True):
            yield number, plot, area

    def chart_at(self, point: Point) -> tuple[int, FRect] | None:
        everywhere = (each for copy in self.columns for each in self.chart_areas(copy))
        return next(((number, area) for number, _, area in everywhere if area.collidepoint(point)), None)

    def buttons(self) -> list[tuple[ToolButton, FRect]]:
        state, session = self.state, self.session

        def hinted(label: str, control: str, width: float = 1, lit: bool = False) -> ToolButton:
            return ToolButton(label, control, self.controls.hint(control), width, lit)

        pace = "flat out" if session.speed == math.inf else f"{session.speed} a second"
        row = [
            ToolButton("Menu", "menu", "Start" if self.app.devices.using_pad else "Esc", 1.25),
            hinted("Go" if session.paused else "Pause", "pause", 1.65, session.paused),
            hinted("Step", "step", 0.85),
            ToolButton("Run to…", "run_to", width=1.05, lit=session.target is not None),
            ToolButton("◀", "slower", width=0.4),
            ToolButton(pace if session.target is None else f"to {session.target:,}", "", width=1.35),
            ToolButton("▶", "faster", width=0.4),
            ToolButton("−", "zoom_out", width=0.45),
            ToolButton("Fit", "fit", width=0.55),
            ToolButton("+", "zoom_in", width=0.45),
            ToolButton("Hunt", "take_hunt", width=0.8, lit=state.tool == HUNT),
            ToolButton("Paint", "brush", width=0.8, lit=state.tool.verb == "paint"),
            ToolButton("Remove", "take_remove", width=1.05, lit=state.tool == REMOVE),
            hinted("Plots", "plots"),
            hinted("Edit", "edit", 0.85),
            ToolButton("Fork" if len(session.copies) == 1 else "Forked…", "fork"),
        ]
        if session.active.run.killed and not len(self.world.creatures):
            row.append(hinted("Undo", "undo", 1.15, lit=True))
        elif self.counts.clock and not state.panel:
            row.append(hinted("Kill all", "kill", 1.15))
        placed = list(toolbar.places(self.layout.toolbar, row))
        if self.card:
            row = [hinted("Follow", "follow", lit=state.following), hinted("Remove", "remove", 1.2)]
            placed += toolbar.places(inspector.footer(self.card), row)
        return placed

    def draw(self, canvas: Canvas, live: bool) -> None:
        """It is `live` unless a dialog covers it."""
        state, layout, active = self.state, self.layout, self.session.active
        if len(self.columns) > 1 or state.panel:  # only then are there gaps
            canvas.fill(theme.NIGHT)
        for copy, column in self.columns.items():
            self._draw_column(canvas, copy, column)
        state.charts.draw(canvas, self._charts(), active.view.time)
        best, letter = self.session.best_before, active.letter if len(self.columns) > 1 else ""
        self.counts.draw(canvas, self.world, active.view.colours, best, state.tool.name, letter)
        if state.panel and layout.panel:
            with canvas.clipped(layout.panel):
                state.panel.draw(canvas, layout.panel, state.focus is Focus.PANEL)
        if self.field and live:
            with canvas.clipped(self.field):
                self._draw_tool(canvas, self.field)
        if self.card:
            inspector.draw_marks(canvas, self.projection, self.world, state.creature, self.session.blend)
            inspector.draw_card(canvas, self.card, self.world, state.creature, active.view.colours)
        art.gradient(canvas, layout.toolbar, theme.PANEL, theme.DUSK)
        toolbar.draw(canvas, self.buttons(), self.app.devices.position, self.app.accent)
        if live:
            self._draw_read_outs(canvas)

    def _charts(self) -> Iterator[tuple[Plot, FRect, PlottedWorld]]:
        peers, fork = [copy.world for copy in self.columns], self.session.forked_at
        for copy in self.columns:
            marks = [*copy.world.history.marks, *([] if fork is None else [Mark(fork, "Forked")])]
            plotted = PlottedWorld(
                copy.world, peers, copy.view.colours, self.state.lately, marks, copy.repeats
            )
            yield from ((plot, area, plotted) for _, plot, area in self.chart_areas(copy))

    def _draw_read_outs(self, canvas: Canvas) -> None:
        """Both copies of a fork are read at the same place, but for phenotypes, whose order differs."""
        state, pointer = self.state, self.app.devices.position
        if state.focus is Focus.PLOTS:
            chosen, sample = state.focused_plot, state.cursor
        elif not state.crosshair and (under := self.chart_at(pointer)):
            chosen, sample = under[0], state.charts.sample_near(under[1], pointer)
            if sample is None:
                return
        else:
            return
        for copy in self.columns:
            for number, plot, area in self.chart_areas(copy):
                steered = (
                    copy is self.session.active if state.focus is Focus.PLOTS else area.collidepoint(pointer)
                )
                if number == chosen and (steered or plot.kind != "phenotypes"):
                    if state.focus is Focus.PLOTS:
                        canvas.box(area.inflate(-6, -4), self.app.accent, 10, outline=2)
                    state.charts.read_out(canvas, area, sample)

    def _draw_column(self, canvas: Canvas, copy: Copy, column: Column) -> None:
        if field := column.field:
            copy.view.draw_field(canvas, field, self.session.blend)
            if not len(copy.world.creatures):
                width = min(560, field.width - 40)
                canvas.paragraph(_EMPTY, (field.centerx - width / 2, field.centery - 90), width, centred=True)
        plotted = [plot.names for _, plot in self.plots if plot.kind == "trait"]
        readouts.draw_averages(canvas, column.averages, copy.world, copy.view.colours, *plotted[:1])
        if caption := column.caption:
            lit = copy is self.session.active
            words = f"{'▶ ' if lit else ''}{copy.letter}:  {copy.name or copy.changes}"
            canvas.box(caption.inflate(0, -4), self.app.accent if lit else theme.RAISED, 8)
            ink = theme.INK if lit else theme.PAPER
            canvas.text(words, (caption.x + 12, caption.centery), 21, ink, fit=caption.width - 24)

    def _draw_tool(self, canvas: Canvas, field: FRect) -> None:
        state, tool, scenario = self.state, self.state.tool, self.world.scenario
        x, y = at = field.center if state.crosshair else self.app.devices.position
        if tool.verb == "place":
            colour = self.session.active.view.colours[scenario.kind(tool.name)]
            sprites.draw_icon(canvas, scenario.species[tool.name].shape, colour, at, 11)
            canvas.circle(at, 19, theme.WHITE, outline=2)
        elif tool.verb == "paint":
            canvas.circle(at, state.brush, (*ground.colour_of(scenario.palette[tool.name]), 130))
            canvas.circle(at, state.brush, theme.WHITE, outline=2)
        elif tool == HUNT:
            canvas.circle(at, 16, theme.BLACK, outline=5)
            canvas.circle(at, 15, theme.ALARM, outline=3)
        elif tool == REMOVE:
            for side in (-11, 11):
                canvas.line((x - side, y - 11), (x + side, y + 11), theme.ALARM, 4)
        elif state.crosshair and not state.following and state.focus is Focus.FIELD:
            for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                arm = (x + 6 * across, y + 6 * down), (x + 18 * across, y + 18 * down)
                canvas.line(*arm, theme.BLACK, 4)
                canvas.line(*arm, theme.WHITE, 2)
        if tool != LOOK:
            self._draw_tool_name(canvas, field)

    def _draw_tool_name(self, canvas: Canvas, field: FRect) -> None:
        state, tool = self.state, self.state.tool
        use = self.controls.hint("use") if state.crosshair else "Click"
        words = f"{use} to {tool.verb} {words_for(tool.name)}".strip()
        words += f": {state.caught:,} caught" if tool == HUNT and state.caught else ""
        words += f".  {'B' if self.app.devices.using_pad else 'Esc'} to stop."
        strip = FRect(0, 0, min(field.width, canvas.text_width(words, theme.SMALL) + 24), 30)
        strip.midbottom = field.centerx, field.bottom - 6
        canvas.box(strip, (*theme.NIGHT, 210), 10)
        canvas.text(words, strip.center, theme.SMALL, anchor="center", fit=strip.width - 12)
