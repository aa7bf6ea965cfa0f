"""Events, a user's deeds, and going on with a run: saved, branched or repeated."""

import copy
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coverdisk.core.errors import InputError
from coverdisk.core.replay import Replay
from coverdisk.games.ecology.content.shelf import SCENARIOS
from coverdisk.games.ecology.game import GAME, Action, hunted_by_hand, repeat
from coverdisk.games.ecology.rules.history import MARKS, History
from coverdisk.games.ecology.rules.state import CAUSES, EATEN, REMOVED
from coverdisk.games.ecology.saves import world_file
from tests.games.ecology.staging import CLASSIC, started, written

STONES = written("species.stone = { speed = 0, hunger = 0, lifespan = 0, breed_every = 0 }")
ISLANDS = SCENARIOS.load("islands")
ONE_MORE = {"place": {"species": "stone"}}
DEEDS = [
    {"paint": {"ground": "causeway", "along": [[320, 100], [320, 300]]}},
    {"paint": {"ground": "sea", "along": [[0, 0], [640, 400]], "radius": 900}},
    {"place": {"species": "snail", "count": 9, "at": [320, 5], "genotype": {"bands": "banded"}}},
    {"introduce": {"gene": "bands", "allele": "plain", "count": 30}},
    {"cull": {"species": "snail", "to": 12}},
    {"hunt": {"species": "snail", "count": 20}},
    {"edit": {"ground.west.harm": 0.05, "snail.litter": 9, "limit": 400}},
    {"edit": {"map": "", "wraps": False, "width": 50}},
    {
        "edit": {
            "genes.bands.alleles.third": {"adds": {"shade": 0.3, "flight": 4}},
            "genes.bands.mutation": 0.5,
        }
    },
    {"edit": {"genes.beak": {"species": "thrush", "alleles": {"long": {}, "short": {}}}}},
]


def marked(run):
    return [mark.tick for mark in run.world.history.marks]


@pytest.mark.parametrize(
    ("timing", "ticks"),
    [
        ({}, [0]),
        ({"at": 33}, [33]),
        ({"at": 33, "every": 25}, [33, 58, 83]),
        ({"every": 25, "until": 50}, [0, 25, 50]),
    ],
)
def test_an_event_happens_at_its_ticks_and_is_marked(timing, ticks):
    run = started(STONES, {"events.rain": ONE_MORE | timing})
    run.advance(33)
    run.advance(67)
    assert (marked(run), run.world.populations["stone"]) == (ticks, len(ticks))
    assert run.world.history.marks[0][1:] == ("Placed 1 stone", "rain", 1)


def test_an_event_left_to_chance_follows_the_seed():
    runs = [
        started(STONES, {"events.rain": ONE_MORE | {"every": 20, "chance": 0.25}}, seed) for seed in (1, 1, 2)
    ]
    for run in runs:
        run.advance(8000)
    assert marked(runs[0]) == marked(runs[1]) != marked(runs[2])
    assert len(marked(runs[0])) == pytest.approx(100, abs=26)


def test_an_events_edit_changes_only_what_it_names_and_can_be_swept():
    scenario = CLASSIC.changed({"events.slow": {"at": 5, "edit": {"harry.speed": 3, "blue": {"fear": 9}}}})
    run = started(scenario, {"events.slow.edit.harry.speed": "1"})
    run.advance(5)
    assert run.world.scenario.species == CLASSIC.changed({"harry.speed": 1, "blue.fear": 9}).species


@pytest.mark.parametrize(
    ("event", "message"),
    [
        ({"at": 5}, "it does nothing"),
        ({"edit": {"stone": {"sped": 1}}}, ".*did you mean 'speed'"),
        ({"cull": {"species": "stoen"}}, ".*did you mean 'stone'"),
        ({"paint": {"ground": "lava", "along": [[0, 0]]}}, "unknown ground 'lava'"),
        ({"introduce": {"gene": "eye", "allele": "red"}}, "unknown gene 'eye'"),
    ],
)
def test_a_mistake_in_an_event_is_refused_before_the_run(event, message):
    with pytest.raises(InputError, match=f"events.rain: {message}"):
        STONES.changed({"events.rain": event})


def test_deeds_are_done_whole_or_not_at_all():
    run = started(STONES)
    with pytest.raises(InputError):
        run.do(edit={"stone.speed": 1}, cull={"species": "nobody"})
    assert (run.world.scenario, run.options.deeds, run.ticks) == (STONES, (), 0)


def test_a_scaled_scenario_scales_its_events():
    assert SCENARIOS.load("drift").scaled(4).events["generation"].cull.to == 80


def test_a_cull_leaves_its_number_and_favours_nobody():
    run = started(STONES, {"stone.start": 10_000})
    run.step(action=Action.THIN, which=0, x=1000)
    assert (run.world.populations["stone"], run.world.tallies["stone"].deaths[REMOVED]) == (1000, 9000)
    assert run.world.creatures["id"].mean() == pytest.approx(5000, abs=300)


