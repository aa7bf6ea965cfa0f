"""The games in the collection. Each is imported only when it is asked for."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from coverdisk.core.errors import unknown

if TYPE_CHECKING:
    from coverdisk.core.game import Game

ENVIRONMENTS = {
    "sneesnoo": ("coverdisk/SneeSnoo-v0", None),
    "nibbler": ("coverdisk/Nibbler-v0", 108_000),
    "ecology": ("coverdisk/Ecology-v0", 200),
    "slam": ("coverdisk/Slam-v0", 216_000),
}
"""A line a game: its folder, its id in Gymnasium, and the steps after which an episode is truncated."""
NAMES = tuple(ENVIRONMENTS)


def part(name: str, module: str) -> Any:
    """One module of a game's folder: `game`, `cabinet`, `commands` or `env`."""
    if name.lower() not in NAMES:
        raise unknown("game", name, NAMES)
    return import_module(f"coverdisk.games.{name.lower()}.{module}")


def game(name: str) -> Game[Any, Any]:
    """The side of a game that needs no window: its rules, options and bots."""
    found: Game[Any, Any] = part(name, "game").GAME
    return found
