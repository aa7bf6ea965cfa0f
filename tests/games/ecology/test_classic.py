"""The facts of the original, with the numbers of its specification."""

import math

import numpy as np
import pytest

import coverdisk
from coverdisk.games.ecology.game import Action
from coverdisk.games.ecology.rules.state import EATEN, FLEEING, LOST, OLD_AGE, RESTING, STARVED
from tests.games.ecology.staging import CLASSIC, STILL_DOTS, all_of, empty, genes_of, put, ticks_lived

FOOD = {"red": "dot", "blue": "dot", "purpler": "dot", "harry": "red"}


def place_of(world, identity):
    creature = world.find(identity)
    return creature.x, creature.y


def heading(creature):
    return round(math.degrees(math.atan2(creature.vy, creature.vx))) % 360


def test_the_field_is_320_by_200_with_no_walls_and_can_start_empty():
    world = coverdisk.new("ecology", scenario="classic", empty=True).state
    assert (world.scenario.width, world.scenario.height, len(world.creatures)) == (320, 200, 0)


def test_an_animal_that_wanders_off_the_screen_still_counts_as_alive():
    world = empty()
    blue = put(world, "blue", 310, 100, vx=2)
    world.advance(20)
    assert place_of(world, blue) == (350, 100)
    assert world.populations["blue"] == 1


def test_the_five_kinds_have_their_initials_for_keys():
    keys = {species.key: name for name, species in CLASSIC.species.items() if species.key}
    assert keys == {"f": "fountain", "r": "red", "b": "blue", "p": "purpler", "h": "harry"}


@pytest.mark.parametrize("hunter", list(FOOD))
@pytest.mark.parametrize("prey", ["fountain", "dot", *FOOD])
def test_three_kinds_eat_dots_and_harrys_eat_those_three(hunter, prey):
    world = empty({"fountain.breed_every": 0, "blue.fear": 0, "purpler.fear": 0})
    put(world, hunter)
    victim = put(world, prey, 161)
    world.advance(1)
    eaten = prey in ("red", "blue", "purpler") if hunter == "harry" else prey == "dot"
    assert (world.find(victim) is None) == eaten


def test_a_key_places_at_a_random_spot_on_the_screen():
    world = empty()
    world.place(CLASSIC.kind("fountain"), count=400)
    x, y = world.creatures["x"], world.creatures["y"]
    assert 0 <= x.min() < 10 < 310 < x.max() < 320
    assert 0 <= y.min() < 10 < 190 < y.max() < 200


def test_k_kills_everything_and_resets_the_step_count():
    match = coverdisk.new("ecology", seed=1, scenario="classic")
    match.advance(30)
    match.step(action=Action.KILL)
    assert (match.state.tick, len(match.state.creatures)) == (0, 0)


def test_a_fountain_draws_a_ring_of_0_to_99_and_a_step_of_0_to_359():
    world = empty()
    world.place(CLASSIC.kind("fountain"), count=5000)
    assert set(genes_of(world, "fountain")["ring"]) == set(range(100))
    assert set(genes_of(world, "fountain")["turn"]) == set(range(360))


def test_a_fountain_puts_one_dot_a_tick_on_its_ring_and_never_dies():
    world = empty()
    fountain = put(world, "fountain", ring=80, turn=50)
    for tick in range(10):
        world.advance(1)
        angle, dot = math.radians(50 * tick), world.creatures[-1]
        assert world.populations["dot"] == tick + 1
        assert (dot.x, dot.y) == pytest.approx((160 + 80 * math.cos(angle), 100 + 80 * math.sin(angle)))
    world.advance(3000)
    assert place_of(world, fountain) == (160, 100)


def test_a_dot_moves_toward_the_centre_at_3_and_lasts_26_ticks():
    world = empty()
    put(world, "fountain", ring=90, turn=31, bearing=30)
    world.advance(1)
    dot = int(world.creatures[-1].id)
    world.advance(10)
    assert math.dist(place_of(world, dot), (160, 100)) == pytest.approx(90 - 10 * 3, abs=1e-4)
    assert ticks_lived(world, dot) == 1 + 26


def test_dots_never_leave_the_screen():
    world = empty()
    put(world, "fountain", 10, 10, ring=30, turn=37)
    for _ in range(60):
        world.advance(1)
        assert (all_of(world, "dot")["x"] >= 0).all()
        assert (all_of(world, "dot")["y"] >= 0).all()
    assert world.tallies["dot"].deaths[LOST] > 0


