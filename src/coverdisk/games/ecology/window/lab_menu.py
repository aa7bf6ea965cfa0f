"""The laboratory's menu: files, forks and lessons, and all that a pad has no button for."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from coverdisk.core.replay import Replay
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.experiments import tables
from coverdisk.games.ecology.game import Options
from coverdisk.games.ecology.rules.history import EVERY, RECENT
from coverdisk.games.ecology.saves import autosave, world_file
from coverdisk.games.ecology.window.layout import Plots
from coverdisk.shell import theme
from coverdisk.shell.app import App
from coverdisk.shell.screens.replay_viewer import ReplayViewer
from coverdisk.shell.screens.settings import ControlsMenu, PreferencesMenu
from coverdisk.shell.widgets.chooser import FileChooser, ask_where_to_save
from coverdisk.shell.widgets.menus import Dialog
from coverdisk.shell.widgets.rows import Button, Choice, Note, Row, Toggle
from coverdisk.store import replays

if TYPE_CHECKING:
    from coverdisk.games.ecology.window.lab import Lab


def lesson(app: App, scenario: Scenario) -> Dialog:
    def rows() -> list[Row]:
        steps = (Note(f"{number}.  {step}", size=23) for number, step in enumerate(scenario.steps, 1))
        return [Note(scenario.question, theme.AMBER, 28), *steps, Button("To the world", dialog.close)]

    dialog = Dialog(app, scenario.title, rows, width=900)
    return dialog


def fork_dialog(lab: Lab) -> Dialog:
    bench = lab.bench

    def rows() -> list[Row]:
        letters = dict(zip(bench.tanks, "AB", strict=True))
        return [
            Choice("Keys and edits act on", letters, lambda: bench.active, partial(setattr, bench, "active")),
            *(
                Button(
                    f"End the fork, and go on with {letter}",
                    dialog.then(partial(bench.go_on_with, tank)),
                    help="The other is kept among the recent worlds.",
                )
                for tank, letter in letters.items()
            ),
        ]

    dialog = Dialog(lab.app, "Two runs", rows, width=640)
    return dialog


class LabMenu(Dialog):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab.app, lab.world.scenario.title, width=640)
        self.lab = lab

    def rows(self) -> Sequence[Row]:
        app, lab, scenario = self.app, self.lab, self.lab.world.scenario
        unedited = lab.bench.active.run.options.scenario
        restarts = [Button("Start again", partial(lab.start, Options(unedited)))]
        if scenario != unedited:
            restarts.append(Button("Start again, with your edits", partial(lab.start, Options(scenario))))
        optional = [
            (scenario.question, Button("The lesson", self.then(lambda: app.open(lesson(app, scenario))))),
            (lab.bench.active.run.killed, Button("Undo the kill", self.then(lab.undo))),
        ]
        return [
            Button("Resume", self.close),
            *(row for wanted, row in optional if wanted),
            Button("Edit the world", self.then(lab.edit)),
            Button(
                "Fork the world" if len(lab.bench.tanks) == 1 else "The fork",
                self.then(lab.fork),
            ),
            Button("Plots", partial(self._open, "Plots", self._plots), "▶"),
            Button("Save, open and export", partial(self._open, "Files", self._files), "▶"),
            Button("Kill everything", self.then(lab.kill)),
            *restarts,
            Button("Controls", lambda: app.open(ControlsMenu(lab.context))),
            Button("Settings", lambda: app.open(PreferencesMenu(app))),
            Button("Leave for other worlds", lab.close, "this one is kept"),
        ]

    def _open(self, title: str, rows: Callable[[], Sequence[Row]]) -> None:
        self.app.swap(self, Dialog(self.app, title, rows, width=640))

    def _plots(self) -> list[Row]:
        lab = self.lab
        return [
            Choice(
                "Show",
                {each: each.value for each in Plots},
                lambda: lab.plots,
                partial(setattr, lab, "plots"),
            ),
            Toggle(
                f"Only the last {EVERY * RECENT:,} ticks", lambda: lab.lately, partial(setattr, lab, "lately")
            ),
            Button("Plot the next trait", lab.next_trait),
        ]

    def _files(self) -> list[Row]:
        app, lab, run = self.app, self.lab, self.lab.bench.active.run

        def saver(label: str, suffix: str, write: Callable[[Path], object], about: str) -> Button:
            name = autosave.file_name(run) + suffix
            return Button(label, partial(ask_where_to_save, app, label, name, write), help=about)

        def save_plots(path: Path) -> None:
            from coverdisk.games.ecology.experiments import plots  # Matplotlib is slow to import

            plots.save(path, run.world.scenario, run.world.history)

        def save_csv(path: Path) -> None:
            tables.save_csv(path, tables.tidy(run.world.history))

        def save_replay(path: Path) -> None:
            replays.save(path, Replay.of(run))

        return [
            saver(
                "Save the world",
                world_file.SUFFIX,
                partial(world_file.save, run=run),
                "It goes on from here exactly.",
            ),
            Button("Open a world or scenario", partial(choose_file, app, lab.context.open_file)),
            saver(
                "Export CSV", ".csv", save_csv, "The plots' figures: a row for each species at each sample."
            ),
            saver("Export the plots", ".png", save_plots, "Every plot, on white, for printing."),
            saver("Save a replay", ".replay", save_replay, "The run from its start, with all that you did."),
            Button("Watch the replay", lambda: app.open(ReplayViewer(lab.context, Replay.of(run)))),
        ]


def choose_file(app: App, done: Callable[[Path], object]) -> None:
    app.open(FileChooser(app, "Open a world or scenario", [world_file.SUFFIX, ".toml"], done))
