"""Whole matches between bots on a simulated link. The benchmarks run the same at length."""

import numpy as np
import pytest

from coverdisk.core.errors import CheckError
from coverdisk.core.replay import Replay
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.rules.constants import GOAL, PUCK_RADIUS
from coverdisk.store import replays
from rigs.slam import rehearsal as rig
from rigs.slam.rehearsal import AWFUL, DISTANT, NEARBY, Rehearsal, Smoothness, options_for


@pytest.mark.parametrize(("seed", "table"), [(0, "classic"), (1, "pinball"), (2, "shuttle")])
def test_on_an_awful_link_both_sides_end_as_an_offline_replay_does(seed, table):
    rehearsal = Rehearsal(AWFUL, seed, options_for(1, table=table), ("expert", "random")).run()
    assert len(set(rehearsal.checksums())) == 1
    host, guest = (Replay.of(robot.result()) for robot in rehearsal.robots)
    assert host == guest
    assert host.bots == ["expert", "random"]
    assert host.verify(GAME).outcome


def test_a_planted_desync_is_caught_and_each_side_saves_both_records(home):
    rehearsal = Rehearsal(AWFUL, 1, options_for(11))
    for robot, _ in rehearsal.ticks():
        line = robot.smoothed.timeline
        if (line.seat, line.tick) == (1, 200):
            line.states["paddles"]["hits"] += 1
    for robot in rehearsal.robots:
        with pytest.raises(CheckError, match=r"disagree about the game at tick .* Both records are saved"):
            robot.result()
    records = {path.stem: replays.load(path) for path in (home / "slam" / "network").iterdir()}
    assert len(records) == 4
    records["mismatch-1-ours"].verify(GAME)
    with pytest.raises(CheckError, match="checksum"):
        records["mismatch-1-theirs"].verify(GAME)


def test_each_goal_is_shown_once_on_each_side():
    rehearsal, goals = Rehearsal(AWFUL, 2, options_for(2), ("expert", "random")), [0, 0]
    for robot, events in rehearsal.ticks():
        goals[robot.session.seat] += bool(events & GOAL)
    details = rehearsal.robots[0].result().details
    assert goals == [details["points"] + details["conceded"]] * 2


@pytest.mark.parametrize(("conditions", "limit"), [(NEARBY, 0.017), (DISTANT, 0.035)])
def test_your_own_paddle_answers_at_once(conditions, limit):
    assert max(rig.answer_time(conditions, seed) for seed in range(4)) <= limit


def test_nearby_a_correction_moves_the_puck_less_than_its_diameter():
    seen = Smoothness().watch(Rehearsal(NEARBY, 1, options_for(2)))
    assert seen.rollbacks > 100
    assert np.percentile([0, *seen.corrections], 99) < 2 * PUCK_RADIUS


def test_far_away_play_neither_waits_nor_jumps_and_takes_under_12_kb_a_second():
    seen = Smoothness().watch(Rehearsal(DISTANT, 1, options_for(2)))
    assert seen.waits < 0.001 * seen.frames
    assert seen.longest_step < options_for(2).top_speed / 60  # what an offline puck may cover in a frame
    assert seen.peak_traffic < 12_000
