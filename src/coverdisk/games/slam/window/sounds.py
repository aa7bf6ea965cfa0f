"""Slam's sounds: one for each thing that the puck can strike."""

from collections.abc import Sequence
from functools import partial

from coverdisk.games.slam.content.personality import Figure
from coverdisk.games.slam.rules.constants import BARRIER, BUMPER, HIT, POST, RAIL
from coverdisk.shell.audio import Recipe
from coverdisk.shell.synth import BRASS, PURE, REED, SOFT, Wave, layer, melody, noise, pitch, tone


def _ring(seconds: float, *partials: tuple[float, float]) -> Wave:
    """A struck solid: each partial is a frequency and a strength, and the higher ones die first."""
    voices = (
        strength * tone(hertz, seconds, timbre=PURE, decay=6 + 2 * n)
        for n, (hertz, strength) in enumerate(partials)
    )
    return layer(*voices)


def paddle() -> Wave:
    return layer(0.8 * _ring(0.07, (880, 0.7), (1530, 0.6), (2710, 0.5)), 0.6 * noise(0.02, 1500, 7000))


def smash() -> Wave:
    return layer(paddle(), 0.8 * noise(0.07, 2000, 11000, decay=7), 0.6 * tone(210, 0.1, to=90, timbre=PURE))


def rail() -> Wave:
    return 0.8 * layer(_ring(0.09, (310, 0.8), (540, 0.5), (1190, 0.3)), 0.4 * noise(0.025, 600, 3500))


def post() -> Wave:
    return 0.8 * layer(_ring(0.5, (1760, 0.6), (2870, 0.4), (4630, 0.3)), 0.3 * noise(0.012, 3000, 9000))


def bumper() -> Wave:
    return 0.8 * layer(tone(190, 0.16, to=520, timbre=REED), 0.4 * _ring(0.3, (1320, 0.6), (1980, 0.4)))


def barrier() -> Wave:
    return 0.8 * layer(_ring(0.16, (470, 0.7), (1020, 0.5), (1660, 0.4)), 0.3 * noise(0.02, 900, 5000))


def _drop() -> Wave:
    """The puck rattling down into the tray."""
    knocks = ((0, 1), (0.09, 0.6), (0.16, 0.4), (0.21, 0.25))
    return layer(*((at, loud * _ring(0.09, (150, 0.9), (390, 0.5), (830, 0.3))) for at, loud in knocks))


def goal() -> Wave:
    return layer(_drop(), (0.1, 0.7 * melody((67, 72, 79), 0.07, timbre=BRASS, hold=5)))


def conceded() -> Wave:
    return layer(_drop(), (0.1, 0.45 * melody((58, 53), 0.12, timbre=REED)))


def match_won() -> Wave:
    cheer = 0.25 * noise(1.8, 500, 2600, decay=3)
    return layer(
        _drop(), (0.1, cheer), (0.2, melody((67, 72, 76, 79, 76, 79, 84), 0.11, timbre=BRASS, hold=7))
    )


def match_lost() -> Wave:
    return layer(_drop(), (0.2, 0.7 * melody((62, 61, 60, 55), 0.24, timbre=REED, hold=4)))


def serve() -> Wave:
    return 0.35 * layer(_ring(0.05, (700, 0.7), (1400, 0.4)), (0.06, 0.5 * _ring(0.05, (760, 0.7))))


def whistle() -> Wave:
    return 0.3 * layer(
        tone(pitch(98), 0.3, timbre=PURE, decay=1), tone(pitch(98.3), 0.3, timbre=PURE, decay=1)
    )


def fly_off() -> Wave:
    return layer(0.3 * tone(1500, 0.55, to=400, timbre=PURE, decay=1), (0.55, 0.5 * _drop()))


def champion() -> Wave:
    fanfare = melody((67, 67, 67, 72, 72, 76, 72, 76, 79, 79, 76, 84), 0.14, timbre=BRASS, hold=9)
    return layer(0.3 * noise(3.2, 500, 2600, decay=2.5), fanfare)


def _babble(notes: Sequence[float], beat: float, timbre: Sequence[float]) -> Wave:
    """A syllable for each note. It waits for the sound of the goal or post that it remarks on."""
    syllables = (
        tone(pitch(note), 0.85 * beat, to=pitch(note - 1.5), timbre=timbre, decay=2) for note in notes
    )
    return layer(*((0.5 + place * beat, 0.25 * syllable) for place, syllable in enumerate(syllables)))


VOICES: dict[Figure, Recipe] = {
    "robot": partial(_babble, (72, 60, 72, 67), 0.08, PURE),
    "giraffe": partial(_babble, (64, 67, 64, 69, 72), 0.08, REED),
    "sloth": partial(_babble, (62, 57), 0.3, SOFT),
    "walrus": partial(_babble, (48, 52, 48, 45), 0.13, BRASS),
    "rhino": partial(_babble, (55, 55, 51), 0.12, REED),
    "hare": partial(_babble, (79, 83, 79, 84, 81, 86, 84), 0.05, SOFT),
    "fox": partial(_babble, (69, 72, 65), 0.17, SOFT),
    "shark": partial(_babble, (45, 43, 40), 0.16, REED),
}
STRUCK = {HIT: paddle, RAIL: rail, POST: post, BUMPER: bumper, BARRIER: barrier}
ALL: tuple[Recipe, ...] = (
    *STRUCK.values(),
    smash,
    goal,
    conceded,
    match_won,
    match_lost,
    serve,
    whistle,
    fly_off,
    champion,
)
ALL += tuple(VOICES.values())
