"""How well a habit explains which way each move went, and the onset of the first move after a snake enters.

It takes the times of other moves as given, so pauses and uneven tapping do not count against a habit.
No game depends on this, so it may use `exp` and `log`.
"""

import math
from typing import Final

from coverdisk.core.compiling import Kernel, rule
from coverdisk.core.records import Record, Records, blank
from coverdisk.games.sneesnoo.human import KEYS, LOGISTIC_SCALE, TAP_URGE
from coverdisk.games.sneesnoo.sight import Gaze, Glimpse, Habit, favour_across, follow, rest, ticks_in, urges
from coverdisk.games.sneesnoo.state import TICK
from coverdisk.games.sneesnoo.trace import Moment

_PATIENCE: Final = 50  # ticks for which an urge may take to build


class Suspect(Record):
    """A player who may have made the moves."""

    habit: Habit
    reaction: float
    """The delay in milliseconds as the onsets show it. The habit's is as the ways show it."""
    spread: float
    """Ticks by which the onsets vary."""
    gaze: Gaze


class Onset(Record):
    """The moments, by index, at which a new snake first showed and the bag first moved."""

    shown: int
    moved: int


@rule
def odds(urge: float, noise: float) -> tuple[float, float]:
    """Of a tap backward and of one forward along an axis, against no tap."""
    scale = noise * LOGISTIC_SCALE
    band = -math.expm1(-2 * TAP_URGE / scale)
    back = math.exp(min((-TAP_URGE - urge) / scale, 150.0))
    forth = math.exp(min((urge - TAP_URGE) / scale, 150.0))
    return back * (1 + forth) / band, forth * (1 + back) / band


@rule
def chances(moment: Moment, seen: Glimpse, suspect: Suspect) -> tuple[float, float]:
    """Of any move at this moment, and of a move being the one that was made."""
    habit = suspect.habit
    across, down = urges(suspect.gaze, seen, moment.bag, habit)
    left, right = odds(across, habit.noise)
    up, under = odds(down, habit.noise)
    this = (left, 1.0, right)[moment.across + 1] * (up, 1.0, under)[moment.down + 1]
    if moment.across and moment.down:
        this *= habit.diagonals
    elif moment.across:
        this *= 1 + (up + under) * (1 - habit.diagonals) * favour_across(across, down)
    else:
        this *= 1 + (left + right) * (1 - habit.diagonals) * favour_across(down, across)
    any_move = left + right + (up + under) * (1 + left + right)
    return any_move / (1 + any_move), (1 - habit.slips) * this / any_move + habit.slips / KEYS


@rule
def judge_ways(moments: Records, suspect: Suspect) -> float:
    """The log of how much likelier the ways of the moves are than keys hit at random."""
    late, total = ticks_in(suspect.habit.delay), 0.0
    for now in range(len(moments)):
        moment, seen = moments[now], moments[max(0, now - late)].shown
        if moment.tick == 0 or moment.tick < late:
            rest(suspect.gaze, moment.bag)
        if moment.tick >= late:
            follow(suspect.gaze, seen, moment.bag, suspect.habit)
            if seen.quarry and (moment.across or moment.down):
                total += math.log(KEYS * chances(moment, seen, suspect)[1])
    return total


@rule
def judge_onset(moments: Records, onset: Onset, suspect: Suspect) -> float:
    """The log likelihood of one onset. Its tails are long (Student's t), because attention wanders."""
    moment, expected, unmoved = moments[onset.shown], float(ticks_in(suspect.reaction)), 1.0
    rest(suspect.gaze, moment.bag)
    for then in range(onset.shown, min(onset.shown + _PATIENCE, len(moments))):
        follow(suspect.gaze, moments[then].shown, moment.bag, suspect.habit)
        unmoved *= 1 - chances(moment, moments[then].shown, suspect)[0]
        expected += unmoved
        if unmoved < 0.01:
            break
    surprise = (onset.moved - onset.shown - expected) / suspect.spread
    return -math.log(suspect.spread) - 1.5 * math.log(1 + surprise * surprise / 2)


def _evidence(moments: Records, onsets: Records, suspects: Records) -> tuple[float, float]:
    # The two delays are taken to be one, unless the games insist. They do when a player hides their
    # delay by leading the snake in some other way than ours, and then only the onsets tell the truth.
    apart = (suspects[0].reaction - suspects[0].habit.delay) / TICK
    timing = -math.log(1 + apart * apart)
    for index in range(len(onsets)):
        timing += judge_onset(moments, onsets[index], suspects[0])
    return judge_ways(moments, suspects[0]), timing


EVIDENCE: Final = Kernel(_evidence, lambda: (blank(Moment), blank(Onset), blank(Suspect)))
"""`run(moments, onsets, suspects)` takes whole games, end to end, and judges the ways and the onsets."""
