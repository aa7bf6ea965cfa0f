"""Compile all that play and the commands need into a folder, for any processor of this architecture."""

import os
import sys
from importlib import import_module
from pathlib import Path

from coverdisk import catalogue
from coverdisk.core import numba_backend
from coverdisk.core.arcade import Arcade
from coverdisk.core.compiling import Kernel


def kernels_in(game: str) -> list[Kernel]:
    """Those of play, and any other that a module of the game declares."""
    folder = Path(catalogue.part(game, "game").__file__).parent
    names = (".".join(path.relative_to(folder).with_suffix("").parts) for path in folder.rglob("[!_]*.py"))
    modules = [import_module(f"coverdisk.games.{game}.{name}") for name in names]
    declared = [each for module in modules for each in vars(module).values() if isinstance(each, Kernel)]
    return [*catalogue.game(game).kernels(), *declared]


def main(folder: Path) -> None:
    os.environ["NUMBA_CPU_NAME"] = numba_backend.GENERIC
    os.environ["COVERDISK_CACHE"] = str(folder)
    for name in catalogue.NAMES:
        for kernel in kernels_in(name):
            kernel.load()
        if isinstance(game := catalogue.game(name), Arcade):
            for bot in game.bots:  # as `sim` plays them
                game.new(game.options(), 0, [bot]).autoplay(1)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
