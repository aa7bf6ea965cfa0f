"""Whether stored data survives a kill during a save, a second copy, a read-only home and a full disk.

Run: python -m benchmarks.store_survival [KILLS]. It forks, so it runs on Linux and macOS. The full disk is a
small tmpfs, which needs root on Linux, and is skipped otherwise. Exits with status 1 if anything is lost.
"""

import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import count

import filelock  # noqa: F401  (imported before forking, so that kills land in saves and not in imports)
import tomlkit  # noqa: F401

from coverdisk import InputError, catalogue
from coverdisk.core.options import Schema
from coverdisk.core.replay import Replay
from coverdisk.store import replays, scores
from coverdisk.store.documents import Stored
from coverdisk.store.paths import home

GAME = catalogue.game("sneesnoo")
MATCH = GAME.new(GAME.options(), 1, ["expert"])
MATCH.autoplay(12_000)
REPLAY = Replay.of(MATCH)
NOBODY = 65534


class Tally(Schema, frozen=True):
    saves: int = 0


def tally() -> Stored[Tally]:
    return Stored(home() / "settings.toml", Tally)


def save_everything() -> None:
    """One save through each way of writing: a score, a settings file and a whole file."""
    scores.add(MATCH, "Ann")
    tally().modify(lambda now: {"saves": now.saves + 1})
    replays.save(home() / "last.replay", REPLAY)


def whole(saves: int) -> bool:
    """Whether every store opens, undamaged, with at least the `saves` that were acknowledged."""
    entries = scores.recent(limit=10**9)
    return (
        min(len(entries), tally().load().saves) >= saves
        and scores.replay(entries[0]).verify(GAME).score == MATCH.score
        and replays.load(home() / "last.replay") == REPLAY
        and not list(home().glob("*damaged*"))
    )


def fork(work: Callable[[], object]) -> int:
    if (child := os.fork()) == 0:
        status = 1
        try:
            work()
            status = 0
        except InputError as error:
            print(f"  refused: {error}", flush=True)
            status = 2
        finally:
            os._exit(status)
    return child


def status_of(child: int) -> int:
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def kills(times: int) -> bool:
    acknowledged = 1
    for _ in range(times):
        heard, said = os.pipe()
        child = fork(lambda said=said: [(save_everything(), os.write(said, b".")) for _ in count()])
        time.sleep(random.uniform(0, 0.03))
        os.kill(child, signal.SIGKILL)
        killed = status_of(child) == -signal.SIGKILL
        os.close(said)
        acknowledged += len(os.read(heard, 2**16))
        os.close(heard)
        if not (killed and whole(acknowledged)):
            return False
    print(f"  {times} kills among {acknowledged} acknowledged saves")
    return True


def two_copies() -> bool:
    children = [fork(lambda: [save_everything() for _ in range(200)]) for _ in range(2)]
    return [status_of(child) for child in children] == [0, 0] and whole(401)


def read_only_home() -> bool:
    def as_an_ordinary_user() -> None:
        if os.geteuid() == 0:
            os.setuid(NOBODY)
        if whole(1):
            save_everything()

    for path in (*home().iterdir(), home()):
        path.chmod(0o555)
    refused = status_of(fork(as_an_ordinary_user)) == 2
    home().chmod(0o755)
    return refused and whole(1)


def full_disk() -> bool:
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=256k", "tmpfs", home()], check=True)
    try:
        save_everything()
        subprocess.run(["dd", "if=/dev/zero", f"of={home() / 'filler'}"], capture_output=True)
        ways = (
            save_everything,
            lambda: tally().update({"saves": 0}),
            lambda: replays.save(home() / "last.replay", REPLAY),
        )
        return all(status_of(fork(way)) == 2 for way in ways) and whole(1)
    finally:
        subprocess.run(["umount", home()], check=True)


def main() -> None:
    trials = {
        "kills during saves": lambda: kills(int(sys.argv[1]) if sys.argv[1:] else 1000),
        "two copies saving at once": two_copies,
        "a read-only home": read_only_home,
    }
    if sys.platform == "linux" and os.geteuid() == 0:
        trials["a full disk"] = full_disk
    results = []
    for name, trial in trials.items():
        with tempfile.TemporaryDirectory() as os.environ["COVERDISK_HOME"]:
            home().chmod(0o755)
            save_everything()
            results.append(trial())
        print(f"{name}: {'nothing lost' if results[-1] else 'FAILED'}", flush=True)
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
