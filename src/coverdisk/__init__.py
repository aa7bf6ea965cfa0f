"""Coverdisk: SneeSnoo Snake, River Nibbler, Ecology and Slam!"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from coverdisk import catalogue
from coverdisk.core import providers
from coverdisk.core.errors import CheckError, InputError
from coverdisk.envs.registry import register

if TYPE_CHECKING:
    from coverdisk.core.match import Match

__all__ = ["CheckError", "InputError", "new"]


def new(game: str, seed: int | None = None, **options: object) -> Match[Any, Any]:
    """Start a match of `game` from its default options, whatever the stored settings say.

    With no `seed` a fresh one is drawn, and `match.seed` tells which.
    """
    # Imported here so that `import coverdisk` does not wait for NumPy.
    from coverdisk.core.options import convert

    chosen = catalogue.game(game)
    return chosen.new(convert(options, chosen.options), seed)


def _seat_user_bot(game: str, options: Any, name: str, seat: int) -> Any:
    from coverdisk.envs.user_bots import UserBot  # it needs Gymnasium, which is slow to import

    return UserBot(game, options, name, seat)


providers.find_game, providers.seat_user_bot = catalogue.game, _seat_user_bot
register()
