from datetime import date

import numpy as np
import pytest

import coverdisk
from coverdisk.core.errors import InputError
from coverdisk.core.replay import Replay
from coverdisk.games.nibbler.content import stages
from coverdisk.games.nibbler.game import GAME
from coverdisk.games.nibbler.options import Options
from coverdisk.games.nibbler.rules import shapes
from coverdisk.games.nibbler.rules.constants import (
    ARRIVED,
    ARRIVING_TIME,
    CHEERING_TIME,
    CLEARED,
    CRASHED,
    MISSED,
    REFUSED,
    REVIVED,
    SAFE_TIME,
    SHORE,
    SINKING_TIME,
    SLOWED,
)
from tests.games.nibbler.playing import POND, STILL, drop, feed, hold, journey, new, speed

LEVELS = {
    "easy": (50, 50, 8, 20, 14),
    "medium": (60, 60, 16, 35, 24),
    "tough": (80, 80, 28, 60, 36),
    "frustrating": (100, 100, 38, 90, 46),
}


@pytest.mark.parametrize(("level", "rates"), LEVELS.items())
def test_each_level_has_its_five_rates(level, rates):
    across, down, snake, rock, plus = rates
    match = new(level=level)
    assert speed(match) == (0, snake)
    assert speed(match, across=100) == (across, snake)
    assert speed(match, across=-100) == (-across, snake)
    assert speed(match, down=100) == (0, snake + down)
    assert speed(match, down=-100) == (0, snake - down)
    hold(match, 5)
    before = match.snapshot()
    match.step()
    assert (match.state.hazards[0].y - before.hazards[0].y) * 60 == pytest.approx(rock)
    assert (match.state.plus.y - before.plus.y) * 60 == pytest.approx(plus)


def test_custom_sets_six_values():
    match = new(
        level="custom", difficulty=3, x_rate=30, y_rate=90, snake_drift=6, rock_drift=12, plus_drift=3
    )
    assert speed(match, across=100, down=100, precise=1) == (30, 96)
    assert (match.tuning.rock_drift * 60, match.tuning.plus_drift * 60) == pytest.approx((12, 3))


def test_a_stick_gives_any_speed_and_diagonals():
    assert speed(new(), across=25, down=-50) == (15, 16 - 30)


def test_precision_halves_his_speed_and_not_the_current():
    match = new()
    assert speed(match, across=100, down=100, precise=1) == (30, 16 + 30)
    assert speed(match, across=100, down=100) == (60, 16 + 60)


def test_precision_pressed_before_an_arrow_slows_that_stroke_alone():
    match = new()
    match.step(precise=1)
    hold(match, 5)
    assert match.state.nibbles.slow
    assert all(speed(match, across=100) == (30, 16) for _ in range(5))
    match.step()
    assert speed(match, across=100) == (60, 16)


def test_a_second_tap_takes_precision_back():
    match = new()
    for precise in (1, 0, 1, 0):
        match.step(precise=precise)
    assert speed(match, across=100) == (60, 16)


@pytest.mark.parametrize(("number", "level"), list(enumerate(LEVELS, 1)))
def test_difficulty_three_and_only_three_turns_precision_off(number, level):
    for match in (new(level=level), new(level="custom", difficulty=number)):
        assert match.step(precise=1) == (REFUSED if number == 3 else SLOWED)
        assert match.state.nibbles.slow == (number != 3)


@pytest.mark.parametrize(
    ("move", "outcome"),
    [
        ({"down": 100}, "waterfall"),
        ({"down": -100}, "top"),
        ({"across": 100}, "shore"),
        ({"across": -100}, "shore"),
    ],
)
def test_the_edges_of_the_water_end_the_game(move, outcome):
    match = new(**STILL)
    hold(match, 120, **move)
    assert match.outcome == outcome


def test_the_rock_ends_the_game():
    match = new()
    match.step()
    match.state.hazards[0].radius = 6
    assert drop(match.state.hazards[0], match) & CRASHED
    assert match.outcome == "rock"


def test_left_alone_he_goes_over_the_waterfall():
    match = new(level="custom", rock_drift=0)
    hold(match, 300)
    assert match.outcome == "waterfall"


def test_a_classic_plus_is_always_one_point_and_comes_again_from_upriver():
    match = new(**STILL)
    assert [feed(match) for _ in range(30)] == [1] * 30
    assert match.state.plus.y < 0
    assert match.state.lives == 1


def test_what_goes_over_the_fall_comes_again_from_upriver():
    match = new()
    match.state.plus.y = 100
    assert match.step() & MISSED
    match.state.hazards[0].y = 100
    hold(match, 5)
    assert match.state.plus.y < 0
    assert match.state.hazards[0].y < 0
    assert match.score == 0


@pytest.mark.parametrize("rates", [{"snake_drift": 61}, {"plus_drift": 0}, {"x_rate": 0}])
def test_unwinnable_rates_are_allowed_with_a_warning(rates):
    match = new(level="custom", **rates)
    hold(match, 60)
    assert match.options.warning
    assert Options(level="custom").warning is None


def test_a_journey_has_three_lives_and_the_last_crash_names_the_ending():
    match = journey()
    for lives in (2, 1, 0):
        while not match.step(down=-100) & CRASHED:
            pass
        assert match.state.lives == lives
    assert match.outcome == "top"


