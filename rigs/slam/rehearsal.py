"""Two bots playing over a simulated link, and the measurements that tests and benchmarks take of them."""

import random
from collections import Counter
from dataclasses import dataclass, field

from msgspec.structs import replace

from coverdisk.core.records import unpack
from coverdisk.games.slam.content.personality import Personality
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.online.robot import Robot
from coverdisk.games.slam.online.smoothing import VERDICTS
from coverdisk.games.slam.online.terms import FRAME, Overrides
from coverdisk.games.slam.options import Options
from coverdisk.games.slam.rules.constants import GOAL, PADDLE_START, SERVED, TICK_RATE
from coverdisk.games.slam.rules.geometry import facing
from coverdisk.games.slam.rules.state import Move, State
from coverdisk.games.slam.rules.step import aim_at, half_of
from coverdisk.net.session import Phase
from coverdisk.net.simulated import Conditions, Network

NEARBY = Conditions(round_trip=0.03, jitter=0.003)
DISTANT = Conditions(round_trip=0.15, jitter=0.01, loss=0.05)
AWFUL = Conditions(round_trip=0.25, jitter=0.05, loss=0.2, duplicates=0.1)

DRIFT = 0.002  # the share by which a machine's clock may be fast or slow
HEADERS = 48  # bytes of IPv6 and UDP round each datagram

RIVAL = Personality("Rival", quickness=80, aggression=80, reaction=200, accuracy=70, patience=10)


def options_for(points, **changes):
    return replace(Options(points_to_win=points, opponent=RIVAL), **changes)


class Rehearsal:
    """The two machines' frames are out of step, and their clocks disagree a little."""

    def __init__(self, conditions, seed, options, bots=("opponent", "opponent"), **overrides):
        self.network = Network(conditions, seed)
        self.robots = [
            Robot(channel, seat, bots[seat], options, Overrides(**overrides), seed)
            for seat, channel in enumerate(self.network.connect(GAME))
        ]
        chance = random.Random(seed)
        self._periods = [FRAME * (1 + chance.uniform(-DRIFT, DRIFT)) for _ in self.robots]
        self._due = [self.network.now + chance.uniform(0, FRAME) for _ in self.robots]

    def turns(self):
        """Each robot as its next frame falls due, until both have left."""
        while seats := [seat for seat, robot in enumerate(self.robots) if not robot.session.ending]:
            seat = min(seats, key=self._due.__getitem__)
            self.network.now = self._due[seat]
            self._due[seat] += self._periods[seat]
            yield self.robots[seat]

    def ticks(self):
        """Play, giving each robot after each of its ticks, with that tick's events."""
        for robot in self.turns():
            for events in robot.frame(FRAME):
                yield robot, events

    def run(self):
        for _ in self.ticks():
            pass
        return self

    def checksums(self):
        """Each side's last state as rollback left it, and then as an offline replay of its inputs does."""
        lines = [robot.smoothed.timeline for robot in self.robots]
        return [line.checkpoint.checksum.hex() for line in lines] + [
            robot.result().checksum for robot in self.robots
        ]


@dataclass
class Smoothness:
    """What both players saw, over any number of matches. Lengths are in metres."""

    frames: int = 0
    waits: int = 0
    """Frames in which play stood still for the peer."""
    rollbacks: int = 0
    """Frames in which inputs came for ticks that had already been played."""
    corrections: list = field(default_factory=list)
    """How far each rollback that moved the drawn puck would have moved it at once."""
    longest_step: float = 0
    """Of the drawn puck in a frame, the one in which it goes into a goal included."""
    peak_traffic: float = 0
    """Bytes that one side sent in its busiest second."""

    def watch(self, rehearsal):
        seconds = Counter()
        for robot in rehearsal.turns():
            smoothed, socket = robot.smoothed, robot.session.channel.socket
            if not smoothed or smoothed.timeline.over:
                list(robot.frame(FRAME))
                continue
            line, traffic = smoothed.timeline, socket.bytes_sent + HEADERS * socket.datagrams_sent
            heard, present, start = line.heard, line.tick, smoothed.puck.place
            on_table = not smoothed.states["wait"].item()
            corrections = [smoothed.puck.correction for _ in robot.frame(FRAME)]
            traffic = socket.bytes_sent + HEADERS * socket.datagrams_sent - traffic
            seconds[line.seat, int(rehearsal.network.now)] += traffic
            self.frames += robot.session.phase in (Phase.PLAYING, Phase.WAITING)
            self.waits += robot.session.phase is Phase.WAITING
            self.rollbacks += heard < min(line.heard, present)
            self.corrections += [size for size in corrections if size > 1e-9]
            self.longest_step = max(self.longest_step, on_table * abs(smoothed.puck.place - start))
        self.peak_traffic = max(self.peak_traffic, *seconds.values())
        return self


def answer_time(conditions, seed):
    """Seconds from the first movement of a hand, just after a frame, to a frame that shows it."""
    rehearsal = Rehearsal(conditions, seed, options_for(1), ("idle", "idle"))
    guest, move, moved_at = rehearsal.robots[1], Move(), None
    aim_at(move, 0.3, -PADDLE_START)
    for robot in rehearsal.turns():
        list(robot.frame(FRAME))
        if robot is not guest or not guest.smoothed or guest.smoothed.timeline.tick < 100:
            continue
        if moved_at is None:
            guest.hand.move, moved_at = lambda progress: (move.x, move.y), rehearsal.network.now
        elif guest.smoothed.mine.place.real and guest.ticker.blend:
            return rehearsal.network.now - moved_at
    raise AssertionError("the paddle never moved")


def shots_and_saves(match):
    """A shot is a puck that crosses the centre line bound for the goal. It is saved if it does not score."""
    again = GAME.new(match.options, match.seed, [None, None])
    moves, shots, saves, defender = GAME.layout.as_records(match.log), 0, 0, None
    depths, events = again.states["puck"]["y"], again.states["events"]
    for tick in range(match.ticks):
        before = half_of(depths.item())
        GAME.stepper.run(again.states, again.tunings, moves[tick : tick + 1])
        crossed = half_of(depths.item()) != before and not events.item() & SERVED
        if defender is not None and (crossed or events.item() & VERDICTS):
            shots, saves, defender = shots + 1, saves + (not events.item() & GOAL), None
        if crossed and _would_score(again, 1 - before):
            defender = 1 - before
    return shots, saves


def _would_score(match, defender):
    states, still = match.states.copy(), GAME.layout.as_records(GAME.layout.empty(1, 2))
    states["paddles"]["x"] = 1000
    for _ in range(TICK_RATE):
        GAME.stepper.run(states, match.tunings, still)
        if states["events"].item() & VERDICTS or states["puck"]["vy"].item() * facing(defender) > 0:
            break
    return bool(unpack(State, states[0]).events & GOAL)
