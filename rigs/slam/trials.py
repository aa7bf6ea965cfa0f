"""Measurements of the computer's players, shared by the tests and the benchmarks."""

import numpy as np
from msgspec.structs import replace

from coverdisk.core.compiling import Kernel
from coverdisk.core.records import blank
from coverdisk.games.slam import tournament
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.options import Options, opponent_of, resolve
from coverdisk.games.slam.rules.constants import GOAL, HIT, SERVED
from coverdisk.games.slam.rules.step import step

PLAIN = resolve(Options())
LIMIT = 500_000  # ticks


def named(name, **changes):
    return replace(opponent_of(Options(), name), **changes)


def win_rate(first, second, games, seed=0):
    return (
        tournament.play(tournament.Fixture(PLAIN, (0, 1), (first, second), range(seed, seed + games))) / games
    )


def _rerun(states, tunings, moves, frames):
    for tick in range(len(frames)):
        states[0].events = 0
        step(states[0], moves[tick], tunings[0])
        frames[tick] = states[0]


_RERUN = Kernel(
    _rerun,
    lambda: (
        blank(GAME.state),
        blank(GAME.tuning),
        GAME.layout.as_records(GAME.layout.empty(2, 2)),
        blank(GAME.state),
    ),
)


def frames_of(first, second, seed, options=PLAIN):
    """The state after each tick of a game between two entrants."""
    match = tournament.meet(options, (first, second), seed)
    states = match.states.copy()
    match.autoplay(LIMIT)
    frames = blank(GAME.state, match.ticks)
    _RERUN.run(states, match.tunings, GAME.layout.as_records(match.log), frames)
    return frames


def goals_against(frames):
    """Of the goals that seat 0 conceded: how many, how many it touched last, and how many were its own.

    A goal is its own if it touched the puck last, unless that touch was a failed block: the first
    since the other player's, with the puck already on its way to the goal.
    """
    hits = np.flatnonzero(frames["events"] & (HIT | SERVED))
    goals = np.flatnonzero(((frames["events"] & GOAL) != 0) & (frames["server"] == 0))
    touched = own = 0
    for goal in goals[frames["striker"][goals] == 0]:
        theirs = hits[
            (hits < goal) & ((frames["striker"][hits] == 1) | (frames["events"][hits] & SERVED != 0))
        ][-1]
        mine = hits[(hits > theirs) & (hits <= goal)]
        touched += 1
        own += not (len(mine) and mine[-1] - mine[0] < 12 and frames["puck"]["vy"][mine[0] - 1] < -0.5)
    return np.array([len(goals), touched, own])


def attacks_a_minute(frames):
    """Seat 0's strokes that sent the puck up the table at over 3 m/s, with the paddle moving forward."""
    struck = ((frames["events"] & HIT) != 0) & (frames["striker"] == 0)
    strokes = struck & (frames["paddles"]["vy"][:, 0] > 1) & (frames["puck"]["vy"] > 3)
    return strokes.sum() / (len(frames) / 120 / 60)


def against_parked(name, x, y, table="classic", seed=0):
    """A whole game against a paddle that goes to `x`, `y` and stays there."""
    match = GAME.new(Options(opponent=name, table=table), seed)
    for _ in range(30):
        match.step(x=x, y=y)
    match.autoplay(LIMIT)
    return match
