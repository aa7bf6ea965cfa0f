"""The ways into the window from the command line."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import pygame

from coverdisk.core.options import Schema
from coverdisk.core.replay import Replay
from coverdisk.shell.app import App
from coverdisk.shell.cabinet import cabinet_of
from coverdisk.shell.context import GameContext
from coverdisk.shell.loop import Loop
from coverdisk.shell.screen import Screen
from coverdisk.shell.screens.compile_wait import compiled_first
from coverdisk.shell.screens.entrance import Entrance
from coverdisk.shell.screens.launcher import Launcher
from coverdisk.shell.screens.replay_viewer import watch_replay


def launcher(file: Path | None = None) -> None:
    """A `file` is opened as if it had been dropped on the window."""
    app = App()
    app.open(Launcher(app))
    if file:
        pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(file)))
    Loop(app).run()


def play(
    game: str,
    options: Schema | None,
    seed: int | None = None,
    bot: str | None = None,
    screen: Callable[[GameContext[Any, Any]], Screen] | None = None,
    against: str | None = None,
) -> None:
    """Open a game, or another `screen` of its own, with its menu and the launcher to go back to."""
    app = App()
    context = GameContext(app, cabinet_of(game), options, seed, bot, against=against, direct=True)
    app.open(Launcher(app))
    app.open(
        Entrance(context, context.cabinet.home, compiled_first(screen) if screen else context.cabinet.play)
    )
    Loop(app).run()


def watch(replay: Replay) -> None:
    app = App()
    watch_replay(app, replay)
    Loop(app).run()
