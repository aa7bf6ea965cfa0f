import math
from itertools import combinations
from typing import get_args

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coverdisk.games.slam.content.ladder import rungs
from coverdisk.games.slam.content.personality import OPPONENTS, Figure, Personality, Room
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.options import MONOCHROME, Options
from coverdisk.games.slam.saves.ladder import record, stored_climb
from coverdisk.games.slam.saves.memory import stored_memory
from coverdisk.games.slam.window import sounds
from coverdisk.games.slam.window.drawing import faces, figure
from coverdisk.games.slam.window.drawing.perspective import Perspective
from coverdisk.games.slam.window.drawing.rooms import colours_of
from coverdisk.games.slam.window.screens.ending import LadderEnding
from coverdisk.games.slam.window.screens.play import SlamPause, SlamPlay
from coverdisk.games.slam.wslam import ini
from coverdisk.shell import pixels
from coverdisk.shell.audio import Speaker
from coverdisk.shell.canvas import Canvas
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


@given(st.integers(0, 90), st.floats(-0.5, 0.5), st.floats(-1, 1), st.booleans())
def test_the_whole_table_is_in_view_at_every_angle(angle, x, y, with_figure):
    perspective = Perspective(angle, (0, 0, 1280, 800), with_figure)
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
    assert isinstance(driver.top, Result)
    driver.choose("Play again")
    assert driver.top.match.outcome is None


def finish(driver, play, points, conceded):
    """End a game to 7 on this score, and wait for what follows it."""
    state, way = play.match.state, 1 if points > conceded else -1
    state.paddles[0].points, state.paddles[1].points = min(points, 6), min(conceded, 6)
    state.paddles[0].x = state.paddles[1].x = 0.4
    put_puck(play, 0, 0.9 * way, 0, 9 * way)
    driver.until(lambda: driver.top is not play)


def test_the_first_button_starts_the_ladder_and_a_win_unlocks_the_next_rung(driver):
    driver.context("slam", goal_replays=False, table="pinball")
    driver.choose("The ladder", "2")
    assert driver.top.title == "The ladder"
    driver.press("escape")
    driver.top.list.move_to(0)
    driver.press("return")
    driver.choose("Start")
    play = driver.top
    assert (play.view.names[1], play.match.options.table.name) == ("Nerdy Ernie", "Classic")
    assert (play.view.room, play.view.rival.words) == ("classroom", rungs()[0].rival.lines.hello)
    finish(driver, play, 7, 4)
    assert stored_climb().load().medal(rungs()[0]) == "silver"
    assert rungs()[0].rival.lines.congratulating in driver.labels[0]
    driver.choose("Next rung")
    assert driver.top.view.names[1] == "Dozy Dora"
    driver.top.close()
    driver.frame()
    assert "Your best: beat Nerdy Ernie 7–4" in driver.labels
    driver.choose("Scores")
    assert driver.top.board == "Nerdy Ernie to 7"


def test_a_second_loss_brings_a_hint(driver):
    driver.context("slam", goal_replays=False)
    driver.choose("Play", "Start")
    hints = []
    for _ in range(2):
        finish(driver, driver.top, 0, 7)
        hints.append(f"Hint: {rungs()[0].rival.hint}" in driver.labels)
        driver.choose("Play again")
    assert hints == [False, True]


def test_beating_the_last_rival_is_an_ending_and_then_there_are_medals_to_win(driver):
    for rung in rungs()[:-1]:
        record(rung, 1 if rung.key == "wall-wanda" else 7)
    driver.context("slam", goal_replays=False)
    driver.choose("Play", "Start")
    finish(driver, driver.top, 7, 0)
    driver.press("return")
    assert isinstance(driver.top, LadderEnding)
    driver.wait(30, frame=0.2)
    driver.press("return")
    assert isinstance(driver.top, Result)
    driver.press("escape")
    driver.choose("Play")
    assert driver.top.view.names[1] == "Wall Wanda"
    finish(driver, driver.top, 7, 2)
    assert isinstance(driver.top, LadderEnding)


