"""Alleles, mates and inheritance from two parents."""

from collections import Counter

import numpy as np
import pytest

from coverdisk.core.errors import InputError
from coverdisk.games.ecology.content.species import INHERITED
from coverdisk.games.ecology.rules.individuals import genotypes, individuals, phenotypes, trait_values
from coverdisk.games.ecology.rules.state import Genome
from tests.games.ecology.staging import CLASSIC, started, written

# Each breeds at every tick, and then dies.
FLIES = written("""
width = 1000
height = 1000
wraps = true
[species.fly]
hunger = 0
lifespan = 1
breed_above = 0
breed_cost = 0
pairs = true
[genes.wing]
species = "fly"
alleles.A = { frequency = 0.2, adds = { speed = 4 } }
alleles.a = {}
""")


def crossed(mother, father, changes=None):
    run = started(FLIES, {"fly.litter": 100} | (changes or {}))
    for genotype in (mother, father):
        run.do(place={"species": "fly", "genotype": {"wing": genotype}})
    run.advance(1)
    return run.world


def families(changes):
    """The founders, and then the rows of each young one's mother and father among them."""
    run = started(FLIES, {"fly.start": 2000} | changes)
    founders = individuals(run.world)
    run.advance(1)
    young = individuals(run.world)
    return founders, young, young["mother"] - 1, young["father"] - 1


def test_a_genome_begins_with_what_is_inherited():
    assert list(Genome.__annotations__)[: len(INHERITED)] == INHERITED


@pytest.mark.parametrize(
    ("changes", "speed", "shows"),
    [
        ({}, 4, "A/a"),
        ({"a.dominance": 0}, 6, "A"),
        ({"A.dominance": 0}, 2, "a"),
        ({"A.dominance": 3}, 5, "A/a"),
    ],
)
def test_dominance_weighs_what_two_alleles_add(changes, speed, shows):
    world = crossed("A", "a", {f"genes.wing.alleles.{key}": value for key, value in changes.items()})
    assert set(trait_values(world, "fly", "speed")) == {speed}
    assert phenotypes(world, "fly") == {shows: 200}


def test_a_creature_knows_its_dead_parents_genotypes():
    world = crossed("A", "a")
    assert genotypes(world, 3) == {"wing": ("A/a", "A/A", "a/a")}
    assert (individuals(world)["mother"][0], individuals(world)["father"][0]) == (1, 2)


def test_founders_draw_by_frequency_and_the_history_counts_them():
    world = started(FLIES, {"fly.start": 10_000}).world
    counts = Counter(individuals(world)["wing_genotype"])
    assert [counts[each] for each in ("A/A", "A/a", "a/a")] == pytest.approx([400, 3200, 6400], abs=150)
    assert world.history.series("fly", "wing_A_frequency")[0] == (2 * counts["A/A"] + counts["A/a"]) / 20_000
    assert world.history.series("fly", "wing_A_a_share")[0] == counts["A/a"] / 10_000
    assert genotypes(world, 1)["wing"][1:] == ("", "")


def test_a_copy_mutates_into_each_other_allele_at_even_odds():
    changes = {
        "genes.wing.mutation": 0.2,
        "genes.wing.alleles.b": {"frequency": 0},
        "genes.wing.alleles.A.frequency": 1,
    }
    copies = Counter("/".join(families(changes)[1]["wing_genotype"]).split("/"))
    assert [copies[each] for each in "Aab"] == pytest.approx([3200, 400, 400], abs=70)


def test_without_pairs_the_young_are_clones():
    founders, young, mothers, _ = families({"fly.pairs": False})
    assert (young["wing_genotype"] == founders["wing_genotype"][mothers]).all()
    assert not young["father"].any()