@pytest.mark.parametrize(
    ("name", "size", "radius"), [("red", 15, 15), ("blue", 8, 8), ("purpler", 12, 12), ("harry", 30, 10)]
)
@pytest.mark.parametrize("beyond", [-0.1, 0.1])
def test_it_is_born_at_its_size_and_eats_what_has_its_centre_inside_its_radius(name, size, radius, beyond):
    world = empty()
    eater, away = put(world, name), (radius + beyond) / math.sqrt(2)
    assert world.find(eater).mass == size
    put(world, FOOD[name], 160 + away, 100 + away)
    world.advance(1)
    assert world.tallies[FOOD[name]].deaths[EATEN] == (beyond < 0)


@pytest.mark.parametrize(
    ("name", "fields", "gain", "rest"),
    [
        ("red", {}, 2, 0),
        ("blue", {}, 2, 16),
        ("purpler", {"form": 0}, 2, 16),
        ("purpler", {"form": 1}, 2, 0),
        ("harry", {}, 9, 9),
    ],
)
def test_one_meal_a_tick_adds_size_and_brings_rest(name, fields, gain, rest):
    world = empty(STILL_DOTS)
    eater = put(world, name, **fields)
    before = world.find(eater).mass
    for _ in range(2):
        put(world, FOOD[name], 160, 100, mass=18)
    world.advance(1)
    assert world.find(eater).mass == before + gain
    for _ in range(rest):
        world.advance(1)
        assert world.find(eater).aim == RESTING
    assert world.populations[FOOD[name]] == 1
    world.advance(1)
    assert world.populations[FOOD[name]] == 0


@pytest.mark.parametrize(
    ("name", "size", "every", "least"),
    [("red", 15, 16, 4), ("blue", 8, 16, 2), ("purpler", 12, 16, 2), ("harry", 30, 6, 4)],
)
def test_it_loses_size_until_it_starves(name, size, every, least):
    world = empty()
    assert ticks_lived(world, put(world, name)) == (size - least + 1) * every
    assert world.tallies[name].deaths[STARVED] == 1


@pytest.mark.parametrize(
    ("name", "lifespan"), [("red", 250), ("blue", 250), ("purpler", 200), ("harry", 400)]
)
def test_it_dies_of_old_age(name, lifespan):
    world = empty({f"{name}.hunger": 0})
    assert ticks_lived(world, put(world, name)) == lifespan
    assert world.tallies[name].deaths[OLD_AGE] == 1


@pytest.mark.parametrize(
    ("name", "above", "cost", "rest"),
    [("red", 40, 15, 0), ("blue", 24, 8, 0), ("purpler", 30, 12, 0), ("harry", 90, 50, 10)],
)
def test_it_breeds_above_a_size_and_at_a_cost(name, above, cost, rest):
    world = empty()
    level, parent = put(world, name, mass=above), put(world, name, mass=above + 1)
    world.advance(1)
    assert world.creatures["parent"].tolist() == [0, 0, parent]
    assert (world.find(level).mass, world.find(parent).mass) == (above, above + 1 - cost)
    assert world.find(parent).rest_left == rest


def test_a_purpler_pays_its_own_birth_size():
    world = empty()
    parent = put(world, "purpler", mass=31, birth_size=20)
    world.advance(1)
    assert world.find(parent).mass == 11


@pytest.mark.parametrize(
    ("name", "steps"), [("red", [0, 0, 0]), ("blue", [2, 2, 2]), ("purpler", [1, 2, 2]), ("harry", [4, 4, 4])]
)
def test_it_heads_for_its_nearest_food_at_any_distance_at_its_speed_on_each_axis(name, steps):
    world = empty(STILL_DOTS)
    animal = put(world, name, 0, 0)
    put(world, FOOD[name], -7000, 1000)
    put(world, FOOD[name], 4000, -4000)
    for travelled in np.cumsum(steps):
        world.advance(1)
        assert place_of(world, animal) == (travelled, -travelled)


@pytest.mark.parametrize(("name", "reach"), [("blue", 65), ("purpler", 44)])
@pytest.mark.parametrize("beyond", [0, 1])
def test_fear_of_a_near_harry_overrides_hunger_and_rest(name, reach, beyond):
    world = empty()
    resting, hungry = put(world, name, rest_left=10), put(world, name)
    put(world, "dot", 162)
    put(world, "harry", 160 + reach + beyond)
    world.advance(1)
    for animal in map(world.find, (resting, hungry)):
        assert (animal.aim == FLEEING) == (animal.x < 160) == (not beyond)
    assert world.populations["dot"] == (not beyond)


