from itertools import combinations

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coverdisk.games.slam.content.personality import OPPONENTS
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.options import MONOCHROME
from coverdisk.games.slam.saves import ladder
from coverdisk.games.slam.saves.memory import stored_memory
from coverdisk.games.slam.window import sounds
from coverdisk.games.slam.window.drawing.perspective import Perspective
from coverdisk.games.slam.window.screens.play import SlamPause, SlamPlay
from coverdisk.shell.audio import Speaker
from coverdisk.shell.display import Pointer
from coverdisk.shell.screens.play import Result
from coverdisk.store import scores
from coverdisk.store.settings import options_for
from rigs.slam.swings import shot


@pytest.fixture(autouse=True)
def no_countdown(monkeypatch):
    monkeypatch.setattr(SlamPlay, "countdown", 0)


def start(driver, **options):
    driver.context("slam", play=True, **options)
    driver.choose("Start")
    return driver.top


def put_puck(play, *values):
    puck = play.match.state.puck
    puck.x, puck.y, puck.vx, puck.vy = values


def score(driver, play):
    play.match.state.paddles[1].x = 0.4
    put_puck(play, 0, 0.9, 0, 9)
    driver.frame(0.05)


def place(play, seat=0):
    paddle = play.match.state.paddles[seat]
    return paddle.x, paddle.y


@given(st.integers(0, 90), st.floats(-0.5, 0.5), st.floats(-1, 1))
def test_the_whole_table_is_in_view_at_every_angle(angle, x, y):
    perspective = Perspective(angle, (0, 0, 1280, 800))
    assert pygame.Rect(0, 0, 1280, 800).collidepoint(perspective.to_screen(x, y))
    assert perspective.to_table(perspective.to_screen(x, y)) == pytest.approx((x, y), abs=1e-9)


def test_ninety_degrees_looks_straight_down():
    perspective = Perspective(90, (0, 0, 1280, 800))
    assert perspective.scale(-1) == pytest.approx(perspective.scale(1))
    assert perspective.squash(0) == pytest.approx(1)


def test_a_click_grabs_the_paddle_and_esc_lets_go_and_pauses(driver):
    play = start(driver)
    driver.point((300, 300))
    assert (play.pointer, place(play)) == (Pointer.FREE, (0, -0.8))
    driver.press("mouse_left")
    driver.point((400, 300))
    assert play.pointer is Pointer.CAPTURED
    assert place(play)[0] > 0
    driver.press("escape")
    ticks = play.match.ticks
    driver.wait(0.3)
    assert (type(driver.top), driver.top.pointer, play.match.ticks) == (SlamPause, Pointer.FREE, ticks)
    driver.click((300, 300))
    assert driver.top.pointer is Pointer.CAPTURED


@pytest.mark.parametrize("angle", [0, 30, 90])
def test_the_paddle_is_under_a_free_pointer_at_every_angle(driver, angle):
    play = start(driver, pointer="free", table_angle=angle)
    driver.point(play.view.perspective.to_screen(-0.3, -0.25))
    driver.wait(0.2)
    assert play.pointer is Pointer.FREE
    assert place(play) == pytest.approx((-0.3, -0.25), abs=0.002)


def test_sensitivity_scales_a_captured_pointers_motion(driver):
    travel = []
    for sensitivity in (1, 2):
        play = start(driver, sensitivity=sensitivity)
        driver.click((300, 300))
        driver.point((350, 300))
        driver.wait(0.2)
        travel.append(place(play)[0])
    assert travel[1] == pytest.approx(2 * travel[0], rel=0.01)


@pytest.mark.parametrize(("seconds", "reports"), [(0.35, None), (0.2, None), (0.12, 1000), (0.2, 125)])
def test_the_same_swing_gives_the_same_shot_at_any_frame_rate(driver, seconds, reports):
    driver.resize((320, 200))
    context = driver.context("slam")
    shots = [shot(driver, context, rate, seconds, 0.04, reports=reports) for rate in (30, 60, 144)]
    assert all(abs(a - b) < 0.05 * abs(a) for a, b in combinations(shots, 2))
    assert shots[0].imag > 3


@pytest.mark.parametrize(("near", "far"), [("a", "l"), ("left", "pad_right")])
def test_two_players_each_move_their_own_paddle(driver, near, far):
    play = start(driver, two_players=True)
    driver.set(near, True)
    driver.set(far, True)
    driver.wait(0.2)
    assert place(play, 0)[0] < -0.2
    assert place(play, 1)[0] > 0.2


def test_with_two_pads_each_player_has_one(driver):
    play = start(driver, two_players=True)
    driver.set("pad_right", True, pad=0)
    driver.set("pad_left", True, pad=1)
    driver.wait(0.2)
    assert place(play, 0)[0] > 0.2
    assert place(play, 1)[0] < -0.2


def test_a_right_click_on_each_object_sets_its_colour(driver):
    play = start(driver, two_players=True)
    put_puck(play, 0.2, -0.5, 0, 0)
    driver.frame()
    at = play.view.perspective.to_screen
    points = [
        at(-0.53, -0.5, 0.03),
        at(-0.5, -0.5, 0.012),
        at(0.27, 1, 0.012),
        at(-0.3, -0.6),
        at(-0.503, -0.5, 0.03),
        at(0.3, 0),
        at(-0.3, -1.055, -0.05),
        at(0.2, -0.5),
        at(0, -0.8),
        (200, 90),
        (20, 700),
    ]
    for name, point in zip(MONOCHROME, points, strict=True):
        before = getattr(options_for(GAME), name)
        driver.click(point, "mouse_right")
        driver.press("right", "escape")
        assert getattr(options_for(GAME), name) != before, name


