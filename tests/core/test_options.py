from contextlib import suppress
from typing import Annotated, Literal

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coverdisk import InputError
from coverdisk.core.options import Colour, Schema, about, change, convert, describe, parse_assignments


class Bumper(Schema, frozen=True):
    size: Annotated[float, about("Its size", 0, 1)]


class Table(Schema, frozen=True):
    points: Annotated[int, about("Points to win", 1, 32767)] = 11
    lively: bool = False
    level: Literal["easy", "very_hard", "custom"] = "easy"
    code: str = ""
    tint: Colour = (0, 0, 0)
    bumper: str | Bumper = "plain"
    extras: tuple[Bumper, ...] = ()
    named: dict[str, Bumper] = msgspec.field(default_factory=dict)
    limit: float | None = None


@pytest.mark.parametrize(
    ("typed", "key", "value"),
    [
        ("points=7", "points", 7),
        (" Points = 7.0 ", "points", 7),
        ("lively=Yes", "lively", True),
        ("lively=0", "lively", False),
        ("level=Very hard", "level", "very_hard"),
        ("code=0012", "code", "0012"),
        ("tint=1 2 3", "tint", (1, 2, 3)),
        ("tint=[1, 2, 3]", "tint", (1, 2, 3)),
        ("extras=[{size=0.5}]", "extras", (Bumper(0.5),)),
        ("limit=2.5", "limit", 2.5),
    ],
)
def test_an_assignment_is_read_as_people_type_it(typed, key, value):
    assert getattr(change(Table(), parse_assignments([typed])), key) == value


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"points": 32768}, "points must be a whole number from 1 to 32767, not 32768"),
        ({"points": 1.5}, "points must be a whole number"),
        ({"points": True}, "points must be a whole number"),
        ({"limit": float("nan")}, "limit must be a number"),
        ({"pionts": 3}, "unknown key 'pionts'; did you mean 'points'"),
        ({"level": "medium"}, "level must be one of"),
        ({"tint": "1 2"}, "tint must be 3 values"),
        ({"tint": [1, 2, 300]}, r"tint\[2\] must be a whole number from 0 to 255"),
        ({"extras": [{"sise": 1}]}, r"extras\[0\]: 'sise'; did you mean 'size'"),
        ({"extras": [{}]}, r"extras\[0\].size is missing"),
        ({"points.size": 1}, "there is no 'size' in 'points.size'"),
        ({"code": "a\0"}, "code must be text"),
    ],
)
def test_a_refusal_names_the_key_and_what_is_allowed(changes, message):
    with pytest.raises(InputError, match=message):
        change(Table(), changes)


def test_a_key_given_twice_in_different_case_is_refused():
    with pytest.raises(InputError, match="points is given twice"):
        convert({"points": 1, "POINTS": 2}, Table)


def test_a_dotted_key_reaches_into_tables_and_lists():
    table = Table(extras=(Bumper(0), Bumper(0)), named={"Big": Bumper(0)})
    changed = change(table, {"extras.1.size": "0.5", "named.big.size": 1})
    assert (changed.extras, changed.named) == ((Bumper(0), Bumper(0.5)), {"Big": Bumper(1)})


def test_numpy_values_are_taken_as_plain_ones():
    table = convert({"points": np.int32(3), "lively": np.True_, "tint": np.arange(3)}, Table)
    assert (table.points, table.lively, table.tint) == (3, True, (0, 1, 2))


def test_choices_keep_the_order_of_their_declaration():
    assert describe(Table)["level"].choices == ("easy", "very_hard", "custom")


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.dates(),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.just("size") | st.text(), inner, max_size=2)
    ),
    max_leaves=6,
)


@given(st.sampled_from(Table.__struct_fields__), ANYTHING)
def test_any_value_is_refused_or_survives_a_round_trip(key, value):
    with suppress(InputError):
        table = convert({key: value}, Table)
        assert msgspec.json.decode(msgspec.json.encode(table), type=Table) == table
