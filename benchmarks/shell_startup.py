"""Seconds from the command to the first frame in which a game, or the launcher, takes keys. Needs a display.

Each is timed on the first run ever, with an empty compile cache, and then as the median of five. In the first
run a person's game is then played for ten seconds while it compiles, and late frames are counted.
Keys are sent with xdotool, so this is for Linux.
Run: python -m benchmarks.shell_startup [GAME]...
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from coverdisk import catalogue
from rigs import probe

WAITING = ("Entrance", "CompileWait")
PLAY_AT_ONCE = ("sneesnoo", "nibbler", "slam")
START = "sleep 0.2 key Return sleep 2.5 key Up"  # past the briefing and the countdown
FRAME = 1 / 60


def xdotool(words: str) -> str:
    return subprocess.check_output(["xdotool", *words.split()], text=True)


def run(arguments: str, folder: str, stay: float = 0) -> tuple[float, list[probe.Frame]]:
    """The seconds until it was ready, and the frames of play in the `stay` after that."""
    environment = os.environ | {"COVERDISK_HOME": folder, "COVERDISK_CACHE": folder}
    file, start = Path(folder, "frames"), time.time()
    with subprocess.Popen(probe.command(file, arguments), env=environment) as process:
        try:
            while not (ready := [frame for frame in probe.frames(file) if frame.screen not in WAITING]):
                assert process.poll() is None
                time.sleep(0.05)
            if stay:
                window = xdotool(f"search --onlyvisible --pid {process.pid}")
                xdotool(f"windowfocus --sync {window} {START}")
                time.sleep(stay)
        finally:
            process.terminate()
    return ready[0].time - start, [frame for frame in probe.frames(file) if frame.ticks]


def fill_cache(folder: str, games: list[str]) -> None:
    for game in games:
        command = [sys.executable, "-m", "coverdisk.background_compiler", game, "1"]
        subprocess.run(command, env=os.environ | {"COVERDISK_CACHE": folder}, check=True)


if __name__ == "__main__":
    print(f"{'command':42}{'first run':>10}{'later':>8}  late frames while compiling")
    for game in sys.argv[1:] or ["", *catalogue.NAMES, "nibbler --set mode=journey"]:
        arguments = game and f"play {game}"
        with tempfile.TemporaryDirectory() as folder:
            first, played = run(arguments, folder, stay=10 * (game in PLAY_AT_ONCE))
            fill_cache(folder, game.split()[:1])
            later = statistics.median(run(arguments, folder)[0] for _ in range(5))
        late = f"{sum(frame.work > FRAME for frame in played)} of {len(played)}" if played else ""
        print(f"{'coverdisk ' + arguments:42}{first:10.2f}{later:8.2f}  {late}", flush=True)
