"""The screens below the seven: practice, rivals, skill and contests."""

import re
import time

import pygame

from coverdisk.core.replay import Replay
from coverdisk.games.sneesnoo.content.traits import traits_of
from coverdisk.games.sneesnoo.contests import terms
from coverdisk.games.sneesnoo.game import GAME
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.study.games import simulate
from coverdisk.store import replays, scores
from coverdisk.store.settings import settings_of
from rigs.sneesnoo.scenes import count_down, finish, home_menu, start, wait


def answer(driver, label, text):
    driver.choose(label)
    driver.type(text)
    driver.press("return")


def save_as(driver, label, path):
    driver.choose(label)
    answer(driver, "Type a name", str(path))


def drop(driver, path):
    driver.post(pygame.DROPFILE, file=str(path))
    driver.frame()


def test_each_game_ends_with_its_haul_the_rating_the_ladder_advice_and_its_charts(driver):
    match = start(driver)
    finish(driver)
    words, ladder, *advice, charts = (row.label for row in driver.top.list.rows if not row.focusable)
    snees, snoos, bagged = map(
        int, re.match(r"You caught (\d+) Snee and (\d+) Snoo .*: (\d+) bagged", words).groups()
    )
    assert snees + 4 * snoos == bagged == match.details["bagged"]
    assert f"Skill rating: {match.details['settled_delay']}" in words
    assert (ladder, len(advice) in (1, 2)) == (f"Your best: {match.score:.2f}", True)
    assert f"{snees + snoos} catches" in charts


def test_practice_fixes_delay_can_show_the_strike_zone_and_leaves_ordinary_play_ranked(driver):
    home_menu(driver)
    driver.choose("Practice")
    answer(driver, "DELAY", "1000")
    driver.choose("Start", "Start")
    count_down(driver)
    play, beside_the_bag = driver.top, (286, 182, 0)
    shown = driver.picture()[beside_the_bag]
    driver.press("escape")
    driver.choose("Show the strike zone", "Resume")
    assert driver.picture()[beside_the_bag] < shown
    finish(driver)
    assert (play.match.state.delay, scores.top("sneesnoo", "keys")) == (1000, [])
    driver.choose("Play again")
    assert driver.top.match.options.practice
    assert settings_of(GAME).load().standard


def test_a_rival_can_be_reshaped_saved_and_watched_and_stays_off_the_tables(driver):
    home_menu(driver)
    driver.choose("Rivals")
    driver.press("right")
    answer(driver, "Reaction delay", "90")
    answer(driver, "Save as", "Flash")
    assert traits_of("flash") == traits_of("operator,delay=90")
    driver.choose("Watch")
    play = driver.top
    play.match.autoplay(11_990)
    driver.until(lambda: driver.top is not play)
    assert play.match.checksum == simulate("human:flash", 1, Options()).match.checksum
    assert not scores.recent()


def test_a_ghost_races_on_the_same_snakes_and_leaves_the_players_game_alone(driver):
    home_menu(driver, seconds=5)
    driver.choose("Rivals", "Race", "Start")
    race = driver.top
    driver.until(lambda: driver.top is not race)
    alone, idle = (simulate(bot, 1, Options(seconds=5)).match for bot in ("human:casual", "idle"))
    assert (race.ghost.checksum, race.match.checksum) == (alone.checksum, idle.checksum)
    assert (
        driver.top.title
        == ("The ghost wins" if alone.score else "A dead heat") + f": {alone.score:.2f} to 0.00"
    )


def test_a_player_is_measured_from_their_stored_games(driver, tmp_path):
    scores.add(simulate("human:skilled", 1, Options()).match, "Player")
    home_menu(driver)
    driver.choose("Your skill", "20")
    assert driver.labels[-2].startswith("Accuracy")
    driver.press("escape")
    driver.choose("Measure me")
    driver.until(lambda: time.sleep(0.1) or driver.top.fit)
    assert "Reaction delay" in driver.labels
    save_as(driver, "Export the trace", tmp_path / "trace")
    assert len((tmp_path / "trace.csv").read_text().splitlines()) == 1 + 12_000
    answer(driver, "Save it", "Me")
    assert abs(traits_of("me").delay - 210) <= 25


def test_too_little_play_still_gets_advice_and_is_told_why_it_is_not_measured(driver):
    scores.add(simulate("idle", 1, Options()).match, "Player")
    home_menu(driver)
    driver.choose("Your skill", "Measure me")
    assert "never closed the bag" in driver.labels[0]
    driver.until(lambda: time.sleep(0.1) or "too thin" in driver.labels[1])


