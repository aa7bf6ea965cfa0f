import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# Compiled rules then raise IndexError where they would otherwise corrupt memory.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
os.environ["SDL_VIDEODRIVER"] = "dummy"
# A run in the background, or under nohup, starts with these ignored, and so would each command that it tests.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has settings and scores of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("COVERDISK_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def silence(monkeypatch):
    """For each test, because importing PettingZoo chooses another driver."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.fixture
def run(monkeypatch, capsys):
    """Run the `coverdisk` command in this process, and give its status and output."""
    from subprocess import CompletedProcess

    from coverdisk.cli.main import main

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["coverdisk", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return CompletedProcess(arguments, stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def driver(home):
    from rigs.driver import Driver

    driver = Driver()
    yield driver
    driver.app.shut_down()


@pytest.fixture
def version():
    """Of `released`. A test chooses others by a parameter of this name."""
    return "0.1.0"


@pytest.fixture
def released(home, version):
    """Fills the home as a release wrote it, and gives the folder above, which holds saved worlds."""
    shutil.copytree(Path(__file__).parent / "released" / version, home.parent, dirs_exist_ok=True)
    return home.parent
