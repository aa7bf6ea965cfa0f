"""The ladder's page: who is on each rung, and what has been won there."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from coverdisk.games.slam.content.ladder import POINTS, Rung, rungs
from coverdisk.games.slam.options import options_on
from coverdisk.games.slam.saves.ladder import MEDALS, LadderProgress, stored_climb
from coverdisk.games.slam.window.drawing.medals import draw_medal
from coverdisk.games.slam.window.screens.ending import LadderEnding
from coverdisk.games.slam.window.screens.looks import SlamContext
from coverdisk.games.slam.window.screens.play import SlamPlay
from coverdisk.games.slam.window.screens.preview import MenuBesideTable
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.theme import LINE, Rgb, blend
from coverdisk.shell.widgets.dialogs import Confirm
from coverdisk.shell.widgets.rows import Button, Row

_ROW = 44  # so that the whole ladder and both buttons fit without scrolling


@dataclass(eq=False)
class _RungButton(Button):
    medal: str | None = None
    locked: bool = False

    def draw(self, canvas: Canvas, area: FRect, ink: Rgb, accent: Rgb) -> None:
        if self.locked:
            ink = accent = blend(ink, LINE, 0.5)
        super().draw(
            canvas, FRect(area.topleft, (area.width - 40 * bool(self.medal), area.height)), ink, accent
        )
        if self.medal:
            draw_medal(canvas, self.medal, (area.right - 32, area.centery), 40)


class LadderMenu(MenuBesideTable):
    def __init__(self, context: SlamContext) -> None:
        super().__init__(context, "The ladder")

    def enter(self) -> None:
        super().enter()
        climb = stored_climb().load()
        self.list.move_to(len(rungs()) - 1 - rungs().index(climb.next))
        self._introduce(climb.next, climb)

    def rows(self) -> Sequence[Row]:
        climb = stored_climb().load()
        rows: list[Row] = [self._row(rung, climb) for rung in reversed(rungs())]
        if rungs()[-1] in climb.won:
            ending = partial(LadderEnding, self.context, climb)
            rows.append(Button("See the ending again", lambda: self.app.open(ending()), height=_ROW))
        if climb.won:
            text = "Your medals are given up, and every rung but the first is locked again."
            confirm = partial(Confirm, self.app, "Start again?", text, "Start again", stored_climb().reset)
            rows.append(Button("Start from the bottom…", lambda: self.app.open(confirm()), height=_ROW))
        return rows

    def _row(self, rung: Rung, climb: LadderProgress) -> Row:
        medal, locked = climb.medal(rung), rung not in climb.open
        return _RungButton(
            f"{rungs().index(rung) + 1}   {rung.rival.name}",
            partial(self._challenge, rung, climb),
            medal.capitalize() if medal else "Locked" if locked else f"Play to {POINTS}",
            medal=medal,
            locked=locked,
            help=f"A win is bronze. Win by {MEDALS['silver']} for silver, or by {MEDALS['gold']} for gold.",
            height=_ROW,
            on_focus=partial(self._introduce, rung, climb),
        )

    def _introduce(self, rung: Rung, climb: LadderProgress) -> None:
        self.caption = f"{rung.rival.blurb}\n{climb.hint(rung)}"
        self.show(partial(options_on, rung))

    def _challenge(self, rung: Rung, climb: LadderProgress) -> None:
        if rung in climb.open:
            self.app.open(SlamPlay(self.context, rung))
        else:
            self.app.toasts.show(f"Beat {climb.open[-1].rival.name} first")
