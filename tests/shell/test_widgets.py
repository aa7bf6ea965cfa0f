from typing import Annotated, Literal

import pygame
import pytest

from coverdisk import InputError
from coverdisk.core.options import Colour, Schema, about, change
from coverdisk.shell.widgets.chooser import FileChooser
from coverdisk.shell.widgets.dialogs import Confirm, Notice
from coverdisk.shell.widgets.forms import form
from coverdisk.shell.widgets.menus import Menu
from coverdisk.shell.widgets.prompt import NumberPrompt, ParagraphPrompt, Prompt
from coverdisk.shell.widgets.rows import Button, Note, Slider
from coverdisk.shell.widgets.scale import Scale


class Inner(Schema, frozen=True):
    deep: bool = False


class Sample(Schema, frozen=True):
    lively: bool = False
    level: Literal["easy", "medium", "hard"] = "easy"
    points: Annotated[int, about("Points", 1, 101)] = 11
    tint: Colour = (0, 0, 0)
    inner: Inner = Inner()


@pytest.fixture
def edited(driver):
    """A form in the window, and a list that holds its values."""
    values = [Sample()]
    rows = form(driver.app, lambda: values[0], lambda changes: values.insert(0, change(values[0], changes)))
    driver.open(Menu(driver.app, "Sample", rows))
    return values


@pytest.mark.parametrize("device", ["", "pad_"])
def test_a_form_works_by_keys_and_by_pad(driver, edited, device):
    accept, back = ("pad_a", "pad_b") if device else ("return", "escape")
    down, left, right = (device + way for way in ("down", "left", "right"))
    driver.press(
        accept, down, left, down, right, right, down, accept, down, right, back, down, accept, accept
    )
    assert edited[0] == Sample(True, "hard", 13, (255, 25, 25), Inner(True))


def test_a_form_works_by_mouse(driver, edited):
    toggle, choice, slider = (driver.top.list.area_of(index) for index in range(3))
    driver.click(toggle.center)
    driver.click((choice.right - 30, choice.centery))
    driver.point((slider.right - 300, slider.centery))
    driver.set("mouse_left", True)
    driver.point((slider.right + 20, slider.centery + 100))
    assert edited[0] == Sample(True, "medium", 101)
    driver.set("mouse_left", False)
    driver.click((120, 758))
    assert not driver.app.screens


def test_a_typed_value_out_of_range_keeps_the_prompt_open(driver, edited):
    driver.choose("Points")
    driver.type("102")
    driver.press("return")
    assert isinstance(driver.top, NumberPrompt)
    driver.press("backspace", "return")
    assert edited[0].points == 10


def test_text_can_be_entered_with_a_pad_alone(driver):
    names = []
    driver.open(Prompt(driver.app, "Name", "Player", names.append))
    driver.press("pad_leftshoulder", "pad_up", "pad_up", "pad_left", "pad_left", "pad_a", "pad_left", "pad_a")
    driver.press("pad_start")
    assert names == ["Lk"]


def test_a_held_direction_repeats_and_a_held_enter_does_not(driver):
    chosen = []
    menu = driver.open(Menu(driver.app, "", [Button(str(n), lambda: chosen.append(1)) for n in range(40)]))
    for button in ("down", "return"):
        driver.set(button, True)
        driver.wait(1)
    assert (menu.list.focus > 3, chosen) == (True, [1])


def test_a_stick_steers_a_menu_once_for_each_push(driver):
    menu = driver.open(Menu(driver.app, "", [Button(str(n), print) for n in range(5)]))
    for tilt in (0.3, 0.6, 0.5, 0.7, 0.1, 0.9):
        driver.post(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=1, value=int(32767 * tilt))
        driver.frame()
    assert menu.list.focus == 2


def test_every_line_of_a_long_page_can_be_reached_by_keys(driver):
    page = driver.open(Menu(driver.app, "", [Button("Top", print), *(Note("Words") for _ in range(40))]))
    seen = set()
    for _ in range(40):
        driver.press("down")
        seen |= {n for n in range(41) if page.list.area.inflate(2, 2).contains(page.list.area_of(n))}
    assert seen == set(range(41))


