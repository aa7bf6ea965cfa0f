import numpy as np
import pytest

from coverdisk.games.nibbler import env
from coverdisk.games.nibbler.options import LEVELS
from coverdisk.games.nibbler.rules import climb, heron, shapes
from coverdisk.games.nibbler.rules.constants import (
    CHEERING_TIME,
    CLEARED,
    COLLECTED,
    CRASHED,
    FLOOD_ROSE,
    HERON,
    HERON_AIMED,
    HERON_STRUCK,
    JAM_BROKE,
    JAMMED,
    LEAPING_TIME,
    LEAPT,
    MISSED,
    REVIVED,
)
from coverdisk.games.nibbler.rules.contact import touches
from coverdisk.games.nibbler.rules.launching import gone
from tests.games.nibbler.playing import POND, feed, hold, journey

HERON_POND = POND | {"heron": True}
JAM_POND = POND | {"goal": 4, "jams": 2}
CLIMB = POND | {"goal": 1, "falls": 2}


def until(match, event, steer=dict, patience=2000):
    """The ticks that it took."""
    return next(tick for tick in range(1, patience) if match.step(**steer()) & event)


def toward(match, x, y):
    nibbles = match.state.nibbles
    return {
        "across": round(max(-1, min(1, x - nibbles.x)) * 100),
        "down": round(max(-1, min(1, y - nibbles.y)) * 100),
    }


def aimed_at(level):
    match = journey(HERON_POND, level=level)
    until(match, HERON_AIMED, lambda: toward(match, 80, 36))
    return match


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("holds_his_place", [True, False])
def test_the_heron_catches_one_who_holds_his_place_or_drifts(level, holds_his_place):
    match = aimed_at(level)
    until(match, HERON_STRUCK, lambda: toward(match, 80, 36) if holds_his_place else {})
    assert (match.state.cause, match.state.lives) == (HERON, 2)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("way", [-1, 1])
def test_he_can_wait_four_tenths_of_a_second_and_still_dodge_the_heron(level, way):
    match = aimed_at(level)
    hold(match, 24)
    until(match, HERON_STRUCK, lambda: toward(match, 80 + 30 * way, 36))
    assert match.state.lives == 3


def test_the_heron_follows_him_and_leaves_him_alone_while_he_is_safe():
    match = journey(HERON_POND)
    match.state.safe_left, match.state.nibbles.x = 600, 40
    assert not hold(match, 599) & HERON_AIMED
    assert match.state.heron.x == pytest.approx(40 + heron.ASIDE)


def test_the_last_life_lost_to_the_heron_names_it():
    match = journey(HERON_POND)
    hold(match, 2000)
    assert match.outcome == "heron"


def jammed(level="medium", seed=1):
    match = journey(JAM_POND, level=level)
    match.state.dice.key = seed
    feed(match)
    assert not match.state.jam.clock
    feed(match)
    assert match.events & JAMMED
    return match


def test_a_jam_holds_back_the_pluses_and_the_last_one_ends_the_stage():
    match = jammed()
    for event in (COLLECTED, CLEARED):
        match.state.safe_left, breaks = 10**6, 0
        while match.state.jam.clock:
            assert match.state.plus.y < 0
            breaks += bool(match.step() & JAM_BROKE)
        assert breaks == 3
        if event == COLLECTED:
            feed(match)
            feed(match)
    assert match.events & CLEARED
    assert match.state.tally.missed == 0


def test_a_jam_holds_until_the_last_rock_has_reached_the_fall():
    match = journey(POND | {"goal": 1, "jams": 1, "rocks": 1}, level="easy")
    match.state.safe_left, rock = 10**6, match.state.hazards[0]
    while not 7 < rock.y < 9:
        match.state.plus.y = -3
        match.step()
    feed(match)
    until(match, JAM_BROKE)
    assert rock.y == pytest.approx(89, abs=1)


