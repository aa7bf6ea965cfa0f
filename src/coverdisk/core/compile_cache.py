"""Keeping machine code between runs. A build is a folder, named for its fingerprint and its processor."""

import os
import platform
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Final

from platformdirs import user_cache_path

from coverdisk.core import numba_backend
from coverdisk.core.fingerprint import digest

SHIPPED: Final = Path(__file__).parents[1] / "compiled"
"""A download comes with its builds here."""
_KEPT_BUILDS: Final = 400  # an installation uses about 60
_ANY_BUILD: Final = f"*_{'[0-9a-f]' * 16}-{'[0-9a-f]' * 16}"  # nothing else in the folder is ours to delete
_CODE, _SEAL = "code", "seal"


def folder() -> Path:
    """`COVERDISK_CACHE` moves it."""
    return Path(
        os.environ.get("COVERDISK_CACHE") or user_cache_path("coverdisk", appauthor=False) / "compiled"
    )


def fetch(name: str) -> bytes | None:
    """The best build of `name` that this machine can run. Damaged code would crash, so it does not count."""
    for build in _builds(name):
        with suppress(OSError):
            code = (build / _CODE).read_bytes()
            if (build / _SEAL).read_bytes() == digest(code).encode():
                with suppress(OSError):
                    os.utime(build)  # those used longest ago are the first to go
                return code
    return None


def keep(name: str, code: bytes) -> None:
    """Fill a scratch folder and rename it, so that no process ever loads half a build.

    With nowhere to keep the code (a full disk, a read-only home), it is compiled in each run.
    """
    with suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder(), ignore_cleanup_errors=True) as scratch:
            fresh, build = Path(scratch, "build"), next(_builds(name))
            fresh.mkdir()
            (fresh / _CODE).write_bytes(code)
            (fresh / _SEAL).write_bytes(digest(code).encode())
            if fetch(name) is None:  # or another process got there first
                shutil.rmtree(build, ignore_errors=True)
                fresh.rename(build)
        for stale in sorted(folder().glob(_ANY_BUILD), key=os.path.getmtime)[:-_KEPT_BUILDS]:
            shutil.rmtree(stale)


def _builds(name: str) -> Iterator[Path]:
    """Where a build may be, best first. A new one goes in the first place."""
    system = repr((sys.implementation.cache_tag, sys.platform, platform.machine(), numba_backend.toolchain()))
    for processor in (numba_backend.processor(), numba_backend.GENERIC):
        for place in (folder(), SHIPPED):
            yield place / f"{name}-{digest(system.encode(), processor.encode())}"
