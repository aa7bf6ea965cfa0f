"""Builds the game on the architecture page, from that page alone."""

import json
import re
import sys
from pathlib import Path

import gymnasium
import pytest

from coverdisk import catalogue, games
from coverdisk.envs import registry
from coverdisk.store import scores

PAGE = (Path(__file__).parents[1] / "docs" / "architecture.md").read_text("utf-8")


@pytest.fixture(autouse=True)
def cups(tmp_path, monkeypatch):
    (folder := tmp_path / "games" / "cups").mkdir(parents=True)
    line, *files = re.findall(r"^```py\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)
    for text in ["# __init__.py", *files]:
        (folder / text.split()[1]).write_text(text, "utf-8")
    monkeypatch.setattr(games, "__path__", [*games.__path__, str(folder.parent)])
    monkeypatch.setattr(catalogue, "ENVIRONMENTS", catalogue.ENVIRONMENTS | eval(f"{{{line}}}"))
    monkeypatch.setattr(catalogue, "NAMES", tuple(catalogue.ENVIRONMENTS))
    yield
    gymnasium.registry.pop("coverdisk/Cups-v0", None)
    for module in [name for name in sys.modules if name.startswith("coverdisk.games.cups")]:
        del sys.modules[module]


def test_a_bot_plays_it_and_its_replay_verifies(run, tmp_path):
    played = run("sim", "cups", "--bot", "random", "--record", tmp_path, "--json")
    assert json.loads(played.stdout)["outcome"] == "missed"
    assert run("replay", "verify", tmp_path / "cups-0.replay").returncode == 0


def test_a_person_plays_it_to_a_stored_score(driver):
    driver.context("cups")
    driver.press("return", "return", "5")
    driver.until(lambda: "Play again" in driver.labels if hasattr(driver.top, "list") else False)
    assert [entry.outcome for entry in scores.top("cups", "3 cups")] == ["missed"]


def test_an_agent_is_rewarded_for_a_third_of_its_guesses():
    registry.register()
    envs = gymnasium.make_vec("coverdisk/Cups-v0", 900)
    envs.reset(seed=0)
    _, rewards, terminated, _, _ = envs.step([1] * 900)
    assert (rewards == ~terminated).all()
    assert rewards.mean() == pytest.approx(1 / 3, abs=0.05)
