"""The laboratory's screen. It joins the parts in `window/lab` to the dialogs that they open."""

from collections.abc import Callable, Sequence
from typing import Final

from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.saves.autosave import Autosave
from coverdisk.games.ecology.saves.work_file import Work
from coverdisk.games.ecology.window.lab.commands import LabCommands, PanelMaker
from coverdisk.games.ecology.window.lab.input import LabInput
from coverdisk.games.ecology.window.screens import lab_menu
from coverdisk.games.ecology.window.screens.brush_chooser import BrushChooser
from coverdisk.games.ecology.window.screens.editor.contents import Editor
from coverdisk.games.ecology.window.screens.plot_chooser import PlotChooser
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.devices import Event
from coverdisk.shell.screen import Screen
from coverdisk.shell.screens.briefing import Briefing
from coverdisk.shell.widgets.rows import Button, Row

_AIM: Final = "Keep every species of animal alive for as long as you can. Click a creature to meet it."


class Lab(Screen):
    moving = True

    def __init__(
        self,
        context: GameContext[Options, World],
        work: Work | Autosave,
        panel: PanelMaker | None = None,
        lessons: Callable[[], object] | None = None,
    ) -> None:
        """`work` is an `Autosave` if it is among the kept worlds. The briefing offers any `lessons`."""
        super().__init__(context.app)
        self.context = context
        self.commands = commands = LabCommands(
            context, Autosave(work) if isinstance(work, Work) else work, panel
        )
        dialogs = {
            "menu": lambda: self.app.open(lab_menu.LabMenu(commands, self.close)),
            "edit": lambda: self.app.open(Editor(commands)),
            "fork": lambda: lab_menu.fork(commands),
            "run_to": lambda: lab_menu.ask_step(commands),
            "brush": lambda: self.app.open(BrushChooser(commands)),
            "choose_plot": lambda: self.app.open(PlotChooser(commands, commands.state.focused_plot)),
        }
        self.input = LabInput(commands, dialogs)
        self._greeted = panel is not None
        self._lessons = lessons

    def enter(self) -> None:
        self.input.release()
        if not (self._greeted or self.context.briefed):
            self.app.open(_Welcome(self, self._lessons))
        self._greeted = True

    def leave(self) -> None:
        self.commands.leave()

    def interrupt(self) -> None:
        if self.commands.session.target is None:  # a run to a step stops by itself
            self.commands.session.paused = True

    def handle(self, event: Event) -> None:
        self.input.handle(event)

    def update(self, seconds: float) -> None:
        self.input.update(seconds)
        self._pass(seconds, running=True)

    def update_covered(self, seconds: float) -> None:
        self._pass(seconds, running=self.app.screens.find(Editor) is not None)

    def _pass(self, seconds: float, running: bool) -> None:
        if not self.commands.session.autosave_if_due(seconds) and running:  # both might not fit in a frame
            self.commands.live(seconds)
        if panel := self.commands.state.panel:
            panel.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        self.commands.scene().draw(canvas, live=self.on_top)


class _Welcome(Briefing):
    """The ways on come before the controls, which are too many to see at once."""

    def __init__(self, lab: Lab, lessons: Callable[[], object] | None) -> None:
        super().__init__(lab.context, _AIM, lab.close)
        self._lab, self._lessons = lab, lessons

    def rows(self) -> Sequence[Row]:
        aim, *controls, _, start, change = super().rows()
        lesson = Button("Take a lesson", self._take_lesson, "guided experiments, step by step")
        return [aim, start, *([lesson] if self._lessons else []), *controls, change]

    def _take_lesson(self) -> None:
        assert self._lessons
        self._lab.close()
        self._lessons()


def show(
    context: GameContext[Options, World], work: Work | Autosave, panel: PanelMaker | None = None
) -> None:
    """Open a laboratory, in the place of any that is open."""
    if old := context.app.screens.find(Lab):
        old.commands.session.keep()  # if it cannot be, it stays open
        old.close()
    context.app.open(Lab(context, work, panel))
