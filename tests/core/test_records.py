from typing import Annotated

import numpy as np

from coverdisk.core.records import Array, Record, Size, blank, checksum, fill, unpack


class Spot(Record):
    x: float
    y: float


class Flock(Record):
    awake: bool
    leader: Spot
    birds: Annotated[Array[Spot], Size(3)]
    ages: Annotated[Array[int], Size(2)]


class Reordered(Record):
    ages: Annotated[Array[int], Size(2)]
    added_later: int
    birds: Annotated[Array[Spot], Size(3)]
    leader: Spot
    awake: bool


def populated(kind):
    table = blank(kind)
    flock = table[0]
    flock.awake, flock.leader.x, flock.birds[2].y, flock.ages[1] = True, 1.5, -2.0, 7
    return table


def test_unpacking_gives_plain_objects_that_later_changes_leave_alone():
    table = populated(Flock)
    plain = unpack(Flock, table[0])
    table[0].birds[2].y = 9
    assert (plain.awake, plain.leader.x, plain.birds[2].y, plain.ages) == (True, 1.5, -2.0, [0, 7])
    assert type(plain.leader) is Spot


def test_checksum_ignores_padding():
    table = populated(Flock)
    before = checksum(table)
    table.view(np.uint8)[1:8] = 0xAA
    assert checksum(table) == before


def test_checksum_survives_a_new_layout_and_a_new_field_that_stays_zero():
    assert checksum(populated(Reordered)) == checksum(populated(Flock))


def test_checksum_passes_over_what_is_cached():
    class Centred(Flock):
        cached_middle: Spot

    table = populated(Centred)
    table[0].cached_middle.x = 5
    assert checksum(table) == checksum(populated(Flock))


def test_checksum_tells_apart_the_same_value_in_different_places():
    first, second, third = blank(Flock), blank(Flock), blank(Flock)
    first[0].birds[0].x = second[0].birds[0].y = third[0].birds[1].x = 1
    assert len({checksum(table) for table in (first, second, third, blank(Flock))}) == 4


def test_fill_copies_the_numbers_that_share_a_name():
    class Source:
        x, z = 3, 4

    table = blank(Spot)
    fill(table[0], Source)
    assert table.tolist() == [(3.0, 0.0)]
