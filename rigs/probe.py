"""The real command, which also writes a line after each frame to say what it showed.

Tests wait on those lines, and benchmarks time them.
"""

import os
import sys
import time
from pathlib import Path
from typing import NamedTuple


class Frame(NamedTuple):
    time: float
    screen: str
    """The class of the top screen."""
    ticks: int
    """Of its match, if it has one."""
    work: float
    """In seconds."""


def command(file: Path, arguments: str) -> list[str]:
    file.write_text("")
    return [sys.executable, "-P", __file__, str(file), *arguments.split()]


def frames(file: Path) -> list[Frame]:
    lines = (line.split() for line in file.read_text().split("\n")[:-1])
    return [Frame(float(when), screen, int(ticks), float(work)) for when, screen, ticks, work in lines]


def main() -> None:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    from coverdisk.cli import main as cli
    from coverdisk.shell.loop import Loop

    def frame(loop, seconds, real=Loop.frame):
        began = time.time()
        real(loop, seconds)
        now, top = time.time(), loop.app.screens.top
        ticks = getattr(getattr(top, "match", None), "ticks", 0)
        print(now, type(top).__name__, ticks, now - began, file=file, flush=True)

    with Path(sys.argv.pop(1)).open("a") as file:
        Loop.frame = frame
        cli.main()


if __name__ == "__main__":
    main()
