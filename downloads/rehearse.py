"""Use the downloads as a player and a teacher would, by real keys and mouse under Xvfb.

    python -m downloads.rehearse linux | windows

It takes them from `dist/`, and leaves screenshots in `dist/rehearsal/`. Windows runs in a fresh Wine prefix,
and plays a match against the Linux download. `downloads/wine.sh` lists the packages that it needs.
"""

import json
import os
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from coverdisk import catalogue
from coverdisk.core.replay import Replay

ROOT = Path(__file__).parents[1]
DIST = ROOT / "dist"
RELEASED = ROOT / "tests" / "released" / "0.1.0"
PATIENCE = 90  # seconds
LESSON = """
title = "Hungry foxes"
question = "What happens to the grass if foxes see further?"
scenario = "cascade"
result = ["grass.population"]

[[tasks]]
text = "Give the foxes of B better eyes."
copy = "B"
set_up = [{ edit = { fox.sight = 25 } }]
run_to = 100
luck = true
"""


def until(what: str, condition: Callable[[], object], meanwhile: Callable[[], object] = lambda: None) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            photograph("failed")
            raise SystemExit(f"FAILED: {what}")
        meanwhile()
        time.sleep(0.3)
    print(f"ok: {what}", flush=True)


def expect(what: str, fact: object) -> None:
    if not fact:
        raise SystemExit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def xdotool(*words: object) -> str:
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True).stdout.strip()


def keys(presses: str) -> None:
    for key in presses.split():
        xdotool("key", key)
        time.sleep(0.8)


def photograph(name: str) -> None:
    (folder := DIST / "rehearsal").mkdir(parents=True, exist_ok=True)
    subprocess.run(["import", "-window", "root", folder / f"{sys.argv[1]}-{name}.png"], check=True)


def windows_called(title: str) -> list[str]:
    shown = xdotool("search", "--onlyvisible", "--class", ".").split()
    return [window for window in shown if re.search(title, xdotool("getwindowname", window))]


@dataclass
class Installation:
    command: list[str]
    """The start of a command line."""
    launch: list[str]
    """The same, for the window."""
    double_click: list[str]
    home: Path
    documents: Path

    def start(self, words: str) -> subprocess.Popen[str]:
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen([*self.command, *words.split()], cwd=self.documents, text=True, **pipes)

    def run(self, words: str) -> str:
        process = self.start(words)
        output, errors = process.communicate(timeout=PATIENCE)
        expect(f"coverdisk {words} {errors.strip()}", process.returncode == 0)
        return output

    @contextmanager
    def window(self, name: str, title: str, command: list[str]) -> Iterator[str]:
        """Gives the id of the window that `command` opens, and ends it with the boss key."""
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        with subprocess.Popen(command, cwd=self.documents, **quiet) as process:
            try:
                until(f"{name} opens", lambda: windows_called(title))
                xdotool("windowfocus", "--sync", window := windows_called(title)[0])
                time.sleep(3)
                yield window
                photograph(name)
                until(f"{name} closes", lambda: not windows_called(title), lambda: keys("F1"))
                process.wait(PATIENCE)
            finally:
                process.kill()

    def replays(self) -> list[bytes]:
        with closing(sqlite3.connect(self.home / "scores.sqlite", timeout=10)) as scores:
            return [replay for (replay,) in scores.execute("SELECT replay FROM games ORDER BY id")]


def play(installation: Installation, game: str, options: str, act: Callable[[], object]) -> None:
    before, title = len(installation.replays()), catalogue.game(game).title
    with installation.window(game, title, [*installation.launch, "play", game, *options.split()]) as window:
        keys("Return")
        xdotool("mousemove", "--window", window, 640, 600)
        until(f"{game} is played to its end", lambda: len(installation.replays()) > before, act)
        time.sleep(4)
    (installation.documents / f"{game}.replay").write_bytes(stored := installation.replays()[-1])
    moves = Replay.decode(stored).verify(catalogue.game(game)).log[:, 0]
    expect(f"{game} heard the player, and its replay verifies here", (moves != moves[0]).any())


def wave_the_mouse() -> None:
    xdotool("click", 1, *(word for way in (-1, -1, 1) for word in ("mousemove_relative", "--", 40 * way, 0)))


def play_each_game(installation: Installation) -> None:
    play(installation, "sneesnoo", "--set seconds=6", lambda: xdotool("key", "Right", "w", "space"))
    play(
        installation,
        "nibbler",
        "--seed 1",
        lambda: xdotool("keydown", "Right", "sleep", 0.3, "keyup", "Right"),
    )
    rival = "--set points_to_win=1 --set opponent=killer-charlie --set table=classic"
    play(installation, "slam", rival, wave_the_mouse)
    with installation.window("replay", "Slam", [*installation.double_click, "slam.replay"]):
        keys("space")
    kept = set(installation.home.rglob("*.world"))
    with installation.window("world", "Ecology", [*installation.double_click, "cycles.world"]) as window:
        keys("Return f " * 6)  # past the briefing, however long the world takes to open
        xdotool("mousemove", "--window", window, 400, 400, "click", 1)
    until("the world is kept", lambda: set(installation.home.rglob("*.world")) - kept)


def do_a_lesson(installation: Installation) -> None:
    (installation.documents / "hungry.toml").write_text(LESSON)
    installation.run("ecology hand-out hungry.toml")
    (lesson,) = installation.documents.glob("*.lesson")
    with installation.window("lesson", "Ecology", [*installation.double_click, lesson.name]):
        # The focus is always on what is to be done next, and the letter gives the pupil a name.
        until(
            "it is handed in", lambda: list(installation.documents.glob("*.html")), lambda: keys("z Return")
        )
    (page,) = installation.documents.glob("*.html")
    expect("the page has the repeats", "of 20 repeats" in page.read_text("utf-8"))
    installation.run("ecology collect . --csv answers.csv")


