"""Choosing a stage: the Journey's, as far as it has come, and the player's own."""

import dataclasses
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from coverdisk.core.errors import InputError
from coverdisk.games.nibbler.content import stages
from coverdisk.games.nibbler.content.stages import SHELF, Stage
from coverdisk.games.nibbler.options import Options
from coverdisk.games.nibbler.rules.state import State
from coverdisk.games.nibbler.saves import progress
from coverdisk.games.nibbler.saves.progress import Best, JourneyProgress
from coverdisk.games.nibbler.window.drawing import hud
from coverdisk.games.nibbler.window.screens.play import StageWatcher, play_stage
from coverdisk.shell import art, theme
from coverdisk.shell.cabinet import Presentation
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.playback import Demo
from coverdisk.shell.theme import Rgb
from coverdisk.shell.widgets.dialogs import Notice
from coverdisk.shell.widgets.menus import Menu
from coverdisk.shell.widgets.rows import MARGIN, Button, Heading, Row
from coverdisk.store import files
from coverdisk.store.files import noting_failure
from coverdisk.store.names import slug

_SETTLING = 0.15  # seconds on a row before its stage is painted, so that scrolling past stays quick


class Window:
    """A silent picture in a menu, in which the bot swims."""

    def __init__(self, context: GameContext[Options, State], stage: Stage | None = None) -> None:
        cabinet = context.cabinet
        if stage:
            options = Options(mode="journey", route=(stage,))
            cabinet = dataclasses.replace(
                cabinet, demo=lambda seed: context.game.new(options, seed, ["expert"])
            )
        self._context = context
        self._demo = Demo(cabinet, Presentation(context.options, context.app.preferences))

    def advance(self, seconds: float) -> None:
        self._demo.presentation.look = self._context.options
        self._demo.advance(seconds)

    def draw(self, canvas: Canvas, area: FRect) -> FRect:
        """Returns the part of `area` that is left below."""
        frame = FRect(area.topleft, (area.width, (area.width - 16) * theme.HEIGHT / theme.WIDTH + 16))
        art.panel(canvas, frame, theme.RAISED, 14)
        self._demo.draw(canvas.inset(frame.inflate(-16, -16)))
        return FRect(area.x, frame.bottom + 14, area.width, area.bottom - frame.bottom - 14)


@dataclasses.dataclass(eq=False)
class StageRow(Row):
    name: str
    stage: Stage | None
    """None if its file has a mistake."""
    action: Callable[[], object]
    best: Callable[[], Best | None]
    remark: str = ""
    """Shown in place of the stars."""

    def accept(self) -> None:
        self.action()

    def draw(self, canvas: Canvas, area: FRect, ink: Rgb, accent: Rgb) -> None:
        ink = theme.blend(ink, theme.LINE, 0.5) if self.remark else ink
        canvas.text(self.label, (area.x + MARGIN, area.centery), colour=ink, fit=area.width - 150)
        if self.remark:
            canvas.text(self.remark, (area.right - MARGIN, area.centery), 21, ink, "midright")
            return
        best = self.best()
        for star in range(3):
            at = (area.right - 92 + 30 * star, area.centery)
            hud.draw_star(
                canvas, at, 28, best is not None and star < best.stars, theme.blend(ink, theme.LINE, 0.5)
            )


class StageMenu(Menu):
    def __init__(self, context: GameContext[Options, State]) -> None:
        super().__init__(context.app, "Journey", aside=self._draw_aside)
        self.context = context
        self._progress = JourneyProgress()
        self._watcher = StageWatcher()
        self._shown: StageRow | None = None
        self._window: Window | None = None
        self._settled = 0.0

    def enter(self) -> None:
        with noting_failure():
            self._progress = progress.stored().load()
        first = not self.list.rows
        super().enter()
        if first:
            self.list.measure(self.app.display.canvas)
            self.list.move_to(self._progress.reached)

    def rows(self) -> Sequence[Row]:
        journey = list(stages.journey())
        return [
            *self.context.form("level"),
            *(self._row(name, number) for number, name in enumerate(journey, 1)),
            Heading("Your stages"),
            *(self._row(name) for name in SHELF.paths() if name not in journey),
            Button(
                "Make a stage…",
                self._make,
                help="Copies the stage in the picture to a file that you can edit.",
            ),
        ]

    def _row(self, name: str, number: int = 0) -> StageRow:
        def best() -> Best | None:
            return self._progress.on(name, self.context.options.level)

        # By its path, or one named like a stage of the Journey would start the Journey.
        play = partial(play_stage, self.context, name if number else str(SHELF.find(name)))
        try:
            stage = SHELF.load(name)
        except InputError as error:
            cause = str(error).removeprefix(f"{SHELF.find(name)}: ")
            return StageRow(SHELF.find(name).name, name, None, play, best, "Mistake", help=cause, height=48)
        label = f"{number}  {stage.name}" if number else stage.name
        if number > self._progress.reached:
            why = "Clear the stage before this one to open it."
            return StageRow(
                label, name, stage, partial(self.app.toasts.show, why), best, "Locked", help=why, height=48
            )
        ranked = "A Journey from here counts for the score table." if number == 1 else ""
        return StageRow(label, name, stage, play, best, help=ranked, height=48)

    def _make(self) -> None:
        model = self._shown.stage if self._shown and self._shown.stage else stages.CLASSIC
        path = files.unused(SHELF.folder / "my-stage.toml")
        SHELF.save(slug(path.stem), replace(model, name=path.stem.replace("-", " ").capitalize()))
        text = f"Open {path} in any text editor. It reloads whenever you save it, even while you play it."
        self.app.open(Notice(self.app, "Your stage is ready", text))

    def update(self, seconds: float) -> None:
        if self._watcher.changed(seconds):
            self.refresh()
        row = self.list.focused
        if isinstance(row, StageRow) and row is not self._shown:
            self._settled += seconds
            if self._settled > _SETTLING or not self._shown:
                self._shown, self._settled = row, 0
                self._window = Window(self.context, row.stage) if row.stage else None
        if self._window:
            self._window.advance(seconds)

    def _draw_aside(self, canvas: Canvas, area: FRect) -> None:
        row = self._shown
        if row and not row.stage:
            canvas.paragraph(f"{row.label}\n\n{row.help}", area.topleft, area.width, colour=theme.AMBER)
        if not (row and row.stage and self._window):
            return
        below = self._window.draw(canvas, area)
        canvas.text(row.stage.name, (below.x + 4, below.y + 24), theme.LARGE, fit=below.width - 150)
        canvas.text(f"{row.stage.goal} pluses", (below.right - 4, below.y + 26), 23, theme.MUTED, "midright")
        canvas.paragraph(row.stage.hint, (below.x + 4, below.y + 52), below.width - 8, 23)
        if best := row.best():
            words = f"Best score {best.score}  ·  best time {best.seconds:.1f} s"
            canvas.text(words, (below.x + 4, below.bottom - 20), colour=self.app.accent)