def test_a_red_throws_seeds_at_8_each_97_degrees_on_and_they_last_90_ticks():
    world = empty()
    put(world, "red", mass=80)
    world.advance(3)
    seeds = world.creatures[1:]
    assert [heading(seed) for seed in seeds] == [0, 97, 194]
    assert np.hypot(seeds["vx"], seeds["vy"]) == pytest.approx(8)
    assert world.populations["red"] == 1
    assert ticks_lived(world, int(seeds[0].id)) == 1 + 90


@pytest.mark.parametrize(
    ("other", "away", "roots"),
    [(None, 0, True), ("blue", 9, False), ("harry", 70, False), ("harry", 71, True)],
)
def test_a_seed_roots_over_60_from_its_parent_beside_a_dot_and_clear_of_harrys(other, away, roots):
    world = empty(STILL_DOTS | {"harry.speed": 0, "blue.speed": 0, "harry.hunger": 0})
    put(world, "red", 0, 100, mass=41)
    put(world, "dot", 64, 110)
    if other:
        put(world, other, 64, 100 - away)
    world.advance(10)
    seed = world.creatures[-1]
    assert (seed.x, seed.seed) == ((64, False) if roots else (72, True))


def test_a_blues_seed_drifts_16_ticks_at_6_plus_its_velocity_each_43_degrees_on():
    world = empty()
    put(world, "blue", mass=40, vx=1, vy=2)
    world.advance(2)
    first, second = world.creatures[1:].copy()
    assert (first.vx, first.vy) == (7, 2)
    assert (second.vx - 1, second.vy - 2) == pytest.approx(
        (6 * math.cos(math.radians(43)), 6 * math.sin(math.radians(43)))
    )
    world.advance(14)
    assert world.populations["blue"] == 1
    world.advance(1)
    assert world.populations["blue"] == 2
    assert place_of(world, first.id) == (160 + 16 * 7, 100 + 16 * 2)


def test_a_harrys_seed_flies_11_ticks_at_8_in_a_random_direction():
    world = empty()
    for _ in range(40):
        put(world, "harry", mass=91)
    world.advance(11)
    assert world.populations["harry"] == 40
    assert {heading(seed) // 90 for seed in world.creatures[40:]} == {0, 1, 2, 3}
    world.advance(1)
    young = world.creatures[40:]
    assert world.populations["harry"] == 80
    assert np.hypot(young["x"] - 160, young["y"] - 100) == pytest.approx(88)


def test_a_purplers_young_appears_at_once_moving_the_opposite_way():
    world = empty()
    put(world, "purpler", mass=31, vx=1, vy=-1)
    world.advance(1)
    child = world.creatures[-1]
    assert (world.populations["purpler"], child.x, child.y, child.vx, child.vy) == (2, 160, 100, -1, 1)


def brood(count=4000, **genes):
    """The genomes of one young from each of `count` like purplers."""
    world = empty()
    world.place(CLASSIC.kind("purpler"), count=count)
    world.creatures["mass"] = 60
    for gene, value in genes.items():
        world.genomes[gene][world.creatures["genome"]] = value
    world.advance(1)
    return genes_of(world, "purpler")[count:]


@pytest.mark.parametrize(
    ("trait", "founder", "down", "up"),
    [
        ("fear", 44, 5, 5),
        ("lifespan", 200, 5, 5),
        ("speed", 2, 1, 1),
        ("spin", 5, 2, 2),
        ("breed_above", 30, 2, 3),
        ("birth_size", 12, 2, 2),
    ],
)
def test_purplers_mutate_at_birth(trait, founder, down, up):
    assert set(brood()[trait]) == set(range(founder - down, founder + up + 1))


def test_mutation_keeps_within_its_limits():
    assert brood(breed_above=50)["breed_above"].max() == 50
    assert brood(birth_size=5)["birth_size"].min() == 5
    assert brood(birth_size=25, breed_above=30)["birth_size"].max() == 25
    assert brood(speed=0)["speed"].min() == 0
    assert brood(lifespan=3)["lifespan"].min() == 1


def test_half_the_founders_are_wheels_and_one_birth_in_8_switches_form():
    world = empty()
    world.place(CLASSIC.kind("purpler"), count=4000)
    assert genes_of(world, "purpler")["form"].mean() == pytest.approx(1 / 2, abs=0.03)
    assert brood(form=0)["form"].mean() == pytest.approx(1 / 8, abs=0.02)
    assert brood(form=1)["form"].mean() == pytest.approx(7 / 8, abs=0.02)
