import pytest

from coverdisk import catalogue
from tests.pads import needs_virtual_pads
from tests.tour import Keys, Mouse, Pad, Tour


@pytest.mark.parametrize("device", [Keys, Mouse, pytest.param(Pad, marks=needs_virtual_pads)])
@pytest.mark.parametrize("game", [None, *catalogue.NAMES])
def test_one_device_alone_reaches_each_screen_and_leaves_it(driver, game, device, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    driver.resize((320, 200))
    with device(driver) as hands:
        tour = Tour(driver, hands, game)
        tour.explore()
    assert {"ControlsMenu", "PreferencesMenu", "Prompt"} <= tour.seen
    assert game is None or tour.seen & {"Pause", "SlamPause", "LabMenu"}
