"""A game played again from its inputs, with every tick kept for study."""

from typing import Any, Final

import numpy as np

from coverdisk.core.arcade import close_tick, open_tick
from coverdisk.core.compiling import Kernel
from coverdisk.core.match import Match
from coverdisk.core.records import Record, Records, blank
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules import start, step
from coverdisk.games.sneesnoo.sight import Glimpse, glance
from coverdisk.games.sneesnoo.state import Cell, Move, State, Tuning


class Moment(Record):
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


def _retrace(states: Records, tunings: Records, seed: int, moves: Records, moments: Records) -> None:
    state = states[0]
    start(state, tunings[0], seed)
    for tick in range(len(moments)):
        moment, move = moments[tick], moves[tick, 0]
        glance(moment.shown, state)
        moment.tick, moment.venomous = tick, state.snake.venomous
        moment.bag.x, moment.bag.y = state.bag.x, state.bag.y
        moment.across, moment.down, moment.close = move.across, move.down, move.close
        open_tick(state)
        step(state, moves[tick], tunings[0])
        close_tick(state)
        moment.events, moment.held = state.events, state.bagged - state.dropped


TRACER: Final = Kernel(
    _retrace, lambda: (blank(State), blank(Tuning), 0, blank(Move, 2).reshape(2, 1), blank(Moment)), [step]
)


def trace(match: Match[Options, State]) -> Records:
    """A `Moment` for each tick that the match has played."""
    game: Any = match.game
    moments, moves = blank(Moment, match.ticks), game.layout.as_records(match.log)
    TRACER.run(blank(State), game.tuned(match.options), match.seed, np.ascontiguousarray(moves), moments)
    return moments
