"""Seconds from the command to the first frame of the launcher, and of each game. Needs a display.

Each is timed on the first run ever, with an empty compile cache, and then as the median of five.
The first run's cache is moved with XDG_CACHE_HOME, so that column is right only on Linux.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time

from coverdisk import catalogue

# The real command, stopped after the first frame in which the awaited screen is on top.
PROBE = """
import os, time
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
from coverdisk.cli.main import main
from coverdisk.shell.loop import Loop

def frame(loop, seconds, real=Loop.frame):
    real(loop, seconds)
    if type(loop.app.screens.top).__name__ != "CompileWait":
        print(time.time())
        loop.app.quit()

Loop.frame = frame
main()
"""


def seconds_to_screen(arguments: list[str], folder: str) -> float:
    environment = os.environ | {"COVERDISK_HOME": folder, "XDG_CACHE_HOME": folder}
    start = time.time()
    return float(subprocess.check_output([sys.executable, "-c", PROBE, *arguments], env=environment)) - start


if __name__ == "__main__":
    print(f"{'command':24}{'first run':>10}{'later':>8}")
    for arguments in ([], *(["play", name] for name in catalogue.NAMES)):
        with tempfile.TemporaryDirectory() as folder:
            first, *later = (seconds_to_screen(arguments, folder) for _ in range(6))
        print(f"{' '.join(['coverdisk', *arguments]):24}{first:10.2f}{statistics.median(later):8.2f}")
