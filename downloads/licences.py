"""Gathering the licences of all that is inside a download."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

_LICENCE = re.compile(r"(licen[cs]e|copying|notice|ofl|lgpl)(?!.*\.pyc?$)", re.IGNORECASE)


def requirements(name: str) -> dict[str, Distribution]:
    """A package, and all that it needs on this system."""
    package = distribution(name)
    found = {package.name: package}
    for needed in map(Requirement, package.requires or ()):
        if not needed.marker or needed.marker.evaluate({"extra": ""}):
            found |= requirements(needed.name)
    return found


def gather(folder: Path, libraries: Iterable[str]) -> None:
    """A file for each package. `libraries` are the paths of the shared libraries that were bundled."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    packages = requirements("coverdisk") | {"PyInstaller": distribution("pyinstaller")}
    for name, package in packages.items():
        texts = [Path(file.locate()) for file in package.files or () if _LICENCE.search(file.name)]
        if not texts:
            raise SystemExit(f"{name} has no licence file, so it cannot be shipped")
        (folder / f"{name}-{package.version}.txt").write_bytes(b"\n\n".join(map(Path.read_bytes, texts)))
    places = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    shutil.copy(next(file for place in places for file in place.glob("LICENSE*.txt")), folder / "Python.txt")
    shutil.copy(Path(__file__).with_name("pygame-libraries.txt"), folder)
    for notice in _debian_notices(libraries):
        shutil.copy(notice, folder / f"{notice.parent.name}.txt")


def _debian_notices(libraries: Iterable[str]) -> Iterator[Path]:
    """On Linux, Python takes libraries such as OpenSSL from the system that builds the download."""
    names = [f"*/{Path(path).name}" for path in libraries if path.startswith(("/lib", "/usr/lib"))]
    if names and shutil.which("dpkg"):
        owners = subprocess.run(["dpkg", "-S", *names], capture_output=True, text=True).stdout
        for package in {line.partition(":")[0] for line in owners.splitlines()}:
            yield from Path("/usr/share/doc", package).glob("copyright")
