"""What the screens of one game share, from entering it to going back to the launcher."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic

from msgspec.structs import asdict

from coverdisk.background_compiler import BackgroundCompiler
from coverdisk.core.errors import InputError
from coverdisk.core.game import OptionsT, StateT
from coverdisk.core.match import Match
from coverdisk.core.options import change
from coverdisk.shell.app import App
from coverdisk.shell.audio import Speaker
from coverdisk.shell.cabinet import Cabinet, Presentation, View
from coverdisk.shell.controls import Control, Controls
from coverdisk.shell.widgets.forms import form
from coverdisk.shell.widgets.rows import Row
from coverdisk.store.files import noting_failure
from coverdisk.store.settings import settings_of


class GameContext(Generic[OptionsT, StateT]):
    """`options`, `seed` and `bot` may come from the command line."""

    def __init__(
        self,
        app: App,
        cabinet: Cabinet[OptionsT, StateT, GameContext[OptionsT, StateT]],
        options: OptionsT | None = None,
        seed: int | None = None,
        bot: str | None = None,
        *,
        against: str | None = None,
        direct: bool = False,
    ) -> None:
        self.app = app
        self.cabinet = cabinet
        self.game = cabinet.game
        self.seed = seed
        self.bot = bot
        self.against = against
        """A bot for the second seat, in place of the usual opponent."""
        self.direct = direct
        """Whether a command went straight to play, and not by way of the game's front screen."""
        self.overridden = options is not None
        """Whether the options were given, in place of the stored ones."""
        self.briefed = 0
        """For how many players the controls have been shown."""
        self.controls = Controls(app.devices, cabinet.controls, self._buttons_of)
        self.presentation = Presentation(self._stored_options() if options is None else options)
        self.refresh()

    @property
    def options(self) -> OptionsT:
        return self.presentation.look

    @property
    def compiler(self) -> BackgroundCompiler:
        return self.app.compiler(self.game.name)

    def change(self, changes: Mapping[str, Any]) -> None:
        """Change options and store them. They apply even if they cannot be saved."""
        options = change(self.options, changes)
        self.game.check(options)
        self.presentation.look = options
        self.refresh()
        with noting_failure():
            settings_of(self.game).update(changes)

    def form(self, *keys: str) -> list[Row]:
        """Rows that edit these options, or all of them."""
        return form(self.app, lambda: self.options, self.change, keys or None)

    def view(self, match: Match[OptionsT, StateT]) -> View[OptionsT, StateT]:
        return self.cabinet.view(match, self.presentation)

    def refresh(self) -> None:
        """Pass on changes of preferences and of sound to the views."""
        self.presentation.preferences = self.app.preferences
        self.presentation.speaker = self.app.speaker if self.cabinet.audible(self.options) else Speaker()

    def open_file(self, path: Path) -> bool:
        return self.cabinet.open_file(self, path)

    def binding_key(self, control: Control) -> str:
        return f"{self.game.name}_{control.name}"

    def _stored_options(self) -> OptionsT:
        """A setting may name a file that has gone. That must not shut off the menu that can change it."""
        stored = settings_of(self.game).load()
        with noting_failure():
            self.game.check(stored)
            return stored
        usable = self.game.options()
        for key, value in asdict(stored).items():
            with suppress(InputError):
                self.game.check(tried := change(usable, {key: value}))
                usable = tried
        return usable

    def _buttons_of(self, control: Control) -> tuple[str, ...]:
        return self.app.preferences.controls.get(self.binding_key(control), control.buttons)