def rehearse(installation: Installation) -> None:
    """The home starts as version 0.1.0 left it."""
    shutil.copy(RELEASED / "cycles.world", installation.documents)
    old = installation.replays()
    expect("the old scores are on their tables", len(json.loads(installation.run("scores slam --json"))) == 3)
    play_each_game(installation)
    do_a_lesson(installation)
    expect("the old games are all there", installation.replays()[: len(old)] == old)


def play_across(host: Installation, guest: Installation) -> None:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    both = "--code 123456 --no-discovery --headless --json"
    with host.start(f"slam host --listen {address} --set points_to_win=1 --bot expert {both}") as hosting:
        hosting.stderr.readline()  # it says where it listens
        theirs = json.loads(guest.run(f"slam join {address} --bot random {both}"))
        ours = json.loads(hosting.communicate(timeout=PATIENCE)[0])
    expect("Windows and Linux agree on a match", ours["checksum"] == theirs["checksum"])


def unpack_for_linux(folder: Path) -> Installation:
    shutil.unpack_archive(max(DIST.glob("*-linux-*.tar.xz")), folder)
    shutil.copytree(RELEASED / "home", home := folder / "home")
    (documents := folder / "Documents").mkdir()
    # With no PATH, there is no Python to be found.
    bare = [
        "env",
        "-i",
        f"DISPLAY={os.environ['DISPLAY']}",
        f"HOME={folder}",
        f"COVERDISK_HOME={home}",
        "PATH=",
    ]
    command = [*bare, str(folder / "Coverdisk" / "coverdisk")]
    return Installation(command, command, command, home, documents)


def wine(*words: object) -> str:
    done = subprocess.run(
        ["wine", *map(str, words)], stdin=subprocess.DEVNULL, capture_output=True, timeout=900
    )
    return done.stdout.decode(errors="replace")


def rehearse_on_windows(folder: Path) -> None:
    prefix = folder / "wine"
    os.environ |= {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8"}
    subprocess.run([ROOT / "downloads" / "wine.sh", "prefix", prefix], check=True)
    for command in (["wineserver", "-p"], ["wineboot"]):
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    (user,) = (path for path in (prefix / "drive_c" / "users").iterdir() if path.name != "Public")
    shutil.copytree(RELEASED / "home", home := user / "AppData" / "Local" / "coverdisk")
    if (documents := user / "Documents").is_symlink():  # to those of whoever runs this
        documents.unlink()
        documents.mkdir()
    program = prefix / "drive_c" / "Jeux de Zoë" / "Coverdisk"
    setup = max(DIST.glob("*-windows-setup.exe"))

    # The installer takes its folder last and with no quotes, so its words are given apart.
    wine(setup, "/S", *[r"/D=C:\Jeux", r"de", r"Zoë\Coverdisk"])
    (stale := program / "coverdisk-files" / "from-an-older-version.dll").touch()
    wine(setup, "/S")
    expect(
        "it installs, and installs over itself", (program / "Coverdisk.exe").exists() and not stale.exists()
    )
    expect("it is in the Start menu", list(user.rglob("Coverdisk.lnk")))
    # Windows heeds a user's own file types, and Wine only the machine's.
    wine("reg", "copy", r"HKCU\Software\Classes", r"HKLM\Software\Classes", "/s", "/f")
    windows = Installation(
        ["wine", str(program / "coverdisk.com")],
        ["wine", "start", "/wait", "/unix", str(program / "Coverdisk.exe")],
        ["wine", "start", "/wait"],
        home,
        documents,
    )
    rehearse(windows)
    play_across(unpack_for_linux(folder), windows)

    with subprocess.Popen([*windows.launch, "play", "tetris"]):
        until("with no console, an error has a message box", lambda: windows_called("^Coverdisk$"))
        time.sleep(2)
        photograph("message")
        xdotool("windowfocus", windows_called("^Coverdisk$")[0], "key", "Return")
    (documents / "held.bat").write_text("@coverdisk ecology run fear --csv run.csv 2>&1 3>>run.csv")
    os.environ["WINEPATH"] = str(program)
    said = wine("cmd", "/c", r"cd /d %USERPROFILE%\Documents && held.bat")
    expect(f"a file that is open elsewhere is refused before the work: {said}", "has it open" in said)

    shutil.unpack_archive(max(DIST.glob("*-windows.zip")), stick := folder / "stick")
    (stick / "Coverdisk" / "home").mkdir()
    wine(stick / "Coverdisk" / "coverdisk.com", "settings", "slam", "--set", "points_to_win=3")
    expect("the zip runs, and keeps to a home beside it", list(stick.rglob("settings.toml")))

    games = windows.replays()
    wine(program / "Uninstall Coverdisk.exe", "/S")
    until("it uninstalls", lambda: not program.exists() and not list(user.rglob("Coverdisk*.lnk")))
    expect("the user's work stays", windows.replays() == games)


def main() -> None:
    os.environ.pop("COVERDISK_HOME", None)
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x900x24", "-nolisten", "tcp", "-noreset"]
    with (
        tempfile.TemporaryDirectory(prefix="Zoë’s ") as folder,
        subprocess.Popen(screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server,
    ):
        os.environ["DISPLAY"] = f":{server.stdout.readline().strip()}"
        try:
            if sys.argv[1] == "windows":
                rehearse_on_windows(Path(folder))
            else:
                rehearse(unpack_for_linux(Path(folder)))
        finally:
            if os.environ.get("WINEPREFIX", "").startswith(folder):
                subprocess.run(["wineserver", "-k"])
            server.terminate()


if __name__ == "__main__":
    main()
