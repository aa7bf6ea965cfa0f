"""What every screen can call on: the window, the devices, the speaker, the preferences and the stack."""

from collections.abc import Callable, Mapping
from typing import Any

import pygame

from coverdisk.background_compiler import BackgroundCompiler
from coverdisk.core.options import change
from coverdisk.shell import theme
from coverdisk.shell.audio import Mixer, Speaker
from coverdisk.shell.capture import ScreenRecorder
from coverdisk.shell.devices import Devices
from coverdisk.shell.display import Display, quiet_drivers
from coverdisk.shell.preferences import Preferences, stored_preferences
from coverdisk.shell.stack import Layer, ScreenStack
from coverdisk.shell.toasts import Toasts
from coverdisk.store.files import notices, noting_failure


class App:
    def __init__(self) -> None:
        self.toasts = Toasts()
        notices.addHandler(self.toasts)
        self.preferences = Preferences()
        with noting_failure():
            self.preferences = stored_preferences().load()
        self.display = Display(self.preferences.full_screen)
        with quiet_drivers():
            self.devices = Devices(self.display.to_units, self._is_control)
            self.speaker = _open_speaker(lambda: self.preferences)
        self.recorder = ScreenRecorder()
        self.screens = ScreenStack()
        self.accent: theme.Rgb = theme.AMBER
        """The colour of menus: the collection's, or that of the open game."""
        self._compilers: dict[str, BackgroundCompiler] = {}

    def open(self, screen: Layer) -> None:
        self.screens.open(screen)

    def swap(self, old: Layer, new: Layer) -> None:
        self.screens.close(old)
        self.open(new)

    def quit(self) -> None:
        self.screens.close_all()

    def prefer(self, changes: Mapping[str, Any]) -> None:
        """Change preferences. They apply even if they cannot be saved."""
        self.preferences = change(self.preferences, changes)
        self.display.set_full_screen(self.preferences.full_screen)
        with noting_failure():
            stored_preferences().update(changes)

    def compiler(self, game: str) -> BackgroundCompiler:
        if game not in self._compilers:
            self._compilers[game] = BackgroundCompiler(game)
        return self._compilers[game]

    @property
    def compiling(self) -> bool:
        return any(compiler.compiling for compiler in self._compilers.values())

    def shut_down(self) -> None:
        """Sound and picture go first, so that the boss key acts at once; saving follows."""
        self.speaker.close()
        self.speaker = Speaker()
        self.display.window.hide()
        self.quit()
        for compiler in self._compilers.values():
            compiler.stop()
        self.display.close()
        notices.removeHandler(self.toasts)

    def _is_control(self, button: str) -> bool:
        return any(button in buttons for buttons in self.preferences.controls.values())


def _open_speaker(preferences: Callable[[], Preferences]) -> Speaker:
    try:
        return Mixer(preferences)
    except pygame.error:
        return Speaker()
