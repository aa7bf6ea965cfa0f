"""Measuring a player: the fit, the trace, the report and the rating."""

import csv
import json

import numpy as np
import pytest

from coverdisk.core.errors import CheckError, InputError
from coverdisk.core.replay import Replay
from coverdisk.games.sneesnoo.content.traits import traits_of
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.study import fitting
from coverdisk.games.sneesnoo.study.games import TracedGame, load, replays_in, simulate
from coverdisk.games.sneesnoo.study.report import Report
from coverdisk.games.sneesnoo.study.response import FREQUENCIES, manuals_response, response_of
from coverdisk.store import replays, scores
from rigs.sneesnoo.scenes import new, wait
from rigs.sneesnoo.strangers import BLIND_STYLES, blind_game, game_with_gain, strangers_game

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


def test_fit_counts_a_copy_once(run, tmp_path):
    (game,) = games("human", 1, seconds=20)
    done = run("sneesnoo", "fit", *record(tmp_path, [game] * 5), tmp_path)
    assert (done.returncode, "too thin" in done.stderr) == (1, True)


@pytest.mark.parametrize("style", BLIND_STYLES)
def test_a_player_who_does_not_look_at_the_snake_does_not_track(style):
    found = fitting.fit(blind_game(style, seed) for seed in range(2))
    assert (found.tracks, list(found.estimates), list(found.responses)) == (False, ["taps"], ["1987 model"])
    assert found.estimates["taps"].value == pytest.approx(4, rel=0.1)


def test_a_gain_beyond_the_models_range_is_not_given_as_sure():
    found = fitting.fit(game_with_gain(6, seed=1))
    assert found.estimates["gain"][3:] == (True, "high")
    assert {row[0]: row[1] for row in found.table()}["Gain"] == "unknown"
    assert "beyond what the model can express" in found.remark()


def test_each_named_player_is_fitted_apart_and_one_with_thin_data_holds_up_nobody(run, tmp_path):
    played = {
        "Ana": "human:delay=150",
        "ANA ": "human:delay=150,taps=4.9",
        "Ben": "human:delay=350",
        "Cy": "idle",
    }
    for seed, (name, bot) in enumerate(played.items()):
        replays.save(tmp_path / f"{seed}.replay", Replay.of(simulate(bot, seed, Options()).match, name))
    done = run("sneesnoo", "fit", tmp_path, "--json", "--plot", tmp_path / "both.svg")
    ana, ben = map(json.loads, done.stdout.splitlines())
    assert [(each["player"], each["games"]) for each in (ana, ben)] == [("Ana", 2), ("Ben", 1)]
    assert [each["estimates"]["delay"]["value"] for each in (ana, ben)] == pytest.approx([150, 350], abs=25)
    assert (done.returncode, "Cy: the data is too thin" in done.stderr) == (1, True)
    assert all(name in (tmp_path / "both.svg").read_text() for name in ("Ana", "Ben"))
    assert "choose one with --player" in run("sneesnoo", "fit", tmp_path, "--save-bot", "me").stderr
    assert "did you mean 'ben'" in run("sneesnoo", "fit", tmp_path, "--player", "Benn").stderr
    with pytest.raises(InputError, match="Ana, ANA, Ben, Cy"):
        fitting.fit(map(load, replays_in(str(tmp_path))))


def test_a_mouse_game_has_a_response_and_a_trace_of_the_pointer(run, tmp_path):
    keys = simulate("human:skilled", 1, Options())
    match = new(mouse=True)
    log = match.game.layout.empty(keys.match.ticks, 1)
    log[:, 0, 2] = keys.trace["close"]
    moves = np.flatnonzero(np.diff(keys.bags, axis=0).any(axis=1))
    log[moves, 0, 3:] = keys.bags[moves + 1] - (2.5, 1.5) + 1
    match.run(log)
    done = run(
        "sneesnoo", "fit", *record(tmp_path, [TracedGame(match)]), "--json", "--csv", tmp_path / "t.csv"
    )
    found = json.loads(done.stdout)
    assert (found["tracks"], found["estimates"], found["bot"]) == (True, {}, None)
    assert found["responses"]["Player"]["gains"] == pytest.approx(response_of([keys]).gains, abs=0.02)
    rows = list(csv.DictReader((tmp_path / "t.csv").read_text().splitlines()))
    assert [tick for tick, row in enumerate(rows) if row["pointer_x"]] == moves.tolist()
    assert all(rows[tick]["pointer_y"] == rows[tick + 1]["bag_y"] for tick in moves)


def test_report_takes_many_files_and_its_trace_names_each_player_file_and_seed(run, tmp_path):
    for seed, name in ((7, "Ana"), (8, "=Ben")):
        replays.save(
            tmp_path / f"{seed}.replay", Replay.of(simulate("human", seed, Options(seconds=5)).match, name)
        )
    done = run("sneesnoo", "report", tmp_path, "--json", "--csv", tmp_path / "trace.csv")
    assert [(each["player"], each["seed"]) for each in map(json.loads, done.stdout.splitlines())] == [
        ("Ana", 7),
        ("=Ben", 8),
    ]
    rows = csv.DictReader((tmp_path / "trace.csv").read_text("utf-8-sig").splitlines())
    assert {(row["game"], row["player"], row["file"], row["seed"]) for row in rows} == {
        ("1", "Ana", str(tmp_path / "7.replay"), "7"),
        ("2", "'=Ben", str(tmp_path / "8.replay"), "8"),
    }
    assert "Ana: " in run("sneesnoo", "report", tmp_path).stdout


def test_the_responses_intervals_narrow_with_more_games_and_hold_the_long_run_value():
    played = games("human:skilled", 40)
    one, many = response_of(played[:1]), response_of(played)
    assert all(np.subtract(one.gains_high, one.gains_low) > 2 * np.subtract(many.gains_high, many.gains_low))
    fives = [response_of(played[first : first + 5]) for first in range(0, 40, 5)]
    held = [np.less(each.phases_low, many.phases) & np.less(many.phases, each.phases_high) for each in fives]
    assert 0.75 < np.mean(held) < 1
    assert response_of(games("human", 1, seconds=8)) is None


def test_the_1987_models_response_is_a_delay_of_170_ms_and_a_lag_of_630():
    _, gains, phases, *_ = manuals_response()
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
    assert (ana["best"], ana["rank"]) == (max(game.match.score for game in played), "Champion")
    assert "Champion" in run("sneesnoo", "ratings").stdout
