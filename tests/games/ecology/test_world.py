"""What is ours: the two-phase tick, the grid, territory, costs, edits, the clock and the history."""

import copy
import os
import subprocess
import sys
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import coverdisk
from coverdisk.core.errors import InputError
from coverdisk.core.replay import Replay
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.content.shelf import SCENARIOS
from coverdisk.games.ecology.content.species import TRAITS, Species
from coverdisk.games.ecology.game import GAME, Action
from coverdisk.games.ecology.rules import history
from coverdisk.games.ecology.rules.state import EATEN, REMOVED
from coverdisk.store import replays
from tests.games.ecology.staging import STILL_DOTS, all_of, empty, genes_of, put

# Whole numbers make ties, the narrow range makes clumps, and the wide one makes strays.
coordinates = st.integers(0, 12) | st.floats(0, 99) | st.integers(-300, 400)
points = st.lists(st.tuples(coordinates, coordinates), min_size=1, max_size=60)


def gaps_between(these, those, wraps):
    """Squared distances, by brute force, on a field of 100 by 70."""
    apart = [abs(these[axis][:, None] - those[axis]) for axis in "xy"]
    return sum(
        (np.minimum(gap, side - gap) if wraps else gap) ** 2
        for gap, side in zip(apart, (100, 70), strict=True)
    )


def scattered(wraps, **groups):
    species = {name: species for name, (species, _) in groups.items()}
    world = empty(scenario=Scenario(width=100, height=70, wraps=wraps, species=species))
    for name, (_, places) in groups.items():
        for x, y in places:
            put(world, name, x, y)
    return world, world.creatures.copy()


@given(points, points, st.booleans(), st.sampled_from([0, 5, 30, 500]))
def test_the_neighbour_search_agrees_with_brute_force(hunters, prey, wraps, sight):
    # With no size to speak of it catches nothing, so that everyone lives to be asked.
    hunter = Species(eats=("a", "b"), sight=sight, birth_size=1, density=100, starve_below=0, rest=1)
    world, before = scattered(wraps, a=(hunter, hunters), b=(Species(), prey))
    world.creatures["mass"][: len(hunters)] = 0
    world.advance(1)
    gaps = gaps_between(before[: len(hunters)], before, wraps)
    np.fill_diagonal(gaps, np.inf)
    for target, row in zip(all_of(world, "a")["target"], gaps, strict=True):
        if target:
            assert row[target - 1] == pytest.approx(row.min(), abs=1e-9)
            assert not sight or row.min() <= sight**2 + 1e-9
        else:
            assert sight
            assert row.min() > sight**2 - 1e-9


@given(
    st.lists(st.tuples(st.integers(-20, 120), st.integers(-20, 90)), min_size=1, max_size=60),
    st.booleans(),
    st.integers(1, 34),
    st.integers(1, 5),
)
def test_an_animal_breeds_only_while_few_of_its_kind_are_near(places, wraps, territory, crowd):
    world, before = scattered(wraps, a=(Species(birth_size=30, territory=territory, crowd=crowd), places))
    world.advance(1)
    others = (gaps_between(before, before, wraps) <= territory**2).sum(axis=1) - 1
    assert world.creatures["parent"][len(places) :].tolist() == before["id"][others < crowd].tolist()


def test_nearest_is_by_straight_line_and_a_tie_goes_to_the_elder():
    world = empty(STILL_DOTS)
    blue = put(world, "blue", 0, 0)
    _, elder, _ = (put(world, "dot", x, y) for x, y in ((51, 0), (30, 40), (-40, 30)))
    world.advance(1)
    assert world.find(blue).target == elder


def test_conflicts_are_resolved_in_order_of_id():
    world = empty()
    elder, nearer = put(world, "red", 150), put(world, "red", 159)
    put(world, "dot")
    world.advance(1)
    assert (world.find(elder).mass, world.find(nearer).mass) == (17, 15)


def test_of_two_that_would_eat_each_other_the_elder_lives():
    world = empty({"harry.eats": ["harry"]})
    elder, _ = put(world, "harry"), put(world, "harry")
    world.advance(1)
    assert world.creatures["id"].tolist() == [elder]


