"""The ladder of ranks, from a first game to the ending."""

import pytest

from coverdisk.games.sneesnoo.content.ranks import RANKS, rank_after, rank_of
from coverdisk.games.sneesnoo.content.traits import PLAYERS, Traits, bot_name
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.study.games import simulate
from coverdisk.games.sneesnoo.window.screens.ending import Ending
from coverdisk.games.sneesnoo.window.screens.report import in_words
from coverdisk.store import scores
from rigs.sneesnoo.scenes import finish, home_menu


@pytest.mark.parametrize("rank", RANKS, ids=lambda rank: rank.preset)
def test_a_ranks_ghost_scores_exactly_its_mark_whatever_files_the_user_has(rank):
    PLAYERS.save(rank.preset, Traits(slips=1))
    games = [simulate(bot_name(rank.ghost), seed, Options()).match for seed in rank.seeds]
    assert {(match.outcome, match.score) for match in games} == {("time", rank.mark)}


def test_the_ladder_climbs_from_novice_to_the_record_and_a_mark_need_only_be_equalled():
    assert [rank.mark for rank in RANKS] == sorted({rank.mark for rank in RANKS})
    assert (rank_of(4), rank_after(4).title) == (None, "Novice")
    assert (rank_of(24.5).title, rank_of(25).title, rank_after(25)) == ("Skilled", "Champion", None)


def test_a_player_who_keeps_up_with_each_ghost_climbs_to_the_ending(driver):
    home_menu(driver, seconds=30)  # a race for a rank has the standard rules, whatever the options
    driver.press("g")
    driver.choose("Start")
    for rank in RANKS:
        race = driver.top
        assert race.raced == rank
        race.ghost.autoplay(12_000)
        finish(driver, bot_name(rank.ghost))
        assert race.verdict()[0].endswith(f"{rank.mark:.2f}. New rank: {rank.title}!")
        driver.press("g")
    assert isinstance(driver.top, Ending)
    assert driver.top.headline == "You have equalled the record of 1987"
    assert "It took 6 full expeditions and 154 snakes." in [line[0] for line in driver.top.lines]
    driver.press("space")
    assert isinstance(driver.top, Ending)  # a finger still tapping does not skip it
    driver.wait(7)
    driver.press("space")
    driver.frame()
    driver.choose("Play again")
    finish(driver, "expert")
    assert "New rank" not in driver.top.title
    driver.choose("Quit", "See your ending")
    assert "broken" in driver.top.headline


def test_each_player_and_each_device_has_a_ladder_of_its_own(driver):
    scores.add(simulate("human:casual", RANKS[2].seeds[0], Options()).match, "Ana")
    scores.add(simulate("expert", 1, Options(practice=True)).match, "Ana")
    home_menu(driver)
    assert "Race the Novice ghost" in driver.labels
    driver.choose("Options", "Who is playing", "Ana")
    driver.press("escape")
    assert (driver.top.best.score, "Race the Operator ghost" in driver.labels) == (10.5, True)
    driver.choose("Options", "Mouse game")
    driver.press("escape")
    assert "Race the Novice ghost" in driver.labels


@pytest.mark.parametrize(
    ("bot", "options", "words"),
    [
        ("human:casual", {}, "Kept 21 snakes, good for Casual"),
        ("idle", {"mouse": True}, "Kept 0 snakes when time ran out (mouse)"),
        ("idle", {"practice": True, "delay": 70}, "Kept 0 snakes in practice at DELAY 70"),
        ("idle", {"seconds": 9}, "Kept 0 snakes in 9 s, unranked"),
        ("human:caution=-0.6,fear=0", {"snoo_share": 1}, "Felled by Snoo's fifth bite after"),
    ],
)
def test_a_stored_game_is_told_in_words(bot, options, words):
    entry = scores.add(simulate(bot, RANKS[2].seeds[0], Options(**options)).match, "Ana")
    assert in_words(entry, scores.replay(entry)).startswith(words)
