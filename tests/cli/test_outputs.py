"""A slip on the command line must not destroy a file, or waste a long run."""

from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def precious(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    paths = [Path(name) for name in ("a.replay", "b.world", "c.toml")]
    for path in paths:
        path.write_text("name = 'precious'")
    yield
    assert {path.read_text() for path in paths} == {"name = 'precious'"}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("sneesnoo contest check c.toml --csv a.replay", "a.replay: it would be replaced by a .csv file"),
        ("sneesnoo fit --csv a.replay other.replay", "a.replay: it would be replaced"),
        ("sneesnoo fit a.replay --save-bot c.toml", "is no simulated player"),
        ("sneesnoo fit a.replay --save-bot champion", "one of the presets"),
        ("ecology run b.world --csv b.world", "b.world: it would be replaced"),
        ("ecology run c.toml --save c.toml", "c.toml: it would be replaced by a .world file"),
        ("ecology run classic --save same --csv same", "two outputs have this name"),
        ("ecology run classic --ticks 1000000000 --save .", "it is a folder"),
        ("ecology sweep classic --csv c.toml", "c.toml: it would be replaced"),
        ("ecology sweep classic --vary harry.speed=2 --vary harry.speed=3", "names a key twice"),
        ("ecology balance classic --vary harry.speed=2:4 --out b.world/x.toml", "b.world is not a folder"),
        ("slam export b.world", "b.world: it would be replaced"),
    ],
)
def test_a_bad_output_is_refused_before_any_work(run, command, cause):
    done = run(*command.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_a_stored_file_name_works_from_another_folder(run, monkeypatch, home):
    assert run("settings", "slam", "--set", "opponent=c.toml").returncode == 0
    with monkeypatch.context() as elsewhere:
        elsewhere.chdir(home)
        assert run("sim", "slam", "--max-ticks", 1).returncode == 0
