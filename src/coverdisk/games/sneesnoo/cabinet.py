"""SneeSnoo Snake, as the window sees it."""

from coverdisk.games.sneesnoo.game import GAME
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.window import sounds
from coverdisk.games.sneesnoo.window.contests import open_file
from coverdisk.games.sneesnoo.window.hands import CONTROLS
from coverdisk.games.sneesnoo.window.home import Home
from coverdisk.games.sneesnoo.window.play import SnakePlay
from coverdisk.games.sneesnoo.window.view import SnakeView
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
    home=Home,
    play=SnakePlay,
    demo=lambda seed: GAME.new(Options(), seed, ["human:skilled"]),
    sounds=sounds.ALL,
    audible=lambda options: options.sound,
    board_title=lambda board: "Mouse" if board == "mouse" else "Keys and pad",
    score_columns=[("DELAY", "settled_delay")],
    open_file=open_file,
)