def test_every_creature_decides_from_the_old_state():
    world = empty()
    put(world, "harry", 160 + 66)  # it moves first, to within the blue's 65
    blue = put(world, "blue")
    world.advance(1)
    assert world.find(blue).x == 160


def test_the_result_is_the_same_on_any_number_of_threads():
    checksums = set()
    for threads in (1, 2, 3, 7):
        match = coverdisk.new("ecology", seed=3, scale=4)
        match.state.threads = threads
        match.advance(80)
        checksums.add(match.checksum)
    assert len(checksums) == 1


def test_the_result_does_not_depend_on_where_things_are_in_memory():
    world = coverdisk.new("ecology", seed=3).state
    world.advance(400)
    repacked = copy.deepcopy(world)
    assert (repacked.creatures["genome"] != world.creatures["genome"]).any()
    for each in (world, repacked):
        each.advance(200)
    assert repacked.checksum == world.checksum


def test_a_field_that_wraps_joins_its_edges():
    world = empty(STILL_DOTS | {"wraps": True})
    blue = put(world, "blue", 319, 1)
    put(world, "dot", 30, 180)
    world.advance(1)
    assert (world.find(blue).x, world.find(blue).y) == (1, 199)


def test_a_full_animal_stops_eating():
    world = empty({"red.full_size": 17})
    put(world, "red")
    for _ in range(3):
        put(world, "dot")
    world.advance(3)
    assert world.tallies["dot"].deaths[EATEN] == 1


def test_traits_cost_size_each_tick():
    world = empty({"purpler.cost": {"speed": {"squared": 0.003}, "lifespan": {"linear": 0.0001}}})
    purpler = put(world, "purpler")
    world.advance(10)
    assert world.find(purpler).mass == pytest.approx(12 - 10 * (0.003 * 2**2 + 0.0001 * 200))


@pytest.mark.parametrize("trait", TRAITS)
def test_any_trait_may_mutate(trait):
    parent = Species(birth_size=30, full_size=99, acceleration=1, sight=9, meal_share=0.5, wander=0.5)
    world = empty({f"a.mutate.{trait}": {"down": 0.25, "up": 0.25}}, scenario=Scenario(species={"a": parent}))
    world.place(0, count=20)
    world.advance(1)
    changes = genes_of(world, "a")[trait][20:] - getattr(parent, trait)
    assert 0 < abs(changes).max() <= 0.25


def test_the_world_grows_to_its_limit_and_counts_what_it_refuses():
    world = empty({"limit": 1000, "dot.lifespan": 0, "dot.confined": False})
    world.place(0, count=10)
    world.advance(100)
    assert (len(world.creatures), world.clock.refused) == (1000, 10)


def test_an_edit_reaches_the_living_and_keeps_their_differences():
    world = empty()
    put(world, "purpler", fear=50)
    put(world, "blue")
    world.edit(world.scenario.changed({"purpler.fear": 54, "purpler.hunger": 9, "blue.speed": 7}))
    purpler, blue = genes_of(world, "purpler")[0], genes_of(world, "blue")[0]
    assert (purpler.fear, purpler.hunger, blue.speed) == (60, 9, 7)


def test_a_new_species_can_join_a_running_world_and_none_can_leave():
    match = coverdisk.new("ecology", seed=1, scenario="classic")
    match.advance(25)
    match.edit({"species.newt": {"eats": ["harry"], "birth_size": 900, "breed_every": 0}})
    match.place("newt")
    match.advance(5)
    assert match.state.tallies["harry"].deaths[EATEN] >= 1
    assert match.state.history.series("newt", "population")[-1] == 1
    with pytest.raises(InputError, match="must keep its species"):
        match.edit({"species": {"newt": {}}})
    assert len(match.options.edits) == 1


def test_the_balance_clock_runs_while_every_animal_lives_and_keeps_its_best():
    match = coverdisk.new("ecology", seed=1)
    match.advance(40)
    match.step(action=Action.CULL, which=match.state.scenario.kind("harry"))
    match.advance(10)
    assert (match.state.clock.together, match.score) == (0, 40)
    assert match.state.tallies["harry"].deaths[REMOVED] == 14
    match.place("harry")
    match.advance(5)
    assert (match.state.clock.together, match.score) == (5, 40)