def test_the_rival_reacts_to_goals_and_near_misses_and_shows_a_habit(driver):
    play = start(driver, opponent="dozy-dora", goal_replays=False)
    rival, lines = play.view.rival, play.view.rival.who.lines
    put_puck(play, 0.3, -0.4, 0, 0)
    driver.wait(2.2)
    assert rival.expression == faces.ASLEEP
    score(driver, play)
    assert (rival.expression, rival.words in lines.conceding) == (faces.DISMAYED, True)
    for _ in range(10):
        put_puck(play, 0.3, -0.4, 0, 0)
        play.match.state.dwell = 0
        driver.wait(1)
    put_puck(play, -0.15, 0.94, 0, 4)
    driver.frame()
    assert (rival.expression, rival.words in lines.near_miss) == (faces.STARTLED, True)


@pytest.mark.parametrize("name", get_args(Figure))
def test_every_figure_can_wear_every_expression(name):
    expressions = {*faces.AFTER_THE_GAME.values(), faces.CALM, faces.ASLEEP, faces.STARTLED}
    pictures = set()
    for expression in expressions:
        canvas = Canvas(pixels.opaque((120, 100)), (120, 100))
        figure.draw(canvas, Personality("Ace", figure=name), (60, 95), 90, figure.FigurePose(expression))
        pictures.add(canvas.surface.get_buffer().raw)
    assert len(pictures) == len(expressions)


@pytest.mark.parametrize("room", [None, *get_args(Room)])
@pytest.mark.parametrize("monochrome", [False, True])
def test_the_two_paddles_can_be_told_apart(room, monochrome):
    colours = colours_of(Options(monochrome=monochrome), room, False)
    assert math.dist(colours.paddle, colours.far_paddle) > 150


def test_a_theme_leaves_the_originals_colours_as_they_were(driver):
    context = driver.context("slam")
    driver.choose("Free play")
    driver.focus("Theme")
    driver.press("left")
    driver.choose("Start", "Start")
    assert driver.top.view.room == "wreck"
    assert ini.render(context.options) == ini.render(Options())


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
    driver.focus("Table angle")
    driver.press("right")
    assert driver.top.preview.demo.view.perspective.angle == 31
    driver.press("escape")
    driver.choose("Free play", "Opponent")
    driver.focus("Quickness")
    driver.press("right")
    driver.wait(0.3)
    assert driver.top.preview.demo.match.options.opponent.quickness == 51


def test_a_changed_opponent_goes_back_to_its_own_file_with_its_comments(driver):
    OPPONENTS.folder.mkdir(parents=True)
    first, second = OPPONENTS.folder / "ace.toml", OPPONENTS.folder / "ace-hard.toml"
    first.write_text('name = "Ace"\n')
    second.write_text('# the hard one\nname = "Ace"\nQuickness = 90\n')
    driver.context("slam", opponent="ace-hard")
    driver.choose("Free play", "Opponent", "Change", "Lines", "Add a line")
    driver.type("Ha, ha")
    driver.press("return", "escape")
    driver.focus("Quickness")
    driver.press("right")
    driver.choose("Save")
    assert first.read_text() == 'name = "Ace"\n'
    assert second.read_text().startswith("# the hard one")
    assert (OPPONENTS.load("ace-hard").quickness, OPPONENTS.load("ace-hard").lines.scoring[-1]) == (
        91,
        "Ha, ha",
    )


def test_the_list_of_opponents_passes_over_a_damaged_file(driver):
    OPPONENTS.folder.mkdir(parents=True)
    (OPPONENTS.folder / "zed.toml").write_text('name = "Zed"\nquickness = 900\n')
    context = driver.context("slam")
    driver.choose("Free play", "Opponent")
    driver.press("left", "left")
    assert context.options.opponent == "killer-charlie"


def test_the_editor_saves_an_opponent_under_a_name(driver):
    context = driver.context("slam")
    driver.choose("Free play", "Opponent", "Make", "Name")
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
