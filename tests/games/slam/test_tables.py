from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coverdisk import InputError
from coverdisk.games.slam.content.table import TABLES, Barrier, Bumper, Table, check
from rigs.slam.referee import film, judge


def test_at_least_four_tables_with_obstacles_are_shipped():
    tables = [TABLES.load(name) for name in TABLES.paths()]
    assert sum(bool(table.bumpers or table.barriers) for table in tables) >= 4
    assert any(barrier.to for table in tables for barrier in table.barriers)


@pytest.mark.parametrize(
    ("obstacles", "message"),
    [
        (
            {"bumpers": (Bumper((0, 0)), Bumper((0.1, 0.85)))},
            r"bumper 2 blocks the far goal at \(0.10, 0.85\)",
        ),
        ({"barriers": (Barrier((0, 0), (0, -0.9)),)}, "barrier 1 blocks the near goal"),
        (
            {"barriers": (Barrier((0, 0.1), length=0.9),)},
            r"between the goals is blocked.*0\.1\d\), beside barrier 1",
        ),
        (
            {"barriers": (Barrier((0.4, 0.1)), Barrier((0.4, 0.3)), Barrier((0.3, 0.2), angle=90))},
            r"trapped out of reach at \(0\.[34]\d, 0\.[12]\d\)",
        ),
        (
            {"barriers": (Barrier((0.39, 0.4), length=0.6, angle=90),)},
            r"trapped out of reach at \(0\.4\d, 0\.[1-6]\d\)",
        ),
    ],
)
def test_a_table_that_blocks_a_goal_or_can_trap_the_puck_is_refused_with_the_place(obstacles, message):
    with pytest.raises(InputError, match=message):
        check(Table(**obstacles))


def test_a_bumper_may_stand_on_the_serving_spot_or_against_a_rail():
    table = Table(bumpers=(Bumper((0, -0.5)), Bumper((0.5, 0.3))))
    assert not judge(*film(5000, 1, table=table))[0]


def test_the_command_names_the_file_and_the_place(run, tmp_path):
    path = tmp_path / "wall.toml"
    path.write_text("[[bumpers]]\nat = [0, 0.9]\n")
    result = run("slam", "check-table", path)
    assert result.returncode == 2
    assert "wall.toml: bumper 1 blocks the far goal" in result.stderr
    assert run("slam", "check-table", "pinball").returncode == 0


places = st.tuples(st.floats(-0.5, 0.5), st.floats(-0.6, 0.6))
bumpers = st.builds(Bumper, places, st.floats(0.02, 0.2))
barriers = st.builds(
    Barrier, places, st.none() | places, st.floats(0.02, 0.5), st.integers(-360, 360), st.floats(1, 9)
)


@settings(max_examples=25)
@given(st.lists(bumpers, max_size=3), st.lists(barriers, max_size=2))
def test_any_table_is_refused_or_keeps_its_puck(bumpers, barriers):
    with suppress(InputError):
        assert not judge(*film(5000, 1, table=Table(bumpers=tuple(bumpers), barriers=tuple(barriers))))[0]


@given(st.sampled_from(list(TABLES.paths().values())), st.integers(0, 300), st.binary(max_size=4))
def test_a_damaged_table_file_is_refused_or_can_be_played(tmp_path, shipped, place, damage):
    path, data = tmp_path / "table.toml", shipped.read_bytes()
    path.write_bytes(data[:place] + damage + data[place + 1 :])
    with suppress(InputError):
        assert not judge(*film(500, 1, table=str(path)))[0]
