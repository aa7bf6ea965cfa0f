"""Parsing TOML from outside, within limits."""

import re
import tomllib
from typing import Any, Final

from coverdisk.core.errors import InputError

MAX_KEY_PARTS: Final = 32
"""The parser's time and memory grow with the square of a dotted key's length."""

_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(f"(?:{_PART}){{{MAX_KEY_PARTS}}}")


def parse(text: str) -> dict[str, Any]:
    try:
        if not _DEEP_KEY.search(text):
            return tomllib.loads(text)
    except RecursionError:
        pass
    except ValueError as error:
        raise InputError(f"not valid TOML: {error}") from None
    raise InputError("the file is nested too deeply")
