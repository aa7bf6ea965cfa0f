"""How well a habit explains which way each move went, and the onset of the first move after a snake enters.

It takes the times of other moves as given, so pauses and uneven tapping do not count against a habit.
No game depends on this, so it may use `exp` and `log`.
"""

import math
from typing import Final

from coverdisk.core.compiling import Kernel, rule
from coverdisk.core.records import Record, Records, blank
from coverdisk.games.sneesnoo.bots.human import KEYS, LOGISTIC_SCALE, TAP_URGE
from coverdisk.games.sneesnoo.bots.perception import (
    Gaze,
    Glimpse,
    Habit,
    favour_across,
    follow,
    rest,
    ticks_in,
    urges,
)
from coverdisk.games.sneesnoo.rules.constants import TICK
from coverdisk.games.sneesnoo.trace import TracedTick

_PATIENCE: Final = 50  # ticks for which an urge may take to build


class Candidate(Record):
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
def chances(traced: TracedTick, seen: Glimpse, candidate: Candidate) -> tuple[float, float]:
    """Of any move at this moment, and of a move being the one that was made."""
    habit = candidate.habit
    across, down = urges(candidate.gaze, seen, traced.bag, habit)
    left, right = odds(across, habit.noise)
    up, under = odds(down, habit.noise)
    this = (left, 1.0, right)[traced.across + 1] * (up, 1.0, under)[traced.down + 1]
    if traced.across and traced.down:
        this *= habit.diagonals
    elif traced.across:
        this *= 1 + (up + under) * (1 - habit.diagonals) * favour_across(across, down)
    else:
        this *= 1 + (left + right) * (1 - habit.diagonals) * favour_across(down, across)
    any_move = left + right + (up + under) * (1 + left + right)
    return any_move / (1 + any_move), (1 - habit.slips) * this / any_move + habit.slips / KEYS


@rule
def judge_ways(trace: Records, candidate: Candidate) -> float:
    """The log of how much likelier the ways of the moves are than keys hit at random."""
    late, total = ticks_in(candidate.habit.delay), 0.0
    for now in range(len(trace)):
        traced, seen = trace[now], trace[max(0, now - late)].shown
        if traced.tick == 0 or traced.tick < late:
            rest(candidate.gaze, traced.bag)
        if traced.tick >= late:
            follow(candidate.gaze, seen, traced.bag, candidate.habit)
            if seen.quarry and (traced.across or traced.down):
                total += math.log(KEYS * chances(traced, seen, candidate)[1])
    return total


@rule
def judge_onset(trace: Records, onset: Onset, candidate: Candidate) -> float:
    """The log likelihood of one onset. Its tails are long (Student's t), because attention wanders."""
    traced, expected, unmoved = trace[onset.shown], float(ticks_in(candidate.reaction)), 1.0
    rest(candidate.gaze, traced.bag)
    for then in range(onset.shown, min(onset.shown + _PATIENCE, len(trace))):
        follow(candidate.gaze, trace[then].shown, traced.bag, candidate.habit)
        unmoved *= 1 - chances(traced, trace[then].shown, candidate)[0]
        expected += unmoved
        if unmoved < 0.01:
            break
    surprise = (onset.moved - onset.shown - expected) / candidate.spread
    return -math.log(candidate.spread) - 1.5 * math.log(1 + surprise * surprise / 2)


def _evidence(trace: Records, onsets: Records, candidates: Records) -> tuple[float, float]:
    # The two delays are taken to be one, unless the games insist. They do when a player hides their
    # delay by leading the snake in some other way than ours, and then only the onsets tell the truth.
    apart = (candidates[0].reaction - candidates[0].habit.delay) / TICK
    timing = -math.log(1 + apart * apart)
    for index in range(len(onsets)):
        timing += judge_onset(trace, onsets[index], candidates[0])
    return judge_ways(trace, candidates[0]), timing


EVIDENCE: Final = Kernel(_evidence, lambda: (blank(TracedTick), blank(Onset), blank(Candidate)))
"""`run(moments, onsets, suspects)` takes whole games, end to end, and judges the ways and the onsets."""
