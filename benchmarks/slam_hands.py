"""Whether the same swing of the mouse gives the same shot at 30, 60 and 144 frames a second.

It drives the real window code with no display, and prints the greatest difference between two rates' shots.
Run: python -m benchmarks.slam_hands
"""

import os
from itertools import combinations, product
from tempfile import TemporaryDirectory

from rigs.driver import Driver
from rigs.slam.swings import shot

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

with TemporaryDirectory() as os.environ["COVERDISK_HOME"]:
    driver = Driver((320, 200))
    context = driver.context("slam")
    for reports, seconds in product((1000, 500, 250, 125, None), (0.6, 0.35, 0.2, 0.12)):
        worst = 0
        for aside, start in product((0, 0.06), (0.3, 0.307, 0.314, 0.321, 0.328)):
            shots = [shot(driver, context, rate, seconds, aside, start, reports) for rate in (30, 60, 144)]
            worst = max(worst, *(abs(a - b) / max(abs(a), abs(b)) for a, b in combinations(shots, 2)))
        mouse = f"{reports} reports a second" if reports else "a report each frame"
        print(f"{mouse}, a swing of {seconds} s, a shot of {abs(shots[1]):.1f} m/s: within {worst:.1%}")
    driver.app.shut_down()
