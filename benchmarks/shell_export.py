"""Seconds, peak memory and file size for `coverdisk replay export` of two minutes of each arcade game.

The wide exports, of 10 and 60 seconds, show whether memory grows. Run: python -m benchmarks.shell_export
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from coverdisk import catalogue
from coverdisk.core.replay import Replay
from coverdisk.store import replays

LONG_GAMES = {"sneesnoo": {}, "nibbler": {"mode": "endless"}, "slam": {"points_to_win": 99}}


def export(replay: Path, options: str = "") -> None:
    gif, start = replay.with_suffix(".gif"), time.perf_counter()
    command = [sys.executable, "-m", "coverdisk", "replay", "export", replay, gif, *options.split()]
    with subprocess.Popen(command) as process:
        _, status, used = os.wait4(process.pid, 0)
    assert status == 0
    figures = (
        time.perf_counter() - start,
        used.ru_utime + used.ru_stime,
        used.ru_maxrss / 1e3,
        gif.stat().st_size / 1e6,
    )
    print(f"{replay.stem + ' ' + options:40}" + "".join(f"{each:9.1f}" for each in figures), flush=True)


def main(folder: Path) -> None:
    print(f"{'':40}{'seconds':>9}{'CPU s':>9}{'MB held':>9}{'MB file':>9}")
    for name, options in LONG_GAMES.items():
        game = catalogue.game(name)
        match = game.new(game.options(**options), 1, ["expert"])
        match.autoplay(120 * game.tick_rate)
        assert match.ticks == 120 * game.tick_rate
        replays.save(folder / f"{name}.replay", replay := Replay.of(match))
        replay.verify(game)  # so that compiling is not timed
        export(folder / f"{name}.replay")
    for seconds in (10, 60):
        export(folder / "sneesnoo.replay", f"--width 1280 --seconds {seconds}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["COVERDISK_HOME"]:
        main(Path(os.environ["COVERDISK_HOME"]))
