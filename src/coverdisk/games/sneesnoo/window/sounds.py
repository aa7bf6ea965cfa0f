"""SneeSnoo's sounds."""

from coverdisk.shell.synth import BRASS, PURE, REED, Wave, layer, melody, noise, pitch, tone


def step() -> Wave:
    return 0.16 * noise(0.035, 900, 3200)


def snap() -> Wave:
    return 0.6 * layer(noise(0.09, 300, 1800), tone(170, 0.08, to=90, timbre=PURE))


def catch() -> Wave:
    return layer(snap(), (0.04, 0.7 * melody((72, 79), 0.07)))


def fanfare() -> Wave:
    return layer(snap(), (0.04, 0.9 * melody((67, 72, 76, 79, 76, 79, 84), 0.075, timbre=BRASS, hold=5)))


def nip() -> Wave:
    taunt = melody((70, 67, 70, 67, 70, 67), 0.11, timbre=REED)
    return layer(0.7 * tone(700, 0.14, to=220, timbre=REED), (0.16, 0.35 * taunt))


def venom() -> Wave:
    return layer(0.7 * noise(0.35, 3000, 9000, decay=3), 0.8 * tone(330, 0.7, to=65, timbre=BRASS, decay=2))


def rustle() -> Wave:
    return 0.2 * layer(noise(0.12, 2500, 7000), (0.09, noise(0.16, 2000, 6000)))


def rattle() -> Wave:
    return 0.25 * layer(*((0.06 * beat, noise(0.04, 3500, 8000)) for beat in range(6)))


def quicker() -> Wave:
    return 0.2 * tone(pitch(84), 0.12, to=pitch(91), timbre=PURE)


def slower() -> Wave:
    return 0.12 * tone(pitch(72), 0.12, to=pitch(67), timbre=PURE)


def bell() -> Wave:
    return 0.7 * melody((79, 76, 72, 84), 0.14, hold=6)


def last_call() -> Wave:
    """Once only, since a beat would sway the tapping."""
    return 0.45 * melody((88, 84), 0.12, timbre=PURE, hold=4)


def triumph() -> Wave:
    tune = melody((67, 67, 67, 72, 76, 72, 76, 79, 84), 0.17, timbre=BRASS, hold=9)
    chord = ((1.36, 0.2 * tone(pitch(note), 1.6, timbre=BRASS, decay=3)) for note in (48, 60, 64, 67))
    return 0.7 * layer(tune, *chord)


def dirge() -> Wave:
    return 0.8 * melody((50, 50, 53, 52, 50, 49, 50), 0.27, timbre=REED, hold=4)


ALL = (
    step,
    snap,
    catch,
    fanfare,
    nip,
    venom,
    rustle,
    rattle,
    quicker,
    slower,
    last_call,
    bell,
    dirge,
    triumph,
)
