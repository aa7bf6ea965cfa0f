"""Ecology's tune: a slow waltz in F major, to think by."""

from typing import Final

from coverdisk.shell.music import Tune
from coverdisk.shell.synth import PURE

TUNE: Final = Tune(
    step=0.45,
    melody="""
        A4 - - - C5 -   | E5 - - - C5 -  | D5 - - - F5 -   | C5 - - - . . |
        A4 - D5 - E5 -  | F5 - - - D5 -  | Bb4 - - A4 G4 - | G4 - - - . . |
        C5 - - - F5 -   | A5 - - G5 E5 - | F5 - - - D5 -   | A4 - - - . . |
        Bb4 - D5 - G5 - | E5 - - D5 C5 - | F5 - - - - -    | . . . . . .
    """,
    chords="F Am Bb F  Dm Bb Gm C  F Am Bb Dm  Gm C F F",
    bass="1 - - - - -",
    harmony=". . 3 - 5 -",
    timbre=PURE,
)
