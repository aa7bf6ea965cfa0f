"""Ecology, as the window sees it."""

from pathlib import Path

from coverdisk.core.replay import Replay
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.game import GAME
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.window import sounds
from coverdisk.games.ecology.window.controls import CONTROLS
from coverdisk.games.ecology.window.screens import home
from coverdisk.games.ecology.window.tune import TUNE
from coverdisk.games.ecology.window.view import WorldView
from coverdisk.shell.cabinet import Cabinet
from coverdisk.shell.screens.compile_wait import compiled_first
from coverdisk.store.scores import Entry


def _in_words(entry: Entry, replay: Replay) -> str:
    scenario = replay.options_for(GAME).scenario
    title = scenario.title if isinstance(scenario, Scenario) else scenario
    return f"Kept {title} in balance for {replay.score:,.0f} steps"


CABINET = Cabinet(
    game=GAME,
    blurb="A living world to tinker with. Watch it evolve, invent a species, and try to keep them all alive.",
    credit="START magazine's disk, in Jim Kent's Pogo (Atari ST)",
    accent=(200, 150, 255),
    controls=CONTROLS,
    view=WorldView,
    home=home.Home,
    play=compiled_first(home.play),
    demo=lambda seed: GAME.new(Options(scale=0.3), seed),
    sounds=sounds.ALL,
    tune=TUNE,
    poster=Path(__file__).parent / "window" / "poster.jpg",
    audible=lambda options: options.sound,
    in_words=_in_words,
    open_file=home.open_file,
    suffixes=(".world", ".lesson"),
)
