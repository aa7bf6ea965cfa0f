import importlib
import json
import os
import sys

import numpy as np
import pytest

from coverdisk import catalogue
from coverdisk.envs import slam_v0
from tests.envs.playing import make

SOURCE = """
def chase(seen):
    return seen[0], max(-1.0, min(2 * seen[1] + 1, 1.0)) if seen[1] < 0 else -0.6

def glance(images):
    return int(images[0].sum() + 2 * images[-1].sum()) % 18

chase.frame_skip = 4
glance.observation, glance.image_size, glance.frame_stack = "image", 16, 3

def wild(seen):
    return 18

def broken(seen):
    return 1 // 0

def hasty(seen):
    return 0

hasty.frame_skip = 0
number = 3
"""


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    """A user's module, in the current folder."""
    (tmp_path / "MyBots.py").write_text(SOURCE)
    (tmp_path / "needy.py").write_text("import nothing_installed\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield lambda: importlib.import_module("MyBots")
    sys.modules.pop("MyBots", None)


@pytest.mark.parametrize(
    ("name", "bot", "settings"),
    [
        ("slam", "MyBots:chase", {"frame_skip": 4}),
        ("sneesnoo", "./MyBots.py:glance", {"observation": "image", "image_size": 16, "frame_stack": 3}),
    ],
)
def test_a_user_s_bot_plays_in_sim_as_in_the_environment(name, bot, settings, run, mine):
    done = run("sim", name, "--bot", bot, "--seed", 3, "--max-ticks", 1200, "--json")
    env, policy = make(name, **settings), getattr(mine(), bot.partition(":")[2])
    observation, _ = env.reset(seed=3)
    while env.unwrapped.match.ticks < 1200:
        observation = env.step(policy(observation))[0]
    assert json.loads(done.stdout) == env.unwrapped.match.summary()


def test_in_the_far_seat_it_sees_the_table_from_that_end(mine):
    game, env = catalogue.game("slam"), slam_v0.parallel_env(frame_skip=4)
    match = game.new(game.options(), 0, ["MyBots:chase", "MyBots:chase"])
    match.autoplay(600)
    observations, _ = env.reset(seed=0)
    for _ in range(150):
        observations = env.step({agent: mine().chase(seen) for agent, seen in observations.items()})[0]
    assert np.array_equal(match.log, env.match.log)


def test_importing_it_leaves_the_sound_driver_alone(run, tmp_path):
    (tmp_path / "loud.py").write_text(
        "import os\nos.environ['SDL_AUDIODRIVER'] = 'dsp'\nact = lambda seen: 0\n"
    )
    assert run("sim", "sneesnoo", "--bot", "loud.py:act", "--max-ticks", 5).returncode == 0
    assert os.environ["SDL_AUDIODRIVER"] == "dummy"


def test_its_replay_verifies_without_it(run, tmp_path):
    run("sim", "slam", "--bot", "MyBots:chase", "--max-ticks", 200, "--record", "out")
    (tmp_path / "MyBots.py").unlink()
    del sys.modules["MyBots"]
    assert run("replay", "verify", *(tmp_path / "out").iterdir()).returncode == 0
    assert "MyBots" not in sys.modules


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("MyBots:wild", "bot MyBots:wild: an action is a whole number from 0 to 17, not 18"),
        ("MyBots:broken", "ZeroDivisionError: integer division or modulo by zero (at MyBots.py, line 15)"),
        ("MyBots:absent", "has no attribute 'absent'"),
        ("MyBots:number", "number is not a function"),
        ("MyBots:hasty", "frame_skip must be a whole number from 1"),
        ("needy:act", "No module named 'nothing_installed' (at needy.py, line 1)"),
        ("humen:champion", "did you mean 'human'"),
        ("./MyBots.py:broken", "(at MyBots.py, line 15)"),
        ("../gone.py:act", "No such file"),
        (":act", "unknown bot"),
    ],
)
def test_a_faulty_bot_is_reported_in_a_line(bot, message, run):
    done = run("sim", "sneesnoo", "--bot", bot)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