def test_measuring_a_folder_takes_only_the_games_of_the_chosen_replays_player(driver, tmp_path):
    for seed, (name, mouse) in enumerate([("Ana", False), ("Ben", False), ("ana", False), ("Ana", True)]):
        match = simulate("human", seed, Options(seconds=5, mouse=mouse)).match
        replays.save(tmp_path / f"{seed}.replay", Replay.of(match, name))
    home_menu(driver)
    driver.choose("Your skill")
    save_as(driver, "Measure replay files", tmp_path / "0.replay")
    assert driver.top.title == "Ana, over 2 games"


def test_a_reshaped_rival_and_a_typed_roster_are_not_dropped_unasked(driver):
    home_menu(driver)
    driver.choose("Rivals")
    answer(driver, "Reaction delay", "90")
    driver.focus("Player")
    driver.press("right", "left", "escape")
    driver.choose("Cancel")
    assert driver.top.player == traits_of("casual,delay=90")
    driver.press("escape")
    driver.choose("Leave", "Contests", "New local")
    answer(driver, "Add a player", "Ana")
    driver.press("escape")
    assert driver.top.title == "Leave without beginning?"


def test_many_entries_are_judged_over_several_frames(driver, tmp_path, monkeypatch):
    monkeypatch.setattr("coverdisk.games.sneesnoo.window.screens.contest._FIRST_LOOK", 0)
    terms.create(path := tmp_path / "open.toml", terms.draw_up("Open", 1, Options(seconds=1), 5))
    for name in ("Ana", "Ben"):
        match = GAME.new(Options(seconds=1), 5)
        wait(match, 1000)
        replays.save(terms.entries_folder(path) / f"{name}.replay", Replay.of(match, name))
    home_menu(driver)
    drop(driver, path)
    driver.until(lambda: driver.labels[-2:] == ["Ana", "Ben"])


def test_a_local_contest_takes_turns_on_the_same_snakes_and_survives_quitting(driver):
    home_menu(driver)
    driver.choose("Contests", "New local")
    for label, text in (("Rounds", "1"), ("Prize", "10"), ("Add a player", "Ana"), ("Add a player", "Zoë")):
        answer(driver, label, text)
    driver.choose("Begin", "Ana plays round 1", "Start")
    first = driver.top.match
    finish(driver, "human:skilled")
    driver.app.quit()

    home_menu(driver)
    driver.choose("Contests", "Local contest", "Zoë plays round 1", "Start")
    assert driver.top.match.seed == first.seed
    finish(driver, "expert")
    driver.choose("Standings")
    assert "over" in driver.labels[0]
    assert [(each.name, each.prize) for each in driver.top.results.standings] == [("Zoë", 5), ("Ana", 3)]


def test_a_postal_contest_runs_from_its_file_to_its_final_with_no_command_line(driver, tmp_path):
    home_menu(driver)
    driver.choose("Contests", "New contest by post", "Begin", "Organise")
    save_as(driver, "Export the contest file", tmp_path / "open")
    driver.press("escape", "escape", "escape")

    drop(driver, tmp_path / "open.toml")
    answer(driver, "Enter the contest", "Ana")
    driver.choose("Play round 1", "Start")
    finish(driver, "expert")
    save_as(driver, "Export your best", tmp_path / "ana")
    assert replays.load(tmp_path / "ana.replay").name == "Ana"
    driver.choose("Standings")

    replays.save(tmp_path / "late.replay", Replay.of(simulate("idle", 5, Options()).match, "Eve"))
    drop(driver, tmp_path / "late.replay")
    drop(driver, tmp_path / "late.replay")
    assert "Rejected: 1" in driver.labels
    assert driver.labels[-1].startswith("late.replay: wrong seed")
    driver.choose("Organise")
    save_as(driver, "Export a page", tmp_path / "open")
    assert "<td>Ana</td>" in (tmp_path / "open.html").read_text("utf-8")
    driver.choose("Set up a final", "Begin")
    assert driver.labels[0] == "Ana plays round 1"
    assert len(list(terms.local_folder().glob("*.toml"))) == 2


def test_a_contest_is_deleted_with_its_entries_only_after_a_confirmation(driver):
    home_menu(driver)
    driver.app.prefer({"name": "Ana"})
    driver.choose("Contests", "New contest by post", "Begin", "Play round 1", "Start")
    finish(driver)
    driver.choose("Standings", "Organise", "Delete the contest", "Cancel")
    assert len(list(terms.local_folder().rglob("*.*"))) == 2
    driver.choose("Organise", "Delete the contest", "Delete it")
    assert not list(terms.local_folder().iterdir())
