"""A search for a loop of moves that wins without looking at the table.

A loop of one move is a parked paddle, and two slow moves are a sweep across the goal.
"""

from typing import NamedTuple

import numpy as np

from coverdisk.core.arcade import close_tick, open_tick
from coverdisk.core.compiling import Kernel
from coverdisk.core.records import blank
from coverdisk.games.slam.bots.mind import Opponent
from coverdisk.games.slam.bots.opponent import play
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.rules.constants import GRAIN, WON
from coverdisk.games.slam.rules.step import step

LONGEST_GAME = 72_000  # ticks: ten minutes
HOLDS = (4, 8, 8, 16, 32, 64)  # ticks for which each move is kept


class Loop(NamedTuple):
    hold: int
    moves: np.ndarray


def _play(states, tunings, minds, moves, places, hold):
    for game in range(len(states)):
        state = states[game]
        while state.outcome == 0 and state.tick < LONGEST_GAME:
            place = places[state.tick // hold % len(places)]
            moves[0, 0].x, moves[0, 0].y = place[0], place[1]
            play(minds[game], state, tunings[0], 1, moves[0, 1])
            open_tick(state)
            step(state, moves[0], tunings[0])
            close_tick(state)


def _moves():
    return GAME.layout.as_records(GAME.layout.empty(2, 2))


_PLAY = Kernel(
    _play,
    lambda: (blank(GAME.state), blank(GAME.tuning), blank(Opponent), _moves(), np.ones((2, 2), np.int64), 1),
)


class Games:
    """Games not yet begun, which any number of loops can be tried on."""

    def __init__(self, options, seeds):
        matches = [GAME.new(options, seed) for seed in seeds]
        self._tunings = matches[0].tunings
        self._states, self._minds = blank(GAME.state, len(matches)), blank(Opponent, len(matches))
        for index, match in enumerate(matches):
            self._states[index], self._minds[index] = match.states[0], match.seats[1].minds[0]

    def played(self, loop, count=None):
        states = self._states[:count].copy()
        _PLAY.run(states, self._tunings, self._minds[:count].copy(), _moves(), loop.moves, loop.hold)
        return states

    def lead(self, loop, count):
        ours, theirs = self.played(loop, count)["paddles"]["points"].mean(axis=0)
        return ours - theirs

    def win_rate(self, loop):
        return np.mean(self.played(loop)["outcome"] == WON)


def best_loop(options, tries=1500, rounds=4, seed=0):
    """Random loops, and then rounds of small changes to the best. Each round is judged on new games."""
    random = np.random.default_rng(seed)

    def fresh():
        moves = random.integers(1, GRAIN, (random.integers(1, 7), 2))
        spread = random.choice((1.0, 1.0, 0.4, 0.15))  # some keep near the goal
        moves = spread * moves + (1 - spread) * np.array([GRAIN / 2, 600])
        return Loop(int(random.choice(HOLDS)), moves.astype(np.int64))

    def changed(loop):
        nudges = random.normal(0, random.choice((200, 800, 2500)), loop.moves.shape)
        nudges *= random.random(loop.moves.shape) < 0.6
        return Loop(loop.hold, (loop.moves + nudges).clip(1, GRAIN).astype(np.int64))

    loops = [fresh() for _ in range(tries)]
    for round_ in range(rounds):
        games = Games(options, range(1000 * round_, 1000 * round_ + 40))
        for count, kept in ((2, tries // 15), (8, 16), (40, 5)):
            loops = sorted(loops, key=lambda loop: -games.lead(loop, count))[:kept]
        best = loops[0]
        loops += [changed(loop) for loop in loops for _ in range(tries // 25)]
    return best
