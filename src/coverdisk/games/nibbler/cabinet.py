"""River Nibbler, as the window sees it."""

from pathlib import Path

from coverdisk.core.match import Match
from coverdisk.games.nibbler.content import stages
from coverdisk.games.nibbler.game import GAME
from coverdisk.games.nibbler.options import Options
from coverdisk.games.nibbler.rules.state import State
from coverdisk.games.nibbler.window import sounds, wording
from coverdisk.games.nibbler.window.controls import CONTROLS
from coverdisk.games.nibbler.window.screens.home import Home
from coverdisk.games.nibbler.window.screens.play import RiverPlay, open_stage
from coverdisk.games.nibbler.window.tune import TUNE
from coverdisk.games.nibbler.window.view import RiverView
from coverdisk.shell.cabinet import Cabinet

_SHOWN = 10  # the launcher starts on one of the Journey's first stages, which are in daylight


def demo(seed: int) -> Match[Options, State]:
    route = tuple(stages.journey().values())[seed % _SHOWN :][:4]
    return GAME.new(Options(mode="journey", route=route), seed, ["expert"])


CABINET = Cabinet(
    game=GAME,
    blurb=(
        "Swim Nibbles against the current. Collect the pluses, dodge the rocks, and stay out of the "
        "waterfall."
    ),
    credit="Kenneth C. Arnold (TI-89, 2000)",
    accent=(96, 202, 245),
    controls=CONTROLS,
    view=RiverView,
    home=Home,
    play=RiverPlay,
    demo=demo,
    sounds=sounds.ALL,
    tune=TUNE,
    poster=Path(__file__).parent / "window" / "poster.jpg",
    board_title=wording.board_title,
    in_words=wording.in_words,
    score_columns=[("Pluses", "pluses"), ("Best run", "best_run")],
    open_file=open_stage,
)
