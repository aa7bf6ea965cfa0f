import codecs
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coverdisk import InputError
from coverdisk.core.options import change
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.options import MONOCHROME, Options
from coverdisk.games.slam.wslam import ini
from coverdisk.games.slam.wslam.registration import is_valid
from coverdisk.store.settings import options_for

COLOURS = {
    "TopWallColor": ("128 0 0", 51),
    "InsideLRWallColor": ("64 0 128", 34),
    "InsideRearWallColor": ("255 255 0", 187),
    "TableSurfaceColor": ("0 128 0", 68),
    "TableEdgeColor": ("0 255 64", 136),
    "TableLineColor": ("128 255 255", 238),
    "FaceColor": ("128 128 0", 119),
    "PuckColor": ("128 0 128", 204),
    "PaddleColor": ("0 0 255", 187),
    "ScoreColor": ("255 255 255", 255),
    "BackgroundColor": ("0 0 0", 0),
}
FULL = "\r\n".join(
    [
        "[Wslam]\r\nOppQuickness=9\r\nOppAggression=91\r\nTableAngle=0",
        *(f"{name}={number} 7 255" for number, name in enumerate(COLOURS)),
        "Sound=0\r\nMaximize=1\r\nWindowWidth=300\r\nWindowHeight=281",
        "RegisID=0001100117800809\r\nPointsToWin=32767\r\nTimeIncrement=-4\r\n",
    ]
)


def test_the_defaults_are_the_originals():
    lines = ini.render(Options()).decode().split("\r\n")
    wanted = ["OppQuickness=50", "OppAggression=50", "TableAngle=30", "PointsToWin=11", "TimeIncrement=0"]
    assert {*wanted, *(f"{name}={colour}" for name, (colour, _) in COLOURS.items())} == {*lines[1:-1]}
    greys = [Options(monochrome=True).colour(name) for name in MONOCHROME]
    assert greys == [(grey,) * 3 for _, grey in COLOURS.values()]


def test_all_21_variables_survive_the_settings():
    changes = ini.parse(FULL.encode())
    assert len(changes) == 21
    assert ini.render(change(Options(), changes)) == FULL.encode()


@pytest.mark.parametrize(
    "data",
    [
        FULL.upper().encode(),
        FULL.lower().replace("\r", "").encode(),
        codecs.BOM_UTF8 + FULL.encode(),
        FULL.encode("utf-16"),
        FULL.replace("=", " = ").replace("\r\n", " ; café\r\n  ").encode("cp1252"),
        f"; заметка\r\n[Other]\r\nSound=loud\r\njunk\r\n{FULL}Odd=1\r\n[More]\r\nTableAngle=999".encode(
            "cp1251"
        ),
        f"{FULL}TableAngle=77\r\n\x1a".encode(),
    ],
)
def test_files_from_windows_editors_read_the_same(data):
    assert ini.parse(data) == ini.parse(FULL.encode())


@pytest.mark.parametrize(
    ("line", "allowed"),
    [
        ("OppQuickness=0", "1 to 100"),
        ("OppAggression=fast", "1 to 100"),
        ("TableAngle=91", "0 to 90"),
        ("PuckColor=1 2", "0 to 255"),
        ("PuckColor=1 2 256", "0 to 255"),
        ("Sound=2", "0 or 1"),
        ("RegisID=1100117800809", "16 digits"),
        ("PointsToWin=32768", "1 to 32767"),
        ("TimeIncrement=1.5", "whole number"),
    ],
)
def test_a_bad_value_names_its_key_and_range_and_changes_nothing(run, tmp_path, line, allowed):
    path = tmp_path / "wslam.ini"
    path.write_text(f"[Wslam]\nWindowWidth=500\n{line}\n")
    result = run("slam", "import", path)
    assert result.returncode == 2
    assert f"wslam.ini: line 3: {line.partition('=')[0]} must be" in result.stderr
    assert allowed in result.stderr
    assert options_for(GAME) == Options()


def test_an_export_keeps_comments_unknown_keys_and_other_sections(run, tmp_path):
    first, second = tmp_path / "first.ini", tmp_path / "second.ini"
    data = f"; café\r\n{FULL}Unknown=1\r\n[Other]\r\nTableAngle=999\r\n".encode("cp1252")
    first.write_bytes(data.replace(b"TableAngle=0", b"tableangle = 0 ; low"))
    run("slam", "import", first)
    run("slam", "export", second)
    assert second.read_bytes() == first.read_bytes()
    run("settings", "slam", "--set", "table_angle=45")
    run("slam", "export", first)
    assert first.read_bytes() == data.replace(b"TableAngle=0", b"TableAngle=45 ; low")


def test_an_import_leaves_what_the_file_lacks_and_shows_what_it_has(run, tmp_path):
    path = tmp_path / "wslam.ini"
    path.write_text("[wslam]\nOppQuickness=80\nPuckColor=1 2 3\n")
    run("settings", "slam", "--set", "table_angle=5", "--set", "opponent=dozy-dora", "--set", "monochrome=on")
    assert "2 of the 21" in run("slam", "import", path).stdout
    options = GAME.resolve(options_for(GAME))
    assert (options.table_angle, options.opponent.quickness, options.colour("puck_color")) == (
        5,
        80,
        (1, 2, 3),
    )


def test_time_increment_has_no_effect():
    matches = [GAME.new(Options(time_increment=value), 1, ["expert"]) for value in (0, 50)]
    for match in matches:
        match.autoplay(500)
    assert matches[0].checksum == matches[1].checksum


@given(st.integers(0, len(FULL)), st.binary(max_size=6), st.sampled_from(["utf-8", "utf-16"]))
def test_any_file_is_refused_or_survives_a_round_trip(place, damage, encoding):
    data = FULL.encode(encoding)
    data = data[:place] + damage + data[place + 2 :]
    with suppress(InputError):
        options = change(Options(), ini.parse(data))
        assert change(Options(), ini.parse(ini.render(options, data))) == options


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("0001100117800809", 0),
        ("9999999999983999", 0),
        ("0001100117800808", 1),
        ("1100117800809", 1),
        ("x" * 16, 1),
    ],
)
def test_check_code_exits_0_for_a_valid_code_and_1_for_any_other(run, code, status):
    assert run("slam", "check-code", code).returncode == status


def test_valid_codes_end_at_the_documented_one():
    assert not any(is_valid(str(code)) for code in range(9999999999984000, 10**16))
