import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import coverdisk
from coverdisk.core.replay import Replay
from coverdisk.games.slam.content.table import TABLES
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.options import Options
from coverdisk.games.slam.rules.constants import BUMPER, FLEW_OFF, GOAL, HIT, POST, RAIL, SERVED, STALLED
from rigs.slam.referee import film, judge


def rally(x, y, vx=0.0, vy=0.0, paddle=(-0.4, -0.5), **options):
    """A match with no bots, the puck as given, and the paddles out of its way."""
    match = GAME.new(Options(**options), 1, [None, None])
    state = match.state
    state.puck.x, state.puck.y, state.puck.vx, state.puck.vy = x, y, vx, vy
    state.paddles[0].x, state.paddles[0].y = paddle
    state.paddles[1].x, state.paddles[1].y = 0.4, 0.5
    return match


def until(match, event, *moves, limit=1000):
    """Play until `event`, and give the number of ticks that took."""
    return next(tick for tick in range(1, limit + 1) if match.step(*moves) & event)


def speed(body):
    return math.hypot(body.vx, body.vy)


def test_a_paddle_goes_to_its_target_at_twelve_metres_a_second_at_most():
    match = rally(0, 0.5, paddle=(-0.4, -0.8))
    match.step(x=9000, y=2000)
    assert match.state.paddles[0].x == pytest.approx(-0.4 + 12 / 120)
    for _ in range(8):
        match.step(x=9000, y=2000)
    assert (match.state.paddles[0].x, match.state.paddles[0].y) == pytest.approx((0.4, -0.8))


def test_each_seat_gives_its_target_as_seen_from_its_own_end_and_stays_in_its_half():
    match = rally(0, 0.5)
    for _ in range(20):
        match.step((7000, 10000), (7000, 10000))
    near, far = match.state.paddles
    assert (near.x, near.y, far.x, far.y) == pytest.approx((0.2, -0.055, -0.2, 0.055))


def test_a_move_of_zeros_leaves_the_paddle_where_it_is():
    match = rally(0, 0.5)
    match.step((0, 0), (0, 0))
    assert (match.state.paddles[0].x, match.state.paddles[0].y) == (-0.4, -0.5)


def test_the_paddles_speed_goes_into_the_shot_up_to_fifteen_metres_a_second():
    shots = []
    for pace in (1.2, 3.6, 12):
        match = rally(0, -0.5, paddle=(0, -0.7), paddle_speed=pace, drag=0)
        until(match, HIT, (5000, 9000))
        shots.append(speed(match.state.puck))
    assert shots == pytest.approx([1.2 * 1.6, 3.6 * 1.6, 15])


@given(pace=st.floats(1, 30), gap=st.floats(0.1, 0.5), offset=st.floats(-0.04, 0.04))
def test_a_fast_puck_never_comes_out_behind_the_paddle(pace, gap, offset):
    match = rally(offset, gap - 0.7, vy=-pace, paddle=(0, -0.7), top_speed=30)
    until(match, HIT)
    assert match.state.puck.y > -0.7
    assert match.state.puck.vy > 0


def test_a_paddle_that_pinches_the_puck_against_a_rail_yields():
    match = rally(0.45, -0.5, paddle=(0.2, -0.5))
    for _ in range(60):
        match.step(x=10000, y=5000)
    assert match.state.puck.x <= 0.46 + 1e-9
    assert match.state.paddles[0].x <= 0.46 - 0.095 + 1e-9


def test_a_puck_that_follows_the_rail_round_a_corner_keeps_going():
    match = rally(0.46, 0.7, vy=15, drag=0)
    for _ in range(4):
        match.step()
    assert match.state.puck.vx < -10


@pytest.mark.parametrize("table", TABLES.paths())
def test_the_seed_varies_the_serve_unless_it_is_fixed(table):
    def spots(**options):
        pucks = (GAME.new(Options(table=table, **options), seed).snapshot().puck for seed in range(200))
        return {(puck.x, puck.y) for puck in pucks}

    assert len(spots(varied_serve=False)) == 2
    assert len(spots()) > 40


def test_a_varied_serve_never_lands_on_the_paddle():
    for seed in range(20):
        match = rally(0, -0.99, vy=-5)
        until(match, GOAL)
        match.state.spot = 2 + seed
        spot = match.tuning.spots[2 + seed]
        match.state.paddles[0].x, match.state.paddles[0].y = spot.x, spot.y
        until(match, SERVED)
        assert math.dist((match.state.puck.x, match.state.puck.y), (spot.x, spot.y)) > 0.095


@pytest.mark.parametrize("table", TABLES.paths())
@pytest.mark.parametrize("rules", [{}, {"top_speed": 30, "paddle_speed": 24}, {"top_speed": 4}])
def test_violent_play_never_loses_the_puck(table, rules):
    faults, pinches = judge(*film(20_000, 7, table=table, **rules))
    assert not faults
    assert pinches["rail"] + pinches["other paddle"] > 0


