"""SneeSnoo in the window: what surrounds the game, the controls, and what the player sees and hears."""

import numpy as np
import pygame
import pytest

from coverdisk.games.sneesnoo.game import GAME
from coverdisk.games.sneesnoo.window import sounds
from coverdisk.games.sneesnoo.window.drawing import scenery
from coverdisk.games.sneesnoo.window.screens.home import SnakeHome, Title
from coverdisk.games.sneesnoo.window.screens.play import SnakePlay
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.display import Pointer
from coverdisk.shell.screens.play import Result
from coverdisk.store import scores
from coverdisk.store.settings import settings_of
from rigs.sneesnoo.scenes import BAG, bag, count_down, finish, get_bitten, home_menu, new, put, start, wait

RED, GREEN, MAGENTA = (1, 0, 0), (0, 1, 0), (1, 0, 1)


def colour_at(driver, point, reach=3):
    x, y = map(round, driver.app.display.canvas.to_pixels(point))
    return driver.picture()[x - reach : x + reach + 1, y - reach : y + reach + 1].mean(axis=(0, 1))


def hue(colour):
    """Which channels are strong."""
    return tuple(int(level > colour.mean()) for level in colour)


def words(driver):
    return " ".join(driver.labels)


@pytest.fixture
def heard(driver, monkeypatch):
    played = []
    monkeypatch.setattr(driver.app.speaker, "play", lambda recipe, *_, **__: played.append(recipe))
    return played


@pytest.fixture
def written(monkeypatch):
    """Each piece of text drawn, with where it was last put."""
    found, text = {}, Canvas.text
    monkeypatch.setattr(
        Canvas, "text", lambda self, s, at, *a, **k: (found.update({s: at}), text(self, s, at, *a, **k))[1]
    )
    return found


# Around the game


@pytest.mark.parametrize("button", ["x", "mouse_left", "pad_y"])
def test_it_opens_on_the_title_screen_and_any_key_leads_to_the_menu(driver, button):
    driver.context("sneesnoo")
    assert isinstance(driver.top, Title)
    driver.press(button)
    assert isinstance(driver.top, SnakeHome)


def test_the_menu_has_seven_numbered_items(driver):
    home_menu(driver)
    numbered = [(row.shortcut, row.label) for row in driver.top.list.rows if getattr(row, "shortcut", "")]
    items = ["Title screen", "Instructions", "Further information", "Play", "Options", "Scores", "Exit"]
    assert numbered == list(zip("1234567", items, strict=True))
    driver.press("1")
    assert isinstance(driver.top, Title)
    driver.press("x", "7")
    assert not driver.app.screens


def test_the_instructions_give_hints_on_place_motion_diagonals_and_pacing(driver):
    home_menu(driver)
    driver.press("2")
    assert all(f"{hint}:" in words(driver) for hint in ("Place", "Motion", "Diagonals", "Pacing"))


def test_further_information_has_the_credits_the_background_and_the_record(driver):
    home_menu(driver)
    driver.press("3")
    assert all(fact in words(driver) for fact in ("Bruce L. Rosenberg", "tracking task", "25.00"))


def test_sound_can_be_turned_off_and_the_choice_is_remembered(driver, heard):
    home_menu(driver)
    driver.choose("Options", "Sound")
    driver.press("escape")
    driver.choose("Play", "Start")
    count_down(driver)
    heard.clear()
    driver.press("left", "space")
    assert (heard, settings_of(GAME).load().sound) == ([], False)


def test_the_monochrome_option_takes_the_colour_out_of_the_field(driver):
    home_menu(driver)
    driver.choose("Options", "Colour")
    driver.press("escape")
    driver.choose("Play", "Start")
    count_down(driver)
    driver.wait(1.5)
    assert np.ptp(driver.picture(), axis=2).max() < 30


def test_the_scores_are_reset_only_after_a_confirmation(driver):
    match = new()
    wait(match, 120_000)
    scores.add(match, "Ana")
    home_menu(driver)
    driver.choose("Options", "Reset the scores", "Cancel")
    assert scores.top("sneesnoo", "keys")
    driver.choose("Reset the scores", "Delete them")
    assert not scores.top("sneesnoo", "keys")


def test_with_no_score_store_an_empty_one_is_made(driver, home):
    home_menu(driver)
    driver.press("6")
    assert "Nobody is here yet" in words(driver)
    assert (home / "scores.sqlite").exists()


