"""What the opponent says when a game is over: seven moods, picked by the final score."""

from typing import Final, NamedTuple


class Mood(NamedTuple):
    name: str
    player_won: bool
    up_to: int
    """The most points that the loser has, in a game to 11."""
    headline: str
    words: str
    smile: float
    """From -1 to 1."""


MOODS: Final = (
    Mood(
        "taunting", False, 2, "Flattened", "Was that you playing, or the draught from the door? Try again.", 1
    ),
    Mood("gloating", False, 8, "You lose", "I shall have this score framed. Shall I win another?", 0.8),
    Mood(
        "relieved",
        False,
        10,
        "So close",
        "Phew. One bad bounce and that was yours. Dare I risk another?",
        0.3,
    ),
    Mood("defiant", True, 2, "A thrashing!", "The table is crooked, and I was warming up. Again. Now.", -1),
    Mood("pained", True, 5, "You win!", "Ow. That will leave a dent. Give me a chance to mend it?", -0.6),
    Mood(
        "congratulating", True, 8, "You win!", "Well played. You earned every one of those. Once more?", 0.5
    ),
    Mood("close", True, 10, "You win, just!", "By the width of a puck! We can't leave it there, can we?", 0),
)


def mood_after(points: int, conceded: int) -> Mood:
    """The bands stretch so that a loser on nothing, or one short of the winner, is at either end."""
    loser, winner = sorted((points, conceded))
    scaled = int(10 * loser / max(1, winner - 1) + 0.5)
    return next(mood for mood in MOODS if mood.player_won == (points > conceded) and scaled <= mood.up_to)
