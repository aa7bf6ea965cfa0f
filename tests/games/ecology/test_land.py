"""Ground, barriers, camouflage and harm."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import label

from coverdisk.core.errors import InputError
from coverdisk.games.ecology.content.land import read_map
from coverdisk.games.ecology.rules.individuals import individuals, trait_values
from coverdisk.games.ecology.rules.state import EATEN, HARMED, LOST
from tests.games.ecology.staging import CLASSIC, all_of, empty, put, started, written

# A wall from x = 90 to 100, and another from 190 to 200, on a field of 200 by 100.
WALLED = written("""
width = 200
height = 100
wraps = true
map = "wwwwwwwww#eeeeeeeee#"
ground.west.shade = 0.2
ground.east.shade = 0.8
ground.wall = { letter = "#", bars = ["all"] }
species.food = { speed = 0, hunger = 0, lifespan = 0, breed_every = 0 }
species.cat = { eats = ["food"], hunger = 0, lifespan = 0, breed_every = 0, wander = 0.1 }
""")


def test_a_map_reads_the_same_whatever_its_case_spaces_and_line_ends():
    assert read_map("\r\n  W # e\r\n\r\n\tw#E\r\n", WALLED.ground).tolist() == [[0, 2, 1]] * 2


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"map": "ww\nw"}, "row 2 has 1 letters, but row 1 has 2"),
        ({"map": "ww\nwq"}, "row 2 has 'q', but the grounds' letters are w e #"),
        ({"map": "w" * 257}, "at most 256"),
        ({"ground.water": {}}, "ground.water needs a letter of its own: 'w' is for west"),
        ({"ground.wall.bars": ["cta"]}, "ground.wall.bars.*did you mean 'cat'"),
        ({"cat.start_on": ["est"]}, "species.cat.start_on.*did you mean"),
    ],
)
def test_a_mistake_in_the_land_is_named(changes, message):
    with pytest.raises(InputError, match=message):
        WALLED.changed(changes)


@pytest.mark.parametrize("speed", [0.7, 10, 100])
def test_nobody_crosses_a_wall_however_fast_nor_stays_against_it(speed):
    world = started(WALLED, {"cat.start": 200, "cat.start_on": ["west"], "cat.speed": speed}).world
    world.advance(100)
    before = world.creatures.copy()
    world.advance(40)
    assert set(individuals(world)["ground"]) == {"west"}
    assert ((world.creatures["x"] != before["x"]) | (world.creatures["y"] != before["y"])).mean() > 0.95


@given(st.integers(0, 2**32), st.booleans(), st.sampled_from([1, 7, 40]))
def test_on_any_map_a_creature_stays_in_the_patch_that_it_started_in(seed, wraps, speed):
    is_open = np.pad(np.random.default_rng(seed).random((6, 9)) < 0.55, 1)
    is_open[3, 3] = True
    rows = "\n".join("".join("w" if tile else "#" for tile in row) for row in is_open)
    young = {
        "cat.breed_every": 9,
        "cat.breed_above": 0,
        "cat.breed_cost": 0,
        "cat.ring": 30,
        "cat.scatter": True,
    }
    changes = {"map": rows, "wraps": wraps, "cat.start": 20, "food.start": 20, "cat.speed": speed}
    world, patches = started(WALLED, changes | young, seed).world, label(is_open)[0]
    home = dict(zip(world.creatures["id"], patches[world.tiles_under(world.creatures)], strict=True))
    world.advance(25)
    for creature, patch in zip(world.creatures, patches[world.tiles_under(world.creatures)], strict=True):
        assert 0 != patch == home.setdefault(creature["id"], home.get(creature["parent"]))


def test_food_behind_a_wall_is_neither_eaten_nor_chased():
    world = empty({"cat.birth_size": 30}, scenario=WALLED)
    cat = put(world, "cat", 88, 50)
    put(world, "food", 102, 50)
    further = put(world, "food", 20, 50)
    world.advance(1)
    assert (world.find(cat).target, world.populations["food"]) == (further, 2)


def test_a_refuge_shelters_those_that_it_lets_in():
    world = empty({"ground.wall.bars": ["cat"]}, scenario=WALLED)
    put(world, "cat", 88, 50)
    put(world, "food", 91, 50)
    world.advance(50)
    assert world.populations["food"] == 1


def test_a_hunter_gets_through_a_gap_that_it_can_see_through():
    world = empty({"map": "ww#ee\nwwwee\nww#ee", "wraps": False, "cat.birth_size": 3}, scenario=WALLED)
    put(world, "cat", 5, 10)
    put(world, "food", 195, 90)
    world.advance(110)
    assert world.populations["food"] == 0


@pytest.mark.parametrize(("shade", "seen_within"), [(0.2, 10), (0.7, 55), (1, 82)])
def test_the_better_a_shade_matches_the_nearer_a_predator_must_be(shade, seen_within):
    """At a camouflage of 0.9 and a sight of 100: 100 * (1 - 0.9 * (1 - |shade - 0.2|))."""
    for distance in (seen_within - 1, seen_within + 1):
        world = empty({"food.shade": shade, "cat.sight": 100, "cat.birth_size": 3}, scenario=WALLED)
        cat = put(world, "cat", 1, 50)
        put(world, "food", 1 + distance, 50)
        world.advance(1)
        assert bool(world.find(cat).target) == (distance < seen_within)


def test_the_simulated_predator_takes_by_the_area_from_which_each_is_seen():
    run = started(WALLED, {"food.start": 20_000, "food.shade": 0.2})
    before = (individuals(run.world)["ground"] == "west").sum()
    run.do(hunt={"species": "food", "count": 1000})
    hidden = before - (individuals(run.world)["ground"] == "west").sum()
    assert run.world.tallies["food"].deaths[EATEN] == 1000
    assert hidden == pytest.approx(1000 * 0.1**2 / (0.1**2 + 0.64**2), abs=15)


@pytest.mark.parametrize("resistance", [0, 0.75, 1])
def test_harm_kills_animals_by_its_chance_less_their_resistance(resistance):
    changes = {"cat.start": 4000, "cat.start_on": ["east"], "cat.resistance": resistance, "cat.full_size": 1}
    world = started(WALLED, changes | {"ground.east.harm": 0.4, "food.start": 100}).world
    world.advance(1)
    assert world.tallies["cat"].deaths[HARMED] == pytest.approx(4000 * 0.4 * (1 - resistance), rel=0.12)
    assert world.populations["food"] == 100


def test_food_comes_up_by_the_fertility_of_its_ground():
    breeding = {"food.start": 8000, "food.breed_every": 1, "food.breed_above": 0, "food.breed_cost": 0}
    world = started(WALLED, breeding | {"ground.east.fertility": 0.25}).world
    world.advance(1)
    table = individuals(world)
    young = table["ground"][table["mother"] > 0]
    assert (young == "east").sum() / (young == "west").sum() == pytest.approx(0.25, rel=0.12)


def test_paint_gives_a_scenario_land_and_moves_those_under_it_aside():
    run = started(CLASSIC)
    before = run.world.populations
    run.do(paint={"ground": "Water", "along": [[100, 0], [100, 200]], "radius": 60})
    table = individuals(run.world)
    assert run.world.populations == before
    assert set(table["ground"]) == {"soil"}
    assert not ((table["x"] > 42) & (table["x"] < 158)).any()
    assert (read_map(run.world.scenario.map, run.world.scenario.ground) == run.world.tiles).all()


def test_the_thinnest_stroke_leaves_no_gap():
    run = started(WALLED, {"map": "", "wraps": False, "cat.speed": 9})
    run.do(paint={"ground": "wall", "along": [[50, -50], [150, 150]], "radius": 0})
    run.do(place={"species": "cat", "count": 100, "at": [90, 60]})
    for _ in range(20):
        run.advance(1)
        cats = all_of(run.world, "cat")
        inside = cats[(cats["y"] > 0) & (cats["y"] < 100)]
        assert (inside["y"] > 2 * inside["x"] - 150).all()


def test_with_no_ground_to_stand_on_a_creature_is_lost():
    world = started(WALLED, {"map": "#", "cat.start": 5}).world
    assert (world.tallies["cat"].deaths[LOST], len(trait_values(world, "cat", "speed"))) == (5, 0)


def test_a_surveyed_ground_has_figures_of_its_own():
    world = started(
        WALLED, {"ground.east.surveyed": True, "food.start": 99, "food.vary.shade": [0.1, 0.9]}
    ).world
    table = individuals(world)
    east = table["shade"][table["ground"] == "east"]
    found = [world.history.series("food", f"{each}_on_east")[0] for each in ("population", "shade_mean")]
    assert found == pytest.approx([len(east), east.mean()])


@pytest.mark.parametrize(("land", "kept_in"), [("g", True), ("", False)])
def test_a_map_that_does_not_wrap_has_a_wall_round_it(land, kept_in):
    changes = {"map": land, "ground.grass": {}, "red.start": 40, "blue.start": 40, "fountain.start": 10}
    (run := started(CLASSIC.changed(changes))).advance(300)
    world = run.world
    assert len(world.creatures) > 50
    assert world.astray(world.creatures).any() != kept_in
