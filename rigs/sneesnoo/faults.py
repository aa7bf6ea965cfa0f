"""Simulated players who each have one fault, for testing advice. Without it, each is `SOUND`."""

from dataclasses import replace

from coverdisk.core.bots import Bot
from coverdisk.core.chance import happens
from coverdisk.core.compiling import rule
from coverdisk.games.sneesnoo.bots import human
from coverdisk.games.sneesnoo.game import GAME
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.study.games import TracedGame

SOUND = "skilled,caution=0.9,anticipation=0.8"
NO_QUIRK, WILD_IN_CENTRE, WILD_AT_SNOO, SHY_OF_SNOO, FIDGETS, NEVER_CLOSES = range(6)
WILD = -0.5  # as a caution

FAULTS = {
    "snatching": ("caution=-0.5", NO_QUIRK),
    "centre": ("fear=0", WILD_IN_CENTRE),
    "venom": ("fear=0", WILD_AT_SNOO),
    "shyness": ("fear=0", SHY_OF_SNOO),
    "hesitation": ("caution=1.8", NO_QUIRK),
    "misses": ("fear=0", FIDGETS),
    "diagonals": ("diagonals=0", NO_QUIRK),
    "slowness": ("taps=2.2", NO_QUIRK),
    "trailing": ("anticipation=0", NO_QUIRK),
    "no_closing": ("fear=0", NEVER_CLOSES),
}
"""By the name of the advice that it should draw: changes to the traits, and what traits cannot express."""


class Quirky(human.Human):
    quirk: int
    usual_caution: float


def _prepare(mind, options, preset):
    quirk, traits = preset.split()
    human.prepare(mind, options, traits)
    mind.quirk, mind.usual_caution = int(quirk), mind.caution


@rule
def _play(mind, state, tuning, seat, move):
    snake, quirk = state.snake, mind.quirk
    central = 15 <= snake.head.x < 63 and 4 <= snake.head.y < 18
    wild = (quirk == WILD_IN_CENTRE and central) or (quirk == WILD_AT_SNOO and snake.venomous)
    mind.caution = WILD if wild else mind.usual_caution
    human.play(mind, state, tuning, seat, move)
    if quirk == NEVER_CLOSES or (quirk == SHY_OF_SNOO and snake.venomous):
        move.close = 0
    if quirk == FIDGETS and abs(snake.head.x - state.bag.x) > 12 and happens(mind.dice, 0.02):
        move.close = 1


_WITH_QUIRKS = replace(GAME, bots={"quirky": Bot("", _play, Quirky, _prepare)})


def game_with(fault, seed):
    """A game by the sound player with one of `FAULTS`, or with None."""
    changes, quirk = FAULTS[fault] if fault else ("fear=0.15", NO_QUIRK)
    match = _WITH_QUIRKS.new(Options(), seed, [f"quirky:{quirk} {SOUND},{changes}"])
    match.autoplay(12_000)
    return TracedGame(match)
