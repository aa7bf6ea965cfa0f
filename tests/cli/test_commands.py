import gzip
import json
import os
import subprocess
import sys

import pytest
import typer
from PIL import Image

from coverdisk import catalogue
from coverdisk.cli.main import app
from coverdisk.store import scores

ARCADES = ("sneesnoo", "nibbler", "slam")


def lines(done):
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def recorded(run, tmp_path):
    run("sim", "sneesnoo", "--set", "seconds=5", "--record", tmp_path)
    return tmp_path / "sneesnoo-0.replay"


@pytest.mark.parametrize("game", ARCADES)
def test_game_k_of_a_run_uses_the_seed_plus_k(run, game):
    three = lines(run("sim", game, "--games", 3, "--seed", 7, "--max-ticks", 900, "--json"))
    assert [line["seed"] for line in three] == [7, 8, 9]
    assert lines(run("sim", game, "--seed", 9, "--max-ticks", 900, "--json")) == three[2:]
    assert three[0].keys() >= {"seed", "ticks", "score", "outcome", "checksum"}


def test_a_game_stopped_at_the_limit_is_cut(run):
    (line,) = lines(run("sim", "sneesnoo", "--max-ticks", 50, "--json"))
    assert (line["ticks"], line["outcome"]) == (50, "cut")


def test_sim_starts_from_the_stored_settings_and_set_overrides_them_for_one_run(run):
    run("settings", "sneesnoo", "--set", "seconds=2")
    assert lines(run("sim", "sneesnoo", "--json", "--set", "seconds=3"))[0]["ticks"] == 300
    assert lines(run("sim", "sneesnoo", "--json"))[0]["ticks"] == 200
    assert lines(run("settings", "sneesnoo", "--reset", "--json"))[0]["seconds"] == 120


def test_bots_stay_out_of_the_score_tables(run):
    run("sim", "sneesnoo")
    assert lines(run("scores", "sneesnoo", "--json")) == [[]]


def test_scores_are_listed_with_names_as_plain_text_and_can_be_reset(run):
    game = catalogue.game("sneesnoo")
    match = game.new(game.options(), 1, ["expert"])
    match.autoplay(12_000)
    scores.add(match, "[bold]Ann\x1b")
    assert "[bold]Ann " in run("scores", "sneesnoo").stdout
    ((row,),) = lines(run("scores", "sneesnoo", "--json"))
    assert (row["place"], row["board"], row["score"]) == (1, "keys", match.score)
    assert lines(run("scores", "sneesnoo", "--reset", "--json")) == [[]]


def test_recording_never_overwrites_a_replay(run, recorded):
    before = recorded.read_bytes()
    run("sim", "sneesnoo", "--set", "seconds=6", "--record", recorded.parent)
    assert recorded.read_bytes() == before
    assert len(list(recorded.parent.glob("*.replay"))) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("sim snesnoo", "did you mean 'sneesnoo'"),
        ("sim sneesnoo --bot expret", "did you mean 'expert'"),
        ("sim sneesnoo --bot idle:fast", "no presets"),
        ("sim sneesnoo --seed -1", "the seed must be"),
        ("sim sneesnoo --set delay", "not of the form KEY=VALUE"),
        ("sim sneesnoo --games many", "--games"),
        ("sim ecology", "has no bots"),
        ("play slam --set points_to_win=32768", "to 32767"),
        ("play slam --bot nobody", "unknown bot"),
        ("settings sneesnoo --set dealy=90", "did you mean 'delay'"),
        ("replay verify nowhere.replay", "nowhere.replay: No such file"),
        ("replay watch nowhere.replay", "nowhere.replay: No such file"),
        ("simm", "simm"),
    ],
)
def test_bad_input_gets_a_line_or_two_and_status_2(run, arguments, message):
    done = run(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert len(done.stderr.splitlines()) <= 2


def test_an_edited_replay_fails_with_status_1_and_the_others_are_still_checked(run, recorded):
    edited = recorded.with_stem("edited")
    document = json.loads(gzip.decompress(recorded.read_bytes())) | {"score": 500}
    edited.write_bytes(gzip.compress(json.dumps(document).encode()))
    done = run("replay", "verify", edited, recorded)
    assert done.returncode == 1
    assert "edited.replay: it claims score 500" in done.stderr
    assert "sneesnoo-0.replay: ok" in done.stdout


def test_a_cut_off_replay_is_bad_input(run, recorded):
    recorded.write_bytes(recorded.read_bytes()[:-20])
    done = run("replay", "verify", recorded)
    assert (done.returncode, done.stderr) == (2, f"coverdisk: {recorded}: the replay is cut short\n")


def test_a_replay_exports_as_a_gif_that_lasts_as_long(run, recorded, tmp_path):
    assert run("replay", "export", recorded, tmp_path / "out.gif", "--width", 160).returncode == 0
    with Image.open(tmp_path / "out.gif") as gif:
        lengths = [gif.seek(frame) or gif.info["duration"] for frame in range(gif.n_frames)]
        assert gif.size == (160, 100)
    assert sum(lengths) == pytest.approx(5000, abs=160)


def every_command(command, path=()):
    if not hasattr(command, "list_commands"):
        yield path
        return
    for name in command.list_commands(None):
        yield from every_command(command.get_command(None, name), (*path, name))


def test_every_command_has_an_example_in_its_help(run):
    for path in every_command(typer.main.get_command(app)):
        assert f"Example: coverdisk {' '.join(path)}" in run(*path, "--help").stdout


def test_version_is_printed(run):
    assert run("--version").stdout.startswith("coverdisk 0.")


def test_opening_the_launcher_imports_no_heavy_library():
    script = (
        "import sys, coverdisk.cli.main, coverdisk.shell.start, coverdisk.shell.cabinet as shell\n"
        "for name in shell.catalogue.NAMES: shell.cabinet_of(name)\n"
        "print({'numba', 'scipy', 'matplotlib', 'gymnasium', 'zeroconf', 'cma', 'PIL'} & {*sys.modules})"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.endswith("set()\n")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_so_and_names_the_commands_that_need_none():
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and "SDL_" not in key}
    bare.pop("XDG_RUNTIME_DIR", None)
    done = subprocess.run(
        [sys.executable, "-m", "coverdisk"], env=bare, capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 2)
    assert "no display" in done.stderr
    assert "sim, replay verify" in done.stderr
