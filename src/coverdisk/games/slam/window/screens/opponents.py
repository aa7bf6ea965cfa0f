"""Choosing an opponent for free play, and making one."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from coverdisk.core.errors import InputError
from coverdisk.core.options import change, describe, snake_case
from coverdisk.games.slam.content.ladder import rungs
from coverdisk.games.slam.content.listing import file_of, titles
from coverdisk.games.slam.content.personality import (
    CLASSIC,
    MAX_LINE,
    MAX_REMARKS,
    OPPONENTS,
    SKILLS,
    Lines,
    Personality,
)
from coverdisk.games.slam.options import opponent_of
from coverdisk.games.slam.window.screens.learnt import LearntMenu
from coverdisk.games.slam.window.screens.looks import SlamContext
from coverdisk.games.slam.window.screens.preview import MenuBesideTable
from coverdisk.shell.widgets.dialogs import Confirm
from coverdisk.shell.widgets.forms import form
from coverdisk.shell.widgets.menus import Menu
from coverdisk.shell.widgets.prompt import Prompt
from coverdisk.shell.widgets.rows import Button, Choice, Heading, Row
from coverdisk.shell.widgets.saving import save_under_name
from coverdisk.store import documents, files
from coverdisk.store.names import slug


class OpponentMenu(MenuBesideTable):
    def __init__(self, context: SlamContext) -> None:
        super().__init__(context, "Opponent")
        self._titles: dict[str, str] = {}
        self._key = CLASSIC
        """Where the list stands. It passes over a file that cannot be chosen, having said why."""

    def enter(self) -> None:
        listed = titles(OPPONENTS)
        ladder = {rung.key: listed[rung.key] for rung in rungs() if rung.key in listed}
        self._titles = {CLASSIC: "Computer", **ladder, **listed}
        who, file = opponent_of(self.context.options), file_of(OPPONENTS, self.context.options.opponent)
        on_shelf = file in OPPONENTS.paths().values()
        self._key = OPPONENTS.name_of(file) if file and on_shelf else who.name if file else CLASSIC
        super().enter()
        self._introduce()

    def rows(self) -> Sequence[Row]:
        context, app = self.context, self.app
        own = self._own_file
        sliders = ["opp_quickness", "opp_aggression"] if self._key == CLASSIC else []
        return [
            Choice("Opponent", self._titles, lambda: self._key, self._choose),
            *form(app, lambda: context.options, self._change, sliders),
            *([Button("Change them…", lambda: self._edit(own))] if own else []),
            Button("Make your own from this…", self._edit),
            *context.form("learning"),
            Button("What it has learnt", lambda: app.open(LearntMenu(context)), "▶"),
        ]

    @property
    def _own_file(self) -> Path | None:
        file = file_of(OPPONENTS, self.context.options.opponent)
        return file if file and file.parent == OPPONENTS.folder else None

    def _edit(self, file: Path | None = None) -> None:
        self.app.open(OpponentEditor(self.context, opponent_of(self.context.options), file))

    def _choose(self, key: str) -> None:
        self._key = key
        with files.noting_failure():
            self._change({"opponent": key})
        self.refresh()

    def _change(self, changes: Mapping[str, Any]) -> None:
        self.context.change(changes)
        self._introduce()

    def _introduce(self) -> None:
        self.caption = opponent_of(self.context.options).blurb
        self.show(lambda: self.context.options)


class OpponentEditor(MenuBesideTable):
    """The draft plays at the far end while it is changed. With a `file`, it is saved back there."""

    def __init__(self, context: SlamContext, model: Personality, file: Path | None) -> None:
        super().__init__(context, f"Change {model.name}" if file else "Make an opponent")
        self._file = file
        self.draft = self._first = model if file else replace(model, name="My opponent", blurb="")
        self._edit({})

    def rows(self) -> Sequence[Row]:
        fields = partial(form, self.app, lambda: self.draft, self._edit)
        return [
            *fields(["name", "blurb", "figure", "outfit", "room"]),
            Button("Lines", lambda: self.app.open(Menu(self.app, "What they say", self._line_rows)), "▶"),
            *fields(SKILLS),
            Button("Save and choose", self._save),
        ]

    def _line_rows(self) -> Sequence[Row]:
        rows: list[Row] = []
        for name, option in describe(Lines).items():
            said = getattr(self.draft.lines, name)
            lines = [said] if isinstance(said, str) else [*said, ""][:MAX_REMARKS]
            rows.append(Heading(option.help, height=46))
            for place, line in enumerate(lines):
                take = partial(self._set_line, name, place)
                ask = partial(Prompt, self.app, option.help, line, take, limit=MAX_LINE)
                rows.append(
                    Button(line or "Add a line…", partial(lambda ask: self.app.open(ask()), ask), height=44)
                )
        return rows

    def _set_line(self, name: str, place: int, line: str) -> None:
        """An empty line takes a remark away."""
        said = getattr(self.draft.lines, name)
        said = line if isinstance(said, str) else [*said[:place], *filter(None, [line]), *said[place + 1 :]]
        self._edit({f"lines.{name}": said})

    def _edit(self, changes: Mapping[str, Any]) -> None:
        self.draft = change(self.draft, changes)
        self.caption = self.draft.hint
        self.show(lambda: replace(self.context.options, opponent=self.draft, theme="opponent"))

    def _save(self) -> None:
        if slug(self.draft.name) == CLASSIC and not self._file:
            raise InputError(f"{self.draft.name} comes with the game, so give your opponent another name")
        dumps = partial(_revised, self._file, self._first) if self._file else documents.dumps
        save_under_name(
            self.app, OPPONENTS, self.draft.name, self.draft, self._saved, over=self._file, dumps=dumps
        )

    def _saved(self, key: str) -> None:
        """A room that was picked for them is meant to be seen."""
        room = {"theme": "opponent"} if self.draft.room != self._first.room else {}
        self.context.change({"opponent": key, **room})
        self.close()

    def back(self) -> None:
        if self.draft == self._first:
            self.close()
        else:
            self.app.open(
                Confirm(self.app, "Leave without saving?", "The changes will be lost.", "Leave", self.close)
            )


def _revised(file: Path, was: Personality, now: Personality) -> str:
    """The file with only what has changed put in, so that its author's comments survive."""
    import tomlkit

    document = tomlkit.parse(files.read_text(file))
    spelt, old = {snake_case(key): key for key in document}, msgspec.to_builtins(was)
    for key, value in msgspec.to_builtins(now).items():
        if value != old[key]:
            document[spelt.get(key, key)] = value
    return tomlkit.dumps(document)
