"""Scenario files and saved worlds, sound and unsound."""

import json
import re
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import coverdisk
from coverdisk.core.errors import InputError
from coverdisk.core.options import describe
from coverdisk.core.replay import Replay
from coverdisk.games.ecology.content.scenario_text import commented
from coverdisk.games.ecology.content.shelf import SCENARIOS
from coverdisk.games.ecology.content.species import TRAITS, Species
from coverdisk.games.ecology.game import GAME, Action
from coverdisk.games.ecology.saves import world_file
from tests.games.ecology.staging import CLASSIC

SHIPPED = sorted(path.stem for path in SCENARIOS.shipped.glob("*.toml"))


def load(folder, text):
    path = folder / "mine.toml"
    path.write_text(text, "utf-8")
    return SCENARIOS.load(str(path))


@pytest.mark.parametrize("name", SHIPPED)
def test_a_written_scenario_reads_back_the_same(name, tmp_path):
    assert load(tmp_path, commented(SCENARIOS.load(name))) == SCENARIOS.load(name)


def test_the_template_for_a_new_species_works_when_uncommented(tmp_path):
    text = commented(CLASSIC)
    start, end = text.index("# [species.newcomer]"), text.index("# The traits")
    scenario = load(tmp_path, text[:start] + re.sub(r"(?m)^# ?", "", text[start:end]))
    assert scenario.species["newcomer"].heritable == ["speed"]


def test_names_are_read_whatever_their_case(tmp_path):
    scenario = load(tmp_path, '[Species.Newt]\nEats = ["NEWT"]\nKey = "N"\nMutate.Birth-Size = { Up = 2 }')
    newt = scenario.species["newt"]
    assert (newt.eats, newt.key, newt.mutate["birth_size"].up) == (("newt",), "n", 2)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("sped = 2", "species.newt.*'sped'; did you mean 'speed'"),
        ('eats = ["nwet"]', "species.newt.eats.*did you mean 'newt'"),
        ("mutate.feer = {}", "species.newt.mutate.*did you mean 'fear'"),
        ("mutate.fear = { dwon = 1 }", "species.newt.mutate.fear.*did you mean 'down'"),
        ("speed = -1", "species.newt.speed must be a number from 0"),
        ("mutate.sight = {}", "species.newt.sight is 0"),
        ("vary.lifespan = [0, 9]", r"species.newt.vary.lifespan must be \[low, high\]"),
        ('key = "k"', "species.newt.key.*Kill"),
        ("start = 30000", "30,000 creatures start, but limit is 20,000"),
        ("start = 1000000000", "species.newt.start must be .* to 4000000"),
    ],
)
def test_a_mistake_names_the_file_and_the_key_and_the_nearest_right_name(line, message, tmp_path):
    with pytest.raises(InputError, match=f"mine.toml: .*{message}"):
        load(tmp_path, f"[species.newt]\n{line}")


numbers = st.sampled_from([0, 1, 0.5, -1, 2, 30, 100, 1000, 1e5, 1e-9, 1e300, float("nan")])
words = st.sampled_from(["", "dot", "harry", "fear", "star", "é.ß"])
keys = st.sampled_from(
    [*describe(Species), *(f"{table}.{trait}" for table in ("vary", "mutate", "cost") for trait in TRAITS)]
)
values = st.one_of(
    numbers,
    numbers,
    words,
    st.lists(words, max_size=2),
    st.lists(numbers, min_size=2, max_size=2),
    st.dictionaries(
        st.sampled_from(["down", "up", "least", "most", "linear", "squared"]), numbers, max_size=2
    ),
)


@given(st.lists(st.tuples(st.sampled_from(list(CLASSIC.species)), keys, values), min_size=20, max_size=40))
def test_any_scenario_is_refused_or_plays_and_saves(tmp_path, changes):
    scenario = CLASSIC.changed({"limit": 400})
    for name, key, value in changes:
        with suppress(InputError):
            scenario = scenario.changed({f"{name}.{key}": value})
    match = coverdisk.new("ecology", seed=1, scenario=load(tmp_path, commented(scenario)))
    match.advance(40)
    world_file.save(tmp_path / "a.world", match)
    assert world_file.load(tmp_path / "a.world").checksum == match.checksum


