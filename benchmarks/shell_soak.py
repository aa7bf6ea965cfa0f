"""An hour of game time of random input through the real shell, with resizing, full screen and focus changes.

Prints memory as it goes, and ends with a traceback if anything breaks. From the project's root:
python -m benchmarks.shell_soak [MINUTES [SEED]]. With no display, set SDL_VIDEODRIVER=dummy.
"""

import os
import sys
import tempfile
from collections import Counter
from itertools import cycle

import psutil

from coverdisk import catalogue
from rigs.driver import Driver
from rigs.monkey import Monkey

FRAME = 1 / 30
STAY = 20  # seconds before the monkey is put somewhere else


def main(minutes: int = 60, seed: int = 0) -> None:
    driver, seen = Driver(), Counter[str]()
    places = cycle([(None, False), *((game, play) for game in catalogue.NAMES for play in (False, True))])
    for stay in range(1, minutes * 60 // STAY + 1):
        game, play = next(places)
        monkey = Monkey(driver, game, seed * 10**6 + stay, play)
        for _ in range(round(STAY / FRAME)):
            monkey.act(FRAME)
        driver.app.quit()
        seen += monkey.seen
        if stay * STAY % 360 == 0:
            print(f"{stay * STAY // 60:4} min {psutil.Process().memory_info().rss / 1e6:6.0f} MB", flush=True)
    driver.app.shut_down()
    print(f"{len(seen)} kinds of screen, and their frames: {dict(seen.most_common())}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["COVERDISK_HOME"]:
        main(*map(int, sys.argv[1:]))