def test_the_top_20_are_kept_with_names_and_a_score_is_saved_before_its_name_is_asked(driver):
    match = new()
    wait(match, 120_000)
    for place in range(20):
        scores.add(match, f"Idler {place}")
    start(driver)
    finish(driver)
    assert scores.top("sneesnoo", "keys")[0].score > 0
    driver.press("n")
    driver.choose("Type a name")
    driver.type("Zoë")
    driver.press("return")
    driver.choose("Scores")
    assert driver.labels[2:] == ["Zoë", *(f"Idler {place}" for place in range(19))]


def test_death_has_a_short_display_and_goes_back_to_the_menu_unrecorded_under_its_report(driver, written):
    driver.app.prefer({"name": "Ana"})
    match = start(driver)
    for _ in range(4):
        get_bitten(match, venomous=True)
    put(match, 35, 9, venomous=True)
    driver.press("space")
    driver.wait(1)
    assert isinstance(driver.top, SnakePlay)
    assert "The fifth bite" in written
    driver.wait(2)
    assert [type(screen) for screen in driver.app.screens][-2:] == [SnakeHome, Result]
    assert not scores.top("sneesnoo", "keys")
    assert (driver.top.list.focused.label, "Accuracy" in words(driver)) == ("Play again", True)
    driver.press("return")
    assert [type(screen) for screen in driver.app.screens][-2:] == [SnakeHome, SnakePlay]


def test_play_is_counted_in_and_keys_pressed_meanwhile_do_nothing(driver, written):
    driver.context("sneesnoo", play=True)
    driver.choose("Start")
    driver.press("left", "space")
    driver.wait(1.5)
    match = driver.top.match
    assert (match.ticks, {"3", "2", "1"} <= set(written)) == (0, True)
    driver.wait(0.5)
    assert (match.ticks > 0, match.log.any()) == (True, False)


def test_the_last_ten_seconds_are_marked_with_no_beat_and_time_is_called(driver, heard, written):
    start(driver, seconds=11)
    border = (640, scenery.FIELD.top - 5)
    before = colour_at(driver, border, 0)
    driver.wait(1.2)
    assert colour_at(driver, border, 0)[0] > before[0] + 100  # from teal to amber
    assert "Time!" not in written
    driver.wait(10, frame=0.2)
    driver.until(lambda: "Time!" in written)
    assert heard.count(sounds.last_call) == 1


@pytest.mark.parametrize("mouse", [False, True])
def test_the_briefing_explains_delay_and_the_pointer(driver, mouse):
    driver.context("sneesnoo", play=True, mouse=mouse)
    assert "DELAY is the time between the snake's steps" in words(driver)
    assert ("The bag follows the pointer" in words(driver)) == mouse


def test_the_boss_key_ends_the_whole_program_at_once_and_in_silence(driver, heard):
    start(driver)
    heard.clear()
    with pytest.raises(SystemExit):
        driver.press("f1")
    assert not heard


# Controls


def test_the_pointer_is_hidden_in_play(driver):
    start(driver)
    assert driver.top.pointer is Pointer.HIDDEN
    assert not pygame.mouse.get_visible()


def test_arrows_keypad_and_pad_move_the_bag_and_four_keys_give_the_diagonals(driver):
    match = start(driver)
    ways = {
        (0, -1): "up kp_8 w pad_up", (0, 1): "down kp_2 s pad_down",
        (-1, 0): "left kp_4 a pad_left", (1, 0): "right kp_6 d pad_right",
        (-1, -1): "home kp_7", (1, 1): "pagedown kp_3", (1, -1): "pageup kp_9", (-1, 1): "end kp_1",
    }  # fmt: skip
    for (across, down), buttons in ways.items():
        for button in buttons.split():
            match.state.bag.x, match.state.bag.y = BAG
            driver.press(button)
            assert bag(match) == (36 + 6 * across, 9 + 3 * down), button


@pytest.mark.parametrize("button", ["space", "f10", "pad_a", "mouse_left"])
def test_space_closes_the_bag_as_f10_once_did(driver, button):
    match = put(start(driver), 38, 10)
    driver.press(button)
    assert match.details["bagged"] == 1


def test_two_arrows_together_are_one_diagonal_and_no_press_is_lost(driver):
    match = start(driver)
    for button in ("left", "up", "left", "left", "space"):
        driver.set(button, True)
        driver.set(button, False)
    driver.wait(0.1)
    assert [move[:3] for move in match.log[:, 0].tolist() if any(move)] == [
        [-1, -1, 0],
        [-1, 0, 0],
        [-1, 0, 0],
        [0, 0, 1],
    ]


