"""Slam's front screen, and its pages for free play, options and the original's file."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from coverdisk.core.errors import InputError
from coverdisk.games.slam.content.ladder import POINTS, Rung, rungs
from coverdisk.games.slam.options import PHYSICS, opponent_of, options_on
from coverdisk.games.slam.saves.ladder import LadderProgress, stored_climb
from coverdisk.games.slam.window.screens.ladder import LadderMenu
from coverdisk.games.slam.window.screens.looks import SlamContext, look_rows
from coverdisk.games.slam.window.screens.opponents import OpponentMenu
from coverdisk.games.slam.window.screens.play import SlamPlay
from coverdisk.games.slam.window.screens.preview import MenuBesideTable
from coverdisk.games.slam.window.screens.tables import add_table, table_row
from coverdisk.games.slam.wslam import ini, registration
from coverdisk.shell import theme
from coverdisk.shell.screens.compile_wait import when_compiled
from coverdisk.shell.screens.settings import ControlsMenu
from coverdisk.shell.screens.stored_games import Scoreboard, reset_scores_button
from coverdisk.shell.widgets.chooser import FileChooser, ask_where_to_save
from coverdisk.shell.widgets.menus import Dialog, Menu
from coverdisk.shell.widgets.prompt import Prompt
from coverdisk.shell.widgets.rows import Button, Heading, Note, Row, Toggle
from coverdisk.store import scores

_RECENT = 50  # games among which the last win is looked for


class Home(MenuBesideTable):
    """It lies beneath all of Slam's screens, so it also keeps the window to Slam's size."""

    def __init__(self, context: SlamContext, network_menu: Callable[[SlamContext], Menu]) -> None:
        super().__init__(context, context.game.title)
        self._network_menu = network_menu
        self._shown: Rung | None = None
        self._outside = self.app.display.window.size
        self._shape: tuple[object, ...] = (None, None, None)
        self._fit_window()

    def enter(self) -> None:
        super().enter()
        if (rung := stored_climb().load().next) != self._shown:
            self._shown, self.caption = rung, f"{rung.rival.name}. {rung.rival.blurb}"
            self.show(partial(options_on, rung))

    def rows(self) -> Sequence[Row]:
        context, show, climb = self.context, self.app.open, stored_climb().load()
        looks = partial(MenuBesideTable, context, "View and colours", look_rows(context))
        about = partial(Dialog, self.app, "About Slam!", partial(_about_rows, context), width=760)
        latest = next((entry for entry in scores.recent(context.game.name, _RECENT) if entry.board), None)
        rung = f"Rung {rungs().index(climb.next) + 1} of the ladder, to {POINTS} goals."
        network = partial(when_compiled, context, lambda: show(self._network_menu(context)))
        return [
            Button(
                "Play",
                lambda: show(SlamPlay(context, climb.next)),
                climb.next.rival.name,
                help=rung,
                height=66,
            ),
            Note(self._best(climb, latest), theme.MUTED, 22),
            Button(
                "The ladder", lambda: show(LadderMenu(context)), f"{len(climb.won)} of {len(rungs())} won"
            ),
            Button("Free play", lambda: show(FreePlayMenu(context)), "▶", help="Any opponent, on any table."),
            Button("Two players", lambda: show(SlamPlay(context, two_players=True)), help="At this machine."),
            Button("Across the network", network, help="Host a game, or join one."),
            Button("View and colours", lambda: show(looks())),
            Button("Options", lambda: show(Menu(self.app, "Options", partial(_option_rows, context)))),
            Button("Scores", lambda: show(Scoreboard(context, latest.board if latest else None))),
            Button("About", lambda: show(about())),
        ]

    def _best(self, climb: LadderProgress, latest: scores.Entry | None) -> str:
        """The highest rung won, or else the player's best on the table that was last added to."""
        if climb.won:
            top = climb.won[-1]
            by = f" {POINTS}–{POINTS - climb.margin(top)}" if top.key in climb.margins else ""
            return f"Your best: beat {top.rival.name}{by}"
        if latest and (best := scores.best(latest.game, latest.board or "", self.app.preferences.name)):
            return f"Your best: {best.details['points']}–{best.details['conceded']} against {best.board}"
        return "No win yet. Ernie is a good place to start."

    def update_covered(self, seconds: float) -> None:
        super().update_covered(seconds)
        self._fit_window()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._fit_window()

    def open_file(self, path: Path) -> bool:
        taken = open_file(self.context, path)
        self.refresh()
        return taken

    def _fit_window(self) -> None:
        options = self.context.options
        if (shape := (options.window_width, options.window_height, options.maximize)) != self._shape:
            self._shape = shape
            size = options.window_width or self._outside[0], options.window_height or self._outside[1]
            self.app.display.reshape(size, bool(options.maximize))

    def leave(self) -> None:
        if any(self._shape):
            self.app.display.reshape(self._outside, False)


