"""How well `sneesnoo fit` recovers hidden traits from five games, and how long it takes.

It is tried on its own model, on a player built differently, and on players who never look at the snake.
Run: python -m benchmarks.sneesnoo_fit [TRIALS]
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from coverdisk.games.sneesnoo.content.traits import bot_name
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.study.fitting import fit
from coverdisk.games.sneesnoo.study.games import simulate
from coverdisk.games.sneesnoo.study.response import response_of
from coverdisk.games.sneesnoo.study.tracking import CONVINCING, tracking_evidence
from rigs.sneesnoo.strangers import BLIND_STYLES, blind_game, hidden_traits, strangers_game

TRIALS = int(sys.argv[1]) if len(sys.argv) > 1 else 100
TOLERANCES = {"delay": lambda truth: 25, "taps": lambda truth: 0.1 * truth}


def trials(title, count, play, keys):
    dice, found = np.random.default_rng(1987), []
    for _ in range(count):
        traits, first = hidden_traits(dice), int(dice.integers(10**9))
        found.append((traits, fit([play(traits, first + game) for game in range(5)])))
    print(f"{title}: tracking found in {sum(each.tracks for _, each in found)} of {count} trials")
    for key in keys:
        truth, value, low, high = np.array([(getattr(t, key), *f.estimates[key][:3]) for t, f in found]).T
        error, covered = value - truth, (low <= truth) & (truth <= high)
        close = (
            f", within tolerance {np.mean(abs(error) <= TOLERANCES[key](truth)):.0%}"
            if key in TOLERANCES
            else ""
        )
        print(
            f"  {key:13} bias {error.mean():+8.3f}, median error {np.median(abs(error)):7.3f}, "
            f"worst {abs(error).max():7.3f}, interval covers {covered.mean():.0%}{close}"
        )


def blind_trials(count):
    for style in BLIND_STYLES:
        found = [tracking_evidence([blind_game(style, 1000 + seed)]) for seed in range(count)]
        tracks = sum(each >= CONVINCING for each in found)
        print(f"Blind, {style}: tracking found in {tracks} of {count} games, at most {max(found):.1f}")


def response_trials(count):
    """The truth is taken to be the response over 200 other games."""
    for preset in ("novice", "operator", "champion"):
        truth = response_of([simulate(f"human:{preset}", 10**6 + seed, Options()) for seed in range(200)])
        for games in (1, 5):
            seeds = np.arange(count * games).reshape(count, games).tolist()
            found = [
                response_of([simulate(f"human:{preset}", seed, Options()) for seed in each]) for each in seeds
            ]
            _, _, _, *ends = np.swapaxes([each for each in found if each], 0, 1)
            gain, phase = (
                np.mean((low <= value) & (value <= high))
                for value, low, high in ((truth.gains, *ends[:2]), (truth.phases, *ends[2:]))
            )
            print(f"Response of {preset} from {games}: covers the gain {gain:.0%}, the phase {phase:.0%}")


def time_the_command():
    command = [sys.executable, "-m", "coverdisk"]
    with tempfile.TemporaryDirectory() as folder:
        record = ["sim", "sneesnoo", "--bot", "human:skilled", "--games", "5", "--record", folder]
        subprocess.run([*command, *record], check=True, capture_output=True)
        for run in ("first run", "second run"):
            began = time.perf_counter()
            subprocess.run(
                [*command, "sneesnoo", "fit", *Path(folder).iterdir()], check=True, capture_output=True
            )
            print(f"The whole command on five games, {run}: {time.perf_counter() - began:.1f} s")


if TRIALS:
    everything = ("delay", "taps", "lag", "gain", "anticipation", "diagonals", "noise", "slips")
    trials("Its own model", TRIALS, lambda t, seed: simulate(bot_name(t), seed, Options()), everything)
    trials(
        "Built differently", TRIALS // 5, lambda t, seed: strangers_game(t.delay, t.taps, seed), TOLERANCES
    )
    blind_trials(TRIALS)
    response_trials(TRIALS)
time_the_command()
