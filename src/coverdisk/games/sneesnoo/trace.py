"""A game played again from its inputs, with every tick kept for study."""

from itertools import pairwise
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from coverdisk.core.arcade import close_tick, open_tick
from coverdisk.core.compiling import Kernel
from coverdisk.core.match import Match
from coverdisk.core.records import Record, Records, blank
from coverdisk.games.sneesnoo.bots.perception import Glimpse, glance
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.state import Cell, Move, State, Tuning
from coverdisk.games.sneesnoo.rules.step import start, step

CHORD: Final = 4  # ticks within which two arrows count as one diagonal


class TracedTick(Record):
    """What the player had before them at one tick, what they pressed, and what came of it."""

    tick: int
    shown: Glimpse
    venomous: bool
    bag: Cell
    across: int
    down: int
    close: int
    events: int
    held: int
    """Snakes, after the tick."""


def _retrace(states: Records, tunings: Records, seed: int, moves: Records, trace: Records) -> None:
    state = states[0]
    start(state, tunings[0], seed)
    for tick in range(len(trace)):
        traced, move = trace[tick], moves[tick, 0]
        glance(traced.shown, state)
        traced.tick, traced.venomous = tick, state.snake.venomous
        traced.bag.x, traced.bag.y = state.bag.x, state.bag.y
        traced.across, traced.down, traced.close = move.across, move.down, move.close
        open_tick(state)
        step(state, moves[tick], tunings[0])
        close_tick(state)
        traced.events, traced.held = state.events, state.bagged - state.dropped


TRACER: Final = Kernel(
    _retrace, lambda: (blank(State), blank(Tuning), 0, blank(Move, 2).reshape(2, 1), blank(TracedTick))
)


def trace_of(match: Match[Options, State]) -> Records:
    """A `TracedTick` for each tick that the match has played."""
    game: Any = match.game
    trace, moves = blank(TracedTick, match.ticks), game.layout.as_records(match.log)
    TRACER.run(blank(State), game.tuned(match.options), match.seed, np.ascontiguousarray(moves), trace)
    return trace


def moved(trace: Records) -> NDArray[np.bool_]:
    pressed: NDArray[np.bool_] = (trace["across"] != 0) | (trace["down"] != 0)
    return pressed


def keys_of(trace: Records) -> NDArray[np.int64]:
    """The keys across and down at each tick. Two arrows pressed together seldom land in the same one."""
    keys = np.column_stack((trace["across"], trace["down"]))
    ticks = np.flatnonzero(moved(trace))
    for first, second in pairwise(ticks.tolist()):
        if second - first <= CHORD and (np.count_nonzero(keys[[first, second]], axis=0) == 1).all():
            keys[first], keys[second] = keys[first] + keys[second], 0
    return keys
