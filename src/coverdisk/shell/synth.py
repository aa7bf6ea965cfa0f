"""Making sounds from nothing. A wave is mono samples between -1 and 1."""

from collections.abc import Sequence
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

Wave: TypeAlias = NDArray[np.float64]

RATE: Final = 44100
PURE: Final = (1.0,)
SOFT: Final = (1.0, 0.3, 0.1)
REED: Final = (1.0, 0.0, 0.33, 0.0, 0.2, 0.0, 0.1)
BRASS: Final = (1.0, 0.6, 0.45, 0.3, 0.2, 0.12)
"""Timbres: the strength of each harmonic."""

_RAMP = 0.003  # seconds at each end, to avoid a click


def pitch(note: float) -> float:
    """The frequency of a MIDI note: 60 is middle C."""
    return float(440 * 2 ** ((note - 69) / 12))


def tone(
    hertz: float, seconds: float, *, to: float | None = None, timbre: Sequence[float] = SOFT, decay: float = 4
) -> Wave:
    """A note, which may glide `to` another frequency. It fades by e to the power of `decay`."""
    phase = np.cumsum(np.geomspace(hertz, to or hertz, round(seconds * RATE))) * (2 * np.pi / RATE)
    partials = [strength * np.sin(phase * n) for n, strength in enumerate(timbre, 1) if strength]
    return fade(np.sum(partials, axis=0) / sum(timbre), decay)


def hiss(seconds: float, low: float, high: float) -> Wave:
    """Steady noise between two frequencies. Its end joins its start, so it can loop."""
    count = round(seconds * RATE)
    hertz = np.fft.rfftfreq(count, 1 / RATE) + 1
    spectrum = np.fft.rfft(np.random.default_rng(count).standard_normal(count))
    wave: Wave = np.fft.irfft(spectrum / (1 + (low / hertz) ** 4) / (1 + (hertz / high) ** 4), count)
    return wave / float(np.abs(wave).max())


def noise(seconds: float, low: float, high: float, *, decay: float = 5) -> Wave:
    """A burst of `hiss`."""
    return fade(hiss(seconds, low, high), decay)


def fade(wave: Wave, decay: float) -> Wave:
    time = np.arange(len(wave)) / RATE
    ramps = np.minimum(1, np.minimum(time, time[::-1]) / _RAMP)
    faded: Wave = wave * ramps * np.exp(-decay * time / time[-1])
    return faded


def layer(*parts: Wave | tuple[float, Wave]) -> Wave:
    """Waves sounded together, each at once or as (seconds from the start, wave). It never clips."""
    timed = [(round(part[0] * RATE), part[1]) if isinstance(part, tuple) else (0, part) for part in parts]
    mixed = np.zeros(max(start + len(wave) for start, wave in timed))
    for start, wave in timed:
        mixed[start : start + len(wave)] += wave
    return mixed / max(1.0, float(np.abs(mixed).max()))


def melody(notes: Sequence[float], beat: float, *, timbre: Sequence[float] = SOFT, hold: float = 3) -> Wave:
    """MIDI notes, one each `beat` seconds. The last is held for `hold` beats."""
    beats = [*[1.5] * (len(notes) - 1), hold]
    voices = (
        tone(pitch(note), beat * n, timbre=timbre, decay=3) for note, n in zip(notes, beats, strict=True)
    )
    return layer(*((place * beat, 0.7 * voice) for place, voice in enumerate(voices)))
