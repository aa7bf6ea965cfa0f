"""Getting a game's compiled code ready without stalling the window.

Compiling holds the interpreter lock for long stretches, so a child process does it: this module, run
with the game's name. A thread then loads the result from the cache.
"""

import subprocess
import sys
import threading
from collections.abc import Sequence

from coverdisk import catalogue
from coverdisk.core.compiling import Kernel


class Warming:
    """One game's way to being ready. It moves on only when polled, so never in the middle of play."""

    def __init__(self, name: str) -> None:
        self._kernels = catalogue.game(name).kernels()
        self._stopping = False
        self._loader = threading.Thread(target=self._load, name=f"load {name}")
        self._child: subprocess.Popen[bytes] | None = None
        if not all(kernel.is_cached() for kernel in self._kernels):
            command = [sys.executable, "-P", "-m", __name__, name]
            quiet = subprocess.DEVNULL  # if it fails, the loader meets the same fault and reports it
            self._child = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)

    @property
    def compiling(self) -> bool:
        return self._child is not None and self._child.poll() is None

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
        if self._child:
            self._child.terminate()
            self._child.wait()

    def _load(self) -> None:
        for kernel in self._kernels:
            if not self._stopping:
                kernel.load()


def _compile(kernels: Sequence[Kernel]) -> None:
    for kernel in kernels:
        if not kernel.is_cached():
            kernel.load()


if __name__ == "__main__":
    _compile(catalogue.game(sys.argv[1]).kernels())
