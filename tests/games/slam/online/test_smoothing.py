from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coverdisk.core.records import unpack
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.online.smoothing import SmoothedMatch, predict
from coverdisk.games.slam.options import Options
from coverdisk.games.slam.rules.constants import GOAL, GRAIN, HIT, POST_Y, PUCK_RADIUS, TICK_RATE
from coverdisk.games.slam.rules.state import State
from coverdisk.net.timeline import Timeline

STAY = (0, 0)


class Scene:
    """Seat 0's picture of a puck that has been set going, with both paddles out of its way."""

    def __init__(self, y, vy):
        match = GAME.new(Options(), 0, [None, None])
        match.state.puck.x, match.state.puck.y, match.state.puck.vy = 0, y, vy
        match.states["paddles"]["x"] = 0.2
        self.line = Timeline(match, 0, 0)
        self.smoothed = SmoothedMatch(self.line)
        self.drawn = []

    def play(self, ticks, move=STAY):
        for _ in range(ticks):
            self.line.advance(move)
            self.smoothed.follow()
            self.drawn.append(unpack(State, self.smoothed.states[0]))
        return self.drawn[-1]

    def hear(self, ticks, move=STAY):
        self.line.hear(np.array([move] * ticks))

    def count(self, event):
        return sum(bool(state.events & event) for state in self.drawn)


def test_a_goal_its_sound_and_the_score_wait_until_they_are_confirmed():
    scene = Scene(-0.5, -6)
    waiting = scene.play(30)
    assert (scene.count(GOAL), waiting.paddles[1].points, waiting.wait) == (0, 0, 0)
    assert waiting.puck.y == pytest.approx(-POST_Y)
    scene.hear(40)
    assert scene.play(10).paddles[1].points == 1
    assert scene.count(GOAL) == 1


def test_a_goal_that_the_other_player_in_fact_saved_is_never_shown_and_the_puck_glides_back():
    scene = Scene(0.3, 3)
    assert scene.play(45).puck.y > 0.9
    assert scene.line.at(45)["paddles"]["points"].sum() == 1
    scene.hear(100, (GRAIN // 2, 0))
    assert scene.play(40).puck.y == pytest.approx(
        scene.line.at(int(scene.smoothed.puck.clock))["puck"]["y"][0], abs=0.03
    )
    assert (scene.count(GOAL), scene.count(HIT)) == (0, 1)
    steps = [abs(after.puck.y - before.puck.y) for before, after in pairwise(scene.drawn)]
    assert max(steps) < 2 * PUCK_RADIUS


def test_your_paddle_is_drawn_in_the_present_and_theirs_where_it_is_known_to_have_been():
    scene = Scene(0, 0)
    scene.play(10)
    for tick in range(1, 101):
        scene.hear(1, (7000 - 30 * tick, 0))
        drawn = scene.play(1, (7000 - 30 * tick, 0))
    assert drawn.paddles[0].x == pytest.approx(-0.1)
    assert drawn.paddles[1].x == pytest.approx(0.1, abs=0.001)
    assert scene.smoothed.theirs.clock == pytest.approx(100)


def test_the_lag_that_a_stall_leaves_is_soon_shed():
    scene = Scene(0, 0)
    scene.play(45)
    scene.hear(45)
    stalled = scene.smoothed.lag
    for _ in range(TICK_RATE):
        scene.hear(1)
        scene.play(1)
    assert scene.smoothed.lag < stalled / 2


def test_an_unseen_hand_goes_on_and_slows():
    places = predict(np.array([[1000, 500], [1100, 500], [1200, 500]]), 8)
    steps = np.diff(places[:, 0], prepend=1200)
    assert 100 > steps[0] > steps[-1] > 0
    assert (places[:, 1] == 500).all()


@given(st.lists(st.tuples(*[st.integers(0, GRAIN)] * 2), min_size=1, max_size=5))
def test_a_prediction_is_always_a_legal_move(known):
    GAME.layout.check_log(predict(np.array(known), 48)[:, None], 1)