@pytest.mark.parametrize(
    ("place", "fault"),
    [((0.48, 0), "inside a rail"), ((math.nan, 0), "not a number"), ((0.16, 1), "inside a post")],
)
def test_the_referee_sees_a_planted_fault(place, fault):
    frames, options = film(100, 7)
    frames["wait"][50], frames["puck"]["x"][50], frames["puck"]["y"][50] = 0, *place
    assert judge(frames, options)[0][fault]


@pytest.mark.parametrize("event", [0, RAIL])
def test_the_referee_sees_a_puck_that_went_through_a_paddle(event):
    frames, options = film(2, 7)
    frames["wait"], frames["events"] = 0, event
    frames["paddles"]["x"][:, 0], frames["paddles"]["y"][:, 0] = 0, -0.5
    for place in (frames["puck"], frames["contact"]):
        place["x"], place["y"] = 0, (-0.4, -0.6)
    assert judge(frames, options)[0]["through a paddle"]


@pytest.mark.parametrize(("x", "event"), [(0.1, GOAL), (0.13, POST), (0.2, RAIL)])
def test_the_goal_is_thirty_centimetres_wide_between_round_posts(x, event):
    match = rally(x, 0.8, vy=5)
    until(match, GOAL | POST | RAIL)
    assert match.events == event


@pytest.mark.parametrize("scorer", [0, 1])
def test_whoever_conceded_serves(scorer):
    toward = 1 - 2 * scorer
    match = rally(0, 0, vy=5 * toward)
    until(match, GOAL)
    assert [paddle.points for paddle in match.state.paddles] == [1 - scorer, scorer]
    until(match, SERVED)
    assert match.state.puck.y * toward > 0
    assert speed(match.state.puck) == 0


def test_the_puck_is_never_served_under_a_paddle():
    match = rally(0, 0, vy=-5)
    until(match, GOAL)
    until(match, SERVED, (5000, 5000))
    assert math.hypot(match.state.puck.x, match.state.puck.y + 0.5) > 0.095


def test_a_puck_that_stays_seven_seconds_in_one_half_goes_to_the_other_player():
    match = rally(0, -0.5)
    assert until(match, STALLED) == 7 * 120
    until(match, SERVED)
    assert match.state.puck.y > 0
    assert match.score == 0


@pytest.mark.parametrize("points", [1, 3, 11])
def test_the_first_to_points_to_win_wins(points):
    match = GAME.new(Options(points_to_win=points), 3, ["expert", "opponent:nerdy-ernie"])
    match.autoplay(500_000)
    assert (match.outcome, match.details["points"]) == ("won", points)


def test_points_to_win_past_32767_is_an_error_that_names_the_limit():
    assert coverdisk.new("slam").options.points_to_win == 11
    with pytest.raises(coverdisk.InputError, match="32767"):
        coverdisk.new("slam", points_to_win=32768)


def test_a_very_hard_hit_flies_off_only_by_option_and_is_served_again():
    flights = {on: film(30_000, 2, fly_off=on)[0] for on in (False, True)}
    assert not Options().fly_off
    assert not (flights[False]["events"] & FLEW_OFF).any()
    frames = flights[True]
    ticks = np.flatnonzero(frames["events"][:-120] & FLEW_OFF)
    assert len(ticks)
    assert (frames["impact"][ticks] > 9).all()
    assert (frames["events"][ticks + 120] & SERVED).all()
    assert (frames["paddles"]["points"][ticks] == frames["paddles"]["points"][ticks - 1]).all()


def test_a_bumper_adds_speed_and_a_paddle_slides_round_it():
    match = rally(0, 0.3, vy=-1, paddle=(-0.26, -0.5), table="pinball")
    until(match, BUMPER, (2400, 9400))
    assert match.state.puck.vy > 1.5
    assert (match.state.paddles[0].x, match.state.paddles[0].y) == pytest.approx((-0.26, -0.06))


def test_a_barrier_goes_to_and_fro_and_turns_back_from_a_paddle():
    def sweep(move):
        match = rally(0, 0.5, paddle=(0.1, -0.5), table="shuttle")
        return [(match.step(move), match.state.sliders[0].x)[1] for _ in range(600)]

    free, blocked = sweep((0, 0)), sweep((6000, 10000))
    assert (max(free), free[-1]) == pytest.approx((0.36, -0.36))
    assert max(blocked) < 0
    assert min(blocked[300:]) == pytest.approx(-0.36)


def test_a_replay_holds_its_table_and_opponent(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("[[bumpers]]\nat = [0.2, 0]\n")
    match = GAME.new(Options(table=str(path), opponent="dozy-dora"), 5, ["expert"])
    match.autoplay(3000)
    path.unlink()
    again = Replay.decode(Replay.of(match).encode()).verify(GAME)
    assert again.options.opponent.name == "Dozy Dora"
