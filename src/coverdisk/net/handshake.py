"""Turning a short code into strong keys, by SPAKE2.

    guest                      host
      Knock(share)        ->
                          <-   Challenge(share)
      Proof               ->
                          <-   Welcome(proof), or Refusal

The shares tell a listener nothing about the code, and one who takes either part can test only one
guess in each exchange. The host proves nothing until the guest has, so it counts every such guess.
"""

from __future__ import annotations

import hmac
import math
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final

from coverdisk.core.errors import CheckError, InputError
from coverdisk.core.game import Game
from coverdisk.net import packets
from coverdisk.net.channel import Channel
from coverdisk.net.packets import Challenge, Edition, Greeting, Knock, Proof, Refusal, Welcome
from coverdisk.net.transport import Address, Clock, Socket, show

CODE_DIGITS: Final = 6
REPEAT: Final = 0.2  # seconds between a guest's tries
JOIN_PATIENCE: Final = 15  # seconds

# Each is a number allowed at once, and then the seconds between one and the next.
GUESSES_BY_ONE: Final = (3, 10.0)
GUESSES_BY_ALL: Final = (10, 5.0)
KNOCKS: Final = (4, 0.25)  # each costs the host several milliseconds of arithmetic
MAX_CALLERS: Final = 64

WHAT_TO_CHECK: Final = (
    "Check the address and port, that the other player is still hosting, and that their firewall lets "
    "UDP in. Unless you share a LAN or a VPN, their router must forward that port."
)


def new_code() -> str:
    return f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"


def read_code(text: str) -> str:
    """A code as someone typed it, perhaps in groups."""
    code = re.sub(r"[\s-]", "", text)
    if not re.fullmatch(r"[0-9]{4,12}", code):
        raise InputError(f"a join code is 4 to 12 digits, not {text[:40]!r}")
    return code


def edition_of(game: Game[Any, Any]) -> Edition:
    return Edition(game.name, game.rules_version, packets.PROTOCOL)


class _Exchange:
    """One side of one run of SPAKE2."""

    def __init__(self, code: str, edition: Edition, *, hosting: bool) -> None:
        from spake2 import SPAKE2_A, SPAKE2_B

        side = SPAKE2_B if hosting else SPAKE2_A
        self._spake = side(code.encode(), f"guest of {edition}".encode(), f"host of {edition}".encode())
        self.share: bytes = self._spake.start()
        self._secret = b""

    def finish(self, share: bytes) -> bool:
        """Whether the other side's share was well formed. A wrong code shows only in the proofs."""
        try:
            self._secret = self._spake.finish(share)
        except Exception:  # the library's errors for a bad share have no narrower base
            return False
        return True

    def key(self, purpose: str) -> bytes:
        return hmac.digest(self._secret, purpose.encode(), "sha256")


@dataclass
class _Allowance:
    """A leaky bucket."""

    burst: int
    interval: float
    empty_at: float = -math.inf

    def allows(self, now: float) -> bool:
        return self.empty_at - now <= (self.burst - 1) * self.interval

    def spend(self, now: float) -> None:
        self.empty_at = max(self.empty_at, now) + self.interval


@dataclass
class _Caller:
    exchange: _Exchange
    verdict: Welcome | Refusal | None = None
    """The answer to its first proof, which stands for any other."""


