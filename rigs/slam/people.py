"""The model of a person against the rivals: as it is, with one shot repeated, and following each hint."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from coverdisk.core.bots import Bot, Mind
from coverdisk.core.compiling import rule
from coverdisk.core.maths import length
from coverdisk.games.slam.bots import habits
from coverdisk.games.slam.bots.human import BANK_AIM, MEMORY, POST_AIM, Person, play_as_person, with_skill
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.rules.constants import TICK_RATE
from coverdisk.games.slam.rules.step import serving_spot
from rigs.slam.trials import LIMIT

SHOTS = {"left bank": -BANK_AIM, "left post": -POST_AIM, "right post": POST_AIM, "right bank": BANK_AIM}
PATIENCE = 4.0  # seconds for which it waits for a habit to show


class Tactician(Mind):
    person: Person
    shot: float
    """The aim of its one shot, if it has one."""
    punishing: int
    """The habit whose hint it follows."""


@rule
def play_tactic(mind, state, tuning, seat, move):
    """For seat 0."""
    person, habit = mind.person, mind.punishing
    rival, puck, serving = state.paddles[1], state.puck, state.wait > 0 and state.server == 0
    goal_is_empty = abs(rival.x) > 0.17
    at_rest = length(puck.vx, puck.vy) < 0.3
    if mind.shot:
        person.aim = mind.shot
    elif habit == habits.ADMIRES:
        person.aim = math.copysign(BANK_AIM, puck.x)
    elif habit == habits.RUSHES:
        if rival.y < 0.5:
            person.aim = math.copysign(BANK_AIM, puck.x)
        person.hold = PATIENCE if at_rest and rival.y > 0.5 else 0.0
    elif habit != habits.NONE:
        if goal_is_empty or habit in (habits.MIRRORS, habits.GUESSES):
            person.aim = math.copysign(POST_AIM / 3 if goal_is_empty else POST_AIM, -rival.x)
        waits = habit in (habits.DOZES, habits.PACES) and at_rest and not goal_is_empty
        waits |= habit == habits.MIRRORS and abs(puck.x) < 0.17 and abs(puck.vx) > 0.3 > abs(puck.vy)
        person.hold = PATIENCE if waits or serving else 0.0
    play_as_person(person, state, tuning, seat, move)
    if habit == habits.SHOWBOATS and serving:  # it lines up on the ring that shows where the serve will be
        spot, seen = serving_spot(state, tuning), person.seen[state.tick % MEMORY]
        seen.x, seen.y, seen.vx, seen.vy = spot.x, spot.y, 0.0, 0.0


def _prepare(mind, options, preset):
    skill, _, tactic = preset.partition(":")
    with_skill(mind.person, options, skill)
    mind.person.dice.key = mind.dice.key + 1
    mind.shot = SHOTS.get(tactic, 0.0)
    mind.punishing = habits.HABITS.index(options.opponent.habit) if tactic == "hint" else habits.NONE


_GAME = replace(GAME, bots={**GAME.bots, "tactic": Bot("Plays to a plan", play_tactic, Tactician, _prepare)})


class Record(NamedTuple):
    wins: float
    goal_share: float
    median_minutes: float


def record(skill, options, seeds, tactic=""):
    """How `human:SKILL` fares. A `tactic` is one of `SHOTS`, or `hint`."""
    games = []
    for seed in seeds:
        match = _GAME.new(options, seed, [f"tactic:{skill}:{tactic}" if tactic else f"human:{skill}"])
        match.autoplay(LIMIT)
        games.append((match.outcome == "won", *match.states["paddles"]["points"][0], match.ticks))
    won, ours, theirs, ticks = np.transpose(games)
    return Record(won.mean(), ours.sum() / (ours + theirs).sum(), np.median(ticks) / TICK_RATE / 60)
