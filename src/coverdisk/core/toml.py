"""Parsing TOML from outside, within limits."""

import re
import tomllib
import unicodedata
from typing import Any, Final

from coverdisk.core.errors import InputError

MAX_KEY_PARTS: Final = 32
"""The parser's time and memory grow with the square of a dotted key's length."""

_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(f"(?:{_PART}){{{MAX_KEY_PARTS}}}")
_POSITION = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_SLIPS: Final = {
    "[“”„‟«»‘’‚]": 'is a curly quote; type a straight one, "',  # noqa: RUF001
    r"[^\S \t\r]|[\u200b-\u200f\u2060\ufeff]": "is not an ordinary space; delete it, or type a space",
    "[−–—]": "is not a minus sign; type -",
    r"(?<=\d),(?=\d)": "cannot stand in a number; write 0.05 with a point, and 1000 with no comma",
    r"\\": "starts an escape; put a path in 'single quotes'",
}
"""What word processors and habit put in a file, and what to say of it."""
_SHOWN = 50  # characters on each side of a fault


def parse(text: str) -> dict[str, Any]:
    try:
        if not _DEEP_KEY.search(text):
            return tomllib.loads(text)
    except RecursionError:
        pass
    except ValueError as error:
        raise InputError(_explain(str(error), text)) from None
    raise InputError("the file is nested too deeply")


def _explain(complaint: str, text: str) -> str:
    """The parser gives only a position. Add the line, and name the character that is to blame."""
    if not (position := _POSITION.fullmatch(complaint)):
        return f"not valid TOML: {complaint}"
    lines = text.rstrip("\n").split("\n")
    number = min(int(position[2] or len(lines)), len(lines))
    line = lines[number - 1].rstrip("\r")
    at = int(position[3]) - 1 if position[3] else len(line)
    cause = position[1][0].lower() + position[1][1:]
    if at < len(line):
        cause += f", at {_name(line[at])}"
    for pattern, advice in _SLIPS.items():
        # A string that is closed by a curly quote runs on to the end of its line.
        slips = re.compile(pattern).finditer(line, 0 if at >= len(line) else max(0, at - 2), at + 2)
        if slip := next(slips, None):
            cause = f"{_name(slip[0])} {advice}"
            break
    excerpt = "".join(each if each.isprintable() else " " for each in line[max(0, at - _SHOWN) : at + _SHOWN])
    return f"not valid TOML at line {number}, `{excerpt.strip()}`: {cause}"


def _name(character: str) -> str:
    name = unicodedata.name(character, "control character").lower()
    return (
        f"the {name}"
        if character.isascii() and character.isprintable()
        else f"the {name} (U+{ord(character):04X})"
    )
