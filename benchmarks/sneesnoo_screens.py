"""The processor time to draw a frame of each of SneeSnoo's own screens, at 1280 x 800 in software.

Run: python -m benchmarks.sneesnoo_screens
"""

import os
import tempfile
import time

import numpy as np

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.study.games import simulate
from coverdisk.store import scores
from rigs.driver import Driver
from rigs.sneesnoo.scenes import finish, home_menu


def measure(driver, title):
    times = []
    for _ in range(430):
        began = time.process_time()
        driver.frame()
        times.append(1000 * (time.process_time() - began))
    median, worst = np.quantile(times[30:], [0.5, 0.99])
    print(f"{title:14} median {median:4.1f} ms, 99% within {worst:4.1f} ms")


def tour(driver):
    for seed in range(40):
        scores.add(simulate("human:casual", seed, Options()).match, "Player")
    home_menu(driver)
    measure(driver, "Menu")
    driver.choose("Rivals")
    measure(driver, "Rivals")
    driver.press("escape")
    driver.choose("Race the", "Start")
    race = driver.top
    race.match.run(simulate("expert", race.match.seed, Options()).match.log[:11_000])
    measure(driver, "A race's end")
    finish(driver, "expert")
    measure(driver, "Ending")
    driver.press("escape")
    measure(driver, "Report")
    driver.press("escape")
    driver.choose("Your skill")
    measure(driver, "Your skill")
    driver.choose("Measure me")
    driver.until(lambda: time.sleep(0.1) or driver.top.fit)
    measure(driver, "Measurements")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["COVERDISK_HOME"] = home
        tour(driver := Driver((1280, 800)))
        driver.app.shut_down()
