"""The bots that play River Nibbler. `expert` and `human` share one way of choosing a stroke."""

from typing import Annotated, Any, Final

from coverdisk.core.bots import Bot, Mind, no_presets
from coverdisk.core.chance import bell, below, happens
from coverdisk.core.compiling import rule
from coverdisk.core.records import Array, Record, Size
from coverdisk.games.nibbler.bots.lookahead import Outlook, cost_at, look_ahead
from coverdisk.games.nibbler.rules import river
from coverdisk.games.nibbler.rules.constants import FULL
from coverdisk.games.nibbler.rules.state import Move, Reach, State, Tuning
from coverdisk.games.nibbler.rules.swimming import PRECISION, carried

RANDOM_CHANGES: Final = 0.1  # a tick: six a second
REACTION: Final = 12  # ticks: 200 ms
RELUCTANCE: Final = 0.5  # to swim at all, or it would never keep still
_QUEUE: Final = 32
_TREAD: Final = 4  # the choice of no stroke


class SwimStroke(Record):
    across: int
    down: int
    slow: bool


class Whim(Mind):
    stroke: SwimStroke


class Swimmer(Mind):
    delay: int
    """Ticks from seeing to acting."""
    beat: int
    """Ticks for which a stroke is held."""
    blur: float
    """The spread, in ticks, of its errors in judging how far he and the hazards will have moved."""
    strokes: Annotated[Array[SwimStroke], Size(_QUEUE)]
    """A ring, by tick, of what it has decided to do."""
    outlook: Outlook


@rule
def choose(stroke: SwimStroke, choice: int) -> None:
    """One of nine ways, and from 9 to 17 the same with precision."""
    stroke.across, stroke.down = choice % 3 - 1, choice // 3 % 3 - 1
    stroke.slow = choice >= 9 and choice != 9 + _TREAD


@rule
def perform(stroke: SwimStroke, move: Move) -> None:
    move.across, move.down, move.precise = stroke.across * FULL, stroke.down * FULL, int(stroke.slow)


@rule
def flail(mind: Whim, state: State, tuning: Tuning, seat: int, move: Move) -> None:
    if happens(mind.dice, RANDOM_CHANGES):
        choose(mind.stroke, below(mind.dice, 18))
    perform(mind.stroke, move)


@rule
def navigate(mind: Swimmer, state: State, tuning: Tuning, seat: int, move: Move) -> None:
    """What it sees now decides only the keys that it presses `delay` ticks from now."""
    if state.tick % mind.beat == 0:
        plan(mind, state, river.reach_of(state, tuning), tuning)
    perform(mind.strokes[state.tick % _QUEUE], move)


@rule
def plan(mind: Swimmer, state: State, reach: Reach, tuning: Tuning) -> None:
    """Choose the stroke that ends in the best place, after those that are already decided."""
    x, y, overshoot = state.nibbles.x, state.nibbles.y, bell(mind.dice) * mind.blur
    for ahead in range(state.wait_left, mind.delay):
        ticks = 1 + overshoot / mind.delay
        x, y = swum(state, reach, tuning, (x, y), mind.strokes[(state.tick + ahead) % _QUEUE], ahead, ticks)
    look_ahead(
        mind.outlook, state, reach, tuning, (x, y), mind.delay + mind.beat + bell(mind.dice) * mind.blur
    )
    stroke, least, best = mind.strokes[(state.tick + mind.delay) % _QUEUE], 1e18, _TREAD
    for choice in range(18 if tuning.precision else 9):
        choose(stroke, choice)
        end_x, end_y = swum(state, reach, tuning, (x, y), stroke, mind.delay, float(mind.beat))
        cost = cost_at(mind.outlook, end_x, end_y) + (0.0 if choice == _TREAD else RELUCTANCE)
        if cost < least and state.wait_left <= mind.delay:
            least, best = cost, choice
    for ahead in range(mind.delay, mind.delay + mind.beat):
        choose(mind.strokes[(state.tick + ahead) % _QUEUE], best)


@rule
def swum(
    state: State,
    reach: Reach,
    tuning: Tuning,
    place: tuple[float, float],
    stroke: SwimStroke,
    ahead: int,
    ticks: float,
) -> tuple[float, float]:
    """Where a stroke of `ticks` that begins `ahead` of now takes him."""
    across, down = carried(state, reach, tuning, place[0], place[1], ahead)
    adrift, effort = ticks * (ahead >= state.safe_left), ticks * (PRECISION if stroke.slow else 1.0)
    return (
        place[0] + across * adrift + stroke.across * effort * tuning.x_rate,
        place[1] + down * adrift + stroke.down * effort * tuning.y_rate,
    )


def swimmer(about: str, delay: int, beat: int, blur: float) -> Bot:
    def prepare(mind: Swimmer, options: Any, preset: str) -> None:
        no_presets(mind, options, preset)
        mind.delay, mind.beat, mind.blur = delay, beat, blur

    return Bot(about, navigate, Swimmer, prepare)


RANDOM: Final = Bot("Holds any keys, and changes them six times a second", flail, Whim)
EXPERT: Final = swimmer("Sees exactly and at once, and chooses a stroke 15 times a second", 0, 4, 0.0)
HUMAN: Final = swimmer(
    "Reacts in 200 ms, misjudges timing by 50 ms, and holds keys for 100 ms", REACTION, 6, 3.0
)
