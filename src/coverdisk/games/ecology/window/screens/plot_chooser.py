"""Choosing what one of the plots shows."""

from collections.abc import Sequence
from functools import partial

from coverdisk.games.ecology.content import plots
from coverdisk.games.ecology.content.plots import Plot, words_for
from coverdisk.games.ecology.window.drawing.charts.plotted import LATELY
from coverdisk.games.ecology.window.lab.commands import LabCommands
from coverdisk.games.ecology.window.lab.layout import Arrangement
from coverdisk.shell import theme
from coverdisk.shell.widgets.menus import Dialog
from coverdisk.shell.widgets.rows import Button, Choice, Row, Toggle


class PlotChooser(Dialog):
    """It stands aside, so that each choice can be seen as it is made."""

    def __init__(self, commands: LabCommands, number: int = 0) -> None:
        super().__init__(commands.app, "Plots", width=560, at=(0, theme.HEIGHT / 2), dim=False)
        self._state, self._scenario = commands.state, commands.world.scenario
        self._number = min(number, len(self._state.plots) - 1)

    @property
    def _plot(self) -> Plot:
        return self._state.plots[self._number]

    def rows(self) -> Sequence[Row]:
        state, count = self._state, len(self._state.plots)
        numbers = {number: f"{number + 1} of {count}" for number in range(count)}
        kinds = {kind: words for kind, words in plots.KINDS.items() if plots.choices(self._scenario, kind)}
        arrangements = {each: each.value for each in Arrangement}
        rows: list[Row] = [
            Choice("Plot", numbers, lambda: self._number, self._turn_to),
            Choice("Shows", kinds, lambda: self._plot.kind, self._set_kind),
            *self._details(),
            Button("Show it large", self.then(partial(setattr, state, "enlarged", self._number))),
            Button("Add a plot here", self._add),
            *([Button("Take this plot away", self._remove)] if count > 1 else []),
            Toggle(
                f"Only the last {LATELY:,} steps", lambda: state.lately, partial(setattr, state, "lately")
            ),
            Choice("Window", arrangements, lambda: state.arrangement, partial(setattr, state, "arrangement")),
        ]
        for row in rows:
            row.height = 44
        return rows

    def _details(self) -> list[Row]:
        plot = self._plot
        if plot.kind in ("populations", "deaths"):
            return [
                Toggle(name.capitalize(), partial(self._shows, name), partial(self._show, name))
                for name in self._scenario.species
            ]
        rows: list[Row] = []
        offered = plots.choices(self._scenario, plot.kind)
        for place, label in enumerate(plots.NAMED.get(plot.kind, ())):
            alike = [each for each in offered if each.names[:place] == plot.names[:place]]
            firsts: dict[str, Plot] = {}
            for each in alike:
                firsts.setdefault(each.names[place], each)
            choices = {each: words_for(name) for name, each in (firsts | {plot.names[place]: plot}).items()}
            rows.append(Choice(label, choices, lambda: self._plot, self._set))
        return rows

    def _shows(self, name: str) -> bool:
        return name in self._plot.species(self._scenario)

    def _show(self, name: str, wanted: bool) -> None:
        names = tuple(
            each for each in self._scenario.species if (wanted if each == name else self._shows(each))
        )
        if names:
            self._set(Plot(self._plot.kind, names))

    def _set_kind(self, kind: str) -> None:
        offered = plots.choices(self._scenario, kind)
        self._set(next((each for each in offered if each.names == self._plot.names), offered[0]))

    def _set(self, plot: Plot) -> None:
        self._splice(1, plot)

    def _add(self) -> None:
        self._splice(0, plots.choices(self._scenario, "histogram")[0])
        self.list.move_to(1)

    def _remove(self) -> None:
        self._splice(1)

    def _splice(self, count: int, *new: Plot) -> None:
        old = self._state.plots
        self._state.picked_plots = [*old[: self._number], *new, *old[self._number + count :]]
        self._turn_to(min(self._number, len(self._state.plots) - 1))

    def _turn_to(self, number: int) -> None:
        self._number = number
        if self._state.enlarged is not None:
            self._state.enlarged = number
        self.refresh()
