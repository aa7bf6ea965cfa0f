"""Getting a game's compiled code ready without stalling the window.

Compiling holds the interpreter lock for long stretches, so a child process does it, while the same rules
run as plain Python. A thread then loads the result from the cache.
"""

import gc
import os
import subprocess
import sys
import threading
from functools import cache

from coverdisk import catalogue


class BackgroundCompiler:
    """One game's way to being ready. It moves on only when polled, so never in the middle of play."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._kernels = catalogue.game(name).kernels()
        self._stopping = False
        self._loader = threading.Thread(target=self._load, name=f"load {name}")
        self._children: list[subprocess.Popen[bytes]] = []
        if not all(kernel.is_cached() for kernel in self._kernels):
            for kernel in self._kernels:
                kernel.postponed = True
            self._start_child(way=1)

    @property
    def compiling(self) -> bool:
        return bool(self._children) and all(child.poll() is None for child in self._children)

    @property
    def loading(self) -> bool:
        """It takes a moment, in which frames are uneven."""
        return self._loader.is_alive()

    @property
    def postponed(self) -> bool:
        """Whether the rules are running as plain Python."""
        return any(kernel.postponed for kernel in self._kernels)

    def hurry(self) -> None:
        """The player is waiting, so a second child starts on the kernels from their other end."""
        if self.compiling and len(self._children) == 1 and (os.cpu_count() or 1) > 1:
            self._start_child(way=-1)

    def poll(self) -> bool:
        """Whether the game is ready."""
        if self.compiling:
            return False
        if self._loader.ident is None:
            self._loader.start()
        return not self.loading

    def progress(self) -> float:
        """The share of the kernels that are compiled."""
        return sum(kernel.is_cached() for kernel in self._kernels) / max(1, len(self._kernels))

    def stop(self) -> None:
        self._stopping = True
        for child in self._children:
            child.terminate()
            child.wait()
        self._resume()

    def _start_child(self, way: int) -> None:
        command = [sys.executable, "-P", "-m", __name__, self._name, str(way)]
        quiet = subprocess.DEVNULL  # if it fails, the loader meets the same fault and reports it
        self._children.append(subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet))

    def _load(self) -> None:
        try:
            for kernel in self._kernels:
                if not self._stopping:
                    kernel.load()
        finally:
            self._resume()
        _spare_collector(self._name)

    def _resume(self) -> None:
        for kernel in self._kernels:
            kernel.postponed = False


@cache
def _spare_collector(name: str) -> None:
    """Once for each game. Numba's objects last for good, and a sweep through them all would take frames."""
    gc.collect()
    gc.freeze()


def _compile(game: str, way: int) -> None:
    for kernel in catalogue.game(game).kernels()[::way]:
        if not kernel.is_cached():
            kernel.load()


if __name__ == "__main__":
    _compile(sys.argv[1], int(sys.argv[2]))
