"""Milliseconds for a whole frame (input, ticks, software drawing, showing it), and peak memory.

Times the launcher and each game, played by its bot, at 60 frames a second of game time. `CPU 99%` leaves out
the time that other programs took. `drawn at` is the size at which the last frame was drawn.
Run: python -m benchmarks.shell_frames [WIDTH HEIGHT [FRAMES]]. With no display, set SDL_VIDEODRIVER=dummy.
"""

import os
import sys
import tempfile
import time

import numpy as np
import psutil

from coverdisk import catalogue
from coverdisk.core.arcade import Arcade
from coverdisk.shell.app import App
from coverdisk.shell.cabinet import cabinet_of
from coverdisk.shell.context import GameContext
from coverdisk.shell.loop import Loop
from coverdisk.shell.screens.entrance import Entrance
from coverdisk.shell.screens.launcher import Launcher
from coverdisk.shell.screens.play import Result

FRAMES = int(sys.argv[3]) if sys.argv[3:] else 3600
FRAME = 1 / 60


def report(name: str, loop: Loop) -> None:
    app = loop.app
    times, used = [], []
    for _ in range(FRAMES):
        if isinstance(result := app.screens.top, Result):
            app.swap(result.play, result.play.again())
        start, before = time.perf_counter(), time.thread_time()
        loop.frame(FRAME)
        times.append(1000 * (time.perf_counter() - start))
        used.append(1000 * (time.thread_time() - before))
    median, late, worst = np.percentile(times, [50, 99, 100])
    figures = median, late, worst, np.percentile(used, 99), psutil.Process().memory_info().rss / 1e6
    print(
        f"{name:10}" + "".join(f"{each:8.1f}" for each in figures),
        app.display.canvas.surface.size,
        flush=True,
    )


def main() -> None:
    app = App()
    loop = Loop(app)
    app.display.window.size = (int(sys.argv[1]), int(sys.argv[2])) if sys.argv[1:] else (1280, 800)
    app.open(launcher := Launcher(app))
    while len(launcher.demos) < len(catalogue.NAMES):
        loop.frame(FRAME)
        time.sleep(FRAME)
    print(f"{'screen':10}{'median':>8}{'99%':>8}{'worst':>8}{'CPU 99%':>8}{'MB':>8} drawn at")
    report("launcher", loop)
    for cabinet in map(cabinet_of, catalogue.NAMES):
        context = GameContext(
            app, cabinet, seed=1, bot="expert" if isinstance(cabinet.game, Arcade) else None, direct=True
        )
        context.briefed = True
        app.open(entrance := Entrance(context, cabinet.play))
        while app.screens.top is entrance or not context.compiler.poll():
            loop.frame(FRAME)
        report(cabinet.game.name, loop)
        entrance.close()
    app.shut_down()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["COVERDISK_HOME"]:
        main()
