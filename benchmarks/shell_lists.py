"""Processor seconds to open each shared list, and for the worst frame while stepping through it.

Run: python -m benchmarks.shell_lists. It needs no display.
"""

import os
import tempfile
import time
from pathlib import Path

import coverdisk
from coverdisk.shell.screens.players import ask_for_player
from coverdisk.shell.screens.replays import ReplayBrowser
from coverdisk.shell.screens.stored_games import Scoreboard
from coverdisk.shell.widgets.chooser import FileChooser
from coverdisk.store import scores
from rigs.driver import Driver


def seconds(action) -> float:
    start = time.process_time()
    action()
    return time.process_time() - start


def main(folder: Path) -> None:
    driver = Driver((1280, 800))
    app, context = driver.app, driver.context("sneesnoo")
    match = coverdisk.new("sneesnoo", seed=1)
    match.run(_played_by_bot(match))
    lists = {
        "Replays": lambda: app.open(ReplayBrowser(app)),
        "Scores": lambda: app.open(Scoreboard(context)),
        "Who is playing?": lambda: ask_for_player(app),
        "File chooser": lambda: app.open(FileChooser(app, "Open", [".replay"], print, folder=folder)),
    }
    print(f"{'list':18}{'items':>6}{'open':>8}{'step':>8}")
    for items in (500, 5000):
        for number in range(scores.count(), items):
            scores.add(match, f"Player {number}")
            (folder / f"game-{number}.replay").touch()
        for name, show in lists.items():
            opening = seconds(show) + seconds(driver.frame)
            keys = ["down"] * 30 + ["pagedown"] * 10 + ["end"]
            step = max(seconds(lambda key=key: driver.press(key)) for key in keys)
            print(f"{name:18}{items:6}{opening:8.3f}{step:8.3f}", flush=True)
            driver.top.close()
    app.shut_down()


def _played_by_bot(match):
    model = match.game.new(match.options, match.seed, ["expert"])
    model.autoplay(10**6)
    return model.log


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as os.environ["COVERDISK_HOME"]:
        main(Path(os.environ["COVERDISK_HOME"]))
