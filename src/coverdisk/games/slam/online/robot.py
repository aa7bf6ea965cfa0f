"""A bot's end of a network match, with no window."""

from __future__ import annotations

from collections.abc import Iterator

from coverdisk.core.arcade import ArcadeMatch
from coverdisk.core.errors import CheckError
from coverdisk.games.slam.online.player import BotHand, Hand, NetworkPlayer
from coverdisk.games.slam.online.terms import Overrides
from coverdisk.games.slam.options import Options
from coverdisk.games.slam.rules.state import State
from coverdisk.net.channel import Channel


class Robot(NetworkPlayer):
    """Plays one match, and leaves."""

    def __init__(
        self,
        channel: Channel,
        seat: int,
        bot: str,
        options: Options,
        overrides: Overrides,
        seed: int | None = None,
    ) -> None:
        super().__init__(channel, seat, bot.capitalize(), bot)
        self.session.ready = True
        self.hand = Hand()
        self._bot, self._options, self._overrides, self._seed = bot, options, overrides, seed

    def frame(self, seconds: float) -> Iterator[int]:
        """Gives the events of each tick that it plays."""
        self.propose(self._options, self._overrides, self._seed)
        if smoothed := self.listen():
            self.hand = BotHand(self._bot, self._options, smoothed)
        yield from self.play(seconds, self.hand)
        self.session.send()
        if self.smoothed and self.smoothed.finished and not self.session.in_match:
            self.session.leave()

    def result(self) -> ArcadeMatch[Options, State]:
        """Once the session has ended: the match, or a `CheckError` if it was not played out."""
        exchange = self.session.exchange
        if not exchange or exchange.dispute or not exchange.timeline.over:
            raise CheckError(self.farewell())
        return exchange.timeline.replayed()
