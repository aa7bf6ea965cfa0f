import gzip
import json
import tracemalloc
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import coverdisk
from coverdisk import CheckError, InputError, catalogue
from coverdisk.core.replay import MAX_BYTES, Replay

GAME = catalogue.game("sneesnoo")


@pytest.fixture(scope="module")
def replay():
    match = GAME.new(GAME.options(seconds=10, sound=False), 5, ["expert"])
    match.autoplay(10_000)
    return Replay.of(match)


def test_a_replay_gives_the_same_match_again(replay):
    match = Replay.decode(replay.encode()).verify(GAME)
    assert (match.ticks, match.outcome, match.players) == (1000, "time", ["expert"])
    assert match.score > 0


def test_a_match_of_no_ticks_replays():
    assert Replay.of(coverdisk.new("sneesnoo", seed=1)).verify(GAME).ticks == 0


def test_a_replay_holds_every_option_but_the_personal_ones(replay):
    assert (replay.options["seconds"], replay.options["delay"]) == (10, 100)
    assert "sound" not in replay.options


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"score": 99.0}, "claims score 99.0"),
        ({"outcome": "died"}, "claims outcome died"),
        ({"checksum": "0" * 16}, "claims checksum"),
        ({"seed": 6}, "claims"),
    ],
)
def test_a_false_claim_fails_the_check(replay, edit, message):
    with pytest.raises(CheckError, match=message):
        replace(replay, **edit).verify(GAME)


def test_an_edit_that_leaves_the_final_state_alone_still_fails_the_check(replay):
    inputs = [replay.inputs[0] | {"column": [1000, 3]}]  # ignored outside the mouse game
    with pytest.raises(CheckError, match="changed after it was recorded"):
        replace(replay, inputs=inputs).verify(GAME)


@pytest.mark.parametrize(
    "runs", [[1000, 2], [1000, 2**70], [999, 0], [1000], [2000, 0, -1000, 0], [2**70, 0]]
)
def test_inputs_out_of_range_never_reach_the_rules(replay, runs):
    with pytest.raises(InputError, match="across"):
        replace(replay, inputs=[{"across": runs}]).verify(GAME)


def test_a_replay_cannot_make_the_program_read_a_file():
    replay = Replay.of(coverdisk.new("slam", seed=1))
    with pytest.raises(InputError, match="must be given in full"):
        replace(replay, options=replay.options | {"table": "elsewhere/table.toml"}).begin(
            catalogue.game("slam")
        )


def test_a_replay_cut_off_anywhere_is_refused(replay):
    data = replay.encode()
    for length in range(len(data)):
        with pytest.raises(InputError, match=r"cut short|not a replay"):
            Replay.decode(data[:length])


def test_a_replay_from_a_newer_version_is_refused_by_name():
    with pytest.raises(InputError, match=r"newer Coverdisk .* \(format 2\)"):
        Replay.decode(gzip.compress(b'{"version": 2, "unheard_of": true}'))


def test_a_small_file_that_unpacks_to_gigabytes_is_refused_within_the_limit():
    bomb = gzip.compress(bytes(2**24)) * 256
    tracemalloc.start()
    with pytest.raises(InputError, match="unpacks to more than"):
        Replay.decode(bomb)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 3 * MAX_BYTES


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=5,
)


@pytest.mark.parametrize("name", catalogue.NAMES)
@given(data=st.data())
def test_any_edit_to_a_replay_is_refused_or_plays_as_claimed(name, data):
    match = coverdisk.new(name, seed=1)
    for _ in range(3):
        match.step()
    table = document = json.loads(gzip.decompress(Replay.of(match).encode()))
    while True:
        key = data.draw(st.sampled_from(list(table) if isinstance(table, dict) else range(len(table))))
        if not (isinstance(table[key], dict | list) and table[key] and data.draw(st.integers(0, 4))):
            break
        table = table[key]
    table[key] = data.draw(JSON)
    with suppress(InputError, CheckError):
        edited = Replay.decode(gzip.compress(json.dumps(document).encode()))
        assert edited.verify(match.game).checksum == match.checksum


@pytest.mark.parametrize("item", [b"{}", b"[]", b'""'])
def test_a_small_file_of_countless_values_is_refused_before_they_are_made(item):
    with pytest.raises(InputError, match="more values than a replay can"):
        Replay.decode(gzip.compress(b'{"version":1,"inputs":[' + b",".join([item] * 2_000_001) + b"]}"))
