"""Keyboards, sound and type as other people's machines have them, and other libraries in the process."""

import numpy as np
import pygame
import pytest

from coverdisk.shell import lettering
from coverdisk.shell.synth import RATE
from coverdisk.shell.theme import PAPER, Face
from coverdisk.shell.widgets.menus import Menu


@pytest.mark.parametrize(
    ("scancode", "key", "letter"),
    [
        (pygame.KSCAN_F, "\N{CYRILLIC SMALL LETTER A}", "letter_f"),
        (pygame.KSCAN_Q, "a", "letter_a"),  # French
        (pygame.KSCAN_M, ",", ""),
    ],
)
def test_a_key_answers_to_the_latin_letter_printed_on_it(driver, scancode, key, letter):
    (press,) = driver.app.devices.translate(pygame.Event(pygame.KEYDOWN, scancode=scancode, key=ord(key)))
    assert press.letter == letter


@pytest.mark.parametrize(
    ("key", "modifiers", "full"),
    [
        ("return", pygame.KMOD_LALT, True),
        ("f", pygame.KMOD_LCTRL | pygame.KMOD_LGUI, True),
        ("f", pygame.KMOD_LCTRL | pygame.KMOD_RALT, False),  # AltGr types a character
    ],
)
def test_full_screen_has_keys_that_a_laptop_has(driver, key, modifiers, full):
    driver.open(Menu(driver.app, ""))
    scancode = getattr(pygame, f"KSCAN_{key.upper()}")
    driver.post(pygame.KEYDOWN, scancode=scancode, key=pygame.key.key_code(key), mod=modifiers)
    driver.frame()
    assert driver.app.preferences.full_screen is full


@pytest.mark.parametrize(("modifier", "button"), [(pygame.KMOD_LCTRL, "q"), (pygame.KMOD_RCTRL, "f1")])
def test_a_ctrl_key_that_the_player_has_given_to_a_game_makes_no_shortcut(driver, modifier, button):
    driver.app.prefer({"controls": {"nibbler_precise": ["lctrl"]}})
    pressed = pygame.Event(pygame.KEYDOWN, scancode=pygame.KSCAN_Q, key=pygame.K_q, mod=modifier)
    assert [event.button for event in driver.app.devices.translate(pressed)] == [button]


@pytest.mark.parametrize("preferences", [{"muted": True}, {"volume": 5}, {}])
def test_a_hum_that_stops_gives_its_channel_back(driver, preferences):
    def river():
        return np.zeros(RATE)

    driver.app.prefer(preferences)
    for _ in range(30):
        driver.app.speaker.hum(river, 0.5)
        driver.wait(0.5)
    assert not pygame.mixer.get_busy()


def picture_of(text, wrap=0):
    return pygame.surfarray.array_alpha(lettering.render(text, Face.BOLD, 40, PAPER, wrap, pygame.FONT_LEFT))


def needs(family):
    return pytest.mark.skipif(not pygame.font.match_font(family), reason=f"needs {family}")


@pytest.mark.parametrize(
    ("name", "other"),
    [
        pytest.param("王小明", "李大华", marks=needs("Noto Sans CJK SC")),
        pytest.param("김민준", "이서연", marks=needs("Noto Sans CJK SC")),
        pytest.param("דוד", "שרה", marks=needs("DejaVu Sans")),
        pytest.param("علي", "نور", marks=needs("DejaVu Sans")),
    ],
)
def test_names_in_other_scripts_are_not_rows_of_boxes(name, other):
    assert not np.array_equal(picture_of(f"By {name}"), picture_of(f"By {other}"))
    assert len(picture_of(f"By {name} " * 9, wrap=300)) <= 300


@needs("DejaVu Sans")
def test_hebrew_reads_from_the_right_and_arabic_is_joined():
    first = picture_of("שרה")
    assert np.array_equal(picture_of("שרה דוד")[-len(first) + 2 :], first[2:])
    assert len(picture_of("سسس")) < 2.8 * len(picture_of("س"))


def test_text_is_drawn_after_another_library_has_quit_pygame():
    picture_of("before")
    pygame.quit()
    assert picture_of("after").any()
