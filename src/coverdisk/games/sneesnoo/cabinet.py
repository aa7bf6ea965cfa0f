"""SneeSnoo Snake, as the window sees it."""

from pathlib import Path

from coverdisk.games.sneesnoo.game import GAME
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.window import sounds
from coverdisk.games.sneesnoo.window.controls import CONTROLS
from coverdisk.games.sneesnoo.window.drawing.view import SnakeView
from coverdisk.games.sneesnoo.window.screens.contest_list import open_file
from coverdisk.games.sneesnoo.window.screens.home import SnakeHome
from coverdisk.games.sneesnoo.window.screens.play import SnakePlay
from coverdisk.games.sneesnoo.window.screens.report import in_words
from coverdisk.games.sneesnoo.window.tune import TUNE
from coverdisk.shell.cabinet import Cabinet

CABINET = Cabinet(
    game=GAME,
    blurb=(
        "Bag a snake that is harmless one moment and venomous the next. It speeds up until it finds your "
        "limit."
    ),
    credit="Bruce L. Rosenberg (DOS, 1987)",
    accent=(126, 222, 112),
    controls=CONTROLS,
    view=SnakeView,
    home=SnakeHome,
    play=SnakePlay,
    demo=lambda seed: GAME.new(Options(), seed, ["human:skilled"]),
    sounds=sounds.ALL,
    tune=TUNE,
    music_in_play=False,  # a beat would sway the tapping that is measured
    poster=Path(__file__).parent / "window" / "poster.jpg",
    audible=lambda options: options.sound,
    board_title=lambda board: "Mouse" if board == "mouse" else "Keys and pad",
    score_columns=[("DELAY", "settled_delay")],
    in_words=in_words,
    open_file=open_file,
)
