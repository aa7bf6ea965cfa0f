"""Slam's tune: a quick march in A major."""

from typing import Final

from coverdisk.shell.music import Tune
from coverdisk.shell.synth import BRASS

TUNE: Final = Tune(
    step=0.225,
    melody="""
        A4 . A4 C#5 E5 - C#5 E5   | A5 - . E5 C#5 - . .     | D5 . D5 F#5 A5 - F#5 D5 | E5 - . C#5 A4 - . . |
        F#5 . F#5 E5 C#5 - A4 C#5 | D5 - F#5 - A5 - F#5 .   | G#5 . E5 . B4 C#5 D5 .  | E5 - - - . . . .    |
        F#5 - . F#5 A5 - F#5 .    | G#5 - . G#5 B5 - G#5 .  | A5 . E5 . C#5 D5 E5 .   | F#5 - - E5 C#5 - . . |
        D5 . F#5 . A5 . F#5 D5    | B4 . E5 . G#5 . B5 .    | A5 - E5 C#5 A4 - . .    | . . . . . . . .
    """,
    chords="A A D A  F#m D E E  D E A F#m  D E A A",
    bass="1 . 1 8 5 . 1 5",
    harmony=". 3 . 5 . 3 . 8",
    timbre=BRASS,
)
