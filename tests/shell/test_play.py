import subprocess
import sys

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

import coverdisk
from coverdisk import catalogue
from coverdisk.core.replay import Replay
from coverdisk.shell.app import App
from coverdisk.shell.display import Pointer
from coverdisk.shell.preferences import stored_preferences
from coverdisk.shell.screens.briefing import Briefing
from coverdisk.shell.screens.compile_wait import CompileWait
from coverdisk.shell.screens.entrance import Entrance
from coverdisk.shell.screens.launcher import Launcher
from coverdisk.shell.screens.play import Pause, Play, Result
from coverdisk.shell.screens.replay_viewer import ReplayViewer
from coverdisk.shell.screens.settings import ControlsMenu
from coverdisk.shell.synth import RATE
from coverdisk.shell.widgets.dialogs import Notice
from coverdisk.shell.widgets.prompt import Prompt
from coverdisk.store import replays, scores
from coverdisk.store.settings import settings_of
from rigs.sneesnoo.scenes import count_down


@pytest.fixture
def play(driver):
    driver.context("sneesnoo", play=True)
    assert isinstance(driver.top, Briefing)
    driver.press("return")
    count_down(driver)
    return driver.top


def to_the_end(driver, play):
    play.match.autoplay(11_999)
    driver.frame()
    assert play.match.outcome == "time"


def test_losing_focus_pauses_frees_the_pointer_and_releases_keys(driver, play):
    driver.set("right", True)
    driver.frame()
    assert (play.pointer, pygame.mouse.get_visible()) == (Pointer.HIDDEN, False)
    driver.post(pygame.WINDOWFOCUSLOST)
    driver.frame()
    assert isinstance(driver.top, Pause)
    assert pygame.mouse.get_visible()
    assert not driver.app.devices.held("right")


def test_a_stall_pauses_and_no_time_is_caught_up(driver, play):
    driver.frame()
    before = play.match.ticks
    driver.frame(3.0)
    assert isinstance(driver.top, Pause)
    assert play.match.ticks == before


def test_pulling_a_pad_out_pauses_and_another_can_resume(driver, play):
    driver.set("pad_right", True, pad=7)
    driver.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=7)
    driver.frame()
    assert isinstance(driver.top, Pause)
    assert not driver.app.devices.held("pad_right")
    driver.set("pad_a", True, pad=8)
    driver.frame()
    assert (driver.top, driver.app.devices.pads) == (play, [0])


def test_wasd_is_read_by_place_and_not_by_letter(driver, play):
    before = play.match.state.bag.y
    driver.post(pygame.KEYDOWN, scancode=pygame.KSCAN_W, key=pygame.K_z)  # on a French keyboard
    driver.frame()
    assert play.match.state.bag.y == before - 3


def test_an_input_shows_in_the_next_frame_drawn(driver, play):
    old_place = driver.app.display.canvas.pixel_rect((590, 300, 8, 130))  # the bag's left rim
    before = driver.picture()[old_place.left : old_place.right, old_place.top : old_place.bottom]
    driver.press("right")
    after = driver.picture()[old_place.left : old_place.right, old_place.top : old_place.bottom]
    assert after.mean() < before.mean() / 2


def test_the_score_is_stored_in_the_tick_that_ends_the_game(driver, play):
    to_the_end(driver, play)
    assert driver.top is play
    assert len(scores.top("sneesnoo", "keys")) == 1


def test_the_boss_key_at_the_result_loses_nothing(driver, play):
    to_the_end(driver, play)
    driver.until(lambda: isinstance(driver.top, Result))
    with pytest.raises(SystemExit):
        driver.press("f1")
    assert [entry.name for entry in scores.top("sneesnoo", "keys")] == ["Player"]


def result_of_bot(driver, play, bot):
    """The card after a game in which the player did just what a bot would."""
    play = play.again()
    model = play.match.game.new(play.match.options, play.match.seed, [bot])
    model.autoplay(11_999)
    play.match.run(model.log)
    driver.open(play)
    driver.until(lambda: isinstance(driver.top, Result))
    return driver.top


def test_the_card_asks_for_a_name_until_it_has_one(driver, play):
    assert not result_of_bot(driver, play, "idle").list.focused.label.startswith("Your name")
    driver.choose("Your name?")
    driver.type("Zoë")
    driver.press("return")
    assert stored_preferences().load().name == "Zoë"
    driver.choose("Play again")
    assert not result_of_bot(driver, driver.top, "idle").list.focused.label.startswith(("Your name", "Name"))
    assert "Name: Zoë" in driver.labels
    assert [entry.name for entry in scores.top("sneesnoo", "keys")] == ["Zoë", "Zoë"]


