"""Turning rules into machine code, and keeping that code between runs.

Importing this module does not import Numba, which takes most of a second. With
`NUMBA_DISABLE_JIT=1` in the environment the same rules run as ordinary Python.
"""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_cache_path

F = TypeVar("F", bound=Callable[..., Any])

_SEAL = "seal"
_KEPT_BUILDS = 4  # of one kernel: enough for a few installations that share a home
# Counting references to arrays would cost more than most rules do. Without it, a rule cannot allocate.
_FLAGS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_WINDOWED = re.compile(rb"^from coverdisk\.shell", re.MULTILINE)
_unregistered: dict[Callable[..., Any], bool] = {}  # whether each is to be inlined
_lock = threading.RLock()


def rule(function: F) -> F:
    """Mark a function as one that compiled code may call. It stays callable from Python."""
    _unregistered[function] = True
    return function


def rare_rule(function: F) -> F:
    """A long rule that few ticks call. Compiled once and kept apart, it does not slow the others."""
    _unregistered[function] = False
    return function


class Kernel:
    """An entry point into compiled code, with one signature: that of the `example` arguments.

    Call it through `run`. Compiled code checks no bounds, so validate what you pass. It releases
    the interpreter lock. `uses` names the rules that `function` closes over, which tells apart the
    kernels that one factory makes. `effort` is LLVM's level of optimisation: above 1, compiling takes
    half as long again, and only the tightest loops gain.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        example: Callable[[], tuple[Any, ...]],
        uses: Sequence[Callable[..., Any]] = (),
        effort: int = 1,
    ) -> None:
        self._function = function
        self._example = example
        self._effort = effort
        self._parts = (function, *uses)

    @cached_property
    def run(self) -> Callable[..., Any]:
        """The compiled function, loaded from the cache or compiled on first use."""
        if _interpreting():
            return self._function
        with _lock:
            with suppress(OSError):
                return self._compile(self._folder) if self.is_cached() else self._build()
            # With nowhere to keep the code (a full disk, a read-only home), compile it each run.
            return self._compile(None)

    def load(self) -> None:
        """Do now the work that the first use of `run` would wait for."""
        _ = self.run

    def is_cached(self) -> bool:
        """Whether `run` is only a short load away. Damaged code would crash, so it does not count."""
        try:
            return _interpreting() or (self._folder / _SEAL).read_bytes() == _digest_files(self._folder)
        except OSError:
            return False

    @cached_property
    def _name(self) -> str:
        parts = " ".join(f"{part.__module__}.{part.__qualname__}" for part in self._parts)
        return f"{self._function.__name__}_{_digest(parts.encode())}"

    @cached_property
    def _folder(self) -> Path:
        # Numba notices edits only in the kernel's own file, so the folder's name covers the rest.
        packages = {_package_of(part) for part in (rule, *self._parts)}
        build = _digest(_toolchain(), *(_digest_rules(package) for package in sorted(packages)))
        return user_cache_path("coverdisk", appauthor=False) / "compiled" / self._name / build

    def _build(self) -> Callable[..., Any]:
        """Compile into a scratch folder and rename it, so that no process ever loads half a build."""
        builds = self._folder.parent
        builds.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=builds.parent, ignore_cleanup_errors=True) as scratch:
            fresh = Path(scratch, "build")
            compiled = self._compile(fresh)
            (fresh / _SEAL).write_bytes(_digest_files(fresh))
            with suppress(OSError):  # another process got there first
                if not self.is_cached():
                    shutil.rmtree(self._folder, ignore_errors=True)
                fresh.rename(self._folder)
                for stale in sorted(builds.iterdir(), key=os.path.getmtime)[:-_KEPT_BUILDS]:
                    shutil.rmtree(stale)
        return compiled

    def _compile(self, folder: Path | None) -> Callable[..., Any]:
        import numba
        from numba.extending import register_jitable

        while _unregistered:
            function, inlined = _unregistered.popitem()
            register_jitable(**_FLAGS, forceinline=inlined)(function)
        # Numba names machine code after the function, and two loaded kernels must not share a name.
        self._function.__qualname__ = f"{self._function.__name__}_{self._folder.name}_{self._name}"
        signature = tuple(numba.typeof(argument) for argument in self._example())
        with _configured(folder, self._effort):
            jit = numba.njit([signature], cache=folder is not None, nogil=True, **_FLAGS)
            compiled: Callable[..., Any] = jit(self._function)
        return compiled


@contextmanager
def _configured(folder: Path | None, effort: int) -> Iterator[None]:
    """Numba's settings are global, and a program that uses us may have compiled code of its own."""
    from numba import config
    from numba.core.registry import cpu_target

    _ = cpu_target.target_context  # it keeps for good the level that it is made under
    before = config.CACHE_DIR, config.OPT
    config.CACHE_DIR, config.OPT = str(folder or ""), type(config.OPT)(effort)
    try:
        yield
    finally:
        config.CACHE_DIR, config.OPT = before


def _interpreting() -> bool:
    return os.environ.get("NUMBA_DISABLE_JIT", "0") != "0"


def _package_of(function: Callable[..., Any]) -> Path:
    return Path(function.__code__.co_filename).parent


def _digest(*parts: bytes) -> str:
    return hashlib.blake2b(b"\0".join(parts), digest_size=6).hexdigest()


def _digest_files(folder: Path) -> bytes:
    return _digest(*(file.read_bytes() for file in sorted(folder.rglob("*.nb?")))).encode()


@cache
def _digest_rules(package: Path) -> bytes:
    """Covers each source file of `package` but those that need a window, which no rule imports."""
    sources = [file.read_bytes() for file in sorted(package.glob("*.py"))]
    return _digest(bytes(package), *(text for text in sources if not _WINDOWED.search(text))).encode()


@cache
def _toolchain() -> bytes:
    flags = [os.environ.get(name) for name in ("NUMBA_BOUNDSCHECK", "NUMBA_CPU_NAME")]
    return repr((sys.version, version("numba"), version("numpy"), flags)).encode()