def test_the_living_and_the_seeds_are_those_placed_and_born_less_the_dead():
    run = started(CLASSIC)
    run.advance(200)
    for name, species in CLASSIC.species.items():
        count = {column: run.world.history.series(name, column) for _, column in run.world.history.columns}
        assert (count["placed"] == species.start).all()
        dead = sum(count[cause] for cause in CAUSES)
        assert (count["population"] + count["seeds"] == species.start + count["births"] - dead).all()
    assert run.world.history.series("red", "seeds").any()


def test_the_extremes_are_those_of_every_tick_even_with_an_animal_missing():
    run, seen = started(SCENARIOS.load("fear"), {"harry.start": 0}), []
    for _ in range(300):
        seen.append(run.world.populations["purpler"])
        run.advance(1)
    seen.append(run.world.populations["purpler"])
    assert run.world.extremes["purpler"] == (min(seen), max(seen))
    run.world.forget_extremes()
    assert run.world.extremes["purpler"] == (seen[-1], seen[-1])


def test_marks_stay_bounded_and_a_rare_one_is_kept():
    history = History()
    history.mark(0, "rare")
    for tick in range(3 * MARKS):
        history.mark(100 * tick, "common")
    assert len(history.marks) <= MARKS
    assert (history.marks[0].text, history.marks[-1].tick) == ("rare", 100 * (3 * MARKS - 1))


@given(st.lists(st.sampled_from(DEEDS), max_size=5))
def test_after_any_deeds_a_run_is_the_same_replayed_saved_or_on_threads(tmp_path, deeds):
    run = started(ISLANDS, {"snail.start": 60, "events.plague": {"at": 12, "every": 9, **DEEDS[5]}})
    for each in deeds:
        run.advance(3)
        with suppress(InputError):
            run.do(**each)
    world_file.save(tmp_path / "a.world", run)
    opened, threaded = world_file.load(tmp_path / "a.world"), run.fork()
    threaded.world.threads = 3
    for each in (run, opened, threaded):
        each.advance(12)
    assert run.checksum == opened.checksum == threaded.checksum == Replay.of(opened).verify(GAME).checksum
    assert (opened.world.history.marks, opened.world.extremes) == (
        run.world.history.marks,
        run.world.extremes,
    )


def test_a_copy_shares_nothing_that_changes():
    run = started(ISLANDS)
    twin, before = copy.copy(run.world), run.checksum
    run.do(**DEEDS[0])
    run.advance(20)
    assert (twin.checksum, twin.history.marks, len(twin.history.ticks)) == (before, [], 1)


def test_a_saved_world_goes_on_with_its_own_seed_or_none_and_branches_with_another(tmp_path):
    run, path, ends = started(ISLANDS, seed=7), tmp_path / "half.world", {}
    run.advance(50)
    world_file.save(path, run)
    run.advance(50)
    for seed in (None, 7, 8, 2**63 - 1):
        opened = world_file.load(path)
        opened.branch(seed)
        opened.advance(50)
        ends[seed] = Replay.of(opened).verify(GAME).checksum
        assert (opened.world.history.rows[:5] == run.world.history.rows[:5]).all()
    assert run.checksum == ends[None] == ends[7]
    assert len(set(ends.values())) == 3
    world_file.save(path, opened)
    assert world_file.load(path).luck == 2**63 - 1


def test_a_repeat_does_the_same_at_the_same_ticks_with_a_predator_for_the_hand():
    run = started(ISLANDS, {"thrush.start": 0})
    run.advance(30)
    run.do(**DEEDS[0])
    run.advance(30)
    assert repeat(run.options, run.log, run.seed).checksum == run.checksum
    assert not hunted_by_hand(run.log)
    caught, removed = run.world.creatures["id"][-2:].tolist()
    assert [run.catch(caught), run.catch(caught), run.remove(removed)] == [True, False, True]
    run.advance(30)
    again = repeat(run.options, run.log, 99)
    assert hunted_by_hand(run.log)
    assert (again.world.tick, marked(again)) == (90, [30, 60, 60])
    np.testing.assert_array_equal(again.world.tiles, run.world.tiles)
    for each in (run, again):
        deaths = each.world.tallies["snail"].deaths
        assert (deaths[EATEN], deaths[REMOVED]) == (1, 1)


def test_a_world_of_the_first_release_goes_on_and_can_be_given_land(released):
    run = world_file.load(released / "killed.world")
    run.step(action=Action.UNDO)
    run.advance(300)
    assert run.checksum == "b3e6d1be78f53556"  # as that release has it
    assert all(0 <= least <= most for least, most in run.world.extremes.values())
    run.do(paint={"ground": "rock", "along": [[50, 50]]})
    assert Replay.of(run).verify(GAME).checksum == run.checksum
