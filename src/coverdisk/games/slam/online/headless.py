"""Hosting and joining with no window. What happens on the way is told on standard error."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from contextlib import closing
from typing import Final, TypeVar

from coverdisk.core.arcade import ArcadeMatch
from coverdisk.core.errors import CheckError, InputError
from coverdisk.core.replay import Replay
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.online.player import keep_replay
from coverdisk.games.slam.online.robot import Robot
from coverdisk.games.slam.online.terms import FRAME, Overrides, describe, milliseconds
from coverdisk.games.slam.options import Options
from coverdisk.games.slam.rules.state import State
from coverdisk.net.calls import Hosting, Joining
from coverdisk.net.discovery import Listing, Lookout
from coverdisk.net.handshake import JOIN_PATIENCE
from coverdisk.net.session import GUEST, HOST
from coverdisk.net.transport import show
from coverdisk.shell.clock import Pacer
from coverdisk.store import files

T = TypeVar("T")

LONGEST_STEP: Final = 0.1  # seconds of play in one frame, however late it is
LOOK_ROUND: Final = 1.0  # seconds, after one game is found on the LAN, for any other to show


def host(
    hosting: Hosting, bot: str, options: Options, overrides: Overrides, *, discovery: bool
) -> ArcadeMatch[Options, State]:
    _compile(bot, options)
    if discovery:
        hosting.announce(bot.capitalize())
    tell_where(hosting)
    return _play(Robot(_wait_for(hosting.poll), HOST, bot, options, overrides))


def join(address: str | None, code: str, bot: str, options: Options) -> ArcadeMatch[Options, State]:
    _compile(bot, options)
    with closing(Joining(GAME, address or _find_host(), code)) as joining:
        return _play(Robot(_wait_for(joining.poll), GUEST, bot, options, Overrides()))


def tell_where(hosting: Hosting) -> None:
    _tell(f"Hosting at {', '.join(map(show, hosting.addresses))}. The join code is {hosting.code}.")


def _tell(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


def _compile(bot: str, options: Options) -> None:
    """Before there is a peer, who would take the wait for a stall."""
    GAME.new(options, 0, [bot, None]).step()


def _wait_for(poll: Callable[[], T | None]) -> T:
    while (found := poll()) is None:
        time.sleep(FRAME)
    return found


def _find_host() -> Listing:
    with closing(Lookout(GAME.name)) as lookout:
        deadline = time.monotonic() + JOIN_PATIENCE
        while not lookout.listings and time.monotonic() < deadline:
            time.sleep(FRAME)
        time.sleep(LOOK_ROUND)
        listings = lookout.listings
    places = [f"{listing.name} at {show(listing.addresses[0])}" for listing in listings]
    if not listings:
        raise CheckError("no game showed up on the LAN. Give the address from the host's screen.")
    if len(listings) > 1:
        raise InputError(f"give the address of one of these games: {'; '.join(places)}")
    _tell(f"Found {places[0]}.")
    return listings[0]


def _play(robot: Robot) -> ArcadeMatch[Options, State]:
    session, pacer, announced = robot.session, Pacer(1 / FRAME), False
    try:
        while not session.ending:
            for _ in robot.frame(min(pacer.wait(), LONGEST_STEP)):
                if not announced and robot.smoothed:
                    ping = milliseconds(session.channel.ping or 0)
                    _tell(f"Playing {session.peer_name}: ping {ping}, {describe(robot.smoothed.timeline)}.")
                    announced = True
    finally:
        session.leave()
    match = robot.result()
    try:
        path = keep_replay(f"{GAME.name}-{match.seed}", Replay.of(match))
        _tell(f"The replay is saved as {path}")
    except InputError as error:
        files.notices.warning("%s", error)
    return match
