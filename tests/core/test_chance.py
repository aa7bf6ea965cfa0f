import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from coverdisk import InputError
from coverdisk.core import chance, maths
from coverdisk.core.compiling import Kernel
from coverdisk.core.records import blank


def roll(dice, seed, stream, out):
    chance.seed_dice(dice[0], seed, stream)
    for index in range(len(out)):
        out[index] = chance.draw(dice[0])


ROLL = Kernel(roll, lambda: (blank(chance.Dice), 0, 0, np.zeros(1, np.int64)))


def draws(seed, stream=0, count=8, run=None):
    out = np.zeros(count, np.int64)
    (run or ROLL.run)(blank(chance.Dice), seed, stream, out)
    return out


@given(st.integers(0, chance.MAX_SEED), st.integers(-2, 10**6))
def test_draws_are_the_same_compiled_and_interpreted(seed, stream):
    assert draws(seed, stream).tolist() == draws(seed, stream, run=roll).tolist()


def test_successive_draws_fill_the_square_evenly():
    pairs = (draws(1, count=200_000) >> 28).reshape(-1, 2)
    assert stats.chisquare(np.bincount(pairs[:, 0] * 16 + pairs[:, 1])).pvalue > 0.001


def test_neighbouring_seeds_and_streams_are_unrelated():
    firsts = [draws(seed, stream, 1)[0] >> 28 for seed in range(100) for stream in range(40)]
    assert stats.chisquare(np.bincount(firsts)).pvalue > 0.001


def test_the_high_half_of_a_seed_counts():
    assert draws(5).tolist() != draws(5 + 2**32).tolist()


def test_the_bell_has_mean_zero_and_deviation_one():
    dice = chance.Dice()
    chance.seed_dice(dice, 3, 0)
    sample = [chance.bell(dice) for _ in range(10_000)]
    assert (np.mean(sample), np.std(sample)) == pytest.approx((0, 1), abs=0.03)


@pytest.mark.parametrize("seed", [-1, 2**63, 1.5, "7"])
def test_a_seed_out_of_range_is_refused(seed):
    with pytest.raises(InputError, match="seed must be a whole number"):
        chance.choose_seed(seed)


@given(st.integers(-1000, 1000))
def test_the_stored_sines_are_sines(degrees):
    assert maths.sine(degrees) == pytest.approx(math.sin(math.radians(degrees)), abs=1e-7)
    assert maths.cosine(degrees) == pytest.approx(math.cos(math.radians(degrees)), abs=1e-7)


def test_no_stored_sine_is_so_near_a_tie_that_another_platform_could_round_it_differently():
    scaled = [math.sin(math.radians(degrees)) * 2**24 for degrees in range(360)]
    assert min(abs(value % 1 - 0.5) for value in scaled) > 1e-4
