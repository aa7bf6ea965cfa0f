"""What the editor's pages share: where they stand, and rows for any part of a scenario by its dotted key."""

import string
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Final, TypeAlias

from coverdisk.core.errors import InputError
from coverdisk.core.options import describe, snake_case
from coverdisk.games.ecology.content.land import EVERYONE
from coverdisk.games.ecology.content.names import check_words
from coverdisk.games.ecology.content.plots import words_for
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.content.species import TRAITS
from coverdisk.games.ecology.window.lab.commands import LabCommands
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.widgets.forms import form
from coverdisk.shell.widgets.menus import Dialog
from coverdisk.shell.widgets.prompt import NumberPrompt, Prompt
from coverdisk.shell.widgets.rows import Button, Choice, Row, Toggle

Rows: TypeAlias = Callable[[], Sequence[Row]]

_WIDTH: Final = 560
_ROW: Final = 48


def label_for(name: str) -> str:
    return words_for(name).capitalize()


class Page(Dialog):
    """It stands to one side, so that the world and its plots can be watched as they change."""

    def __init__(self, commands: LabCommands, title: str, rows: Rows) -> None:
        covers_b = commands.session.active is not commands.session.copies[-1]
        at = (theme.WIDTH if covers_b else 0, theme.HEIGHT / 2)
        super().__init__(commands.app, title, rows, width=_WIDTH, at=at, dim=False)
        self._commands = commands

    def rows(self) -> Sequence[Row]:
        rows = super().rows()
        for row in rows:
            row.height = _ROW
        return rows

    def interrupt(self) -> None:
        self._commands.session.paused = True

    def draw(self, canvas: Canvas) -> None:
        if self.on_top:
            super().draw(canvas)


class Pages:
    """Makes the pages for one part of a scenario."""

    def __init__(self, commands: LabCommands) -> None:
        self.commands, self.app = commands, commands.app

    @property
    def scenario(self) -> Scenario:
        return self.commands.world.scenario

    def get(self, path: str) -> Any:
        value: Any = self.scenario
        for key in filter(None, path.split(".")):
            value = value[key] if isinstance(value, Mapping) else getattr(value, key)
        return value

    def put(self, path: str, value: object) -> None:
        self.commands.edit({path: value})

    def open(self, title: str, rows: Rows) -> None:
        self.app.open(Page(self.commands, title, rows))

    def link(self, title: str, rows: Rows, value: Any = "▶", about: str = "") -> Button:
        return Button(title, partial(self.open, title, rows), value, help=about)

    def refresh(self) -> None:
        """Make the rows of the open page afresh."""
        if page := self.app.screens.find(Page):
            page.refresh()

    def go_back(self) -> None:
        if page := self.app.screens.find(Page):
            page.close()

    def ask_number(self, title: str, offered: object, done: Callable[[str], object], about: str = "") -> None:
        self.app.open(NumberPrompt(self.app, title, str(offered), done, help=about))

    def ask_name(self, noun: str, taken: Iterable[str], done: Callable[[str], object]) -> None:
        def check(typed: str) -> None:
            check_words(noun, [name := snake_case(typed)], 1)
            if name in taken:
                raise InputError(f"there is a {name} already")
            done(name)

        self.app.open(Prompt(self.app, f"The {noun}’s name", "", check, help="One word.", limit=24))

    def fields(self, path: str, keys: Iterable[str] | None = None) -> list[Row]:
        """A row for each of `keys`, or for every key, of the table at `path`."""
        return [self._field(path, key) for key in keys or describe(type(self.get(path)))]

    def membership(self, label: str, path: str, member: str) -> Toggle:
        """Whether `member` is in the list at `path`."""

        def put(wanted: bool) -> None:
            others = [each for each in self.get(path) if each != member]
            self.put(path, [*others, member] if wanted else others)

        return Toggle(label, lambda: member in self.get(path), put)

    def _field(self, table: str, key: str) -> Row:
        option, path = describe(type(self.get(table)))[key], f"{table}.{key}".lstrip(".")
        names = self._names_for(key, self.get(path))

        def apply(changes: Mapping[str, Any]) -> None:
            self.put(path, changes[key])

        def toggles() -> list[Row]:
            return [self.membership(label_for(name), path, name) for name in names or ()]

        if names is None:
            return form(self.app, partial(self.get, table), apply, [key])[0]
        if isinstance(self.get(path), tuple):
            return self.link(option.label, toggles, lambda: ", ".join(self.get(path)) or "–", option.help)
        choices = {"": "–"} | {name: words_for(name) for name in names}
        return Choice(
            option.label, choices, partial(self.get, path), partial(self.put, path), help=option.help
        )

    def _names_for(self, key: str, now: object) -> Sequence[str] | None:
        """What a key may name, if it names something."""
        match key:
            case "eats" | "fears" | "root_beside" | "young" | "start_near":
                return list(self.scenario.species)
            case "bars" | "harms":
                return [EVERYONE, *self.scenario.species]
            case "start_on":
                return list(self.scenario.ground)
            case "tint" | "mate_like" | "below":
                return TRAITS
            case "key":
                taken = {"k", *(species.key for species in self.scenario.species.values())} - {now}
                return [letter for letter in string.ascii_lowercase if letter not in taken]
        return None
