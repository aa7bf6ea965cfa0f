"""A finished game, and a score table, in words."""

from collections.abc import Sequence
from typing import Final

from coverdisk.core.replay import Replay
from coverdisk.games.nibbler.content import stages
from coverdisk.games.nibbler.game import GAME
from coverdisk.games.nibbler.options import Options, Skin
from coverdisk.store.scores import Entry

_LOSSES: Final = {
    "rock": "Struck by a rock",
    "waterfall": "Over the waterfall",
    "shore": "Run aground",
    "top": "Hit the footbridge",
    "heron": "Caught by the heron",
}


def headline(options: Options, outcome: str | None) -> str:
    if outcome != "finished":
        loss = _LOSSES.get(outcome or "", "Left")
        return f"{loss} or log" if outcome == "rock" and options.mode != "classic" else loss
    last = options.route[-1]
    reached_source = (
        last.falls if options.clear_water else last.name == list(stages.journey().values())[-1].name
    )
    return "You reached the source!" if reached_source else "Stage clear!"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "es" if noun.endswith("s") else "s")


def new_looks(skins: Sequence[Skin]) -> str:
    names = ", ".join(skin.capitalize() for skin in skins)
    return names and f"New {'looks' if skins[1:] else 'look'} for Nibbles: {names}"


def in_words(entry: Entry, replay: Replay) -> str:
    options = replay.options_for(GAME)
    how, level = headline(options, entry.outcome), options.level.capitalize()
    cleared = entry.details.get("stages_cleared", 0)
    if options.mode == "classic":
        return f"{how} in Classic, {level}"
    if options.mode == "endless":
        return f"{how} in reach {cleared + 1}, {'river of the day' if options.day else 'endless'}, {level}"
    where = options.route[min(cleared, len(options.route) - 1)].name
    if entry.outcome == "finished":
        return f"Cleared {where}, {level}" if how == "Stage clear!" else f"Reached the source, {level}"
    return f"{how} at {where}, {level}"


def board_title(board: str) -> str:
    mode, _, level = board.rpartition(" ")
    title = "Journey of version 0.1" if mode == "old journey" else mode.capitalize() or "Classic"
    return f"{title}: {level.capitalize()}"
