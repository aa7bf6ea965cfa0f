"""Games as one table, with a row for each tick."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat

import numpy as np

from coverdisk.games.sneesnoo.rules.constants import TICK
from coverdisk.games.sneesnoo.study.games import TracedGame
from coverdisk.games.sneesnoo.study.report import EVENTS


def trace_rows(games: Iterable[TracedGame]) -> Iterator[Sequence[object]]:
    """Headings, then for each tick the screen that the player acted on, the input, and the result."""
    for number, game in enumerate(games, 1):
        trace, match = game.trace, game.match
        shown, quarry = trace["shown"], trace["shown"]["quarry"]
        heads = np.where(quarry[:, None], game.heads.astype(object), "")
        pointers = np.where(np.isnan(game.pointers), "", game.pointers.astype(object))
        columns = {
            "game": np.full(len(trace), number),
            "tick": trace["tick"],
            "seconds": trace["tick"] * TICK / 1000,
            "delay": shown["delay"],
            "snake": np.where(quarry, np.where(trace["venomous"], "snoo", "snee"), ""),
            "head_x": heads[:, 0],
            "head_y": heads[:, 1],
            "bag_x": game.bags[:, 0],
            "bag_y": game.bags[:, 1],
            **{key: trace[key] for key in ("across", "down", "close")},
            "result": np.select([trace["events"] & flag != 0 for flag in EVENTS.values()], list(EVENTS), ""),
            "held": trace["held"],
            "pointer_x": pointers[:, 0],
            "pointer_y": pointers[:, 1],
        }
        whose = {
            "player": game.player,
            "file": game.file,
            "seed": match.seed,
            "mouse": int(match.options.mouse),
        }
        if number == 1:
            yield [*columns, *whose]
        yield from zip(
            *(each.tolist() for each in columns.values()), *map(repeat, whose.values()), strict=False
        )
