"""The laboratory's menu: files and forks, and all that a pad has no button for."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

from coverdisk.core.errors import InputError, sentence
from coverdisk.core.options import Schema, about, change
from coverdisk.core.replay import Replay
from coverdisk.games.ecology.experiments import plots, tables
from coverdisk.games.ecology.lessons.library import HAND_OUT_SUFFIX
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.rules.individuals import individuals
from coverdisk.games.ecology.saves import autosave, work_file, world_file
from coverdisk.games.ecology.window.lab.commands import LabCommands
from coverdisk.games.ecology.window.screens.brush_chooser import BrushChooser
from coverdisk.games.ecology.window.screens.editor.contents import Editor
from coverdisk.games.ecology.window.screens.luck import ask_luck
from coverdisk.games.ecology.window.screens.plot_chooser import PlotChooser
from coverdisk.shell.app import App
from coverdisk.shell.screens.replay_viewer import ReplayViewer
from coverdisk.shell.screens.settings import ControlsMenu, PreferencesMenu
from coverdisk.shell.widgets.chooser import FileChooser, ask_where_to_save
from coverdisk.shell.widgets.dialogs import Confirm
from coverdisk.shell.widgets.menus import Dialog
from coverdisk.shell.widgets.prompt import NumberPrompt
from coverdisk.shell.widgets.rows import Button, Choice, Row
from coverdisk.store import replays


class _Target(Schema, frozen=True):
    step: Annotated[int, about("The step to run to", 0, 10**12)] = 0


def ask_step(commands: LabCommands) -> None:
    now = commands.world.tick

    def run_to(typed: str) -> None:
        step = change(_Target(), {"step": typed.replace(",", "").replace(" ", "")}).step
        if step <= now:
            raise InputError(f"the world is at step {now:,} already")
        commands.session.run_to(step)

    offered, hint = (now // 1000 + 1) * 1000, f"It is at step {now:,}. It runs flat out, and then pauses."
    commands.app.open(NumberPrompt(commands.app, "Run to step", str(offered), run_to, help=hint))


def fork(commands: LabCommands) -> None:
    """Fork the world and offer to change the copy. If it is forked already, offer what comes next."""
    app, session = commands.app, commands.session
    if len(session.copies) == 1:
        commands.fork()
        app.toasts.show("B is a copy of A. Change one thing in it, and then let both go.")
        app.open(Editor(commands))
        return

    def rows() -> list[Row]:
        letters = {copy: copy.letter for copy in session.copies}
        choose = partial(setattr, session, "active")
        return [
            Choice("Keys and edits act on", letters, lambda: session.active, choose),
            *(
                Button(
                    f"End the fork, and go on with {copy.letter}",
                    dialog.then(partial(session.go_on_with, copy)),
                    help="The other is kept among your worlds.",
                )
                for copy in session.copies
            ),
        ]

    app.open(dialog := Dialog(app, "Two copies", rows, width=640))


def choose_file(app: App, done: Callable[[Path], object]) -> None:
    app.open(
        FileChooser(app, "Open a world or scenario", [world_file.SUFFIX, ".toml", HAND_OUT_SUFFIX], done)
    )


class LabMenu(Dialog):
    def __init__(self, commands: LabCommands, close_lab: Callable[[], None]) -> None:
        super().__init__(commands.app, commands.world.scenario.title, width=640)
        self._commands, self._close_lab = commands, close_lab

    def rows(self) -> Sequence[Row]:
        app, commands, run = self.app, self._commands, self._commands.run
        panel, scenario, unedited = commands.state.panel, run.world.scenario, run.options.scenario

        def row(
            label: str, action: Callable[..., object], *arguments: object, when: object = True
        ) -> list[Row]:
            return [Button(label, self.then(partial(action, *arguments)))] if when else []

        rows = [
            Button("Resume", self.close),
            *(panel.menu_rows() if panel else ()),
            *row("Undo the kill", commands.undo, when=run.killed),
            *row("Back to the world before", commands.undo, when=commands.replaced and not run.killed),
            *row("Run to a step", ask_step, commands),
            *row("Edit the world", lambda: app.open(Editor(commands))),
            *row("Fork the world" if len(commands.session.copies) == 1 else "The fork", fork, commands),
            *row("Paint the ground", lambda: app.open(BrushChooser(commands))),
            *row("Was it luck?", ask_luck, app, commands.session, when=not panel),
            *row("Plots", lambda: app.open(PlotChooser(commands))),
            *row("Save, open and export", lambda: app.open(Dialog(app, "Files", self._files, width=640))),
            *row("Kill everything", commands.kill, when=not panel),
            *row("Start again", commands.start, Options(unedited)),
            *row(
                "Start again, with your edits",
                commands.start,
                Options(scenario),
                when=scenario != unedited and not panel,
            ),
            Button("Controls", lambda: app.open(ControlsMenu(commands.context))),
            Button("Settings", lambda: app.open(PreferencesMenu(app))),
            Button("Leave for other worlds", self._leave, "this one is kept"),
        ]
        for each in rows:
            each.height = 46
        return rows

    def _leave(self) -> None:
        try:
            self._commands.session.keep()
        except InputError as error:
            text = f"{sentence(error)} You can save it elsewhere, under Save, open and export."
            self.app.open(Confirm(self.app, "This world was not kept", text, "Leave anyway", self._close_lab))
        else:
            self._close_lab()

    def _files(self) -> list[Row]:
        app, context, run = self.app, self._commands.context, self._commands.run
        copies = self._commands.session.copies

        def saver(label: str, ending: str, write: Callable[[Path], object], about: str) -> Button:
            name = autosave.file_name(run) + ending
            return Button(label, partial(ask_where_to_save, app, label, name, write), help=about)

        def save_world(path: Path) -> None:
            work_file.save(path, self._commands.session.work)

        def save_plots(path: Path) -> None:
            plots.save(
                path, {f"{each.letter}: {each.changes}" * (len(copies) > 1): each.world for each in copies}
            )

        def save_csv(path: Path) -> None:
            tables.save_csv(
                path, tables.of_copies({each.letter: tables.tidy(each.world.history) for each in copies})
            )

        def save_individuals(path: Path) -> None:
            tables.save_csv(path, tables.of_copies({each.letter: individuals(each.world) for each in copies}))

        def save_replay(path: Path) -> None:
            replays.save(path, Replay.of(run))

        return [
            saver("Save the world", world_file.SUFFIX, save_world, "It goes on from here exactly."),
            Button("Open a world or scenario", partial(choose_file, app, context.open_file)),
            saver(
                "Export CSV", ".csv", save_csv, "The plots' figures: a row for each species at each sample."
            ),
            saver(
                "Export the creatures",
                "-creatures.csv",
                save_individuals,
                "A row for each, with its traits and genes.",
            ),
            saver("Export the plots", ".png", save_plots, "Every plot, on white, for printing."),
            saver("Save a replay", ".replay", save_replay, "The run from its start, with all that you did."),
            Button("Watch the replay", lambda: app.open(ReplayViewer(context, Replay.of(run)))),
        ]
