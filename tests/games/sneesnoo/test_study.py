"""Measuring a player: the fit, the trace, the report and the rating."""

import csv
import json

import numpy as np
import pytest

from coverdisk.core.errors import CheckError
from coverdisk.core.replay import Replay
from coverdisk.games.sneesnoo.content.traits import traits_of
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.saves import progress
from coverdisk.games.sneesnoo.study import fitting
from coverdisk.games.sneesnoo.study.games import TracedGame, simulate
from coverdisk.games.sneesnoo.study.report import Report
from coverdisk.games.sneesnoo.study.response import FREQUENCIES, manuals_response, response_of
from coverdisk.store import replays, scores
from rigs.sneesnoo.scenes import new, wait
from rigs.sneesnoo.strangers import strangers_game

HIDDEN = "human:delay=240,lag=500,gain=1.2,taps=4,anticipation=0.5,noise=0.12,slips=0.04,caution=0.6"


def games(bot, count=5, **options):
    return [simulate(bot, seed, Options(**options)) for seed in range(count)]


def record(folder, played):
    for number, game in enumerate(played):
        replays.save(folder / f"{number}.replay", Replay.of(game.match))
    return sorted(folder.glob("*.replay"))


def test_fit_recovers_hidden_traits_and_saves_a_plot_a_trace_and_a_bot(run, tmp_path):
    played = games(HIDDEN)
    plot, trace = tmp_path / "response.svg", tmp_path / "trace.csv"
    done = run(
        "sneesnoo",
        "fit",
        *record(tmp_path, played),
        "--json",
        "--plot",
        plot,
        "--csv",
        trace,
        "--save-bot",
        "Me",
    )
    found = json.loads(done.stdout)["estimates"]
    truths = {
        "delay": (240, 25),
        "taps": (4, 0.4),
        "lag": (500, 60),
        "gain": (1.2, 0.1),
        "anticipation": (0.5, 0.05),
    }
    for key, (truth, tolerance) in truths.items():
        assert truth - 2 * tolerance < found[key]["low"] < found[key]["high"] < truth + 2 * tolerance
        assert found[key]["value"] == pytest.approx(truth, abs=tolerance)
    assert "1987 model" in plot.read_text()

    rows = list(csv.DictReader(trace.read_text().splitlines()))
    assert len(rows) == sum(game.match.ticks for game in played)
    assert (rows[0]["bag_x"], rows[0]["bag_y"], rows[0]["delay"]) == ("38.5", "10.5", "100")
    worths = (4 if row["snake"] == "snoo" else 1 for row in rows if row["result"] == "catch")
    assert sum(worths) == sum(game.match.details["bagged"] for game in played)

    theirs, mimics = (np.mean([game.match.score for game in games(bot, 60)]) for bot in (HIDDEN, "human:me"))
    assert mimics == pytest.approx(theirs, rel=0.15)


def test_fit_measures_a_player_who_is_built_differently():
    found = fitting.fit([strangers_game(200, 4.5, seed) for seed in range(3)])
    assert found.estimates["delay"].value == pytest.approx(200, abs=25)
    assert found.estimates["taps"].value == pytest.approx(4.5, rel=0.1)


def test_fit_claims_no_traits_for_a_player_with_no_skill(run, tmp_path, caplog):
    done = run("sneesnoo", "fit", *record(tmp_path, games("random", 1)), "--save-bot", tmp_path / "r.toml")
    assert "Tapping rate" in done.stdout
    assert "Reaction delay" not in done.stdout
    assert "do not follow the snake" in caplog.text
    assert traits_of(str(tmp_path / "r.toml")).slips == 1


@pytest.mark.parametrize(("bot", "seconds"), [("idle", 120), ("human", 10)])
def test_fit_says_when_the_data_is_too_thin(bot, seconds):
    with pytest.raises(CheckError, match="too thin"):
        fitting.fit(games(bot, 1, seconds=seconds))


def test_fit_marks_a_trait_that_the_games_leave_open():
    found = fitting.fit(games("human:anticipation=1", 1, seconds=60))  # such a player's lag never shows
    assert [key for key, estimate in found.estimates.items() if estimate.vague] == ["lag"]
    assert "too thin" in found.remark()


