"""How things stand between two connected players, in words for the table and for its dialogs."""

import math
from dataclasses import dataclass

from coverdisk.core.arcade import ArcadeMatch
from coverdisk.games.slam.online.plan import Plan
from coverdisk.games.slam.online.terms import milliseconds
from coverdisk.games.slam.options import Options
from coverdisk.games.slam.rules.state import State
from coverdisk.games.slam.window.screens.looks import SlamContext
from coverdisk.net.session import OUTAGE, Session


@dataclass
class Meeting:
    context: SlamContext
    plan: Plan
    session: Session[Options]
    finished: ArcadeMatch[Options, State] | None = None
    """The last match, if it was played out."""
    farewell: str = ""
    """Why the session is over, once it is."""

    @property
    def headline(self) -> str:
        session = self.session
        if not self.finished:
            return "The game is over" if session.ending else f"Against {session.peer_name}"
        paddles = self.finished.snapshot().paddles
        own, other = paddles[session.seat].points, paddles[1 - session.seat].points
        return f"You win, {own}–{other}" if own > other else f"{session.peer_name} wins, {other}–{own}"

    @property
    def ping(self) -> str:
        ping = self.session.channel.ping
        return "Measuring the ping…" if ping is None else f"Ping {milliseconds(ping)}"

    @property
    def silence(self) -> str:
        """Words for a peer that has not been heard from lately, or none."""
        session = self.session
        left = max(0, math.ceil(session.patience - session.channel.silence))
        return f"Waiting for {session.peer_name}… {left}" if session.channel.silence > OUTAGE else ""
