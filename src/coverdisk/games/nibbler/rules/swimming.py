"""How Nibbles moves: by his own strokes, and with the water."""

from typing import Final

from coverdisk.core.compiling import rule
from coverdisk.games.nibbler.rules import climb, river
from coverdisk.games.nibbler.rules.constants import FULL, REFUSED, SLOWED
from coverdisk.games.nibbler.rules.state import Move, Reach, State, Tuning

PRECISION: Final = 0.5
LEAN_RATE: Final = 0.1  # the share of the way to its new angle that his tail swings in a tick
TREADING_WRIGGLE: Final = 8  # degrees a tick
SWIMMING_WRIGGLE: Final = 17
_HUNDREDTH: Final = 1 / FULL


# These three, and `&` and `|` below, stand for `if`, `and` and `or`. The processor cannot guess a learning
# agent's keys, and its wrong guesses would cost a batch of classic games a fifth of its speed.
@rule
def began(before: bool, now: bool) -> bool:
    return now > before


@rule
def toggled_if(condition: bool, flag: bool) -> bool:
    return flag ^ condition


@rule
def cleared_if(condition: bool, flag: bool) -> bool:
    return flag > condition


@rule
def choose_precision(state: State, move: Move, tuning: Tuning) -> None:
    """Held, the key slows him until it is let go. Tapped between strokes, it slows the next one."""
    nibbles = state.nibbles
    held, stroking = move.precise != 0, (move.across != 0) | (move.down != 0)
    pressed = began(nibbles.held, held)
    stroke_ended = began(not nibbles.stroking, not stroking)
    state.events |= pressed * (SLOWED if tuning.precision else REFUSED)
    nibbles.tapped = toggled_if(pressed, nibbles.tapped)
    nibbles.tapped = cleared_if(stroke_ended | (held & stroking), nibbles.tapped)
    nibbles.held, nibbles.stroking = held, stroking
    nibbles.slow = tuning.precision & (held | nibbles.tapped)


@rule
def carried(
    state: State, reach: Reach, tuning: Tuning, x: float, y: float, ahead: int
) -> tuple[float, float]:
    """How far the water at (x, y) carries him in a tick, `ahead` ticks from now."""
    if reach.pool:
        return 0.0, climb.push(state, tuning, x, y, ahead)
    if reach.plain:
        return 0.0, tuning.snake_drift * reach.current
    return river.push(reach, tuning, x, y, state.tick + ahead)


@rule
def swim(state: State, move: Move, reach: Reach, tuning: Tuning) -> None:
    """Precision halves his own speed, and not the current. While he is safe, the current spares him."""
    nibbles = state.nibbles
    effort = PRECISION if nibbles.slow else 1.0
    across, down = (
        (0.0, 0.0) if state.safe_left > 0 else carried(state, reach, tuning, nibbles.x, nibbles.y, 0)
    )
    nibbles.x = nibbles.x + across + move.across * effort * (_HUNDREDTH * tuning.x_rate)
    nibbles.y = nibbles.y + down + move.down * effort * (_HUNDREDTH * tuning.y_rate)
    if reach.pool:
        nibbles.y = max(nibbles.y, climb.FOOT)
    # A lean left to dwindle would reach the slow, subnormal numbers.
    lean = 0.0 if abs(nibbles.lean) < 1e-6 else nibbles.lean
    nibbles.lean = (1 - LEAN_RATE) * lean - move.across * effort * (_HUNDREDTH * LEAN_RATE)
    nibbles.phase += SWIMMING_WRIGGLE if nibbles.stroking else TREADING_WRIGGLE