def test_k_can_be_undone_even_after_a_second_k():
    match = coverdisk.new("ecology", seed=1, scenario="classic")
    match.advance(30)
    before = match.checksum
    for action in (Action.KILL, Action.TICK, Action.KILL, Action.UNDO):
        match.step(action=action)
    assert match.checksum == before


def test_a_fork_goes_the_same_way_until_it_is_changed():
    match = coverdisk.new("ecology", seed=1)
    match.advance(30)
    same, changed = match.fork(), match.fork()
    changed.edit({"harry.speed": 1})
    for each in (match, same, changed):
        each.advance(30)
    assert match.checksum == same.checksum != changed.checksum
    assert match.options.edits == ()


def meddled():
    match = coverdisk.new("ecology", seed=5, scenario="classic")
    match.advance(20)
    match.place("harry", (40, 50))
    match.place("purpler")
    match.step(action=Action.REMOVE, which=2)
    match.edit({"blue.speed": 3, "purpler.breed_above": 10, "wraps": True})
    for action in (Action.KILL, Action.TICK, Action.UNDO):
        match.step(action=action)
    match.advance(40)
    return match


def test_a_run_replays_with_its_interventions():
    match = meddled()
    assert Replay.decode(Replay.of(match).encode()).verify(GAME).checksum == match.checksum


def test_the_rules_give_the_same_checksum_uncompiled(tmp_path):
    replays.save(tmp_path / "run.replay", Replay.of(meddled()))
    command = [sys.executable, "-m", "coverdisk", "replay", "verify", tmp_path / "run.replay"]
    done = subprocess.run(
        command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")


@given(
    st.lists(
        st.tuples(
            st.integers(0, 7), st.integers(0, 8), st.integers(-(10**6), 2 * 10**6), st.integers(0, 200)
        ),
        max_size=25,
    )
)
def test_any_inputs_play_or_are_refused_and_what_played_replays(moves):
    edits = [
        {"wraps": True},
        {"limit": 16},
        {"harry.eats": []},
        {"width": 50},
        {"species.newt": {}},
        {"x": 1},
    ]
    match = coverdisk.new("ecology", seed=1, scenario="classic", edits=edits)
    for move in moves:
        with suppress(InputError):
            match.run(np.array([[(0, 0, 0, 0)], [move]]))
    assert Replay.of(match).verify(GAME).checksum == match.checksum


def test_history_stays_bounded_and_keeps_the_start_and_the_latest_in_full():
    kept = history.History([("a", "population")])
    for tick in range(0, 1_000_001, history.EVERY):
        kept.add(tick, np.array([tick]))
    gaps = np.diff(kept.ticks)
    assert len(kept.ticks) <= history.ROWS
    assert (kept.ticks[0], kept.ticks[-1]) == (0, 1_000_000)
    assert (gaps[-history.RECENT + 1 :] == history.EVERY).all()
    assert 0 < gaps.min() <= gaps.max() <= 2000
    assert (kept.series("a", "population") == kept.ticks).all()


def test_history_has_each_traits_spread():
    world = coverdisk.new("ecology", seed=1).state
    world.advance(500)
    fears = genes_of(world, "purpler")["fear"]
    found = [world.history.series("purpler", f"fear_{each}")[-1] for each in ("mean", "sd", "min", "max")]
    assert found == pytest.approx([fears.mean(), fears.std(), fears.min(), fears.max()])
    assert fears.std() > 0


def test_balanced_has_the_original_food_web_and_no_immortal_animal():
    balanced, classic = (SCENARIOS.load(name).species for name in ("balanced", "classic"))
    assert list(balanced) == list(classic)
    for name in ("red", "blue", "purpler", "harry"):
        ours, original = balanced[name], classic[name]
        assert (ours.eats, ours.fears, ours.mutate) == (original.eats, original.fears, original.mutate)
        assert ours.lifespan
        assert ours.hunger