def test_no_place_lets_a_whole_jam_go_by():
    match = jammed()
    unharmed = set(range(30, 131, 2))
    match.state.safe_left = 10**6
    while match.state.jam.clock:
        hold(match, 6)
        near = [raft for raft in match.snapshot().jam.rafts if abs(raft.y - 60) < 4]
        poses = [shapes.Pose(x, 56.0, 0.0, 0) for x in unharmed]
        unharmed -= {pose.x for pose in poses for raft in near if touches(pose, pose, raft, 0.0, 0.0)}
    assert not unharmed


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(4))
def test_he_can_swim_from_gap_to_gap_after_each_row_has_passed(level, seed):
    match = jammed(level, seed)
    jam = match.state.jam
    for row in range(3):
        rafts = jam.rafts[3 * row : 3 * row + 3]
        (lane,) = {0, 1, 2, 3} - {round(3 * raft.lane) for raft in rafts}
        while rafts[0].y < 56 + 17 and not gone(rafts[0]):
            assert not match.step(**toward(match, 39.5 + 27 * lane, 56)) & CRASHED


def climbing(level="medium"):
    match = journey(CLIMB, level=level)
    feed(match)
    assert match.events & LEAPT
    hold(match, LEAPING_TIME)
    return match


def test_three_pluses_lead_up_each_fall_and_the_last_fall_to_the_source():
    match = climbing()
    pools = []
    for _ in range(6):
        pools.append(match.state.climb.pool)
        feed(match)
        hold(match, LEAPING_TIME * bool(match.events & LEAPT))
    assert pools == [1, 1, 1, 2, 2, 2]
    hold(match, CHEERING_TIME)
    assert (match.outcome, match.details["stars"]) == ("finished", [3])


@pytest.mark.parametrize("move", [{}, {"down": -100}], ids=["resting", "nosing the boulder"])
def test_a_lee_keeps_him_safe_through_the_floods(move):
    match = climbing()
    assert hold(match, 600, **move) & (FLOOD_ROSE | CRASHED | MISSED) == FLOOD_ROSE


def test_a_flood_is_announced_and_sweeps_back_one_who_swims_against_it():
    match = climbing()
    until(match, FLOOD_ROSE)
    match.state.nibbles.x, match.state.nibbles.y = 30, 20
    assert not hold(match, climb.RISING_TIME, down=-100) & CRASHED
    assert match.state.nibbles.y == climb.FOOT
    hold(match, 50, down=-100)
    assert match.state.nibbles.y > climb.FOOT + 20


def test_after_a_crash_he_starts_from_the_last_lee_that_he_reached():
    match = climbing()
    feed(match)
    until(match, REVIVED, lambda: {"down": 100})
    assert (match.state.climb.pluses, match.state.nibbles.x) == (1, match.state.hazards[1].x)


def seen(match):
    """What an agent is told, before it is scaled: the voyage, and the nine hazards after the first."""
    vector = np.zeros(env.ISLANDS_AT + 6)
    env.observe(match.state, match.tunings[0], 0, vector)
    hazards = [env.Hazard(*each) for each in vector[env.HAZARDS_AT : env.ISLANDS_AT].reshape(9, 3)]
    return env.Voyage(*vector[env.VOYAGE_AT : env.CHANNELS_AT]), hazards


def test_an_agent_sees_the_herons_mark_grow_in_the_last_hazard():
    match = aimed_at("medium")
    assert 0 < seen(match)[1][-1].size < 1
    hold(match, match.state.heron.ticks_left - 1)
    mark, nibbles = match.state.heron.mark, match.state.nibbles
    assert seen(match)[1][-1] == (mark.x - nibbles.x, mark.y - nibbles.y, 9)


def test_an_agent_sees_every_raft_of_a_jam():
    match = jammed()
    across = [hazard.dx + match.state.nibbles.x for hazard in seen(match)[1]]
    assert across == pytest.approx([raft.x for raft in match.state.jam.rafts])


def test_an_agent_sees_the_boulders_and_a_flood_before_it_comes():
    match = climbing()
    until(match, FLOOD_ROSE)
    voyage, hazards = seen(match)
    assert [hazard.size for hazard in hazards] == [6.5, 6.5, 0, 0, 0, 0, 0, 0, 30]
    assert hazards[-1].dy == pytest.approx(7 - 50 * 1.9 - match.state.nibbles.y)
    assert (voyage.push_y, voyage.progress) == (0, 1 / 7)
