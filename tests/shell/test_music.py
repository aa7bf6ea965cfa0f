"""Nobody's ears run in CI, so the tunes are checked by their notes and their samples."""

import numpy as np
import pygame
import pytest

from coverdisk import catalogue
from coverdisk.shell import music
from coverdisk.shell.cabinet import cabinet_of
from coverdisk.shell.preferences import Preferences
from coverdisk.shell.screens.launcher import Launcher
from coverdisk.shell.screens.play import Play
from coverdisk.shell.synth import RATE

TUNES = {"launcher": music.LAUNCHER} | {name: cabinet_of(name).tune for name in catalogue.NAMES}
each_tune = pytest.mark.parametrize("tune", TUNES.values(), ids=TUNES)


def loudest_tenth(wave):
    """The level in decibels of the loudest tenth of a second."""
    energy = np.cumsum(np.pad(wave, RATE // 10) ** 2)
    return 10 * np.log10((energy[RATE // 10 :] - energy[: -RATE // 10]).max() / (RATE // 10))


@each_tune
def test_every_bar_is_full_and_its_strong_beat_is_in_its_chord(tune):
    steps, triads = len(tune.bass.split()), list(tune.triads())
    assert [len(bar.split()) for bar in tune.melody.split("|")] == [steps] * len(triads)
    assert len(tune.harmony.split()) == steps
    for note in tune.melody_notes():
        if note.start % steps == 0 or note.steps > 2:
            assert note.pitch % 12 in {each % 12 for each in triads[note.start // steps]}, note


@each_tune
def test_a_tune_has_no_click_at_its_seam_and_is_far_from_clipping(tune):
    wave = tune()
    assert abs(wave[0] - wave[-1]) <= np.percentile(abs(np.diff(wave)), 90)
    assert abs(wave).max() < 0.3


@pytest.mark.parametrize("name", catalogue.NAMES)
def test_music_sits_well_under_its_games_effects(name):
    cabinet, usual = cabinet_of(name), Preferences()
    effects = np.median([loudest_tenth(recipe() * usual.loudness) for recipe in cabinet.sounds])
    assert loudest_tenth(cabinet.tune() * usual.music_loudness) < effects - 10


def test_the_launcher_plays_its_tune_until_the_music_is_turned_down(driver):
    launcher = Launcher(driver.app)
    launcher.update = lambda seconds: None  # no need of the games
    driver.open(launcher)
    driver.until(pygame.mixer.get_busy)
    driver.app.prefer({"music": 0})
    driver.frame()
    channels = map(pygame.mixer.Channel, range(pygame.mixer.get_num_channels()))
    assert not any(channel.get_volume() for channel in channels if channel.get_busy())


def test_music_stops_while_sneesnoo_is_played(driver, monkeypatch):
    asked = []
    monkeypatch.setattr(driver.app.speaker, "music", asked.append)
    driver.context("sneesnoo", play=True)
    play = driver.app.screens.find(Play)
    asked.clear()
    driver.press("return")
    driver.wait(3)
    assert asked == []
    play.close()
    driver.frame()
    assert asked == [TUNES["sneesnoo"]]
