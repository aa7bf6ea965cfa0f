"""One page of the program. The app keeps a stack of them, and only the top one is live."""

from __future__ import annotations

from abc import ABC, abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING

from coverdisk.shell.canvas import Canvas
from coverdisk.shell.devices import Event
from coverdisk.shell.display import Pointer

if TYPE_CHECKING:
    from coverdisk.shell.app import App


class Screen(ABC):
    """An `InputError` from any of these methods but `draw` is shown to the user, and the program goes on."""

    overlay = False
    """Whether the screen below is drawn first."""

    def __init__(self, app: App) -> None:
        self.app = app

    @property
    def pointer(self) -> Pointer:
        return Pointer.FREE

    def enter(self) -> None:
        """The screen has come to the top: for the first time, or because the one above it closed."""

    def leave(self) -> None:
        """The screen has left the stack for good, perhaps because the program is ending."""

    def interrupt(self) -> None:
        """The window lost focus, a pad was pulled out, or the machine stalled."""

    def handle(self, event: Event) -> None:
        pass

    def open_file(self, path: Path) -> bool:
        """Take a file that was dropped on the window, or leave it to the screens below."""
        return False

    def update(self, seconds: float) -> None:
        pass

    def update_covered(self, seconds: float) -> None:
        """Called in place of `update` while another screen is on top, for what must not stop."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    def uncover(self) -> None:
        """Remove any screens above this one."""
        while self in self.app.screens[:-1]:
            self.app.screens[-1].close()

    def close(self) -> None:
        """Remove this screen and any above it."""
        self.app.close(self)
