"""A game of no interest but that it is not Slam, and that its state depends on every input in order."""

from typing import Annotated

from coverdisk.core.arcade import Arcade, ArcadeState
from coverdisk.core.chance import mix
from coverdisk.core.compiling import rule
from coverdisk.core.inputs import Span
from coverdisk.core.options import Schema, about, convert
from coverdisk.core.records import Record
from coverdisk.net.packets import Card, Terms
from coverdisk.net.session import Session
from coverdisk.net.simulated import Conditions, Network

FRAME = 1 / 60
CLEAN = Conditions(round_trip=0.05)


class Options(Schema, frozen=True):
    length: Annotated[int, about("Ticks in a match", 1, 10**6)] = 300


class Tuning(Record):
    length: int


class State(ArcadeState):
    soup: int


class Move(Record):
    push: Annotated[int, Span(-100, 100)]


@rule
def start(state, tuning, seed):
    state.soup = seed


@rule
def step(state, moves, tuning):
    state.soup = mix(mix(state.soup, moves[0].push), moves[1].push)
    state.outcome = state.tick + 1 >= tuning.length


TOY = Arcade(
    name="toy",
    title="Toy",
    tick_rate=60,
    seats=2,
    options=Options,
    input=Move,
    state=State,
    tuning=Tuning,
    start=start,
    step=step,
    score=lambda state, tuning: 0,
    outcomes=["done"],
    bots={},
)


def push(seat, tick):
    return [(tick * (7 + 4 * seat)) % 201 - 100]


class Pair:
    """Two sessions on a simulated link, both ready to play."""

    def __init__(self, conditions=CLEAN, length=300, delay=2, seed=0):
        self.network = Network(conditions, seed)
        self.sessions = self.host, self.guest = [
            Session(channel, TOY, seat, Card(name), lambda options: convert(options, Options))
            for seat, (channel, name) in enumerate(
                zip(self.network.connect(TOY), ("Ann", "Bob"), strict=True)
            )
        ]
        self.host.propose(Terms(seed, delay, {"length": length}))
        self.host.ready = self.guest.ready = True
        self._owed = [0.0, 0.0]

    @property
    def timelines(self):
        return [session.exchange.timeline for session in self.sessions]

    def run(self, seconds, stalled=None):
        for _ in range(round(seconds / FRAME)):
            self.network.now += FRAME
            for session in self.sessions:
                if session is not stalled:
                    self._frame(session)
        return self

    def _frame(self, session):
        session.receive()
        self._owed[session.seat] += session.pace
        if self._owed[session.seat] >= 1:
            self._owed[session.seat] -= 1
            line = session.exchange.timeline
            line.advance(push(session.seat, line.given))
        session.send()
