"""River Nibbler's sounds."""

from functools import partial

from coverdisk.games.nibbler.rules.climb import RISING_TIME
from coverdisk.games.nibbler.rules.constants import MAX_WORTH, TICK_RATE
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


def croak() -> Wave:
    rasps = ((0.035 * n, tone(330 - 14 * n, 0.04, timbre=BRASS, decay=2)) for n in range(7))
    return 0.5 * layer(0.3 * noise(0.25, 700, 2400), *rasps)


def stab() -> Wave:
    return 0.55 * layer(0.6 * tone(900, 0.06, to=200, timbre=PURE), (0.03, noise(0.4, 500, 4000)))


def creak() -> Wave:
    knocks = ((0.3 * n**0.7, tone(110 + 9 * n, 0.07, timbre=REED, decay=6)) for n in range(10))
    return 0.5 * layer(0.4 * noise(1.5, 60, 300, decay=1), *knocks)


def crack() -> Wave:
    splinters = ((0.04 * n, 0.7 * noise(0.05, 1200, 6000, decay=7)) for n in range(3))
    return 0.7 * layer(tone(120, 0.3, to=50), (0.08, 0.7 * noise(0.8, 150, 1600, decay=3)), *splinters)


def rumble() -> Wave:
    """It swells for as long as a flood takes to rise, and then breaks."""
    rising = RISING_TIME / TICK_RATE
    return 0.4 * layer(noise(rising, 70, 600, decay=3)[::-1], (rising - 0.02, noise(1.0, 200, 2600, decay=3)))


def homecoming() -> Wave:
    """In G, as the game's tune is."""
    tune = melody((67, 71, 74, 79, 78, 79, 81, 83, 86, 83, 86, 91), 0.2, timbre=BRASS, hold=10)
    chord = ((2.2, 0.25 * tone(pitch(note), 2.4, decay=3)) for note in (55, 62, 71))
    return 0.7 * layer(tune, *chord)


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
    croak,
    stab,
    creak,
    crack,
    rumble,
    homecoming,
)
