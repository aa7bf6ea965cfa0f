"""Milliseconds for a whole frame of the laboratory at 1280 x 800, drawn in software.

Sixty frames a second allows 16.7 ms. With no display, set SDL_VIDEODRIVER=dummy.
Run: python -m benchmarks.ecology_frames
"""

import os
import tempfile
import time

import numpy as np

from coverdisk.games.ecology.cabinet import CABINET
from coverdisk.games.ecology.game import Run
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.saves.work_file import Work
from coverdisk.games.ecology.window.lab.layout import Arrangement
from coverdisk.games.ecology.window.screens.lab import Lab
from coverdisk.shell.app import App
from coverdisk.shell.context import GameContext
from coverdisk.shell.loop import Loop

FRAMES = 600
FRAME = 1 / 60


def report(name, app, options, *, plots=Arrangement.SOME, zoom=1, forked=False):
    context = GameContext(app, CABINET)
    context.briefed = True
    run = Run(options, 1)
    run.advance(1000)
    app.open(lab := Lab(context, Work([run])))
    lab.commands.state.arrangement, lab.commands.session.viewport.zoom = plots, zoom
    if forked:
        lab.commands.session.fork()
    loop = Loop(app)
    loop.frame(FRAME)
    times, first = [], run.world.tick
    for _ in range(FRAMES):
        start = time.perf_counter()
        loop.frame(FRAME)
        times.append(1000 * (time.perf_counter() - start))
    animals = sum(run.world.populations[each] for each in run.world.scenario.animals)
    rate = (run.world.tick - first) / (FRAMES * FRAME)
    print(
        f"{name:24}{animals:8,}{rate:8.0f}", *(f"{each:7.1f}" for each in np.percentile(times, [50, 99, 100]))
    )
    lab.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["COVERDISK_HOME"]:
        app = App()
        app.display.window.size = (1280, 800)
        print(f"{'':24}{'animals':>8}{'ticks/s':>8}{'median':>8}{'99%':>8}{'worst':>8}")
        report("classic", app, Options("classic"))
        report("balanced", app, Options())
        report("every plot", app, Options(), plots=Arrangement.PLOTS)
        report("forked", app, Options(), forked=True)
        report("a crowd, all in view", app, Options(scale=38))
        report("a crowd, from nearer", app, Options(scale=38), zoom=2.5)
        app.shut_down()
