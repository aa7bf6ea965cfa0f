"""Files as version 0.1.0 wrote them. The expected values are what that version made of them."""

import json
import sqlite3

import pytest

from coverdisk import InputError, catalogue
from coverdisk.shell.preferences import stored_preferences
from coverdisk.store import scores


def printed(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_every_stored_game_is_there_and_verifies(released):
    entries = scores.recent()[::-1]
    assert [entry.score for entry in entries] == [19.5, 28.5, 54, 10, 89, 15, 11, 7, 10, -1]
    for entry in entries:
        assert scores.replay(entry).verify(catalogue.game(entry.game)).score == entry.score


def test_the_scores_open_where_they_cannot_be_upgraded(released, home, monkeypatch):
    before, connect = (home / "scores.sqlite").read_bytes(), sqlite3.connect

    def read_only(path, **keywords):
        return connect(f"{path.as_uri()}?mode=ro", uri=True, **keywords)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    entries = scores.recent()
    assert len(entries) == 10
    assert scores.replay(entries[0]).game == "slam"
    with pytest.raises(InputError, match="readonly"):
        scores.rename(entries[0], "Bob")
    assert (home / "scores.sqlite").read_bytes() == before


@pytest.mark.parametrize(
    ("game", "ids"), [("sneesnoo", [1, 2]), ("nibbler", [4, 5, 6]), ("slam", [7, 8, 9])], ids=str
)
def test_every_ranked_score_is_still_on_a_table(released, run, game, ids):
    assert sorted(row["id"] for row in printed(run("scores", game, "--json"))) == ids


@pytest.mark.parametrize(
    ("game", "key", "value"),
    [
        ("sneesnoo", "colour", False),
        ("nibbler", "level", "tough"),
        ("ecology", "sound", False),
        ("slam", "opponent", "ace-of-spades"),
    ],
)
def test_settings_hold(released, run, game, key, value):
    assert printed(run("settings", game, "--json"))[key] == value


def test_preferences_hold(released):
    stored = stored_preferences().load()
    assert (stored.name, stored.volume, stored.controls) == ("Zoë", 40, {"nibbler_left": ("j",)})


@pytest.mark.parametrize(
    "command",
    [
        "sim slam --max-ticks 500",  # the user's own opponent and table, from the settings
        "sim slam --max-ticks 500 --set opponent=ह-न-द",
        "sim nibbler --max-ticks 500 --set mode=journey --set stage=my-stage",
        "sim sneesnoo --max-ticks 500 --bot human:grandad",
        "ecology run my-pond --ticks 500",
    ],
)
def test_the_users_own_files_play(released, run, command):
    assert printed(run(*command.split(), "--json"))["ticks"] == 500


@pytest.mark.parametrize(
    ("world", "checksum"),
    [("cycles.world", "7bbc9b26ea13f5e2"), ("home/ecology/recent/balanced.world", "351015bed9598c1b")],
)
def test_a_world_goes_on_as_it_would_have(released, run, world, checksum):
    assert printed(run("ecology", "run", released / world, "--ticks", 300, "--json"))["checksum"] == checksum


def test_a_contest_keeps_its_standings(released, run):
    done = run("sneesnoo", "contest", "check", released / "home/sneesnoo/contests/club.toml", "--json")
    assert [(row["name"], row["total"]) for row in printed(done)["standings"]] == [("Ana", 20), ("Zoë", 0)]


def test_a_network_match_verifies(released, run):
    assert run("replay", "verify", released / "home/slam/network/match.replay").returncode == 0
