"""What the learning opponent knows of the player."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from coverdisk.games.slam.saves.memory import LANE_NAMES, stored_memory
from coverdisk.games.slam.window.screens.looks import SlamContext
from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.theme import Face
from coverdisk.shell.widgets.dialogs import Confirm
from coverdisk.shell.widgets.menus import Menu
from coverdisk.shell.widgets.rows import Button, Note, Row


class LearntMenu(Menu):
    def __init__(self, context: SlamContext) -> None:
        super().__init__(context.app, "What it has learnt", width=440, aside=self._draw_lanes)
        self._memory = stored_memory().load()

    def rows(self) -> Sequence[Row]:
        memory = self._memory = stored_memory().load()
        if not memory.shots:
            return [
                Note(
                    "Nothing yet. Turn Learning on and play: it will watch where you shoot, and what you "
                    "let in."
                )
            ]
        habits, weaknesses = memory.habits(), memory.weaknesses()
        text = (
            f"Of your last {len(memory.shots)} shots, most went by the "
            f"{LANE_NAMES[habits.index(max(habits))]}."
        )
        if any(weaknesses):
            text += f" You let the most in by the {LANE_NAMES[weaknesses.index(max(weaknesses))]}."
        confirm = partial(
            Confirm, self.app, "Forget it all?", "It will learn afresh.", "Forget", stored_memory().reset
        )
        return [Note(text), Button("Make it forget…", lambda: self.app.open(confirm()))]

    def _draw_lanes(self, canvas: Canvas, area: FRect) -> None:
        art.panel(canvas, area)
        charts = (
            ("Where you shoot", self._memory.habits(), 1),
            ("What you let in", self._memory.weaknesses(), -1),
        )
        for place, (title, shares, way) in enumerate(charts):
            table = FRect(0, area.y + 76, 250, 490).move_to(
                centerx=area.x + area.width * (0.26 + 0.48 * place)
            )
            canvas.text(title, (table.centerx, area.y + 40), 27, self.app.accent, "center", Face.DISPLAY)
            canvas.box(table, theme.NIGHT, 34)
            canvas.box(table, theme.LINE, 34, outline=3)
            canvas.line(table.midleft, table.midright, theme.LINE, 2)
            start, goal = table.centery + 170 * way, table.centery - 243 * way
            canvas.line((table.centerx - 38, goal), (table.centerx + 38, goal), theme.PAPER, 6)
            for across, share in zip((-118, -26, 26, 118), shares, strict=True):
                bank = abs(across) > 100
                turn = (
                    table.centerx + across * (1 if bank else 0.7),
                    table.centery - way * (36 if bank else 50),
                )
                path = [
                    (table.centerx, start),
                    turn,
                    (table.centerx + (0 if bank else across), goal + 10 * way),
                ]
                canvas.lines(
                    path, theme.blend(theme.RAISED, self.app.accent, min(1, 0.2 + 2 * share)), 2 + 12 * share
                )
            for across, share in zip((-90, -30, 30, 90), shares, strict=True):
                label = FRect(0, 0, 54, 30).move_to(center=(table.centerx + across, table.centery - 36 * way))
                canvas.box(label, theme.RAISED, 8)
                canvas.text(f"{share:.0%}", label.center, theme.SMALL, anchor="center")
