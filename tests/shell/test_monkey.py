import pytest

from coverdisk import catalogue
from rigs.monkey import Monkey


@pytest.mark.parametrize("play", [False, True], ids=["menus", "play"])
@pytest.mark.parametrize("game", catalogue.NAMES)
def test_random_input_breaks_nothing(driver, game, play):
    monkey = Monkey(driver, game, seed=1, play=play)
    for _ in range(500):
        monkey.act(1 / 30)
    assert len(monkey.seen) > 1
