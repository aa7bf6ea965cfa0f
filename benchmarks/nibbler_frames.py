"""Milliseconds for a whole frame of River Nibbler at 1280 x 800, with software drawing.

The bot plays the busiest stage, then one at night, then a Journey with its changes of stage, and the
calculator look. Processor time leaves out waiting for a busy machine.
With no display, set SDL_VIDEODRIVER=dummy.
"""

import os
import tempfile
import time

import numpy as np

from coverdisk.games.nibbler.cabinet import CABINET
from coverdisk.games.nibbler.options import Options
from coverdisk.games.nibbler.window.screens.play import RiverPlay
from coverdisk.shell.app import App
from coverdisk.shell.context import GameContext
from coverdisk.shell.loop import Loop

FRAMES = 2400
CASES = {
    "The Source": Options(mode="journey", stage="16"),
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
        while len(times) <= FRAMES and not play.match.outcome:
            start = clocks()
            loop.frame(1 / 60)
            times.append(clocks() - start)
        elapsed, processor = np.transpose(times[1:])
        figures = (times[0][0], *np.percentile(elapsed, [50, 99, 100]), *np.percentile(processor, [50, 99]))
        print(f"{name:16}{len(times) - 1:8}" + "".join(f"{each:8.1f}" for each in figures))
        play.close()
    app.shut_down()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["COVERDISK_HOME"]:
        main()
