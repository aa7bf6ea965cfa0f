"""What goes over the wire: MessagePack arrays, checked against these declarations as they are read.

A datagram's first byte tells a greeting, which is plain, from a beat, which is encrypted.
`Knock` and `Refusal` keep their shape for good, so that any two versions can tell each other apart.
"""

from __future__ import annotations

import secrets
from typing import Annotated, Any, Final, Literal, TypeAlias, TypeVar

import msgspec
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from msgspec import Meta

from coverdisk.core.chance import MAX_SEED

T = TypeVar("T")

PROTOCOL: Final = 2
MAX_NAME: Final = 24
MAX_DELAY: Final = 12  # ticks
TOKEN_BYTES: Final = 8
NONCE_BYTES: Final = 12  # drawn at random, which is safe for billions of beats under one key

_GREETING, _BEAT = b"G", b"B"

Count: TypeAlias = Annotated[int, Meta(ge=0, lt=2**32)]
Word: TypeAlias = Annotated[str, Meta(pattern=r"\A[ -~]{0,60}\Z")]
Token: TypeAlias = Annotated[bytes, Meta(min_length=TOKEN_BYTES, max_length=TOKEN_BYTES)]
"""Chosen by a guest for one attempt to join. Only those who saw its knock can answer it."""
Blob: TypeAlias = Annotated[bytes, Meta(max_length=256)]


class _Packed(msgspec.Struct, array_like=True, frozen=True):
    pass


class Edition(_Packed, frozen=True):
    """What two players must have in common."""

    game: Word
    rules: Count
    protocol: Count

    def __str__(self) -> str:
        return f"{self.game} rules version {self.rules} (protocol {self.protocol})"


class Knock(_Packed, frozen=True, tag=0):
    token: Token
    edition: Edition
    share: Blob
    """The guest's half of the key exchange."""


class Refusal(_Packed, frozen=True, tag=1):
    token: Token
    reason: Literal["edition", "code", "guesses", "busy"]
    edition: Edition


class Challenge(_Packed, frozen=True, tag=2):
    token: Token
    share: Blob


class Proof(_Packed, frozen=True, tag=3):
    token: Token
    proof: Blob


class Welcome(_Packed, frozen=True, tag=4):
    token: Token
    proof: Blob


Greeting: TypeAlias = Knock | Refusal | Challenge | Proof | Welcome


class Card(_Packed, frozen=True):
    """Who is playing."""

    name: Annotated[str, Meta(max_length=MAX_NAME)] = ""
    bot: Annotated[str, Meta(pattern=r"\A[a-z_]{1,24}\Z")] | None = None
    """Its kind alone. A full name could lead whoever shows it to a file or a module."""


class Terms(_Packed, frozen=True):
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)]
    delay: Annotated[int, Meta(ge=0, le=MAX_DELAY)]
    """Ticks between the reading of an input and its use."""
    options: dict[str, Any]


class Checkpoint(_Packed, frozen=True):
    tick: Count
    checksum: Token


class Progress(_Packed, frozen=True):
    """The sender's side of a match."""

    heard: Count
    """How many of the receiver's inputs it has."""
    first: Count
    inputs: bytes
    """Its own, from tick `first` on: all that are not yet acknowledged."""
    lead: Annotated[int, Meta(ge=-(2**15), lt=2**15)]
    """By how many ticks its inputs run ahead of those that it has heard."""
    checkpoint: Checkpoint


class Status(_Packed, frozen=True, omit_defaults=True):
    """All that the sender has to say. Each replaces the last, so none need be sent twice."""

    round: Count = 0
    """How many matches it has begun."""
    ready: bool = False
    paused: bool = False
    leaving: bool = False
    progress: Progress | None = None
    card: Card | None = None
    terms: Terms | None = None


class Beat(_Packed, frozen=True):
    number: Count
    echo: Count
    """The number of the last beat that the sender had."""
    held: Count
    """Milliseconds for which it has had it."""
    status: Status


_encode = msgspec.msgpack.Encoder().encode
_greetings: msgspec.msgpack.Decoder[Greeting] = msgspec.msgpack.Decoder(Greeting)
_beats = msgspec.msgpack.Decoder(Beat)


def printable(name: str) -> str:
    """A name from another machine, without what could steer a terminal or upset a font."""
    return "".join(filter(str.isprintable, name)).strip()


def write_greeting(greeting: Greeting) -> bytes:
    return _GREETING + _encode(greeting)


def read_greeting(data: bytes) -> Greeting | None:
    return _decode(_greetings, data[1:]) if data.startswith(_GREETING) else None


def write_beat(beat: Beat, key: bytes) -> bytes:
    return seal(_encode(beat), key)


def read_beat(data: bytes, key: bytes) -> Beat | None:
    """Nothing is parsed until the seal has been checked."""
    nonce, sealed = data[1 : 1 + NONCE_BYTES], data[1 + NONCE_BYTES :]
    try:
        return _decode(_beats, ChaCha20Poly1305(key).decrypt(nonce, sealed, data[:1])) if sealed else None
    except InvalidTag:
        return None


def seal(body: bytes, key: bytes) -> bytes:
    nonce = secrets.token_bytes(NONCE_BYTES)
    return _BEAT + nonce + ChaCha20Poly1305(key).encrypt(nonce, body, _BEAT)


def _decode(decoder: msgspec.msgpack.Decoder[T], body: bytes) -> T | None:
    try:
        return decoder.decode(body)
    except (msgspec.DecodeError, ValueError, TypeError, OverflowError, RecursionError, MemoryError):
        return None
