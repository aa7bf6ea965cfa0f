"""The games in the collection. Each is imported only when it is asked for."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from coverdisk.core.errors import unknown

if TYPE_CHECKING:
    from coverdisk.core.game import Game

NAMES = ("sneesnoo", "nibbler", "ecology", "slam")


def part(name: str, module: str) -> Any:
    """One module of a game's folder: `game`, `cabinet` or `commands`."""
    if name.lower() not in NAMES:
        raise unknown("game", name, NAMES)
    return import_module(f"coverdisk.games.{name.lower()}.{module}")


def game(name: str) -> Game[Any, Any]:
    """The side of a game that needs no window: its rules, options and bots."""
    found: Game[Any, Any] = part(name, "game").GAME
    return found