def test_a_number_comes_from_either_parent_and_alleles_add_to_it_only_once():
    founders, young, mothers, fathers = families({"fly.vary.speed": [0.5, 1.5]})
    old, new = (each["speed"] - 2 * np.char.count(each["wing_genotype"], "A") for each in (founders, young))
    maternal, paternal = np.isclose(new, old[mothers]), np.isclose(new, old[fathers])
    assert (maternal | paternal).all()
    assert maternal.mean() == pytest.approx(0.5, abs=0.04)


def test_a_mate_is_another_within_the_distance_and_each_is_as_likely():
    founders, _, mothers, fathers = families({"fly.mate_within": 100})
    apart = [abs(founders[axis][mothers] - founders[axis][fathers]) for axis in "xy"]
    distances = np.hypot(*(np.minimum(gap, 1000 - gap) for gap in apart))
    assert len(distances) == 2000
    assert 0 < distances.min() <= distances.max() <= 100
    assert distances.mean() == pytest.approx(100 * 2 / 3, abs=2)  # as for points spread evenly over a disc


def test_one_alone_does_not_breed():
    run = started(FLIES, {"fly.start": 1})
    run.advance(1)
    assert run.world.tallies["fly"].births == 0


def test_nobody_mates_across_a_barrier():
    land = {"ground": {"west": {}, "east": {}, "sea": {"bars": ["fly"]}}, "map": "wses"}
    founders, _, mothers, fathers = families(land)
    assert len(mothers) > 1990
    assert (founders["ground"][mothers] == founders["ground"][fathers]).all()


@pytest.mark.parametrize(
    ("changes", "unlike"), [({}, 1 / 3), ({"fly.mate_like": "shade", "fly.suitors": 9}, 0.055)]
)
def test_a_mate_may_be_preferred_for_likeness(changes, unlike):
    """On an even spread the nearest of n is (n + 3) / (2 (n + 1) (n + 2)) away, on average."""
    founders, _, mothers, fathers = families({"fly.vary.shade": [0, 0.999]} | changes)
    assert abs(founders["shade"][mothers] - founders["shade"][fathers]).mean() == pytest.approx(
        unlike, rel=0.07
    )


def test_an_allele_that_is_brought_in_has_its_effect_at_once():
    run = started(FLIES, {"fly.start": 50, "genes.wing.alleles.A.frequency": 0})
    run.do(introduce={"gene": "Wing", "allele": "A", "count": 7})
    assert Counter(trait_values(run.world, "fly", "speed")) == {2: 43, 4: 7}
    assert run.world.history.series("fly", "wing_A_frequency")[-1] == 0.07


def test_an_edit_of_an_allele_or_its_trait_reaches_the_living():
    run = started(FLIES)
    run.do(place={"species": "fly", "genotype": {"wing": "A/a"}})
    run.edit({"genes.wing.alleles.A.adds.speed": 10, "fly.speed": 1})
    assert trait_values(run.world, "fly", "speed").tolist() == [6]
    with pytest.raises(InputError, match="must keep its genes"):
        run.edit({"genes": {}})


def test_a_gene_can_join_a_running_world_whose_living_then_have_its_first_allele():
    run = started(CLASSIC)
    run.edit({"genes.fin": {"species": "blue", "alleles": {"long": {"adds": {"speed": 1}}, "short": {}}}})
    run.advance(60)
    assert set(trait_values(run.world, "blue", "speed")) == {3}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"species": "flyy"}, "genes.wing: unknown species 'flyy'; did you mean 'fly'"),
        ({"alleles": {"one": {}}}, "at least two alleles"),
        ({"alleles.a.frequency": 0.5}, "add up to 0.7, not 1"),
        ({"alleles.a.adds": {"sped": 1}}, "did you mean 'speed'"),
        ({"alleles.a.adds": {"speed": -3}}, "fly's speed must stay from 0 to 100"),
        ({"alleles.a.adds": {"lifespan": -1}}, "fly's lifespan must stay from 1"),
    ],
)
def test_a_mistake_in_a_gene_is_named(changes, message):
    with pytest.raises(InputError, match=message):
        FLIES.changed({f"genes.wing.{key}": value for key, value in changes.items()})