def test_a_new_best_is_the_players_own_and_follows_a_change_of_name(driver, play):
    badges = []
    for name, bot in [
        ("Ann", "idle"),
        ("Ann", "human:skilled"),
        ("Ann", "human:skilled"),
        ("Bo", "human:casual"),
    ]:
        driver.app.prefer({"name": name})
        badges.append(result_of_bot(driver, play, bot).badge)
    assert badges == ["", "New best!", "", "New best!"]
    driver.press("n")
    driver.choose("Ann")
    assert (driver.top.badge, scores.recent()[0].name) == ("", "Ann")


def test_a_key_held_as_a_prompt_opens_types_nothing(driver):
    driver.set("d", True)
    driver.frame()
    prompt = driver.open(Prompt(driver.app, "Name", "Ann", print))
    driver.type("d")  # the system's repeat
    assert prompt.text == "Ann"
    driver.press("e")
    driver.type("e")
    assert prompt.text == "e"


def test_a_home_that_cannot_be_written_is_reported_and_play_goes_on(driver, play, home):
    home.write_text("a file where the folder should be")
    to_the_end(driver, play)
    driver.until(lambda: isinstance(driver.top, Result))
    driver.choose("Play again")
    assert isinstance(driver.top, Play)
    assert "scores.sqlite" in driver.app.toasts.waiting[0]


def test_a_bots_game_stays_out_of_the_tables(driver):
    driver.context("sneesnoo", play=True, bot="expert")
    to_the_end(driver, driver.top)
    assert scores.recent() == []


def test_a_replay_can_be_paused_sought_and_sped_up(driver, play):
    to_the_end(driver, play)
    driver.until(lambda: isinstance(driver.top, Result))
    driver.choose("Watch the replay")
    viewer = driver.top
    assert isinstance(viewer, ReplayViewer)
    driver.press("space", "right", "right", "left")
    assert viewer.playback.position == pytest.approx(5, abs=0.1)
    driver.press("up", "space")
    driver.wait(1)
    assert viewer.playback.position == pytest.approx(7, abs=0.15)
    driver.click((626, 750))
    assert viewer.playback.position == pytest.approx(60, abs=1)


def test_a_rebound_key_takes_over_and_is_remembered(driver, play):
    driver.open(ControlsMenu(play.context))
    driver.choose("Right")
    driver.press("space", "escape")
    count_down(driver)
    before = play.match.state.bag.x
    driver.press("right", "space")
    assert (play.match.state.bag.x, play.match.state.shut_left) == (before + 6, 0)
    assert stored_preferences().load().controls["sneesnoo_right"] == ("space", "pad_right", "stick_right")


@pytest.mark.parametrize(("key", "pattern"), [("f12", "*.png"), ("f9", "*.gif")])
def test_a_key_saves_a_picture(driver, play, home, key, pattern):
    driver.wait(1)
    driver.press(key)
    driver.until(lambda: driver.app.toasts.waiting)
    assert len(list((home / "pictures").glob(pattern))) == 1


def test_mute_silences_the_mixer(driver):
    def drone():
        return np.zeros(10 * RATE)

    driver.app.speaker.play(drone)
    assert pygame.mixer.get_busy()
    pygame.mixer.stop()
    driver.app.prefer({"muted": True})
    driver.app.speaker.play(drone)
    assert not pygame.mixer.get_busy()


@pytest.mark.skipif(sys.platform != "linux", reason="ALSA is the driver that complains")
def test_with_no_sound_device_nothing_is_printed(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    monkeypatch.setenv("AUDIODEV", "no-such-device")
    monkeypatch.setenv("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    script = f"from {App.__module__} import App; print(type(App().speaker).__name__)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("Speaker\n", "")


def test_a_setting_whose_file_has_gone_leaves_the_game_open_and_the_others_kept(driver, tmp_path, caplog):
    stored = settings_of(catalogue.game("slam"))
    stored.update({"table": str(tmp_path / "gone.toml"), "points_to_win": 3})
    driver.open(Launcher(driver.app))
    driver.press("4")
    driver.until(lambda: not isinstance(driver.top, Entrance | CompileWait))
    options = driver.top.context.options
    assert (options.table, options.points_to_win) == ("classic", 3)
    assert "gone.toml" in caplog.text
    assert stored.load().table.endswith("gone.toml")


def test_an_edited_replay_dropped_on_the_window_is_refused(driver, tmp_path):
    path = tmp_path / "boast.replay"
    replays.save(path, replace(Replay.of(coverdisk.new("sneesnoo", seed=1)), score=99))
    launcher = driver.open(Launcher(driver.app))
    driver.post(pygame.DROPFILE, file=str(path))
    driver.until(lambda: isinstance(driver.top, Notice))
    assert "boast.replay: it claims score 99" in driver.labels[0]
    driver.press("return")
    assert driver.top is launcher


def test_two_players_may_bind_the_same_button_of_their_own_pads(driver):
    context = driver.context("slam")
    driver.open(ControlsMenu(context))
    driver.choose("Slam")
    driver.press("pad_a")
    assert "pad_a" in {*context.controls.buttons("slam")} & {*context.controls.buttons("far_slam")}
