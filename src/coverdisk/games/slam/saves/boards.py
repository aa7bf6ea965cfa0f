"""Which table of scores a win belongs on. Two wins share a table only if they were as hard to get."""

import hashlib
from typing import Final

import msgspec

from coverdisk.core.options import describe
from coverdisk.core.rulebook import Played
from coverdisk.games.slam.content.ladder import rungs
from coverdisk.games.slam.content.personality import Personality, classic
from coverdisk.games.slam.content.table import Table
from coverdisk.games.slam.options import PHYSICS, Options, opponent_of, table_of

_USUAL: Final = Options()


def board(played: Played[Options]) -> str | None:
    """Such as `Dozy Dora to 7`, followed by whatever was not as usual."""
    options, rival = played.options, played.players[1]
    if played.outcome != "won" or rival not in ("opponent", "learner"):
        return None
    table = table_of(options)
    parts = [f"{_opponent(opponent_of(options))} to {options.points_to_win}"]
    parts += [f"on {_table(table)}"] if table.obstacles else []
    parts += ["learning"] if rival == "learner" else []
    parts += [] if options.varied_serve else ["fixed serve"]
    parts += [] if options.bracing else ["no bracing"]
    parts += ["fly-off"] if options.fly_off else []
    for name in PHYSICS:
        if (value := getattr(options, name)) != getattr(_USUAL, name):
            parts.append(f"{describe(Options)[name].label.lower()} {value}".removesuffix(".0"))
    return ", ".join(parts)


def _opponent(who: Personality) -> str:
    computer = classic(who.quickness, who.aggression)
    if (who.name, who.skills) == (computer.name, computer.skills):
        usual = (who.quickness, who.aggression) == (_USUAL.opp_quickness, _USUAL.opp_aggression)
        return who.name if usual else f"{who.name} (quickness {who.quickness}, aggression {who.aggression})"
    if any((who.name, who.skills) == (rung.rival.name, rung.rival.skills) for rung in rungs()):
        return who.name
    return _marked(who.name, who.skills)


def _table(table: Table) -> str:
    if any((table.name, table.obstacles) == (rung.table.name, rung.table.obstacles) for rung in rungs()):
        return table.name
    return _marked(table.name, table.obstacles)


def _marked(name: str, nature: object) -> str:
    """A name can be given to anything, so a mark tells apart the things that share one."""
    return f"{name} #{hashlib.blake2b(msgspec.json.encode(nature), digest_size=2).hexdigest()}"
