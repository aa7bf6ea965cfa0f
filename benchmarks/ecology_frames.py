"""Milliseconds for a whole frame of the laboratory at 1280 x 800, drawn in software, and to open long lists.

Sixty frames a second allows 16.7 ms. With no display, set SDL_VIDEODRIVER=dummy.
On a busy machine, --cpu counts only the time for which the window's thread ran.
Run: python -m benchmarks.ecology_frames
"""

import math
import os
import sys
import tempfile
import time

import numpy as np

from coverdisk.games.ecology.cabinet import CABINET
from coverdisk.games.ecology.content.shelf import SCENARIOS
from coverdisk.games.ecology.game import Run
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.saves import world_file
from coverdisk.games.ecology.saves.autosave import folder
from coverdisk.games.ecology.saves.work_file import Work
from coverdisk.games.ecology.window.lab.layout import Arrangement
from coverdisk.games.ecology.window.lab.session import AUTOSAVE_EVERY
from coverdisk.games.ecology.window.lab.state import Tool
from coverdisk.games.ecology.window.screens.home import Home, Worlds
from coverdisk.games.ecology.window.screens.kept_worlds import KeptWorlds
from coverdisk.games.ecology.window.screens.lab import Lab
from coverdisk.shell.app import App
from coverdisk.shell.clock import Pacer
from coverdisk.shell.context import GameContext
from coverdisk.shell.loop import Loop
from coverdisk.store import files

FRAMES = 600
FILES = 500
CLOCK = time.thread_time if "--cpu" in sys.argv else time.perf_counter
FRAME = 1 / 60


def pan(lab, frame):
    lab.pan((3 * math.cos(frame / 40), 0))


def paint(lab, frame):
    lab.state.tool = Tool("paint", "water")
    lab.use_tool((440 + 300 * math.cos(frame / 30), 380 + 200 * math.sin(frame / 47)))


def autosave(lab, frame):
    if frame % 120 == 0:
        lab.session.autosave_if_due(AUTOSAVE_EVERY - 2 * FRAME)


def report(name, app, options, *, plots=Arrangement.SOME, zoom=1, forked=False, each_frame=None):
    context = GameContext(app, CABINET)
    context.briefed = True
    run = Run(options, 1)
    run.advance(1000)
    app.open(screen := Lab(context, Work([run])))
    lab = screen.commands
    lab.state.arrangement, lab.session.viewport.zoom = plots, zoom
    if forked:
        lab.session.fork()
    loop, pacer = Loop(app), Pacer(1 / FRAME)
    loop.frame(FRAME)
    times, first = [], run.world.tick
    for frame in range(FRAMES):
        pacer.wait()
        start = CLOCK()
        if each_frame:
            each_frame(lab, frame)
        loop.frame(FRAME)
        times.append(1000 * (CLOCK() - start))
    animals = sum(run.world.populations[each] for each in run.world.scenario.animals)
    rate = (run.world.tick - first) / (FRAMES * FRAME)
    print(
        f"{name:24}{animals:8,}{rate:8.0f}", *(f"{each:7.1f}" for each in np.percentile(times, [50, 99, 100]))
    )
    screen.close()


def report_lists(app):
    text = SCENARIOS.find("balanced").read_text()
    run = Run(Options("classic"), 1)
    for number in range(FILES):
        files.write(SCENARIOS.folder / f"{number}.toml", text.replace('"Balanced"', f'"Pond {number}"'))
        world_file.save(folder() / f"{number}.world", run)
    context, loop = GameContext(app, CABINET, direct=True), Loop(app)
    screens = {"front screen": Home, "other worlds": Worlds, "your worlds": lambda _: KeptWorlds(app, print)}
    for name, make in screens.items():
        start = CLOCK()
        app.open(make(context))
        loop.frame(FRAME)
        print(f"{name} with {FILES} scenarios and {FILES} worlds opens in {1000 * (CLOCK() - start):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["COVERDISK_HOME"]:
        app = App()
        app.display.window.size = (1280, 800)
        print(f"{'':24}{'animals':>8}{'ticks/s':>8}{'median':>8}{'99%':>8}{'worst':>8}")
        report("classic", app, Options("classic"))
        report("balanced", app, Options())
        report("every plot", app, Options(), plots=Arrangement.PLOTS)
        report("forked", app, Options(), forked=True)
        report("islands", app, Options("islands"))
        report("islands, panning", app, Options("islands"), zoom=2, each_frame=pan)
        report("balanced, painting", app, Options(), each_frame=paint)
        report("a crowd, all in view", app, Options(scale=38))
        report("a crowd, from nearer", app, Options(scale=38), zoom=2.5)
        report("a crowd, saved each 2 s", app, Options(scale=38), each_frame=autosave)
        report_lists(app)
        app.shut_down()
