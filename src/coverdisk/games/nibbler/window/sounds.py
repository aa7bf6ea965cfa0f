"""River Nibbler's sounds."""

from functools import partial

from coverdisk.games.nibbler.rules.constants import MAX_WORTH
from coverdisk.shell.audio import Recipe
from coverdisk.shell.synth import BRASS, PURE, REED, Wave, hiss, layer, melody, noise, pitch, tone


def river() -> Wave:
    return 0.11 * hiss(3, 120, 900) + 0.035 * hiss(3, 1500, 5000)


def stroke() -> Wave:
    return 0.12 * noise(0.16, 500, 2200, decay=3)


def _nibble(worth: int) -> Wave:
    root = (72, 74, 76, 79, 81)[worth - 1]
    return 0.6 * layer(0.5 * tone(300, 0.05, to=700, timbre=PURE), melody((root, root + 7), 0.06))


NIBBLES = {worth: partial(_nibble, worth) for worth in range(1, MAX_WORTH + 1)}
"""Higher as a run grows."""


def miss() -> Wave:
    return 0.3 * melody((67, 62), 0.09, timbre=PURE)


def plunge() -> Wave:
    return 0.16 * layer(noise(0.35, 200, 1500), tone(130, 0.15, to=70, timbre=PURE))


def thud() -> Wave:
    bubbles = ((0.2 + 0.09 * n, 0.3 * tone(320 + 70 * n, 0.06, to=800, timbre=PURE)) for n in range(4))
    return 0.85 * layer(tone(150, 0.25, to=45), 0.6 * noise(0.45, 300, 3000), *bubbles)


def fall() -> Wave:
    return 0.7 * layer(0.6 * tone(1100, 0.6, to=240, timbre=PURE, decay=1), (0.5, noise(0.6, 200, 3000)))


def life() -> Wave:
    return 0.6 * melody((76, 79, 88, 84, 86, 91), 0.07, hold=5)


def cheer() -> Wave:
    return 0.7 * melody((67, 72, 76, 79, 76, 84), 0.11, timbre=BRASS, hold=6)


def leap() -> Wave:
    return 0.35 * layer(noise(0.9, 400, 2600, decay=2), 0.5 * tone(260, 0.7, to=780, timbre=PURE, decay=2))


def bubble() -> Wave:
    return 0.4 * tone(280, 0.18, to=900, timbre=PURE, decay=2)


def focus() -> Wave:
    return 0.16 * tone(pitch(88), 0.05, timbre=PURE)


def refusal() -> Wave:
    return 0.18 * tone(pitch(48), 0.09, timbre=REED)


ALL: tuple[Recipe, ...] = (
    river,
    stroke,
    *NIBBLES.values(),
    miss,
    plunge,
    thud,
    fall,
    life,
    cheer,
    leap,
    bubble,
    focus,
    refusal,
)
