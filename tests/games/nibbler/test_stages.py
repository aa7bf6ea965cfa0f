import json
from contextlib import suppress

import msgspec
import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

import coverdisk
from coverdisk.core.errors import InputError
from coverdisk.core.options import describe
from coverdisk.games.nibbler.content import stages
from coverdisk.games.nibbler.content.stages import SHELF, Stage
from coverdisk.games.nibbler.game import GAME
from coverdisk.games.nibbler.options import Options
from coverdisk.games.nibbler.saves import progress
from coverdisk.store import documents


@pytest.fixture
def write(tmp_path):
    def write(text):
        path = tmp_path / "stage.toml"
        path.write_bytes(text if isinstance(text, bytes) else f"name = 'Mine'\n{text}".encode())
        return str(path)

    return write


def test_the_journey_has_at_least_twelve_stages_and_all_that_was_promised():
    route = [SHELF.load(name) for name in stages.journey()]
    assert len(route) >= 12
    for feature in (
        "islands",
        "logs",
        "midstream",
        "eddies",
        "rapids",
        "weave",
        "surge",
        "heron",
        "jams",
        "falls",
    ):
        assert any(getattr(stage, feature) for stage in route)
    assert any(stage.light == "dusk" for stage in route)
    assert any(min(stage.width) < 60 for stage in route)


@pytest.mark.parametrize("name", ["5", "05-the-needle", "the-needle", "The Needle"])
def test_a_journey_may_begin_at_a_stage_by_number_or_name(name):
    route = coverdisk.new("nibbler", mode="journey", stage=name).options.route
    assert [route[0].name, route[-1].name] == ["The Needle", "The Source"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("roks = 2", "unknown key 'roks'; did you mean 'rocks'"),
        ("goal = 0", "goal must be a whole number from 1 to 200"),
        ("scenery = 'moon'", "scenery must be one of"),
        ("width = []", "width must number from 1 to 7"),
        ("rocks = 6\nlogs = 6", "rocks and logs together"),
        ("[[eddies]]\nx = 3", r"eddies\[0\].y is missing"),
        ("rocks = 0\nwidth = [60, 12, 60]", "too narrow to pass at y = 50: 12 wide"),
        ("logs = 1\nwidth = [70, 70, 40]", "too narrow to pass at y = 100.*largest rock or log"),
        ("middle = [80, 80, 110]", "right bank off the field at y = "),
        ("width = [50]\nmiddle = [40, 120, 40, 120]", "bank too sharply at y = "),
        (
            "[[islands]]\ny = 25\nlane = 0.2",
            r"islands\[0\]: the channel to its left is too narrow to pass at y = 13",
        ),
        ("[[islands]]\ny = 60", r"islands\[0\] is in the way"),
        ("islands = [{y = 10}, {y = 30}]", "islands of these sizes must be 42 apart"),
        ("weave = 1\nislands = [{y = 20}]", "weave must be 0"),
        ("current = 2\nsurge = 0.5", "multiply to 3.00"),
        ("rapids = [{top = 40, bottom = 20}]", r"rapids\[0\].bottom"),
        ("rapids = [{top = 10, bottom = 40}, {top = 30, bottom = 60}]", "rapids overlap at y = 30"),
        ("rocks = 10\nheron = true", "rocks and logs together, with any heron"),
        ("jams = 1\nislands = [{y = 20}]", "jams must be 0 in a river with islands"),
        ("jams = 3\ngoal = 2", "jams must be no more than the goal"),
        ("jams = 1\nwidth = [110, 70]", "jams need a wider or more even river: where it is 70 wide"),
        ("version = 2", "newer Coverdisk"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_place(write, text, message):
    with pytest.raises(InputError, match=rf"stage\.toml: .*{message}"):
        SHELF.load(write(text))


def test_a_stage_in_a_replay_is_checked_like_a_file():
    with pytest.raises(InputError, match=r"route\[0\]: width"):
        coverdisk.new("nibbler", mode="journey", route=[{"name": "Crack", "width": [2]}])
    with pytest.raises(InputError, match="at most 20 stages"):
        coverdisk.new("nibbler", mode="journey", route=[{"name": "Again"}] * 21)


def test_check_has_the_bot_try_a_stage_at_each_level(run, write):
    done = run("nibbler", "check", write("goal = 2"), "--games", 2, "--json")
    levels = json.loads(done.stdout)["levels"]
    assert (done.returncode, list(levels)) == (0, ["easy", "medium", "tough", "frustrating"])
    assert levels["easy"]["cleared"] == 1


def test_check_refuses_a_bad_file_with_status_2(run, write):
    done = run("nibbler", "check", write("width = [10]"))
    assert (done.returncode, done.stdout) == (2, "")
    assert "too narrow" in done.stderr


def test_check_fails_a_valid_stage_that_the_bot_never_clears(run, write):
    eddies = "eddies = [{x = 80, y = 45, spin = 1}, {x = 80, y = 45, spin = 1}, {x = 80, y = 45, spin = 1}]"
    gauntlet = f"goal = 200\nwidth = [20]\nrocks = 0\ncurrent = 2\n{eddies}"
    done = run("nibbler", "check", write(gauntlet), "--games", 1)
    assert done.returncode == 1
    assert "did not clear" in done.stderr


NUMBERS = st.floats(0, 160) | st.floats(0, 1) | st.integers(0, 30)
FEATURES = st.dictionaries(st.sampled_from(["x", "y", "lane", "radius", "spin", "top", "bottom"]), NUMBERS)
VALUES = NUMBERS | st.floats() | st.text(max_size=5) | st.lists(NUMBERS | FEATURES, max_size=8)


@settings(max_examples=250)
@given(st.sampled_from(list(stages.journey().values())), st.sampled_from(list(describe(Stage))), VALUES)
def test_any_stage_is_refused_or_can_be_played(write, model, key, value):
    with suppress(InputError):
        stage = SHELF.load(write(tomlkit.dumps(msgspec.to_builtins(model) | {key: value}).encode()))
        match = GAME.new(Options(mode="journey", route=(stage,)), 0, ["expert"])
        match.autoplay(400)
        assert match.ticks == 400 or match.outcome


@given(st.integers(0, 400), st.binary(max_size=6))
def test_any_bytes_in_a_stage_or_in_the_progress_give_a_value_or_an_input_error(write, at, noise):
    def damaged(value):
        data = documents.dumps(value).encode()
        return data[: at % len(data)] + noise + data[at % len(data) + 1 :]

    with suppress(InputError):
        assert SHELF.load(write(damaged(stages.journey()["16-the-source"]))).goal > 0
    stored = progress.stored()
    stored.path.parent.mkdir(parents=True, exist_ok=True)
    stored.path.write_bytes(
        damaged(progress.JourneyProgress({"01-mill-meadow": {"easy": progress.Best(1, 2, 3)}}))
    )
    with suppress(InputError):
        assert stored.load().reached in (1, 2)


def test_a_users_stage_answers_to_its_name_before_a_short_name_of_the_journeys():
    SHELF.save("the-needle", Stage("Mine"))
    assert [
        stage.name for stage in coverdisk.new("nibbler", mode="journey", stage="the-needle").options.route
    ] == ["Mine"]
