"""Choosing an opponent, making one, climbing the ladder, and seeing what has been learnt."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from pygame import FRect

from coverdisk.core.errors import InputError
from coverdisk.core.options import change
from coverdisk.games.slam.content.personality import CLASSIC, LADDER, OPPONENTS, Personality
from coverdisk.games.slam.options import opponent_of, table_of
from coverdisk.games.slam.saves import ladder
from coverdisk.games.slam.saves.memory import LANE_NAMES, stored_memory
from coverdisk.games.slam.window.drawing import portrait
from coverdisk.games.slam.window.screens.looks import SlamContext
from coverdisk.games.slam.window.screens.play import SlamPlay
from coverdisk.games.slam.window.screens.preview import PreviewMenu
from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.theme import Face
from coverdisk.shell.widgets.dialogs import Confirm
from coverdisk.shell.widgets.forms import form
from coverdisk.shell.widgets.menus import Menu
from coverdisk.shell.widgets.rows import MARGIN, Button, Choice, Note, Picture, Row
from coverdisk.store.files import noting_failure
from coverdisk.store.names import slug


def _introduce(who: Personality, canvas: Canvas, area: FRect) -> None:
    portrait.draw(canvas, who, (area.x + MARGIN + 40, area.centery), 80)
    left = area.x + MARGIN + 100
    with canvas.clipped(area):
        canvas.paragraph(
            who.blurb or who.name, (left, area.y + 14), area.right - left - MARGIN, 22, theme.MUTED
        )


class OpponentMenu(PreviewMenu):
    def __init__(self, context: SlamContext) -> None:
        super().__init__(context, "Opponent")

    def rows(self) -> Sequence[Row]:
        context, app, names = self.context, self.app, {CLASSIC: "Computer"}
        for key in dict.fromkeys([*LADDER, *OPPONENTS.paths()]):
            with noting_failure():
                names[key] = OPPONENTS.load(key).name
        who, chosen = opponent_of(context.options), context.options.opponent
        key = slug(chosen if isinstance(chosen, str) else chosen.name)
        sliders = context.form("opp_quickness", "opp_aggression") if key == CLASSIC else []
        return [
            Choice("Opponent", names, lambda: key, self._choose),
            Picture("", partial(_introduce, who), height=110),
            *sliders,
            Button(
                "Make your own from this…",
                lambda: app.open(OpponentEditor(context, opponent_of(context.options))),
            ),
            *context.form("learning"),
            Button("What it has learnt", lambda: app.open(LearntMenu(context)), "▶"),
        ]

    def _choose(self, key: str) -> None:
        self.context.change({"opponent": key})
        self.refresh()


class OpponentEditor(PreviewMenu):
    """The draft plays at the far end while it is changed."""

    rival: Personality

    def __init__(self, context: SlamContext, model: Personality) -> None:
        super().__init__(context, "Make an opponent")
        ours = slug(model.name) in LADDER or slug(model.name) not in OPPONENTS.paths()
        self.rival = replace(model, name="My opponent", blurb="") if ours else model
        self._opened_as = None if ours else slug(model.name)
        self._first = self.rival

    def rows(self) -> Sequence[Row]:
        return [*form(self.app, lambda: self.rival, self._edit), Button("Save and choose", self._save)]

    def _edit(self, changes: Mapping[str, Any]) -> None:
        self.rival = change(self.rival, changes)

    def _save(self) -> None:
        name = self.rival.name
        if slug(name) in (CLASSIC, *LADDER):
            raise InputError(f"{name} comes with the game, so give yours another name")
        if slug(name) in OPPONENTS.paths() and slug(name) != self._opened_as:
            self.app.open(
                Confirm(self.app, "Replace it?", f"You have a {name} already.", "Replace", self._store)
            )
        else:
            self._store()

    def _store(self) -> None:
        path = OPPONENTS.save(self.rival.name, self.rival)
        self.context.change({"opponent": slug(self.rival.name)})
        self.app.toasts.show(f"Saved {path}")
        self.close()

    def back(self) -> None:
        if self.rival == self._first:
            self.close()
        else:
            self.app.open(
                Confirm(self.app, "Leave without saving?", "The changes will be lost.", "Leave", self.close)
            )


class LadderMenu(PreviewMenu):
    def __init__(self, context: SlamContext) -> None:
        super().__init__(context, "The ladder")
        self.table = table_of(ladder.options_on(0))

    def enter(self) -> None:
        super().enter()
        rung = min(ladder.stored_climb().load().beaten, len(LADDER) - 1)
        self.list.move_to(len(LADDER) - 1 - rung)
        self._show(opponent_of(ladder.options_on(rung)))

    def rows(self) -> Sequence[Row]:
        beaten, rows = ladder.stored_climb().load().beaten, list[Row]()
        for rung in reversed(range(len(LADDER))):
            who = opponent_of(ladder.options_on(rung))
            standing = (
                "Beaten" if rung < beaten else f"Play to {ladder.POINTS}" if rung == beaten else "Locked"
            )
            action = partial(self._challenge, rung, beaten)
            on_focus = partial(self._show, who)
            rows.append(
                Button(
                    f"{rung + 1}   {who.name}", action, standing, help=who.blurb, height=68, on_focus=on_focus
                )
            )
        if beaten == len(LADDER):
            rows.append(Note("You have beaten them all.", theme.AMBER))
        if beaten:
            text = "Every rung but the first is locked again."
            confirm = partial(
                Confirm, self.app, "Start again?", text, "Start again", ladder.stored_climb().reset
            )
            rows.append(Button("Start from the bottom…", lambda: self.app.open(confirm()), height=48))
        return rows

    def _show(self, who: Personality) -> None:
        self.rival = who

    def _challenge(self, rung: int, beaten: int) -> None:
        if rung > beaten:
            self.app.toasts.show(f"Beat {opponent_of(ladder.options_on(beaten)).name} first")
        else:
            self.app.open(SlamPlay(self.context, rung, two_players=False))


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
