"""Tunes written as notes, and played by the synthesiser as a loop with no seam."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Final, NamedTuple

import numpy as np

from coverdisk.shell.synth import PURE, RATE, SOFT, Wave, pitch, tone

LOUDNESS: Final = 0.05
"""The root mean square of every tune."""

_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_LOWEST_ROOT = 41  # F2
_RELEASE = 0.06  # seconds over which a note dies away, under the next


class TuneNote(NamedTuple):
    start: int
    steps: int
    pitch: int
    """As in MIDI."""


@dataclass(frozen=True, kw_only=True)
class Tune:
    """Calling it gives its sound. In each part a word lasts one step: `-` holds a note, and `.` is a rest."""

    step: float
    """In seconds."""
    melody: str
    """Notes such as `C4` (middle C), `F#5` or `Bb4`, with `|` between bars."""
    chords: str
    """One for each bar, such as `C` or `F#m`."""
    bass: str
    """One bar, played on every chord: 1 is its root, 3 its third, 5 its fifth and 8 its octave."""
    harmony: str
    """The same, an octave higher."""
    timbre: Sequence[float] = SOFT

    def __call__(self) -> Wave:
        bars = len(self.chords.split())
        loop = np.zeros(round(bars * len(self.bass.split()) * self.step * RATE))
        voice = cache(self._voice)
        for notes, timbre, level in (
            (self.melody_notes(), self.timbre, 1.0),
            (self._accompaniment(self.bass, 0), SOFT, 0.8),
            (self._accompaniment(self.harmony, 12), PURE, 0.35),
        ):
            for note in notes:
                wave = level * voice(note.pitch, note.steps, timbre)
                start = round(note.start * self.step * RATE)
                fits = min(len(wave), len(loop) - start)
                loop[start : start + fits] += wave[:fits]
                loop[: len(wave) - fits] += wave[fits:]
        return loop * (LOUDNESS / float(np.sqrt(np.mean(loop**2))))

    def melody_notes(self) -> Iterator[TuneNote]:
        for start, steps, name in _held(self.melody.replace("|", " ")):
            yield TuneNote(start, steps, 12 * (int(name[-1]) + 1) + _semitone(name))

    def triads(self) -> Iterator[tuple[int, int, int]]:
        for name in self.chords.split():
            root = _LOWEST_ROOT + (_semitone(name) - _LOWEST_ROOT) % 12
            yield root, root + (3 if name.endswith("m") else 4), root + 7

    def _accompaniment(self, pattern: str, above: int) -> Iterator[TuneNote]:
        for bar, triad in enumerate(self.triads()):
            degrees = dict(zip("1358", (*triad, triad[0] + 12), strict=True))
            for start, steps, degree in _held(pattern):
                yield TuneNote(bar * len(pattern.split()) + start, steps, degrees[degree] + above)

    def _voice(self, note: int, steps: int, timbre: Sequence[float]) -> Wave:
        wave = tone(pitch(note), steps * self.step + _RELEASE, timbre=timbre, decay=2)
        return wave * np.minimum(1, np.arange(len(wave))[::-1] / (_RELEASE * RATE))


def _held(part: str) -> Iterator[tuple[int, int, str]]:
    """Each note's first step, its number of steps and its name."""
    words = part.split()
    for found in re.finditer("n-*", "".join(word if word in "-." else "n" for word in words)):
        yield found.start(), len(found[0]), words[found.start()]


def _semitone(name: str) -> int:
    return _SEMITONES[name[0]] + name.count("#") - name.count("b")


LAUNCHER: Final = Tune(
    step=0.3,
    melody="""
        E5 - G5 - C6 - G5 E5 | D5 - - - B4 - D5 -  | C5 - E5 - A5 - E5 C5 | B4 - - - G4 - . . |
        A4 - C5 - F5 - E5 D5 | E5 - - D5 C5 - G4 - | F5 - E5 - D5 - A4 C5 | B4 - - - D5 - . . |
        E5 - G5 - C6 - B5 A5 | G5 - - - D5 - G5 -  | A5 - G5 E5 C5 - E5 - | G5 - - - E5 - . . |
        F5 - A5 - C6 - A5 F5 | D5 - E5 F5 G5 - B4 - | C5 - E5 D5 C5 - - - | - - . . . . G4 -
    """,
    chords="C G Am Em  F C Dm G  C G Am Em  F G C C",
    bass="1 - - - 5 - - -",
    harmony=". 3 5 8 . 3 5 3",
)
