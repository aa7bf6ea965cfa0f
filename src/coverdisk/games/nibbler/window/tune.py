"""River Nibbler's tune: a boat song in G major."""

from typing import Final

from coverdisk.shell.music import Tune

TUNE: Final = Tune(
    step=0.24,
    melody="""
        B4 - D5 G5 - D5  | F#5 - E5 D5 - A4  | G4 - B4 E5 - G5  | E5 - - C5 - .  |
        D5 - B4 G4 A4 B4 | C5 - E5 G5 - E5   | D5 - E5 F#5 - E5 | D5 - - - . .   |
        G5 - F#5 E5 - B4 | D5 - - F#5 - .    | E5 - D5 C5 - E5  | D5 - - B4 - .  |
        C5 - B4 A4 - C5  | B4 - E5 G5 - .    | G5 - E5 C5 D5 E5 | F#5 - - A5 - . |
        B5 - A5 G5 - D5  | F#5 - G5 A5 - F#5 | G5 - F#5 E5 - B4 | C5 - E5 G5 - . |
        D5 - G5 B4 - D5  | A4 - D5 F#5 - A5  | G5 - - D5 - B4   | G4 - - - . .
    """,
    chords="G D Em C  G C D D  Em Bm C G  Am Em C D  G D Em C  G D G G",
    bass="1 - - 5 - -",
    harmony="1 3 5 8 5 3",
)
