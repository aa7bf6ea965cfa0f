"""The original's registration codes. The game is freeware now, so a code unlocks nothing."""

import re
from math import prod

_GROUPS = ((1, 3, 6, 15), (2, 7, 12, 13), (4, 5, 11, 14), (8, 9, 10, 16))  # places of digits, from 1


def is_valid(code: str) -> bool:
    if not re.fullmatch(r"[0-9]{16}", code):
        return False
    return sum(prod(int(code[place - 1]) for place in group) for group in _GROUPS) % 500 == 127


def tidy(typed: str) -> str:
    """A code without the spaces and hyphens that people put between its groups."""
    return re.sub(r"[\s-]", "", typed)
