"""Games to study, from replays or from a bot."""

import hashlib
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from coverdisk.core.errors import InputError, naming
from coverdisk.core.match import MAX_TICKS, Match
from coverdisk.core.records import Records
from coverdisk.core.replay import Replay
from coverdisk.games.sneesnoo.bots.perception import middle
from coverdisk.games.sneesnoo.game import GAME
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.constants import BAG_HEIGHT, BAG_WIDTH, CAUGHT, TICK
from coverdisk.games.sneesnoo.rules.state import State
from coverdisk.games.sneesnoo.trace import keys_of, trace_of
from coverdisk.store import replays

Place: TypeAlias = str | PathLike[str]

BAG_MIDDLE: Final = (middle(0, BAG_WIDTH), middle(0, BAG_HEIGHT))
_TELLING_CATCHES: Final = 10  # no two people make this many, each in the same hundredth of a second


@dataclass(frozen=True)
class TracedGame:
    """A match that has been played. Its arrays have a row for each tick, as the player saw it."""

    match: Match[Options, State]
    name: str = ""
    file: str = ""

    @property
    def player(self) -> str:
        return player_of(self.name, self.match.players)

    @property
    def seconds(self) -> float:
        return self.match.ticks * TICK / 1000

    @cached_property
    def trace(self) -> Records:
        return trace_of(self.match)

    @cached_property
    def heads(self) -> NDArray[Any]:
        shown = self.trace["shown"]
        return np.column_stack((shown["across"]["place"], shown["down"]["place"]))

    @cached_property
    def bags(self) -> NDArray[Any]:
        """The middle of the bag."""
        bag = self.trace["bag"]
        return np.column_stack((bag["x"] + BAG_MIDDLE[0], bag["y"] + BAG_MIDDLE[1]))

    @cached_property
    def pointers(self) -> NDArray[Any]:
        """Where the pointer sent the middle of the bag, or NaN when it kept still."""
        fields = list(GAME.layout.spans)
        sent = self.match.log[:, 0, [fields.index("column"), fields.index("row")]] * self.match.options.mouse
        return np.where(sent > 0, sent - 1 + BAG_MIDDLE, np.nan)

    @cached_property
    def ways(self) -> NDArray[Any]:
        """Which way the player sent the bag, across and down, by key or by pointer."""
        if self.match.options.mouse:
            return np.sign(np.diff(self.bags, axis=0, append=self.bags[-1:])).astype(np.int64)
        return keys_of(self.trace)

    @property
    def fingerprint(self) -> str:
        """The same for two copies of one game, even if a few idle moves were added to one.

        The checksum will not serve: two short games can end in one state by different roads.
        """
        events = self.trace["events"]
        course = np.flatnonzero(events & CAUGHT)
        if len(course) < _TELLING_CATCHES:
            course = np.column_stack((events, self.bags))
        return hashlib.blake2b(self.match.checksum.encode() + course.tobytes(), digest_size=16).hexdigest()


def spans(flags: NDArray[np.bool_]) -> NDArray[Any]:
    """The start and the end of each unbroken run."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def tidy_name(name: str) -> str:
    """One line of printable text, with each accent in its usual form."""
    printable = "".join(letter if letter.isprintable() else " " for letter in name)
    return " ".join(unicodedata.normalize("NFC", printable).split())


def identity(name: str) -> str:
    """The same for every spelling of one name."""
    return tidy_name(name).casefold()


def player_of(name: str, bots: Sequence[str | None]) -> str:
    """The name in a replay or else its bot's, if there is either."""
    return tidy_name(name) or tidy_name("".join(bot or "" for bot in bots))


def simulate(bot: str, seed: int, options: Options) -> TracedGame:
    match = GAME.new(options, seed, [bot])
    match.autoplay(MAX_TICKS)
    return TracedGame(match)


def replayed(replay: Replay, file: str = "") -> TracedGame:
    if replay.game != GAME.name:
        raise InputError(f"this is a replay of {replay.game[:30]}, not of {GAME.title}")
    return TracedGame(replay.verify(GAME), replay.name, file)


def load(path: Place) -> TracedGame:
    replay = replays.load(Path(path))
    with naming(path):
        return replayed(replay, str(path))


def replays_in(places: Place | Iterable[Place]) -> list[Path]:
    """The files named, and every replay in or below the folders named."""
    found: list[Path] = []
    for place in map(Path, [places] if isinstance(places, str | PathLike) else places):
        with naming(place):
            inside = (path for path in place.rglob("[!.]*") if path.suffix.lower() == ".replay")
            found += sorted(inside) if place.is_dir() else [place]
    return list(dict.fromkeys(found))