class FreePlayMenu(MenuBesideTable):
    def __init__(self, context: SlamContext) -> None:
        super().__init__(context, "Free play")

    def enter(self) -> None:
        super().enter()
        self.show(lambda: self.context.options)

    def rows(self) -> Sequence[Row]:
        context, show = self.context, self.app.open
        return [
            Button("Start", lambda: show(SlamPlay(context, two_players=False)), height=66),
            Button("Opponent", lambda: show(OpponentMenu(context)), opponent_of(context.options).name),
            table_row(context),
            *context.form("points_to_win"),
            *look_rows(context),
        ]

    def open_file(self, path: Path) -> bool:
        taken = open_file(self.context, path)
        self.enter()
        return taken


def import_ini(context: SlamContext, path: Path) -> None:
    changes = ini.import_file(path)
    context.change(changes)
    context.app.toasts.show(f"Imported {ini.count(changes)} settings from {path.name}")


def export_ini(context: SlamContext) -> None:
    ask_where_to_save(
        context.app, "Export wslam.ini", "wslam.ini", lambda path: ini.export_file(path, context.options)
    )


def open_file(context: SlamContext, path: Path) -> bool:
    opener = {".ini": import_ini, ".toml": add_table}.get(path.suffix.lower())
    if opener:
        opener(context, path)
    return opener is not None


def _option_rows(context: SlamContext) -> Sequence[Row]:
    app = context.app

    def switch(label: str, name: str, usual: bool) -> Toggle:
        def get() -> bool:
            return usual if (value := getattr(context.options, name)) is None else bool(value)

        return Toggle(label, get, lambda on: context.change({name: on}), help="This applies to Slam alone.")

    importer = partial(FileChooser, app, "Import wslam.ini", [".ini"], partial(import_ini, context))
    return [
        *context.form("points_to_win", "goal_replays", "varied_serve", "fly_off", "pointer", "sensitivity"),
        switch("Sound", "sound", True),
        Button("Controls", lambda: app.open(ControlsMenu(context)), "▶"),
        Button("Import wslam.ini…", lambda: app.open(importer()), help="Or drop one on the window."),
        Button("Export wslam.ini…", partial(export_ini, context)),
        Heading("Window"),
        switch("Maximise", "maximize", False),
        *context.form("window_width", "window_height"),
        Heading("Physics"),
        *context.form(*PHYSICS),
        reset_scores_button(context),
    ]


def _about_rows(context: SlamContext) -> Sequence[Row]:
    def register(typed: str) -> None:
        code = registration.tidy(typed)
        if code and not registration.is_valid(code):
            raise InputError("that is not a valid code: one has 16 digits, with its leading zeros")
        context.change({"regis_id": code})

    code = context.options.regis_id
    return [
        Note(
            f"Air hockey with the mouse, after {context.cabinet.credit}. This is an independent re-creation."
        ),
        Note("It is freeware now: a code unlocks nothing, and nothing needs one.", theme.MUTED),
        Button(
            "Registration code…",
            lambda: context.app.open(Prompt(context.app, "Registration code", code, register, limit=32)),
            "Registered" if registration.is_valid(code) else "",
        ),
    ]
