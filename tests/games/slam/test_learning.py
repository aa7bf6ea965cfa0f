import json

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coverdisk import InputError
from coverdisk.core.options import convert
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.options import Options
from coverdisk.games.slam.saves.memory import LANE_NAMES, Memory, memory_of, remind, stored_memory
from rigs.slam.habits import series
from rigs.slam.trials import LIMIT


def late_goals(habits, learning):
    return sum(series("classic", habits, learning)[0][-10:])


@pytest.mark.parametrize("habit", ["left bank", "left corner", "farther rail"])
def test_the_learner_concedes_half_as_many_to_a_habit(habit):
    assert late_goals([habit] * 20, True) <= late_goals([habit] * 20, False) / 2


def test_it_recovers_when_the_habit_changes():
    habits = ["left bank"] * 10 + ["right bank"] * 11
    assert late_goals(habits, True) <= late_goals(habits, False) / 2


@pytest.mark.parametrize("habit", LANE_NAMES)
def test_it_can_say_where_the_player_shoots(habit):
    shares = series("classic", [habit] * 2, True)[1].habits()
    assert LANE_NAMES[shares.index(max(shares))] == habit


@pytest.mark.parametrize(("x", "weak"), [(4200, "right"), (5800, "left")])
def test_it_learns_which_side_a_player_leaves_open_and_shoots_there(x, weak):
    tries = np.zeros(4)
    for seed in range(8):
        match = GAME.new(Options(opponent="sly-sylvia", points_to_win=60), seed, [None, "learner"])
        for _ in range(20):
            match.step(x=x, y=1)
        match.autoplay(LIMIT)
        memory = memory_of(match.seats[1].minds[0])
        tries += memory.tries[::-1]
        best = max(zip(memory.weaknesses(), LANE_NAMES, strict=True))[1]
        assert best in (f"{weak} corner", "left bank", "right bank")
    assert tries[LANE_NAMES.index(f"{weak} corner")] > 2 * min(tries[1:3])


def test_its_memory_is_kept_shown_and_reset(run):
    memory = series("classic", ["right bank"], True)[1]
    stored_memory().update(msgspec.structs.asdict(memory))
    assert stored_memory().load() == memory
    assert json.loads(run("slam", "learnt", "--json").stdout)["lanes"]["right bank"]["shoots"] > 0.5
    assert "last 0 shots" in run("slam", "learnt", "--reset").stdout


numbers = st.floats() | st.floats(0, 3)


@given(st.lists(st.tuples(numbers, numbers, numbers), max_size=3), st.tuples(*[numbers] * 4))
def test_any_memory_is_refused_or_can_be_played(shots, tally):
    try:
        memory = convert({"shots": shots, "tries": tally, "goals": tally[::-1]}, Memory)
    except InputError:
        return
    match = GAME.new(Options(), 1, ["expert", "learner"])
    remind(match.seats[1].minds[0], memory)
    match.autoplay(1000)
    GAME.layout.check_log(match.log, 2)
    assert all(0 <= share <= 1 for share in memory.habits() + memory.weaknesses())
