"""Getting a game's compiled code ready without stalling the window.

Compiling holds the interpreter lock for long stretches, so a child process does it: this module, run
with the game's name and the way to go through its kernels. A thread then loads the result from the cache.
"""

import gc
import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from functools import cache

from coverdisk import catalogue
from coverdisk.core.compiling import Kernel


class BackgroundCompiler:
    """One game's way to being ready. It moves on only when polled, so never in the middle of play."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._kernels = catalogue.game(name).kernels()
        self._stopping = False
        self._loader = threading.Thread(target=self._load, name=f"load {name}")
        self._children: list[subprocess.Popen[bytes]] = []
        if not all(kernel.is_cached() for kernel in self._kernels):
            self._start_child(way=1)

    @property
    def compiling(self) -> bool:
        return bool(self._children) and all(child.poll() is None for child in self._children)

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
        return not self._loader.is_alive()

    def progress(self) -> float:
        """The share of the kernels that are compiled."""
        return sum(kernel.is_cached() for kernel in self._kernels) / max(1, len(self._kernels))

    def stop(self) -> None:
        self._stopping = True
        for child in self._children:
            child.terminate()
            child.wait()

    def _start_child(self, way: int) -> None:
        command = [sys.executable, "-P", "-m", __name__, self._name, str(way)]
        quiet = subprocess.DEVNULL  # if it fails, the loader meets the same fault and reports it
        self._children.append(subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet))

    def _load(self) -> None:
        for kernel in self._kernels:
            if not self._stopping:
                kernel.load()
        _spare_collector(self._name)


@cache
def _spare_collector(name: str) -> None:
    """Once for each game. Numba's objects last for good, and a sweep through them all would take frames."""
    gc.collect()
    gc.freeze()


def _compile(kernels: Sequence[Kernel]) -> None:
    for kernel in kernels:
        if not kernel.is_cached():
            kernel.load()


if __name__ == "__main__":
    _compile(catalogue.game(sys.argv[1]).kernels()[:: int(sys.argv[2])])
