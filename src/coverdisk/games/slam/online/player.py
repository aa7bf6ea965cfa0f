"""One player's end of a network game, frame by frame, with or without a window."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Final

from msgspec.structs import replace

from coverdisk.core.chance import choose_seed
from coverdisk.core.inputs import Input
from coverdisk.core.replay import Replay
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.online.smoothing import SmoothedMatch, predict
from coverdisk.games.slam.online.terms import Overrides, admit, terms_for
from coverdisk.games.slam.options import Options, opponent_of
from coverdisk.games.slam.rules.constants import TICK_RATE
from coverdisk.net.channel import Channel
from coverdisk.net.packets import MAX_NAME, Card
from coverdisk.net.session import HOST, Session
from coverdisk.shell.clock import Ticker
from coverdisk.store import files
from coverdisk.store.paths import home

PING_SLACK: Final = 0.012  # seconds by which the ping must move before the terms follow it


class Hand:
    """Where a player's moves come from. This one does nothing."""

    def begin_frame(self, seconds: float, ticks: int, blend: float) -> None:
        """`ticks` and `blend` are what the ticker made of `seconds` of play."""

    def move(self, progress: float) -> Input:
        """For one tick. `progress` rises to 1 over a frame's ticks."""
        return 0, 0


class NetworkPlayer:
    """In each frame: `listen`, `play`, and then `session.send`."""

    def __init__(self, channel: Channel, seat: int, name: str, bot: str | None = None) -> None:
        kind = bot and ("bot" if GAME.is_user_bot(bot) else bot.partition(":")[0].lower())
        self.session = Session(channel, GAME, seat, Card(name[:MAX_NAME], kind), admit, predict)
        self.smoothed: SmoothedMatch | None = None
        """Of the match in play, or else the last one."""
        self.ticker = Ticker(TICK_RATE)
        self._wishes: tuple[Options, Overrides, int] | None = None
        self._ping = 0.0

    def propose(self, options: Options, overrides: Overrides, seed: int | None = None) -> None:
        """For the host, in each frame between matches: keep the terms in step with these and the ping."""
        session, ping = self.session, self.session.channel.ping
        if session.seat != HOST or session.in_match or ping is None:
            return
        wishes = options, overrides, session.round
        if wishes != self._wishes or abs(ping - self._ping) > PING_SLACK:
            self._wishes, self._ping = wishes, ping
            session.propose(terms_for(options, overrides, ping, choose_seed(seed)))

    def listen(self) -> SmoothedMatch | None:
        """Gives what is drawn of a match that has just begun."""
        self.session.receive()
        exchange = self.session.exchange
        if not exchange or (self.smoothed and self.smoothed.timeline is exchange.timeline):
            return None
        self.smoothed = SmoothedMatch(exchange.timeline)
        return self.smoothed

    def play(self, seconds: float, hand: Hand) -> Iterator[int]:
        """Play a frame's ticks, giving the events of each."""
        if not self.smoothed or self.smoothed.finished:
            return
        line = self.smoothed.timeline
        seconds *= 1 if line.over else self.session.pace
        ticks = self.ticker.ticks(seconds)
        hand.begin_frame(seconds, ticks, self.ticker.blend)
        for tick in range(1, ticks + 1):
            if not line.over:
                if line.blocked:
                    return
                line.advance(hand.move(tick / ticks))
            yield self.smoothed.follow()

    def farewell(self) -> str:
        """Why the session ended. If the two sides disagreed, this saves the record of each."""
        exchange, words = self.session.exchange, self.session.ending or ""
        if not (exchange and exchange.dispute):
            return words
        paths = []
        for side, replay in zip(("ours", "theirs"), exchange.records(exchange.dispute), strict=True):
            paths.append(keep_replay(f"mismatch-{replay.seed}-{side}", replay))
        return f"{words} Both records are saved: {paths[0]} and {paths[1].name}"


def keep_replay(stem: str, replay: Replay) -> Path:
    return files.write_new(home() / GAME.name / "network" / f"{stem}.replay", replay.encode())


class BotHand(Hand):
    """A bot that sees only what is drawn. Like a person, it feels where its hand has gone."""

    def __init__(self, name: str, own: Options, smoothed: SmoothedMatch) -> None:
        """`own` are this machine's options, which say who the bot called `opponent` is."""
        match, self._seat = smoothed.timeline.match, smoothed.timeline.seat
        options = replace(match.options, opponent=opponent_of(own))
        self._bots = GAME.new(options, match.seed, [name if seat == self._seat else None for seat in (0, 1)])
        self._smoothed = smoothed

    def move(self, progress: float) -> Input:
        seen, lead = self._smoothed.states.copy(), self._smoothed.lead
        seen["paddles"]["x"][0, self._seat] += lead.real
        seen["paddles"]["y"][0, self._seat] += lead.imag
        move: list[int] = self._bots.consult(self._seat, seen).tolist()
        return move
