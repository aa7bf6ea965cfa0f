"""The sounds of a world."""

from typing import Final

from coverdisk.shell.synth import PURE, Wave, layer, melody, noise, pitch, tone


def plop() -> Wave:
    return 0.55 * tone(pitch(57), 0.12, to=pitch(79), timbre=PURE)


def pluck() -> Wave:
    return 0.45 * tone(pitch(74), 0.12, to=pitch(52), timbre=PURE)


def birth() -> Wave:
    return 0.1 * tone(pitch(84), 0.09, to=pitch(91), timbre=PURE)


def passing() -> Wave:
    return 0.07 * tone(pitch(62), 0.2, to=pitch(57), timbre=PURE)


def chomp() -> Wave:
    return 0.25 * layer(noise(0.06, 300, 1800), tone(pitch(48), 0.1, to=pitch(38)))


def snap() -> Wave:
    return 0.5 * layer(noise(0.05, 900, 4000), tone(pitch(67), 0.08, to=pitch(50)))


def extinction() -> Wave:
    return 0.55 * melody((64, 60, 57, 52), 0.16, hold=5)


def milestone() -> Wave:
    return 0.35 * melody((72, 79, 84), 0.09, timbre=PURE, hold=5)


def wipe() -> Wave:
    return 0.5 * layer(noise(0.6, 100, 2500, decay=4), tone(pitch(55), 0.5, to=pitch(31)))


def revive() -> Wave:
    return 0.45 * tone(pitch(48), 0.35, to=pitch(76), decay=2)


ALL: Final = (plop, pluck, birth, passing, chomp, snap, extinction, milestone, wipe, revive)
