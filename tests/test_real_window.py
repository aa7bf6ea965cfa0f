"""Plays each game through the real command, in a window under Xvfb, with keys and mouse from xdotool."""

import os
import signal
import subprocess
import sys
import time

import pytest

from coverdisk import catalogue
from coverdisk.games.ecology.saves import world_file
from coverdisk.store import scores

pytestmark = pytest.mark.window


@pytest.fixture(scope="module")
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def eventually(condition, patience=90):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


class Window:
    def __init__(self, display, arguments):
        # SDL chooses its own drivers, as it does for a player. There may well be no sound device.
        self.environment = {key: value for key, value in os.environ.items() if not key.startswith("SDL_")}
        self.environment |= {"DISPLAY": display, "WAYLAND_DISPLAY": "none"}
        command = [sys.executable, "-m", "coverdisk", *arguments.split()]
        self.process = subprocess.Popen(
            command, env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        self.id = eventually(lambda: self.xdotool(f"search --onlyvisible --pid {self.process.pid}"))
        self.xdotool(f"windowfocus --sync {self.id}")

    def xdotool(self, words):
        done = subprocess.run(
            ["xdotool", *words.split()], env=self.environment, capture_output=True, text=True
        )
        return done.stdout.strip()

    def await_game(self, name):
        eventually(lambda: catalogue.game(name).title in self.xdotool(f"getwindowname {self.id}"))
        time.sleep(0.5)

    def keys(self, keys):
        self.xdotool(f"key --delay 150 {keys}")

    def ends_quietly(self, status=0):
        output, _ = self.process.communicate(timeout=30)
        return (self.process.returncode, output) == (status, "")


@pytest.fixture
def start(display):
    windows = []
    yield lambda arguments: windows.append(Window(display, arguments)) or windows[-1]
    for window in windows:
        window.process.kill()
        window.process.communicate()


def inputs_of_stored_game(name):
    """Waits for the game to be stored, checks its replay, and gives the first seat's inputs by field."""
    (entry,) = eventually(lambda: scores.recent(name))
    match = scores.replay(entry).verify(catalogue.game(name))
    return entry, dict(zip(match.game.layout.spans, match.log[:, 0].T, strict=True))


def test_sneesnoo_by_keys_and_the_boss_key(start):
    window = start("play sneesnoo --set seconds=4")
    window.await_game("sneesnoo")
    window.keys("Return Right w KP_Home space")
    _, inputs = inputs_of_stored_game("sneesnoo")
    moves = [
        move for move in zip(inputs["across"], inputs["down"], inputs["close"], strict=True) if any(move)
    ]
    assert moves == [(1, 0, 0), (0, -1, 0), (-1, -1, 0), (0, 0, 1)]
    window.keys("F1")
    assert window.ends_quietly()


def test_sneesnoo_by_mouse(start):
    window = start("play sneesnoo --set seconds=3 --set mouse=true")
    window.await_game("sneesnoo")
    window.keys("Return")
    window.xdotool(f"mousemove --window {window.id} 5 5 sleep 0.2 click 1")
    _, inputs = inputs_of_stored_game("sneesnoo")
    assert (1, 1) in zip(inputs["column"], inputs["row"], strict=True)
    assert inputs["close"].sum() == 1


def test_nibbler_swims_into_the_shore(start):
    window = start("play nibbler --seed 1")
    window.await_game("nibbler")
    window.keys("Return")
    window.xdotool("keydown Left")
    entry, inputs = inputs_of_stored_game("nibbler")
    window.xdotool("keyup Left")
    assert (entry.outcome, inputs["across"].max() < 0) == ("shore", True)


def test_slam_by_a_captured_pointer(start):
    """With this seed the player serves, so the opponent cannot score before the pointer has moved."""
    window = start("play slam --seed 4 --set points_to_win=1 --set opponent=killer-charlie")
    window.await_game("slam")
    window.keys("Return")
    window.xdotool(f"mousemove --window {window.id} 640 600 click 1 sleep 2.5")
    for _ in range(12):
        window.xdotool("mousemove_relative -- -60 -5 sleep 0.05")
    entry, inputs = inputs_of_stored_game("slam")
    across = inputs["x"][inputs["x"] > 0]
    assert entry.outcome in ("won", "lost")
    assert across[-1] < across[0] / 2


def test_ecology_from_the_launcher_keeps_its_world_after_ctrl_c(start, home):
    window = start("")
    time.sleep(1)
    window.xdotool(f"mousemove --window {window.id} 560 560 click 1")
    window.await_game("ecology")
    window.keys("Return space k f h h")
    window.process.send_signal(signal.SIGINT)
    assert window.ends_quietly(130)
    (kept,) = home.rglob("*.world")
    populations = world_file.load(kept).summary()["populations"]
    assert (populations["harry"], populations["red"]) == (2, 0)