def test_a_goal_is_shown_again_slowly_while_play_waits_and_can_be_skipped(driver):
    play = start(driver)
    driver.wait(0.8)
    score(driver, play)
    driver.until(lambda: play.replay)
    ticks = play.match.ticks
    driver.wait(1.5)
    assert play.replay
    assert play.match.ticks == ticks
    driver.press("space")
    assert not play.replay
    assert play.match.ticks > ticks


class Ear(Speaker):
    def __init__(self):
        self.heard = []

    def play(self, recipe, volume=1, pan=0):
        self.heard.append((recipe, volume, pan))


def test_each_contact_has_its_sound_with_loudness_from_impact_and_stereo_from_position(driver):
    ear = driver.app.speaker = Ear()
    play = start(driver, two_players=True, table="pinball")

    def hear(*puck):
        driver.wait(0.1)
        put_puck(play, *puck)
        ear.heard.clear()
        driver.frame()
        put_puck(play, 0.3, 0.6, 0, 0)
        return ear.heard[0]

    soft, hard = hear(-0.455, 0.5, -1, 0), hear(0.455, 0.5, 8, 0)
    assert soft[0] is hard[0] is sounds.rail
    assert soft[1] < hard[1]
    assert soft[2] < 0 < hard[2]
    others = [(0, -0.7, 0, -2), (0.15, 0.95, 0, 2), (0, 0.1, 0, -2), (0, 1.01, 0, 2)]
    assert [hear(*puck)[0] for puck in others] == [sounds.paddle, sounds.post, sounds.bumper, sounds.goal]
    assert len({recipe().tobytes() for recipe in sounds.ALL}) == len(sounds.ALL)


def test_a_win_is_stored_at_once_and_a_rematch_is_offered(driver):
    play = start(driver, points_to_win=1, goal_replays=False)
    score(driver, play)
    assert len(scores.top("slam", "Computer to 1")) == 1
    driver.until(lambda: driver.top is not play)
    driver.press("escape")
    assert isinstance(driver.top, Result)
    driver.choose("Play again")
    assert driver.top.match.outcome is None


def test_winning_a_rung_unlocks_the_next(driver):
    driver.context("slam", goal_replays=False, table="pinball")
    driver.choose("The ladder", "2")
    assert driver.top.title == "The ladder"
    driver.choose("1", "Start")
    play = driver.top
    assert (play.view.names[1], play.match.options.table.name) == ("Nerdy Ernie", "Classic")
    play.match.state.paddles[0].points = ladder.POINTS - 1
    score(driver, play)
    assert ladder.stored_climb().load().beaten == 1
    driver.until(lambda: driver.top is not play)
    driver.press("escape")
    driver.choose("Next rung")
    assert driver.top.view.names[1] == "Dozy Dora"


def test_the_learner_remembers_a_game_that_was_abandoned(driver):
    play = start(driver, learning=True)
    put_puck(play, 0.05, -0.5, 0, 2)
    driver.wait(0.5)
    play.close()
    assert len(stored_memory().load().shots) == 1
    assert start(driver, learning=True).match.seats[1].minds[0].count == 1


def test_the_angle_and_the_opponent_preview_live(driver):
    driver.context("slam")
    driver.choose("View")
    driver.press("right")
    assert driver.top.view.perspective.angle == 31
    driver.press("escape")
    driver.choose("Opponent")
    mind = driver.top.view.match.seats[1].minds[0]
    pace = mind.pace
    driver.focus("Quickness")
    driver.press("right")
    assert mind.pace > pace


def test_the_editor_saves_an_opponent_under_a_name(driver):
    context = driver.context("slam")
    driver.choose("Opponent", "Make", "Name")
    driver.type("Zoë")
    driver.press("return")
    driver.focus("Patience")
    driver.press("right")
    driver.choose("Save")
    assert OPPONENTS.load("zoë").patience == 26
    assert GAME.resolve(context.options).opponent.name == "Zoë"


def test_the_about_screen_takes_only_a_valid_code(driver):
    driver.context("slam")
    driver.choose("About")
    for code, shown in (("0001100117800808", ""), ("0001 1001 1780 0809", "Registered")):
        driver.choose("Registration")
        driver.type(code)
        driver.press("return", *["escape"] * (not shown))
        assert driver.top.list.focused.value == shown
    assert options_for(GAME).regis_id == "0001100117800809"


def test_a_dropped_ini_sets_the_window_and_sound_for_slam_alone(driver, tmp_path):
    path = tmp_path / "WSLAM.INI"
    path.write_text("[Wslam]\nWindowWidth=300\nWindowHeight=281\nSound=0\n")
    context = driver.context("slam")
    driver.post(pygame.DROPFILE, file=str(path))
    driver.wait(0.2)
    assert driver.app.display.window.size == (300, 281)
    driver.choose("Play", "Start")
    assert context.presentation.speaker is not driver.app.speaker
    driver.app.quit()
    assert driver.app.display.window.size == (640, 400)


def test_the_monochrome_scheme_has_no_colour(driver):
    driver.context("slam", play=True, bot="expert", monochrome=True, table="crossfire")
    driver.wait(1)
    assert np.ptp(driver.picture(), axis=2).max() <= 20


def test_a_puck_that_flies_off_is_heard(driver):
    ear = driver.app.speaker = Ear()
    play = start(driver, two_players=True, fly_off=True)
    while not play.match.state.wait:
        put_puck(play, 0.4, 0.3, 15, 0)
        driver.frame()
    driver.wait(0.7)
    assert sounds.fly_off in [recipe for recipe, _, _ in ear.heard]
