"""One page of the program. The app keeps a stack of them, and only the top one is live."""

from coverdisk.shell.app import App
from coverdisk.shell.stack import Layer


class Screen(Layer):
    def __init__(self, app: App) -> None:
        self.app = app

    @property
    def is_open(self) -> bool:
        return self in self.app.screens

    @property
    def on_top(self) -> bool:
        return self.app.screens.top is self

    @property
    def covered_by(self) -> list[Layer]:
        """The screens above this one, lowest first."""
        return self.app.screens.above(self)

    def uncover(self) -> None:
        """Remove any screens above this one."""
        if above := self.covered_by:
            self.app.screens.close(above[0])

    def close(self) -> None:
        """Remove this screen and any above it."""
        self.app.screens.close(self)
