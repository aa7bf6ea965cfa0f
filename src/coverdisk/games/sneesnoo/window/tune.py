"""SneeSnoo's tune: on tiptoe, in D minor."""

from typing import Final

from coverdisk.shell.music import Tune
from coverdisk.shell.synth import REED

TUNE: Final = Tune(
    step=0.26,
    melody="""
        D4 . F4 . A4 . Bb4 A4  | F4 . D4 . A4 - . .     | G4 . Bb4 . D5 . E5 D5 | A4 . F4 . D5 - . . |
        D5 . C5 Bb4 F4 . Bb4 . | Bb4 . A4 G4 D4 . G4 .  | A4 . C#5 . E5 . C#5 . | A4 - - - . . . .   |
        D5 . A4 . F5 . E5 D5   | A4 . D5 . F5 - . .     | G5 . F5 E5 D5 . Bb4 . | A4 . D5 . F5 - . . |
        F5 . D5 . Bb4 . D5 .   | E5 . D5 C#5 A4 . C#5 . | D5 . A4 . F4 . A4 .   | D4 - - - . . . .
    """,
    chords="Dm Dm Gm Dm  Bb Gm A A  Dm Dm Gm Dm  Bb A Dm Dm",
    bass="1 - . . 5 - . .",
    harmony=". . 3 . . . 5 .",
    timbre=REED,
)
