"""Make the download for this system, in `dist/`.

    uv run --group downloads python -m downloads.build

Windows also needs NSIS. `--only freeze` and `--only pack` are the two halves, for building under Wine.
"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from downloads.check import check

HERE = Path(__file__).parent
DIST = HERE.parent / "dist"
WORK = DIST / sys.platform / "work"
DOCUMENTS = {"replay": "Coverdisk replay", "world": "Ecology world", "lesson": "Ecology lesson"}


def run(*command: object) -> None:
    subprocess.run([str(word) for word in command], check=True, cwd=HERE.parent)


def draw_icon() -> None:
    import pygame
    from PIL import Image

    from coverdisk.shell import art, pixels
    from coverdisk.shell.canvas import Canvas

    disk = Canvas(pixels.clear((512, 512)), (100, 100)).sprite(art.paint_disk, (100, 100))
    pygame.image.save(disk, WORK / "icon.png")
    Image.open(WORK / "icon.png").save(WORK / "icon.ico")


def freeze() -> None:
    """Make the folder that runs with no Python, and check it."""
    shutil.rmtree(WORK.parent, ignore_errors=True)
    WORK.mkdir(parents=True)
    draw_icon()
    run(sys.executable, "-m", "downloads.compile_rules", WORK / "compiled")
    places = "--workpath", WORK, "--distpath", WORK.parent
    run(sys.executable, "-m", "PyInstaller", "--log-level", "WARN", *places, HERE / "coverdisk.spec")
    folder = WORK.parent / "Coverdisk"
    command = folder / "coverdisk"
    if sys.platform == "win32":  # a prompt takes coverdisk.com before Coverdisk.exe, which has no console
        command = (folder / "console.exe").rename(folder / "coverdisk.com")
        (folder / "console.pkg").unlink()
    elif sys.platform == "darwin":
        shutil.rmtree(folder)
        folder.mkdir()
        command = (WORK.parent / "Coverdisk.app").rename(
            folder / "Coverdisk.app"
        ) / "Contents/MacOS/coverdisk"
    else:  # stripping can break the libraries that wheels have patched, which are in folders named *.libs
        own = (
            file for file in folder.rglob("*.so*") if not (file.is_symlink() or file.parent.suffix == ".libs")
        )
        run("strip", *own)
    shutil.copytree(WORK / "licences", folder / "coverdisk-licences")
    check(command)


def pack(system: str) -> list[Path]:
    folder, stem = DIST / system / "Coverdisk", f"{DIST}/Coverdisk-{version('coverdisk')}"
    if system == "linux":
        archive, xz = f"{stem}-linux-{platform.machine()}.tar.xz", "xz --threads=0 --x86 --lzma2=dict=32MiB"
        run("tar", "--owner=0", "--group=0", "-I", xz, "-cf", archive, "-C", folder.parent, folder.name)
        return [Path(archive)]
    if system == "darwin":  # an app holds links, which Python's zip would not keep
        run("ditto", "-c", "-k", "--keepParent", folder, archive := f"{stem}-macos-{platform.machine()}.zip")
        return [Path(archive)]
    setup, icon = Path(f"{stem}-windows-setup.exe"), folder.parent / "work" / "icon.ico"
    defined = {"FOLDER": folder, "OUT": setup, "ICON": icon, "VERSION": version("coverdisk")}
    run("makensis", "-V2", *(f"-D{name}={value}" for name, value in defined.items()), HERE / "installer.nsi")
    return [setup, Path(shutil.make_archive(f"{stem}-windows", "zip", folder.parent, folder.name))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["freeze", "pack"])
    parser.add_argument(
        "--system", choices=["linux", "win32", "darwin"], default=sys.platform, help="to pack for"
    )
    arguments = parser.parse_args()
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    if arguments.only != "pack":
        freeze()
    if arguments.only != "freeze":
        for download in pack(arguments.system):
            print(f"{download.name}: {download.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
