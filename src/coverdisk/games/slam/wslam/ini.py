"""Reading and writing the original's `wslam.ini`."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final, NamedTuple

from coverdisk.core.errors import InputError, naming
from coverdisk.core.options import change, describe
from coverdisk.games.slam.content.personality import CLASSIC
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.options import MONOCHROME, Options
from coverdisk.store import files
from coverdisk.store.paths import home
from coverdisk.store.settings import settings_of

SECTION: Final = "Wslam"
VARIABLES: Final = (
    "OppQuickness", "OppAggression", "TableAngle",
    "TopWallColor", "InsideLRWallColor", "InsideRearWallColor", "TableSurfaceColor", "TableEdgeColor",
    "TableLineColor", "FaceColor", "PuckColor", "PaddleColor", "ScoreColor", "BackgroundColor",
    "Sound", "Maximize", "WindowWidth", "WindowHeight", "RegisID", "PointsToWin", "TimeIncrement",
)  # fmt: skip

_OPTIONS: Final = {name.replace("_", ""): option for name, option in describe(Options).items()}
_KNOWN: Final = {variable.lower(): variable for variable in VARIABLES}
_ALLOWED: Final = {"Sound": "0 or 1", "Maximize": "0 or 1", "RegisID": "16 digits"}
_HEADING = re.compile(r"\s*\[([^\]]*)\]")
_SETTING = re.compile(r"([^=;]*)=([^;#\x1a]*)")  # DOS editors end a file with Ctrl-Z


class _Line(NamedTuple):
    number: int
    variable: str | None
    """None for the section's heading."""
    value: str = ""


def _ours(lines: list[str]) -> Iterator[_Line]:
    """The headings of Slam's section, and the lines in it that set one of its variables."""
    inside = False
    for index, line in enumerate(lines):
        if heading := _HEADING.match(line):
            if inside := heading[1].strip().lower() == SECTION.lower():
                yield _Line(index, None)
        elif inside and (setting := _SETTING.match(line)) and (key := setting[1].strip().lower()) in _KNOWN:
            yield _Line(index, _KNOWN[key], setting[2].strip().strip("\"'"))


def parse(data: bytes) -> dict[str, Any]:
    """The options that a file sets. As in Windows, the first of a repeated key counts."""
    found = list(_ours(files.decode(data, "replace").split("\n")))
    if not found:
        raise InputError(f"there is no [{SECTION}] section")
    changes: dict[str, Any] = {}
    for index, variable, text in found:
        if variable is None or not (text or variable == "RegisID"):
            continue
        option = _OPTIONS[variable.lower()]
        if option.name in changes:
            files.notices.warning("%s is given again on line %d; the first counts", variable, index + 1)
            continue
        try:
            changes[option.name] = getattr(change(Options(), {option.name: text}), option.name)
        except InputError:
            colour = "three whole numbers from 0 to 255" if option.name in MONOCHROME else ""
            allowed = _ALLOWED.get(variable) or colour or option.allowed
            raise InputError(f"line {index + 1}: {variable} must be {allowed}, not {text[:60]!r}") from None
    return changes


def _spelt(value: Any) -> str:
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    return str(int(value) if isinstance(value, bool) else value)


def render(options: Options, old: bytes = b"") -> bytes:
    """`old` with the variables brought up to date, and all else as it was. Unset ones are left out."""
    encoding = json.detect_encoding(old)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"  # comments in any code page
    lines = files.decode(old, errors).rstrip("\n\x1a").split("\n") if old else []
    if not any(_ours(lines)):
        lines.append(f"[{SECTION}]")
    values = {variable: getattr(options, _OPTIONS[variable.lower()].name) for variable in VARIABLES}
    found = list(_ours(lines))
    missing = [name for name in VARIABLES if name not in {line.variable for line in found}]
    end = found[-1].number + 1
    lines[end:end] = [f"{name}={_spelt(values[name])}" for name in missing if values[name] not in (None, "")]
    for index, variable, was in found:
        now = "" if variable is None or values[variable] is None else _spelt(values[variable])
        if now != was:
            comment = re.search(r"\s?[;#].*", lines[index])
            lines[index] = f"{variable}={now}{comment[0] if comment else ''}"
    ending = "\n" if b"\n" in old and b"\r" not in old else "\r\n"
    return "".join(line + ending for line in lines).encode(encoding, errors)


def _last_import() -> Path:
    return home() / GAME.name / "imported.ini"


def import_file(path: Path) -> dict[str, Any]:
    """Store a file's variables in the settings, and return the changes. A bad file changes nothing."""
    data = files.read_bytes(path, files.MAX_TEXT_BYTES)
    with naming(path):
        changes = parse(data)
    # Otherwise a chosen personality or another scheme would hide what was imported.
    if changes.keys() & {"opp_quickness", "opp_aggression"}:
        changes["opponent"] = CLASSIC
    if changes.keys() & MONOCHROME.keys():
        changes |= {"monochrome": False, "theme": "original"}
    settings_of(GAME).update(changes)
    files.write(_last_import(), data)
    return changes


def export_file(path: Path, options: Options) -> None:
    """Update the file that is there, or else a copy of the last one imported, so its comments survive."""
    with naming(path):
        base = next((each for each in (path, _last_import()) if each.is_file()), None)
    old = files.read_bytes(base, files.MAX_TEXT_BYTES) if base else b""
    with naming(base):
        new = render(options, old)
    files.write(path, new)


def count(changes: dict[str, Any]) -> int:
    """How many of the original's variables are among `changes`."""
    return sum(_OPTIONS[key].name in changes for key in _KNOWN)