@pytest.fixture
def saved(tmp_path):
    match = coverdisk.new("ecology", seed=2, scenario="classic")
    match.advance(95)
    world_file.save(tmp_path / "a.world", match)
    return tmp_path / "a.world"


def rewrite(path, name, change):
    with zipfile.ZipFile(path) as archive:
        entries = {each: archive.read(each) for each in archive.namelist()}
    name = name if isinstance(name, str) else sorted(entries)[name % len(entries)]
    with zipfile.ZipFile(path.with_stem("b"), "w", zipfile.ZIP_DEFLATED) as archive:
        for each, data in entries.items():
            archive.writestr(each, change(data) if each == name else data)
    return path.with_stem("b")


def test_a_saved_world_goes_on_exactly_and_keeps_its_history_its_undo_and_its_replay(tmp_path):
    match = coverdisk.new("ecology", seed=2)
    match.advance(305)
    match.edit({"purpler.cost.speed.squared": 0.01})
    match.step(action=Action.KILL)
    world_file.save(tmp_path / "a.world", match)
    opened = world_file.load(tmp_path / "a.world")
    for each in (match, opened):
        each.step(action=Action.UNDO)
        each.advance(100)
    assert opened.checksum == match.checksum == Replay.of(opened).verify(GAME).checksum
    np.testing.assert_array_equal(opened.state.history.rows, match.state.history.rows)


def test_a_world_that_has_outgrown_a_replay_still_saves(saved):
    match = world_file.load(saved)
    match.resume(None)
    world_file.save(saved, match)
    assert world_file.load(saved).checksum == match.checksum


def test_a_world_with_more_strokes_than_a_replay_holds_opens_again(tmp_path):
    run = coverdisk.new("ecology", seed=1, scenario="classic")
    run.do(paint={"ground": "rock", "along": [[0, 0], [9, 9]]})
    run.options = replace(run.options, deeds=run.options.deeds * 80_000)
    world_file.save(tmp_path / "painted.world", run)
    assert world_file.load(tmp_path / "painted.world").checksum == run.checksum


def test_a_newer_world_is_refused(saved):
    with pytest.raises(InputError, match=r"b\.world: a newer Coverdisk"):
        world_file.load(
            rewrite(saved, "world.json", lambda data: data.replace(b'"version":2', b'"version":3', 1))
        )


def test_a_small_file_cannot_ask_for_a_huge_world(saved):
    def inflate(data):
        header = json.loads(data)
        header["worlds"][0]["creatures"] = 4_000_000
        return json.dumps(header)

    huge = rewrite(rewrite(saved, "world.json", inflate), "0/creatures/id", lambda data: bytes(32_000_000))
    with pytest.raises(InputError, match="ids are out of order"):
        world_file.load(huge)
    with pytest.raises(InputError, match="unpack to at most"):
        world_file.load(rewrite(saved, "0/creatures/x", lambda data: bytes(10**6)))


@given(
    st.integers(0, 200),
    st.integers(0, 10**4),
    st.sampled_from([-1, 5, 17, 2**62, 0.0, -9e14, np.inf, np.nan]),
)
def test_a_world_with_any_number_changed_is_refused_or_plays(saved, entry, place, number):
    def change(data):
        start = 8 * (place % max(1, len(data) // 8))
        return data[:start] + np.array(number).tobytes() + data[start + 8 :]

    with suppress(InputError):
        match = world_file.load(rewrite(saved, entry, change))
        assert match.advance(20) == 20


@given(st.integers(0, 10**5), st.binary(max_size=4), st.booleans())
def test_a_garbled_or_cut_world_is_refused_or_plays(saved, place, garbage, cut):
    data, bad = saved.read_bytes(), saved.with_stem("bad")
    place %= len(data)
    bad.write_bytes(data[:place] + garbage + (b"" if cut else data[place + len(garbage) :]))
    with suppress(InputError):
        assert world_file.load(bad).advance(5) == 5
