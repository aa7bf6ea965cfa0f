"""SneeSnoo's commands and screens with 50 and with 500 of everything: players, rivals, contests and replays.

Times are of the processor, start-up included for commands.
Run: python -m benchmarks.sneesnoo_sizes [SIZE]...
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path

import psutil

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
from coverdisk.core.replay import Replay
from coverdisk.games.sneesnoo.content.traits import PLAYERS, Traits
from coverdisk.games.sneesnoo.contests import terms
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.study.games import simulate
from coverdisk.store import scores
from rigs.driver import Driver
from rigs.sneesnoo.scenes import finish, home_menu


def fill(size):
    """Each player has an entry in one contest and a stored game. The usual player has `size` games."""
    terms.create(contest := terms.local_folder() / "open.toml", terms.draw_up("Open", 1, Options(), 1987))
    (entries := terms.entries_folder(contest)).mkdir()
    for n in range(size):
        bot = f"human:skilled,delay={150 + 10 * (n % 25)},taps={100 / (20 + n // 25)}"
        match = simulate(bot, 1987, Options()).match
        match.players = [None]
        (entries / f"{n}.replay").write_bytes(Replay.of(match, f"Entrant {n}").encode())
        scores.add(match, f"Entrant {n}")
        scores.add(match, "Player")
        PLAYERS.save(f"rival {n}", Traits(delay=n % 600))
        terms.create(terms.local_folder() / f"{n}.toml", terms.draw_up(f"Cup {n}", 3, Options()))
    contest.touch()
    for seed in range(size // 10):
        match = simulate("human:skilled", seed, Options()).match
        Path(f"ana-{seed}.replay").write_bytes(Replay.of(match, "Ana").encode())
    return contest, entries


def command(title, *words):
    def spent():
        times = psutil.Process().cpu_times()
        return times.children_user + times.children_system

    began = spent()
    subprocess.run([sys.executable, "-m", "coverdisk", "sneesnoo", *words], check=True, capture_output=True)
    print(f"  {title:44}{spent() - began:7.2f} s")


def commands(size, contest, entries):
    anas = list(Path().glob("ana-*"))
    command("ratings", "ratings")
    command("contest check, with CSV and page", "contest", "check", contest, "--csv=c.csv", "--html=c.html")
    command("contest final", "contest", "final", contest, "final.toml")
    command("report", "report", entries)
    command(f"report --csv, on {len(anas)} games", "report", *anas, "--csv=trace.csv")
    command(f"fit, on one player's {len(anas)} games", "fit", *anas)
    command(f"fit, on {size // 25} players", "fit", *sorted(entries.iterdir())[: size // 25])


def screens(driver):
    def step(title, act, label=None):
        if label:
            driver.focus(label)
        began = time.process_time()
        act()
        driver.frame()
        print(f"  {title:44}{time.process_time() - began:7.2f} s")

    def choose(title, label):
        step(title, lambda: driver.press("return"), label)

    home_menu(driver)
    driver.choose("Play", "Start")
    play = driver.top
    finish(driver)
    driver.press("escape")
    step("The result card", play.show_result)
    step("The front screen", lambda: driver.press("escape"))
    choose("Rivals", "Rivals")
    step("  the next rival", lambda: driver.press("left"))
    driver.press("escape")
    choose("Your skill", "Your skill")
    step("  the next player", lambda: driver.press("right"))
    step("  back to the busiest", lambda: driver.press("left"))
    choose("  a game's report", "20")
    driver.press("escape")
    choose("  Measure me, to its advice", "Measure me")
    driver.press("escape", "escape")
    choose("Contests", "Contests")
    driver.top.list.move_to(driver.labels.index("Open"))
    choose("  a contest", "Open")
    step("  all its entries judged", lambda: driver.until(lambda: "Organise" in driver.labels))
    step("  the next entrant", lambda: driver.press("down"))
    step("  back to the list", lambda: driver.press("escape"))


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or (50, 500)):
        with tempfile.TemporaryDirectory() as home, chdir(home):
            os.environ["COVERDISK_HOME"] = home
            print(f"With {size} of each")
            commands(size, *fill(size))
            screens(driver := Driver((1280, 800)))
            driver.app.shut_down()