def test_a_held_key_repeats_at_the_games_own_rate(driver):
    match = start(driver, repeat_after=200, repeat_every=90)
    driver.set("left", True)
    driver.wait(0.5)
    assert np.diff(np.flatnonzero(match.log[:, 0, 0])).tolist() == [20, 9, 9, 9]


def test_in_the_mouse_game_the_bag_follows_the_pointer_and_the_score_has_its_own_table(driver):
    match = start(driver, mouse=True)
    driver.point((300, 200))
    assert scenery.bag_area(match.state.bag).center == pytest.approx((300, 200), abs=16)
    driver.point((1279, 799))
    assert bag(match) == (72, 18)
    finish(driver)
    assert [len(scores.top("sneesnoo", board)) for board in ("keys", "mouse")] == [0, 1]


# Sight and sound


def test_the_field_has_a_coloured_border_with_the_score_bar_below_and_the_time_at_its_right(driver, written):
    start(driver, practice=True, delay=170)
    driver.wait(3.5)
    assert np.ptp(colour_at(driver, (640, scenery.FIELD.top - 5), 0)) > 80
    assert all(written[text][1] > scenery.FIELD.bottom for text in ("SCORE", "0.00", "DELAY", "170", "117"))
    assert written["117"][0] > 1100


def test_the_score_is_refreshed_every_two_seconds(driver):
    put(start(driver), 38, 10)
    driver.press("space")
    shown = [(driver.wait(0.7), driver.top.view.shown_score)[1] for _ in range(6)]
    assert shown == [0, 0, 30, 30, 30, 15]


@pytest.mark.parametrize(("venomous", "colour"), [(False, RED), (True, MAGENTA)])
def test_the_body_is_green_and_the_head_is_red_for_snee_and_magenta_for_snoo(driver, venomous, colour):
    match = start(driver, practice=True, delay=1000)
    snake = put(match, 10, 10, venomous).state.snake
    for back in range(13):
        snake.trail[-back].x, snake.trail[-back].y = 10 + back, 10
    driver.wait(0.1)
    x, y = scenery.centre_of(snake.head)
    assert hue(colour_at(driver, (x, y + 3), 1)) == colour
    assert hue(colour_at(driver, scenery.centre_of(snake.trail[-5]))) == GREEN


def test_the_heads_differ_in_shape_and_both_smile():
    def picture(venomous):
        canvas = Canvas(pygame.Surface((112, 112), pygame.SRCALPHA), (56, 56))
        scenery.draw_head(canvas, (28, 28), venomous, scenery.MONOCHROME)
        return pygame.surfarray.array_alpha(canvas.surface) > 128, pygame.surfarray.array_red(canvas.surface)

    (snee, snees_face), (snoo, snoos_face) = picture(False), picture(True)
    assert snoo.sum() > 1.2 * snee.sum()
    for face in (snees_face, snoos_face):
        corner, middle = (60 + face[x, 60:78].argmin() for x in (40, 56))
        assert middle > corner


def test_the_bag_brightens_when_shut(driver):
    match = put(start(driver), 0, 0)
    centre = scenery.bag_area(match.state.bag).center
    before = colour_at(driver, centre, 15).mean()
    driver.press("space")
    assert colour_at(driver, centre, 15).mean() > 2 * before


@pytest.mark.parametrize(("venomous", "colour"), [(False, RED), (True, MAGENTA)])
@pytest.mark.parametrize(
    "column", [38, 35], ids=["takes the colour of a caught head", "shows the head that bit"]
)
def test_the_bag(driver, venomous, colour, column):
    match = put(start(driver), column, 10, venomous)
    driver.press("space")
    x, y = scenery.bag_area(match.state.bag).center
    assert hue(colour_at(driver, (x, y + 6), 1)) == colour
    assert (hue(colour_at(driver, (x + 30, y + 46), 1)) == colour) == (column == 38)


@pytest.mark.parametrize("venomous", [False, True])
def test_only_a_snoo_catch_has_a_fanfare(driver, heard, venomous):
    put(start(driver), 38, 10, venomous)
    driver.press("space")
    assert (sounds.fanfare in heard, sounds.catch in heard) == (venomous, not venomous)
