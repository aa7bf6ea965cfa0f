"""A short check of a download, through its command line: `python -m downloads.check PROGRAM`."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

CORPUS = sorted((Path(__file__).parents[1] / "tests" / "replays").glob("*.replay"))
COMMANDS = (
    "sim sneesnoo --bot human:champion --record games",
    "sim nibbler --set mode=journey --max-ticks 3000",
    "sim slam --set table=pinball --record games",
    "sneesnoo fit games/sneesnoo-0.replay",
    "replay export games/slam-0.replay goal.gif --seconds 1",
    "ecology run balanced --ticks 300 --csv run.csv --plot run.svg --save pond.world",
    "ecology run pond.world --ticks 100 --plot run.pdf",
    "ecology sweep fear --vary harry.start=0,4 --seeds 2 --ticks 200",
    "ecology balance fear --vary harry.speed=1:3 --ticks 100 --rounds 1 --seeds 1 --test-seeds 1",
    "ecology worksheet camouflage",
    "settings slam --set points_to_win=3",
    "scores slam",
)


def check(program: Path) -> None:
    """Every stored replay verifies, each kind of command works, and nothing has to be compiled."""
    with tempfile.TemporaryDirectory() as folder:
        cache = Path(folder, "cache")
        fresh = os.environ | {"COVERDISK_HOME": f"{folder}/home", "COVERDISK_CACHE": str(cache)}
        for words in (["replay", "verify", *CORPUS], *map(str.split, COMMANDS)):
            done = subprocess.run([program, *words], cwd=folder, env=fresh, capture_output=True)
            if done.returncode:
                raise SystemExit(f"{words[:3]} failed: {done.stderr.decode(errors='replace')}")
        if compiled := [build.name for build in cache.glob("*")]:
            raise SystemExit(f"the download lacks {', '.join(compiled)}")
    print(f"{program.name} works")


if __name__ == "__main__":
    check(Path(sys.argv[1]).absolute())