def test_nothing_hurts_in_the_safe_time_after_a_crash():
    match = journey(POND | {"rocks": 1})
    hold(match, 20)
    drop(match.state.hazards[0], match)
    assert hold(match, SINKING_TIME) & REVIVED
    assert not hold(match, SAFE_TIME - 1, across=100) & CRASHED
    assert match.state.nibbles.x < 140
    assert hold(match, 30, across=100) & CRASHED


def test_the_safe_time_never_ends_inside_a_rock():
    match = journey(POND | {"rocks": 1})
    hold(match, 20)
    match.state.safe_left = 1
    drop(match.state.hazards[0], match)
    assert not hold(match, 100) & CRASHED


def test_a_run_raises_the_worth_of_a_plus_until_one_is_missed():
    match = journey()
    assert [feed(match) for _ in range(22)] == [1] * 4 + [2] * 4 + [3] * 4 + [4] * 4 + [5] * 6
    match.state.plus.y = 100
    match.step()
    assert feed(match) == 1


def test_every_twelfth_plus_of_a_run_is_a_life_up_to_five():
    match = journey()
    hearts = []
    for number in range(1, 41):
        hearts += [number] * int(match.state.plus.outline == shapes.HEART)
        feed(match)
    assert hearts == [12, 24]
    assert match.state.lives == 5


def test_the_goal_leads_to_the_next_stage_and_the_last_one_finishes():
    match = journey(POND | {"goal": 2}, POND | {"goal": 1})
    feed(match)
    assert drop(match.state.plus, match) & CLEARED
    assert hold(match, CHEERING_TIME + ARRIVING_TIME) & ARRIVED
    assert (match.state.stage, match.state.tally.pluses) == (1, 0)
    feed(match)
    hold(match, CHEERING_TIME)
    assert (match.outcome, match.details["stages_cleared"]) == ("finished", 2)


def test_the_current_is_faster_in_midstream_and_in_rapids():
    def drift(x, y, **stage):
        match = journey(POND | stage, snake_drift=20)
        match.state.nibbles.x, match.state.nibbles.y = x, y
        return speed(match)

    assert drift(80, 50, midstream=0.5) == (0, 30)
    assert drift(53, 50, midstream=0.5) == (0, 25)
    rapids = [{"top": 20, "bottom": 45, "boost": 1}]
    assert drift(80, 30, rapids=rapids) == (0, 40)
    assert drift(80, 50, rapids=rapids) == (0, 20)


def test_a_clockwise_eddy_pushes_him_right_above_its_eye():
    match = journey(POND | {"eddies": [{"x": 80, "y": 64, "radius": 16, "spin": 1}]})
    match.step()
    assert match.state.nibbles.x > 80


def test_an_island_is_shore():
    match = journey(POND | {"islands": [{"y": 30}]})
    assert hold(match, 30, down=-100) & CRASHED
    assert match.state.cause == SHORE


@pytest.mark.parametrize(
    ("options", "board"),
    [
        ({"level": "tough"}, "tough"),
        ({"level": "custom"}, None),
        ({"mode": "endless"}, "endless medium"),
        ({"mode": "journey", "level": "easy"}, "journey easy"),
        ({"mode": "journey", "stage": "2"}, None),
        ({"mode": "journey", "clear_water": False}, None),
        ({"mode": "endless", "day": "2030-01-31"}, "river of 2030-01-31 medium"),
    ],
)
def test_each_level_has_a_table_and_custom_has_none(options, board):
    assert GAME.board(new(**options)) == board


def test_a_replay_holds_the_stage_and_not_its_name():
    path = stages.SHELF.save("Mine", stages.Stage("Mine", goal=3, rocks=4))
    match = GAME.new(Options(mode="journey", stage="mine"), 5, ["human"])
    match.autoplay(5000)
    path.unlink()
    assert Replay.decode(Replay.of(match).encode()).verify(GAME).outcome == "finished"


@pytest.mark.parametrize("mode", ["classic", "journey", "endless"])
def test_the_expert_outscores_flailing(mode):
    def score(bot, seed):
        match = GAME.new(Options(mode=mode), seed, [bot])
        match.autoplay(3600)
        return match.score

    assert min(score("expert", seed) for seed in range(5)) > 3 + np.mean(
        [score("random", s) for s in range(5)]
    )


def test_a_journey_lists_the_stars_of_each_stage_cleared():
    match = journey(*[POND | {"goal": 1}] * 4)
    assert match.details["stars"] == []
    for crashes, missed in ((0, 0), (1, 0), (2, 3)):
        match.state.tally.crashes, match.state.tally.missed = crashes, missed
        feed(match)
        assert len(match.details["stars"]) == match.details["stages_cleared"]
        hold(match, CHEERING_TIME + ARRIVING_TIME)
    assert match.summary()["stars"] == [3, 2, 1]
    assert "stars" not in new(mode="endless").summary()


def test_a_days_river_is_the_endless_river_of_its_date_whatever_the_seed():
    def swum(seed, **options):
        match = coverdisk.new("nibbler", seed, mode="endless", **options)
        hold(match, 100)
        return match.checksum

    assert swum(1, day="2030-01-31") == swum(2, day="20300131") == swum(20300131) != swum(1, day="2030-02-01")
    assert Replay.of(new(mode="endless", day="Today")).options["day"] == date.today().isoformat()
    with pytest.raises(InputError, match="day must be today or a date"):
        new(mode="endless", day="31/1/2030")
