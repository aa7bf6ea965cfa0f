"""One game in progress, with the record of every input that it has had."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, Final, Generic, TypeVar

import numpy as np

from coverdisk.core.chance import choose_seed
from coverdisk.core.errors import InputError
from coverdisk.core.inputs import Input, Log
from coverdisk.core.rulebook import OptionsT, Rulebook

StateT = TypeVar("StateT")

MAX_TICKS: Final = 2_000_000
"""The longest match that a replay holds: over four hours of the fastest game. Play goes on past it."""


class Match(ABC, Generic[OptionsT, StateT]):
    """A person, a bot, a replay and a peer all move a match on through `step` or `run`."""

    def __init__(self, game: Rulebook[OptionsT], options: OptionsT, seed: int | None) -> None:
        self.game = game
        self.options = game.resolve(options)
        self.seed = choose_seed(seed)
        self.ticks = 0
        """How many steps the match has taken."""
        self.players: list[str | None] = [None] * game.seats
        """The name of the bot in each seat, or None for a person."""
        self._log = game.layout.empty(256, game.seats)

    @property
    @abstractmethod
    def state(self) -> StateT:
        """The live state. Writing to it makes the match impossible to replay."""

    @property
    @abstractmethod
    def checksum(self) -> str:
        """The same on every machine for the same seed, options and inputs."""

    @property
    @abstractmethod
    def score(self) -> float:
        """The first seat's score."""

    @property
    @abstractmethod
    def outcome(self) -> str | None:
        """How the match ended, or None while it goes on."""

    @abstractmethod
    def snapshot(self) -> StateT:
        """A copy of the state that later steps leave alone."""

    @abstractmethod
    def _advance(self, log: Log) -> int:
        """Play checked inputs until they or the match end. Returns how many were used."""

    @property
    def events(self) -> int:
        """The game's flags for what happened in the last step."""
        return 0

    @property
    def details(self) -> dict[str, Any]:
        """Figures worth keeping beside the score."""
        return {}

    def _decide(self, seat: int, log: Log) -> None:
        """Have the bot in `seat`, if there is one, write its move into the one-tick `log`."""

    def step(self, *inputs: Input | None, **fields: int) -> int:
        """Play one tick, and return its event flags. A match that has ended stays as it is.

        Give an input for each seat in order, or the first seat's fields by name. A seat with no
        input is played by its bot, or else does nothing.
        """
        seats, layout = self.game.seats, self.game.layout
        given = (fields, *inputs) if fields else inputs
        if len(given) > seats:
            raise InputError(f"{self.game.name} takes an input for each of {seats} seat(s), not {len(given)}")
        if self.outcome is not None:
            return 0
        log = layout.empty(1, seats)
        moves = {seat: layout.check(move) for seat, move in enumerate(given) if move is not None}
        for seat in range(seats):
            if seat in moves:
                log[0, seat] = moves[seat]
            else:
                self._decide(seat, log)
        self._record(log[: self._advance(log)])
        return self.events

    def run(self, log: Log) -> None:
        """Play many ticks at once from inputs shaped (ticks, seats, fields), stopping at the end."""
        self.game.layout.check_log(log, self.game.seats)
        log = np.require(log, requirements=["C", "W"])
        self._record(log[: self._advance(log)])

    @property
    def log(self) -> Log:
        """Every input so far, bots' too."""
        if self.ticks > MAX_TICKS:
            raise InputError(f"this match is longer than the {MAX_TICKS:,} ticks that a replay holds")
        return self._log[: self.ticks]

    def summary(self) -> dict[str, Any]:
        """The line that `--json` prints for a match."""
        return {
            "seed": self.seed,
            "ticks": self.ticks,
            "score": self.score,
            "outcome": self.outcome or "cut",
            "checksum": self.checksum,
            **self.details,
        }

    def _record(self, log: Log) -> None:
        start, self.ticks = self.ticks, self.ticks + len(log)
        if self.ticks > MAX_TICKS:
            return
        if self.ticks > len(self._log):
            grown = self.game.layout.empty(min(2 * self.ticks, MAX_TICKS), self.game.seats)
            grown[:start] = self._log[:start]
            self._log = grown
        self._log[start : self.ticks] = log
