"""Each game's stored settings."""

from collections.abc import Iterable
from typing import Any

from coverdisk.core.game import Game, OptionsT
from coverdisk.core.options import change, parse_assignments
from coverdisk.store.documents import Stored
from coverdisk.store.paths import home


def settings_of(game: Game[OptionsT, Any]) -> Stored[OptionsT]:
    return Stored(home() / game.name / "settings.toml", game.options)


def options_for(game: Game[OptionsT, Any], assignments: Iterable[str] = ()) -> OptionsT:
    """The stored settings, overridden for one run by each `KEY=VALUE`."""
    return change(settings_of(game).load(), parse_assignments(assignments))
