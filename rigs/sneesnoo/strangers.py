"""Simulated players for `fit` to measure: with hidden traits, or built unlike its own model."""

from dataclasses import replace
from typing import Annotated

import numpy as np

from coverdisk.core.bots import Bot, Mind
from coverdisk.core.chance import bell
from coverdisk.core.compiling import rule
from coverdisk.core.records import Array, Record, Size
from coverdisk.games.sneesnoo.content.traits import Traits
from coverdisk.games.sneesnoo.game import GAME
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.constants import ENTERED
from coverdisk.games.sneesnoo.study.games import TracedGame

KEPT = 128  # ticks
BASELINE = 25  # ticks over which the stranger judges the head's speed


def hidden_traits(dice):
    """Anyone from a slow beginner to better than the champion."""
    return Traits(
        delay=10 * int(dice.integers(12, 36)),
        lag=int(dice.integers(200, 1000)),
        gain=dice.uniform(0.7, 1.4),
        taps=dice.uniform(2.5, 7),
        anticipation=dice.uniform(0, 0.95),
        diagonals=dice.uniform(0, 1),
        noise=dice.uniform(0.05, 0.25),
        slips=dice.uniform(0.005, 0.1),
        caution=dice.uniform(0.3, 1),
    )


class Sighting(Record):
    present: bool
    x: int
    y: int


class Stranger(Mind):
    delay: float
    gap: float
    late: int
    ready_at: int
    seen: Annotated[Array[Sighting], Size(KEPT)]


def _prepare(mind, options, preset):
    delay, taps = map(float, preset.split())
    mind.delay, mind.gap = delay / 10, 100 / taps


@rule
def _extrapolate(mind, state, tuning, seat, move):
    """No lag, no rhythm and no diagonals: it runs the head's recent speed on, and fixes the worse axis.

    Its delay and its gaps between taps vary by 15% from tap to tap.
    """
    now, snake = mind.seen[state.tick % KEPT], state.snake
    now.present, now.x, now.y = snake.present and snake.dance_left <= 0, snake.head.x, snake.head.y
    if state.events & ENTERED or state.tick == mind.ready_at:
        mind.late = round(mind.delay * (1 + 0.15 * bell(mind.dice)))
    seen = mind.seen[(state.tick - mind.late) % KEPT]
    earlier = mind.seen[(state.tick - mind.late - BASELINE) % KEPT]
    if state.tick < mind.ready_at or not seen.present:
        return
    lead = 0.6 * earlier.present
    across = (seen.x + lead * (seen.x - earlier.x) - state.bag.x - 2.5 + 0.5 * bell(mind.dice)) / 6
    down = (seen.y + lead * (seen.y - earlier.y) - state.bag.y - 1.5 + 0.3 * bell(mind.dice)) / 3
    if abs(across) < 0.3 and abs(down) < 0.3:
        move.close = 1
    elif max(abs(across), abs(down)) < 0.6:
        return
    elif abs(across) > abs(down):
        move.across = 1 if across > 0 else -1
    else:
        move.down = 1 if down > 0 else -1
    mind.ready_at = state.tick + round(mind.gap * (1 + 0.15 * bell(mind.dice)))


_WITH_STRANGER = replace(GAME, bots={"stranger": Bot("", _extrapolate, Stranger, _prepare)})


def strangers_game(delay, taps, seed):
    match = _WITH_STRANGER.new(Options(), seed, [f"stranger:{delay} {taps}"])
    match.autoplay(12_000)
    return TracedGame(match)


def game_with_gain(gain, seed):
    """By the simulated human, with a gain that need not be in its range."""
    match = GAME.new(Options(), seed, ["human:skilled,noise=0.3"])
    match.seats[0].minds["habit"]["gain"] = gain
    match.autoplay(12_000)
    return TracedGame(match)


def blind_game(style, seed):
    """By a player who presses a key every 0.2 to 0.3 s, and never looks at the snake."""
    dice, match = np.random.default_rng(seed), GAME.new(Options(), seed)
    log, bag = GAME.layout.empty(12_000, 1), np.array([36, 9])
    ticks = np.cumsum(dice.integers(20, 31, 600))
    for number, tick in enumerate(ticks[ticks < len(log)]):
        log[tick, 0, :2] = key = BLIND_STYLES[style](dice, number, bag)
        bag = np.clip(bag + np.multiply(key, (6, 3)), 0, (72, 18))
    match.run(log)
    return TracedGame(match)


def _arrow(dice, number, bag):
    return ((1, 0), (-1, 0), (0, 1), (0, -1))[dice.integers(4)]


BLIND_STYLES = {
    "arrows": _arrow,
    "sweeps": lambda dice, number, bag: (1 if number % 24 < 12 else -1, 1 if number % 10 < 5 else -1),
    "keeps to the middle": lambda dice, number, bag: np.where(bag + dice.normal(0, (6, 3)) < (36, 9), 1, -1),
}
