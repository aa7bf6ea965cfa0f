"""The ladder of ranks: each simulated player's usual score is a mark to reach."""

from typing import Final, NamedTuple

from coverdisk.games.sneesnoo.content.traits import PLAYERS, Traits

RECORD: Final = 25.0
"""The official one, of 1987."""


class Rank(NamedTuple):
    preset: str
    mark: float
    """The preset's median score. One ranked game that scores as much earns the rank."""
    seeds: tuple[int, ...]
    """On these the preset scores exactly the mark, so to keep up with its ghost is to earn the rank."""

    @property
    def title(self) -> str:
        return self.preset.replace("-", " ").capitalize()

    @property
    def ghost(self) -> Traits:
        """As shipped, even if a file of the user's has taken the preset's name."""
        return PLAYERS.load(str(PLAYERS.shipped / f"{self.preset}.toml"))


RANKS: Final = (
    Rank("novice", 4.5, (2, 14, 56, 57, 82, 117, 126, 127, 149, 252, 278, 280)),
    Rank("cautious-novice", 6.5, (3, 7, 11, 36, 63, 72, 89, 103, 113, 128, 166, 168)),
    Rank("casual", 10.5, (60, 72, 125, 127, 143, 149, 156, 172, 205, 220, 227, 235)),
    Rank("operator", 12.0, (24, 32, 35, 61, 70, 108, 109, 137, 166, 178, 211, 220)),
    Rank("skilled", 18.5, (6, 10, 13, 19, 21, 66, 72, 90, 118, 136, 141, 142)),
    Rank("champion", RECORD, (15, 20, 27, 51, 60, 73, 121, 169, 178, 183, 253, 282)),
)


def rank_of(score: float) -> Rank | None:
    """The highest that `score` reaches."""
    return next((rank for rank in reversed(RANKS) if score >= rank.mark), None)


def rank_after(score: float) -> Rank | None:
    """The lowest that `score` does not reach."""
    return next((rank for rank in RANKS if score < rank.mark), None)
