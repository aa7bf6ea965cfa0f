"""Slam!, as the window sees it."""

from pathlib import Path

from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.online.menus import NetworkMenu
from coverdisk.games.slam.options import Options
from coverdisk.games.slam.window import sounds
from coverdisk.games.slam.window.drawing.view import TableView
from coverdisk.games.slam.window.hands import CONTROLS
from coverdisk.games.slam.window.screens.home import Home
from coverdisk.games.slam.window.screens.play import SlamPlay
from coverdisk.games.slam.window.tune import TUNE
from coverdisk.shell.cabinet import Cabinet

CABINET = Cabinet(
    game=GAME,
    blurb="Air hockey under your hand. Climb a ladder of rivals, dodge bumpers, or take on a friend.",
    credit="Robert Epps (Windows 3.x)",
    accent=(255, 132, 96),
    controls=CONTROLS,
    view=TableView,
    home=lambda context: Home(context, NetworkMenu),
    play=SlamPlay,
    demo=lambda seed: GAME.new(Options(opponent="sly-sylvia"), seed, ["opponent:hasty-hana"]),
    sounds=sounds.ALL,
    tune=TUNE,
    poster=Path(__file__).parent / "window" / "poster.jpg",
    audible=lambda options: options.sound is not False,
    board_title=str,
    score_columns=[("For", "points"), ("Against", "conceded")],
)
