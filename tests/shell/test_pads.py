import pygame

from coverdisk.shell.screens.play import Pause
from rigs.sneesnoo.scenes import count_down
from tests.pads import FLIGHT_STICK, VirtualPad, needs_virtual_pads


@needs_virtual_pads
def test_a_pad_can_come_and_go_during_play(driver):
    driver.context("sneesnoo", play=True)
    driver.press("return")
    count_down(driver)
    play = driver.top

    pad = VirtualPad(driver)
    pad.press(pygame.CONTROLLER_BUTTON_DPAD_RIGHT)
    pad.tilt(pygame.CONTROLLER_AXIS_LEFTY, -32768)
    assert (play.match.state.bag.x, play.match.state.bag.y) == (42, 6)
    assert driver.app.devices.stick() == (0, -1)

    pad.unplug()
    assert isinstance(driver.top, Pause)
    assert driver.app.devices.stick() == (0, 0)

    pad = VirtualPad(driver)
    pad.press(pygame.CONTROLLER_BUTTON_A)
    assert driver.top is play
    pad.unplug()


@needs_virtual_pads
def test_a_pad_with_no_mapping_is_announced_and_plays(driver):
    driver.context("sneesnoo", play=True)
    pad = VirtualPad(driver, FLIGHT_STICK)
    assert "unknown kind of pad" in driver.app.toasts.waiting[0]
    pad.press(0)
    pad.hat(pygame.HAT_RIGHTUP)
    assert [driver.app.devices.held(f"pad_{way}") for way in ("up", "right", "down")] == [True, True, False]
    pad.tilt(1, -32768)
    assert driver.app.devices.stick() == (0, -1)
    pad.unplug()
    assert isinstance(driver.top, Pause)
