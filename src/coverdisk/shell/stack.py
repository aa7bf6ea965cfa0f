"""The screens that are open, from the launcher at the bottom to the live one on top."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, TypeVar

from coverdisk.shell.audio import Recipe
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.devices import Event
from coverdisk.shell.display import Pointer
from coverdisk.store.files import noting_failure


class Layer(ABC):
    """What the loop asks of a screen.

    An `InputError` from any of these methods but `draw` is shown to the user, and the program goes on.
    """

    overlay = False
    """Whether the screen below is drawn first."""

    @property
    def pointer(self) -> Pointer:
        return Pointer.FREE

    @property
    def in_play(self) -> bool:
        """Whether a game is being played on it, so that no other work may take a frame."""
        return False

    @property
    def moving(self) -> bool:
        """Whether it is a moving picture, which may be drawn smaller to keep up. Menus stay sharp."""
        return self.in_play

    @property
    def tune(self) -> Recipe | Literal[False] | None:
        """The music to play, or False for none. None leaves the choice to the screens below."""
        return None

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


L = TypeVar("L", bound=Layer)


class ScreenStack:
    def __init__(self) -> None:
        self._screens: list[Layer] = []

    def __iter__(self) -> Iterator[Layer]:
        """From the bottom up. Screens may open and close meanwhile."""
        return iter(self._screens[:])

    def __len__(self) -> int:
        return len(self._screens)

    @property
    def top(self) -> Layer | None:
        return self._screens[-1] if self._screens else None

    def above(self, screen: Layer) -> list[Layer]:
        """The screens that cover `screen`, lowest first."""
        return self._screens[self._screens.index(screen) + 1 :] if screen in self._screens else []

    def find(self, kind: type[L]) -> L | None:
        """The highest open screen of a kind."""
        return next((screen for screen in reversed(self._screens) if isinstance(screen, kind)), None)

    def open(self, screen: Layer) -> None:
        self._screens.append(screen)

    def close(self, screen: Layer) -> None:
        """Remove `screen` and any above it."""
        if screen in self._screens:
            try:
                with noting_failure():
                    self._screens.pop().leave()
            finally:  # a fault in one must not keep the others from saving
                self.close(screen)

    def close_all(self) -> None:
        if self._screens:
            self.close(self._screens[0])
