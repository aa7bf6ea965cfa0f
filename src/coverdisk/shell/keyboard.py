"""The keyboard's layout: what is printed on the key in each place."""

import string
from functools import cache

import pygame
from pygame.key import ScancodeWrapper

_LATIN = range(0x21, 0x250)


@cache
def printed() -> dict[int, str]:
    """The Latin character on each key that has one, by scancode. Clear the cache when the layout changes."""
    if not pygame.display.get_init():
        return {}
    # pygame's table of pressed keys looks up a key's scancode, so one filled with scancodes gives it away.
    scancodes = ScancodeWrapper(range(512))  # type: ignore[arg-type]
    found = {
        int(scancodes[code]): chr(code) for code in _LATIN if scancodes[code] and chr(code).isprintable()
    }
    return found if "e" in found.values() else {}  # in another script, go by the US layout


def letter_of(scancode: int, key: int) -> str:
    """A key's letter from a to z, if any. Keyboards for other scripts also carry the US layout's letters."""
    if pygame.K_a <= key <= pygame.K_z:
        return chr(key)
    if pygame.KSCAN_A <= scancode <= pygame.KSCAN_Z:
        letter = string.ascii_lowercase[scancode - pygame.KSCAN_A]
        if key > _LATIN[-1] or letter not in printed().values():
            return letter
    return ""
