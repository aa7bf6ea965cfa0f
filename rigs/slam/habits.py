"""Scripted players with a habit, and series of games against an opponent that may remember them."""

from dataclasses import replace

import msgspec

from coverdisk.core.bots import Bot, Mind
from coverdisk.core.chance import happens
from coverdisk.core.compiling import rule
from coverdisk.games.slam.bots import opponent
from coverdisk.games.slam.bots.mind import Opponent, embody
from coverdisk.games.slam.bots.opponent import LEFT_BANK, LEFT_CORNER, RIGHT_BANK, RIGHT_CORNER
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.options import Options, resolve
from coverdisk.games.slam.saves.memory import Memory, memory_of, remind
from rigs.slam.trials import LIMIT, named

TUNED_ON = ("left bank", "right corner", "alternate banks", "nearer rail")
HELD_OUT = (
    "right bank",
    "left corner",
    "farther rail",
    "mostly right bank",
    "cross to far corner",
    "bank then corner",
)
HABITS = TUNED_ON + HELD_OUT
ACCURACY = 85  # a habit is steady. In all else a scripted player is its opponent's equal


class Habitual(Mind):
    player: Opponent
    habit: int
    strokes: int
    lapse: bool


@rule
def keep_habit(mind, state, tuning, seat, move):
    player = mind.player
    left, odd, hits = player.puck.x < 0, mind.strokes % 2 == 1, player.hits
    player.lane = (
        LEFT_BANK,
        RIGHT_CORNER,
        LEFT_BANK if odd else RIGHT_BANK,
        LEFT_BANK if left else RIGHT_BANK,
        RIGHT_BANK,
        LEFT_CORNER,
        RIGHT_BANK if left else LEFT_BANK,
        LEFT_CORNER if mind.lapse else RIGHT_BANK,
        RIGHT_CORNER if left else LEFT_CORNER,
        LEFT_CORNER if odd else LEFT_BANK,
    )[mind.habit]
    opponent.play(player, state, tuning, seat, move)
    if player.hits != hits and not player.blocked:
        mind.strokes += 1
        mind.lapse = happens(mind.dice, 0.2)


def _prepare(mind, options, preset):
    mind.player.dice.key = mind.dice.key + 1
    embody(mind.player, msgspec.structs.replace(options.opponent, accuracy=ACCURACY))
    mind.habit = HABITS.index(preset)


_GAME = replace(GAME, bots={**GAME.bots, "habit": Bot("Shoots by habit", keep_habit, Habitual, _prepare)})


def series(opponent, habits, learning, seed=0):
    """The goals that `opponent` concedes in a game against each of `habits` in turn, and its memory after."""
    rival = named(opponent, habit="none")  # as a learner is, so that only the learning differs
    conceded, memory, options = [], Memory(), resolve(Options(opponent=rival))
    for number, habit in enumerate(habits):
        match = _GAME.new(options, seed + number, [f"habit:{habit}", "learner" if learning else "opponent"])
        mind = match.seats[1].minds[0]
        if learning:
            remind(mind, memory)
        match.autoplay(LIMIT)
        if learning:
            memory = memory_of(mind)
        conceded.append(match.details["points"])
    return conceded, memory
