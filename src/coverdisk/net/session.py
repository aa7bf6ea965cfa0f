"""Two players' time together: agreeing terms, playing, pausing, playing again, and parting."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any, Final, Generic

from coverdisk.core.arcade import Arcade
from coverdisk.core.errors import InputError
from coverdisk.core.game import OptionsT
from coverdisk.net.channel import Channel
from coverdisk.net.exchange import Exchange
from coverdisk.net.packets import Card, Status, Terms, printable
from coverdisk.net.timeline import Predictor, Timeline, repeat_last

HOST: Final = 0
GUEST: Final = 1
"""Seats."""

BEAT_RATE: Final = 60  # a second, during a match
IDLE_BEAT_RATE: Final = 15
COUNTDOWN: Final = 1.8  # seconds, before play starts or goes on
OUTAGE: Final = 1.0  # seconds of silence, after which play goes on only after a countdown
PATIENCE: Final = 10  # seconds
PATIENCE_AT_REST: Final = 60  # out of play a window can be dragged, which on Windows stops its program
_GRACE = 0.5  # seconds, for the word of a peer that comes back at the last moment to arrive
_FAREWELLS = 8  # nothing acknowledges the last word


class Phase(Enum):
    LOBBY = auto()
    """Before a match, or after one."""
    COUNTDOWN = auto()
    PLAYING = auto()
    PAUSED = auto()
    WAITING = auto()
    """For a peer that has fallen silent, or too far behind."""
    ENDED = auto()


class Session(Generic[OptionsT]):
    """In each frame: `receive`, then advance the timeline at `pace`, then `send`."""

    def __init__(
        self,
        channel: Channel,
        game: Arcade[OptionsT, Any],
        seat: int,
        card: Card,
        admit: Callable[[Mapping[str, Any]], OptionsT],
        predict: Predictor = repeat_last,
    ) -> None:
        """`admit` turns the options in the terms into the game's, or raises `InputError`.

        They come from another machine, so it must not let them name a file.
        """
        self.channel, self.game, self.seat, self.card = channel, game, seat, card
        self.peer_card = Card()
        self.peer = Status()
        """The peer's latest word."""
        self.terms: Terms | None = None
        """What the host proposes for the next match."""
        self.options: OptionsT | None = None
        """The options in those terms, checked."""
        self.ready = False
        """Set this to ask for a match. It starts when both sides have."""
        self.paused = False
        """Play stops for both while either side has this set."""
        self.round = 0
        self.exchange: Exchange | None = None
        """Of the match in play, or else the last one."""
        self.ending: str | None = None
        """Why the session is over, for the user."""
        self._admit, self._predict = admit, predict
        self._go_at = self._beat_due = channel.clock()

    @property
    def in_match(self) -> bool:
        return self.exchange is not None and not self.exchange.settled

    @property
    def phase(self) -> Phase:
        if self.ending:
            return Phase.ENDED
        if not self.exchange or self.exchange.timeline.over:
            return Phase.LOBBY
        if self.channel.silence > OUTAGE:
            return Phase.WAITING
        if self.paused or self.peer.paused:
            return Phase.PAUSED
        if self.countdown:
            return Phase.COUNTDOWN
        return Phase.WAITING if self.exchange.timeline.blocked else Phase.PLAYING

    @property
    def countdown(self) -> float:
        """Seconds until play goes on."""
        return max(0.0, self._go_at - self.channel.clock())

    @property
    def pace(self) -> float:
        """Seconds of play for each second that passes."""
        return self.exchange.pace if self.exchange and self.phase is Phase.PLAYING else 0.0

    @property
    def patience(self) -> int:
        """The seconds of silence that end the session."""
        return PATIENCE if self.in_match and not (self.paused or self.peer.paused) else PATIENCE_AT_REST

    @property
    def peer_ready(self) -> bool:
        return self.peer.ready and self.peer.round == self.round

    @property
    def peer_name(self) -> str:
        """Their seat stands in for a name that is missing, or the same as this player's."""
        name = printable(self.peer_card.name)
        return name if name not in ("", self.card.name) else "Guest" if self.seat == HOST else "Host"

    def propose(self, terms: Terms) -> None:
        """For the host, between matches. The guest sees each proposal, and plays by the last."""
        if not self.terms or terms.options != self.terms.options:
            options = self._admit(terms.options)
            self.game.check(options)
            self.options = options
        self.terms = terms

    def receive(self) -> None:
        if self.ending:
            return
        # Judged before reading: what has piled up while this side was stopped is no sign of life.
        if self.channel.silence > self.patience + _GRACE:
            self.leave(f"Nothing was heard from {self.peer_name} for {self.patience} seconds.")
            return
        if self.channel.silence > OUTAGE or self.paused or self.peer.paused:
            self._go_at = self.channel.clock() + COUNTDOWN
        try:
            if status := self.channel.receive():
                self._hear(status)
        except InputError as error:
            self.leave(f"{self.peer_name}'s game sent what cannot be used: {error}.")
        if self.seat == HOST and self.ready and self.peer_ready and not (self.in_match or self.ending):
            self._begin(COUNTDOWN)

    def send(self) -> None:
        """Call it as often as you like: it keeps its own rate."""
        now, period = self.channel.clock(), 1 / (BEAT_RATE if self.in_match else IDLE_BEAT_RATE)
        # Half a beat of slack, or a frame that came a shade early would lose its turn.
        if not self.ending and now >= self._beat_due - 0.5 / BEAT_RATE:
            self._beat_due = max(self._beat_due + period, now + period / 2)
            self.channel.send(self._status())

    def leave(self, why: str = "You left.") -> None:
        """Tell the peer, and close the socket."""
        if not self.ending:
            self.ending = why
            for _ in range(_FAREWELLS):
                self.channel.send(self._status())
            self.channel.socket.close()

    def _status(self) -> Status:
        together = self.peer.round == self.round
        introducing = not (self.in_match and together)
        return Status(
            round=self.round,
            ready=self.ready,
            paused=self.paused,
            leaving=self.ending is not None,
            progress=self.exchange.progress() if self.exchange and together else None,
            card=self.card if introducing else None,
            terms=self.terms if introducing and self.seat == HOST else None,
        )

    def _hear(self, status: Status) -> None:
        self.peer, self.peer_card = status, status.card or self.peer_card
        if self.seat == GUEST and status.terms and self.round <= status.round:
            self.propose(status.terms)
            if self.ready and status.round == self.round + 1:
                self._begin(COUNTDOWN - (self.channel.ping or 0) / 2)
        if self.exchange and status.progress and status.round == self.round:
            self.exchange.hear(status.progress)
            if dispute := self.exchange.dispute:
                self.leave(f"The two machines disagree about the game at tick {dispute.ours.tick}.")
        if status.leaving:
            self.leave(f"{self.peer_name} has left.")

    def _begin(self, countdown: float) -> None:
        if self.terms and self.options is not None:
            match = self.game.new(self.options, self.terms.seed, [None, None])
            match.players[self.seat], match.players[1 - self.seat] = self.card.bot, self.peer_card.bot
            self.exchange = Exchange(Timeline(match, self.seat, self.terms.delay, self._predict))
            self.round += 1
            self.ready = self.paused = False
            self._go_at = self.channel.clock() + countdown
