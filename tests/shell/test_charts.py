"""The axes that all charts share."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import FRect

from coverdisk.shell.charts import Axes, Range, figure

AREA = FRect(100, 50, 700, 200)


def labels(marks):
    return [marks[value] for value in sorted(marks) if marks[value]]


def test_ticks_are_round_and_an_exact_axis_ends_where_the_values_do():
    axes = Axes.within(AREA, Range(0, 7080, whole=True, exact=True), Range(0, 173, whole=True))
    assert labels(axes.across) == ["0", *(f"{n},000" for n in range(1, 8))]
    assert labels(axes.up) == ["0", "50", "100", "150", "200"]
    assert axes.place(7080, 200) == pytest.approx(axes.box.topright)
    assert axes.across_at(axes.box.centerx) == pytest.approx(3540)


def test_counts_get_no_fractions_and_fractions_get_equal_decimals():
    axes = Axes.within(AREA, Range(0, 2, whole=True), Range(0, 1))
    assert (labels(axes.across), labels(axes.up)) == (
        ["0", "1", "2"],
        ["0.0", "0.2", "0.4", "0.6", "0.8", "1.0"],
    )


@given(st.integers(-(10**6), 10**6), st.integers(0, 10**6), st.integers(-5, 2), st.integers(1, 2000))
def test_any_range_is_held_by_evenly_spaced_ticks_with_distinct_labels(low, width, power, length):
    low, high = low * 10.0**power, (low + width) * 10.0**power
    marks = Range(low, high).marks(length, lambda label: 24)
    steps = [after - before for before, after in pairwise(marks)]
    assert min(marks) <= low + steps[0] * 1e-6
    assert max(marks) >= high - steps[0] * 1e-6
    assert steps == pytest.approx([steps[0]] * len(steps))
    assert len(set(marks.values())) == len(marks) <= max(3, length / 24 + 1)


def test_a_read_out_gives_counts_in_full():
    assert [figure(each) for each in (123456.0, 100.0, 0.12345, float("nan"))] == [
        "123,456",
        "100",
        "0.1235",
        "–",
    ]
