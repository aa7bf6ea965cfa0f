"""Choosing a stage: the Journey's, as far as it has come, and the player's own."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace
from pygame import FRect

from coverdisk.core.errors import InputError
from coverdisk.core.match import Match
from coverdisk.games.nibbler.content import stages
from coverdisk.games.nibbler.content.stages import SHELF, Stage
from coverdisk.games.nibbler.content.watcher import StageWatcher
from coverdisk.games.nibbler.game import GAME
from coverdisk.games.nibbler.options import Options
from coverdisk.games.nibbler.rules.state import State
from coverdisk.games.nibbler.saves import progress
from coverdisk.games.nibbler.saves.progress import STARS_A_STAGE, JourneyProgress
from coverdisk.games.nibbler.window.drawing import hud
from coverdisk.games.nibbler.window.screens.play import play_stage
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.screens.preview import PreviewMenu
from coverdisk.shell.theme import Face, Rgb
from coverdisk.shell.widgets.dialogs import Notice
from coverdisk.shell.widgets.rows import MARGIN, Button, Heading, Row
from coverdisk.store import documents, files
from coverdisk.store.files import noting_failure
from coverdisk.store.shelf import heading


class StarMenu(PreviewMenu[Options, State]):
    """A page that knows the player's progress, and shows their stars beside its title."""

    progress = JourneyProgress()
    _total = ""

    def enter(self) -> None:
        with noting_failure():
            self.progress = progress.stored().load()
        self._total = f"{self.progress.stars} / {progress.all_stars()}"
        super().enter()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        words = canvas.text(self._total, (1228, 68), 36, anchor="midright", face=Face.DISPLAY)
        hud.draw_star(canvas, (words.x - 32, 66), 46, True)


class StageRow(Row):
    """Its file is checked only when the row comes into view, so that a long list opens at once."""

    def __init__(self, menu: StarMenu, name: str, path: Path, number: int) -> None:
        """`number` is its place in the Journey, or 0."""
        title = str(heading(path).get("name") or path.name)
        super().__init__(f"{number}  {title}" if number else title, height=48)
        self.name, self.path, self.number, self._menu = name, path, number, menu
        self.locked = number > menu.progress.reached
        if self.locked:
            self.help = "Clear the stage before this one to open it."
        elif number == 1:
            self.help = "A Journey from here counts for the score table."

    @cached_property
    def stage(self) -> Stage | None:
        """None if its file has a mistake."""
        try:
            return SHELF.load(str(self.path))
        except InputError as error:
            self.label, self.help = self.path.name, str(error).removeprefix(f"{self.path}: ")
            return None

    def accept(self) -> None:
        if self.locked:
            self._menu.app.toasts.show(self.help)
        else:
            play_stage(self._menu.context, self.name if self.number else str(self.path))

    def demo(self, seed: int) -> Match[Options, State]:
        return GAME.new(Options(mode="journey", route=(SHELF.load(str(self.path)),)), seed, ["expert"])

    def draw(self, canvas: Canvas, area: FRect, ink: Rgb, accent: Rgb) -> None:
        faint, stage = theme.blend(ink, theme.LINE, 0.5), self.stage
        if not stage or self.locked:
            ink = faint
            canvas.text(
                "Locked" if stage else "Mistake", (area.right - MARGIN, area.centery), 21, ink, "midright"
            )
        else:
            earned = self._menu.progress.stars_on(self.name, stage, self._menu.context.options.level)
            for star in range(STARS_A_STAGE):
                hud.draw_star(canvas, (area.right - 92 + 30 * star, area.centery), 28, star < earned, faint)
        canvas.text(self.label, (area.x + MARGIN, area.centery), colour=ink, fit=area.width - 150)


class StageMenu(StarMenu):
    def __init__(self, context: GameContext[Options, State]) -> None:
        super().__init__(context, "Journey")
        self._watcher = StageWatcher(lambda: SHELF.paths().values())
        self._shown: StageRow | None = None

    def enter(self) -> None:
        first = not self.list.rows
        super().enter()
        if first:
            self.list.move_to(self.progress.reached)

    def rows(self) -> Sequence[Row]:
        paths, journey = SHELF.paths(), stages.journey()
        return [
            *self.context.form("level"),
            *(StageRow(self, name, paths[name], number) for number, name in enumerate(journey, 1)),
            Heading("Your stages"),
            Button(
                "Make a stage…",
                self._make,
                help="Copies the stage in the picture to a file that you can edit.",
            ),
            *(StageRow(self, name, path, 0) for name, path in paths.items() if name not in journey),
        ]

    def _make(self) -> None:
        model = (self._shown and self._shown.stage) or stages.CLASSIC
        path = files.unused(SHELF.folder / "my-stage.toml")
        title = path.stem.replace("-", " ").capitalize()
        path = files.write_new(path, documents.dumps(replace(model, name=title)))
        text = f"Open {path} in any text editor. It reloads whenever you save it, even while you play it."
        self.app.open(Notice(self.app, "Your stage is ready", text))

    def update(self, seconds: float) -> None:
        if self._watcher.changed(seconds):
            self.refresh()
        row = self.list.focused
        if isinstance(row, StageRow) and row is not self._shown:
            self._shown = row
            self.preview.show(row.demo)
        super().update(seconds)

    def draw_caption(self, canvas: Canvas, area: FRect) -> None:
        if not ((row := self._shown) and (stage := row.stage)):
            return
        left, level = area.x + 4, self.context.options.level
        canvas.text(stage.name, (left, area.y + 24), theme.LARGE, fit=area.width - 150)
        canvas.text(f"{stage.goal} pluses", (area.right - 4, area.y + 26), 23, theme.MUTED, "midright")
        canvas.paragraph(stage.hint, (left, area.y + 52), area.width - 8, 23)
        present = self.progress.on(row.name, stage, level)
        if best := present or self.progress.earlier(row.name, level):
            words = f"Best score {best.score}  ·  best time {best.seconds:.1f} s"
            when = "" if present else ", on an earlier version"
            canvas.text(words + when, (left, area.bottom - 20), colour=self.app.accent, fit=area.width)
