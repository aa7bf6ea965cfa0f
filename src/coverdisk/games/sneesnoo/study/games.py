"""Games to study, from replays or from a bot, and their traces as tables."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Final

import numpy as np

from coverdisk.core.errors import InputError, naming
from coverdisk.core.match import MAX_TICKS, Match
from coverdisk.core.records import Records
from coverdisk.core.replay import Replay
from coverdisk.games.sneesnoo.bots.perception import middle
from coverdisk.games.sneesnoo.game import GAME
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.constants import BAG_HEIGHT, BAG_WIDTH, BITTEN, CAUGHT, MISSED, TICK
from coverdisk.games.sneesnoo.rules.state import State
from coverdisk.games.sneesnoo.trace import trace_of
from coverdisk.store import files, replays

MOST_MINUTES: Final = 240
"""Of play in one fit."""


@dataclass(frozen=True)
class TracedGame:
    match: Match[Options, State]

    @cached_property
    def trace(self) -> Records:
        return trace_of(self.match)

    @property
    def seconds(self) -> float:
        return self.match.ticks * TICK / 1000


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def simulate(bot: str, seed: int, options: Options) -> TracedGame:
    match = GAME.new(options, seed, [bot])
    match.autoplay(MAX_TICKS)
    return TracedGame(match)


def replayed(replay: Replay) -> TracedGame:
    if replay.game != GAME.name:
        raise InputError(f"this is a replay of {replay.game[:30]}, not of {GAME.title}")
    return TracedGame(replay.verify(GAME))


def load(path: Path) -> TracedGame:
    replay = replays.load(path)
    with naming(path):
        return replayed(replay)


def replays_in(places: Iterable[Path]) -> list[Path]:
    """The files named, and every replay in or below the folders named."""
    found: list[Path] = []
    for place in places:
        with naming(place):
            inside = (path for path in place.rglob("[!.]*") if path.suffix.lower() == ".replay")
            found += sorted(inside) if place.is_dir() else [place]
    return list(dict.fromkeys(found))


def load_for_fit(paths: Iterable[Path]) -> list[TracedGame]:
    """Each game once, however many of the files hold it."""
    games: dict[str, TracedGame] = {}
    for path in paths:
        game = load(path)
        if game.match.options.mouse:
            raise InputError(f"{path}: this is a mouse game, and a fit needs taps on keys or a pad")
        if games.setdefault(game.match.checksum, game) is not game:
            files.notices.warning("%s repeats an earlier game, so it counts once", path)
        if sum(each.seconds for each in games.values()) > 60 * MOST_MINUTES:
            raise InputError(f"a fit takes at most {MOST_MINUTES} minutes of play; give fewer replays")
    if not games:
        raise InputError("no .replay file is there")
    return list(games.values())


def trace_rows(games: Sequence[TracedGame]) -> Iterator[Sequence[object]]:
    """Headings, then a row for each tick: the screen that the player acted on, the input, and the result."""
    for number, game in enumerate(games, 1):
        trace = game.trace
        shown, events = trace["shown"], trace["events"]
        results = {"catch": CAUGHT, "bite": BITTEN, "miss": MISSED}
        columns = {
            "game": np.full(len(trace), number),
            "tick": trace["tick"],
            "seconds": trace["tick"] * TICK / 1000,
            "delay": shown["delay"],
            "snake": np.where(shown["quarry"], np.where(trace["venomous"], "snoo", "snee"), ""),
            "head_x": np.where(shown["quarry"], shown["across"]["place"].astype(object), ""),
            "head_y": np.where(shown["quarry"], shown["down"]["place"].astype(object), ""),
            "bag_x": trace["bag"]["x"] + middle(0, BAG_WIDTH),
            "bag_y": trace["bag"]["y"] + middle(0, BAG_HEIGHT),
            **{key: trace[key] for key in ("across", "down", "close")},
            "result": np.select([events & flag != 0 for flag in results.values()], list(results), ""),
            "held": trace["held"],
        }
        if number == 1:
            yield list(columns)
        yield from zip(*(column.tolist() for column in columns.values()), strict=True)
