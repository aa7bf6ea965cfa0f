"""Milliseconds for a whole frame of River Nibbler at 1280 x 800, with software drawing.

The bot plays each set piece and the ending, then a Journey with its changes of stage, and the calculator
look. Then the Journey's menu is opened on many stages. Processor time leaves out waiting for a busy machine.
With no display, set SDL_VIDEODRIVER=dummy.
"""

import os
import tempfile
import time
from itertools import cycle

import numpy as np
from msgspec.structs import replace

from coverdisk.games.nibbler.cabinet import CABINET
from coverdisk.games.nibbler.content.stages import SHELF, journey
from coverdisk.games.nibbler.options import Options
from coverdisk.games.nibbler.window.screens.play import RiverPlay
from coverdisk.games.nibbler.window.screens.stage_menu import StageMenu
from coverdisk.shell.app import App
from coverdisk.shell.context import GameContext
from coverdisk.shell.loop import Loop
from coverdisk.store import documents

FRAMES = 4500
OWN_STAGES = 500
CASES = {
    "The Source": Options(mode="journey", stage="16"),
    "Heron Island": Options(mode="journey", stage="8"),
    "Moonlit Jam": Options(mode="journey", stage="15"),
    "stages 1 to 4": Options(mode="journey", level="frustrating"),
    "calculator": Options(mode="journey", stage="16", calculator=True),
}


def clocks() -> np.ndarray:
    return 1000 * np.array([time.perf_counter(), time.process_time()])


def main() -> None:
    app = App()
    loop = Loop(app)
    app.display.window.size = (1280, 800)
    app.speaker.prepare(CABINET.sounds)
    print(f"{'':16}{'frames':>8}{'first':>8}{'median':>8}{'99%':>8}{'worst':>8}   processor: median, 99%")
    for name, options in CASES.items():
        app.open(play := RiverPlay(GameContext(app, CABINET, options, seed=1, bot="expert")))
        times = []
        while len(times) <= FRAMES and play.on_top:
            start = clocks()
            loop.frame(1 / 60)
            times.append(clocks() - start)
        elapsed, processor = np.transpose(times[1:])
        figures = (times[0][0], *np.percentile(elapsed, [50, 99, 100]), *np.percentile(processor, [50, 99]))
        print(f"{name:16}{len(times) - 1:8}" + "".join(f"{each:8.1f}" for each in figures))
        play.close()
    time_the_menu(app, loop)
    app.shut_down()


def time_the_menu(app: App, loop: Loop) -> None:
    SHELF.folder.mkdir(parents=True)
    for number, stage in zip(range(OWN_STAGES), cycle(journey().values())):
        (SHELF.folder / f"own-{number}.toml").write_text(
            documents.dumps(replace(stage, name=f"Own {number}"))
        )
    context = GameContext(app, CABINET)
    start = clocks()
    app.open(menu := StageMenu(context))
    loop.frame(1 / 60)
    times = [clocks() - start]
    for row in range(20, OWN_STAGES, 8):
        start = clocks()
        menu.list.move_to(row)
        loop.frame(1 / 60)
        times.append(clocks() - start)
    print(f"The menu of {OWN_STAGES} stages opens in {times[0][0]:.0f} (processor: {times[0][1]:.0f})")
    print("Its slowest page takes {:.0f} (processor: {:.0f})".format(*np.max(times[1:], axis=0)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["COVERDISK_HOME"]:
        main()
