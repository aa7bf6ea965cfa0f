import json
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import coverdisk
from coverdisk.games.slam import tournament
from coverdisk.games.slam.content.ladder import CHAMPION
from coverdisk.games.slam.content.moods import mood_after
from coverdisk.games.slam.content.personality import OPPONENTS, classic
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.options import Options
from coverdisk.games.slam.rules.constants import HIT
from rigs.slam.trials import (
    PLAIN,
    against_parked,
    attacks_a_minute,
    frames_of,
    goals_against,
    named,
    win_rate,
)


@pytest.mark.parametrize("option", ["opp_quickness", "opp_aggression"])
def test_quickness_and_aggression_run_from_1_to_100(option):
    for value in (1, 100):
        assert getattr(coverdisk.new("slam", **{option: value}).options.opponent, option[4:]) == value
    for value in (0, 101):
        with pytest.raises(coverdisk.InputError, match="from 1 to 100"):
            coverdisk.new("slam", **{option: value})


def test_more_quickness_wins_more():
    assert win_rate(classic(70, 50), classic(50, 50), 20) > 0.65


def test_more_aggression_attacks_more():
    rates = [attacks_a_minute(frames_of(classic(50, level), classic(50, 50), 1)) for level in (10, 50, 90)]
    assert rates[0] < rates[1] < rates[2]


def test_a_liking_for_bank_shots_and_depth_can_be_seen():
    def slant(banks):
        frames = frames_of(named("sly-sylvia", banks=banks), "idle", 1)
        shots = frames["puck"][(frames["events"] == HIT) & (frames["paddles"]["vy"][:, 0] > 2)]
        return np.median(abs(shots["vx"] / shots["vy"]))

    def depth(level):
        return np.median(frames_of(named("classic", depth=level), named("classic"), 1)["paddles"]["y"][:, 0])

    assert slant(100) > 2 * slant(0)
    assert depth(100) < depth(1) - 0.2


def test_a_patient_opponent_waits_longer_to_serve():
    def first_touch(patience):
        return np.argmax(frames_of(*[named("classic", patience=patience)] * 2, 1)["events"] & HIT)

    assert first_touch(100) > first_touch(1) + 60


@pytest.mark.parametrize("name", ["classic", *OPPONENTS.paths()])
@pytest.mark.parametrize("park", [(5000, 1), (5000, 2000)])
def test_every_opponent_finishes_against_a_parked_paddle(name, park):
    assert against_parked(name, *park).outcome is not None


def test_few_of_the_goals_that_killer_charlie_concedes_are_his_own():
    rivals = ("hasty-hana", "sly-sylvia", CHAMPION)
    games = [frames_of(named(CHAMPION), named(name), seed) for name in rivals for seed in range(50)]
    conceded, _, own = sum(map(goals_against, games))
    assert own < 0.05 * conceded


@pytest.mark.parametrize("bot", ["opponent", "learner"])
@pytest.mark.parametrize("reaction", [100, 200, 390])
def test_an_opponent_answers_nothing_sooner_than_its_reaction_time(bot, reaction):
    def moves(start, shoot):
        match = GAME.new(Options(opponent=named("killer-charlie", reaction=reaction)), 1, [None, bot])
        match.state.puck.y = -0.5
        for tick in range(start + 70):
            if tick == start and shoot:
                match.state.puck.vx, match.state.puck.vy = 0.1, 1.5
            match.step()
        return match.log[start:, 1]

    for start in range(60, 66):
        answered = np.flatnonzero((moves(start, True) != moves(start, False)).any(axis=1))[0]
        assert round(reaction * 0.12) <= answered < round(reaction * 0.12) + 6


@given(st.integers(0, 200), st.binary(max_size=3) | st.sampled_from([b"0", b"9", b"99", b"-"]))
def test_a_damaged_opponent_file_is_refused_or_can_be_played(tmp_path, place, damage):
    path, data = tmp_path / "rival.toml", OPPONENTS.find("banker-bill").read_bytes()
    path.write_bytes(data[:place] + damage + data[place + 1 :])
    with suppress(coverdisk.InputError):
        match = GAME.new(Options(opponent=str(path)), 1, ["expert"])
        match.autoplay(1000)
        assert match.ticks == 1000


@pytest.mark.parametrize(
    ("won", "band", "mood"),
    [
        (False, (0, 2), "taunting"),
        (False, (3, 8), "gloating"),
        (False, (9, 10), "relieved"),
        (True, (9, 10), "close"),
        (True, (6, 8), "congratulating"),
        (True, (3, 5), "pained"),
        (True, (0, 2), "defiant"),
    ],
)
def test_the_final_score_picks_one_of_seven_messages(won, band, mood):
    for loser in range(band[0], band[1] + 1):
        for score in ((11, loser), (101, 10 * loser)):
            assert mood_after(*(score if won else score[::-1])).name == mood


def test_the_bands_scale_to_short_games():
    assert [mood_after(loser, 3).name for loser in range(3)] == ["taunting", "gloating", "relieved"]
    assert mood_after(1, 0).name == "defiant"


def test_three_wins_in_four_is_191_elo_points_and_more_games_are_surer():
    def rated(games):
        return tournament.rate(2, [(tournament.Fixture(PLAIN, (0, 1), ("", ""), range(games)), 0.75 * games)])

    (first, second), (surer, _) = rated(400), rated(1600)
    assert first.rating - second.rating == pytest.approx(400 * np.log10(3), rel=0.01)
    assert first.error == pytest.approx(400 / np.log(10) / np.sqrt(400 * 3 / 16) / 2, rel=0.01)
    assert surer.error == pytest.approx(first.error / 2, rel=0.01)


def test_a_tournament_ranks_its_players_with_finite_ratings(run):
    result = run(
        "slam", "tournament", "nerdy-ernie", "Killer Charlie", "--bot", "idle", "--games", 4, "--json"
    )
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(row["name"], row["wins"]) for row in rows] == [
        ("Killer Charlie", 8),
        ("Nerdy Ernie", 4),
        ("idle", 0),
    ]
    assert all(0 < row["error"] < 1000 for row in rows)
    assert run("slam", "tournament", "nerdy-ernie").returncode == 2


def test_two_options_give_the_opponent_of_the_first_release():
    match = GAME.new(Options(varied_serve=False, bracing=False), 1, ["random"])
    match.autoplay(100_000)
    assert match.checksum == "bc502d4f34c336a8"
