"""The sounds of menus and countdowns."""

from coverdisk.shell.synth import PURE, Wave, melody, pitch, tone


def move() -> Wave:
    return 0.18 * tone(pitch(81), 0.04, timbre=PURE)


def accept() -> Wave:
    return 0.4 * melody((76, 83), 0.045, hold=2)


def back() -> Wave:
    return 0.35 * melody((76, 69), 0.045, hold=2)


def refuse() -> Wave:
    return 0.4 * tone(pitch(50), 0.16, to=pitch(46))


def count() -> Wave:
    return 0.4 * tone(pitch(69), 0.12)


def go() -> Wave:
    return 0.5 * tone(pitch(81), 0.3)


def record() -> Wave:
    return 0.6 * melody((72, 76, 79, 84, 88), 0.08, hold=6)
