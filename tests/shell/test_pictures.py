"""The size at which frames are drawn, the launcher's first frame, and GIFs."""

import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

import coverdisk
from coverdisk import catalogue
from coverdisk.core.replay import Replay
from coverdisk.shell import pixels
from coverdisk.shell.gif import FRAME, save_gif
from coverdisk.shell.resolution import Governor, reduced
from coverdisk.shell.screens.launcher import Launcher, _picture
from coverdisk.store import replays


@pytest.mark.parametrize(
    ("window", "drawn"),
    [
        ((3840, 2160), (1920, 1080)),
        ((2560, 1600), (1920, 1200)),
        ((3440, 1440), (2580, 1080)),
        ((1920, 1200), (1920, 1200)),
        ((1280, 800), (1280, 800)),
    ],
)
def test_the_picture_keeps_its_shape_and_never_goes_below_1920_by_1080(window, drawn):
    assert reduced(window) == drawn


def test_only_repeated_slow_drawing_reduces_a_scene_and_it_stays_reduced():
    governor = Governor(60)
    for frame in range(2000):
        governor.note("hiccups", *((0.05, 0.05) if frame % 100 == 0 else (0.01, 0.01)))
    for _ in range(200):
        governor.note("slow rules", 0.05, 0.004)
    for seconds in [0.02] * 30 + [0.005] * 2000:
        governor.note("slow drawing", seconds, seconds)
    assert [governor.is_slow(each) for each in ("hiccups", "slow rules", "slow drawing")] == [
        False,
        False,
        True,
    ]


def test_a_quick_picture_fills_the_window_and_its_menus_stay_sharp(driver):
    driver.context("sneesnoo", play=True)
    driver.resize((3840, 2160))
    driver.app.prefer({"moving_picture": "quick"})
    driver.press("return")
    display = driver.app.display
    assert display.canvas.surface.size == (1920, 1080)
    assert display.window.get_surface().get_at((3000, 2000)) == display.canvas.surface.get_at((1500, 1000))
    assert display.to_units((1920, 1080)) == pytest.approx((640, 400))
    driver.press("escape")
    assert display.canvas.surface.size == (3840, 2160)


def test_no_tile_of_the_launchers_first_frame_is_blank(driver):
    assert not driver.open(Launcher(driver.app)).demos
    canvas = driver.app.display.canvas
    for index in range(len(catalogue.NAMES)):
        tile = pygame.surfarray.array3d(canvas.surface.subsurface(canvas.pixel_rect(_picture(index))))
        assert tile.std(axis=0).mean() > 4  # a plain gradient is the same all the way across


def test_each_frame_of_a_gif_reads_back_as_it_was_drawn(tmp_path):
    dice, drawn = np.random.default_rng(1), []

    def frames():
        surface = pixels.opaque((61, 40))
        for _ in range(12):
            surface.fill(dice.integers(256, size=3).tolist(), dice.integers(40, size=4).tolist())
            drawn.append(pygame.surfarray.array3d(surface).swapaxes(0, 1))
            yield surface

    save_gif(tmp_path / "a.gif", frames())
    with Image.open(tmp_path / "a.gif") as gif:
        read = [np.asarray(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(gif)]
    assert np.abs(np.array(read) - drawn).max() <= 16


def test_an_export_is_as_long_as_its_replay(run, tmp_path, monkeypatch):
    match = coverdisk.new("sneesnoo", seed=1, seconds=150)
    match.run(match.game.layout.empty(15_000, 1))
    replays.save(tmp_path / "long.replay", Replay.of(match))
    monkeypatch.setattr(
        "coverdisk.shell.playback.Film.__iter__", lambda film: iter([pixels.opaque((2, 2))] * len(film))
    )
    assert run("replay", "export", tmp_path / "long.replay", tmp_path / "long.gif").returncode == 0
    with Image.open(tmp_path / "long.gif") as gif:
        assert gif.n_frames * FRAME == pytest.approx(150, abs=0.1)
