"""Slam!, as the window sees it."""

from pathlib import Path

from coverdisk.core.replay import Replay
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.online.menus import NetworkMenu
from coverdisk.games.slam.options import Options, opponent_of, table_of
from coverdisk.games.slam.window import sounds
from coverdisk.games.slam.window.drawing.view import TableView
from coverdisk.games.slam.window.hands import CONTROLS
from coverdisk.games.slam.window.screens.home import Home
from coverdisk.games.slam.window.screens.play import SlamPlay
from coverdisk.games.slam.window.tune import TUNE
from coverdisk.shell.cabinet import Cabinet
from coverdisk.store.scores import Entry


def in_words(entry: Entry, replay: Replay) -> str:
    """Such as `Beat Hasty Hana 11–9 on Pinball`."""
    options, (ours, theirs) = replay.options_for(GAME), (entry.details["points"], entry.details["conceded"])
    table, rival = table_of(options), replay.bots[1]
    rival = opponent_of(options).name if rival in ("opponent", "learner") else rival
    won, score = ours > theirs, f"{ours}–{theirs}"
    if rival:
        how = f"{'Beat' if won else 'Lost to'} {rival} {score}"
    else:
        how = f"Player {1 if won else 2} won {max(ours, theirs)}–{min(ours, theirs)}"
    return f"{how} on {table.name}" if table.obstacles else how


CABINET = Cabinet(
    game=GAME,
    blurb="Air hockey under your hand. Climb a ladder of rivals, dodge bumpers, or take on a friend.",
    credit="Robert Epps (Windows 3.x)",
    accent=(255, 132, 96),
    controls=CONTROLS,
    view=TableView,
    home=lambda context: Home(context, NetworkMenu),
    play=SlamPlay,
    demo=lambda seed: GAME.new(Options(opponent="sly-sylvia", theme="opponent"), seed, ["human:champion"]),
    sounds=sounds.ALL,
    tune=TUNE,
    poster=Path(__file__).parent / "window" / "poster.jpg",
    audible=lambda options: options.sound is not False,
    board_title=str,
    in_words=in_words,
    score_columns=[("For", "points"), ("Against", "conceded")],
)
