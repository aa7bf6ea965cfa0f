"""Short runs. `benchmarks/nibbler_fairness.py` has the long ones."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from scipy import ndimage

import coverdisk
from coverdisk.core.chance import MAX_SEED
from coverdisk.core.records import blank, checksum, unpack
from coverdisk.games.nibbler.content import stages
from coverdisk.games.nibbler.game import GAME
from coverdisk.games.nibbler.options import LEVELS, Options
from coverdisk.games.nibbler.rules import classic, launching, shapes
from coverdisk.games.nibbler.rules.constants import HEIGHT, LIP, MAX_HAZARDS, WIDTH
from coverdisk.games.nibbler.rules.state import Thing
from coverdisk.games.nibbler.trial import trial
from coverdisk.games.nibbler.window.drawing import fields
from coverdisk.games.nibbler.window.drawing.stretches import stretch_at

JAM = stages.Stage("Jam", width=(70.0,), rocks=4, rock_size=10, logs=6, log_size=18, midstream=0.7, aim=0.9)
EVERY_STAGE = pytest.mark.parametrize("stage", stages.journey().values(), ids=stages.journey())
X, Y = np.arange(WIDTH)[:, None], np.arange(HEIGHT)[None, :]
ROOM = np.ones((5, 14), bool)  # a box round Nibbles, in units


def alone(stage, seed, level="medium", bot=None):
    return GAME.new(Options(mode="journey", level=level, route=(stage,)), seed, [bot])


def way_through(water, hazards):
    """Whether a box the size of Nibbles can slide from the top of the field to the bottom."""
    for each in hazards:
        if -each.radius < each.y < HEIGHT:
            water = water & (
                fields.outside(each.outline, (X - each.x) / each.radius, (Y - each.y) / each.radius) > 0
            )
    pools, _ = ndimage.label(ndimage.binary_erosion(water, ROOM, border_value=1))
    return bool(set(pools[:, 0]) & set(pools[:, -1]) - {0})


def test_the_search_for_a_way_through_notices_a_wall():
    water = fields.depth(stages.charted(JAM), X, Y) > 0
    wall = alone(JAM, 0).snapshot().hazards[:3]
    for place, log in enumerate(wall):
        log.x, log.y, log.radius, log.outline = 56 + 24 * place, 40 + place, 14, shapes.FIRST_LOG
    assert way_through(water, wall[:2])
    assert not way_through(water, wall)


@pytest.mark.parametrize("stage", [*stages.journey().values(), JAM], ids=lambda stage: stage.name)
def test_there_is_always_a_way_through(stage):
    water, in_view = fields.depth(stages.charted(stage), X, Y) > 0, 0
    for seed in range(3):
        match = alone(replace(stage, goal=200, jams=0), seed)
        match.state.safe_left = 10**6
        for _ in range(20):
            match.run(GAME.layout.empty(70, 1))
            hazards = match.snapshot().hazards[: stage.rocks + stage.logs]
            in_view += sum(0 < each.y < LIP for each in hazards)
            assert way_through(water, hazards)
    assert in_view > 60 * 0.4 * min(stage.rocks + stage.logs, 5)


@EVERY_STAGE
@pytest.mark.parametrize("level", ["easy", "frustrating"])
def test_every_plus_can_be_reached_from_midstream_after_200_ms(stage, level):
    for seed in range(12):
        match = alone(replace(stage, goal=1, rocks=0, logs=0, jams=0, falls=0), seed, level, "human")
        match.seats[0].minds[0].blur = match.state.safe_left = 0
        match.autoplay(2000)
        assert (match.outcome, match.state.tally.missed, match.state.tally.crashes) == ("finished", 0, 0)


@given(st.sampled_from(list(LEVELS)), st.integers(0, 10**6), st.floats(40, 120), st.floats(14, 60))
def test_a_rock_comes_with_time_to_notice_it_and_swim_past_its_whole_width(level, seed, x, y):
    match, rates = coverdisk.new("nibbler", seed, level=level), LEVELS[level]
    nibbles, rock = match.state.nibbles, match.state.hazards[0]
    while rock.y > 0:
        nibbles.x, nibbles.y, match.state.plus.y = x, y, 0
        match.step()
    seconds = (nibbles.y - shapes.NOSE - rock.y - rock.radius) / rates.rock_drift
    assert seconds >= 0.39 + 2 * rock.radius / rates.x_rate


@EVERY_STAGE
def test_the_bot_with_a_200_ms_reaction_clears_each_stage_at_medium(stage):
    assert trial(stage, "medium", range(2)).cleared == 1


@EVERY_STAGE
def test_the_expert_can_earn_every_star(stage):
    assert any(trial(stage, "medium", [seed], "expert").three_stars for seed in range(3))


def test_that_bot_cannot_answer_within_200_ms():
    def moves(plus_lane):
        match = alone(replace(stages.CLASSIC, rocks=0), 1, bot="human")
        match.autoplay(60)
        match.state.plus.lane = plus_lane
        match.autoplay(90)
        return match.log[60:, 0]

    differs = (moves(0.0) != moves(1.0)).any(axis=1)
    assert 12 <= differs.argmax() < 24


@settings(max_examples=200)
@given(st.integers(0, MAX_SEED), st.integers(0, 40))
def test_every_reach_of_the_endless_river_passes_the_checks_on_a_stage_file(seed, number):
    reach = stretch_at(Options(mode="endless"), seed, number).reach
    stages.check_reach(reach)
    assert 0 < reach.rocks <= reach.rocks + reach.logs <= MAX_HAZARDS


SLALOM = stages.Stage("As steep as allowed", middle=(63.4, 96.6, 63.4, 96.6), width=(118.0,))


@pytest.mark.parametrize("stage", [*stages.journey().values(), SLALOM], ids=lambda stage: stage.name)
def test_a_hazard_far_from_the_fairway_never_comes_into_it(stage, monkeypatch):
    stages.check(stage)
    chance, reach, far_apart = random.Random(stage.name), stages.charted(stage), launching.far_apart
    monkeypatch.setattr(launching, "far_apart", lambda *_: False)
    hazard, spared = unpack(Thing, blank(Thing)[0]), 0
    for _ in range(400):
        hazard.lane, hazard.radius, fairway = chance.random(), chance.uniform(1.6, 14), chance.random()
        if far_apart(reach, hazard, fairway):
            spared += 1
            assert not launching.blocks(reach, hazard, fairway)
    assert spared or reach.island_count or min(stage.width) < 70


def test_the_classic_river_is_played_as_it_is_drawn():
    drawn = np.array([stages.chart(stages.CLASSIC)])
    drawn["goal"] = drawn["log_size"] = 0
    assert checksum(drawn) == checksum(classic.REACHES)


def test_the_endless_river_depends_on_the_seed_and_not_on_the_play():
    def fourth_reach(seed, bot):
        match = GAME.new(Options(mode="endless", level="easy"), seed, [bot])
        while match.state.stage < 3:
            match.autoplay(match.ticks + 100)
        return list(match.state.invented.middle.points)

    drawn = stretch_at(Options(mode="endless"), 7, 3).reach.middle.points
    assert fourth_reach(7, "expert") == fourth_reach(7, "human") == drawn != fourth_reach(8, "expert")


def test_the_endless_river_gets_harder():
    reaches = [stretch_at(Options(mode="endless"), 1, number).reach for number in (0, 4, 12, 40, 80)]
    traffic = [(reach.rocks + reach.logs) * reach.rock_pace * reach.current for reach in reaches]
    assert traffic == sorted(set(traffic))
