"""One rule for turning a name, in any script, into the name of a file."""

import re
import unicodedata
from pathlib import Path
from typing import Final

MAX_BYTES: Final = 120  # half of what file systems allow, which leaves room for numbers and suffixes
_DEVICES: Final = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # on Windows, whatever the suffix


def slug(name: str) -> str:
    """The file name for a title: `Killer Charlie` is `killer-charlie`.

    It keeps letters, their marks and digits. It is valid on every system, and is its own slug.
    """
    letters = unicodedata.normalize("NFC", name.lower())
    kept = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in letters)
    text = "-".join(kept.split()).encode()[:MAX_BYTES].decode(errors="ignore").rstrip("-")
    return f"{text}_" if is_device(text) else text


def is_device(stem: str) -> bool:
    """Whether Windows would take a file of this name for a device, and store nothing."""
    return bool(_DEVICES.fullmatch(unicodedata.normalize("NFKC", stem).partition(".")[0].strip().lower()))


def with_suffix(path: Path, suffix: str) -> Path:
    """`path` as typed, ending in `suffix`. The dot in `pond v1.2` does not start a suffix."""
    return path if not path.name or path.name.lower().endswith(suffix) else path.with_name(path.name + suffix)
