"""Files as each release wrote them. The expected values are what that release made of them."""

import json
import sqlite3
from itertools import product
from pathlib import Path

import pytest

from coverdisk import InputError, catalogue
from coverdisk.games.ecology.lessons import hand_in, library
from coverdisk.games.ecology.lessons.progress import LessonProgress
from coverdisk.games.ecology.saves import work_file
from coverdisk.games.nibbler.saves import progress
from coverdisk.games.slam.saves import ladder
from coverdisk.shell.preferences import stored_preferences
from coverdisk.store import scores

VERSIONS = sorted(path.name for path in Path(__file__).with_name("released").iterdir())
every_release = pytest.mark.parametrize("version", VERSIONS)
since_0_2 = pytest.mark.parametrize("version", VERSIONS[1:])


def printed(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("version", "expected"),
    [
        ("0.1.0", [19.5, 28.5, 54, 10, 89, 15, 11, 7, 10, -1]),
        ("0.2.0", [19.5, 28.5, 54, 10, 160, 16, 11, 7, -1, -1]),
    ],
)
def test_every_stored_game_is_there_and_verifies(released, expected):
    entries = scores.recent()[::-1]
    assert [entry.score for entry in entries] == expected
    for entry in entries:
        assert scores.replay(entry).verify(catalogue.game(entry.game)).score == entry.score


@every_release
def test_the_scores_open_where_they_cannot_be_written(released, home, monkeypatch):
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
    ("version", "game", "ids"),
    [
        *((version, "sneesnoo", [1, 2]) for version in VERSIONS),
        *((version, "nibbler", [4, 5, 6]) for version in VERSIONS),
        ("0.1.0", "slam", [7, 8, 9]),
        ("0.2.0", "slam", [7, 8]),
    ],
    ids=str,
)
def test_every_ranked_score_is_still_on_a_table(released, run, game, ids):
    assert sorted(row["id"] for row in printed(run("scores", game, "--json"))) == ids


@every_release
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


@every_release
def test_preferences_hold(released):
    stored = stored_preferences().load()
    assert (stored.name, stored.volume, stored.controls) == ("Zoë", 40, {"nibbler_left": ("j",)})


@pytest.mark.parametrize(
    ("version", "command"),
    [
        ("0.1.0", "sim slam --max-ticks 500 --set opponent=ह-न-द"),
        ("0.2.0", "sim slam --max-ticks 500 --set opponent=हिन्दी"),
        *product(
            VERSIONS,
            [
                "sim slam --max-ticks 500",  # the user's own opponent and table, from the settings
                "sim nibbler --max-ticks 500 --set mode=journey --set stage=my-stage",
                "sim sneesnoo --max-ticks 500 --bot human:grandad",
                "ecology run my-pond --ticks 500",
            ],
        ),
    ],
)
def test_the_users_own_files_play(released, run, command):
    assert printed(run(*command.split(), "--json"))["ticks"] == 500


@pytest.mark.parametrize(
    ("version", "world", "checksum"),
    [
        ("0.1.0", "cycles.world", "7bbc9b26ea13f5e2"),
        ("0.2.0", "islands.world", "452fe4ea5139c0af"),
        *((version, "home/ecology/recent/balanced.world", "351015bed9598c1b") for version in VERSIONS),
    ],
)
def test_a_world_goes_on_as_it_would_have(released, run, world, checksum):
    assert printed(run("ecology", "run", released / world, "--ticks", 300, "--json"))["checksum"] == checksum


@every_release
def test_a_contest_keeps_its_standings(released, run):
    done = run("sneesnoo", "contest", "check", released / "home/sneesnoo/contests/club.toml", "--json")
    assert [(row["name"], row["total"]) for row in printed(done)["standings"]] == [("Ana", 20), ("Zoë", 0)]


@every_release
def test_a_network_match_verifies(released, run):
    assert run("replay", "verify", released / "home/slam/network/match.replay").returncode == 0


@since_0_2
def test_stars_and_medals_hold(released):
    climb = ladder.stored_climb().load()
    assert [climb.medal(rung) for rung in climb.open] == ["gold", "silver", "bronze", None]
    assert climb.hint(climb.next)
    assert progress.stored().load().stars == 9


@since_0_2
def test_a_lesson_in_hand_goes_on_with_its_fork_and_its_answers(released, home):
    work = work_file.load(home / "ecology/recent/evolving-fear.world")
    for run in work.runs:
        run.advance(300)
    assert [run.checksum for run in work.runs] == ["9032fa295cb67457", "4caa62f7eb72741e"]
    assert LessonProgress.among(work.notes).answers == {1: "Fear rises"}


@since_0_2
def test_a_teachers_lesson_its_hand_out_and_a_hand_in_open(released):
    assert library.load("my-lesson").for_pupils() == library.load(str(released / "my.lesson"))
    assert hand_in.read(released / "class/zoe.html").name == "Zoë"
