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
from rigs import probe

pytestmark = pytest.mark.window


@pytest.fixture(scope="module")
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def eventually(condition, patience=90):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


class Window:
    def __init__(self, display, arguments, file):
        # SDL chooses its own drivers, as it does for a player. There may well be no sound device.
        self.environment = {key: value for key, value in os.environ.items() if not key.startswith("SDL_")}
        self.environment |= {"DISPLAY": display, "WAYLAND_DISPLAY": "none"}
        self.file, command = file, probe.command(file, arguments)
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

    def shows(self, condition):
        """Wait for a frame of which `condition` is true."""
        eventually(lambda: any(map(condition, probe.frames(self.file)[-1:])))

    def do(self, *actions):
        """Each is followed by a frame that began after it, and so has read it."""
        for action in actions:
            self.xdotool(action)
            seen = len(probe.frames(self.file))
            eventually(lambda seen=seen: len(probe.frames(self.file)) > seen + 1)

    def keys(self, keys):
        self.do(*(f"key {key}" for key in keys.split()))

    def pass_briefing(self):
        self.shows(lambda frame: frame.screen == "Briefing")
        self.keys("Return")

    def await_play(self):
        self.shows(lambda frame: frame.ticks > 0)

    def ends_quietly(self, status=0):
        output, _ = self.process.communicate(timeout=30)
        return (self.process.returncode, output) == (status, "")


@pytest.fixture
def start(display, tmp_path):
    windows = []
    yield lambda arguments: windows.append(Window(display, arguments, tmp_path / "frames")) or windows[-1]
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
    window.pass_briefing()
    window.await_play()
    window.keys("Right w KP_Home space")
    _, inputs = inputs_of_stored_game("sneesnoo")
    moves = [
        move for move in zip(inputs["across"], inputs["down"], inputs["close"], strict=True) if any(move)
    ]
    assert moves == [(1, 0, 0), (0, -1, 0), (-1, -1, 0), (0, 0, 1)]
    window.xdotool("key F1")
    assert window.ends_quietly()


def test_sneesnoo_by_mouse(start):
    window = start("play sneesnoo --set seconds=3 --set mouse=true")
    window.pass_briefing()
    window.await_play()
    window.do(f"mousemove --window {window.id} 5 5", "click 1")
    _, inputs = inputs_of_stored_game("sneesnoo")
    assert (1, 1) in zip(inputs["column"], inputs["row"], strict=True)
    assert inputs["close"].sum() == 1


def test_nibbler_swims_into_the_shore(start):
    window = start("play nibbler --seed 1")
    window.pass_briefing()
    window.xdotool("keydown Left")
    entry, inputs = inputs_of_stored_game("nibbler")
    window.xdotool("keyup Left")
    assert (entry.outcome, inputs["across"].max() < 0) == ("shore", True)


def test_slam_by_a_captured_pointer(start):
    """With this seed the player serves, so the opponent cannot score before the pointer has moved."""
    window = start("play slam --seed 4 --set points_to_win=1 --set opponent=killer-charlie")
    window.pass_briefing()
    window.do(f"mousemove --window {window.id} 640 600", "click 1")
    window.await_play()
    window.do(*["mousemove_relative -- -60 -5"] * 12)
    entry, inputs = inputs_of_stored_game("slam")
    across = inputs["x"][inputs["x"] > 0]
    assert entry.outcome in ("won", "lost")
    assert across[-1] < across[0] / 2


@pytest.fixture
def layout(display, request):
    subprocess.run(["setxkbmap", "-display", display, request.param], check=True)
    yield
    subprocess.run(["setxkbmap", "-display", display, "us"], check=True)


@pytest.mark.parametrize(
    ("layout", "ending", "status"), [("us", "SIGINT", 130), ("ru", "SIGHUP", 0)], indirect=["layout"]
)
def test_ecology_from_the_launcher_keeps_its_world_after_a_signal(start, home, layout, ending, status):
    window = start("")
    window.shows(lambda frame: frame.screen == "Launcher")
    window.do(f"mousemove --window {window.id} 560 560", "click 1")
    window.shows(lambda frame: frame.screen in ("_Welcome", "Home"))
    if probe.frames(window.file)[-1].screen == "Home":  # as it is until the rules are compiled
        window.keys("Return")
    window.shows(lambda frame: frame.screen == "_Welcome")
    window.keys("Return space 45 41 43 43")  # K, F, H and H, by their places
    window.process.send_signal(getattr(signal, ending))
    assert window.ends_quietly(status)
    (kept,) = home.rglob("*.world")
    populations = world_file.load(kept).summary()["populations"]
    assert (populations["harry"], populations["red"]) == (2, 0)


@pytest.mark.parametrize(("layout", "labels"), [("fr", "Z Q M P"), ("ru", "W A ; P")], indirect=["layout"])
def test_hints_name_what_is_printed_on_the_keys(display, layout, labels):
    script = (
        "import pygame; from coverdisk.shell.controls import label_of; pygame.display.init();"
        "print(*map(label_of, ['w', 'a', 'semicolon', 'letter_p']))"
    )
    environment = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.splitlines()[-1] == labels
