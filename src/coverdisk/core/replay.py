"""Replays: a seed, the options and every input, from which the rules give the same match again.

A `.replay` file is gzipped JSON. Each input field is stored as runs: a count, then its value.
"""

from __future__ import annotations

import gzip
import hashlib
import io
import json
import zlib
from typing import Annotated, Any, Final

import msgspec
import numpy as np
from msgspec import Meta

from coverdisk.core.chance import MAX_SEED
from coverdisk.core.errors import CheckError, InputError
from coverdisk.core.game import Game, OptionsT, StateT, self_contained
from coverdisk.core.inputs import Log
from coverdisk.core.match import MAX_TICKS, Match
from coverdisk.core.options import convert, former_values, personal
from coverdisk.core.rulebook import Rulebook

VERSION: Final = 1
MAX_BYTES: Final = 96 * 2**20
"""The limit on a replay, packed or unpacked."""
_MAX_NUMBERS: Final = 11 * MAX_TICKS  # a count and a value for five fields in every tick, and room to spare
_MAX_OTHERS: Final = 2_000_000  # brackets and quotes


class _Stamp(msgspec.Struct):
    version: int


def version_of(text: bytes) -> int:
    """The version of JSON that holds a replay, which is refused if it is past the limits."""
    _check_size(text)
    return msgspec.json.decode(text, type=_Stamp).version


def _check_size(text: bytes) -> None:
    """Two bytes of JSON can take eighty of memory, so a limit on bytes is not enough."""
    if len(text) > MAX_BYTES:
        raise InputError(f"the replay unpacks to more than the limit of {MAX_BYTES // 2**20} MiB")
    if text.count(b",") > _MAX_NUMBERS or sum(map(text.count, b'[{"')) > _MAX_OTHERS:
        raise InputError("it holds more values than a replay can")


class Replay(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    version: int
    game: str
    rules_version: int
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)]
    options: dict[str, Any]
    bots: list[str | None]
    """The bot in each seat, or None for a person."""
    name: Annotated[str, Meta(max_length=200)]
    """The player's name. Like `bots`, it is a claim that no check can prove."""
    ticks: Annotated[int, Meta(ge=0, le=MAX_TICKS)]
    score: float
    outcome: str
    checksum: str
    """Of the final state."""
    digest: str
    """Of the seed, options and inputs. It shows an edit that happens to leave the final state alone."""
    inputs: list[dict[str, list[int]]]

    @classmethod
    def of(cls, match: Match[Any, Any], name: str = "") -> Replay:
        game, log = match.game, match.log
        private = personal(match.options)
        options = {
            key: value for key, value in msgspec.to_builtins(match.options).items() if key not in private
        }
        inputs = [
            {field: _runs(log[:, seat, column]) for column, field in enumerate(game.layout.spans)}
            for seat in range(game.seats)
        ]
        return cls(
            version=VERSION,
            game=game.name,
            rules_version=game.rules_version,
            seed=match.seed,
            options=options,
            bots=match.players,
            name=name,
            ticks=match.ticks,
            score=match.score,
            outcome=match.outcome or "cut",
            checksum=match.checksum,
            digest=_digest(match.seed, options, inputs),
            inputs=inputs,
        )

    @classmethod
    def decode(cls, data: bytes) -> Replay:
        try:
            with gzip.open(io.BytesIO(data)) as file:
                text = file.read(MAX_BYTES + 1)
            if (found := version_of(text)) > VERSION:
                raise InputError(f"a newer Coverdisk made this replay (format {found}); upgrade to open it")
            return msgspec.json.decode(text, type=cls)
        except EOFError:
            raise InputError("the replay is cut short") from None
        except (gzip.BadGzipFile, zlib.error, msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise InputError(f"not a replay, or a damaged one ({error})") from None

    def encode(self) -> bytes:
        text = msgspec.json.encode(self)
        _check_size(text)  # or it could be saved and never opened
        return gzip.compress(text, compresslevel=6, mtime=0)

    def options_for(self, game: Rulebook[OptionsT], look: OptionsT | None = None) -> OptionsT:
        """The options that it was played with, and the personal ones of `look`."""
        unrecorded = former_values(game.options) | (personal(look) if look else {})
        return convert(unrecorded | self.options, game.options)

    def begin(self, game: Game[OptionsT, StateT], look: OptionsT | None = None) -> Match[OptionsT, StateT]:
        """The match before its first tick, with the personal options of `look`."""
        self._check_rules(game)
        options = self.options_for(game, look)
        with self_contained():
            match = game.new(options, self.seed, [None] * game.seats)
        if len(self.bots) == game.seats:
            match.players = list(self.bots)
        return match

    def log(self, game: Game[Any, Any]) -> Log:
        """The inputs, checked against the game's ranges."""
        self._check_rules(game)
        fields = list(game.layout.spans)
        if len(self.inputs) != game.seats or any(seat.keys() - fields for seat in self.inputs):
            raise InputError(f"the inputs are not those of {game.title}")
        log = game.layout.empty(self.ticks, game.seats)
        for seat, columns in enumerate(self.inputs):
            for field, runs in columns.items():
                log[:, seat, fields.index(field)] = _expand(runs, self.ticks, field)
        game.layout.check_log(log, game.seats)
        return log

    def verify(self, game: Game[OptionsT, StateT]) -> Match[OptionsT, StateT]:
        """Play the inputs again, and return the finished match if it is what the replay claims."""
        match = self.begin(game)
        match.run(self.log(game))
        found = match.summary()
        for claim in ("ticks", "score", "outcome", "checksum"):
            if getattr(self, claim) != found[claim]:
                raise CheckError(
                    f"it claims {claim} {getattr(self, claim)}, but its inputs give {found[claim]}"
                )
        if self.digest != _digest(self.seed, self.options, self.inputs):
            raise CheckError("its seed, options or inputs were changed after it was recorded")
        return match

    def _check_rules(self, game: Game[Any, Any]) -> None:
        if self.rules_version != game.rules_version:
            raise InputError(f"it needs version {self.rules_version} of the rules of {game.title}")


def _runs(values: Log) -> list[int]:
    starts = np.flatnonzero(np.diff(values, prepend=values[:1] + 1))
    runs: list[int] = np.column_stack((np.diff(starts, append=len(values)), values[starts])).ravel().tolist()
    return runs


def _expand(runs: list[int], ticks: int, field: str) -> Log:
    counts = runs[::2]
    if len(runs) % 2 or sum(counts) != ticks or min(counts, default=1) < 1:
        raise InputError(f"the input {field!r} does not cover the replay's {ticks} ticks")
    try:
        return np.repeat(np.array(runs[1::2], np.int64), counts)
    except OverflowError:
        raise InputError(f"the input {field!r} is out of range") from None


def _digest(seed: int, options: dict[str, Any], inputs: list[dict[str, list[int]]]) -> str:
    text = json.dumps([seed, options], sort_keys=True).encode() + msgspec.json.encode(inputs, order="sorted")
    return hashlib.blake2b(text, digest_size=8).hexdigest()
