import pygame

from coverdisk.shell.screens.play import Pause
from tests.pads import VirtualPad, needs_virtual_pads


@needs_virtual_pads
def test_a_pad_can_come_and_go_during_play(driver):
    driver.context("sneesnoo", play=True)
    driver.press("return")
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