class Host:
    """Lets in the first guest who knows the code."""

    def __init__(self, socket: Socket, clock: Clock, game: Game[Any, Any], code: str) -> None:
        self.wrong_guesses = 0
        self._socket, self._clock, self._code, self._edition = socket, clock, code, edition_of(game)
        self._channel: Channel | None = None
        self._callers: dict[bytes, _Caller] = {}
        self._knocks, self._guesses = _Allowance(*KNOCKS), _Allowance(*GUESSES_BY_ALL)
        self._guesses_by: dict[str, _Allowance] = {}

    def poll(self) -> Channel | None:
        """Once this gives a channel, use that instead: it goes on answering the door."""
        for data, address in self._socket.receive():
            self._hear(data, address)
        return self._channel

    def _hear(self, data: bytes, address: Address) -> None:
        answer: Greeting | None = None
        match packets.read_greeting(data):
            case Knock() as knock:
                answer = self._challenge(knock)
            case Proof() as proof if caller := self._callers.get(proof.token):
                answer = caller.verdict = caller.verdict or self._judge(caller.exchange, proof, address)
        # Never more bytes out than in, or a forged sender could use the host to flood someone else.
        if answer and len(reply := packets.write_greeting(answer)) <= len(data):
            self._socket.send(reply, address)

    def _challenge(self, knock: Knock) -> Challenge | Refusal | None:
        if knock.edition != self._edition:
            return Refusal(knock.token, "edition", self._edition)
        if knock.token not in self._callers:
            if self._channel:
                return Refusal(knock.token, "busy", self._edition)
            if not self._knocks.allows(self._clock()):
                return None
            self._knocks.spend(self._clock())
            exchange = _Exchange(self._code, self._edition, hosting=True)
            if not exchange.finish(knock.share):
                return None
            self._callers[knock.token] = _Caller(exchange)
            if len(self._callers) > MAX_CALLERS:
                del self._callers[next(iter(self._callers))]
        return Challenge(knock.token, self._callers[knock.token].exchange.share)

    def _judge(self, exchange: _Exchange, proof: Proof, address: Address) -> Welcome | Refusal:
        if self._channel:
            return Refusal(proof.token, "busy", self._edition)
        now, own = self._clock(), self._guesses_by.get(address[0], _Allowance(*GUESSES_BY_ONE))
        if not (own.allows(now) and self._guesses.allows(now)):
            return Refusal(proof.token, "guesses", self._edition)
        if not hmac.compare_digest(proof.proof, exchange.key("guest's proof")):
            self.wrong_guesses += 1
            own.spend(now)
            self._guesses.spend(now)
            recent = {who: each for who, each in self._guesses_by.items() if each.empty_at > now}
            self._guesses_by = recent | {address[0]: own}
            return Refusal(proof.token, "code", self._edition)
        keys = exchange.key("host's beats"), exchange.key("guest's beats")
        self._channel = Channel(self._socket, self._clock, address, keys, self._hear)
        return Welcome(proof.token, exchange.key("host's proof"))


class Guest:
    """One attempt to join. It knocks at all of a host's addresses, and goes on with the first to answer."""

    def __init__(
        self, socket: Socket, clock: Clock, game: Game[Any, Any], code: str, addresses: Sequence[Address]
    ) -> None:
        self._socket, self._clock, self._addresses, self._edition = socket, clock, addresses, edition_of(game)
        self._exchange = _Exchange(code, self._edition, hosting=False)
        token = secrets.token_bytes(packets.TOKEN_BYTES)
        self._saying: Knock | Proof = Knock(token, self._edition, self._exchange.share)
        self._began = self._due = clock()

    def poll(self) -> Channel | None:
        """Raises `CheckError` if the host refuses, or does not answer."""
        for data, address in self._socket.receive():
            greeting = packets.read_greeting(data)
            if greeting and greeting.token == self._saying.token and (made := self._hear(greeting, address)):
                return made
        now = self._clock()
        if now - self._began > JOIN_PATIENCE:
            raise CheckError(f"no answer from {show(self._addresses[0])}. {WHAT_TO_CHECK}")
        if now >= self._due:
            self._due = now + REPEAT
            for address in self._addresses:
                self._socket.send(packets.write_greeting(self._saying), address)
        return None

    def _hear(self, greeting: Greeting, address: Address) -> Channel | None:
        key = self._exchange.key
        match greeting, self._saying:
            case Refusal() as refusal, _:
                raise CheckError(self._explain(refusal))
            case Challenge(token, share), Knock():
                if not self._exchange.finish(share):
                    raise CheckError(f"what answers at {show(address)} is not a Coverdisk host")
                self._saying = Proof(token, key("guest's proof"))
                self._addresses, self._due = [address], self._clock()
            case Welcome(_, proof), Proof() if hmac.compare_digest(proof, key("host's proof")):
                keys = key("guest's beats"), key("host's beats")
                return Channel(self._socket, self._clock, address, keys)
        return None

    def _explain(self, refusal: Refusal) -> str:
        return {
            "edition": f"the host has {refusal.edition}, and you have {self._edition}. "
            "Install the same version of Coverdisk on both machines.",
            "code": "the join code is wrong. Check it against the host's screen.",
            "guesses": f"the host has had too many wrong codes. Try again in {GUESSES_BY_ONE[1]:g} s.",
            "busy": "the host is already playing someone else.",
        }[refusal.reason]