def test_two_arrows_a_moment_apart_count_as_one_tap():
    match = new()
    for way in [1, -1] * 60:
        for move in ({"across": way}, {"down": way}):
            match.step(**move)
            wait(match, 10)
        wait(match, 210)
    assert fitting.fit([TracedGame(match)]).estimates["taps"].value == 4


def test_tapping_faster_than_any_bot_is_still_measured():
    match = new()
    for way in [1, -1] * 100:
        match.step(across=way)
        match.step()
    found = fitting.fit([TracedGame(match)])
    assert (found.estimates["taps"].value, found.bot.taps) == (50, 20)


def test_fit_refuses_a_mouse_game_and_counts_a_copy_once(run, tmp_path):
    (path,) = record(tmp_path, games("human", 1, mouse=True))
    done = run("sneesnoo", "fit", path)
    assert (done.returncode, "0.replay: this is a mouse game" in done.stderr) == (2, True)
    (path,) = record(tmp_path, games("human", 1, seconds=20))
    assert "too thin" in run("sneesnoo", "fit", *[path] * 5, tmp_path).stderr


def test_the_1987_models_response_is_a_delay_of_170_ms_and_a_lag_of_630():
    _, gains, phases = manuals_response()
    turn = 2 * np.pi * FREQUENCIES
    assert gains == pytest.approx(1 / np.hypot(1, 0.63 * turn))
    assert phases == pytest.approx(-np.degrees(0.17 * turn + np.arctan(0.63 * turn)))


def test_the_operators_measured_response_follows_the_model_and_anticipation_beats_it():
    model = manuals_response()
    operator, champion = (response_of(games(f"human:{preset}", 20)) for preset in ("operator", "champion"))
    tracked = slice(np.searchsorted(FREQUENCIES, 0.6))
    assert operator.gains[tracked] == pytest.approx(model.gains[tracked], abs=0.15)
    assert operator.phases[tracked] == pytest.approx(model.phases[tracked], abs=15)
    assert all(np.array(champion.phases) > np.array(model.phases) + 25)


def test_the_report_places_each_closing_and_follows_delay(run, tmp_path):
    (game,) = games("human:novice,fear=1", 1)
    report, details = Report.of(game), game.match.details
    catches = [each for each in report.closings if each.result == "catch"]
    assert sum(4 if each.venomous else 1 for each in catches) == details["bagged"]
    assert sum(each.venomous for each in report.closings if each.result == "bite") == details["venom_bites"]
    assert report.accuracy == len(catches) / len(report.closings) < 1
    for each in catches:
        bag = game.trace[round(each.second * 100)].bag
        assert (0 <= each.x - bag.x < 6, 0 <= each.y - bag.y < 4) == (True, True)
    assert (report.delays[0], report.delays[-1][0]) == ((0, 100), 119.99)
    (path,) = record(tmp_path, [game])
    assert report.summary() in run("sneesnoo", "report", path).stdout
    assert json.loads(run("sneesnoo", "report", path, "--json").stdout)["accuracy"] == report.accuracy


def test_the_rating_is_the_median_settled_delay_of_a_players_latest_five_ranked_games(run):
    played = [*games("human:cautious-novice", 4), *games("human:champion", 3)]
    for game in [*played, *games("expert", 1, practice=True)]:
        scores.add(game.match, "Ana")
    scores.add(played[0].match, "Ben")
    delays = [game.match.details["settled_delay"] for game in played]
    ben, ana = json.loads(run("sneesnoo", "ratings", "--json").stdout)
    assert (ana["settled_delays"], ana["rating"], ben["rating"]) == (delays, max(delays[-3:]), delays[0])
    assert "novice" in run("sneesnoo", "ratings").stdout


def test_grades_follow_the_manuals_landmarks():
    assert [*map(progress.grade, (60, 61, 80, 81, 240))] == [
        "one of the few",
        "champion",
        "champion",
        "skilled",
        "novice",
    ]
