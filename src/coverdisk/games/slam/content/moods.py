"""How the opponent takes the end of a game: seven moods, picked by the final score."""

from typing import Final, NamedTuple


class Mood(NamedTuple):
    name: str
    """Also the name of the opponent's line for it."""
    player_won: bool
    up_to: int
    """The most points that the loser has, in a game to 11."""
    headline: str


MOODS: Final = (
    Mood("taunting", False, 2, "Flattened"),
    Mood("gloating", False, 8, "You lose"),
    Mood("relieved", False, 10, "So close"),
    Mood("defiant", True, 2, "A thrashing!"),
    Mood("pained", True, 5, "You win!"),
    Mood("congratulating", True, 8, "You win!"),
    Mood("close", True, 10, "You win, just!"),
)


def mood_after(points: int, conceded: int) -> Mood:
    """The bands stretch so that a loser on nothing, or one short of the winner, is at either end."""
    loser, winner = sorted((points, conceded))
    scaled = int(10 * loser / max(1, winner - 1) + 0.5)
    return next(mood for mood in MOODS if mood.player_won == (points > conceded) and scaled <= mood.up_to)