def test_an_error_in_an_action_becomes_a_notice(driver):
    def fail():
        raise InputError("no such stage")

    driver.open(Menu(driver.app, "", [Button("Go", fail)]))
    driver.press("return")
    assert isinstance(driver.top, Notice)
    assert driver.labels[0] == "No such stage."


def test_the_chooser_lists_folders_and_fitting_files(driver, tmp_path):
    (tmp_path / "inner").mkdir()
    for name in ("B.INI", "a.txt"):
        (tmp_path / "inner" / name).touch()
    chosen = []
    driver.open(FileChooser(driver.app, "Open", [".ini"], chosen.append, folder=tmp_path))
    driver.choose("inner")
    assert "a.txt" not in driver.labels
    driver.choose("B.INI")
    assert chosen == [tmp_path / "inner" / "B.INI"]


def test_saving_over_a_file_asks_first_and_starts_on_cancel(driver, tmp_path):
    (tmp_path / "a.ini").touch()
    chosen = []
    driver.open(FileChooser(driver.app, "Save", [".ini"], chosen.append, save_as="a.ini", folder=tmp_path))
    driver.press("return")
    assert isinstance(driver.top, Confirm)
    driver.press("return")
    assert chosen == []


@pytest.mark.parametrize("size", [(300, 200), (1920, 1080), (500, 1100)])
def test_a_click_lands_where_it_is_aimed_in_any_shape_of_window(driver, size):
    chosen = []
    driver.resize(size)
    menu = driver.open(Menu(driver.app, "", [Button(str(n), lambda n=n: chosen.append(n)) for n in range(9)]))
    driver.click(menu.list.area_of(7).center)
    assert chosen == [7]


@pytest.mark.parametrize("width", [540, 1184])
def test_a_click_beside_the_knob_of_a_wide_range_moves_it_a_little(driver, width):
    values = [11]
    slider = Slider("Points", 1, 32767, lambda: values[-1], values.append)
    menu = driver.open(Menu(driver.app, "", [slider], width=width))
    track = slider._track(menu.list.area_of(0))
    knob = track.x + track.width * Scale(1, 32767, 1).share_of(11)
    driver.click((knob + 6, track.centery))
    assert values == [11]
    driver.click((knob + 14, track.centery))
    assert 11 < values[-1] < 40
    assert isinstance(values[-1], int)


@pytest.mark.parametrize(
    "limits", [(1, 32767, 1), (0, 100000, 0.1), (0, 10, 5e-5), (-360, 360, 1), (50, 10**6, 20)]
)
def test_the_arrows_cross_any_range_in_few_steps_and_come_back_the_same_way(limits):
    scale, ways = Scale(*limits), []
    for way, start, end in ((1, *limits[:2]), (-1, *limits[1::-1])):
        ways.append(stops := [start])
        while stops[-1] != end and len(stops) < 800:
            stops.append(scale.next_to(stops[-1], way))
    assert ways[0] == ways[1][::-1]


def test_sentences_can_be_mended_in_the_middle_and_outlast_esc_and_quitting(driver):
    answers = []
    driver.open(ParagraphPrompt(driver.app, "Why?", "The fast ones escape. " * 8, answers.append))
    driver.press("up", "up", "up", "home", "delete", "delete", "delete")
    driver.type("All")
    driver.press("escape")
    driver.open(ParagraphPrompt(driver.app, "Why?", "", answers.append))
    driver.type("Half a\nthought")
    driver.app.quit()
    assert answers == [("All fast ones escape. " + "The fast ones escape. " * 7).strip(), "Half a thought"]


def test_buttons_in_columns_are_crossed_by_left_and_right(driver):
    menu = Menu(driver.app, "", [Note("Words"), *(Button(label, print) for label in "abcde")])
    menu.list.columns = 2
    driver.open(menu)
    visited = []
    for key in ("down", "down", "right", "up", "left", "left"):
        driver.press(key)
        visited.append(menu.list.focused.label)
    assert "".join(visited) == "bcedaa"
